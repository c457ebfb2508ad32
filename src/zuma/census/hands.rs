//! Numbers the hands, so that a set of them is a few words of bits.

use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;
use crate::zuma::index::plan::PackedHand;

/// A word of a set has one bit for each of this many hands.
pub const HANDS_PER_WORD: usize = u64::BITS as usize;

// Numbers fit 16 bits, even if each packed hand had one and each size wasted a word.
const _: () =
    assert!((1 << PackedHand::BITS) + Limits::MOST_IN_HAND * HANDS_PER_WORD <= 1 << u16::BITS);

/// The hands of one size, within one word of a set, that contain some hand.
#[derive(Clone, Copy, Debug)]
pub struct Supersets {
    pub word: usize,
    pub size: usize,
    pub bits: u64,
}

/// The hands of 1 to some number of balls. Each size starts a new word.
pub struct Hands {
    /// By number. Unused numbers hold the empty hand.
    listed: Vec<PackedHand>,
    numbers: Box<[u16; 1 << PackedHand::BITS]>,
    supersets: Vec<Vec<Supersets>>,
}

impl Hands {
    pub fn up_to(max_hand: usize) -> Self {
        let mut listed = Vec::new();
        for size in 1..=max_hand {
            listed.extend(Self::of_size(size));
            listed.resize(listed.len().next_multiple_of(HANDS_PER_WORD), PackedHand(0));
        }
        let mut numbers = Box::new([0; 1 << PackedHand::BITS]);
        for (number, hand) in listed.iter().enumerate() {
            numbers[hand.0 as usize] = number as u16;
        }
        let supersets_of = |hand: &PackedHand| {
            let contains = |it: &PackedHand| (0..COLOURS).all(|c| it.count(c) >= hand.count(c));
            let words = listed.chunks(HANDS_PER_WORD).enumerate().map(|(word, hands)| Supersets {
                word,
                size: hands[0].size() as usize,
                bits: hands.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(contains(it))),
            });
            words.filter(|it| it.bits != 0).collect()
        };
        let supersets = listed.iter().map(supersets_of).collect();
        Self { listed, numbers, supersets }
    }

    /// Every hand of `size` balls.
    pub fn of_size(size: usize) -> impl Iterator<Item = PackedHand> {
        let has_size = move |hand: &PackedHand| hand.counts().iter().sum::<u8>() as usize == size;
        (0..=PackedHand::MASK).map(PackedHand).filter(has_size)
    }

    /// How many hands have `size` balls.
    #[inline(always)]
    pub fn count_of_size(size: usize) -> u64 {
        (1..COLOURS as u64).fold(1, |count, step| count * (size as u64 + step) / step)
    }

    /// The words in a set of hands.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.listed.len() / HANDS_PER_WORD
    }

    #[inline(always)]
    pub fn number(&self, hand: PackedHand) -> usize {
        usize::from(self.numbers[(hand.0 & PackedHand::MASK) as usize])
    }

    /// The hands in one word of a set.
    pub fn members(&self, word: usize, bits: u64) -> impl Iterator<Item = PackedHand> {
        (0..HANDS_PER_WORD)
            .filter(move |bit| bits >> bit & 1 == 1)
            .map(move |bit| self.listed[HANDS_PER_WORD * word + bit])
    }

    #[inline(always)]
    pub fn supersets(&self, hand: PackedHand) -> &[Supersets] {
        &self.supersets[self.number(hand)]
    }
}
