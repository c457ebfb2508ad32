//! Answers, lines of play and valued moves, drawn for a person. The marks carry the meaning
//! without colour.

use super::layout::OutputRow;
use anstyle::{AnsiColor, Style};
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::{Replay, ReplayVerdict, Row, Valued};
use flipzuma::zuma::{Colour, Event, Frame};
use flipzuma::{Expected, Game, Grade, Move, Outcome, Question, flip};
use std::io::{self, Write};

pub fn record(
    out: &mut impl Write,
    OutputRow { row, replay, columns }: &OutputRow,
) -> io::Result<()> {
    for (name, value) in columns {
        write!(out, "{}={} ", name.escape_debug(), serde_json::to_string(value)?)?;
    }
    let answer = match (&row.answer, replay) {
        (Some(answer), _) => answer,
        (None, Some(replay)) => return replayed(out, replay),
        (None, None) => return writeln!(out, "line {}: no answer", row.input_line.unwrap_or(0)),
    };
    match row.refuted() {
        Some(expected) => writeln!(out, "{}, but {expected} was expected", headline(answer))?,
        None => writeln!(out, "{}", headline(answer))?,
    }
    answer.class.iter().try_for_each(|class| writeln!(out, "  class {class}"))?;
    answer.split.iter().try_for_each(|side| writeln!(out, "  split {side}"))?;
    answer.grade.iter().try_for_each(|it| grade(out, it))?;
    answer.line.iter().try_for_each(|line| game(out, &answer.position, line))?;
    answer.moves.iter().try_for_each(|moves| valued_moves(out, &answer.position, moves))
}

fn grade(
    out: &mut impl Write,
    Grade { best_moves, solutions, chance, .. }: &Grade,
) -> io::Result<()> {
    let solutions = solutions.map_or(String::new(), |it| counted(it, "solution") + ", ");
    let chance = match *chance {
        0.0 => "never win".into(),
        0.1.. => format!("win {:.0}% of games", 100.0 * chance),
        _ => format!("win once in {} games", grouped(chance.recip().round() as u128)),
    };
    writeln!(out, "  {}, {solutions}random moves {chance}", counted(*best_moves, "best move"))
}

fn headline(Row { position, outcome, grundy, source, .. }: &Row) -> String {
    let (verdict, source) = (verdict(*outcome), source.name());
    let or_quotes = |text: String| if text.is_empty() { "\"\"".into() } else { text };
    match position {
        Question::Flip(board) => {
            let value =
                grundy.map_or(" under misère play".into(), |it| format!(", Grundy value {it}"));
            let lacks_steps = grundy.is_none() && outcome.steps().is_none();
            let hint = if lacks_steps { "; for the steps, try `--solver classes`" } else { "" };
            format!(
                "{}: {verdict} for the first player{value} ({source}){hint}",
                or_quotes(board.to_string())
            )
        }
        Question::Zuma(position) => {
            let [board, hand] =
                [balls(position.board.balls()), balls(position.hand.balls())].map(or_quotes);
            let verdict = if outcome.win() { &verdict } else { "cannot be cleared, -1" };
            format!("{board} {hand}: {verdict} ({source})")
        }
    }
}

/// The right answer, of the kind that was expected.
pub fn answer_like(expected: &Expected, answer: &Row) -> String {
    match (expected, &answer.position) {
        (Expected::NextBoards(stated), Question::Flip(board)) => {
            // A long board has far more than anyone would have listed.
            let mut next = board.moves().map(|next| next.after);
            let shown = Expected::NextBoards(next.by_ref().take(stated.len() + 8).collect());
            format!("{shown}{}", if next.next().is_some() { " and more" } else { "" })
        }
        (Expected::Grundy(_), Question::Flip(board)) => format!("grundy {}", board.grundy()),
        _ => format!("a {}", verdict(answer.outcome)),
    }
}

