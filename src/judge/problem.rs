//! The three LeetCode problems.

use crate::support::as_text::known_by_name;

/// What a solver is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[non_exhaustive]
pub enum Problem {
    /// Problem 293: every Flip board that is one move away.
    #[strum(serialize = "293")]
    NextBoards,
    /// Problem 294: whether the first player wins a Flip board.
    #[strum(serialize = "294")]
    CanWin,
    /// Problem 488: the fewest balls that clear a Zuma board.
    #[strum(serialize = "488")]
    FewestSteps,
}

known_by_name!(Problem, "problem");
