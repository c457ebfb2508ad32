//! Wins of every length, drawn from a few blocks of a table. They are varied, and not uniform.

use crate::error::Result;
use crate::random::SeededRng;
use crate::simd::bits;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::colour::COLOURS;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Skeleton;
use crate::zuma::index::width::{by_width, most_runs};
use crate::zuma::{Limits, Position};
use rayon::prelude::*;

/// The blocks that are read for each number of runs.
const BLOCKS_A_LAYER: usize = 12;
/// The most plans that are drawn from those of one skeleton with equally many balls.
const MOST_DRAWS: usize = 48;

/// Wins in the first `colours` colours, by the length of their board, in random order.
pub fn wins(
    table: &ZumaTable,
    limits: Limits,
    colours: usize,
    rng: &mut SeededRng,
) -> Result<Vec<Vec<Position>>> {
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

fn draw<const W: usize>(
    page: &Page<W>,
    limits: Limits,
    colours: usize,
    mut rng: SeededRng,
) -> Vec<Position> {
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
) -> Option<Position> {
    let least = (plan.length(skeleton.runs) as usize).saturating_sub(limits.max_board());
    let most =
        limits.max_hand().checked_sub(plan.steps() as usize).filter(|&most| most >= least)?;
    let pairs = rng.shuffled(bits(!plan.singles() & ((1 << skeleton.runs) - 1)).collect());
    for run in pairs.into_iter().take(least + rng.below(most - least + 1)) {
        plan = plan.loosened(run, skeleton.colour_at(run));
    }
    Some(skeleton.position(plan)).filter(|position| limits.covers(position))
}
