//! Lines of play and valued moves, drawn for a person. The marks carry the meaning without colour.

use crate::numbers::counted;
use crate::outcome::Outcome;
use crate::zuma::{Board, Colour};
use crate::{flip, zuma};
use anstyle::{AnsiColor, Style};
use std::io::{self, Write};
use std::ops::Range;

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
pub fn balls(balls: impl Iterator<Item = Colour>) -> String {
    balls.map(|ball| format!("{0}{ball}{0:#}", style(ball))).collect()
}

fn marked(board: &Board, part: Range<usize>, [open, close]: [char; 2]) -> String {
    let piece = |places: Range<usize>| balls(board.balls().take(places.end).skip(places.start));
    format!(
        "{}{open}{}{close}{}",
        piece(0..part.start),
        piece(part.clone()),
        piece(part.end..board.len())
    )
}

fn leaves(board: &Board) -> String {
    if board.is_empty() { "nothing".into() } else { balls(board.balls()) }
}

pub fn verdict(outcome: Outcome) -> String {
    match (outcome.win(), outcome.steps()) {
        (true, Some(steps)) => format!("win in {}", counted(steps, "step")),
        (false, Some(steps)) => format!("loss in {}", counted(steps, "step")),
        (true, None) => "win".into(),
        (false, None) => "loss".into(),
    }
}

pub fn zuma_line(out: &mut impl Write, mut board: Board, line: &[zuma::Move]) -> io::Result<()> {
    for (number, step) in (1..).zip(line) {
        let (gap, colour) = (step.gap, step.colour);
        let placed = marked(&board.with_ball(gap, colour), gap..gap + 1, ['[', ']']);
        writeln!(out, "  {number}. {:<16}{placed}", format!("{colour} into gap {gap}"))?;
        let mut runs = Vec::new();
        board = board.play(gap, colour, |row, run| runs.push((*row, run)));
        for (row, run) in &runs {
            let letters = &row.to_string()[run.clone()];
            writeln!(
                out,
                "     {:<16}{}",
                format!("{letters} vanishes"),
                marked(row, run.clone(), ['(', ')'])
            )?;
        }
        if !runs.is_empty() {
            writeln!(out, "     {:<16}{}", "which leaves", leaves(&board))?;
        }
    }
    Ok(())
}

pub fn zuma_moves(
    out: &mut impl Write,
    board: &Board,
    moves: &[(zuma::Move, Outcome)],
) -> io::Result<()> {
    for (zuma::Move { colour, gap, after }, outcome) in moves {
        let placed = marked(&board.with_ball(*gap, *colour), *gap..gap + 1, ['[', ']']);
        let vanished = if after.board.len() > board.len() {
            String::new()
        } else {
            format!("  leaves {}", leaves(&after.board))
        };
        writeln!(out, "  {colour} into gap {gap:<3} {:<15} {placed}{vanished}", verdict(*outcome))?;
    }
    Ok(())
}

fn flipped(next: &flip::Move) -> String {
    let (cells, mark) = (next.after.as_str(), AnsiColor::Red.on_default().bold());
    format!("{}[{mark}--{mark:#}]{}", &cells[..next.index], &cells[next.index + 2..])
}

pub fn flip_line(out: &mut impl Write, line: &[flip::Move]) -> io::Result<()> {
    let player = |moves_made: usize| ["first", "second"][moves_made % 2];
    for (made, next) in line.iter().enumerate() {
        writeln!(
            out,
            "  {:>2}. {:<6} player at {:<4} {}",
            made + 1,
            player(made),
            next.index,
            flipped(next)
        )?;
    }
    writeln!(out, "      the {} player cannot move", player(line.len()))
}

pub fn flip_moves(out: &mut impl Write, moves: &[(flip::Move, Outcome)]) -> io::Result<()> {
    moves.iter().try_for_each(|(next, outcome)| {
        writeln!(out, "  at {:<4} {:<16} {}", next.index, verdict(*outcome), flipped(next))
    })
}
