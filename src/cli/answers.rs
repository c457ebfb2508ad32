//! Writes answers as text, CSV or JSON Lines, fast enough for millions of rows.

use super::args::Format;
use super::drawing;
use super::grid::csv_text;
use crate::flip::{self, Nimber};
use crate::input::Expected;
use crate::outcome::Outcome;
use crate::zuma;
use anstream::AutoStream;
use std::io::{self, Write};

const FLUSH_BYTES: usize = 1 << 16;

/// The parts of a row that belong to one game.
pub enum Subject<'a> {
    Flip {
        board: &'a flip::Board,
        grundy: Option<Nimber>,
        line: Vec<flip::Move>,
        moves: Vec<(flip::Move, Outcome)>,
    },
    Zuma {
        position: &'a zuma::Position,
        line: Vec<zuma::Move>,
        moves: Vec<(zuma::Move, Outcome)>,
    },
}

pub struct Row<'a> {
    pub subject: Subject<'a>,
    pub outcome: Outcome,
    pub source: &'static str,
    pub expected: Option<Expected>,
}

/// What the rows hold.
#[derive(Clone, Copy)]
pub struct Columns {
    pub has_hand: bool,
    pub line: bool,
    pub moves: bool,
    /// Whether rows can carry an expected answer, and whether they can be errors.
    pub expected: bool,
    pub errors: bool,
}

pub struct Answers {
    format: Format,
    columns: Columns,
    guard_formulas: bool,
    header_due: bool,
    buffer: Vec<u8>,
    out: Box<dyn Write>,
}

impl Answers {
    pub fn new(format: Format, columns: Columns, raw: bool) -> Self {
        let out: Box<dyn Write> = match format {
            Format::Text => Box::new(AutoStream::auto(io::stdout())),
            _ => Box::new(io::stdout()),
        };
        Self {
            format,
            columns,
            guard_formulas: !raw,
            header_due: format == Format::Csv,
            buffer: Vec::new(),
            out,
        }
    }

    fn names(&self) -> Vec<&'static str> {
        let Columns { has_hand, line, moves, expected, errors } = self.columns;
        let all = [
            ("board", true),
            ("hand", has_hand),
            ("win", true),
            ("steps", true),
            ("grundy", !has_hand),
            ("source", true),
            ("line", line),
            ("moves", moves),
            ("expected", expected),
            ("input_line", errors),
            ("error", errors),
        ];
        all.into_iter().filter(|&(_, shown)| shown).map(|(name, _)| name).collect()
    }

    #[inline]
    fn start_row(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.header_due) {
            let names = self.names().join(",");
            writeln!(self.buffer, "{names}")?;
        }
        if self.buffer.len() >= FLUSH_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        self.out.flush()
    }

    /// A CSV with no rows still gets its header.
    pub fn finish(mut self) -> io::Result<()> {
        self.start_row()?;
        self.flush()
    }

    #[inline]
    pub fn row(&mut self, row: &Row<'_>) -> io::Result<()> {
        self.start_row()?;
        match self.format {
            Format::Text => self.text(row),
            Format::Csv => self.csv(row),
            Format::Jsonl => self.json(row),
        }
    }

    /// Takes the place of the answer to a bad record.
    pub fn error(&mut self, input_line: u64, message: &str) -> io::Result<()> {
        self.start_row()?;
        match self.format {
            Format::Text => writeln!(self.buffer, "line {input_line}: no answer"),
            Format::Csv => {
                let blanks = ",".repeat(self.names().len() - 2);
                writeln!(
                    self.buffer,
                    "{blanks}{input_line},{}",
                    csv_text(message, self.guard_formulas)
                )
            }
            Format::Jsonl => writeln!(
                self.buffer,
                "{{\"input_line\":{input_line},\"error\":{}}}",
                serde_json::json!(message)
            ),
        }
    }

    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn put_number(&mut self, number: Option<u8>, otherwise: &str) {
        match number {
            Some(digit @ 0..10) => self.buffer.push(b'0' + digit),
            Some(number) => self.put(itoa::Buffer::new().format(number)),
            None => self.put(otherwise),
        }
    }

    /// An empty board or hand is quoted, so that it reads back as one and not as a blank cell.
    #[inline]
    fn csv(&mut self, row: &Row<'_>) -> io::Result<()> {
        let win = if row.outcome.win() { ",true," } else { ",false," };
        match &row.subject {
            Subject::Flip { board, grundy, .. } => {
                self.put(&csv_text(board.as_str(), self.guard_formulas));
                self.put(win);
                self.put_number(row.outcome.steps(), "");
                self.put(",");
                self.put_number(grundy.map(Nimber::get), "");
            }
            Subject::Zuma { position, .. } => {
                position.board.spell(&mut self.buffer);
                if position.board.is_empty() {
                    self.put("\"\"");
                }
                self.put(",");
                position.hand.spell(&mut self.buffer);
                if position.hand.is_empty() {
                    self.put("\"\"");
                }
                self.put(win);
                self.put_number(row.outcome.steps(), "-1");
            }
        }
        self.put(",");
        self.put(row.source);
        for (shown, valued) in [(self.columns.line, false), (self.columns.moves, true)] {
            if shown {
                write!(self.buffer, ",{}", row.subject.each_move(valued, Format::Csv).join(" "))?;
            }
        }
        if self.columns.expected {
            self.put(",");
            row.expected.map_or(Ok(()), |expected| write!(self.buffer, "{expected}"))?;
        }
        self.put(if self.columns.errors { ",,\n" } else { "\n" });
        Ok(())
    }

    fn json(&mut self, row: &Row<'_>) -> io::Result<()> {
        let win = if row.outcome.win() {
            "\",\"win\":true,\"steps\":"
        } else {
            "\",\"win\":false,\"steps\":"
        };
        self.put("{\"board\":\"");
        match &row.subject {
            Subject::Flip { board, grundy, .. } => {
                self.put(board.as_str());
                self.put(win);
                self.put_number(row.outcome.steps(), "null");
                self.put(",\"grundy\":");
                self.put_number(grundy.map(Nimber::get), "null");
            }
            Subject::Zuma { position, .. } => {
                position.board.spell(&mut self.buffer);
                self.put("\",\"hand\":\"");
                position.hand.spell(&mut self.buffer);
                self.put(win);
                self.put_number(row.outcome.steps(), "-1");
            }
        }
        [",\"source\":\"", row.source, "\""].into_iter().for_each(|piece| self.put(piece));
        for (name, shown, valued) in
            [("line", self.columns.line, false), ("moves", self.columns.moves, true)]
        {
            if shown {
                write!(
                    self.buffer,
                    ",\"{name}\":[{}]",
                    row.subject.each_move(valued, Format::Jsonl).join(",")
                )?;
            }
        }
        row.expected.map_or(Ok(()), |expected| write!(self.buffer, ",\"expected\":{expected}"))?;
        self.put("}\n");
        Ok(())
    }

    fn text(&mut self, Row { subject, outcome, source, expected }: &Row<'_>) -> io::Result<()> {
        let (out, verdict) = (&mut self.buffer, drawing::verdict(*outcome));
        let or_quotes = |text: String| if text.is_empty() { "\"\"".into() } else { text };
        match subject {
            Subject::Flip { board, grundy, .. } => {
                let value = grundy
                    .map_or(" under misère play".into(), |it| format!(", Grundy value {it}"));
                write!(
                    out,
                    "{}: {verdict} for the first player{value} ({source})",
                    or_quotes(board.to_string())
                )?;
            }
            Subject::Zuma { position, .. } => {
                let (board, hand) =
                    (drawing::balls(position.board.balls()), drawing::balls(position.hand.balls()));
                let verdict = if outcome.win() { &verdict } else { "cannot be cleared, -1" };
                write!(out, "{} {}: {verdict} ({source})", or_quotes(board), or_quotes(hand))?;
            }
        }
        match expected.filter(|expected| !expected.agrees_with(*outcome)) {
            Some(expected) => writeln!(out, ", but {expected} was expected")?,
            None => writeln!(out)?,
        }
        match subject {
            Subject::Flip { line, .. } if self.columns.line => drawing::flip_line(out, line)?,
            Subject::Zuma { position, line, .. } => drawing::zuma_line(out, position.board, line)?,
            Subject::Flip { .. } => {}
        }
        match subject {
            _ if !self.columns.moves => Ok(()),
            Subject::Flip { moves, .. } if !moves.is_empty() => {
                writeln!(out, "Moves, left to right:")
                    .and_then(|()| drawing::flip_moves(out, moves))
            }
            Subject::Zuma { position, moves, .. } if !moves.is_empty() => {
                writeln!(out, "Moves, best first:")
                    .and_then(|()| drawing::zuma_moves(out, &position.board, moves))
            }
            _ => writeln!(out, "There is no move."),
        }
    }
}

