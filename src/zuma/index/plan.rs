//! The entry of the Zuma table.

use super::width::{NARROW, WIDE, Width};
use crate::zuma::colour::COLOURS;
use bytemuck::{Pod, Zeroable};

/// A hand as one field for each colour: of three bits in a narrow plan, and four in a wide one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PackedHand<const W: usize>(pub u32);

impl<const W: usize> PackedHand<W> {
    pub const BITS: u32 = Width::of_words(W).hand_bits();
    pub const MASK: u32 = (1 << Self::BITS) - 1;
    pub const FIELD: u32 = (1 << Self::shift(1)) - 1;
    /// One ball of each colour. A product with it has the sum of all fields in the last one.
    pub const ONE_OF_EACH: u32 = Self::MASK / Self::FIELD;
    pub const LAST_FIELD: u32 = Self::shift(COLOURS - 1);

    pub fn from_counts(counts: [u8; COLOURS]) -> Self {
        Self((0..COLOURS).map(|colour| u32::from(counts[colour]) << Self::shift(colour)).sum())
    }

    /// Where the count of `colour` starts.
    #[inline(always)]
    pub const fn shift(colour: usize) -> u32 {
        Self::BITS / COLOURS as u32 * colour as u32
    }

    /// The value to add to a packed hand for one more ball of `colour`.
    #[inline(always)]
    pub fn ball(colour: usize) -> u32 {
        1 << Self::shift(colour)
    }

    #[inline(always)]
    pub fn count(self, colour: usize) -> u32 {
        self.0 >> Self::shift(colour) & Self::FIELD
    }

    pub fn counts(self) -> [u8; COLOURS] {
        std::array::from_fn(|colour| self.count(colour) as u8)
    }

    /// The number of balls. Their sum fits a field, so one product adds the five counts.
    #[inline(always)]
    pub fn size(self) -> u32 {
        self.0.wrapping_mul(Self::ONE_OF_EACH) >> Self::LAST_FIELD & Self::FIELD
    }

    /// Only its balls of the first so many colours.
    pub fn in_colours(self, colours: usize) -> Self {
        Self(self.0 & (Self::ball(colours) - 1))
    }
}

/// A board of a known skeleton, with a hand whose every ball is played to clear it.
///
/// A plan also stands for each board that has singles in place of some of its pairs: the hand
/// gains a ball for each, and play starts by doubling those singles.
///
/// The first word has the singles, and the last has the hand. In a narrow plan they are one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Plan<const W: usize>(pub [u32; W]);

impl<const W: usize> Plan<W> {
    pub const WIDTH: Width = Width::of_words(W);
    /// Where the singles start in the first word.
    pub const SINGLES_SHIFT: u32 = if W == NARROW { PackedHand::<W>::BITS } else { 0 };
    /// The empty board with the empty hand. No stored plan equals it.
    pub const CLEARED: Self = Self([0; W]);

    #[inline(always)]
    pub fn new(singles: u32, hand: PackedHand<W>) -> Self {
        let mut words = [0; W];
        words[0] = singles << Self::SINGLES_SHIFT;
        words[W - 1] |= hand.0;
        Self(words)
    }

    /// The bit set of the runs that are single balls. The others are pairs.
    #[inline(always)]
    pub fn singles(self) -> u32 {
        self.0[0] >> Self::SINGLES_SHIFT
    }

    #[inline(always)]
    pub fn hand(self) -> PackedHand<W> {
        PackedHand(self.0[W - 1] & PackedHand::<W>::MASK)
    }

    #[inline(always)]
    pub fn steps(self) -> u32 {
        self.hand().size()
    }

    /// The balls on the board, given the skeleton's number of runs.
    #[inline(always)]
    pub fn length(self, runs: u32) -> u32 {
        (2 * runs).wrapping_sub(self.singles().count_ones())
    }

    /// The balls on the board and in the hand together. Doubling a single keeps this sum.
    #[inline(always)]
    pub fn balls(self, runs: u32) -> u32 {
        self.length(runs).wrapping_add(self.steps())
    }

    /// The plan once a pair, of this colour, has given one of its balls to the hand.
    #[inline(always)]
    pub fn loosened(self, run: u32, colour: usize) -> Self {
        Self::new(
            self.singles() | 1 << run,
            PackedHand(self.hand().0 + PackedHand::<W>::ball(colour)),
        )
    }

    /// Its words in one, for a hash.
    #[inline(always)]
    pub fn folded(self) -> u32 {
        self.0.into_iter().fold(0, |all: u32, word| all.rotate_left(13) ^ word)
    }

    /// The same plan in the width that holds any. The order of plans is kept.
    pub fn widened(self) -> Plan<WIDE> {
        Plan::new(self.singles(), PackedHand::from_counts(self.hand().counts()))
    }
}
