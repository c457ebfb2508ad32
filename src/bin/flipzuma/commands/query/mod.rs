//! `query`.

mod file;
mod tally;

use crate::args::{QueryArgs, QueryCommand};
use crate::console::Console;
use crate::context::Context;
use crate::output::layout::{Layout, OutputRow};
use crate::output::sink::Sink;
use crate::status::{Status, Stop};
use crate::{advice, reading};
use file::Responder;
use flipzuma::flip::Play;
use flipzuma::rows::Detail;
use flipzuma::{Error, Game, Query, Scope, Solver, input};
use std::io::Write;
use tally::Tally;

pub fn run(context: &Context, command: QueryCommand) -> Result<Status, Stop> {
    let (game, read_as, words, solver, play, options) = match command {
        QueryCommand::Flip { board, hand, play, solver, query } => {
            board.as_deref().map_or(Ok(()), refuse_mistyped_option)?;
            let words = board.into_iter().chain(hand).collect();
            (Game::Flip, input::Game::Flip, words, Solver::Flip(solver), play.play(), query)
        }
        QueryCommand::Zuma { position, collapse, solver, query } => (
            Game::Zuma,
            input::Game::Zuma { collapse },
            position,
            solver.into(),
            Play::Normal,
            query,
        ),
    };
    let QueryArgs { file, form, keep_columns, line, moves, grade, class, format, raw } = options;
    let needed = Vec::from_iter(solver.is_table().then_some(game));
    // Freeing a large cache block by block would only delay the exit.
    let tables = &*std::mem::ManuallyDrop::new(context.tables_for(&needed, Scope::default())?);
    let detail = Detail::default().line(line).moves(moves).grade(grade).class(class);
    let query = tables.query().solver(solver).play(play).detail(detail);
    let Some(format) = format.of_rows() else {
        if file.is_some() || moves || grade || class {
            let cause = "a picture is of one position and its --line: it takes no --file, --moves, --grade or --class";
            return Err(Error::bad_input(cause).into());
        }
        return draw(query, read_as, &words);
    };
    let layout =
        Layout { line, moves, grade, class, guard_formulas: !raw, ..Layout::new(format, game) };
    let (mut tally, console) = (Tally::default(), context.console);
    let answered = match file {
        None => answer_one(query, read_as, &words, layout, &mut tally, console),
        Some(path) => {
            let deliveries = reading::read(&path, read_as, form, keep_columns)?;
            let sink = Sink::new(Layout { expected: true, errors: true, ..layout });
            let spinner = console.spinner(&path);
            Responder { context, query, sink, tally: &mut tally, spinner }
                .answer_all(&path, deliveries)
        }
    };
    if answered.is_ok() {
        tally.print_summary(console);
    }
    tables.passed_over().for_each(|cause| {
        console.warn(format_args!("{cause}; another table answered in its place"))
    });
    tally.status.after(answered)
}

fn draw(query: Query<'_>, game: input::Game, words: &[String]) -> Result<Status, Stop> {
    let question =
        input::from_arguments(game, words).map_err(|bad| advice::for_arguments(&bad))?.question;
    let row = query.row(&question).map_err(|it| advice::with_remedy(query, &question, it))?;
    Status::Done.after(std::io::stdout().write_all(row.svg()?.as_bytes()))
}

fn answer_one(
    query: Query<'_>,
    game: input::Game,
    words: &[String],
    layout: Layout,
    tally: &mut Tally,
    console: Console,
) -> Result<(), Stop> {
    let asked = input::from_arguments(game, words).map_err(|bad| advice::for_arguments(&bad))?;
    let answer = query.row(&asked.question);
    let row = asked
        .check(answer.map_err(|it| advice::with_remedy(query, &asked.question, it))?, &query)?;
    tally.count(&row, None);
    tally.print_messages(query, console);
    let mut sink = Sink::new(Layout { expected: row.expected.is_some(), ..layout });
    sink.push(&OutputRow::new(&row))?;
    Ok(sink.flush()?)
}

/// A Flip board may start with a hyphen, so the parser lets unknown options through.
fn refuse_mistyped_option(board: &str) -> Result<(), Error> {
    if board.starts_with('-') && board.contains(char::is_alphabetic) {
        return Err(Error::bad_input(format!(
            "{board} is neither an option nor a board; see --help"
        )));
    }
    Ok(())
}
