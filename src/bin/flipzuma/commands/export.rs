//! `export`.

use crate::args::{AnswerFormat, ExportArgs};
use crate::console::Console;
use crate::context::Context;
use crate::output::layout::{Layout, OutputRow};
use crate::output::sink::{Sink, render};
use crate::output::{test_box, write_json};
use crate::status::{Status, Stop};
use flipzuma::analysis::{Amount, Part, Strata};
use flipzuma::input::RecordRow;
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::Row;
use flipzuma::{Error, Limit, Monitor, Query, Tablebase};
use std::io::{self, Write, stdout};

/// More rows than this need `--all`.
const MOST_ROWS: u64 = 10_000_000;

const NONE_MATCH: &str = "no position of the table matches all of the filters";

pub fn run(context: &Context, options: &ExportArgs) -> Result<Status, Stop> {
    options.check()?;
    let detail = options.detail()?;
    let tables = &context.tables_for(&[options.game], options.ranges.needed_scope())?;
    let export = Export { tables, options, console: context.console };
    match options.count {
        true => export.count()?,
        false => export.write(tables.query().play(options.ranges.play.play()).detail(detail))?,
    }
    Ok(Status::Done)
}

struct Export<'a> {
    tables: &'a Tablebase,
    options: &'a ExportArgs,
    console: Console,
}

impl Export<'_> {
    fn metered<T>(&self, work: impl FnOnce(Monitor<'_>) -> T) -> T {
        let meter = match self.options.beats {
            Some(rule) => self.console.meter(format_args!("auditing {rule}")),
            // The count must be the first line on standard error.
            None => self.console.fleeting_meter("counting"),
        };
        meter.follow(work)
    }

    /// One number, or with `--each` a line for each part. As text that is the form of an OEIS b-file.
    fn count(&self) -> Result<(), Stop> {
        let ExportArgs { game, each, format, .. } = self.options;
        let filters = self.tables.strata(*game, &self.options.filter(), each)?;
        if filters.is_empty() {
            self.console.note(NONE_MATCH);
        }
        for (number, (strata, filter)) in filters.iter().enumerate() {
            let count = self.metered(|monitor| self.tables.count(*game, filter, monitor))?;
            let names = strata.iter().map(|it| it.0.name()).chain(["count"]);
            let cells =
                Vec::from_iter(strata.iter().map(|it| it.1.to_string()).chain([count.to_string()]));
            match format {
                AnswerFormat::Csv if !each.is_empty() => {
                    if number == 0 {
                        writeln!(stdout(), "{}", Vec::from_iter(names).join(","))?;
                    }
                    writeln!(stdout(), "{}", cells.join(","))?
                }
                AnswerFormat::Jsonl if !each.is_empty() => {
                    // As in the census, a count is a string, since it can pass 2^53.
                    let values =
                        strata.iter().map(|it| it.1.into()).chain([count.to_string().into()]);
                    write_json(
                        &mut stdout(),
                        &serde_json::Map::from_iter(names.map(String::from).zip(values)),
                    )?
                }
                _ => writeln!(stdout(), "{}", cells.join(" "))?,
            }
        }
        Ok(())
    }

    fn write(&self, query: Query<'_>) -> Result<(), Stop> {
        let (options, amount) = (self.options, self.options.amount());
        let parts = self.metered(|monitor| {
            self.tables.parts(options.game, &options.filter(), &options.each, amount, monitor)
        })?;
        self.announce(&parts, amount)?;
        let &ExportArgs { format, game, line, moves, grade, class, raw, .. } = options;
        let (split, guard_formulas) = (options.split.is_some(), !raw);
        let mut sink = Sink::new(Layout {
            line,
            moves,
            grade,
            class,
            split,
            guard_formulas,
            ..Layout::new(format, game)
        });
        let given = parts
            .iter()
            .map(|part| print(part, query, &mut sink))
            .collect::<Result<Vec<_>, _>>()?;
        sink.flush()?;
        if given.iter().all(|&rows| rows == 0) && amount.most() != Some(0) {
            self.console.note(NONE_MATCH);
            return Ok(());
        }
        for (part, given) in parts.iter().zip(given) {
            if amount.most().is_some_and(|wanted| given < wanted) {
                let (part, given) = (label(&part.strata), grouped(given));
                self.console.note(format_args!(
                    "{part}fewer match than are asked for, so these are all {given}"
                ));
            }
        }
        Ok(())
    }

    fn announce(&self, parts: &[Part], amount: Amount) -> Result<(), Error> {
        let count: Option<u128> = parts.iter().map(|it| it.matches.count()).sum();
        if let Some(count) = count.filter(|_| self.options.limit.is_none()) {
            self.console.note(format_args!("{} in all", counted(count, "matching position")));
        }
        let most = amount.most().map_or(u128::MAX, u128::from);
        if self.options.all || most.saturating_mul(parts.len() as u128) <= MOST_ROWS.into() {
            return Ok(());
        }
        let rows = parts
            .iter()
            .map(|it| Ok(it.matches.estimate()?.min(most)))
            .sum::<Result<u128, Error>>()?;
        if rows <= MOST_ROWS.into() {
            return Ok(());
        }
        let about = if count.is_none() { "about " } else { "" };
        Err(Limit::Size.passed(format_args!(
            "that is {about}{} rows, past the limit of {}; narrow the filters, or add --sample or --all",
            grouped(rows),
            grouped(MOST_ROWS)
        )))
    }
}

/// Such as `length 9, steps 2: `.
fn label(strata: &Strata) -> String {
    let named = Vec::from_iter(strata.iter().map(|(by, value)| format!("{by} {value}")));
    if named.is_empty() { String::new() } else { named.join(", ") + ": " }
}

/// Says how many rows the part has.
fn print(part: &Part, query: Query<'_>, sink: &mut Sink) -> Result<u64, Stop> {
    let (mut draws, mut given) = (part.draws(), 0);
    if sink.layout.format == AnswerFormat::Leetcode {
        return test_box(draws.inspect(|_| given += 1)).map(|()| given);
    }
    while let Some(shares) =
        draws.answer_next(query, usize::MAX, |rows| rendered(&sink.layout, rows))
    {
        for share in shares? {
            let (rows, bytes) = share?;
            sink.write(&bytes)?;
            given += rows as u64;
        }
    }
    Ok(given)
}

fn rendered(layout: &Layout, rows: Vec<Row>) -> io::Result<(usize, Vec<u8>)> {
    let (count, mut bytes) = (rows.len(), Vec::with_capacity(64 * rows.len()));
    for row in rows {
        render(layout, &OutputRow::new(&RecordRow::answered(row)), &mut bytes)?;
    }
    Ok((count, bytes))
}
