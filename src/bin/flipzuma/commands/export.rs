//! `export`.

use crate::args::{ExportArgs, Game};
use crate::console::Console;
use crate::context::Context;
use crate::output::answers::{Answers, Layout, OutputRow};
use crate::output::test_box;
use crate::status::{Status, Stop};
use flipzuma::analysis::Selection;
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::{Detail, RecordRow};
use flipzuma::{Error, Limit, Question, Tablebase};

/// More rows than this need `--all`.
const MOST_ROWS: u64 = 10_000_000;

pub fn run(context: &Context, options: &ExportArgs) -> Result<Status, Stop> {
    options.check()?;
    let (tables, console) =
        (&context.tables_for(&[options.game], options.needed_scope())?, context.console);
    let filter = options.filter();
    match options.game {
        Game::Flip => {
            write(&tables.select_flip(&filter)?, Question::Flip, tables, options, console)
        }
        Game::Zuma => {
            let meter = match options.beats {
                Some(rule) => console.meter(format_args!("auditing {rule}")),
                // The count must be the first line on standard error.
                None => console.fleeting_meter("counting"),
            };
            let selection = meter.follow(|monitor| tables.select_zuma(&filter, monitor))?;
            write(&selection, Question::Zuma, tables, options, console)
        }
    }
}

fn announce<P>(
    selection: &Selection<P>,
    options: &ExportArgs,
    console: Console,
) -> Result<(), Error> {
    if let Some(matches) = selection.count() {
        console.note(format_args!("{} in all", counted(matches, "matching position")));
    }
    let most = options.sample.map_or(u128::MAX, u128::from);
    if options.all || most <= MOST_ROWS.into() {
        return Ok(());
    }
    let rows = selection.estimate()?.min(most);
    if rows <= MOST_ROWS.into() {
        return Ok(());
    }
    let about = if selection.count().is_none() { "about " } else { "" };
    Err(Limit::Size.passed(format_args!(
        "that is {about}{} rows, past the limit of {}; narrow the filters, or add --sample or --all",
        grouped(rows),
        grouped(MOST_ROWS)
    )))
}

fn write<P>(
    selection: &Selection<P>,
    question: fn(P) -> Question,
    tables: &Tablebase,
    options: &ExportArgs,
    console: Console,
) -> Result<Status, Stop> {
    announce(selection, options, console)?;
    let draws =
        options.sample.map_or_else(|| selection.list(), |it| selection.sample(it, options.seed));
    let mut given = 0;
    let questions = draws.map(|position| position.map(question)).inspect(|_| given += 1);
    match options.format.of_answers() {
        None => test_box(questions)?,
        Some(format) => {
            let (line, layout) = (options.line, Layout::new(format, options.game));
            let mut answers = Answers::new(Layout { line, guard_formulas: !options.raw, ..layout });
            let (flip, zuma) = (tables.flip().play(options.play.play()), tables.zuma());
            for question in questions {
                let detail = Detail::default().line(line);
                let answer = match question? {
                    Question::Flip(board) => flip.row(&board, detail)?.into(),
                    Question::Zuma(position) => zuma.row(&position, detail)?.into(),
                };
                if answers.push(OutputRow::new(RecordRow::answered(answer, None), &[])) {
                    answers.flush()?;
                }
            }
            answers.finish()?;
        }
    }
    if options.sample.is_some_and(|wanted| given < wanted) {
        let given = grouped(given);
        console
            .note(format_args!("fewer match than the sample asks for, so these are all {given}"));
    }
    Ok(Status::Done)
}
