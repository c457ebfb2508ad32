//! Zuma in polynomial time, and exactly.
//!
//! The order of a game's moves hardly matters. What counts is its *scheme*: which balls vanish
//! together. Those groups nest like brackets, so schemes have a grammar, and solving a board is
//! parsing it. `docs/internals/intervals.md` has the grammar and its proof.
//!
//! - `layout` lists the board's runs, and `cost` counts balls of the hand.
//! - `bounds` solves an easier game, which rules out nearly every interval.
//! - `chart` parses what is left with the grammar of `piece`, and `scheme` turns a parse into moves.
//! - `solver` runs those for one position, and `moves` for all the positions after one.

mod bounds;
mod chart;
mod cost;
mod layout;
mod moves;
mod piece;
mod scheme;
mod solver;
#[cfg(test)]
mod tests;

pub use moves::steps_after;
#[cfg(feature = "analysis")]
pub use {chart::Freedom, solver::Games, solver::Solver};

use super::{Move, Position};
use crate::error::{Error, Result};
use crate::support::budget::Budget;
use scheme::Scheme;

/// A shortest game, if any wins.
pub fn shortest_game(position: &Position, budget: &mut Budget<'_>) -> Result<Option<Vec<Move>>> {
    if position.board.is_empty() {
        return Ok(Some(Vec::new()));
    }
    budget.begin("intervals", u64::MAX);
    // Whether a caller that allows no work gets an answer must not depend on the position.
    budget.spend(1)?;
    let board = Vec::from_iter(position.board.balls());
    let games = solver::Games::all(&board, position.hand);
    let found = solver::Solver::default().cheapest(games, budget)?;
    found.map(|(scheme, _)| played(position, &scheme)).transpose()
}

/// No win is claimed until its game has been played under the rules.
fn played(position: &Position, scheme: &Scheme) -> Result<Vec<Move>> {
    let fault = || format!("a fault in flipzuma: its game does not clear {position}");
    position.cleared_by(&scheme.moves()).ok_or_else(|| Error::bad_input(fault()))
}
