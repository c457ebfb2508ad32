//! `query`.

mod asker;
mod file;
mod tally;

use crate::args::{Game, Query, QueryArgs};
use crate::console::Console;
use crate::context::Context;
use crate::output::answers::{Answers, Layout, OutputRow};
use crate::status::{Status, Stop};
use crate::{advice, reading};
use asker::Asker;
use file::Responder;
use flipzuma::input;
use flipzuma::rows::Detail;
use flipzuma::{Error, FlipSolver, Scope, ZumaSolver};
use tally::Tally;

pub fn run(context: &Context, query: Query) -> Result<Status, Stop> {
    let needed: &[Game] = match query {
        Query::Flip { solver: FlipSolver::Table, .. } => &[Game::Flip],
        Query::Zuma { solver: ZumaSolver::Table, .. } => &[Game::Zuma],
        _ => &[],
    };
    // Freeing a large cache block by block would only delay the exit.
    let tables = &*std::mem::ManuallyDrop::new(context.tables_for(needed, Scope::default())?);
    let (mut flip, mut zuma) = (tables.flip(), tables.zuma());
    let (game, reading, words, options, automatic) = match query {
        Query::Flip { board, hand, play, solver, query } => {
            board.as_deref().map_or(Ok(()), refuse_mistyped_option)?;
            flip = flip.play(play.play()).solver(solver);
            let words = board.into_iter().chain(hand).collect();
            (Game::Flip, input::Game::Flip, words, query, solver == FlipSolver::Auto)
        }
        Query::Zuma { position, collapse, solver, query } => {
            zuma = zuma.solver(solver);
            (
                Game::Zuma,
                input::Game::Zuma { collapse },
                position,
                query,
                solver == ZumaSolver::Auto,
            )
        }
    };
    let QueryArgs { file, form, keep_columns, line, moves, class, format, raw } = options;
    let asker = Asker {
        flip,
        zuma,
        detail: Detail::default().line(line).moves(moves).class(class),
        automatic,
    };
    let layout = Layout { line, moves, class, guard_formulas: !raw, ..Layout::new(format, game) };
    let (mut tally, console) = (Tally::default(), context.console);
    let answered = match file {
        None => answer_one(asker, reading, &words, layout, &mut tally, console),
        Some(path) => {
            let deliveries = reading::read(&path, reading, form, keep_columns)?;
            let answers = Answers::new(Layout { expected: true, errors: true, ..layout });
            let spinner = console.spinner(&path);
            Responder { context, asker, answers, tally: &mut tally, spinner }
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

fn answer_one(
    asker: Asker<'_>,
    game: input::Game,
    words: &[String],
    layout: Layout,
    tally: &mut Tally,
    console: Console,
) -> Result<(), Stop> {
    let asked = input::from_arguments(game, words).map_err(|bad| advice::for_arguments(&bad))?;
    let answer = asker.ask(&asked.question).map_err(|it| asker.with_remedy(&asked.question, it))?;
    let checked = asker.check(&asked, answer)?;
    tally.count(&asked.question, &checked, None);
    let row = checked.row;
    tally.print_messages(asker, console);
    let mut answers = Answers::new(Layout { expected: row.expected.is_some(), ..layout });
    answers.push(OutputRow::new(row, &[]));
    Ok(answers.finish()?)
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
