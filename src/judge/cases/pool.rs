//! Wins of every length, drawn from a table to choose cases from. They are varied, and not uniform.

use super::demands::needs_two_splits;
use crate::analysis::extremes::needs_a_split;
use crate::error::Result;
use crate::support::random::SeededRng;
use crate::support::simd::bits;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::colour::COLOURS;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Skeleton;
use crate::zuma::index::width::{by_width, most_runs};
use crate::zuma::{BitPosition, Limits};
use rayon::prelude::*;

/// The blocks that are read for each number of runs.
const BLOCKS_A_LAYER: usize = 12;
/// The most plans that are drawn from those of one skeleton with equally many balls.
const MOST_DRAWS: usize = 48;

/// The most plans that are searched for splits. It takes in all those of 20x5.
const MOST_SEARCHED: usize = 250_000;
/// How many wins of each kind are kept for one length.
const SPLITTING_WINS_A_LENGTH: [(Splitting, usize); 3] =
    [(Splitting::Twice, 1000), (Splitting::WithAbsentColour, 50), (Splitting::Otherwise, 400)];

/// How the best games from a plan split pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Splitting {
    Twice,
    WithAbsentColour,
    Otherwise,
}

/// Wins in the first `colours` colours, by the length of their board, in random order.
pub fn wins(
    table: &ZumaTable,
    limits: Limits,
    colours: usize,
    rng: &mut SeededRng,
) -> Result<Vec<Vec<BitPosition>>> {
    // Few skeletons lack a colour, so those must be looked for everywhere.
    let most_blocks = if colours == COLOURS { BLOCKS_A_LAYER } else { usize::MAX };
    let mut blocks = Vec::new();
    for runs in 1..=most_runs(limits.balls()).min(limits.max_board() as u32) {
        let layer = table.blocks_with_runs(runs..=runs);
        blocks.extend(rng.shuffled(layer.collect()).into_iter().take(most_blocks));
    }
    let seed = rng.next_u64();
    let of_block = |&block: &usize| {
        let rng = SeededRng::new(seed ^ block as u64);
        by_width!(table.width, W => Ok(draw(&table.read_within::<W>(block, limits)?, limits, colours, rng)))
    };
    let mut by_length = vec![Vec::new(); limits.max_board() + 1];
    for win in blocks.par_iter().map(of_block).collect::<Result<Vec<_>>>()?.concat() {
        by_length[win.board.len()].push(win);
    }
    Ok(by_length.into_iter().map(|wins| rng.shuffled(wins)).collect())
}

/// Wins that split a pair, among them the rare ones that split two or use a colour which the board
/// lacks. They come by the length of their board.
///
/// No sample would meet those: 20x5 has a few thousand among its billions of wins. But two
/// splits come from boards that are nearly all pairs, and both kinds of plan are few enough to search.
pub fn splitting_wins(
    table: &ZumaTable,
    limits: Limits,
    colours: usize,
    rng: &mut SeededRng,
) -> Result<Vec<Vec<BitPosition>>> {
    by_width!(table.width, W => splitting_wins_of_width::<W>(table, limits, colours, rng))
}

