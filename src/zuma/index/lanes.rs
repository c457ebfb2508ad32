//! Plans a vector at a time. Only loads and stores differ between the widths.

use super::plan::{PackedHand, Plan};
use super::width::NARROW;
use crate::support::simd::*;

/// A vector of plans, with the operations of [`Plan`] on every lane.
#[derive(Clone, Copy)]
pub struct PlanLanes<S: Simd, const W: usize> {
    /// The first word of each plan, and the last. For narrow plans these are the same.
    first: Lanes<S>,
    last: Lanes<S>,
}

impl<S: Simd, const W: usize> PlanLanes<S, W> {
    #[inline(always)]
    pub fn new(singles: Lanes<S>, hands: Lanes<S>) -> Self {
        if W == NARROW {
            let words = singles << Plan::<W>::SINGLES_SHIFT | hands;
            return Self { first: words, last: words };
        }
        Self { first: singles, last: hands }
    }

    /// Reads the first [`LANES`] plans.
    #[inline(always)]
    pub fn load(simd: S, plans: &[Plan<W>]) -> Self {
        let words: &[u32] = bytemuck::cast_slice(&plans[..LANES]);
        let (low, high) = (&words[..LANES], &words[words.len() - LANES..]);
        let (low, high) = (Lanes::from_slice(simd, low), Lanes::from_slice(simd, high));
        if W == NARROW {
            return Self { first: low, last: low };
        }
        Self { first: low.unzip_low(high), last: low.unzip_high(high) }
    }

    #[inline(always)]
    pub fn singles(self) -> Lanes<S> {
        self.first >> Plan::<W>::SINGLES_SHIFT
    }

    #[inline(always)]
    pub fn hands(self) -> Lanes<S> {
        self.last & PackedHand::<W>::MASK
    }

    /// The balls of one colour in each hand.
    #[inline(always)]
    pub fn in_hand(self, colour: usize) -> Lanes<S> {
        self.last >> PackedHand::<W>::shift(colour) & PackedHand::<W>::FIELD
    }

    #[inline(always)]
    pub fn steps(self) -> Lanes<S> {
        (self.last * PackedHand::<W>::ONE_OF_EACH) >> PackedHand::<W>::LAST_FIELD
            & PackedHand::<W>::FIELD
    }

    #[inline(always)]
    pub fn balls(self, runs: u32) -> Lanes<S> {
        self.steps() + 2 * runs - self.singles().count_ones()
    }

    /// The bits of the lanes that do not hold [`Plan::CLEARED`].
    #[inline(always)]
    pub fn uncleared(self) -> u64 {
        self.last.simd_ne(0).to_bitmask()
    }
}

/// A list of plans that is read and extended in whole vectors.
#[derive(Default)]
pub struct PlanList<const W: usize>(LaneList);

/// Each bit of a byte, twice.
#[inline(always)]
fn doubled(byte: u8) -> u64 {
    let spread = |bits: u64, (shift, mask): (u32, u64)| (bits | bits << shift) & mask;
    3 * [(4, 0x0F0F), (2, 0x3333), (1, 0x5555)].into_iter().fold(byte.into(), spread)
}

/// A vector of words that is full of one plan.
#[inline(always)]
fn repeated<S: Simd, const W: usize>(simd: S, Plan(words): Plan<W>) -> Lanes<S> {
    let first = Lanes::splat(simd, words[0]);
    if W == NARROW { first } else { first.zip_low(Lanes::splat(simd, words[W - 1])) }
}

impl<const W: usize> PlanList<W> {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Plan<W>] {
        bytemuck::cast_slice(self.0.as_slice())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len() / W
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The vector that starts at `index`. Lanes past the end of the list hold anything.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, index: usize) -> PlanLanes<S, W> {
        PlanLanes::load(simd, bytemuck::cast_slice(self.0.padded(W * index..W * (index + LANES))))
    }

    /// It stores a whole vector, which a load can then take without a stall.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, plan: Plan<W>) {
        self.0.push_first(repeated(simd, plan), W);
    }

    /// Appends each plan of `other`, with the words of `addend` added to its own.
    #[inline(always)]
    pub fn extend_plus<S: Simd>(&mut self, simd: S, other: &Self, addend: Plan<W>) {
        self.0.extend_plus(&other.0, repeated(simd, addend));
    }

    /// Appends the lanes whose bit is set in `chosen`.
    #[inline(always)]
    pub fn push_chosen<S: Simd>(
        &mut self,
        PlanLanes { first, last }: PlanLanes<S, W>,
        chosen: u64,
    ) {
        if W == NARROW {
            return self.0.push_chosen(first, chosen);
        }
        self.0.push_chosen(first.zip_low(last), doubled(chosen as u8));
        self.0.push_chosen(first.zip_high(last), doubled((chosen >> u8::BITS) as u8));
    }
}
