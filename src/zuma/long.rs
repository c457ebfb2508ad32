//! Positions that are too large for a [`Position`].

use super::reading::{balls_of, check_size, collapsed_balls, hand_of};
use super::{Board, Colour, Event, Frame, Hand, Position};
use crate::error::Result;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use std::fmt;

/// A board of up to 200 balls, with a hand of up to 16.
///
/// ```
/// use flipzuma::{Tablebase, zuma::LongPosition};
///
/// let position = LongPosition::parse(&("RYB".repeat(20) + "GG" + &"BBYYRR".repeat(20)), "WG")?;
/// let row = Tablebase::empty().zuma().long_row(&position, Default::default())?;
/// assert_eq!(row.outcome.steps(), Some(1));
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LongPosition {
    board: Box<[Colour]>,
    hand: Box<[Colour]>,
}

/// One ball put into one gap of a [`LongPosition`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongMove {
    /// The colour of the ball.
    pub colour: Colour,
    /// The number of balls to the left of the gap.
    pub gap: usize,
    /// The position once everything has vanished that will. Only its board is serialised.
    #[serde(rename = "board", serialize_with = "board_only")]
    pub after: LongPosition,
}

fn board_only<S: Serializer>(position: &LongPosition, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&Colour::letters(&position.board))
}

impl LongPosition {
    /// The most balls that a board read from text may have.
    pub const MAX_BOARD: usize = 200;
    /// The most balls that a hand may have.
    pub const MAX_HAND: usize = 16;

    /// Reads a board and a hand, as [`Position::parse`] does.
    ///
    /// # Errors
    /// [`BadInput`](crate::Error::BadInput) for a letter that is no colour or a run of three on
    /// the board, and [`OutOfRange`](crate::Error::OutOfRange) past 200 balls or 16 in hand.
    pub fn parse(board: &str, hand: &str) -> Result<Self> {
        Ok(Self::new(Self::read_board(board, false)?, Self::read_hand(hand)?))
    }

    pub(crate) fn new(board: Vec<Colour>, hand: Vec<Colour>) -> Self {
        Self { board: board.into(), hand: hand.into() }
    }

    pub(crate) fn read_board(text: &str, collapse: bool) -> Result<Vec<Colour>> {
        let balls = if collapse { collapsed_balls(text)? } else { balls_of(text)? };
        check_size("board", balls.len(), Self::MAX_BOARD).map(|()| balls)
    }

    pub(crate) fn read_hand(text: &str) -> Result<Vec<Colour>> {
        hand_of(text, Self::MAX_HAND)
    }

    /// The board's balls, left to right.
    pub fn board(&self) -> &[Colour] {
        &self.board
    }

    /// The hand's balls, in the order that they were written.
    pub fn hand(&self) -> &[Colour] {
        &self.hand
    }

    /// The same position in the small type, if it has at most 32 balls and 8 in hand.
    pub fn short(&self) -> Option<Position> {
        let (board, hand) = (self.board.iter().copied(), self.hand.iter().copied());
        (board.len() <= Board::MAX_LEN && hand.len() <= Hand::MAX_LEN)
            .then(|| Position { board: Board::from_balls(board), hand: Hand::from_balls(hand) })
    }

    /// The move that puts a ball of `colour` into `gap`, if it is legal.
    pub fn play(&self, gap: usize, colour: Colour) -> Option<LongMove> {
        let mut hand = self.hand.to_vec();
        hand.remove(hand.iter().position(|&ball| ball == colour)?);
        let board = self.insert(gap, colour, |_, _, _| {})?;
        Some(LongMove { colour, gap, after: Self::new(board, hand) })
    }

    /// The frames of a move, as [`Board::frames`] gives them.
    pub fn frames(&self, gap: usize, colour: Colour) -> Vec<Frame> {
        let mut frames = Vec::new();
        self.insert(gap, colour, |event, balls, marked| {
            frames.push(Frame { event, balls: balls.to_vec(), marked })
        });
        frames
    }

    fn insert(
        &self,
        mut gap: usize,
        colour: Colour,
        mut watch: impl FnMut(Event, &[Colour], std::ops::Range<usize>),
    ) -> Option<Vec<Colour>> {
        let (left, right) = self.board.split_at_checked(gap)?;
        let mut row = [left, &[colour], right].concat();
        watch(Event::Placed, &row, gap..gap + 1);
        while let Some(ball) = row.get(gap) {
            let before = row[..gap].iter().rev().take_while(|&it| it == ball).count();
            let run = gap - before..gap + row[gap..].iter().take_while(|&it| it == ball).count();
            if run.len() < 3 {
                break;
            }
            watch(Event::Vanishes, &row, run.clone());
            gap = run.start;
            row.drain(run);
        }
        Some(row)
    }
}

impl From<Position> for LongPosition {
    fn from(Position { board, hand }: Position) -> Self {
        Self { board: board.balls().collect(), hand: hand.balls().collect() }
    }
}

impl Serialize for LongPosition {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_struct("LongPosition", 2)?;
        fields.serialize_field("board", &Colour::letters(&self.board))?;
        fields.serialize_field("hand", &Colour::letters(&self.hand))?;
        fields.end()
    }
}

impl fmt::Display for LongPosition {
    /// Writes `BOARD HAND`, with `""` for an empty one.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |balls: &[Colour]| {
            if balls.is_empty() { "\"\"".into() } else { Colour::letters(balls) }
        };
        write!(out, "{} {}", word(&self.board), word(&self.hand))
    }
}
