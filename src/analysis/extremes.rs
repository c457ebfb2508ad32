//! Positions that are extreme in some way.

use super::audit::CanonicalWin;
use crate::error::Result;
use crate::support::monitor::Monitor;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::census::expand::{Expander, Wins};
use crate::zuma::census::hands::Hands;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::width::{by_width, most_runs};
use crate::zuma::{BitPosition, Hand, Limits, Placement, Rule, search, symmetry};
use rayon::prelude::*;

/// Which plans to draw wins from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plans {
    All,
    /// Those that play a colour which the board lacks.
    WithAbsentColour,
}

/// The wins that `wanted` accepts, of those that some plans stand for.
fn wins_from_plans(
    table: &ZumaTable,
    limits: Limits,
    chosen: Plans,
    wanted: fn(&Wins) -> bool,
) -> Result<Vec<CanonicalWin>> {
    by_width!(table.width, W => wins_of_width::<W>(table, limits, chosen, wanted))
}

fn wins_of_width<const W: usize>(
    table: &ZumaTable,
    limits: Limits,
    chosen: Plans,
    wanted: fn(&Wins) -> bool,
) -> Result<Vec<CanonicalWin>> {
    let hands = Hands::<W>::up_to(limits.max_hand());
    let longest = most_runs(limits.balls()).min(limits.max_board() as u32);
    let of_block = |expander: &mut Expander<'_, W>, block: usize| {
        let mut found = Vec::new();
        for (key, plans) in table.read_within(block, limits)?.skeletons() {
            let skeleton = key.skeleton();
            let is_chosen = |plan: &Plan<W>| {
                chosen == Plans::All || plan.hand().in_colours(skeleton.colours()) != plan.hand()
            };
            let plans: Vec<Plan<W>> = plans.iter().copied().filter(is_chosen).collect();
            if !plans.is_empty() {
                expander.expand(&skeleton, &plans, |wins| {
                    let members =
                        hands.members(wins.word, if wanted(&wins) { wins.hands } else { 0 });
                    found.extend(members.map(|hand| CanonicalWin::of(key, &wins, hand)));
                });
            }
        }
        Ok(found)
    };
    let by_block: Vec<Vec<CanonicalWin>> = table
        .blocks_with_runs(1..=longest)
        .into_par_iter()
        .map_init(|| Expander::new(&hands, limits, table.instructions), of_block)
        .collect::<Result<_>>()?;
    Ok(by_block.concat())
}

/// The winnable positions, up to symmetry, that need their whole hand and come from a plan that
/// is chosen. Shortest board first, and then smallest hand.
pub fn minimal_wins(table: &ZumaTable, limits: Limits, chosen: Plans) -> Result<Vec<BitPosition>> {
    let wins = wins_from_plans(table, limits, chosen, |wins| wins.steps == wins.hand_size)?;
    let mut positions: Vec<_> =
        wins.par_iter().map(|it| symmetry::representative(&it.literal())).collect();
    positions
        .sort_unstable_by_key(|it| (it.board.len(), it.hand.len(), it.board, it.hand.counts()));
    positions.dedup();
    Ok(positions)
}

/// For each number of steps that occurs, a shortest board that takes so many.
pub fn shortest_by_steps(table: &ZumaTable, limits: Limits) -> Result<Vec<BitPosition>> {
    let (census, mut records) = (table.census(limits), Vec::new());
    for steps in 1..=limits.max_hand() {
        let cells = census.cells().filter(|(cell, _)| usize::from(cell.steps) == steps);
        if let Some(length) = cells.map(|(cell, _)| usize::from(cell.length)).min() {
            let wins = minimal_wins(table, limits.at_most(length, steps), Plans::All)?;
            records.extend(wins.into_iter().find(|position| position.hand.len() == steps));
        }
    }
    Ok(records)
}

