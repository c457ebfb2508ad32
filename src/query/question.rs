//! A position of either game, and the answer that someone expects for it.

use crate::error::Error;
use crate::outcome::Outcome;
use crate::query::step::Step;
use crate::zuma::Colour;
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
    /// One that is past 32 balls, or 8 in hand.
    LongZuma(zuma::LongPosition),
}

impl From<zuma::LongPosition> for Question {
    /// Takes the small type where that will do, as the tables and searches need it.
    fn from(position: zuma::LongPosition) -> Self {
        position.short().map_or(Self::LongZuma(position), Self::Zuma)
    }
}

impl Question {
    /// Reads a Zuma position of any size up to 200 balls with 16 in hand.
    ///
    /// # Errors
    /// Those of [`LongPosition::parse`](zuma::LongPosition::parse).
    #[inline]
    pub fn zuma(board: &str, hand: &str) -> Result<Self, Error> {
        match zuma::Position::from_letters(board.as_bytes(), hand.as_bytes()) {
            Some(position) => Ok(Self::Zuma(position)),
            None => zuma::LongPosition::parse(board, hand).map(Self::from),
        }
    }

    /// The text of the board, and for Zuma that of the hand.
    pub fn written(&self) -> (String, Option<String>) {
        match self {
            Self::Flip(board) => (board.to_string(), None),
            Self::Zuma(it) => (it.board.to_string(), Some(it.hand.to_string())),
            Self::LongZuma(it) => (Colour::letters(it.board()), Some(Colour::letters(it.hand()))),
        }
    }

    /// The position after a move.
    ///
    /// # Errors
    /// [`Error::BadInput`] with the reason, if the rules forbid the move.
    pub fn play(&self, step: &Step) -> Result<Self, Error> {
        match self {
            Self::Flip(board) => step.in_flip(board).map(|played| Self::Flip(played.after)),
            Self::Zuma(position) => step.in_zuma(position).map(|played| Self::Zuma(played.after)),
            Self::LongZuma(position) => {
                step.in_long_zuma(position).map(|played| played.after.into())
            }
        }
        .map_err(|cause| Error::bad_input(format!("{step}: {cause}")))
    }

    /// A Zuma move in slow motion. Flip has no frames, and nor has a gap that is not there.
    pub fn frames(&self, step: &Step) -> Vec<zuma::Frame> {
        match (self, step.colour) {
            (Self::Zuma(position), Some(colour)) => position.board.frames(step.place, colour),
            (Self::LongZuma(position), Some(colour)) => position.frames(step.place, colour),
            _ => Vec::new(),
        }
    }

    /// Text that two positions share just when they are the same game: in Zuma up to colours, the
    /// mirror and the hand's order, and in Flip with the same runs of two or more pluses.
    ///
    /// ```
    /// use flipzuma::{Question, zuma::Position};
    ///
    /// assert_eq!(Question::Zuma(Position::parse("GGW", "WB")?).class(), "RYY/RB");
    /// assert_eq!(Question::Flip("++-+-++++".parse()?).class(), "[4 2]");
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn class(&self) -> String {
        match self {
            Self::Zuma(position) => {
                let zuma::Position { board, hand } = zuma::symmetry::representative(position);
                format!("{board}/{hand}")
            }
            Self::LongZuma(position) => {
                let class = zuma::symmetry::long_representative(position);
                format!("{}/{}", Colour::letters(class.board()), Colour::letters(class.hand()))
            }
            Self::Flip(board) => {
                let mut runs: Vec<usize> = board.runs().map(|(_, run)| run).collect();
                runs.sort_unstable();
                let longest_first: Vec<String> = runs.iter().rev().map(usize::to_string).collect();
                format!("[{}]", longest_first.join(" "))
            }
        }
    }
}

impl Serialize for Question {
    /// Writes `board`, and for Zuma `hand`.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Zuma(position) => position.serialize(out),
            Self::LongZuma(position) => position.serialize(out),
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
            Self::LongZuma(position) => position.fmt(out),
        }
    }
}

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
