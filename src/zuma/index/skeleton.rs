//! Boards with each pair shrunk to one ball, and their canonical form under symmetry.

use super::lanes::PlanLanes;
use super::plan::{PackedHand, Plan};
use super::width::Width;
use crate::support::simd::*;
use crate::zuma::colour::COLOURS;
use crate::zuma::{BitBoard, BitPosition, Colour, Hand};

/// The most runs of a board that can be cleared within the largest limits.
pub const MAX_RUNS: u32 = Width::Wide.max_runs();

/// The bits of a colour's number, and so the planes of a skeleton.
const COLOUR_BITS: u32 = 3;
const COLOUR_MASK: u32 = (1 << COLOUR_BITS) - 1;

// The planes and the sorting network are written out for five colours.
const _: () = assert!(COLOURS == 5 && COLOURS <= 1 << COLOUR_BITS);
// `relabel` puts a colour below a set of runs, in one word.
const _: () = assert!(MAX_RUNS + COLOUR_BITS <= u32::BITS);

/// For each colour, the bit set of the runs that have it. The leftmost run is the highest bit.
pub type RunSets = [u32; COLOURS];

/// The colours of a board's runs, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skeleton {
    pub runs: u32,
    pub sets: RunSets,
}

/// Names a canonical skeleton in a table of one width, which its top byte tells. Keys sort by
/// falling number of runs, and then at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

// The planes lie below the number of runs. Their top bit is 0, as the leftmost run has colour 0.
const _: () = assert!(COLOUR_BITS * MAX_RUNS - 1 <= Key::SCRAMBLED_BITS);
const _: () = assert!(Key::SCRAMBLE.wrapping_mul(Key::UNSCRAMBLE) == 1);
// No top byte belongs to both widths.
const _: () = assert!(Key::top_of_none(Width::Narrow) < Key::top_of_none(Width::Wide) - MAX_RUNS);

impl Key {
    const SCRAMBLED_BITS: u32 = 56;
    const SCRAMBLED: u64 = (1 << Self::SCRAMBLED_BITS) - 1;
    /// Odd, so that multiplying by it can be undone. It spreads skeletons evenly over slices.
    const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
    const UNSCRAMBLE: u64 = 0xF1DE_83E1_9937_733D;

    /// The top byte for no runs. Each run takes one from it.
    #[inline(always)]
    const fn top_of_none(width: Width) -> u32 {
        match width {
            Width::Narrow => width.max_runs(),
            Width::Wide => 64,
        }
    }

    #[inline(always)]
    fn new(width: Width, runs: u32, planes: u64) -> Self {
        Self(Self::first_of(width, runs).0 | planes.wrapping_mul(Self::SCRAMBLE) & Self::SCRAMBLED)
    }

    /// The least key with this many runs.
    #[inline(always)]
    pub fn first_of(width: Width, runs: u32) -> Self {
        Self(u64::from(Self::top_of_none(width) - runs) << Self::SCRAMBLED_BITS)
    }

    /// The least key with this many runs whose [`Key::slice`] is `slice`.
    pub fn first_of_slice(width: Width, runs: u32, bits: u32, slice: usize) -> Self {
        Self(Self::first_of(width, runs).0 + ((slice as u64) << (Self::SCRAMBLED_BITS - bits)))
    }

    #[inline(always)]
    pub fn width(self) -> Width {
        if self < Self::first_of(Width::Wide, MAX_RUNS) { Width::Narrow } else { Width::Wide }
    }

    #[inline(always)]
    pub fn runs(self) -> u32 {
        Self::top_of_none(self.width()).saturating_sub((self.0 >> Self::SCRAMBLED_BITS) as u32)
    }

    /// The first `bits` bits of the random part.
    #[inline(always)]
    pub fn slice(self, bits: u32) -> usize {
        ((self.0 & Self::SCRAMBLED) >> (Self::SCRAMBLED_BITS - bits)) as usize
    }

