//! A line of play, drawn as coloured balls or cells that carry their letters.

use super::chart::{Canvas, Drawn, INK, PALETTE, Title, WIDTH, lettering, svg};
use super::document::{Data, Element, row};
use crate::error::{Limit, Result};
use crate::query::question::{self, Question};
use crate::query::rows::Row;
use crate::support::numbers::counted;
use crate::zuma::{Board, Colour, Event, Move, Position};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::ops::Range;

const PITCH: i32 = 21;
/// A label, and the balls below it.
const ROW_HEIGHT: i32 = 48;
const LEFT: i32 = 22;

/// A label, the letters of some balls or cells, and which of them are framed.
struct PictureRow(String, String, Range<usize>);

impl Row {
    /// The position and its `line`, as an SVG picture like those of the report.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) for a Flip board of more than 200 cells.
    pub fn svg(&self) -> Result<String> {
        let steps =
            self.outcome.steps().map_or(String::new(), |it| format!(" in {}", counted(it, "step")));
        let title = format!("{}{steps}", if self.outcome.win() { "A win" } else { "A loss" });
        let title = match &self.position {
            Question::Flip(board) if board.len() > Board::MAX_LEN => {
                let (cells, most) = (board.len(), Board::MAX_LEN);
                let cause =
                    format!("the board has {cells} cells, past the limit of {most} for a picture");
                return Err(Limit::Size.passed(cause));
            }
            Question::Flip(_) if self.grundy.is_none() => {
                format!("{title} for the first player under misère play")
            }
            Question::Flip(_) => format!("{title} for the first player"),
            Question::Zuma(_) if self.outcome.win() => title,
            Question::Zuma(_) => "This board cannot be cleared".into(),
        };
        Ok(drawn(&title, &frames(&self.position, self.line.as_deref().unwrap_or_default())))
    }
}

fn frames(start: &Question, line: &[question::Move]) -> Vec<PictureRow> {
    let (board, hand) = start.written();
    let mut frames = Vec::from_iter(hand.map(|hand| PictureRow("Hand".into(), hand, 0..0)));
    frames.push(PictureRow("Board".into(), board, 0..0));
    let mut before = start.clone();
    for (number, played) in (1..).zip(line) {
        if let question::Move::Flip(next) = played {
            let label =
                format!("{number}. {} player at {}", ["second", "first"][number % 2], next.index);
            frames.push(PictureRow(label, next.after.to_string(), next.index..next.index + 2));
        }
        for frame in before.frames(&played.step()) {
            let label = match frame.event {
                Event::Placed => {
                    format!("{number}. {} into gap {}", frame.marked_letters(), frame.marked.start)
                }
                Event::Vanishes => format!("{} vanishes", frame.marked_letters()),
            };
            frames.push(PictureRow(label, Colour::letters(&frame.balls), frame.marked));
        }
        before = played.after();
    }
    frames
}

fn draw_piece(canvas: &Canvas<'_>, letter: char, (x, y): (i32, i32)) -> Drawn {
    let (fill, ink) = match letter {
        'R' => (RGBColor(196, 70, 0), WHITE),
        'Y' => (RGBColor(240, 228, 66), INK),
        'B' | '+' => (PALETTE[0], WHITE),
        'G' => (RGBColor(60, 190, 150), INK),
        _ => (WHITE, INK),
    };
    for style in [fill.filled(), INK.stroke_width(1)] {
        match letter {
            '+' | '-' => canvas.draw(&Rectangle::new([(x - 8, y - 8), (x + 8, y + 8)], style))?,
            _ => canvas.draw(&Circle::new((x, y), 9, style))?,
        }
    }
    let sign = letter.to_string().replace('-', "\u{2212}");
    canvas.draw_text(&sign, &lettering(16, HPos::Center).color(&ink), (x, y + 1))
}

fn drawn(title: &str, frames: &[PictureRow]) -> String {
    let heading = Title::new(title);
    let widest = frames.iter().map(|frame| frame.1.len()).max().unwrap_or(0) as i32;
    let top = heading.height() as i32;
    let size = (
        WIDTH.max((LEFT + PITCH * widest) as u32),
        (top + ROW_HEIGHT * frames.len() as i32 + 6) as u32,
    );
    svg(size, |canvas| {
        heading.draw(canvas)?;
        for (PictureRow(label, balls, framed), y) in
            frames.iter().zip((top + 34..).step_by(ROW_HEIGHT as usize))
        {
            let x = |place: usize| LEFT + PITCH * place as i32;
            canvas.draw_text(label, &lettering(18, HPos::Left), (LEFT - PITCH / 2, y - 22))?;
            balls
                .chars()
                .enumerate()
                .try_for_each(|(place, ball)| draw_piece(canvas, ball, (x(place), y)))?;
            if !framed.is_empty() {
                let corners =
                    [(x(framed.start) - PITCH / 2, y - 12), (x(framed.end) - PITCH / 2, y + 12)];
                canvas.draw(&Rectangle::new(corners, INK.stroke_width(2)))?;
            }
        }
        Ok(())
    })
}

pub fn figure(name: &str, title: &str, shows: String, start: &Position, line: &[Move]) -> Element {
    let of_either_game = Vec::from_iter(line.iter().cloned().map(question::Move::Zuma));
    let svg = drawn(title, &frames(&start.clone().into(), &of_either_game));
    let moves = (1..)
        .zip(line)
        .map(|(step, next)| row![step, next.colour, next.gap, next.after.board, next.after.hand]);
    let rows = [row![0, "", "", start.board, start.hand]].into_iter().chain(moves);
    Element::Figure {
        title: title.into(),
        shows,
        svg,
        data: Data::new(name, &["step", "colour", "gap", "board", "hand"], rows),
    }
}
