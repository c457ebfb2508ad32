//! A position of either game, and the answer that someone expects for it.

use crate::outcome::Outcome;
use crate::{flip, zuma};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use std::fmt;

/// A position of either game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// A Flip board.
    Flip(flip::Board),
    /// A Zuma board with its hand.
    Zuma(zuma::Position),
}

impl Serialize for Question {
    /// Writes `board`, and for Zuma `hand`.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Zuma(position) => position.serialize(out),
            Self::Flip(board) => {
                let mut fields = out.serialize_struct("Question", 1)?;
                fields.serialize_field("board", board)?;
                fields.end()
            }
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flip(board) => board.fmt(out),
            Self::Zuma(position) => position.fmt(out),
        }
    }
}

/// An answer that a file states, or that a solver gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Expected {
    /// Zuma's fewest steps, or -1.
    Steps(i32),
    /// Whether the player to move wins.
    Win(bool),
}

impl Expected {
    /// Whether it is right about a position with this outcome.
    pub fn agrees_with(self, outcome: Outcome) -> bool {
        match self {
            Self::Steps(steps) => steps == outcome.signed_steps(),
            Self::Win(win) => win == outcome.win(),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(steps) => steps.fmt(out),
            Self::Win(win) => win.fmt(out),
        }
    }
}
