//! `query --file`: lookups on all threads, searches one by one, and the answers in order.

use super::asker::Asker;
use super::tally::Tally;
use crate::advice;
use crate::console::Spinner;
use crate::context::Context;
use crate::output::answers::{Answers, Layout, OutputRow};
use crate::reading::{self, Delivery};
use crate::status::{Status, Stop};
use flipzuma::input::{Asked, Record};
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::{AnswerRow, Detail, ZumaRow};
use flipzuma::{Error, Limit, Question, ZumaSolver};
use rayon::prelude::*;
use std::path::Path;
use std::sync::mpsc::Receiver;

/// How many records one thread takes at a time.
const SHARE: usize = 1 << 9;

pub struct Responder<'a> {
    pub context: &'a Context,
    pub asker: Asker<'a>,
    pub answers: Answers,
    pub tally: &'a mut Tally,
    pub spinner: Spinner,
}

impl Responder<'_> {
    pub fn answer_all(mut self, path: &Path, deliveries: Receiver<Delivery>) -> Result<(), Stop> {
        let (mut records, console) = (0, self.context.console);
        for delivery in deliveries {
            match delivery {
                Delivery::Records(batch) => {
                    self.answer(&batch)?;
                    records += batch.len();
                }
                Delivery::Failure(error) => return Err(error.into()),
                Delivery::End { is_document } => {
                    self.spinner.finish();
                    let found = counted(records - self.tally.unreadable(), "position");
                    self.tally.is_of_document = is_document;
                    if is_document {
                        console.note(format_args!("found {found} in {}", reading::name(path)));
                    } else if records == 0 {
                        console.note(format_args!("{} holds no positions", reading::name(path)));
                    }
                }
            }
        }
        Ok(self.answers.finish()?)
    }

    fn answer(&mut self, batch: &[Record]) -> Result<(), Stop> {
        self.answers.choose_columns(batch, self.context.console);
        let (asker, layout) = (self.asker, self.answers.layout());
        let quickly = |share| {
            render_bare(asker, layout, share).or_else(|| render_quickly(asker, layout, share))
        };
        let rendered: Vec<_> = if batch.len() <= SHARE {
            vec![quickly(batch)]
        } else {
            self.context
                .start_threads(std::thread::available_parallelism().map_or(1, usize::from))?;
            batch.par_chunks(SHARE).map(quickly).collect()
        };
        // If the output is closed halfway, the failures after that point are known all the same.
        let unreadable = batch.iter().any(|it| it.content.is_err()).then_some(Status::BadInput);
        let statuses = rendered.iter().flatten().map(|(_, tally)| tally.status).chain(unreadable);
        self.tally.status = statuses.fold(self.tally.status, Status::max);
        for (share, rendered) in batch.chunks(SHARE).zip(rendered) {
            self.spinner.show(|| format!("answering line {}", grouped(share[0].line)));
            let Some((rows, tally)) = rendered else {
                let answered = share.iter().try_for_each(|record| self.answer_alone(record));
                self.write(&[])?;
                answered?;
                continue;
            };
            self.tally.add(tally);
            self.write(&rows)?;
        }
        Ok(())
    }

    /// Writes all that is finished, and then these rows.
    fn write(&mut self, rows: &[u8]) -> std::io::Result<()> {
        self.spinner.hidden(|| {
            self.tally.print_messages(self.asker, self.context.console);
            self.answers.push_rendered(rows)
        })
    }

    fn answer_alone(&mut self, record: &Record) -> Result<(), Stop> {
        let mut answer =
            record.content.as_ref().ok().map(|it| self.asker.without_search().ask(&it.question));
        if answer
            .take_if(|it| it.as_ref().is_err_and(|it| it.limit() == Some(Limit::Work)))
            .is_some()
        {
            // A search may take long, and nothing that is finished should wait for it.
            self.spinner.show(|| format!("searching for line {}", grouped(record.line)));
            self.write(&[])?;
        }
        let ask = |question: &_| answer.unwrap_or_else(|| self.asker.ask(question));
        let row = row_for(self.asker, record, self.tally, ask)?;
        if self.answers.push(row) { self.write(&[]).map_err(Stop::from) } else { Ok(()) }
    }
}

/// The output for some records, if they are bare Zuma positions that a table answers.
fn render_bare(asker: Asker<'_>, layout: &Layout, share: &[Record]) -> Option<(Vec<u8>, Tally)> {
    (asker.detail == Detail::default()).then_some(())?;
    let mut positions = Vec::with_capacity(share.len());
    for record in share {
        match &record.content {
            Ok(Asked {
                question: Question::Zuma(position), expected: None, line: None, ..
            }) if record.columns.is_empty() => positions.push(*position),
            _ => return None,
        }
    }
    let answers = asker.without_search().zuma.answers(&positions).ok()?;
    answers.iter().all(|answer| answer.source == ZumaSolver::Table).then_some(())?;
    let rows = positions.iter().zip(answers).map(|(&it, answer)| ZumaRow::new(it, answer));
    let mut tally = Tally::default();
    share.iter().for_each(|record| tally.count_unstated(record.line));
    Some((layout.render_bare(rows).ok()?, tally))
}

/// The output for some records, unless one needs a search or fails, and must be asked alone.
fn render_quickly(asker: Asker<'_>, layout: &Layout, share: &[Record]) -> Option<(Vec<u8>, Tally)> {
    let questions = share.iter().filter_map(|it| Some(&it.content.as_ref().ok()?.question));
    let (mut answers, mut tally) = (asker.ask_quickly(questions)?, Tally::default());
    let row = |record| {
        let ask = |question: &_| answers.next().map_or_else(|| asker.ask(question), Ok);
        row_for(asker, record, &mut tally, ask).map_err(std::io::Error::other)
    };
    Some((layout.render(share.iter().map(row)).ok()?, tally))
}

/// Fails only for an error that the records after this one would meet too.
#[inline]
fn row_for(
    asker: Asker<'_>,
    record: &Record,
    tally: &mut Tally,
    ask: impl FnOnce(&Question) -> Result<AnswerRow, Error>,
) -> Result<OutputRow, Error> {
    let row = match &record.content {
        Err(bad) => tally.refuse_unreadable(record.line, bad),
        Ok(asked) => match ask(&asked.question).and_then(|answer| asker.check(asked, answer)) {
            Ok(checked) => {
                tally.count(&asked.question, &checked, Some(record.line));
                checked.row
            }
            Err(error @ (Error::OutOfRange(_) | Error::Missing { .. })) => {
                let error = asker.with_remedy(&asked.question, error);
                tally.refuse(
                    format!("line {}", record.line),
                    record.line,
                    &advice::advised(&error),
                    Status::of(&error),
                )
            }
            Err(error) => return Err(error),
        },
    };
    Ok(OutputRow::new(row, &record.columns))
}
