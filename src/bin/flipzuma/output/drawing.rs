//! Answers, lines of play and valued moves, drawn for a person. The marks carry the meaning
//! without colour.

use super::answers::OutputRow;
use anstyle::{AnsiColor, Style};
use flipzuma::numbers::counted;
use flipzuma::rows::{AnswerRow, FlipMoveRow, MoveRow, ZumaMoveRow};
use flipzuma::zuma::{Board, Colour, Event, Frame, LongPosition};
use flipzuma::{Expected, Outcome, Question, flip, zuma};
use std::io::{self, Write};

pub fn record(out: &mut impl Write, OutputRow { row, columns }: &OutputRow) -> io::Result<()> {
    for (name, value) in columns {
        write!(out, "{}={value} ", name.escape_debug())?;
    }
    let Some(answer) = &row.answer else {
        return writeln!(out, "line {}: no answer", row.input_line.unwrap_or(0));
    };
    write!(out, "{}", headline(answer))?;
    match row.expected.as_ref().filter(|it| !it.agrees_with(&answer.question(), answer.outcome())) {
        Some(expected) => writeln!(out, ", but {expected} was expected")?,
        None => writeln!(out)?,
    }
    answer.class().map_or(Ok(()), |class| writeln!(out, "  class {class}"))?;
    match answer {
        AnswerRow::Flip(row) => {
            row.line.iter().try_for_each(|line| flip_line(out, line))?;
            row.moves.iter().try_for_each(|moves| flip_moves(out, moves))
        }
        AnswerRow::Zuma(row) => {
            let board = row.position.board;
            row.line.iter().try_for_each(|line| zuma_line(out, board, line))?;
            row.moves.iter().try_for_each(|moves| zuma_moves(out, board, moves))
        }
        AnswerRow::LongZuma(row) => {
            let line = row.line.as_deref().unwrap_or_default();
            let befores = [&row.position].into_iter().chain(line.iter().map(|next| &next.after));
            (1..).zip(befores.zip(line)).try_for_each(|(number, (before, next))| {
                zuma_move(out, number, &before.frames(next.gap, next.colour))
            })
        }
    }
}

pub fn headline(answer: &AnswerRow) -> String {
    let (verdict, source) = (verdict(answer.outcome()), answer.source());
    let or_quotes = |text: String| if text.is_empty() { "\"\"".into() } else { text };
    let of_zuma = |position: &LongPosition| {
        let [board, hand] =
            [position.board(), position.hand()].map(|it| or_quotes(balls(it.iter().copied())));
        let verdict = if answer.outcome().win() { &verdict } else { "cannot be cleared, -1" };
        format!("{board} {hand}: {verdict} ({source})")
    };
    match answer {
        AnswerRow::Flip(row) => {
            let value = row
                .grundy
                .map_or(" under misère play".into(), |it| format!(", Grundy value {it}"));
            let board = or_quotes(row.board.to_string());
            format!("{board}: {verdict} for the first player{value} ({source})")
        }
        AnswerRow::Zuma(row) => of_zuma(&row.position.into()),
        AnswerRow::LongZuma(row) => of_zuma(&row.position),
    }
}

/// The right answer, of the kind that was expected.
pub fn answer_like(expected: &Expected, answer: &AnswerRow) -> String {
    match (expected, answer) {
        (Expected::NextBoards(stated), AnswerRow::Flip(row)) => {
            // A long board has far more than anyone would have listed.
            let mut next = row.board.moves().map(|next| next.after);
            let shown = Expected::NextBoards(next.by_ref().take(stated.len() + 8).collect());
            format!("{shown}{}", if next.next().is_some() { " and more" } else { "" })
        }
        (Expected::Grundy(_), AnswerRow::Flip(row)) => {
            format!("grundy {}", row.board.grundy().get())
        }
        _ => format!("a {}", verdict(answer.outcome())),
    }
}

pub fn verdict(outcome: Outcome) -> String {
    match (outcome.win(), outcome.steps()) {
        (true, Some(steps)) => format!("win in {}", counted(steps, "step")),
        (false, Some(steps)) => format!("loss in {}", counted(steps, "step")),
        (true, None) => "win".into(),
        (false, None) => "loss".into(),
    }
}

fn style(colour: Colour) -> Style {
    let ink = match colour {
        Colour::Red => AnsiColor::Red,
        Colour::Yellow => AnsiColor::Yellow,
        Colour::Blue => AnsiColor::BrightBlue,
        Colour::Green => AnsiColor::Green,
        // The terminal's own ink is legible on dark and light alike.
        Colour::White => return Style::new().bold(),
    };
    ink.on_default().bold()
}

