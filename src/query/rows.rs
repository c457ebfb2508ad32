//! Results as plain data. Their serde form is what the command line prints as JSON.
//!
//! ```
//! use flipzuma::{Tablebase, rows::Detail, zuma::Position};
//!
//! let position = Position::parse("RRYY", "RY")?;
//! let row = Tablebase::empty().zuma().row(&position, Detail::default())?;
//! assert_eq!(
//!     serde_json::to_string(&row).unwrap(),
//!     r#"{"board":"RRYY","hand":"RY","win":true,"steps":2,"source":"search"}"#
//! );
//! # Ok::<(), flipzuma::Error>(())
//! ```

pub use super::{MinimalHand, MoveRow, ReplayRow, ReplayVerdict};
pub use crate::tablebase::census::{FlipCount, ZumaCount};

use super::{Answer, FlipSolver, ZumaSolver};
use crate::flip::{self, Nimber};
use crate::outcome::{Outcome, as_in_zuma};
use crate::query::question::{Expected, Question};
use crate::zuma;
use serde::Serialize;

/// What a row holds besides its answer. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    pub(crate) line: bool,
    pub(crate) moves: bool,
    pub(crate) class: bool,
}

impl Detail {
    /// Whether to add one optimal game.
    #[must_use]
    pub fn line(self, line: bool) -> Self {
        Self { line, ..self }
    }

    /// Whether to add the position's [class](Question::class).
    #[must_use]
    pub fn class(self, class: bool) -> Self {
        Self { class, ..self }
    }

    /// Whether to add every legal move, with its value.
    #[must_use]
    pub fn moves(self, moves: bool) -> Self {
        Self { moves, ..self }
    }
}

/// A Flip board with its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FlipRow {
    /// The board that was asked about.
    pub board: flip::Board,
    /// For the first player.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// `None` under misère play.
    pub grundy: Option<Nimber>,
    /// The solver that answered.
    pub source: FlipSolver,
    /// One whole game under best play, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<flip::Move>>,
    /// Every move, left to right, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<FlipMoveRow>>,
    /// The same for all positions of a [class](Question::class), if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Box<str>>,
}

/// A Flip move with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FlipMoveRow {
    /// The move.
    #[serde(flatten)]
    pub played: flip::Move,
    /// For the player who makes it, that move counted.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// A Zuma position with its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZumaRow {
    /// The position that was asked about.
    #[serde(flatten)]
    pub position: zuma::Position,
    /// A lost position's steps are written as -1.
    #[serde(flatten, serialize_with = "as_in_zuma")]
    pub outcome: Outcome,
    /// The solver that answered.
    pub source: ZumaSolver,
    /// One shortest game, if it was asked for. It is empty for a lost position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<zuma::Move>>,
    /// Every move, best first, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<ZumaMoveRow>>,
    /// The same for all positions of a [class](Question::class), if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Box<str>>,
}

impl ZumaRow {
    /// The row for an answer that is known already, with no detail.
    #[inline]
    pub fn new(position: zuma::Position, answer: Answer<ZumaSolver>) -> Self {
        Self {
            position,
            outcome: answer.outcome,
            source: answer.source,
            line: None,
            moves: None,
            class: None,
        }
    }
}

/// A Zuma move with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZumaMoveRow {
    /// The move.
    #[serde(flatten)]
    pub played: zuma::Move,
    /// With that move counted.
    #[serde(flatten, serialize_with = "as_in_zuma")]
    pub outcome: Outcome,
}

/// A long Zuma position with its answer. The fields are those of a [`ZumaRow`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongZumaRow {
    /// The position that was asked about.
    #[serde(flatten)]
    pub position: zuma::LongPosition,
    /// A lost position's steps are written as -1.
    #[serde(flatten, serialize_with = "as_in_zuma")]
    pub outcome: Outcome,
    /// The solver that answered.
    pub source: ZumaSolver,
    /// One shortest game, if it was asked for. It is empty for a lost position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<zuma::LongMove>>,
    /// The same for all positions of a [class](Question::class), if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Box<str>>,
}

/// A move in a long Zuma position, with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongZumaMoveRow {
    /// The move.
    #[serde(flatten)]
    pub played: zuma::LongMove,
    /// With that move counted.
    #[serde(flatten, serialize_with = "as_in_zuma")]
    pub outcome: Outcome,
}

/// A position of either game with its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum AnswerRow {
    /// The answer to a Flip board.
    Flip(FlipRow),
    /// The answer to a Zuma position.
    Zuma(ZumaRow),
    /// The answer to one that is past 32 balls, or 8 in hand.
    LongZuma(LongZumaRow),
}

impl AnswerRow {
    /// For the player to move.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Flip(row) => row.outcome,
            Self::Zuma(row) => row.outcome,
            Self::LongZuma(row) => row.outcome,
        }
    }

    /// The position that was asked about.
    pub fn question(&self) -> Question {
        match self {
            Self::Flip(row) => Question::Flip(row.board.clone()),
            Self::Zuma(row) => Question::Zuma(row.position),
            Self::LongZuma(row) => row.position.clone().into(),
        }
    }

    /// The position's class, if it was asked for.
    pub fn class(&self) -> Option<&str> {
        match self {
            Self::Flip(row) => row.class.as_deref(),
            Self::Zuma(row) => row.class.as_deref(),
            Self::LongZuma(row) => row.class.as_deref(),
        }
    }

    /// The name of the solver that answered.
    #[inline]
    pub fn source(&self) -> &'static str {
        match self {
            Self::Flip(row) => row.source.name(),
            Self::Zuma(row) => row.source.name(),
            Self::LongZuma(row) => row.source.name(),
        }
    }
}

impl From<FlipRow> for AnswerRow {
    fn from(row: FlipRow) -> Self {
        Self::Flip(row)
    }
}

impl From<ZumaRow> for AnswerRow {
    fn from(row: ZumaRow) -> Self {
        Self::Zuma(row)
    }
}

impl From<LongZumaRow> for AnswerRow {
    fn from(row: LongZumaRow) -> Self {
        Self::LongZuma(row)
    }
}

/// What one record of a file comes to: its answer, or an error in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RecordRow {
    /// `None` if there is an error.
    #[serde(flatten)]
    pub answer: Option<AnswerRow>,
    /// The answer that the record states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Expected>,
    /// The verdict on the moves that the record states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_verdict: Option<ReplayVerdict>,
    /// Where a record with an error starts, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_line: Option<u64>,
    /// Why there is no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    pub(crate) agrees: Option<bool>,
}

impl RecordRow {
    /// The row for a record with an answer.
    #[inline]
    pub fn answered(answer: AnswerRow, expected: Option<Expected>) -> Self {
        let agrees =
            expected.as_ref().map(|it| it.agrees_with(&answer.question(), answer.outcome()));
        let (line_verdict, input_line, error) = Default::default();
        Self { answer: Some(answer), expected, line_verdict, input_line, error, agrees }
    }

    /// Whether all that the record states is right, if it states an answer or wrong moves.
    #[inline]
    pub fn agrees(&self) -> Option<bool> {
        self.agrees
    }

    /// The row for a record without one.
    pub fn refused(input_line: u64, error: String) -> Self {
        Self {
            answer: None,
            expected: None,
            line_verdict: None,
            input_line: Some(input_line),
            error: Some(error),
            agrees: None,
        }
    }
}
