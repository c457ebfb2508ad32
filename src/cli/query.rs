//! `query`.

use super::answers::{Answers, Columns, Row, Subject};
use super::args::{Query, QueryArgs};
use super::asker::Asker;
use super::console::Console;
use super::{Status, Stop};
use crate::flip::Play;
use crate::input::{self, Asked, Fault, Game, Next, Question, Reader, Record};
use crate::numbers::{counted, grouped};
use crate::zuma::Position;
use crate::{Answer, Error, FlipSolver, Tablebase, ZumaSolver};
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The records that are answered together, and how many of them one thread looks up at a time.
const BATCH: usize = 1 << 14;
const SHARE: usize = 1 << 10;

pub fn run(tables: Tablebase, query: Query, console: Console) -> Result<Status, Stop> {
    // Freeing a large cache block by block would only delay the exit.
    let tables = &*std::mem::ManuallyDrop::new(tables);
    let uses_tables =
        matches!(query, Query::Zuma { solver: ZumaSolver::Auto | ZumaSolver::Table, .. });
    let (game, words, options, asker, automatic) = match query {
        Query::Flip { board, hand, play, solver, query } => {
            if let Some(option) =
                board.as_ref().filter(|it| it.starts_with('-') && it.contains(char::is_alphabetic))
            {
                return Err(Error::bad_input(format!(
                    "{option} is neither an option nor a board; see --help"
                ))
                .into());
            }
            let asker = Asker::new(tables, play.play(), query.line);
            let asker = Asker { flip: asker.flip.solver(solver), moves: query.moves, ..asker };
            (
                Game::Flip,
                board.into_iter().chain(hand).collect(),
                query,
                asker,
                solver == FlipSolver::Auto,
            )
        }
        Query::Zuma { position, collapse, solver, query } => {
            let asker = Asker::new(tables, Play::Normal, query.line);
            let asker = Asker { zuma: asker.zuma.solver(solver), moves: query.moves, ..asker };
            (Game::Zuma { collapse }, position, query, asker, solver == ZumaSolver::Auto)
        }
    };
    let QueryArgs { file, form, line, moves, output, raw } = options;
    let responder = |expected: bool, errors: bool| {
        let answers = Answers::new(
            output.format,
            Columns { has_hand: game.has_hand(), line, moves, expected, errors },
            raw,
        );
        Responder {
            asker,
            answers,
            console,
            hint_due: automatic,
            uses_tables,
            status: Status::Done,
            agreed: 0,
            disagreed: 0,
            bad: 0,
        }
    };
    let Some(file) = file else {
        let place =
            |column: Option<usize>| column.map_or(String::new(), |it| format!(" (column {it})"));
        let asked = input::from_arguments(game, &words)
            .map_err(|it| Error::bad_input(it.cause + &place(it.column)))?;
        let mut responder = responder(asked.expected.is_some(), false);
        responder.write(Row { expected: asked.expected, ..asker.ask(&asked.question)? })?;
        return responder.finish();
    };
    let mut responder = responder(true, true);
    let read = responder.read(Reader::new(open(&file)?, game, form), &file);
    if read.is_err() {
        responder.answers.flush()?;
    }
    read.and_then(|()| responder.finish())
}

fn unreadable(file: &Path, error: &io::Error) -> Error {
    Error::bad_input(format!("cannot read {}: {error}", file.display()))
}

fn open(file: &Path) -> Result<Box<dyn Read>, Error> {
    if file == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(file).map_err(|error| unreadable(file, &error))?))
}

struct Responder<'a> {
    asker: Asker<'a>,
    answers: Answers,
    console: Console,
    /// Whether a search that stands in for a table is still to be mentioned.
    hint_due: bool,
    /// Whether the chosen solver prefers a table.
    uses_tables: bool,
    status: Status,
    agreed: u64,
    disagreed: u64,
    bad: u64,
}

