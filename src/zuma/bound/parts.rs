//! Sets of parts of one hand, a bit for each part.

use crate::zuma::colour::COLOURS;
use crate::zuma::{Colour, Hand};

/// A part's bit is its counts read as a number in mixed radix, so adding parts is a shift.
/// A hand of eight has at most 3 * 3 * 3 * 2 * 2 parts.
pub type Parts = u128;
const _: () = assert!(crate::zuma::Limits::MOST_IN_HAND <= 8);

/// The set that holds only the empty part.
pub const NO_BALLS: Parts = 1;

/// Arithmetic on the parts of a hand. Whatever the hand cannot supply drops out.
pub struct PartsOf {
    /// For each colour, the parts with none, one and two balls of it and no others.
    balls: [[Parts; 3]; COLOURS],
    /// For each part, the parts that the rest of the hand holds.
    beside: Vec<Parts>,
    sizes: Vec<u8>,
}

impl PartsOf {
    pub fn new(hand: &Hand) -> Self {
        let mut parts =
            Self { balls: [[NO_BALLS, 0, 0]; COLOURS], beside: vec![NO_BALLS], sizes: vec![0] };
        for colour in hand.colours() {
            let (held, stride) = (hand.count(colour), parts.sizes.len());
            for taken in 1..=held.min(2) {
                parts.balls[colour as usize][taken] = 1 << (taken * stride);
            }
            let earlier = std::mem::take(&mut parts.beside);
            for taken in 0..=held {
                let with_rest = |set: &Parts| {
                    (0..=held - taken).fold(0, |all, more| all | set << (more * stride))
                };
                parts.beside.extend(earlier.iter().map(with_rest));
            }
            for part in 0..held * stride {
                parts.sizes.push(parts.sizes[part] + 1);
            }
        }
        parts
    }

    /// Up to two balls of one colour.
    pub fn balls(&self, colour: Colour, count: usize) -> Parts {
        self.balls[colour as usize][count]
    }

    /// Each part of `few` together with each part of `others`.
    #[inline]
    pub fn sums(&self, few: Parts, others: Parts) -> Parts {
        members(few).fold(0, |sums, part| sums | (others & self.beside[part]) << part)
    }

    /// The parts that contain no other one of the set.
    #[inline]
    pub fn minimal(&self, mut set: Parts) -> Parts {
        let mut minimal = 0;
        while set != 0 {
            let part = set.trailing_zeros() as usize;
            minimal |= 1 << part;
            set &= !(self.beside[part] << part);
        }
        minimal
    }

    /// The balls in the smallest part of the set.
    pub fn fewest_balls(&self, set: Parts) -> Option<u8> {
        members(set).map(|part| self.sizes[part]).min()
    }
}

fn members(mut set: Parts) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let part = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(part)
    })
}
