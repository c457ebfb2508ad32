//! What a record of input holds, whatever form it was written in.

use super::text::MOST_RECORD_BYTES;
use crate::error::Mistake;
use crate::query::attempt::Attempt;
use crate::query::expected::Expected;
use crate::query::question::Question;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// One position of the input, or the error in its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: u64,
    /// What it holds.
    pub content: Result<Asked, BadRecord>,
    /// Its other columns or members, by name, if the reader [keeps](super::Reader::keep_columns) them.
    pub columns: Vec<(String, Kept)>,
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, content: Result<Asked, BadRecord>) -> Self {
        Self { line, content, columns: Vec::new() }
    }

    /// The record with its other columns, unless one of them could not be passed on as it was.
    pub(super) fn keeping(self, columns: Vec<(String, Kept)>) -> Self {
        let is_lossy = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        match columns.iter().any(|(name, value)| is_lossy(name) || is_lossy(value.as_str())) {
            true => {
                let blank = |(name, _)| (name, Kept::Text(String::new()));
                Self {
                    columns: columns.into_iter().map(blank).collect(),
                    content: Err(BadRecord::undecodable()),
                    ..self
                }
            }
            false => Self { columns, ..self },
        }
    }
}

/// A value that is passed through as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kept {
    /// A cell, or a JSON string.
    Text(String),
    /// Any other JSON value, on one line.
    Json(String),
}

impl Kept {
    /// The text, or the JSON.
    pub fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::Json(text)) = self;
        text
    }
}

impl Serialize for Kept {
    /// Python's `NaN` is no JSON, so a value that holds it becomes a string.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self, serde_json::from_str::<&RawValue>(self.as_str())) {
            (Self::Json(_), Ok(raw)) => raw.serialize(out),
            _ => self.as_str().serialize(out),
        }
    }
}

/// A position, with the answer that its author expects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asked {
    /// The position.
    pub question: Question,
    /// The answer, if one is stated.
    pub expected: Option<Expected>,
    /// The other answers of a record that states several, such as `win` beside `steps`.
    pub also_expected: Vec<Expected>,
    /// What a column or member named `line` holds.
    pub line: Option<Attempt>,
    /// Whether that may be no game at all: it is blank, a bare number such as a line of a file, or
    /// text that starts with no move.
    pub line_is_in_doubt: bool,
}

impl Asked {
    #[inline]
    pub(super) fn new(question: Question) -> Self {
        let (expected, also_expected, line, line_is_in_doubt) = Default::default();
        Self { question, expected, also_expected, line, line_is_in_doubt }
    }

    /// Adds an answer that the record states.
    pub(in crate::input) fn expecting(mut self, stated: Option<Expected>) -> Self {
        match self.expected {
            None => self.expected = stated,
            Some(_) => self.also_expected.extend(stated),
        }
        self
    }
}

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct BadRecord {
    /// What is wrong.
    pub cause: String,
    /// Counted in characters, from 1.
    pub column: Option<usize>,
    /// A common mistake that this is a case of.
    pub mistake: Option<Mistake>,
    /// Whether the rest of the input is in doubt too, so that this is the last record.
    pub fatal: bool,
}

impl BadRecord {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), column: None, mistake: None, fatal: false }
    }

    pub(super) fn no_hand() -> Self {
        Self::new("the board has no hand; an empty hand is written \"\"")
    }

    pub(super) fn computed() -> Self {
        Self::new("the position of this test is computed, or given in a way that cannot be read")
    }

    pub(super) fn undecodable() -> Self {
        let bad = Self::new("some bytes are not text, so the file has another encoding");
        Self { mistake: Some(Mistake::WrongEncoding), ..bad }
    }

    pub(super) fn too_long() -> Self {
        Self::new(format!("the record is longer than the limit of {} MiB", MOST_RECORD_BYTES >> 20))
    }

    /// The same, as the last record: `doubt` says why nothing after it can be trusted.
    pub(super) fn stopping(self, doubt: &str) -> Self {
        Self { cause: format!("{}. Stopping here, as {doubt}", self.cause), fatal: true, ..self }
    }
}
