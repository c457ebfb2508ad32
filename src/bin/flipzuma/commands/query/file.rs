//! `query --file`: lookups on all threads, searches one by one, and the answers in order.

use super::tally::Tally;
use crate::console::Spinner;
use crate::context::Context;
use crate::output::layout::{Layout, OutputRow};
use crate::output::sink::{Sink, render};
use crate::reading::{self, Delivery};
use crate::status::{Status, Stop};
use flipzuma::input::{Record, RecordRow};
use flipzuma::numbers::{counted, grouped};
use flipzuma::{Error, Limit, Query};
use rayon::prelude::*;
use std::path::Path;
use std::sync::mpsc::Receiver;

/// How many records one thread takes at a time.
const SHARE: usize = 1 << 9;
/// It stops early once it has rendered so much, as one Flip board's moves can fill megabytes.
const MOST_BYTES_A_SHARE: usize = 1 << 20;

pub struct Responder<'a> {
    pub context: &'a Context,
    pub query: Query<'a>,
    pub sink: Sink,
    pub tally: &'a mut Tally,
    pub spinner: Spinner,
}

/// The output for the first records of a share.
#[derive(Default)]
struct Rendered {
    records: usize,
    bytes: Vec<u8>,
    tally: Tally,
    /// Whether it stopped at a record that takes a search.
    needs_search: bool,
    /// An error that the records after these would meet too.
    failure: Option<Stop>,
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
        Ok(self.sink.flush()?)
    }

    fn answer(&mut self, batch: &[Record]) -> Result<(), Stop> {
        self.sink.choose_columns(batch, self.context.console);
        let (query, layout) = (self.query, &self.sink.layout);
        let look_up = |share| render_share(query, layout, share, false);
        let rendered: Vec<_> = if batch.len() <= SHARE {
            vec![look_up(batch)]
        } else {
            self.context
                .start_threads(std::thread::available_parallelism().map_or(1, usize::from))?;
            batch.par_chunks(SHARE).map(look_up).collect()
        };
        // If the output is closed halfway, the failures after that point are known all the same.
        let unreadable = batch.iter().any(|it| it.content.is_err()).then_some(Status::BadInput);
        let statuses = rendered.iter().map(|it| it.tally.status).chain(unreadable);
        self.tally.status = statuses.fold(self.tally.status, Status::max);
        batch
            .chunks(SHARE)
            .zip(rendered)
            .try_for_each(|(share, first)| self.finish_share(share, first))
    }

    /// Writes what is rendered, and goes on with the rest. Nothing that is done waits for a search.
    fn finish_share(&mut self, mut share: &[Record], mut rendered: Rendered) -> Result<(), Stop> {
        self.spinner.show(|| format!("answering line {}", grouped(share[0].line)));
        loop {
            self.tally.add(rendered.tally);
            self.spinner.hidden(|| {
                self.tally.print_messages(self.query, self.context.console);
                self.sink.write(&rendered.bytes)
            })?;
            rendered.failure.map_or(Ok(()), Err)?;
            share = &share[rendered.records..];
            let Some(next) = share.first() else { return Ok(()) };
            let (doing, records) = match rendered.needs_search {
                true => ("searching for", &share[..1]),
                false => ("answering", share),
            };
            self.spinner.show(|| format!("{doing} line {}", grouped(next.line)));
            rendered = render_share(self.query, &self.sink.layout, records, rendered.needs_search);
        }
    }
}

fn render_share(query: Query<'_>, layout: &Layout, share: &[Record], may_search: bool) -> Rendered {
    let query = if may_search { query } else { query.budget(0) };
    let mut done = Rendered { bytes: Vec::with_capacity(64 * share.len()), ..Rendered::default() };
    let mut answers =
        query.rows(share.iter().filter_map(|it| Some(&it.content.as_ref().ok()?.question)));
    for record in share {
        let mut write = |row: &RecordRow| {
            render(layout, &OutputRow::new(row).keeping(&record.columns, layout), &mut done.bytes)
                .err()
                .map(Stop::from)
        };
        done.failure = match &record.content {
            Err(bad) => write(&done.tally.refuse_unreadable(record.line, bad)),
            Ok(asked) => {
                let checked = match answers.next() {
                    Some(Ok(answer)) => asked.check(answer, &query),
                    Some(Err(error)) => Err(error),
                    None => break,
                };
                match checked {
                    // A row is large, so it stays where it is.
                    Ok(ref row) => {
                        done.tally.count(row, Some(record.line));
                        write(row)
                    }
                    Err(error) if !may_search && error.limit() == Some(Limit::Work) => {
                        return Rendered { needs_search: true, ..done };
                    }
                    Err(error @ (Error::OutOfRange { .. } | Error::Missing { .. })) => {
                        let error = crate::advice::with_remedy(query, &asked.question, error);
                        write(&done.tally.refuse_unanswered(record.line, &error))
                    }
                    Err(error) => return Rendered { failure: Some(error.into()), ..done },
                }
            }
        };
        done.records += 1;
        if done.failure.is_some() || done.bytes.len() > MOST_BYTES_A_SHARE {
            break;
        }
    }
    done
}