fn splitting_wins_of_width<const W: usize>(
    table: &ZumaTable,
    limits: Limits,
    colours: usize,
    rng: &mut SeededRng,
) -> Result<Vec<Vec<BitPosition>>> {
    let promising = |block: usize| {
        let mut found = Vec::new();
        for (key, plans) in table.read_within::<W>(block, limits)?.skeletons() {
            let skeleton = key.skeleton();
            let plans = plans.iter().filter(|plan| {
                let hand = plan.hand();
                let is_dense = plan.singles().count_ones() <= 1
                    && plan.steps() >= limits.max_hand().min(3) as u32;
                (is_dense || hand.in_colours(skeleton.colours()) != hand)
                    && skeleton.colours() <= colours
                    && hand.in_colours(colours) == hand
            });
            found.extend(plans.map(|&plan| (skeleton, plan)));
        }
        Ok(found)
    };
    let blocks =
        table.blocks_with_runs(1..=most_runs(limits.balls()).min(limits.balls() as u32 / 2));
    let plans = blocks.into_par_iter().map(promising).collect::<Result<Vec<_>>>()?;
    let mut plans = rng.shuffled(plans.concat());
    plans.truncate(MOST_SEARCHED);

    let kind_of = |(skeleton, plan): &(Skeleton, Plan<W>)| {
        let win = skeleton.position(*plan);
        Ok(if !needs_a_split(table, &win)? {
            None
        } else if needs_two_splits(table, &win)? {
            Some(Splitting::Twice)
        } else if win.colours() > skeleton.colours() {
            Some(Splitting::WithAbsentColour)
        } else {
            Some(Splitting::Otherwise)
        })
    };
    let kinds: Vec<Option<Splitting>> = plans.par_iter().map(kind_of).collect::<Result<_>>()?;
    let mut by_length = vec![Vec::new(); limits.max_board() + 1];
    for (kind, most) in SPLITTING_WINS_A_LENGTH {
        let mut wins = vec![Vec::new(); by_length.len()];
        for ((skeleton, plan), _) in
            plans.iter().zip(&kinds).filter(|it| *it.1 == Some(kind)).take(most)
        {
            each_loosening(skeleton, *plan, 0, limits, &mut |it| wins[it.board.len()].push(it));
        }
        for (all, wins) in by_length.iter_mut().zip(wins) {
            all.extend(rng.shuffled(wins).into_iter().take(most));
        }
    }
    Ok(by_length)
}

/// Visits the positions within the limits that a plan stands for, loosening runs from `first` on.
fn each_loosening<const W: usize>(
    skeleton: &Skeleton,
    plan: Plan<W>,
    first: u32,
    limits: Limits,
    visit: &mut impl FnMut(BitPosition),
) {
    let position = skeleton.position(plan);
    if limits.covers_bits(&position) {
        visit(position);
    }
    let has_room = (plan.steps() as usize) < limits.max_hand();
    for run in (first..skeleton.runs).filter(|run| has_room && plan.singles() >> run & 1 == 0) {
        each_loosening(
            skeleton,
            plan.loosened(run, skeleton.colour_at(run)),
            run + 1,
            limits,
            visit,
        );
    }
}

fn draw<const W: usize>(
    page: &Page<W>,
    limits: Limits,
    colours: usize,
    mut rng: SeededRng,
) -> Vec<BitPosition> {
    let mut wins = Vec::new();
    for (key, plans) in page.skeletons().filter(|it| it.0.skeleton().colours() <= colours) {
        let (skeleton, runs) = (key.skeleton(), key.runs());
        for alike in plans.chunk_by(|one, next| one.balls(runs) == next.balls(runs)) {
            for _ in 0..(1 + alike.len() / 16).min(MOST_DRAWS) {
                let plan = alike[rng.below(alike.len())];
                let in_colours = plan.hand().in_colours(colours) == plan.hand();
                wins.extend(loosened(&skeleton, plan, limits, &mut rng).filter(|_| in_colours));
            }
        }
    }
    wins
}

/// A position within the limits that the plan stands for: some pairs give a ball to the hand.
fn loosened<const W: usize>(
    skeleton: &Skeleton,
    mut plan: Plan<W>,
    limits: Limits,
    rng: &mut SeededRng,
) -> Option<BitPosition> {
    let least = (plan.length(skeleton.runs) as usize).saturating_sub(limits.max_board());
    let most =
        limits.max_hand().checked_sub(plan.steps() as usize).filter(|&most| most >= least)?;
    let pairs = rng.shuffled(bits(!plan.singles() & ((1 << skeleton.runs) - 1)).collect());
    for run in pairs.into_iter().take(least + rng.below(most - least + 1)) {
        plan = plan.loosened(run, skeleton.colour_at(run));
    }
    Some(skeleton.position(plan)).filter(|position| limits.covers_bits(position))
}
