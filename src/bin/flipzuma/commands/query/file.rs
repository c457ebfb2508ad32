//! `query --file`: lookups on all threads, searches one by one, and the answers in order.

use super::asker::Asker;
use super::tally::Tally;
use crate::advice;
use crate::console::Console;
use crate::output::answers::{Answers, Layout};
use crate::status::{Status, Stop};
use flipzuma::input::{Form, Game, Next, Reader, Record};
use flipzuma::rows::{AnswerRow, RecordRow};
use flipzuma::{Error, Question};
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The records that are answered together, and how many of them one thread takes at a time.
const BATCH: usize = 1 << 14;
const SHARE: usize = 1 << 9;

pub fn answer(
    path: &Path,
    game: Game,
    form: Form,
    asker: Asker<'_>,
    layout: Layout,
    tally: &mut Tally,
    console: Console,
) -> Result<(), Stop> {
    let unreadable =
        |error: io::Error| Error::bad_input(format!("cannot read {}: {error}", path.display()));
    let input: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(path).map_err(unreadable)?),
    };
    let mut reader = Reader::new(input, game, form);
    let mut responder = Responder { asker, layout, answers: Answers::new(layout), tally, console };
    let (mut batch, mut empty) = (Vec::new(), true);
    loop {
        match reader.poll() {
            Next::Record(record) => {
                empty = false;
                batch.push(record);
                if batch.len() == BATCH {
                    responder.answer(&mut batch)?;
                }
            }
            Next::NeedsInput => {
                // The writer may be waiting for these answers before it sends more.
                responder.answer(&mut batch)?;
                reader.fill().map_err(unreadable)?;
            }
            Next::End => break,
        }
    }
    if empty {
        console.note(format_args!("{} holds no positions", path.display()));
    }
    responder.answer(&mut batch)?;
    Ok(responder.answers.finish()?)
}

struct Responder<'a> {
    asker: Asker<'a>,
    layout: Layout,
    answers: Answers,
    tally: &'a mut Tally,
    console: Console,
}

impl Responder<'_> {
    fn answer(&mut self, batch: &mut Vec<Record>) -> Result<(), Stop> {
        let (asker, layout) = (self.asker, self.layout);
        let quickly = |share| render_quickly(asker, layout, share);
        let rendered: Vec<_> = match batch.len() {
            // One share is not worth waking another thread.
            ..=SHARE => batch.chunks(SHARE).map(quickly).collect(),
            _ => batch.par_chunks(SHARE).map(quickly).collect(),
        };
        for (share, rendered) in batch.chunks(SHARE).zip(rendered) {
            let Some((rows, tally)) = rendered else {
                let answered = share.iter().try_for_each(|record| self.answer_alone(record));
                self.answers.flush()?;
                answered?;
                continue;
            };
            self.tally.add(tally);
            self.tally.print_messages(self.console);
            self.answers.push_rendered(&rows)?;
        }
        batch.clear();
        Ok(())
    }

    fn answer_alone(&mut self, record: &Record) -> Result<(), Stop> {
        let row = row_for(record, self.tally, |question| self.asker.ask(question))?;
        self.tally.print_messages(self.console);
        Ok(self.answers.push(row)?)
    }
}

/// The output for some records, unless one needs a search or fails, and must be asked alone.
fn render_quickly(asker: Asker<'_>, layout: Layout, share: &[Record]) -> Option<(Vec<u8>, Tally)> {
    let questions = share.iter().filter_map(|it| Some(&it.content.as_ref().ok()?.question));
    let (mut answers, mut tally) =
        (asker.ask_quickly(questions)?.into_iter(), Tally::new(layout.game, false));
    let mut rows = Vec::with_capacity(share.len());
    for record in share {
        let ask = |question: &_| answers.next().map_or_else(|| asker.ask(question), Ok);
        rows.push(row_for(record, &mut tally, ask).ok()?);
    }
    Some((layout.render(&rows).ok()?, tally))
}

/// Fails only for an error that the records after this one would meet too.
#[inline]
fn row_for(
    record: &Record,
    tally: &mut Tally,
    ask: impl FnOnce(&Question) -> Result<AnswerRow, Error>,
) -> Result<RecordRow, Error> {
    let asked = match &record.content {
        Ok(asked) => asked,
        Err(fault) => {
            let cause = fault.cause.clone() + advice::for_mistake(fault.mistake);
            return Ok(tally.refuse(record.line, fault.column, &cause, Status::BadInput));
        }
    };
    match ask(&asked.question) {
        Ok(answer) => {
            let row = RecordRow::answered(answer, asked.expected);
            tally.count(&row, Some(record.line));
            Ok(row)
        }
        Err(error @ (Error::OutOfRange(_) | Error::Missing { .. })) => {
            Ok(tally.refuse(record.line, None, &advice::advised(&error), Status::of(&error)))
        }
        Err(error) => Err(error),
    }
}
