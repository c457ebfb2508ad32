//! Zuma in polynomial time: the cheapest *grouping* of a board, and a game that plays it.
//!
//! Each grouping can be played, but a rare game is shorter than any: see `docs/intervals.md`.

mod cheapest;
mod grouping;
mod part;

pub use cheapest::Solver;
pub use grouping::Grouping;

use super::{LongMove, LongPosition};
use crate::error::{Error, Limit, Result};
use crate::support::budget::Budget;

/// How sure an answer has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// That of the cheapest grouping, which may be too high.
    Cheapest,
    /// The same, but only where a proved lower bound meets it.
    Proved,
}

/// A shortest game, if any wins, as far as the claim goes.
pub fn shortest_game(
    position: &LongPosition,
    claim: Claim,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<LongMove>>> {
    budget.begin("intervals", u64::MAX);
    let (mut solver, board, hand) = (Solver::default(), position.board(), position.hand());
    let grouping = match claim {
        Claim::Cheapest => solver.cheapest(board, hand, budget)?,
        Claim::Proved => match solver.lower_bound(board, hand, budget)? {
            Some(least) => {
                Some(solver.any(board, hand, least, budget)?.ok_or_else(|| unproved(least))?)
            }
            None => None,
        },
    };
    let unplayable =
        || Error::bad_input(format!("a fault in flipzuma: its game does not clear {position}"));
    grouping.map(|grouping| play_out(position, &grouping).ok_or_else(unplayable)).transpose()
}

fn unproved(least: usize) -> Error {
    Limit::Work.passed(format!(
        "no answer is proved: it takes {least} steps at least, and no such game was found; \
         the `intervals` solver gives an answer that may be too high"
    ))
}

/// Plays a grouping under the rules, so that no win is ever claimed without its game.
pub fn play_out(position: &LongPosition, grouping: &Grouping) -> Option<Vec<LongMove>> {
    let mut line: Vec<LongMove> = Vec::new();
    for (gap, colour) in grouping.moves() {
        line.push(line.last().map_or(position, |last| &last.after).play(gap, colour)?);
    }
    line.last().map_or(position, |last| &last.after).board().is_empty().then_some(line)
}
