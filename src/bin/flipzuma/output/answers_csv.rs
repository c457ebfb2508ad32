//! Answers as CSV: the fields of JSON as columns, with moves in a short form.

use super::answers::{Layout, OutputRow};
use super::guarded;
use crate::args::Game;
use csv::WriterBuilder;
use flipzuma::rows::{AnswerRow, FlipRow, LongZumaRow, ZumaRow};
use flipzuma::{Expected, Outcome, zuma};
use serde_json::Value;
use std::fmt::Display;
use std::io::{self, Write};

fn names(layout: &Layout) -> impl Iterator<Item = &'static str> {
    let all = [
        ("board", true),
        ("hand", layout.game == Game::Zuma),
        ("win", true),
        ("steps", true),
        ("grundy", layout.game == Game::Flip),
        ("source", true),
        ("line", layout.line),
        ("moves", layout.moves),
        ("expected", layout.expected),
        ("input_line", layout.errors),
        ("error", layout.errors),
        ("class", layout.class),
    ];
    all.into_iter().filter_map(|(name, shown)| shown.then_some(name))
}

pub fn header(layout: &Layout) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let kept =
        layout.columns.iter().map(|it| if layout.guard_formulas { guarded(it) } else { it.into() });
    writer.write_record(names(layout).map(String::from).chain(kept.map(String::from)))?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

pub fn write_rows(
    out: &mut Vec<u8>,
    layout: &Layout,
    mut rows: impl Iterator<Item = io::Result<OutputRow>>,
) -> io::Result<()> {
    let mut cells = Cells { layout, out };
    rows.try_for_each(|row| cells.row(&row?))
}

/// The same for rows that fill no column after the answer's own.
pub fn write_bare_rows(out: &mut Vec<u8>, layout: &Layout, rows: impl Iterator<Item = ZumaRow>) {
    let blanks =
        names(layout).skip_while(|&name| name != "expected").count() + layout.columns.len();
    let mut cells = Cells { layout, out };
    for row in rows {
        cells.zuma(&row);
        (0..blanks).for_each(|_| cells.word(""));
        cells.end_row();
    }
}

/// An empty board or hand is quoted, or it would read back as a blank cell.
const EMPTY: &str = "\"\"";

/// Writes cells in the order of [`names`], each with a comma after it. Only free text can need
/// quotes, so only that goes through `csv`, which would take a third of the time of a bulk query.
struct Cells<'a> {
    layout: &'a Layout,
    out: &'a mut Vec<u8>,
}

impl Cells<'_> {
    fn row(&mut self, OutputRow { row, columns }: &OutputRow) -> io::Result<()> {
        match &row.answer {
            Some(AnswerRow::Flip(row)) => self.flip(row),
            Some(AnswerRow::Zuma(row)) => self.zuma(row),
            Some(AnswerRow::LongZuma(row)) => self.long_zuma(row),
            None => names(self.layout)
                .take_while(|&name| name != "expected")
                .for_each(|_| self.word("")),
        }
        if self.layout.expected {
            match &row.expected {
                Some(list @ Expected::NextBoards(_)) => self.text(&list.to_string())?,
                other => self.optional(other.as_ref()),
            }
        }
        if self.layout.errors {
            self.optional(row.input_line);
            self.text(row.error.as_deref().unwrap_or(""))?;
        }
        if self.layout.class {
            self.word(row.answer.as_ref().and_then(AnswerRow::class).unwrap_or(""));
        }
        for name in &self.layout.columns {
            match columns.iter().find(|it| it.0 == *name).map(|it| &it.1) {
                None | Some(Value::Null) => self.word(""),
                Some(Value::Number(number)) => self.value(number),
                Some(Value::String(text)) if text.parse::<f64>().is_ok_and(f64::is_finite) => {
                    self.word(text)
                }
                Some(Value::String(text)) => self.text(text)?,
                Some(other) => self.text(&other.to_string())?,
            }
        }
        self.end_row();
        Ok(())
    }

    #[inline]
    fn end_row(&mut self) {
        self.out.pop();
        self.out.push(b'\n');
    }

    fn flip(&mut self, row: &FlipRow) {
        match row.board.as_str() {
            "" => self.word(EMPTY),
            cells if self.layout.guard_formulas => self.word(&guarded(cells)),
            cells => self.word(cells),
        }
        self.win(row.outcome);
        self.optional(row.outcome.steps());
        self.optional(row.grundy);
        self.word(row.source.name());
        if let Some(line) = &row.line {
            self.list(line.iter().map(|next| next.index.to_string()));
        }
        if let Some(moves) = &row.moves {
            self.list(moves.iter().map(|it| valued(it.played.index, it.outcome)));
        }
    }

    #[inline(always)]
    fn zuma(&mut self, row: &ZumaRow) {
        let short = |next: &zuma::Move| format!("{}{}", next.colour, next.gap);
        let zuma::Position { board, hand } = row.position;
        board.append_letters(self.out);
        self.word(if board.is_empty() { EMPTY } else { "" });
        hand.append_letters(self.out);
        self.word(if hand.is_empty() { EMPTY } else { "" });
        self.win(row.outcome);
        self.word(itoa::Buffer::new().format(row.outcome.signed_steps()));
        self.word(row.source.name());
        if let Some(line) = &row.line {
            self.list(line.iter().map(short));
        }
        if let Some(moves) = &row.moves {
            self.list(moves.iter().map(|it| valued(short(&it.played), it.outcome)));
        }
    }

    fn long_zuma(&mut self, row: &LongZumaRow) {
        for balls in [row.position.board(), row.position.hand()] {
            self.value(if balls.is_empty() { EMPTY.into() } else { zuma::Colour::letters(balls) });
        }
        self.win(row.outcome);
        self.value(row.outcome.signed_steps());
        self.word(row.source.name());
        if let Some(line) = &row.line {
            self.list(line.iter().map(|next| format!("{}{}", next.colour, next.gap)));
        }
    }

    #[inline]
    fn word(&mut self, word: &str) {
        self.out.extend_from_slice(word.as_bytes());
        self.out.push(b',');
    }

    /// For any text at all.
    fn text(&mut self, text: &str) -> io::Result<()> {
        let text = if self.layout.guard_formulas { guarded(text) } else { text.into() };
        if text.bytes().all(|it| it.is_ascii_alphanumeric()) {
            self.word(&text);
            return Ok(());
        }
        WriterBuilder::new()
            .buffer_capacity(256)
            .from_writer(&mut *self.out)
            .write_record([&*text])?;
        // The comma takes the place of that record's line break.
        self.out.pop();
        self.word("");
        Ok(())
    }

    fn win(&mut self, outcome: Outcome) {
        self.word(if outcome.win() { "true" } else { "false" });
    }

    #[inline]
    fn value(&mut self, value: impl Display) {
        // Writing to memory cannot fail.
        let _ = write!(self.out, "{value},");
    }

    #[inline]
    fn optional(&mut self, value: Option<impl Display>) {
        match value {
            Some(value) => self.value(value),
            None => self.word(""),
        }
    }

    fn list(&mut self, items: impl Iterator<Item = String>) {
        self.word(&items.collect::<Vec<_>>().join(" "));
    }
}

/// Such as `W9:win2` or `B0:loss`.
fn valued(played: impl Display, outcome: Outcome) -> String {
    let steps = outcome.steps().map_or(String::new(), |steps| steps.to_string());
    format!("{played}:{}{steps}", if outcome.win() { "win" } else { "loss" })
}
