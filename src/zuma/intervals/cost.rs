//! What something takes from the hand.

use crate::zuma::colour::COLOURS;
use crate::zuma::{Colour, Hand};
use std::array::from_fn;
use std::ops::Add;

const COLOUR_SETS: usize = 1 << COLOURS;

/// For each set of colours, a number of balls of those colours.
///
/// The [`least`](Self::least) of several costs is below them all, and still knows much: of "two
/// reds" and "two yellows" it keeps "two that are red or yellow". So one cost can stand for many
/// in a bound, and each operation is a vector instruction or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub struct Cost([u8; COLOUR_SETS]);

impl Cost {
    pub const FREE: Self = Self([0; COLOUR_SETS]);
    /// More than any hand holds, whatever is added to it.
    pub const HOPELESS: Self = Self([u8::MAX; COLOUR_SETS]);

    /// Up to two balls of one colour.
    #[inline]
    pub fn of(colour: Colour, balls: usize) -> Self {
        const COSTS: [[Cost; 3]; COLOURS] = {
            let (mut costs, mut at) = ([[Cost::FREE; 3]; COLOURS], 0);
            while at < COLOURS * COLOUR_SETS {
                let (colour, set) = (at / COLOUR_SETS, at % COLOUR_SETS);
                let is_counted = (set >> colour & 1) as u8;
                costs[colour][1].0[set] = is_counted;
                costs[colour][2].0[set] = 2 * is_counted;
                at += 1;
            }
            costs
        };
        COSTS[colour as usize][balls]
    }

    /// The most that a game of so many steps can take from a hand.
    pub fn limit(hand: Hand, steps: usize) -> Self {
        let whole = hand.balls().fold(Self::FREE, |cost, ball| cost + Self::of(ball, 1));
        whole.least(Self([steps as u8; COLOUR_SETS]))
    }

    /// The balls of all colours.
    pub fn balls(self) -> usize {
        self.0[COLOUR_SETS - 1].into()
    }

    #[inline]
    pub fn least(self, other: Self) -> Self {
        Self(from_fn(|set| self.0[set].min(other.0[set])))
    }

    #[inline]
    pub fn lower_to(&mut self, other: Self) {
        *self = self.least(other);
    }

    #[inline]
    pub fn is_within(self, limit: Self) -> bool {
        self.least(limit) == self
    }

    /// Only a hopeless cost has balls of no colour.
    #[inline]
    pub fn is_hopeless(&self) -> bool {
        self.0[0] != 0
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|set| self.0[set].saturating_add(other.0[set])))
    }
}
