//! Answers, lines of play and valued moves, from a table or a solver.

mod flip;
mod hands;
mod long;
mod misere;
mod puzzle;
pub mod question;
mod replay;
pub mod rows;
pub mod step;
mod zuma;

pub use flip::{FlipQuery, FlipSolver};
pub use hands::MinimalHand;
pub use puzzle::Difficulty;
pub use replay::{MoveRow, ReplayRow, ReplayVerdict};
pub use zuma::{ZumaQuery, ZumaSolver};

use crate::outcome::Outcome;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// The outcome of a position, and the solver that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<Solver> {
    /// For the player to move.
    pub outcome: Outcome,
    /// The solver that answered. It is never `Auto`.
    pub source: Solver,
}

impl<Solver: Serialize> Answer<Solver> {
    fn serialize_with<S: Serializer>(
        &self,
        steps: impl Serialize,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_struct("Answer", 3)?;
        fields.serialize_field("win", &self.outcome.win())?;
        fields.serialize_field("steps", &steps)?;
        fields.serialize_field("source", &self.source)?;
        fields.end()
    }
}

impl Serialize for Answer<FlipSolver> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(self.outcome.steps(), out)
    }
}

impl Serialize for Answer<ZumaSolver> {
    /// A lost position's steps are written as -1.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(self.outcome.signed_steps(), out)
    }
}
