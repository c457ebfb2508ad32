//! `export`.

use crate::args::{AnswerFormat, ExportArgs};
use crate::console::Console;
use crate::context::Context;
use crate::output::layout::{Layout, OutputRow};
use crate::output::sink::Sink;
use crate::output::test_box;
use crate::status::{Status, Stop};
use flipzuma::analysis::{Filter, Selection};
use flipzuma::input::RecordRow;
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::Detail;
use flipzuma::{Error, Limit, Question, Tablebase};

/// More rows than this need `--all`.
const MOST_ROWS: u64 = 10_000_000;

pub fn run(context: &Context, options: &ExportArgs) -> Result<Status, Stop> {
    options.check()?;
    let tables = &context.tables_for(&[options.game], options.needed_scope())?;
    Export { tables, options, console: context.console }.write()
}

struct Export<'a> {
    tables: &'a Tablebase,
    options: &'a ExportArgs,
    console: Console,
}

impl Export<'_> {
    fn select(&self, filter: &Filter) -> Result<Selection<Question>, Error> {
        let meter = match self.options.beats {
            Some(rule) => self.console.meter(format_args!("auditing {rule}")),
            // The count must be the first line on standard error.
            None => self.console.fleeting_meter("counting"),
        };
        meter.follow(|monitor| self.tables.select(self.options.game, filter, monitor))
    }

    fn write(&self) -> Result<Status, Stop> {
        let (options, filter) = (self.options, self.options.filter());
        let split = |by| self.tables.split(options.game, &filter, by);
        let filters = options.each.map_or(Ok(vec![(0, filter)]), split)?;
        let selections =
            filters.iter().map(|it| self.select(&it.1)).collect::<Result<Vec<_>, _>>()?;
        self.announce(&selections)?;
        let mut given = vec![0; selections.len()];
        let draws = selections.iter().zip(&mut given).flat_map(|(selection, given)| {
            let sample = |wanted| selection.sample(wanted, options.seed);
            options.sample.map_or_else(|| selection.list(), sample).inspect(|_| *given += 1)
        });
        self.print(draws)?;
        for (&(value, _), given) in filters.iter().zip(given) {
            let part = options.each.map_or(String::new(), |by| format!("{by} {value}: "));
            if options.sample.is_some_and(|wanted| given < wanted) {
                let given = grouped(given);
                self.console.note(format_args!(
                    "{part}fewer match than the sample asks for, so these are all {given}"
                ));
            }
        }
        Ok(Status::Done)
    }

    fn announce(&self, selections: &[Selection<Question>]) -> Result<(), Error> {
        let count: Option<u128> = selections.iter().map(Selection::count).sum();
        if let Some(count) = count {
            self.console.note(format_args!("{} in all", counted(count, "matching position")));
        }
        let most = self.options.sample.map_or(u128::MAX, u128::from);
        if self.options.all || most.saturating_mul(selections.len() as u128) <= MOST_ROWS.into() {
            return Ok(());
        }
        let rows = selections
            .iter()
            .map(|it| Ok(it.estimate()?.min(most)))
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

    fn print(&self, questions: impl Iterator<Item = Result<Question, Error>>) -> Result<(), Stop> {
        let &ExportArgs { format, game, line, class, raw, .. } = self.options;
        if format == AnswerFormat::Leetcode {
            return test_box(questions);
        }
        let mut sink =
            Sink::new(Layout { line, class, guard_formulas: !raw, ..Layout::new(format, game) });
        let detail = Detail::default().line(line).class(class);
        let query = self.tables.query().play(self.options.play.play()).detail(detail);
        for question in questions {
            sink.push(&OutputRow::new(&RecordRow::answered(query.row(&question?)?), &[]))?;
        }
        Ok(sink.flush()?)
    }
}