/// Balls with their colours' escape codes, which the output stream strips where they are unwanted.
fn balls(balls: impl Iterator<Item = Colour>) -> String {
    balls.map(|ball| format!("{0}{ball}{0:#}", style(ball))).collect()
}

fn marked(Frame { event, balls: row, marked, .. }: &Frame) -> String {
    let [before, inside, after] = [&row[..marked.start], &row[marked.clone()], &row[marked.end..]]
        .map(|part| balls(part.iter().copied()));
    match event {
        Event::Placed => format!("{before}[{inside}]{after}"),
        Event::Vanishes => format!("{before}({inside}){after}"),
    }
}

/// What is left after the last frame of a move, if anything has vanished.
fn leaves(frames: &[Frame]) -> Option<String> {
    let Frame { balls: row, marked, .. } =
        frames.last().filter(|it| it.event == Event::Vanishes)?;
    let left = balls(row[..marked.start].iter().chain(&row[marked.end..]).copied());
    Some(if left.is_empty() { "nothing".into() } else { left })
}

pub fn zuma_line(out: &mut impl Write, mut board: Board, line: &[zuma::Move]) -> io::Result<()> {
    for (number, next) in (1..).zip(line) {
        zuma_move(out, number, &board.frames(next.gap, next.colour))?;
        board = next.after.board;
    }
    Ok(())
}

fn zuma_move(out: &mut impl Write, number: usize, frames: &[Frame]) -> io::Result<()> {
    for frame in frames {
        let label = match frame.event {
            Event::Placed => {
                format!("{number}. {} into gap {}", frame.marked_letters(), frame.marked.start)
            }
            Event::Vanishes => format!("   {} vanishes", frame.marked_letters()),
        };
        writeln!(out, "  {label:<19}{}", marked(frame))?;
    }
    leaves(frames).map_or(Ok(()), |left| writeln!(out, "     {:<16}{left}", "which leaves"))
}

/// One numbered move of a game, from the position before it.
pub fn any_move(
    out: &mut impl Write,
    number: usize,
    before: &Question,
    played: &MoveRow,
) -> io::Result<()> {
    match played {
        MoveRow::Flip(row) => flip_move(out, number, &row.played),
        _ => zuma_move(out, number, &before.frames(&played.step())),
    }
}

/// The board with a move marked in it.
pub fn placed(before: &Question, played: &MoveRow) -> String {
    match played {
        MoveRow::Flip(row) => flipped(&row.played),
        _ => before.frames(&played.step()).first().map(marked).unwrap_or_default(),
    }
}

fn zuma_moves(out: &mut impl Write, board: Board, moves: &[ZumaMoveRow]) -> io::Result<()> {
    writeln!(out, "{}", if moves.is_empty() { "There is no move." } else { "Moves, best first:" })?;
    for ZumaMoveRow { played: zuma::Move { colour, gap, .. }, outcome, .. } in moves {
        let frames = board.frames(*gap, *colour);
        let left = leaves(&frames).map_or(String::new(), |left| format!("  leaves {left}"));
        let (verdict, placed) = (verdict(*outcome), marked(&frames[0]));
        writeln!(out, "  {colour} into gap {gap:<3} {verdict:<15} {placed}{left}")?;
    }
    Ok(())
}

fn flipped(next: &flip::Move) -> String {
    let (cells, mark) = (next.after.as_str(), AnsiColor::Red.on_default().bold());
    format!("{}[{mark}--{mark:#}]{}", &cells[..next.index], &cells[next.index + 2..])
}

fn player(number: usize) -> &'static str {
    ["second", "first"][number % 2]
}

fn flip_move(out: &mut impl Write, number: usize, next: &flip::Move) -> io::Result<()> {
    writeln!(
        out,
        "  {number:>2}. {:<6} player at {:<4} {}",
        player(number),
        next.index,
        flipped(next)
    )
}

pub fn flip_line(out: &mut impl Write, line: &[flip::Move]) -> io::Result<()> {
    (1..).zip(line).try_for_each(|(number, next)| flip_move(out, number, next))?;
    writeln!(out, "      the {} player cannot move", player(line.len() + 1))
}

fn flip_moves(out: &mut impl Write, moves: &[FlipMoveRow]) -> io::Result<()> {
    writeln!(
        out,
        "{}",
        if moves.is_empty() { "There is no move." } else { "Moves, left to right:" }
    )?;
    moves.iter().try_for_each(|FlipMoveRow { played, outcome, .. }| {
        writeln!(out, "  at {:<4} {:<16} {}", played.index, verdict(*outcome), flipped(played))
    })
}
