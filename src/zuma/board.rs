//! A row of balls, and what an insertion does to it.

use super::colour::{COLOURS, Colour, Letters};
use super::reading::{balls_of, check_size, collapsed_balls};
use crate::error::{Error, Result};
use crate::support::as_text::{deserialize_from_text, serialize_as_text};
use std::fmt;
use std::ops::{BitAnd, Not, Range};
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// Bit `i` of the three planes spells the colour code of ball `i`; 0 is no ball.
    planes: [u64; 3],
}

/// The lowest bit of each byte, and the factor that moves those eight bits into the top byte.
const BYTES: u64 = 0x0101_0101_0101_0101;
const GATHER: u64 = 0x0102_0408_1020_4080;

const fn below(bit: usize) -> u64 {
    (1 << bit) - 1
}

impl Board {
    /// The board with no balls.
    pub const EMPTY: Self = Self { planes: [0; 3] };
    /// The most balls that a board read from text may have.
    pub const MAX_LEN: usize = 32;
    /// The most balls that play may grow a board to.
    const CAPACITY: usize = 62;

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

    /// The caller keeps runs of three out, or asks [`Board::has_run_of_three`].
    pub(crate) fn from_balls(balls: impl IntoIterator<Item = Colour>) -> Self {
        let mut board = Self::EMPTY;
        for (index, ball) in balls.into_iter().enumerate() {
            board.paint(index, ball as u8 + 1);
        }
        board
    }