impl Subject<'_> {
    /// The valued moves, or else the line, as JSON objects or in the short form of CSV.
    pub fn each_move(&self, valued: bool, format: Format) -> Vec<String> {
        let finish =
            |json: String, short: String, value: Option<(Outcome, String)>| match (format, value) {
                (Format::Jsonl, None) => format!("{{{json}}}"),
                (Format::Jsonl, Some((it, steps))) => {
                    format!("{{{json},\"win\":{},\"steps\":{steps}}}", it.win())
                }
                (_, None) => short,
                (_, Some((it, _))) => {
                    format!(
                        "{short}:{}{}",
                        if it.win() { "win" } else { "loss" },
                        it.steps().map_or(String::new(), |it| it.to_string())
                    )
                }
            };
        let flip = |next: &flip::Move, value: Option<Outcome>| {
            let json = format!("\"index\":{},\"board\":\"{}\"", next.index, next.after);
            finish(
                json,
                next.index.to_string(),
                value.map(|it| (it, serde_json::json!(it.steps()).to_string())),
            )
        };
        let zuma = |zuma::Move { colour, gap, after }: &zuma::Move, value: Option<Outcome>| {
            let json =
                format!("\"colour\":\"{colour}\",\"gap\":{gap},\"board\":\"{}\"", after.board);
            finish(
                json,
                format!("{colour}{gap}"),
                value.map(|it| (it, it.signed_steps().to_string())),
            )
        };
        match (self, valued) {
            (Self::Flip { line, .. }, false) => line.iter().map(|next| flip(next, None)).collect(),
            (Self::Flip { moves, .. }, true) => {
                moves.iter().map(|(next, value)| flip(next, Some(*value))).collect()
            }
            (Self::Zuma { line, .. }, false) => line.iter().map(|next| zuma(next, None)).collect(),
            (Self::Zuma { moves, .. }, true) => {
                moves.iter().map(|(next, value)| zuma(next, Some(*value))).collect()
            }
        }
    }
}
