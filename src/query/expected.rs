//! The answer that someone expects for a position.

use super::question::Question;
use crate::flip;
use crate::outcome::Outcome;
use serde::{Serialize, Serializer};
use std::fmt;

/// An answer that a file states, or that a solver gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Expected {
    /// Zuma's fewest steps, or -1.
    Steps(i32),
    /// Whether the player to move wins.
    Win(bool),
    /// The boards one move away from a Flip board, in any order, as problem 293 asks.
    NextBoards(Vec<flip::Board>),
    /// How many moves a Flip game lasts under best play.
    #[serde(serialize_with = "as_steps")]
    FlipSteps(i32),
    /// A Flip board's Grundy value.
    #[serde(serialize_with = "as_grundy")]
    Grundy(i32),
}

// A bare number would read back as a winner.
fn as_steps<S: Serializer>(steps: &i32, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&Expected::FlipSteps(*steps))
}

fn as_grundy<S: Serializer>(value: &i32, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&Expected::Grundy(*value))
}

impl Expected {
    /// A solver's answer to problem 293, unless one of its texts has anything but `+` and `-`.
    pub fn next_boards(boards: Vec<String>) -> Option<Self> {
        let exactly =
            |text: String| text.parse().ok().filter(|it: &flip::Board| it.as_str() == text);
        boards.into_iter().map(exactly).collect::<Option<_>>().map(Self::NextBoards)
    }

    /// Whether it is right about a position that has this outcome.
    pub fn agrees_with(&self, question: &Question, outcome: Outcome) -> bool {
        match (self, question) {
            (Self::Steps(steps), _) => *steps == outcome.signed_steps(),
            (Self::Win(win), _) => *win == outcome.win(),
            (Self::NextBoards(stated), Question::Flip(board)) => {
                let mut stated: Vec<_> = stated.iter().collect();
                // A move further left puts a minus earlier, so the moves run in falling order.
                stated.sort_unstable_by(|one, other| other.cmp(one));
                board.moves().map(|next| next.after).eq(stated.into_iter().cloned())
            }
            (Self::FlipSteps(steps), _) => outcome.steps().map(|it| it as i32) == Some(*steps),
            (Self::Grundy(value), Question::Flip(board)) => {
                *value == i32::from(board.grundy().get())
            }
            (Self::NextBoards(_) | Self::Grundy(_), _) => false,
        }
    }
}

impl fmt::Display for Expected {
    /// Writes it as LeetCode does.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => steps.fmt(out),
            Self::Win(win) => win.fmt(out),
            Self::FlipSteps(steps) => write!(out, "steps {steps}"),
            Self::Grundy(value) => write!(out, "grundy {value}"),
            Self::NextBoards(boards) => {
                let quoted: Vec<String> = boards.iter().map(|it| format!("\"{it}\"")).collect();
                write!(out, "[{}]", quoted.join(","))
            }
        }
    }
}
