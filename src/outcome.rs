//! The value of a position, in either game.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// Whether the player to move wins, and how long best play lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Outcome {
    win: bool,
    steps: Option<u32>,
}

impl Outcome {
    pub(crate) const fn new(win: bool, steps: usize) -> Self {
        Self { win, steps: Some(steps as u32) }
    }

    /// An outcome whose number of steps is unknown, or has no meaning.
    pub(crate) const fn winner_only(win: bool) -> Self {
        Self { win, steps: None }
    }

    /// A Zuma outcome from the fewest moves that clear the board, if any do.
    pub(crate) fn cleared_in(steps: Option<usize>) -> Self {
        Self { win: steps.is_some(), steps: steps.map(|steps| steps as u32) }
    }

    /// Whether the player to move can force a win.
    pub const fn win(self) -> bool {
        self.win
    }

    /// The number of moves under best play.
    ///
    /// In Zuma these are the fewest moves that clear the board, and `None` for a lost position.
    /// In Flip they are both players' moves, when the winner hurries and the loser holds out,
    /// and `None` when the solver finds only the winner.
    pub fn steps(self) -> Option<usize> {
        self.steps.map(|steps| steps as usize)
    }

    /// The steps as problem 488 writes them, with -1 for none.
    pub fn signed_steps(self) -> i32 {
        self.steps.map_or(-1, |steps| steps as i32)
    }

    /// This outcome of the position after a move, seen by the player who made that move.
    pub(crate) fn before_move(self, turns_alternate: bool) -> Self {
        Self { win: self.win != turns_alternate, steps: self.steps.map(|steps| steps + 1) }
    }

    /// Higher is better for the player to move: quick wins first, then slow losses.
    pub(crate) fn merit(self) -> u32 {
        let steps = self.steps.unwrap_or(0);
        if self.win { u32::MAX - steps } else { steps }
    }
}

/// Writes an outcome as problem 488 does, with -1 steps for a loss.
#[inline]
pub(crate) fn as_in_zuma<S: Serializer>(outcome: &Outcome, out: S) -> Result<S::Ok, S::Error> {
    let mut fields = out.serialize_struct("Outcome", 2)?;
    fields.serialize_field("win", &outcome.win)?;
    fields.serialize_field("steps", &outcome.signed_steps())?;
    fields.end()
}

pub(crate) fn minus_one_for_none<S: Serializer>(
    steps: &Option<usize>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.serialize_i32(Outcome::cleared_in(*steps).signed_steps())
}
