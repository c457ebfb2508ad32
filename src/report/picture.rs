//! A line of play, drawn as coloured balls that carry their letters.

use super::chart::{Canvas, Drawn, INK, PALETTE, Title, WIDTH, lettering, svg};
use super::document::{Data, Element, row};
use crate::zuma::{Colour, Event, Move, Position};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::ops::Range;

const PITCH: i32 = 21;
/// A label, and the balls below it.
const ROW_HEIGHT: i32 = 48;
const LEFT: i32 = 22;

/// A label, the balls, and which of them are framed.
struct PictureRow(String, Vec<Colour>, Range<usize>);

fn frames(start: &Position, line: &[Move]) -> Vec<PictureRow> {
    let mut frames = vec![
        PictureRow("Hand".into(), start.hand.balls().collect(), 0..0),
        PictureRow("Board".into(), start.board.balls().collect(), 0..0),
    ];
    let mut board = &start.board;
    for (number, &Move { colour, gap, ref after }) in (1..).zip(line) {
        for frame in board.frames(gap, colour) {
            let label = match frame.event {
                Event::Placed => format!("{number}. {colour} into gap {gap}"),
                Event::Vanishes => format!("{} vanishes", frame.marked_letters()),
            };
            frames.push(PictureRow(label, frame.balls, frame.marked));
        }
        board = &after.board;
    }
    frames
}

fn draw_ball(canvas: &Canvas<'_>, ball: Colour, centre: (i32, i32)) -> Drawn {
    let (fill, ink) = match ball {
        Colour::Red => (RGBColor(196, 70, 0), WHITE),
        Colour::Yellow => (RGBColor(240, 228, 66), INK),
        Colour::Blue => (PALETTE[0], WHITE),
        Colour::Green => (RGBColor(60, 190, 150), INK),
        Colour::White => (WHITE, INK),
    };
    canvas.draw(&Circle::new(centre, 9, fill.filled()))?;
    canvas.draw(&Circle::new(centre, 9, INK.stroke_width(1)))?;
    canvas.draw_text(
        &ball.to_string(),
        &lettering(16, HPos::Center).color(&ink),
        (centre.0, centre.1 + 1),
    )
}

pub fn figure(name: &str, title: &str, shows: String, start: &Position, line: &[Move]) -> Element {
    let (frames, heading) = (frames(start, line), Title::new(title));
    let widest = frames.iter().map(|frame| frame.1.len()).max().unwrap_or(0) as i32;
    let top = heading.height() as i32;
    let size = (
        WIDTH.max((LEFT + PITCH * widest) as u32),
        (top + ROW_HEIGHT * frames.len() as i32 + 6) as u32,
    );
    let svg = svg(size, |canvas| {
        heading.draw(canvas)?;
        for (PictureRow(label, balls, framed), y) in
            frames.iter().zip((top + 34..).step_by(ROW_HEIGHT as usize))
        {
            let x = |place: usize| LEFT + PITCH * place as i32;
            canvas.draw_text(label, &lettering(18, HPos::Left), (LEFT - PITCH / 2, y - 22))?;
            balls
                .iter()
                .enumerate()
                .try_for_each(|(place, &ball)| draw_ball(canvas, ball, (x(place), y)))?;
            if !framed.is_empty() {
                let corners =
                    [(x(framed.start) - PITCH / 2, y - 12), (x(framed.end) - PITCH / 2, y + 12)];
                canvas.draw(&Rectangle::new(corners, INK.stroke_width(2)))?;
            }
        }
        Ok(())
    });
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
