//! Writes answers as text, CSV or JSON Lines, fast enough for millions of rows.

use super::{answers_csv, drawing, write_json};
use crate::args::{Format, Game};
use anstream::AutoStream;
use flipzuma::rows::RecordRow;
use std::io::{self, Write};

/// The rows that are rendered and written together.
const ROWS_A_WRITE: usize = 512;

/// What the rows hold, and how they are written.
#[derive(Clone, Copy)]
pub struct Layout {
    pub format: Format,
    pub game: Game,
    pub line: bool,
    pub moves: bool,
    /// Whether rows can carry an expected answer, and whether they can be errors.
    pub expected: bool,
    pub errors: bool,
    pub guard_formulas: bool,
}

impl Layout {
    /// Any thread can do this, and hand the bytes to [`Answers::push_rendered`].
    pub fn render(&self, rows: &[RecordRow]) -> io::Result<Vec<u8>> {
        let mut out = Vec::with_capacity(96 * rows.len());
        match self.format {
            Format::Text => rows.iter().try_for_each(|row| drawing::record(&mut out, row))?,
            Format::Csv => answers_csv::write_rows(&mut out, self, rows)?,
            Format::Jsonl => rows.iter().try_for_each(|row| write_json(&mut out, row))?,
        }
        Ok(out)
    }
}

/// Standard output, as a list of answers.
pub struct Answers {
    layout: Layout,
    header_due: bool,
    pending: Vec<RecordRow>,
    out: Box<dyn Write + Send>,
}

impl Answers {
    pub fn new(layout: Layout) -> Self {
        let out: Box<dyn Write + Send> = match layout.format {
            Format::Text => Box::new(AutoStream::auto(io::stdout())),
            _ => Box::new(io::stdout()),
        };
        Self { layout, header_due: layout.format == Format::Csv, pending: Vec::new(), out }
    }

    pub fn push(&mut self, row: RecordRow) -> io::Result<()> {
        self.pending.push(row);
        // One row's moves can fill megabytes.
        let is_large = self.layout.game == Game::Flip && (self.layout.line || self.layout.moves);
        if is_large || self.pending.len() >= ROWS_A_WRITE { self.flush() } else { Ok(()) }
    }

    pub fn push_rendered(&mut self, rows: &[u8]) -> io::Result<()> {
        self.flush()?;
        self.write(rows)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let rows = self.layout.render(&self.pending)?;
        self.pending.clear();
        self.write(&rows)
    }

    /// A CSV with no rows still gets its header.
    pub fn finish(mut self) -> io::Result<()> {
        self.push_rendered(&[])
    }

    fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.header_due) {
            self.out.write_all(&answers_csv::header(&self.layout)?)?;
        }
        self.out.write_all(rows)?;
        self.out.flush()
    }
}
