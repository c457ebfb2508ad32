//! A row of balls, and what an insertion does to it.

use super::Colour;
use super::bits::BitBoard;
use super::frames::{Event, Frame};
use super::reading::{balls_of, check_size, collapsed_balls};
use crate::error::{Error, Result};
use crate::support::as_text::{deserialize_from_text, serialize_as_text};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// A row of balls with no three alike in a row.
///
/// ```
/// use flipzuma::zuma::{Board, Colour};
///
/// let board: Board = "WWRRW".parse()?;
/// assert_eq!(board.insert(2, Colour::Red), Some(Board::EMPTY));
/// assert!("RRR".parse::<Board>().is_err());
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(Balls);

/// A board is in the engines' form whenever it fits, so a lookup converts nothing.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Balls {
    Bits(BitBoard),
    Listed(Box<[Colour]>),
}

impl Board {
    /// The board with no balls.
    pub const EMPTY: Self = Self(Balls::Bits(BitBoard::EMPTY));
    /// The most balls that a board read from text may have.
    pub const MAX_LEN: usize = 200;

    /// Reads a board that may hold runs of three or more, and removes them, leftmost first.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a letter that is no colour, and [`Error::OutOfRange`] if more
    /// than [`Board::MAX_LEN`] balls are left.
    pub fn collapsed(text: &str) -> Result<Self> {
        Self::checked(collapsed_balls(text)?)
    }

    fn checked(balls: Vec<Colour>) -> Result<Self> {
        check_size("board", balls.len(), Self::MAX_LEN).map(|()| Self::from_balls(balls))
    }

    /// The caller keeps runs of three out.
    pub(crate) fn from_balls(balls: Vec<Colour>) -> Self {
        match balls.len() {
            ..=BitBoard::CAPACITY => Self::from_bits(BitBoard::from_balls(balls)),
            _ => Self(Balls::Listed(balls.into())),
        }
    }

    #[inline]
    pub(crate) fn from_bits(bits: BitBoard) -> Self {
        Self(Balls::Bits(bits))
    }

    #[inline]
    pub(crate) fn bits(&self) -> Option<BitBoard> {
        if let Balls::Bits(bits) = self.0 { Some(bits) } else { None }
    }

    /// The number of balls.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Balls::Bits(bits) => bits.len(),
            Balls::Listed(balls) => balls.len(),
        }
    }

    /// Whether the board is cleared.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many different colours it has.
    #[inline]
    pub fn colours(&self) -> usize {
        match &self.0 {
            Balls::Bits(bits) => bits.places().iter().filter(|&&places| places != 0).count(),
            Balls::Listed(balls) => Colour::ALL.iter().filter(|it| balls.contains(it)).count(),
        }
    }

    /// The balls, left to right.
    pub fn balls(&self) -> impl DoubleEndedIterator<Item = Colour> + ExactSizeIterator + use<> {
        match &self.0 {
            Balls::Bits(bits) => Vec::from_iter(bits.balls()).into_iter(),
            Balls::Listed(balls) => Vec::from(&**balls).into_iter(),
        }
    }

    /// The board after a ball goes into the gap that has `gap` balls to its left, and every run
    /// of three or more has vanished. `None` if there is no such gap.
    pub fn insert(&self, gap: usize, colour: Colour) -> Option<Self> {
        let quickly = self.bits().and_then(|bits| bits.insert(gap, colour)).map(Self::from_bits);
        quickly.or_else(|| self.cascade(gap, colour, |_, _, _| {}).map(Self::from_balls))
    }

    /// The frames of [`Board::insert`]: the ball as it is placed, and then each run of the cascade
    /// as it vanishes. There are none for a gap that `insert` refuses.
    ///
    /// ```
    /// use flipzuma::zuma::{Board, Colour};
    ///
    /// let frames = "WWRRW".parse::<Board>()?.frames(2, Colour::Red);
    /// let marked: Vec<String> = frames.iter().map(|frame| frame.marked_letters()).collect();
    /// assert_eq!(marked, ["R", "RRR", "WWW"]);
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn frames(&self, gap: usize, colour: Colour) -> Vec<Frame> {
        let mut frames = Vec::new();
        self.cascade(gap, colour, |event, balls, marked| {
            frames.push(Frame { event, balls: balls.to_vec(), marked })
        });
        frames
    }

    /// Plays a move ball by ball, and shows `watch` each moment of it.
    fn cascade(
        &self,
        mut gap: usize,
        colour: Colour,
        mut watch: impl FnMut(Event, &[Colour], Range<usize>),
    ) -> Option<Vec<Colour>> {
        let mut row: Vec<Colour> = (gap <= self.len()).then(|| self.balls().collect())?;
        row.insert(gap, colour);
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

    /// Appends what `Display` writes, in a fraction of the time.
    #[inline]
    pub fn append_letters(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Balls::Bits(bits) => bits.letters().append_to(out),
            Balls::Listed(balls) => out.extend(Colour::letters(balls).bytes()),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads the letters R, Y, B, G and W in either case, and skips spaces.
    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        let quickly = BitBoard::from_letters(text.as_bytes()).map(Self::from_bits);
        quickly.map_or_else(|| Self::checked(balls_of(text)?), Ok)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Balls::Bits(bits) => out.pad(&bits.letters()),
            Balls::Listed(balls) => out.pad(&Colour::letters(balls)),
        }
    }
}

serialize_as_text!(Board);
deserialize_from_text!(Board);

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Board({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn collapsing_takes_the_leftmost_run_first() {
        for (text, left) in [("BWWWB", "BB"), ("RRRYYYR", "R"), ("RYYYRRR", ""), ("RRYYYRB", "B")] {
            assert_eq!(Board::collapsed(text).unwrap().to_string(), left, "{text}");
        }
    }

    #[test]
    fn a_board_is_the_same_whichever_way_it_came_to_its_length() {
        let grown = "RY".repeat(31).parse::<Board>().unwrap().insert(62, Colour::Yellow).unwrap();
        assert_eq!(grown, ("RY".repeat(31) + "Y").parse().unwrap());
        assert_eq!(grown.insert(63, Colour::Yellow), ("RY".repeat(30) + "R").parse().ok());
    }

    #[test]
    fn errors_point_at_the_character() {
        let offset = |text: &str| match text.parse::<Board>() {
            Err(Error::BadInput { offset, .. }) => offset,
            other => panic!("{other:?}"),
        };
        assert_eq!(offset("RRXB"), Some(2));
        assert_eq!(offset("RRBX"), Some(3));
        assert_eq!(offset("r b bb"), Some(2));
        assert!(matches!("RY".repeat(101).parse::<Board>(), Err(Error::OutOfRange { .. })));
    }
}
