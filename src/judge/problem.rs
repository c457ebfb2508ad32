//! The three LeetCode problems.

use crate::support::as_text::known_by_name;

/// What a solver is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Problem 293: every Flip board that is one move away.
    NextBoards,
    /// Problem 294: whether the first player wins a Flip board.
    CanWin,
    /// Problem 488: the fewest balls that clear a Zuma board.
    FewestSteps,
}

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[Self::NextBoards, Self::CanWin, Self::FewestSteps];

    /// Its number on LeetCode.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NextBoards => "293",
            Self::CanWin => "294",
            Self::FewestSteps => "488",
        }
    }
}

known_by_name!(Problem, "problem");