impl Responder<'_> {
    fn read(&mut self, mut reader: Reader<'_>, file: &Path) -> Result<(), Stop> {
        let (mut batch, mut empty) = (Vec::new(), true);
        loop {
            match reader.poll() {
                Next::Record(record) => {
                    empty = false;
                    batch.push(record);
                    if batch.len() == BATCH {
                        self.answer(&mut batch)?;
                    }
                }
                Next::NeedsInput => {
                    // The writer may be waiting for these answers before it sends more.
                    self.answer(&mut batch)?;
                    self.answers.flush()?;
                    reader.fill().map_err(|error| unreadable(file, &error))?;
                }
                Next::End if empty => {
                    self.console.note(format_args!("{} holds no positions", file.display()));
                    return Ok(());
                }
                Next::End => return self.answer(&mut batch),
            }
        }
    }

    fn answer(&mut self, batch: &mut Vec<Record>) -> Result<(), Stop> {
        let position = |record: &Record| match record.content {
            Ok(Asked { question: Question::Zuma(position), .. }) => Some(position),
            _ => None,
        };
        let positions: Vec<_> = batch.iter().filter_map(position).collect();
        let mut together = self.look_up(&positions).unwrap_or_default().into_iter().flatten();
        for Record { line, content } in &*batch {
            let Asked { question, expected } = match content {
                Ok(asked) => asked,
                Err(Fault { cause, column, .. }) => {
                    self.refuse(*line, *column, cause, Status::BadInput)?;
                    continue;
                }
            };
            let row = match (question, together.next()) {
                (Question::Zuma(position), Some(answer)) => self.asker.zuma_row(position, answer),
                _ => self.asker.ask(question),
            };
            match row {
                Ok(row) => {
                    if let Some(expected) = expected.filter(|it| !it.agrees_with(row.outcome)) {
                        let verdict = super::drawing::verdict(row.outcome);
                        self.console.note(format_args!(
                            "line {line}: {expected} was expected, and the answer is a {verdict}"
                        ));
                    }
                    self.write(Row { expected: *expected, ..row })?;
                }
                Err(error @ (Error::OutOfRange(_) | Error::Missing { .. })) => {
                    self.refuse(*line, None, &error.to_string(), Status::of(&error))?;
                }
                Err(error) => return Err(error.into()),
            }
        }
        batch.clear();
        Ok(())
    }

    /// The answers, if tables have them all. If not, each position must be asked alone, to fail
    /// or be searched alone.
    fn look_up(&self, positions: &[Position]) -> Option<Vec<Vec<Answer<ZumaSolver>>>> {
        let tables = self.uses_tables.then(|| self.asker.zuma.solver(ZumaSolver::Table))?;
        match positions.len() {
            // One share is not worth waking another thread.
            ..=SHARE => Some(vec![tables.answers(positions).ok()?]),
            _ => positions.par_chunks(SHARE).map(|share| tables.answers(share).ok()).collect(),
        }
    }

    #[inline]
    fn write(&mut self, row: Row<'_>) -> io::Result<()> {
        if self.hint_due && row.source != ZumaSolver::Table.name() {
            self.hint_due = false;
            let game = if matches!(row.subject, Subject::Flip { .. }) { "flip" } else { "zuma" };
            let source = row.source;
            self.console.note(format_args!("note: no table covers this, so `{source}` answers; `flipzuma build {game}` makes tables"));
        }
        match row.expected.map(|expected| expected.agrees_with(row.outcome)) {
            Some(true) => self.agreed += 1,
            Some(false) => self.disagreed += 1,
            None => {}
        }
        self.answers.row(&row)
    }

    fn refuse(
        &mut self,
        line: u64,
        column: Option<usize>,
        cause: &str,
        status: Status,
    ) -> io::Result<()> {
        let column = column.map_or(String::new(), |column| format!(", column {column}"));
        let message = format!("line {line}{column}: {cause}");
        self.console.error(&message);
        self.status = self.status.max(status);
        self.bad += 1;
        self.answers.error(line, &message)
    }

    fn finish(self) -> Result<Status, Stop> {
        self.answers.finish()?;
        if self.agreed + self.disagreed > 0 {
            let (agreed, disagreed) = (grouped(self.agreed), grouped(self.disagreed));
            self.console
                .note(format_args!("expected answers: {agreed} agree, {disagreed} disagree"));
        }
        if self.bad > 0 {
            self.console
                .note(format_args!("{} could not be answered", counted(self.bad, "record")));
        }
        Ok(self.status.max(if self.disagreed > 0 { Status::Disagreed } else { Status::Done }))
    }
}
