//! Parts of a hand, as the costs of groupings.

use crate::zuma::Colour;
use crate::zuma::colour::COLOURS;
use std::ops::Add;

/// A byte for each colour's count, and one above them for their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part(u64);

impl Part {
    const SIZE_SHIFT: usize = 8 * COLOURS;
    /// The top bit of each byte. Counts stay far below it, so only a borrow clears it.
    const GUARDS: u64 = 0x8080_8080_8080;

    #[inline]
    pub fn of(colour: Colour, balls: usize) -> Self {
        Self((1 << (8 * colour as usize) | 1 << Self::SIZE_SHIFT) * balls as u64)
    }

    pub fn of_hand(balls: impl IntoIterator<Item = Colour>) -> Self {
        balls.into_iter().fold(Self::default(), |part, ball| part + Self::of(ball, 1))
    }

    pub fn size(self) -> usize {
        (self.0 >> Self::SIZE_SHIFT) as usize
    }

    /// What contains just those parts of this one that have at most `balls` balls.
    pub fn capped(self, balls: usize) -> Self {
        Self(self.0 & ((1 << Self::SIZE_SHIFT) - 1) | (balls as u64) << Self::SIZE_SHIFT)
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        ((self.0 | Self::GUARDS) - other.0) & Self::GUARDS == Self::GUARDS
    }
}

impl Add for Part {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
