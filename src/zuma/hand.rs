//! The balls that a player holds.

use super::colour::{COLOURS, COUNT_BITS, Colour, Letters};
use super::reading::check_size;
use crate::error::{Error, Result};
use crate::support::as_text::{deserialize_from_text, serialize_as_text};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

/// A multiset of balls. It prints in the order that it was written, and compares without it.
#[derive(Clone, Copy, Default)]
pub struct Hand {
    /// Four bits a ball, first ball lowest: its colour code.
    written: u64,
    /// Five bits a colour.
    counts: u32,
}

impl Hand {
    /// The most balls that a hand may have.
    pub const MAX_LEN: usize = 16;

    /// The caller keeps to [`Hand::MAX_LEN`].
    pub(crate) fn from_balls(balls: impl IntoIterator<Item = Colour>) -> Self {
        balls.into_iter().fold(Self::default(), Self::with)
    }

    #[inline]
    pub(crate) fn from_counts(counts: [u8; COLOURS]) -> Self {
        // From each colour's first ball on, the codes are one higher.
        let from = |place: u32| 0x1111_1111_1111_1111_u64.unbounded_shl(4 * place);
        let (mut hand, mut balls) = (Self::default(), 0);
        for (colour, &count) in (0..).zip(&counts) {
            hand.written += from(balls);
            hand.counts |= u32::from(count) << (COUNT_BITS * colour);
            balls += u32::from(count);
        }
        Self { written: hand.written - COLOURS as u64 * from(balls), ..hand }
    }

    #[inline]
    pub(crate) fn with(mut self, colour: Colour) -> Self {
        self.written |= (colour as u64 + 1) << (4 * self.len());
        self.counts += 1 << (COUNT_BITS * colour as u32);
        self
    }

    /// The number of balls.
    #[inline]
    pub fn len(&self) -> usize {
        (u64::BITS - self.written.leading_zeros()).div_ceil(4) as usize
    }

    /// Whether no ball is left.
    pub fn is_empty(&self) -> bool {
        self.written == 0
    }

    /// The number of balls of one colour.
    #[inline]
    pub fn count(&self, colour: Colour) -> usize {
        (self.counts >> (COUNT_BITS * colour as u32) & 31) as usize
    }

    #[inline]
    pub(crate) fn counts(&self) -> [u8; COLOURS] {
        Colour::ALL.map(|colour| self.count(colour) as u8)
    }

    /// The counts in one word, five bits a colour.
    #[inline]
    pub(crate) fn packed_counts(&self) -> u32 {
        self.counts
    }

    /// Appends what `Display` writes, in a fraction of the time.
    #[inline]
    pub fn append_letters(&self, out: &mut Vec<u8>) {
        self.letters().append_to(out);
    }

    /// The common case of parsing: a hand within the limit, of nothing but colour letters.
    #[inline]
    pub(crate) fn from_letters(letters: &[u8]) -> Option<Self> {
        let mut hand = (letters.len() <= Self::MAX_LEN).then(Self::default)?;
        for &letter in letters.iter().rev() {
            let code = u32::from(Colour::code_of(letter));
            hand.counts += 1 << (COUNT_BITS * code.checked_sub(1)?);
            hand.written = hand.written << 4 | u64::from(code);
        }
        Some(hand)
    }

    #[inline]
    fn letters(&self) -> Letters<{ Self::MAX_LEN }> {
        let bytes = std::array::from_fn(|at| Colour::letter_of((self.written >> (4 * at)) as u8));
        Letters { bytes, len: self.len() }
    }

    /// The balls, in the order that they were written.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = Colour> + use<> {
        let written = self.written;
        (0..self.len()).map(move |index| Colour::ALL[(written >> (4 * index) & 15) as usize - 1])
    }

    /// Each colour that the hand holds, once.
    pub(crate) fn colours(&self) -> impl Iterator<Item = Colour> + use<> {
        let hand = *self;
        Colour::ALL.into_iter().filter(move |&colour| hand.count(colour) > 0)
    }

    /// The hand after one ball of `colour` is played, or `None` if it holds none.
    pub fn without(&self, colour: Colour) -> Option<Self> {
        let at = 4 * self.balls().position(|ball| ball == colour)?;
        let mut rest = *self;
        rest.written = self.written & ((1 << at) - 1) | self.written >> at >> 4 << at;
        rest.counts -= 1 << (COUNT_BITS * colour as u32);
        Some(rest)
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        self.counts == other.counts
    }
}

impl Eq for Hand {}

impl Hash for Hand {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.counts);
    }
}

impl FromStr for Hand {
    type Err = Error;

    /// Reads the letters R, Y, B, G and W in either case, and skips spaces.
    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        let slowly = || {
            let balls: Vec<Colour> = Colour::parse_all(text, "hand").collect::<Result<_>>()?;
            check_size("hand", balls.len(), Self::MAX_LEN).map(|()| Self::from_balls(balls))
        };
        Self::from_letters(text.as_bytes()).map_or_else(slowly, Ok)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.letters())
    }
}

serialize_as_text!(Hand, it => it.letters());
deserialize_from_text!(Hand);

impl fmt::Debug for Hand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Hand({self})")
    }
}