    #[inline(always)]
    pub fn skeleton(self) -> Skeleton {
        let runs = self.runs();
        let (all, planes) =
            ((1 << runs) - 1, self.0.wrapping_mul(Self::UNSCRAMBLE) & Self::SCRAMBLED);
        let plane = |index: u32| (planes >> (index * self.width().max_runs())) as u32 & all;
        let (low, middle, high) = (plane(0), plane(1), plane(2));
        let sets = [all & !(low | middle | high), low & !middle, middle & !low, low & middle, high];
        Skeleton { runs, sets }
    }

    /// Whether this is the key of a canonical skeleton whose neighbouring runs differ.
    pub fn is_canonical(self) -> bool {
        let Skeleton { runs, sets } = self.skeleton();
        runs > 0
            && sets.iter().map(|set| set.count_ones()).sum::<u32>() == runs
            && sets.iter().all(|set| set & set >> 1 == 0)
            && canonical(sets, runs, self.width()).0 == self
    }
}

/// A relabelling of the colours, with or without the mirror.
///
/// Bits `3c..3c + 3` hold the old colour that becomes colour `c`, and bit 15 is the mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(pub u16);

// The mirror is the top bit, so dividing by it leaves 0 or 1.
const _: () = assert!(Symmetry::MIRROR == 1 << (u16::BITS - 1));

impl Symmetry {
    const MIRROR: u32 = 1 << (COLOUR_BITS * COLOURS as u32);

    #[inline(always)]
    pub fn old_colour(self, colour: usize) -> usize {
        usize::from(self.0 >> (COLOUR_BITS as usize * colour) & COLOUR_MASK as u16)
    }

    /// The image of a set of runs.
    #[inline(always)]
    pub fn apply_to_runs(self, set: u32, runs: u32) -> u32 {
        if u32::from(self.0) & Self::MIRROR != 0 { mirror(set, runs) } else { set }
    }

    #[inline(always)]
    pub fn apply<const W: usize>(self, plan: Plan<W>, runs: u32) -> Plan<W> {
        let mut hand = 0;
        for colour in 0..COLOURS {
            hand |= plan.hand().count(self.old_colour(colour)) << PackedHand::<W>::shift(colour);
        }
        Plan::new(self.apply_to_runs(plan.singles(), runs), PackedHand(hand))
    }

    /// [`Symmetry::apply`] on every lane, for plans that are given in their two parts.
    #[inline(always)]
    pub fn apply_all<S: Simd, const W: usize>(
        self,
        singles: Lanes<S>,
        hands: Lanes<S>,
        runs: u32,
    ) -> PlanLanes<S, W> {
        // All ones if mirrored: half of all moves are, so a branch would be mispredicted.
        let mirrored = 0_u32.wrapping_sub(u32::from(self.0) / Self::MIRROR);
        let reversed = singles.reverse_bits() >> (u32::BITS - runs);
        let mut turned = Lanes::splat(hands.simd, 0);
        for colour in 0..COLOURS {
            let count =
                hands >> PackedHand::<W>::shift(self.old_colour(colour)) & PackedHand::<W>::FIELD;
            turned |= count << PackedHand::<W>::shift(colour);
        }
        PlanLanes::new(reversed & mirrored | singles & !mirrored, turned)
    }
}

#[inline(always)]
fn mirror(set: u32, runs: u32) -> u32 {
    set.reverse_bits() >> 1 >> (u32::BITS - 1 - runs)
}

/// Numbers the colours in order of first appearance. Returns the three bit planes of the result
/// in one word, and the relabelling.
#[inline(always)]
fn relabel(sets: RunSets, width: Width) -> (u64, u32) {
    // Each set carries its colour through the sorting network, in its low bits.
    let mut tagged = [0; COLOURS];
    for colour in 0..COLOURS {
        tagged[colour] = sets[colour] << COLOUR_BITS | (COLOUR_MASK - colour as u32);
    }
    let mut order = |a: usize, b: usize| {
        (tagged[a], tagged[b]) = (tagged[a].max(tagged[b]), tagged[a].min(tagged[b]));
    };
    order(0, 3);
    order(1, 4);
    order(0, 2);
    order(1, 3);
    order(0, 1);
    order(2, 4);
    order(1, 2);
    order(3, 4);
    order(2, 3);
    let mut relabelling = 0;
    for (colour, set) in tagged.into_iter().enumerate() {
        relabelling |= (!set & COLOUR_MASK) << (COLOUR_BITS as usize * colour);
    }
    let plane =
        |tagged: u32, index: u32| u64::from(tagged >> COLOUR_BITS) << (index * width.max_runs());
    let [_, one, two, three, four] = tagged;
    (plane(one | three, 0) | plane(two | three, 1) | plane(four, 2), relabelling)
}

