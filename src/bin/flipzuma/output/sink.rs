//! Standard output as a list of rows, in any format, fast enough for millions of them.

use super::layout::{Layout, OutputRow};
use super::{cells, drawing, write_json};
use crate::args::AnswerFormat;
use crate::console::Console;
use anstream::AutoStream;
use flipzuma::input::{Kept, Record, RecordRow};
use flipzuma::rows::{Replay, Row};
use flipzuma::{Expected, Game, Move};
use std::io::{self, Write};

/// So much is gathered before it is written.
const BYTES_A_WRITE: usize = 32 << 10;

/// Appends a row to `out`. Any thread can do this, and hand the bytes to [`Sink::write`].
#[inline]
pub fn render(layout: &Layout, row: &OutputRow, out: &mut Vec<u8>) -> io::Result<()> {
    match layout.format {
        AnswerFormat::Text => drawing::record(out, row),
        AnswerFormat::Csv => cells::write_row(out, layout, row),
        AnswerFormat::Jsonl => write_json(out, row),
        // A bad record gets a blank line.
        AnswerFormat::Leetcode => {
            row.row.answer.iter().try_for_each(|it| write!(out, "{}", as_on_leetcode(it)))?;
            writeln!(out)
        }
    }
}

/// The answer to problem 488 or 294, or with moves to 293.
fn as_on_leetcode(row: &Row) -> Expected {
    let board =
        |played: &Move| if let Move::Flip(it) = played { Some(it.after.clone()) } else { None };
    match (row.position.game(), &row.moves) {
        (Game::Zuma, _) => Expected::Steps(row.outcome.signed_steps()),
        (Game::Flip, None) => Expected::Win(row.outcome.win()),
        (Game::Flip, Some(moves)) => {
            Expected::NextBoards(moves.iter().filter_map(|it| board(&it.played)).collect())
        }
    }
}

pub struct Sink {
    pub layout: Layout,
    header_due: bool,
    has_warned_of_columns: bool,
    pending: Vec<u8>,
    out: Box<dyn Write>,
}

impl Sink {
    pub fn new(layout: Layout) -> Self {
        let out: Box<dyn Write> = match layout.format {
            AnswerFormat::Text => Box::new(AutoStream::auto(io::stdout())),
            _ => Box::new(io::stdout()),
        };
        let header_due = layout.format == AnswerFormat::Csv;
        Self { layout, header_due, has_warned_of_columns: false, pending: Vec::new(), out }
    }

    /// CSV has one header, so it passes through the columns that the first record has.
    pub fn choose_columns(&mut self, batch: &[Record], console: Console) {
        if let (true, Some(first)) =
            (self.header_due, batch.iter().find(|it| it.content.is_ok()).or(batch.first()))
        {
            self.layout.columns = self.layout.distinct_names(&first.columns);
        }
        if self.layout.format != AnswerFormat::Csv || self.has_warned_of_columns {
            return;
        }
        let with_columns = batch.iter().filter(|record| !record.columns.is_empty());
        let mut names = with_columns.flat_map(|record| self.layout.distinct_names(&record.columns));
        if let Some(name) = names.find(|name| !self.layout.columns.contains(name)) {
            self.has_warned_of_columns = true;
            console.warn(format_args!(
                "CSV leaves out {name:?}, which the first record lacks; --format jsonl keeps it"
            ));
        }
    }

    /// Adds a row, which may be held back until there are more.
    pub fn push(&mut self, row: &OutputRow) -> io::Result<()> {
        render(&self.layout, row, &mut self.pending)?;
        if self.pending.len() < BYTES_A_WRITE { Ok(()) } else { self.flush() }
    }

    pub fn push_replay(&mut self, replay: &Replay, columns: &[(String, Kept)]) -> io::Result<()> {
        let no_answer = RecordRow::default();
        let row = OutputRow::new(&no_answer).keeping(columns, &self.layout);
        self.push(&OutputRow { replay: Some(replay), ..row })
    }

    /// Writes the rows that are held back, and then these.
    pub fn write(&mut self, rendered: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.header_due) {
            self.out.write_all(&cells::header(&self.layout)?)?;
        }
        self.out.write_all(&std::mem::take(&mut self.pending))?;
        self.out.write_all(rendered)?;
        self.out.flush()
    }

    /// A CSV with no rows still gets its header.
    pub fn flush(&mut self) -> io::Result<()> {
        self.write(&[])
    }
}
