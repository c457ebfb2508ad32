//! Seeded randomness that is the same on every machine.
//!
//! It all comes from XXH3, whose output is specified, where that of a library's shuffles and
//! ranges may change.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub fn hash(seed: u64, one: u64, other: u64) -> u64 {
    xxh3_64_with_seed(&(u128::from(one) << 64 | u128::from(other)).to_le_bytes(), seed)
}

/// A stream of random choices.
pub struct SeededRng {
    seed: u64,
    draws: u64,
}

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0 }
    }

    pub fn next_u64(&mut self) -> u64 {
        self.draws += 1;
        hash(self.seed, u64::MAX, self.draws)
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }
}

/// A random order of `0..size` that takes no memory: a Feistel network, repeated until it
/// lands within the range.
pub struct Shuffle {
    size: u128,
    seed: u64,
    half_bits: u32,
}

impl Shuffle {
    const ROUNDS: u64 = 8;

    pub fn new(size: u128, seed: u64) -> Self {
        // With narrow halves, a network reaches too few of the orders.
        Self { size, seed, half_bits: (u128::BITS - size.leading_zeros()).div_ceil(2).max(5) }
    }

    /// The number at `place`, which is below the size.
    pub fn get(&self, place: u128) -> u128 {
        let (mask, mut number) = (u64::MAX >> (64 - self.half_bits), place);
        loop {
            let (mut left, mut right) = ((number >> self.half_bits) as u64, number as u64 & mask);
            for round in 0..Self::ROUNDS {
                (left, right) = (right, left ^ hash(self.seed, round, right) & mask);
            }
            number = u128::from(left) << self.half_bits | u128::from(right);
            if number < self.size {
                return number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_has_each_number_once() {
        for size in [1, 2, 7, 1024, 5000] {
            let mut numbers: Vec<u128> =
                (0..size).map(|place| Shuffle::new(size, 9).get(place)).collect();
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..size));
        }
    }
}
