//! Zuma in polynomial time: the cheapest *grouping* of a board, and a game that plays it.
//!
//! Each grouping can be played, but a rare game is shorter than any: see `docs/internals/intervals.md`.

mod cheapest;
mod grouping;
mod part;

pub use cheapest::Solver;

use super::{Move, Position};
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
    position: &Position,
    claim: Claim,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Move>>> {
    budget.begin("intervals", u64::MAX);
    let (board, hand) =
        (Vec::from_iter(position.board.balls()), Vec::from_iter(position.hand.balls()));
    let (mut solver, board, hand) = (Solver::default(), &board[..], &hand[..]);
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
    grouping
        .map(|grouping| position.cleared_by(&grouping.moves()).ok_or_else(unplayable))
        .transpose()
}

fn unproved(least: usize) -> Error {
    Limit::Work.passed(format!(
        "no answer is proved: it takes {least} steps at least, and no such game was found; \
         the `intervals` solver gives an answer that may be too high"
    ))
}
