//! Rows as CSV: the fields of JSON as columns, with moves in a short form.

use super::guarded;
use super::layout::{Layout, OutputRow};
use csv::WriterBuilder;
use flipzuma::input::Kept;
use flipzuma::rows::{Replay, Row, Valued};
use flipzuma::{Expected, Game, Grade, Question};
use std::fmt::Display;
use std::io::{self, Write};

fn names(layout: &Layout) -> impl Iterator<Item = &'static str> {
    let all = [
        ("board", true),
        ("hand", layout.game == Game::Zuma),
        ("win", true),
        ("steps", true),
        ("grundy", layout.game == Game::Flip && !layout.replays),
        ("source", true),
        ("verdict", layout.replays),
        ("first_mistake", layout.replays),
        ("line", layout.line || layout.replays),
        ("better", layout.replays),
        ("illegal", layout.replays),
        ("moves", layout.moves),
        ("expected", layout.expected),
        ("input_line", layout.errors),
        ("error", layout.errors),
        ("class", layout.class),
        ("best_moves", layout.grade),
        ("solutions", layout.grade && layout.game == Game::Zuma),
        ("chance", layout.grade),
        ("split", layout.split),
        ("over", layout.replays),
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

#[inline]
pub fn write_row(out: &mut Vec<u8>, layout: &Layout, row: &OutputRow) -> io::Result<()> {
    Cells { layout, out }.row(row)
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
    #[inline]
    fn row(&mut self, OutputRow { row, replay, columns }: &OutputRow) -> io::Result<()> {
        match (&row.answer, replay) {
            (Some(answer), _) => self.answer(answer),
            (None, Some(replay)) => self.replay(replay)?,
            (None, None) => names(self.layout)
                .take_while(|name| !["expected", "input_line"].contains(name))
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
            match &row.error {
                Some(error) => self.text(error)?,
                None => self.word(""),
            }
        }
        if self.layout.class {
            self.word(row.answer.as_ref().and_then(|it| it.class.as_deref()).unwrap_or(""));
        }
        if self.layout.grade {
            self.grade(row.answer.as_ref().and_then(|it| it.grade.as_deref()));
        }
        if self.layout.split {
            self.optional(row.answer.as_ref().and_then(|it| it.split));
        }
        if self.layout.replays {
            self.optional(replay.map(|it| it.over));
        }
        for name in &self.layout.columns {
            match columns.iter().find(|it| it.0 == *name).map(|it| &it.1) {
                None => self.word(""),
                Some(Kept::Json(json)) if json == "null" => self.word(""),
                Some(kept) if kept.as_str().parse::<f64>().is_ok_and(f64::is_finite) => {
                    self.word(kept.as_str())
                }
                Some(kept) => self.text(kept.as_str())?,
            }
        }
        self.out.pop();
        self.out.push(b'\n');
        Ok(())
    }

    #[inline]
    fn answer(&mut self, row: &Row) {
        match &row.position {
            Question::Flip(board) if board.is_empty() => self.word(EMPTY),
            Question::Flip(board) if self.layout.guard_formulas => {
                self.word(&guarded(board.as_str()))
            }
            Question::Flip(board) => self.word(board.as_str()),
            Question::Zuma(position) => {
                position.board.append_letters(self.out);
                self.end_letters(position.board.is_empty());
                position.hand.append_letters(self.out);
                self.end_letters(position.hand.is_empty());
            }
        }
        // A word of a known length is copied without a call.
        match row.outcome.win() {
            true => self.word("true"),
            false => self.word("false"),
        }
        match row.outcome.written_steps() {
            Some(digit @ 0..10) => self.out.extend([b'0' + digit as u8, b',']),
            Some(steps) => self.word(itoa::Buffer::new().format(steps)),
            None => self.word(""),
        }
        if self.layout.game == Game::Flip && !self.layout.replays {
            self.optional(row.grundy);
        }
        self.word(row.source.name());
        if let Some(line) = &row.line {
            self.list(line.iter().map(|played| played.step().to_string()));
        }
        if let Some(moves) = &row.moves {
            self.list(moves.iter().map(valued));
        }
    }

    #[inline(always)]
    fn end_letters(&mut self, are_none: bool) {
        if are_none { self.word(EMPTY) } else { self.out.push(b',') }
    }

    fn grade(&mut self, grade: Option<&Grade>) {
        self.optional(grade.map(|it| it.best_moves));
        if self.layout.game == Game::Zuma {
            self.optional(grade.and_then(|it| it.solutions));
        }
        self.optional(grade.map(|it| it.chance));
    }

    fn replay(&mut self, replay: &Replay) -> io::Result<()> {
        self.answer(&replay.answer);
        self.word(replay.verdict.name());
        self.optional(replay.first_mistake);
        match replay.claims_lost {
            true => self.word("impossible"),
            false => self.list(replay.line.iter().map(|it| it.played.step().to_string())),
        }
        self.optional(replay.better.as_ref().map(|it| it.played.step()));
        self.text(replay.illegal.as_deref().unwrap_or(""))
    }

    #[inline(always)]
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
fn valued(Valued { played, outcome, .. }: &Valued) -> String {
    let steps = outcome.steps().map_or(String::new(), |steps| steps.to_string());
    format!("{}:{}{steps}", played.step(), if outcome.win() { "win" } else { "loss" })
}
