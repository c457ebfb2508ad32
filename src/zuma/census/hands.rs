//! Numbers the hands, so that a set of them is a few words of bits.

use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;
use crate::zuma::index::plan::PackedHand;

/// The length of an array by steps or by hand size.
pub const HAND_SLOTS: usize = Limits::MOST_IN_HAND + 1;

/// How many positions and boards were won, by length, then steps, then hand size.
/// Hand size 0 counts the boards whose fewest steps with any hand these are.
pub type WinCounts = [[[u32; HAND_SLOTS]; HAND_SLOTS]; Limits::MOST_ON_BOARD + 1];

/// A word of a set has one bit for each of this many hands.
pub const HANDS_PER_WORD: usize = u64::BITS as usize;

// Numbers fit 16 bits, even if each size wasted a word.
const _: () = assert!(
    Limits::MOST_IN_HAND * (count_of_size(Limits::MOST_IN_HAND) as usize + HANDS_PER_WORD)
        <= 1 << u16::BITS
);

/// How many hands have `size` balls.
#[inline(always)]
pub const fn count_of_size(size: usize) -> u64 {
    let (mut count, mut step) = (1, 1);
    while step < COLOURS as u64 {
        (count, step) = (count * (size as u64 + step) / step, step + 1);
    }
    count
}

/// The counts of every hand of `size` balls, in the order of their packed forms.
pub fn of_size(size: usize) -> Vec<[u8; COLOURS]> {
    let mut hands = vec![[size as u8, 0, 0, 0, 0]];
    for colour in (1..COLOURS).rev() {
        let recoloured = |hand: [u8; COLOURS]| {
            (0..=hand[0]).map(move |balls| {
                let mut hand = hand;
                (hand[0], hand[colour]) = (hand[0] - balls, balls);
                hand
            })
        };
        hands = hands.into_iter().flat_map(recoloured).collect();
    }
    hands
}

/// The hands of one size, within one word of a set, that contain some hand.
#[derive(Clone, Copy, Debug)]
pub struct Supersets {
    pub word: usize,
    pub size: usize,
    pub bits: u64,
}

/// The hands of 1 to some number of balls. Each size starts a new word.
pub struct Hands<const W: usize> {
    /// By number. Unused numbers hold the empty hand.
    listed: Vec<PackedHand<W>>,
    numbers: Box<[u16]>,
    supersets: Vec<Vec<Supersets>>,
}

impl<const W: usize> Hands<W> {
    pub fn up_to(max_hand: usize) -> Self {
        let mut listed = Vec::new();
        for size in 1..=max_hand {
            listed.extend(of_size(size).into_iter().map(PackedHand::from_counts));
            listed.resize(listed.len().next_multiple_of(HANDS_PER_WORD), PackedHand(0));
        }
        let mut numbers = vec![0; 1 << PackedHand::<W>::BITS].into_boxed_slice();
        for (number, hand) in listed.iter().enumerate() {
            numbers[hand.0 as usize] = number as u16;
        }
        let supersets_of = |hand: &PackedHand<W>| {
            let contains = |it: &PackedHand<W>| (0..COLOURS).all(|c| it.count(c) >= hand.count(c));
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

    /// The words in a set of hands.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.listed.len() / HANDS_PER_WORD
    }

    #[inline(always)]
    pub fn number(&self, hand: PackedHand<W>) -> usize {
        usize::from(self.numbers[hand.0 as usize])
    }

    /// The hands in one word of a set.
    pub fn members(&self, word: usize, bits: u64) -> impl Iterator<Item = PackedHand<W>> {
        (0..HANDS_PER_WORD)
            .filter(move |bit| bits >> bit & 1 == 1)
            .map(move |bit| self.listed[HANDS_PER_WORD * word + bit])
    }

    #[inline(always)]
    pub fn supersets(&self, hand: PackedHand<W>) -> &[Supersets] {
        &self.supersets[self.number(hand)]
    }
}