    #[inline]
    fn paint(&mut self, index: usize, code: u8) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= u64::from(code >> bit & 1) << index;
        }
    }

    /// The number of balls.
    #[inline]
    pub fn len(&self) -> usize {
        (u64::BITS - self.occupied().leading_zeros()) as usize
    }

    /// Whether the board is cleared.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occupied() == 0
    }

    /// The balls, left to right.
    pub fn balls(&self) -> impl DoubleEndedIterator<Item = Colour> + ExactSizeIterator + use<> {
        let board = *self;
        (0..self.len()).map(move |index| Colour::ALL[board.code(index) - 1])
    }

    pub(crate) fn ball(&self, index: usize) -> Option<Colour> {
        (index < self.len()).then(|| Colour::ALL[self.code(index) - 1])
    }

    #[inline]
    fn code(&self, index: usize) -> usize {
        let [low, middle, high] = self.planes.map(|plane| (plane >> index & 1) as usize);
        low | middle << 1 | high << 2
    }

    #[inline]
    fn occupied(&self) -> u64 {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    #[inline(always)]
    pub(crate) fn planes(&self) -> [u64; 3] {
        self.planes
    }

    /// For each colour, the bit set of the places that hold it.
    #[inline]
    pub(crate) fn places(&self) -> [u64; COLOURS] {
        Self::places_in(self.planes)
    }

    /// The same for planes of any width.
    #[inline(always)]
    pub(crate) fn places_in<T>([low, middle, high]: [T; 3]) -> [T; COLOURS]
    where
        T: Copy + BitAnd<Output = T> + Not<Output = T>,
    {
        [low & !middle & !high, middle & !low, low & middle, high & !low, high & low]
    }

    /// The bit set of the balls whose right neighbour has their colour.
    #[inline]
    pub(crate) fn pairs(&self) -> u64 {
        let differs = self.planes.iter().fold(0, |differs, plane| differs | (plane ^ plane >> 1));
        self.occupied() & !differs
    }

    #[inline]
    pub(crate) fn has_run_of_three(&self) -> bool {
        self.pairs() & self.pairs() >> 1 != 0
    }

    /// The board after a ball goes into the gap that has `gap` balls to its left, and every run
    /// of three or more has vanished. `None` if there is no such gap, or no room past 62 balls.
    pub fn insert(&self, gap: usize, colour: Colour) -> Option<Self> {
        (gap <= self.len() && self.len() < Self::CAPACITY)
            .then(|| self.play(gap, colour, |_, _| {}))
    }

    /// Plays a legal move, and shows `vanishing` each run with the row that it vanishes from.
    #[inline]
    pub(super) fn play(
        &self,
        gap: usize,
        colour: Colour,
        mut vanishing: impl FnMut(&Self, Range<usize>),
    ) -> Self {
        let mut row = self.with_ball(gap, colour);
        while row.has_run_of_three() {
            let pairs = row.pairs();
            let start = (pairs & pairs >> 1).trailing_zeros() as usize;
            let run = start..start + (pairs >> start).trailing_ones() as usize + 1;
            vanishing(&row, run.clone());
            row = row.without(run);
        }
        row
    }

    /// The row with one more ball, before anything vanishes.
    #[inline]
    pub(crate) fn with_ball(&self, gap: usize, colour: Colour) -> Self {
        let open = |plane: u64| plane & below(gap) | (plane & !below(gap)) << 1;
        let mut row = Self { planes: self.planes.map(open) };
        row.paint(gap, colour as u8 + 1);
        row
    }

    /// The row with some balls taken out, before anything vanishes.
    #[inline]
    pub(crate) fn without(&self, balls: Range<usize>) -> Self {
        let close = |plane: u64| plane & below(balls.start) | plane >> balls.end << balls.start;
        Self { planes: self.planes.map(close) }
    }

    /// Work of a fixed size costs less than a loop's last branch.
    #[inline]
    fn letters(&self) -> Letters<64> {
        let (mut bytes, len) = ([0; 64], self.len());
        for (half, start) in bytes.as_chunks_mut::<32>().0.iter_mut().zip((0..len).step_by(32)) {
            let codes = [0, 8, 16, 24].map(|at| {
                // The reversed factor spreads a byte's bits, lowest last, over eight bytes.
                let spread = |plane: u64| {
                    (plane >> (start + at) & 255).wrapping_mul(GATHER.swap_bytes()) >> 7 & BYTES
                };
                let [low, middle, high] = self.planes.map(spread);
                (low | middle << 1 | high << 2).to_be_bytes()
            });
            *half = std::array::from_fn(|at| Colour::letter_of(codes.as_flattened()[at]));
        }
        Letters { bytes, len }
    }

    /// Appends what `Display` writes, in a fraction of the time.
    #[inline]
    pub fn append_letters(&self, out: &mut Vec<u8>) {
        self.letters().append_to(out);
    }

    /// The common case of parsing: a valid board of nothing but colour letters.
    #[inline]
    pub(crate) fn from_letters(letters: &[u8]) -> Option<Self> {
        if letters.len() > Self::MAX_LEN {
            return None;
        }
        // A fixed length lets the compiler gather each plane's bits without a loop.
        let mut codes = [0; Self::MAX_LEN];
        codes.iter_mut().zip(letters).for_each(|(code, &letter)| *code = Colour::code_of(letter));
        let plane = |bit: u32| {
            let gathered = |&eight: &[u8; 8]| {
                (u64::from_le_bytes(eight) >> bit & BYTES).wrapping_mul(GATHER) >> 56
            };
            codes.as_chunks().0.iter().rev().fold(0, |plane, eight| plane << 8 | gathered(eight))
        };
        let board = Self { planes: [plane(0), plane(1), plane(2)] };
        (board.occupied() == below(letters.len()) && !board.has_run_of_three()).then_some(board)
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads the letters R, Y, B, G and W in either case, and skips spaces.
    fn from_str(text: &str) -> Result<Self> {
        Self::from_letters(text.as_bytes()).map_or_else(|| Self::checked(balls_of(text)?), Ok)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.letters())
    }
}

serialize_as_text!(Board, it => it.letters());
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
    fn errors_point_at_the_character() {
        let offset = |text: &str| match text.parse::<Board>() {
            Err(Error::BadInput { offset, .. }) => offset,
            other => panic!("{other:?}"),
        };
        assert_eq!(offset("RRXB"), Some(2));
        assert_eq!(offset("RRBX"), Some(3));
        assert_eq!(offset("r b bb"), Some(2));
        assert!(matches!("RY".repeat(17).parse::<Board>(), Err(Error::OutOfRange(_))));
    }
}
