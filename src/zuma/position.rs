//! A board with a hand, and the moves between positions.

use super::bits::{BitBoard, BitPosition};
use super::{Board, Colour, Hand};
use crate::error::Result;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// A board of up to 200 balls, and the hand of up to 16 that is to clear it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The balls on the table.
    pub board: Board,
    /// The balls left to play.
    pub hand: Hand,
}

/// One ball put into one gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The colour of the ball.
    pub colour: Colour,
    /// The number of balls to the left of the gap.
    pub gap: usize,
    /// The position once everything has vanished that will. Only its board is serialised.
    #[serde(rename = "board", serialize_with = "board_only")]
    pub after: Position,
}

fn board_only<S: Serializer>(position: &Position, out: S) -> Result<S::Ok, S::Error> {
    position.board.serialize(out)
}

impl Position {
    /// Reads a board and a hand, such as `"RRWWRRBBRR"` and `"WB"`.
    ///
    /// # Errors
    /// [`BadInput`](crate::Error::BadInput) for a letter that is no colour or a run of three on
    /// the board, and [`OutOfRange`](crate::Error::OutOfRange) past 200 balls or 16 in hand.
    #[inline]
    pub fn parse(board: &str, hand: &str) -> Result<Self> {
        Ok(Self { board: board.parse()?, hand: hand.parse()? })
    }

    /// The common case of parsing: a short, valid position of nothing but colour letters.
    #[inline]
    pub(crate) fn from_letters(board: &[u8], hand: &[u8]) -> Option<Self> {
        let board = Board::from_bits(BitBoard::from_letters(board)?);
        Some(Self { board, hand: Hand::from_letters(hand)? })
    }

    /// The engines' form, if the board fits that.
    #[inline]
    pub(crate) fn bits(&self) -> Option<BitPosition> {
        Some(BitPosition { board: self.board.bits()?, hand: self.hand })
    }

    /// Every legal move, one for each distinct colour and resulting board, leftmost gap first.
    /// A cleared board has none: the game is over.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        for colour in self.hand.colours().filter(|_| !self.board.is_empty()) {
            let first = moves.len();
            for gap in 0..=self.board.len() {
                if let Some(next) = self.play(gap, colour)
                    && moves[first..].iter().all(|known| known.after.board != next.after.board)
                {
                    moves.push(next);
                }
            }
        }
        moves
    }

    /// The move that puts a ball of `colour` into `gap`, if it is legal.
    pub fn play(&self, gap: usize, colour: Colour) -> Option<Move> {
        let after =
            Self { hand: self.hand.without(colour)?, board: self.board.insert(gap, colour)? };
        Some(Move { colour, gap, after })
    }

    /// The game that puts these balls into these gaps, if it is legal and clears the board. Every
    /// solver's game goes through here, so no win is ever claimed without its moves.
    pub(crate) fn cleared_by(&self, placements: &[Placement]) -> Option<Vec<Move>> {
        let mut line: Vec<Move> = Vec::new();
        for &(gap, colour) in placements {
            line.push(line.last().map_or(self, |last| &last.after).play(gap, colour)?);
        }
        line.last().map_or(self, |last| &last.after).board.is_empty().then_some(line)
    }
}

/// A gap, and the ball that goes into it.
pub type Placement = (usize, Colour);

impl BitPosition {
    /// The public form.
    #[inline]
    pub fn full(self) -> Position {
        Position { board: Board::from_bits(self.board), hand: self.hand }
    }

    #[cfg(test)]
    pub fn parse(board: &str, hand: &str) -> Result<Self> {
        Ok(Position::parse(board, hand)?.bits().unwrap())
    }
}

impl fmt::Display for Position {
    /// Writes `BOARD HAND`, with `""` for an empty one.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quotes = |empty| if empty { "\"\"" } else { "" };
        let Self { board, hand } = self;
        write!(out, "{board}{} {hand}{}", quotes(board.is_empty()), quotes(hand.is_empty()))
    }
}

impl fmt::Display for BitPosition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.full().fmt(out)
    }
}
