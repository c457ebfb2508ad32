//! Answers from a packed page, which is never unpacked for that.

use super::packed::{self, GROUP_PLANS, Group, Groups, HEAD_WORDS};
use super::probe::Probe;
use super::skeleton::Key;
use super::totals::{Totals, borrows};
use super::width::Width;
use crate::support::simd::*;
use bytemuck::{Pod, Zeroable};
use fearless_simd::u16x32;
use std::sync::Arc;

/// Higher than the steps of any win.
pub const LOST: u8 = u8::MAX;
/// How far ahead of its work a batch fetches.
const AHEAD: usize = 6;
/// How many cache lines of a skeleton are fetched at once: by a lone lookup, and in a batch, where
/// needless lines hold up the next lookups.
const LINES_ALONE: usize = 16;
const LINES_IN_A_BATCH: usize = 8;

/// The words after a page that let a vector be read from anywhere in it.
pub const PADDING: usize = LANES;

// A group's singles are read as one `u16x32`, which may end in the padding.
const _: () = assert!(GROUP_PLANS == 32);
const _: () = assert!(GROUP_PLANS * size_of::<u16>() <= PADDING * size_of::<u32>());
// `running_sums` is written out for this many lanes.
const _: () = assert!(LANES == 16);
// Steps are a difference of totals.
const _: () = assert!(crate::zuma::Limits::MOST_TOGETHER < LOST as usize);

/// One place of a hash index with open addressing: where a skeleton's groups start, below a few
/// bits of its key. It is small so that the index stays in the processor's cache. 0 is empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(u32);

impl Slot {
    const START_BITS: u32 = 28;
    /// The most words that an index can span.
    pub const MOST_WORDS: usize = 1 << Self::START_BITS;

    #[inline(always)]
    fn tag_of(key: Key) -> u32 {
        (key.0 >> 20) as u32 & (u32::MAX >> Self::START_BITS)
    }

    #[inline(always)]
    fn start(self) -> usize {
        self.0 as usize % Self::MOST_WORDS
    }
}

/// Brings a block's words from the order on disk to the one that lookups read, and lists its
/// skeletons. `None` if the words are no packed page.
pub fn prepare(words: &mut [u32], width: Width) -> Option<Vec<(Key, Groups)>> {
    words.iter_mut().for_each(|word| *word = u32::from_le(*word));
    let skeletons = packed::skeletons(words, width)?;
    for (_, groups) in skeletons.iter().filter(|_| cfg!(target_endian = "big")) {
        // Singles are read as 16-bit values, and there the halves of a word change places.
        let (groups, rest) = words[groups.start as usize..].split_at_mut(groups.count as usize);
        let plans: usize = groups.iter().map(|&group| Group(group).plans(width)).sum();
        rest[..plans.div_ceil(2)].iter_mut().for_each(|two| *two = two.rotate_left(16));
    }
    Some(skeletons)
}

/// Enough to leave the index at most half full.
pub fn slots_for(skeletons: usize) -> usize {
    (2 * skeletons).next_power_of_two()
}

pub fn fill_slots(slots: &mut [Slot], skeletons: Vec<(Key, Groups)>) {
    for (key, groups) in skeletons {
        let mut at = home(slots, key);
        while slots[at] != Slot::default() {
            at = (at + 1) & (slots.len() - 1);
        }
        slots[at] = Slot(Slot::tag_of(key) << Slot::START_BITS | groups.start);
    }
}

/// One block with its own index. Cloning it shares its memory.
#[derive(Clone)]
pub struct IndexedPage {
    words: Arc<[u32]>,
    slots: Arc<[Slot]>,
}

impl IndexedPage {
    /// `None` if the words, as they are on disk, are no packed page.
    pub fn new(mut words: Vec<u32>, width: Width) -> Option<Self> {
        let skeletons = prepare(&mut words, width)?;
        let mut slots = vec![Slot::default(); slots_for(skeletons.len())];
        fill_slots(&mut slots, skeletons);
        words.extend([0; PADDING]);
        Some(Self { words: words.into(), slots: slots.into() })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.slots)
    }

    #[inline(always)]
    pub fn view(&self) -> PageView<'_> {
        PageView::new(&self.words, &self.slots)
    }
}

/// Prepared words, followed by their padding, and the index of their skeletons.
#[derive(Clone, Copy)]
pub struct PageView<'a> {
    words: &'a [u32],
    slots: &'a [Slot],
}

