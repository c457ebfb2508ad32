//! Writes answers as text, CSV or JSON Lines, fast enough for millions of rows.

use super::{answers_csv, drawing, write_json};
use crate::args::{AnswerFormat, Game};
use crate::console::Console;
use anstream::AutoStream;
use flipzuma::Expected;
use flipzuma::input::Record;
use flipzuma::rows::{AnswerRow, RecordRow, ZumaRow};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::io::{self, Write};

/// The rows that are rendered and written together.
const ROWS_A_WRITE: usize = 512;
/// The fields that rows have of their own.
const OWN_NAMES: [&str; 13] = [
    "board",
    "hand",
    "win",
    "steps",
    "grundy",
    "source",
    "line",
    "moves",
    "expected",
    "input_line",
    "error",
    "class",
    "line_verdict",
];

/// A row, and the columns of its record that are passed through.
#[derive(Serialize)]
pub struct OutputRow {
    #[serde(flatten)]
    pub row: RecordRow,
    #[serde(flatten, serialize_with = "as_members")]
    pub columns: Vec<(String, Value)>,
}

fn as_members<S: Serializer>(columns: &[(String, Value)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(columns.iter().map(|(name, value)| (name, value)))
}

/// Names for a record's columns that differ from each other, and from the row's own.
fn distinct_names(columns: &[(String, Value)]) -> Vec<String> {
    let mut taken: std::collections::HashSet<String> = OWN_NAMES.map(String::from).into();
    let distinct = |(name, _): &(String, Value)| {
        let mut name = name.clone();
        while !taken.insert(name.clone()) {
            name.insert_str(0, "input_");
        }
        name
    };
    columns.iter().map(distinct).collect()
}

impl OutputRow {
    #[inline]
    pub fn new(row: RecordRow, columns: &[(String, Value)]) -> Self {
        if columns.is_empty() {
            return Self { row, columns: Vec::new() };
        }
        let values = columns.iter().map(|(_, value)| value.clone());
        Self { row, columns: distinct_names(columns).into_iter().zip(values).collect() }
    }
}

/// What the rows hold, and how they are written.
pub struct Layout {
    pub format: AnswerFormat,
    pub game: Game,
    pub line: bool,
    pub moves: bool,
    pub class: bool,
    /// Whether rows can carry an expected answer, and whether they can be errors.
    pub expected: bool,
    pub errors: bool,
    pub guard_formulas: bool,
    /// The columns of the input that CSV passes through.
    pub columns: Vec<String>,
}

impl Layout {
    /// For bare answers.
    pub fn new(format: AnswerFormat, game: Game) -> Self {
        let (line, moves, class, expected, errors, columns) = Default::default();
        Self { format, game, line, moves, class, expected, errors, guard_formulas: true, columns }
    }

    /// Any thread can do this, and hand the bytes to [`Answers::push_rendered`].
    pub fn render(
        &self,
        mut rows: impl Iterator<Item = io::Result<OutputRow>>,
    ) -> io::Result<Vec<u8>> {
        let mut out = Vec::with_capacity(96 * rows.size_hint().0);
        match self.format {
            AnswerFormat::Text => rows.try_for_each(|row| drawing::record(&mut out, &row?))?,
            AnswerFormat::Leetcode => {
                rows.try_for_each(|it| writeln!(out, "{}", as_on_leetcode(&it?.row)))?
            }
            AnswerFormat::Csv => answers_csv::write_rows(&mut out, self, rows)?,
            AnswerFormat::Jsonl => rows.try_for_each(|row| write_json(&mut out, &row?))?,
        }
        Ok(out)
    }

    /// The same for Zuma answers that have nothing beside them, which is most of any large file.
    pub fn render_bare(&self, rows: impl ExactSizeIterator<Item = ZumaRow>) -> io::Result<Vec<u8>> {
        if self.format != AnswerFormat::Csv {
            let whole = |row: ZumaRow| OutputRow::new(RecordRow::answered(row.into(), None), &[]);
            return self.render(rows.map(whole).map(Ok));
        }
        let mut out = Vec::with_capacity(64 * rows.len());
        answers_csv::write_bare_rows(&mut out, self, rows);
        Ok(out)
    }
}

/// The answer to problem 488 or 294, or with moves to 293. It is blank for a bad record.
fn as_on_leetcode(row: &RecordRow) -> String {
    let answer = row.answer.as_ref().map(|answer| match answer {
        AnswerRow::Zuma(_) | AnswerRow::LongZuma(_) => {
            Expected::Steps(answer.outcome().signed_steps())
        }
        AnswerRow::Flip(row) => {
            row.moves.as_ref().map_or(Expected::Win(row.outcome.win()), |moves| {
                Expected::NextBoards(moves.iter().map(|it| it.played.after.clone()).collect())
            })
        }
    });
    answer.map_or(String::new(), |answer| answer.to_string())
}

/// Standard output, as a list of answers.
pub struct Answers {
    layout: Layout,
    header_due: bool,
    has_warned_of_columns: bool,
    pending: Vec<OutputRow>,
    out: Box<dyn Write>,
}

impl Answers {
    pub fn new(layout: Layout) -> Self {
        let out: Box<dyn Write> = match layout.format {
            AnswerFormat::Text => Box::new(AutoStream::auto(io::stdout())),
            _ => Box::new(io::stdout()),
        };
        let header_due = layout.format == AnswerFormat::Csv;
        Self { layout, header_due, has_warned_of_columns: false, pending: Vec::new(), out }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// CSV has one header, so it passes through the columns that the first record has.
    pub fn choose_columns(&mut self, batch: &[Record], console: Console) {
        if let (true, Some(first)) =
            (self.header_due, batch.iter().find(|it| it.content.is_ok()).or(batch.first()))
        {
            self.layout.columns = distinct_names(&first.columns);
        }
        if self.layout.format != AnswerFormat::Csv || self.has_warned_of_columns {
            return;
        }
        let with_columns = batch.iter().filter(|record| !record.columns.is_empty());
        let mut names = with_columns.flat_map(|record| distinct_names(&record.columns));
        if let Some(name) = names.find(|name| !self.layout.columns.contains(name)) {
            self.has_warned_of_columns = true;
            console.warn(format_args!(
                "CSV leaves out {name:?}, which the first record lacks; --format jsonl keeps it"
            ));
        }
    }

    /// Holds a row back, and says whether it is time to [flush](Self::flush).
    pub fn push(&mut self, row: OutputRow) -> bool {
        self.pending.push(row);
        // One Flip row's moves can fill megabytes.
        let is_large = self.layout.game == Game::Flip && (self.layout.line || self.layout.moves);
        is_large || self.pending.len() >= ROWS_A_WRITE
    }

    /// Writes the rows that are held back, and then these.
    pub fn push_rendered(&mut self, rows: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.header_due) {
            self.out.write_all(&answers_csv::header(&self.layout)?)?;
        }
        if !self.pending.is_empty() {
            let held = self.layout.render(self.pending.drain(..).map(Ok))?;
            self.out.write_all(&held)?;
        }
        self.out.write_all(rows)?;
        self.out.flush()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.push_rendered(&[])
    }

    /// A CSV with no rows still gets its header.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()
    }
}
