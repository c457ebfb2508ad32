//! The balls of each colour in play: on the board and in the hand together.

use super::plan::{PackedHand, Plan, PlanLanes};
use super::skeleton::Skeleton;
use crate::simd::*;
use crate::zuma::Limits;
use crate::zuma::colour::{COLOURS, COUNT_BITS};

/// Five bits a colour. Doubling a single leaves the totals as they are, so a position can follow
/// a plan if it has all of the plan's singles, and at least its totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals(pub u32);

// One field holds any total, and the sum of them all.
const _: () = assert!(Limits::MOST_TOGETHER <= Totals::FIELD as usize);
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
    pub fn of(plan: Plan, skeleton: &Skeleton) -> Self {
        let mut totals = 0;
        for colour in 0..COLOURS {
            totals += (skeleton.balls_of(colour, plan.singles()) + plan.hand().count(colour))
                << (COUNT_BITS * colour as u32);
        }
        Self(totals)
    }

    #[inline(always)]
    pub fn of_all<S: Simd>(plans: PlanLanes<S>, skeleton: &Skeleton) -> Lanes<S> {
        let mut totals = Lanes::splat(plans.0.simd, 0);
        for (colour, &runs) in (0..).zip(&skeleton.sets) {
            let on_board = (!plans.singles() & runs).count_ones() + runs.count_ones();
            totals |= (on_board
                + (plans.0 >> PackedHand::shift(colour as usize) & PackedHand::FIELD))
                << (COUNT_BITS * colour);
        }
        totals
    }

    /// The plan with these totals and singles. It is nonsense if there is no such plan.
    #[inline(always)]
    pub fn plan(self, singles: u32, skeleton: &Skeleton) -> Plan {
        let mut hand = 0;
        for colour in 0..COLOURS {
            hand |= ((self.0 >> (COUNT_BITS * colour as u32))
                .wrapping_sub(skeleton.balls_of(colour, singles))
                & PackedHand::FIELD)
                << PackedHand::shift(colour);
        }
        Plan::new(singles, PackedHand(hand))
    }

    /// Whether these are at least `other` in every colour.
    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        (self.0 ^ other.0 ^ self.0.wrapping_sub(other.0)) & Self::BORROWS == 0
    }

    /// The balls of all colours. They number under 32, so one product adds the five counts.
    #[inline(always)]
    pub fn balls(self) -> u32 {
        self.0.wrapping_mul(Self::BORROWS >> COUNT_BITS) >> (Self::BITS - COUNT_BITS) & Self::FIELD
    }
}

/// The bits that `minuend - subtrahend` borrows from, in each lane.
#[inline(always)]
pub fn borrows<S: Simd>(minuend: Lanes<S>, subtrahend: Lanes<S>) -> Lanes<S> {
    minuend ^ subtrahend ^ (minuend - subtrahend)
}
