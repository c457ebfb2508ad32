//! `replay`.

use crate::advice;
use crate::args::{ReplayArgs, ReplayCommand};
use crate::context::Context;
use crate::output::layout::{Layout, OutputRow};
use crate::output::sink::Sink;
use crate::reading::{self, Delivery};
use crate::status::{Status, Stop};
use flipzuma::flip::Play;
use flipzuma::input::{self, Record, RecordRow};
use flipzuma::rows::Replay;
use flipzuma::{Attempt, Error, Game, Query, Step};

pub fn run(context: &Context, command: ReplayCommand) -> Result<Status, Stop> {
    let (game, words, moves, play, ReplayArgs { file, form, keep_columns, output }) = match command
    {
        ReplayCommand::Flip { board, moves, play, replay } => {
            (Game::Flip, vec![board], moves, play.play(), replay)
        }
        ReplayCommand::Zuma { board, hand, moves, replay } => {
            (Game::Zuma, vec![board, hand], moves, Play::Normal, replay)
        }
    };
    let tables = context.tables()?;
    let (query, mut status) = (tables.query().play(play), Status::Done);
    let mut sink = Sink::new(Layout {
        replays: true,
        errors: true,
        ..Layout::new(output.format.into(), game)
    });
    let Some(path) = file else {
        let words: Vec<String> = words.into_iter().flatten().collect();
        let asked =
            input::from_arguments(game.into(), &words).map_err(|it| advice::for_arguments(&it))?;
        let replay = query.score(&asked.question, &attempt(game, &moves.join(" "))?)?;
        return status.after(sink.push_replay(&replay, &[]).and_then(|()| sink.flush()));
    };
    let deliveries = reading::read(&path, game.into(), form, keep_columns)?;
    let replayed = deliveries.into_iter().try_for_each(|delivery| match delivery {
        Delivery::Records(batch) => {
            sink.choose_columns(&batch, context.console);
            batch.iter().try_for_each(|record| {
                match replay_record(record, query)? {
                    Ok(replay) => sink.push_replay(&replay, &record.columns)?,
                    Err(message) => {
                        context.console.error(&message);
                        status = Status::BadInput;
                        let refused = RecordRow::refused(record.line, message);
                        sink.push(
                            &OutputRow::new(&refused).keeping(&record.columns, &sink.layout),
                        )?;
                    }
                }
                Ok(sink.flush()?)
            })
        }
        Delivery::Failure(error) => Err(Stop::from(error)),
        Delivery::End { .. } => Ok(()),
    });
    status.after(replayed.and_then(|()| Ok(sink.flush()?)))
}

/// Text that cannot be read is a mistake in the command, and not a verdict.
fn attempt(game: Game, text: &str) -> Result<Attempt, Error> {
    Step::parse_all(text).map(Attempt::Moves).or_else(|error| {
        match Attempt::read_strictly(game, text) {
            Attempt::Unreadable => Err(error),
            attempt => Ok(attempt),
        }
    })
}

/// `Ok(Err(_))` is the message for a fault of this record alone.
fn replay_record(record: &Record, query: Query<'_>) -> Result<Result<Replay, String>, Error> {
    let asked = match &record.content {
        Ok(asked) => asked,
        Err(bad) => {
            return Ok(Err(format!(
                "{}: {}",
                advice::place(record.line, bad),
                advice::for_record(bad)
            )));
        }
    };
    let Some(attempt) = &asked.line else {
        return Ok(Err(format!(
            "line {}: the record has no `line` of moves, such as W9 B6",
            record.line
        )));
    };
    match query.score(&asked.question, attempt) {
        Err(error @ Error::OutOfRange { .. }) => Ok(Err(format!("line {}: {error}", record.line))),
        replayed => replayed.map(Ok),
    }
}
