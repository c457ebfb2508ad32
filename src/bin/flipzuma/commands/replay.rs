//! `replay`.

use crate::advice;
use crate::args::{Game, Replay, ReplayArgs};
use crate::context::Context;
use crate::output::replays::Replays;
use crate::reading::{self, Delivery};
use crate::status::{Status, Stop};
use flipzuma::input::{self, Record};
use flipzuma::rows::{RecordRow, ReplayRow};
use flipzuma::{Error, Question, Step};

type Replayer<'a> = &'a dyn Fn(&Question, &[Step]) -> Result<ReplayRow, Error>;

pub fn run(context: &Context, replay: Replay) -> Result<Status, Stop> {
    let tables = context.tables()?;
    let (game, reading, words, moves, flip, ReplayArgs { file, form, output }) = match replay {
        Replay::Flip { board, moves, play, replay } => (
            Game::Flip,
            input::Game::Flip,
            vec![board],
            moves,
            tables.flip().play(play.play()),
            replay,
        ),
        Replay::Zuma { board, hand, moves, replay } => (
            Game::Zuma,
            input::Game::Zuma { collapse: false },
            vec![board, hand],
            moves,
            tables.flip(),
            replay,
        ),
    };
    let replay = |question: &Question, steps: &[Step]| match question {
        Question::Flip(board) => flip.replay(board, steps),
        Question::Zuma(position) => tables.zuma().replay(position, steps),
        Question::LongZuma(position) => tables.zuma().long_replay(position, steps),
    };
    let Some(path) = file else {
        let words: Vec<String> = words.into_iter().flatten().collect();
        let asked =
            input::from_arguments(reading, &words).map_err(|it| advice::for_arguments(&it))?;
        let row = replay(&asked.question, &Step::parse_all(&moves.join(" "))?)?;
        return Status::Done
            .after(Replays::new(output.format, game).and_then(|mut it| it.write(&row)));
    };
    let deliveries = reading::read(&path, reading, form, false)?;
    let (mut replays, mut status) = (Replays::new(output.format, game)?, Status::Done);
    let replayed = deliveries.into_iter().try_for_each(|delivery| match delivery {
        Delivery::Records(batch) => {
            batch.iter().try_for_each(|record| match replay_record(record, &replay)? {
                Ok(row) => Ok(replays.write(&row)?),
                Err(message) => {
                    context.console.error(&message);
                    status = Status::BadInput;
                    Ok(replays.refuse(&RecordRow::refused(record.line, message))?)
                }
            })
        }
        Delivery::Failure(error) => Err(Stop::from(error)),
        Delivery::End { .. } => Ok(()),
    });
    status.after(replayed)
}

/// `Ok(Err(_))` is the message for a fault of this record alone.
fn replay_record(
    record: &Record,
    replay: Replayer<'_>,
) -> Result<Result<ReplayRow, String>, Error> {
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
    let Some(steps) = &asked.line else {
        return Ok(Err(format!(
            "line {}: the record has no `line` of moves, such as W9 B6",
            record.line
        )));
    };
    match replay(&asked.question, steps) {
        Err(error @ Error::OutOfRange(_)) => Ok(Err(format!("line {}: {error}", record.line))),
        replayed => replayed.map(Ok),
    }
}
