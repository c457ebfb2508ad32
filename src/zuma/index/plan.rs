//! The entry of the Zuma table.

use super::skeleton::MAX_RUNS;
use crate::simd::*;
use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;
use bytemuck::{Pod, Zeroable};

/// A hand of up to seven balls, three bits a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PackedHand(pub u32);

// One field holds any count, and the sum of them all.
const _: () = assert!(Limits::MOST_IN_HAND <= PackedHand::FIELD as usize);

impl PackedHand {
    /// The width of one colour's count.
    pub const FIELD_BITS: u32 = 3;
    pub const FIELD: u32 = (1 << Self::FIELD_BITS) - 1;
    pub const BITS: u32 = Self::FIELD_BITS * COLOURS as u32;
    pub const MASK: u32 = (1 << Self::BITS) - 1;
    /// One ball of each colour. A product with it has the sum of all fields in the last one.
    const ONE_OF_EACH: u32 = Self::MASK / Self::FIELD;
    const LAST_FIELD: u32 = Self::shift(COLOURS - 1);

    /// Where the count of `colour` starts.
    #[inline(always)]
    pub const fn shift(colour: usize) -> u32 {
        Self::FIELD_BITS * colour as u32
    }

    /// The value to add to a packed hand, or to a plan, for one more ball of `colour`.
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

    /// The number of balls. Their sum fits three bits, so one product adds the five counts.
    #[inline(always)]
    pub fn size(self) -> u32 {
        self.0.wrapping_mul(Self::ONE_OF_EACH) >> Self::LAST_FIELD & Self::FIELD
    }
}

/// A board of a known skeleton, with a hand whose every ball is played to clear it.
///
/// A plan also stands for each board that has singles in place of some of its pairs: the hand
/// gains a ball for each, and play starts by doubling those singles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Plan(pub u32);

// The hand lies below one bit for each run, and they fill the word.
const _: () = assert!(PackedHand::BITS + MAX_RUNS == u32::BITS);

impl Plan {
    #[inline(always)]
    pub fn new(singles: u32, hand: PackedHand) -> Self {
        Self(singles << PackedHand::BITS | hand.0)
    }

    /// The bit set of the runs that are single balls. The others are pairs.
    #[inline(always)]
    pub fn singles(self) -> u32 {
        self.0 >> PackedHand::BITS
    }

    #[inline(always)]
    pub fn hand(self) -> PackedHand {
        PackedHand(self.0 & PackedHand::MASK)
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
}

/// A vector of plans, with the operations of [`Plan`] on every lane.
#[derive(Clone, Copy)]
pub struct PlanLanes<S: Simd>(pub Lanes<S>);

impl<S: Simd> PlanLanes<S> {
    #[inline(always)]
    pub fn singles(self) -> Lanes<S> {
        self.0 >> PackedHand::BITS
    }

    #[inline(always)]
    pub fn hands(self) -> Lanes<S> {
        self.0 & PackedHand::MASK
    }

    #[inline(always)]
    pub fn steps(self) -> Lanes<S> {
        (self.0 * PackedHand::ONE_OF_EACH) >> PackedHand::LAST_FIELD & PackedHand::FIELD
    }

    #[inline(always)]
    pub fn balls(self, runs: u32) -> Lanes<S> {
        self.steps() + 2 * runs - self.singles().count_ones()
    }
}
