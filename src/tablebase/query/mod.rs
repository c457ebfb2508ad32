//! Answers, lines of play and valued moves, from a table or a solver.

mod flip;
mod zuma;

pub use flip::{FlipQuery, FlipSolver};
pub use zuma::{ZumaQuery, ZumaSolver};

use crate::outcome::Outcome;
use serde::Serialize;

/// The outcome of a position, and the solver that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer<Solver> {
    /// For the player to move.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The solver that answered. It is never `Auto`.
    pub source: Solver,
}
