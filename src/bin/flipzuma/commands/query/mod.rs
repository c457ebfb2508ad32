//! `query`.

mod asker;
mod file;
mod tally;

use crate::advice;
use crate::args::{Game, Query};
use crate::console::Console;
use crate::output::answers::{Answers, Layout};
use crate::status::{Status, Stop};
use asker::Asker;
use flipzuma::input;
use flipzuma::rows::{Detail, RecordRow};
use flipzuma::{Error, FlipSolver, Tablebase, ZumaSolver};
use tally::Tally;

pub fn run(tables: Tablebase, query: Query, console: Console) -> Result<Status, Stop> {
    // Freeing a large cache block by block would only delay the exit.
    let tables = &*std::mem::ManuallyDrop::new(tables);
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
    let (line, moves) = (options.line, options.moves);
    let asker = Asker { flip, zuma, detail: Detail::default().line(line).moves(moves) };
    let (format, guard_formulas) = (options.output.format, !options.raw);
    let layout = Layout { format, game, line, moves, expected: true, errors: true, guard_formulas };
    let mut tally = Tally::new(game, automatic);

    if let Some(path) = &options.file {
        file::answer(path, reading, options.form, asker, layout, &mut tally, console)?;
    } else {
        let asked = input::from_arguments(reading, &words).map_err(|fault| {
            let place = fault.column.map_or(String::new(), |it| format!(" (column {it})"));
            Error::bad_input(fault.cause + &place + advice::for_mistake(fault.mistake))
        })?;
        let row = RecordRow::answered(asker.ask(&asked.question)?, asked.expected);
        let mut answers =
            Answers::new(Layout { expected: row.expected.is_some(), errors: false, ..layout });
        tally.count(&row, None);
        tally.print_messages(console);
        answers.push(row)?;
        answers.finish()?;
    }
    Ok(tally.finish(console))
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