fn verdict(outcome: Outcome) -> String {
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

/// A whole game, move by move.
pub fn game(out: &mut impl Write, start: &Question, line: &[Move]) -> io::Result<()> {
    let mut before = start.clone();
    for (number, played) in (1..).zip(line) {
        numbered_move(out, number, &before, played)?;
        before = played.after();
    }
    match start.game() {
        Game::Flip => writeln!(out, "      the {} player cannot move", player(line.len() + 1)),
        Game::Zuma => Ok(()),
    }
}

fn numbered_move(
    out: &mut impl Write,
    number: usize,
    before: &Question,
    played: &Move,
) -> io::Result<()> {
    if let Move::Flip(next) = played {
        let (player, index) = (player(number), next.index);
        return writeln!(out, "  {number:>2}. {player:<6} player at {index:<4} {}", flipped(next));
    }
    let frames = before.frames(&played.step());
    for frame in &frames {
        let label = match frame.event {
            Event::Placed => {
                format!("{number}. {} into gap {}", frame.marked_letters(), frame.marked.start)
            }
            Event::Vanishes => format!("   {} vanishes", frame.marked_letters()),
        };
        writeln!(out, "  {label:<19}{}", marked(frame))?;
    }
    leaves(&frames).map_or(Ok(()), |left| writeln!(out, "     {:<16}{left}", "which leaves"))
}

/// The board with a move marked in it.
fn placed(before: &Question, played: &Move) -> String {
    match played {
        Move::Flip(next) => flipped(next),
        Move::Zuma(_) => before.frames(&played.step()).first().map(marked).unwrap_or_default(),
    }
}

fn valued_moves(out: &mut impl Write, before: &Question, moves: &[Valued]) -> io::Result<()> {
    let heading = match before.game() {
        _ if moves.is_empty() => "There is no move.",
        Game::Flip => "Moves, left to right:",
        Game::Zuma => "Moves, best first:",
    };
    writeln!(out, "{heading}")?;
    moves.iter().try_for_each(|Valued { played, outcome, .. }| {
        let (verdict, placed) = (verdict(*outcome), placed(before, played));
        match played {
            Move::Flip(next) => writeln!(out, "  at {:<4} {verdict:<16} {placed}", next.index),
            Move::Zuma(next) => {
                let left = leaves(&before.frames(&played.step()));
                let left = left.map_or(String::new(), |left| format!("  leaves {left}"));
                writeln!(
                    out,
                    "  {} into gap {:<3} {verdict:<15} {placed}{left}",
                    next.colour, next.gap
                )
            }
        }
    })
}

fn flipped(next: &flip::Move) -> String {
    let (cells, mark) = (next.after.as_str(), AnsiColor::Red.on_default().bold());
    format!("{}[{mark}--{mark:#}]{}", &cells[..next.index], &cells[next.index + 2..])
}

fn player(number: usize) -> &'static str {
    ["second", "first"][number % 2]
}

fn replayed(out: &mut impl Write, row: &Replay) -> io::Result<()> {
    writeln!(out, "{}", headline(&row.answer))?;
    let mut position = row.answer.position.clone();
    for (number, Valued { played, outcome, .. }) in (1..).zip(&row.line) {
        numbered_move(out, number, &position, played)?;
        if row.first_mistake == Some(number) {
            writeln!(out, "     ^ the first mistake: it makes this a {}", verdict(*outcome))?;
            draw_better(out, &position, row.better.as_ref())?;
        }
        position = played.after();
    }
    if let Some(cause) = &row.illegal {
        writeln!(out, "  {}. {cause}", row.line.len() + 1)?;
        let is_first = row.first_mistake == Some(row.line.len() + 1);
        draw_better(out, &position, row.better.as_ref().filter(|_| is_first))?;
    }
    let moves = counted(row.line.len(), "move");
    let rest = if row.over { "the hand is empty" } else { "the game is not over" };
    let summary = match (row.verdict, row.first_mistake) {
        (ReplayVerdict::Unreadable, _) => {
            "the text has no moves, and does not say `impossible`".into()
        }
        (ReplayVerdict::Optimal, _) if row.claims_lost => {
            "the position is lost, as was claimed".into()
        }
        _ if row.claims_lost => "the position was said to be lost, and can be won".into(),
        (ReplayVerdict::Illegal, _) => format!("the rules forbid move {}", row.line.len() + 1),
        (ReplayVerdict::Unfinished, None) => format!("no mistake in {moves}, and {rest}"),
        (ReplayVerdict::Unfinished, Some(first)) => {
            format!("move {first} is a mistake, and {rest}")
        }
        (_, Some(first)) => format!("the game ends after {moves}, and move {first} is a mistake"),
        (_, None) => format!("the game ends after {moves}, with no mistake"),
    };
    writeln!(out, "{}: {summary}", row.verdict.name())
}

fn draw_better(
    out: &mut impl Write,
    position: &Question,
    better: Option<&Valued>,
) -> io::Result<()> {
    let Some(better) = better else { return Ok(()) };
    let (step, verdict) = (better.played.step(), verdict(better.outcome));
    writeln!(out, "       better is {step}, a {verdict}: {}", placed(position, &better.played))
}
