//! The balls of each colour in play: on the board and in the hand together.

use super::lanes::PlanLanes;
use super::plan::{PackedHand, Plan};
use super::skeleton::Skeleton;
use crate::support::simd::*;
use crate::zuma::Limits;
use crate::zuma::colour::{COLOURS, COUNT_BITS};

/// Five bits a colour. Doubling a single leaves the totals as they are, so a position can follow
/// a plan if it has all of the plan's singles, and at least its totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals(pub u32);

// One field holds any total, as a colour has at most two in three of a board's balls.
const _: () =
    assert!(2 * Limits::MOST_TOGETHER.div_ceil(3) + Limits::MOST_IN_HAND <= Totals::FIELD as usize);
// The last colour has a bit above it to borrow from.
const _: () = assert!(Totals::BITS < u32::BITS);
const _: () = assert!(Totals::BORROWS == (((1 << Totals::BITS) - 1) / Totals::FIELD) << COUNT_BITS);

impl Totals {
    /// The mask of one colour's total.
    pub const FIELD: u32 = (1 << COUNT_BITS) - 1;
    pub const BITS: u32 = COUNT_BITS * COLOURS as u32;
    /// The lowest bit above each colour. A subtraction borrows from it where that colour falls short.
    pub const BORROWS: u32 = 0b1_00001_00001_00001_00001_00000;

    #[inline(always)]
    pub fn of<const W: usize>(plan: Plan<W>, skeleton: &Skeleton) -> Self {
        let mut totals = 0;
        for colour in 0..COLOURS {
            totals += (skeleton.balls_of(colour, plan.singles()) + plan.hand().count(colour))
                << (COUNT_BITS * colour as u32);
        }
        Self(totals)
    }

    #[inline(always)]
    pub fn of_all<S: Simd, const W: usize>(
        plans: PlanLanes<S, W>,
        skeleton: &Skeleton,
    ) -> Lanes<S> {
        let mut totals = Lanes::splat(plans.singles().simd, 0);
        for (colour, &runs) in (0..).zip(&skeleton.sets) {
            let on_board = (!plans.singles() & runs).count_ones() + runs.count_ones();
            totals |= (on_board + plans.in_hand(colour as usize)) << (COUNT_BITS * colour);
        }
        totals
    }

    /// The plan with these totals and singles. It is nonsense if there is no such plan.
    #[inline(always)]
    pub fn plan<const W: usize>(self, singles: u32, skeleton: &Skeleton) -> Plan<W> {
        let mut hand = 0;
        for colour in 0..COLOURS {
            hand |= ((self.0 >> (COUNT_BITS * colour as u32))
                .wrapping_sub(skeleton.balls_of(colour, singles))
                & PackedHand::<W>::FIELD)
                << PackedHand::<W>::shift(colour);
        }
        Plan::new(singles, PackedHand(hand))
    }

    /// Whether these are at least `other` in every colour.
    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        (self.0 ^ other.0 ^ self.0.wrapping_sub(other.0)) & Self::BORROWS == 0
    }

    /// The balls of all colours. They may number 32, so they are added in fields of twice the width.
    #[inline(always)]
    pub fn balls(self) -> u32 {
        const ONES: u32 = 1 | 1 << (2 * COUNT_BITS) | 1 << (4 * COUNT_BITS);
        let pairs = (self.0 & (ONES * Self::FIELD)) + (self.0 >> COUNT_BITS & (ONES * Self::FIELD));
        pairs.wrapping_mul(ONES) >> (4 * COUNT_BITS) & ((1 << (2 * COUNT_BITS)) - 1)
    }
}

/// The bits that `minuend - subtrahend` borrows from, in each lane.
#[inline(always)]
pub fn borrows<S: Simd>(minuend: Lanes<S>, subtrahend: Lanes<S>) -> Lanes<S> {
    minuend ^ subtrahend ^ (minuend - subtrahend)
}
