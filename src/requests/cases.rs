//! A file of cases, each with its answer and whether it agrees.

use super::{Method, to_json};
use crate::input::{Asked, Form, Reader, Record, RecordRow};
use crate::{Error, Expected, Game, Limit, Question, Result, Tablebase, flip};
use ahash::HashSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cases {
    misere: bool,
    form: Form,
}

#[derive(Serialize)]
pub struct Case {
    #[serde(flatten)]
    row: RecordRow,
    /// Null if the record states nothing to check.
    agrees: Option<bool>,
    #[serde(flatten)]
    difference: Option<Difference>,
}

/// How a list for problem 293 differs from the right one. Each part has only the first few boards.
#[derive(Serialize)]
struct Difference {
    missing: Vec<flip::Board>,
    surplus: Vec<flip::Board>,
    more_differ: bool,
}

impl Difference {
    const MOST_BOARDS: usize = 10;

    fn of(row: &RecordRow) -> Option<Self> {
        let (Expected::NextBoards(stated), Question::Flip(board)) =
            (row.refuted()?, &row.answer.as_ref()?.position)
        else {
            return None;
        };
        let (mut seen, stated_set) = (HashSet::default(), HashSet::from_iter(stated));
        let mut missing =
            board.moves().map(|next| next.after).filter(|it| !stated_set.contains(it));
        let is_right = |it: &flip::Board| {
            let changed =
                board.as_str().bytes().zip(it.as_str().bytes()).position(|(old, new)| old != new);
            changed.and_then(|index| board.flip(index)).is_some_and(|next| next.after == *it)
        };
        let mut surplus = stated.iter().filter(|&it| !is_right(it) || !seen.insert(it)).cloned();
        Some(Self {
            missing: missing.by_ref().take(Self::MOST_BOARDS).collect(),
            surplus: surplus.by_ref().take(Self::MOST_BOARDS).collect(),
            more_differ: missing.next().or(surplus.next()).is_some(),
        })
    }
}

impl Cases {
    /// The most records in a file.
    pub const MOST: usize = 10_000;

    pub fn method(self, game: Game) -> Result<Method> {
        Method::new(game, self.misere, None)
    }

    /// `check` gives a record's row, or else why that record alone has none.
    pub fn of(
        self,
        game: Game,
        file: &[u8],
        check: impl Fn(&Asked) -> Result<Result<RecordRow, String>>,
    ) -> Result<impl Iterator<Item = Result<Case>>> {
        // Reading from memory cannot fail.
        let records = Reader::new(file, game.into(), self.form).flatten();
        let records: Vec<Record> = records.take(Self::MOST + 1).collect();
        if records.len() > Self::MOST {
            return Err(
                Limit::Size.passed(format!("the file is past the limit of {} cases", Self::MOST))
            );
        }
        Ok(records.into_iter().map(move |Record { line, content, .. }| {
            let checked = content.map_or_else(|bad| Ok(Err(bad.cause)), |asked| check(&asked))?;
            let mut row = checked.unwrap_or_else(|cause| RecordRow::refused(line, cause));
            row.input_line = Some(line);
            Ok(Case { agrees: row.agrees, difference: Difference::of(&row), row })
        }))
    }

    /// The reply where no other request waits.
    pub(super) fn reply_alone(self, tables: &Tablebase, game: Game, file: &[u8]) -> Result<String> {
        let query = self.method(game)?.query(tables);
        let check = |asked: &Asked| match query
            .row(&asked.question)
            .and_then(|row| asked.check(row, &query))
        {
            Err(own @ (Error::BadInput { .. } | Error::OutOfRange { .. })) => {
                Ok(Err(own.to_string()))
            }
            row => row.map(Ok),
        };
        Ok(to_json(&self.of(game, file, check)?.collect::<Result<Vec<_>>>()?))
    }
}