impl<'a> PageView<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u32], slots: &'a [Slot]) -> Self {
        Self { words, slots }
    }

    /// The starts of the skeletons that may be this one. The first nearly always is.
    #[inline(always)]
    fn candidates(&self, key: Key) -> impl Iterator<Item = usize> {
        let (slots, home) = (self.slots, home(self.slots, key));
        let in_turn = (home..).map(move |at| slots[at & (slots.len() - 1)]);
        let taken = in_turn.take_while(|&slot| slot != Slot::default());
        taken.filter(move |slot| slot.0 >> Slot::START_BITS == Slot::tag_of(key)).map(Slot::start)
    }

    /// A skeleton that is not in the page has no groups.
    #[inline(always)]
    fn find(&self, key: Key) -> Groups {
        for start in self.candidates(key) {
            if let &[low, high, count] = &self.words[start - HEAD_WORDS..start]
                && u64::from(high) << 32 | u64::from(low) == key.0
            {
                return Groups { start: start as u32, count };
            }
        }
        Groups::default()
    }

    #[inline(always)]
    fn prefetch_skeleton<const LINES: usize>(&self, key: Key) {
        if let Some(start) = self.candidates(key).next() {
            // The last few skeletons go without.
            let lines = self.words[start - HEAD_WORDS..].as_chunks::<LANES>().0;
            lines.first_chunk::<LINES>().into_iter().flatten().for_each(prefetch);
        }
    }

    /// Whether the position has all the singles of one of a group's plans, which start at `start`.
    #[inline(always)]
    fn follows_a_plan<S: Simd>(&self, simd: S, group: Group, start: u32, probe: &Probe) -> bool {
        let singles = &bytemuck::cast_slice(self.words)[start as usize..][..GROUP_PLANS];
        let missing = u16x32::from_slice(simd, singles) & !(probe.singles as u16);
        missing.simd_eq(0).to_bitmask() & ((1 << group.plans(probe.key.width())) - 1) != 0
    }

    /// Groups come in order of their balls in play, so the first that wins has the fewest steps.
    #[inline(always)]
    fn steps_once_fetched<S: Simd>(&self, simd: S, probe: &Probe) -> u8 {
        let (groups, width) = (self.find(probe.key), probe.key.width());
        let held = Lanes::splat(simd, Group::new(probe.totals, probe.singles).0);
        let mut first_singles = 2 * (groups.start + groups.count);
        for (start, listed) in vectors_of(groups.count as usize) {
            let needed =
                Lanes::from_slice(simd, &self.words[groups.start as usize + start..][..LANES]);
            let plans = needed >> Group::count_shift(width);
            let ends = running_sums(plans) + first_singles;
            let lacking = borrows(held, needed) & Totals::BORROWS
                | needed & !held & Group::singles_mask(width);
            let fitting = lacking.simd_eq(0).to_bitmask() & listed;
            for lane in bits(fitting as u32).map(|lane| lane as usize % LANES) {
                let group = Group(needed[lane]);
                if self.follows_a_plan(simd, group, (ends - plans)[lane], probe) {
                    return group.totals().balls().wrapping_sub(probe.length) as u8;
                }
            }
            first_singles = ends[LANES - 1];
        }
        LOST
    }

    /// The fewest steps, or [`LOST`].
    #[inline(always)]
    pub fn steps<S: Simd>(&self, simd: S, probe: &Probe) -> u8 {
        // The singles follow the groups, and fetching them now saves a wait.
        self.prefetch_skeleton::<LINES_ALONE>(probe.key);
        self.steps_once_fetched(simd, probe)
    }
}

/// One lookup of a [`LookupBatch`].
#[derive(Clone, Copy)]
struct Lookup<'a> {
    page: PageView<'a>,
    probe: Probe,
    /// Where its answer goes.
    place: usize,
}

/// Lookups that are made together. Each waits for memory twice: for its slot, and for its
/// skeleton. Both are asked for well before they are needed.
#[derive(Default)]
pub struct LookupBatch<'a>(Vec<Lookup<'a>>);

impl<'a> LookupBatch<'a> {
    #[inline(always)]
    pub fn push(&mut self, page: PageView<'a>, probe: Probe, place: usize) {
        prefetch(&page.slots[home(page.slots, probe.key)]);
        self.0.push(Lookup { page, probe, place });
    }

    /// Sets each lookup's place in `steps` to its fewest steps, and empties the batch.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, steps: &mut [u8]) {
        for at in 0..self.0.len() + AHEAD {
            if let Some(coming) = self.0.get(at) {
                coming.page.prefetch_skeleton::<LINES_IN_A_BATCH>(coming.probe.key);
            }
            if let Some(due) = self.0.get(at.wrapping_sub(AHEAD)) {
                steps[due.place] = due.page.steps_once_fetched(simd, &due.probe);
            }
        }
        self.0.clear();
    }
}

/// Each lane plus all before it.
#[inline(always)]
fn running_sums<S: Simd>(mut lanes: Lanes<S>) -> Lanes<S> {
    lanes += lanes.shift_elements_right::<1>(0);
    lanes += lanes.shift_elements_right::<2>(0);
    lanes += lanes.shift_elements_right::<4>(0);
    lanes + lanes.shift_elements_right::<8>(0)
}

/// A page's keys share their top bits, and the bottom ones are poorly mixed.
#[inline(always)]
fn home(slots: &[Slot], key: Key) -> usize {
    (key.0 >> 24) as usize & (slots.len() - 1)
}