/// The wins that would be lost, or take longer, without the balls whose colour the board lacks.
pub fn helped_by_an_absent_colour(
    table: &ZumaTable,
    limits: Limits,
    monitor: Monitor<'_>,
) -> Result<Vec<CanonicalWin>> {
    let mut helped = Vec::new();
    for win in wins_from_plans(table, limits, Plans::WithAbsentColour, |_| true)? {
        monitor.check()?;
        let (position, skeleton) = (win.literal(), win.key.skeleton());
        let present = win.position.hand().in_colours(skeleton.colours());
        let steps = table.steps(&position)?;
        let without =
            table.steps(&skeleton.position(Plan::new(win.position.singles(), present)))?;
        if let Some(steps) = steps.filter(|_| steps != without) {
            helped.push(CanonicalWin { steps: steps as u8, ..win });
        }
    }
    helped.sort_unstable();
    Ok(helped)
}

/// The positions, with no ball to spare, whose hand has a colour that the board lacks.
pub fn needing_an_absent_colour(table: &ZumaTable, limits: Limits) -> Result<Vec<BitPosition>> {
    let mut needing = Vec::new();
    for position in minimal_wins(table, limits, Plans::WithAbsentColour)? {
        // A plan that was left out may clear the same board with a part of this hand.
        if table.steps(&position)? == Some(position.hand.len()) {
            needing.push(position);
        }
    }
    Ok(needing)
}

/// Whether a win defeats `own-colour`. Only best moves are followed, so it takes a few lookups.
pub fn needs_a_split(table: &ZumaTable, win: &BitPosition) -> Result<bool> {
    let Some(steps @ 1..) = table.steps(win)? else { return Ok(false) };
    for colour in win.hand.colours() {
        let gaps = search::gaps(Rule::OwnColour, &win.board, colour);
        for next in gaps.filter_map(|gap| win.play(gap, colour)) {
            if table.steps(&next)? == Some(steps - 1) && !needs_a_split(table, &next)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Whether every best first move leads to a position that defeats `own-colour`. Few positions
/// do, too few for a sample to meet.
pub fn needs_a_late_split(table: &ZumaTable, win: &BitPosition) -> Result<bool> {
    let left = table.steps(win)?.map(|steps| steps - 1);
    for next in win.successors() {
        if table.steps(&next)? == left && !needs_a_split(table, &next)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Of the optimal games that only make pairs until one ball clears the board, one in which that
/// ball removes the most groups.
pub fn longest_cascade(
    table: &ZumaTable,
    limits: Limits,
) -> Result<Option<(BitPosition, Vec<Placement>)>> {
    // Such a board has two runs for each group but the innermost, and keys sort by falling runs.
    for block in table.blocks_with_runs(1..=most_runs(limits.balls())) {
        for last in by_width!(table.width, W => won_in_one_step::<W>(table, block, limits))? {
            if let Some((start, line)) = game_ending_with(symmetry::representative(&last), limits)
                && table.steps(&start)? == Some(line.len())
            {
                return Ok(Some((start, line)));
            }
        }
    }
    Ok(None)
}

fn won_in_one_step<const W: usize>(
    table: &ZumaTable,
    block: usize,
    limits: Limits,
) -> Result<Vec<BitPosition>> {
    let mut wins = Vec::new();
    for (key, plans) in table.read_within::<W>(block, limits)?.skeletons() {
        wins.extend(
            plans.iter().filter(|it| it.steps() == 1).map(|&it| key.skeleton().position(it)),
        );
    }
    Ok(wins)
}

/// Takes balls off pairs until the board is within the limits, and plays them back.
fn game_ending_with(last: BitPosition, limits: Limits) -> Option<(BitPosition, Vec<Placement>)> {
    let clearing = last.full().moves().into_iter().find(|next| next.after.board.is_empty())?;
    let mut line = vec![(clearing.gap, clearing.colour)];
    let mut start = last;
    while start.board.len() > limits.max_board() && start.hand.len() < limits.max_hand() {
        let gap = start.board.pairs().trailing_zeros() as usize;
        let colour = start.board.ball(gap)?;
        line.insert(0, (gap, colour));
        start = BitPosition {
            board: start.board.without(gap..gap + 1),
            hand: Hand::from_counts(start.hand.with(colour).counts()),
        };
    }
    limits.covers_bits(&start).then_some((start, line))
}
