//! A board with a hand, and the moves between positions.

use super::{Board, Colour, Hand};
use crate::error::Result;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// A board, and the hand that is to clear it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The balls on the table.
    pub board: Board,
    /// The balls left to play.
    pub hand: Hand,
}

/// One ball put into one gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// the board, and [`OutOfRange`](crate::Error::OutOfRange) past 32 balls or 8 in hand.
    pub fn parse(board: &str, hand: &str) -> Result<Self> {
        Ok(Self { board: board.parse()?, hand: hand.parse()? })
    }

    /// The common case of parsing: a valid position of nothing but colour letters.
    #[inline]
    pub(crate) fn from_letters(board: &[u8], hand: &[u8]) -> Option<Self> {
        Some(Self { board: Board::from_letters(board)?, hand: Hand::from_letters(hand)? })
    }

    /// How many different colours the board and the hand have together.
    pub(crate) fn colours(&self) -> usize {
        let places = self.board.places();
        Colour::ALL
            .iter()
            .filter(|&&it| places[it as usize] != 0 || self.hand.count(it) > 0)
            .count()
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
            Self { board: self.board.insert(gap, colour)?, hand: self.hand.without(colour)? };
        Some(Move { colour, gap, after })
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
