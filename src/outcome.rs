//! The value of a position, in either game.

use serde::{Serialize, Serializer};

/// Whether the player to move wins, and how long best play lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Outcome {
    win: bool,
    /// As they are written: -1 where Zuma is lost, and none where the solver does not find them.
    steps: Option<i32>,
}

impl Outcome {
    pub(crate) const fn new(win: bool, steps: usize) -> Self {
        Self { win, steps: Some(steps as i32) }
    }

    /// An outcome whose number of steps is unknown.
    pub(crate) const fn winner_only(win: bool) -> Self {
        Self { win, steps: None }
    }

    /// A Zuma outcome from the fewest moves that clear the board, if any do.
    #[inline]
    pub(crate) fn cleared_in(steps: Option<usize>) -> Self {
        Self { win: steps.is_some(), steps: Some(steps.map_or(-1, |steps| steps as i32)) }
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
        self.steps?.try_into().ok()
    }

    /// The steps as problem 488 writes them, with -1 for none.
    pub fn signed_steps(self) -> i32 {
        self.steps.unwrap_or(-1)
    }

    /// The steps as JSON has them: -1 for a lost Zuma position, and `None` if they are unknown.
    pub const fn written_steps(self) -> Option<i32> {
        self.steps
    }

    /// This outcome of the position after a move, seen by the player who made that move.
    pub(crate) fn before_move(self, turns_alternate: bool) -> Self {
        let steps = self.steps.map(|steps| if steps < 0 { steps } else { steps + 1 });
        Self { win: self.win != turns_alternate, steps }
    }

    /// Higher is better for the player to move: quick wins first, then slow losses.
    pub(crate) fn merit(self) -> u32 {
        let steps = self.steps().unwrap_or(0) as u32;
        if self.win { u32::MAX - steps } else { steps }
    }
}

pub(crate) fn minus_one_for_none<S: Serializer>(
    steps: &Option<usize>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.serialize_i32(Outcome::cleared_in(*steps).signed_steps())
}