#[inline(always)]
fn relabel_mirrored(mut sets: RunSets, runs: u32, width: Width) -> (u64, u32) {
    for set in &mut sets {
        *set = mirror(*set, runs);
    }
    let (planes, relabelling) = relabel(sets, width);
    (planes, relabelling | Symmetry::MIRROR)
}

/// The key of a skeleton's symmetry class, and the symmetry that takes the skeleton there.
/// It has no branches, so that a loop over it turns into vector code.
#[inline(always)]
pub fn canonical(sets: RunSets, runs: u32, width: Width) -> (Key, Symmetry) {
    let (ahead, mirrored) = (relabel(sets, width), relabel_mirrored(sets, runs, width));
    let symmetry = if mirrored.0 < ahead.0 { mirrored.1 } else { ahead.1 };
    (Key::new(width, runs, ahead.0.min(mirrored.0)), Symmetry(symmetry as u16))
}

impl Skeleton {
    /// The number of different colours. In a canonical skeleton they are the first ones.
    #[inline(always)]
    pub fn colours(&self) -> usize {
        self.sets.iter().filter(|&&set| set != 0).count()
    }

    /// The balls of one colour on the board with these singles.
    #[inline(always)]
    pub fn balls_of(&self, colour: usize, singles: u32) -> u32 {
        self.sets[colour].count_ones() + (self.sets[colour] & !singles).count_ones()
    }

    /// The colour of each run, by its bit.
    #[inline(always)]
    pub fn colour_at(&self, run: u32) -> usize {
        let [_, one, two, three, four] = self.sets;
        ((one | three) >> run & 1 | ((two | three) >> run & 1) << 1 | (four >> run & 1) << 2)
            as usize
    }

    /// The symmetry that mirrors this canonical skeleton onto itself, if there is one.
    #[inline(always)]
    pub fn own_mirror(&self) -> Option<Symmetry> {
        let (planes, symmetry) = relabel_mirrored(self.sets, self.runs, Width::Wide);
        (planes == relabel(self.sets, Width::Wide).0).then_some(Symmetry(symmetry as u16))
    }

    /// The symmetry that swaps two colours.
    pub fn swap(one: usize, other: usize) -> Symmetry {
        let mut colours: [usize; COLOURS] = std::array::from_fn(|colour| colour);
        colours.swap(one, other);
        Symmetry(colours.iter().rev().fold(0, |all, &colour| all << COLOUR_BITS | colour as u16))
    }

    /// How many skeletons this canonical one stands for.
    #[inline(always)]
    pub fn orbit(&self) -> u32 {
        let relabellings: u32 = (0..self.colours()).map(|used| (COLOURS - used) as u32).product();
        relabellings * if self.own_mirror().is_some() { 1 } else { 2 }
    }

    /// The literal board and hand of a plan.
    #[inline(always)]
    pub fn position<const W: usize>(&self, plan: Plan<W>) -> BitPosition {
        let with_run = |board: BitBoard, run: u32| {
            board.after_run(Colour::ALL[self.colour_at(run)], 2 - (plan.singles() >> run & 1))
        };
        let board = (0..self.runs).fold(BitBoard::EMPTY, with_run);
        BitPosition { board, hand: Hand::from_counts(plan.hand().counts()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_network_sorts_every_order_of_colours() {
        for choice in 0..5u32.pow(5) {
            let sets: RunSets = std::array::from_fn(|c| 1 << (choice / 5u32.pow(c as u32) % 5));
            if sets.iter().fold(0, |all, set| all | set) == 31 {
                assert_eq!(canonical(sets, 5, Width::Narrow).0.skeleton().sets, [16, 8, 4, 2, 1]);
            }
        }
    }
}
