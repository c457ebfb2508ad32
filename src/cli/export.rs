//! `export`.

use super::answers::{Answers, Columns};
use super::args::{ExportArgs, ExportFormat, Format, Game, Span};
use super::asker::Asker;
use super::console::Console;
use super::{Status, Stop};
use crate::analysis::sample::{self as export, Filter, Space};
use crate::input::Question;
use crate::numbers::{counted, grouped};
use crate::{Error, Tablebase};
use std::io::{BufWriter, Write, stdout};

/// More rows than this need `--all`.
const MOST_ROWS: u128 = 10_000_000;

fn check(options: &ExportArgs) -> Result<(), Error> {
    let (flip, lost) = (options.game == Game::Flip, options.lost || options.near_miss);
    let conflicts = [
        (flip && options.hand_size.is_some(), "--hand-size is for Zuma: Flip has no hand"),
        (flip && options.beats.is_some(), "--beats is for Zuma: Flip has no pruning rules"),
        (!flip && options.play.misere, "--misere is for Flip"),
        (
            !flip && lost && options.steps.is_some(),
            "a lost Zuma position has no steps, so --steps would match none",
        ),
        (
            options.line && options.format == ExportFormat::Leetcode,
            "the test box has no place for --line",
        ),
    ];
    conflicts
        .into_iter()
        .find(|&(found, _)| found)
        .map_or(Ok(()), |(_, cause)| Err(Error::bad_input(cause)))
}

pub fn run(tables: &Tablebase, options: &ExportArgs, console: Console) -> Result<Status, Stop> {
    check(options)?;
    let (lengths, hands, limits) =
        (options.length.unwrap_or_default(), options.hand_size.unwrap_or_default(), options.limits);
    let filter = |length, hand_size| Filter {
        length,
        hand_size,
        steps: options.steps.map(|steps| steps.within(0, usize::MAX)),
        win: (options.win || options.lost).then_some(options.win),
        near_miss: options.near_miss,
        reduced: options.reduced,
    };
    // A range must lie within a table: leaving its end out would pass for a complete list.
    let reach = |limit: Option<usize>, span: Span| limit.or(span.most.map(|most| most.max(1)));
    let start = |span: Span, end: usize| span.least.filter(|&least| least > end);
    match options.game {
        Game::Flip => {
            let (table, max_len) = tables.flip_part(reach(limits.max_len, lengths))?;
            tables.flip_part(start(lengths, max_len))?;
            let boards = export::flip::Boards::new(
                table,
                filter(lengths.within(0, max_len), 0..=0),
                options.play.play(),
            )?;
            write(&boards, Question::Flip, tables, options, console)
        }
        Game::Zuma => {
            let (table, part) = tables
                .zuma_part(reach(limits.max_board, lengths), reach(limits.max_hand, hands))?;
            tables.zuma_part(start(lengths, part.max_board()), start(hands, part.max_hand()))?;
            let filter =
                filter(lengths.within(1, part.max_board()), hands.within(1, part.max_hand()));
            let meter = match options.beats {
                Some(rule) => console.meter(format_args!("auditing {rule}")),
                // The count must be the first line on standard error.
                None => console.fleeting_meter("counting"),
            };
            let space =
                export::zuma::space(table, filter, options.beats, &|done| meter.show(done))?;
            drop(meter);
            write(&*space, Question::Zuma, tables, options, console)
        }
    }
}

fn announce<S: Space + ?Sized>(
    space: &S,
    options: &ExportArgs,
    console: Console,
) -> Result<(), Error> {
    if let Some(matches) = space.matches() {
        console.note(format_args!("{} in all", counted(matches, "matching position")));
    }
    let most = options.sample.map_or(u128::MAX, u128::from);
    if options.all || most.min(space.size()) <= MOST_ROWS {
        return Ok(());
    }
    let rows = space.matches().map_or_else(|| export::estimate(space), Ok)?.min(most);
    if rows <= MOST_ROWS {
        return Ok(());
    }
    let (about, rows, limit) =
        (if space.matches().is_none() { "about " } else { "" }, grouped(rows), grouped(MOST_ROWS));
    Err(Error::OutOfRange(format!(
        "that is {about}{rows} rows, past the limit of {limit}; narrow the filters, or add --sample or --all"
    )))
}

fn write<S: Space + ?Sized>(
    space: &S,
    question: fn(S::Position) -> Question,
    tables: &Tablebase,
    options: &ExportArgs,
    console: Console,
) -> Result<Status, Stop> {
    announce(space, options, console)?;
    let format = match options.format {
        ExportFormat::Text => Some(Format::Text),
        ExportFormat::Csv => Some(Format::Csv),
        ExportFormat::Jsonl => Some(Format::Jsonl),
        ExportFormat::Leetcode => None,
    };
    let columns = Columns {
        has_hand: options.game == Game::Zuma,
        line: options.line,
        moves: false,
        expected: false,
        errors: false,
    };
    let mut answers = format.map(|format| Answers::new(format, columns, options.raw));
    let (asker, mut test_box) =
        (Asker::new(tables, options.play.play(), options.line), BufWriter::new(stdout()));
    let found = |position| -> Result<(), Stop> {
        match (&mut answers, question(position)) {
            (Some(answers), question) => answers.row(&asker.ask(&question)?)?,
            (None, Question::Flip(board)) => writeln!(test_box, "\"{board}\"")?,
            (None, Question::Zuma(position)) => {
                writeln!(test_box, "\"{}\"\n\"{}\"", position.board, position.hand)?
            }
        }
        Ok(())
    };
    let given = match options.sample {
        Some(wanted) => Some(export::sample(space, wanted, options.seed, found)?)
            .filter(|&given| given < wanted),
        None => export::list(space, found).map(|()| None)?,
    };
    answers.map_or_else(|| test_box.flush(), Answers::finish)?;
    if let Some(given) = given {
        console.note(format_args!(
            "fewer match than the sample asks for, so these are all {}",
            grouped(given)
        ));
    }
    Ok(Status::Done)
}
