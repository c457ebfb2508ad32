//! Answers from a packed page, which is never unpacked for that.

use super::packed::{self, GROUP_PLANS, Group, Groups};
use super::probe::Probe;
use super::skeleton::Key;
use super::totals::borrows;
use crate::simd::*;
use fearless_simd::u16x32;
use std::sync::Arc;

/// Higher than the steps of any win.
pub const LOST: u8 = u8::MAX;
/// How far ahead of its work a batch fetches.
const AHEAD: usize = 16;
/// How many cache lines of a skeleton a lone lookup fetches at once.
const LINES_AHEAD: usize = 12;

/// A packed page with a hash index of its skeletons.
#[derive(Clone)]
pub struct IndexedPage {
    /// Padded, so that a vector can be read from anywhere in the page.
    words: Arc<[u32]>,
    /// Open addressing, at most half full.
    slots: Arc<[(Key, Groups)]>,
}

// The singles of a group are read as one `u16x32`, which the padding must cover.
const _: () = assert!(GROUP_PLANS == 32);
const _: () = assert!(GROUP_PLANS * size_of::<u16>() <= IndexedPage::PADDING * size_of::<u32>());
// `running_sums` is written out for this many lanes.
const _: () = assert!(LANES == 16);
// Steps are a difference of totals.
const _: () = assert!(super::totals::Totals::FIELD < LOST as u32);

impl IndexedPage {
    const PADDING: usize = LANES;

    /// `None` if the words are no packed page.
    #[inline(always)]
    pub fn new(mut words: Vec<u32>) -> Option<Self> {
        let skeletons = packed::skeletons(&words)?;
        let mut slots: Box<[_]> =
            vec![Default::default(); (2 * skeletons.len()).next_power_of_two()].into();
        for (key, groups) in skeletons {
            slots[slot_of(&slots, key)] = (key, groups);
            if cfg!(target_endian = "big") {
                // Singles are read as 16-bit values, and there the halves of a word change places.
                let (groups, rest) =
                    words[groups.start as usize..].split_at_mut(groups.count as usize);
                let plans: usize = groups.iter().map(|&group| Group(group).plans()).sum();
                rest[..plans.div_ceil(2)].iter_mut().for_each(|two| *two = two.rotate_left(16));
            }
        }
        words.reserve_exact(Self::PADDING);
        words.extend([0; Self::PADDING]);
        Some(Self { words: words.into(), slots: slots.into() })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.slots)
    }

    /// A skeleton that is not in the page has no groups.
    #[inline(always)]
    fn find(&self, key: Key) -> Groups {
        self.slots[slot_of(&self.slots, key)].1
    }

    /// A few cache lines hold the groups of most skeletons.
    #[inline(always)]
    fn prefetch_groups(&self, Groups { start, count }: Groups) {
        let last = (count as usize).saturating_sub(1);
        for offset in [0, last.min(LANES), last.min(2 * LANES), last] {
            prefetch(&self.words[start as usize + offset]);
        }
    }

    /// Shows `found` the groups a vector at a time, with where their singles start in the page,
    /// and the lanes whose totals the position has.
    #[inline(always)]
    fn scan_groups<S: Simd>(
        &self,
        simd: S,
        groups: Groups,
        probe: &Probe,
        mut found: impl FnMut(Lanes<S>, Lanes<S>, u64),
    ) {
        let held = Lanes::splat(simd, Group::new(probe.totals, probe.singles).0);
        let mut first_singles = 2 * (groups.start + groups.count);
        for (start, listed) in vectors_of(groups.count as usize) {
            let needed =
                Lanes::from_slice(simd, &self.words[groups.start as usize + start..][..LANES]);
            let plans = needed >> Group::COUNT_SHIFT;
            let ends = running_sums(plans) + first_singles;
            found(
                needed,
                ends - plans,
                (borrows(held, needed) & Group::BORROWS).simd_eq(0).to_bitmask() & listed,
            );
            first_singles = ends[LANES - 1];
        }
    }

    #[inline(always)]
    fn singles(&self, start: u32) -> &[u16] {
        &bytemuck::cast_slice(&self.words)[start as usize..][..GROUP_PLANS]
    }

    /// The group's steps if the position has all the singles of one of its plans, or [`LOST`].
    #[inline(always)]
    fn steps_by<S: Simd>(&self, simd: S, group: Group, start: u32, probe: &Probe) -> u8 {
        let missing = u16x32::from_slice(simd, self.singles(start)) & !(probe.singles as u16);
        let fitting = missing.simd_eq(0).to_bitmask() & ((1 << group.plans()) - 1);
        let steps = group.totals().balls().wrapping_sub(probe.length) as u8;
        std::hint::select_unpredictable(fitting != 0, steps, LOST)
    }

    /// The fewest steps, or [`LOST`].
    #[inline(always)]
    pub fn steps<S: Simd>(&self, simd: S, probe: &Probe) -> u8 {
        let (groups, mut fewest) = (self.find(probe.key), LOST);
        // The singles follow the groups, and fetching them now saves a wait.
        let words = &self.words[groups.start as usize..];
        words.iter().step_by(LANES).take(LINES_AHEAD.min(groups.count as usize)).for_each(prefetch);
        self.scan_groups(
            simd,
            groups,
            probe,
            #[inline(always)]
            |groups, starts, fitting| {
                for lane in bits(fitting as u32).map(|lane| lane as usize % LANES) {
                    fewest =
                        fewest.min(self.steps_by(simd, Group(groups[lane]), starts[lane], probe));
                }
            },
        );
        fewest
    }
}

/// One lookup of a [`LookupBatch`].
#[derive(Clone, Copy)]
struct Lookup<'a> {
    page: &'a IndexedPage,
    probe: Probe,
    groups: Groups,
    /// Where its answer goes.
    place: usize,
}

/// Lookups that are made together. Each waits for memory three times: for its slot, its groups
/// and their singles. Each of these is asked for well before it is needed.
#[derive(Default)]
pub struct LookupBatch<'a> {
    lookups: Vec<Lookup<'a>>,
    /// The groups whose totals fit, where their singles start, and their lookups.
    fitting: [LaneList; 3],
}

impl<'a> LookupBatch<'a> {
    #[inline(always)]
    pub fn push(&mut self, page: &'a IndexedPage, probe: Probe, place: usize) {
        prefetch(&page.slots[home(&page.slots, probe.key)]);
        self.lookups.push(Lookup { page, probe, groups: Groups::default(), place });
    }

    /// Lowers each lookup's place in `steps` to its fewest steps, and empties the batch.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, steps: &mut [u8]) {
        let (lookups, [groups, starts, owners]) = (&mut self.lookups, &mut self.fitting);
        for at in 0..lookups.len() + AHEAD {
            if let Some(coming) = lookups.get_mut(at) {
                coming.groups = coming.page.find(coming.probe.key);
                coming.page.prefetch_groups(coming.groups);
            }
            let Some(due) = lookups.get(at.wrapping_sub(AHEAD)) else { continue };
            due.page.scan_groups(
                simd,
                due.groups,
                &due.probe,
                #[inline(always)]
                |their_groups, their_starts, fitting| {
                    groups.push_chosen(their_groups, fitting);
                    starts.push_chosen(their_starts, fitting);
                    owners.push_chosen(Lanes::splat(simd, (at - AHEAD) as u32), fitting);
                },
            );
        }
        let [groups, starts, owners] = self.fitting.each_ref().map(LaneList::as_slice);
        for at in 0..groups.len() + AHEAD {
            if let Some(&owner) = owners.get(at) {
                let singles = lookups[owner as usize].page.singles(starts[at]);
                [0, GROUP_PLANS - 1].into_iter().for_each(|end| prefetch(&singles[end]));
            }
            let Some(due) = at.checked_sub(AHEAD) else { continue };
            let Lookup { page, probe, place, .. } = &lookups[owners[due] as usize];
            steps[*place] =
                steps[*place].min(page.steps_by(simd, Group(groups[due]), starts[due], probe));
        }
        lookups.clear();
        self.fitting.iter_mut().for_each(LaneList::clear);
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
fn home(slots: &[(Key, Groups)], key: Key) -> usize {
    (key.0 >> 24) as usize & (slots.len() - 1)
}

/// The slot that holds `key`, or the empty one where it belongs.
#[inline(always)]
fn slot_of(slots: &[(Key, Groups)], key: Key) -> usize {
    let mut slot = home(slots, key);
    while slots[slot].0 != key && slots[slot].1.count != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}
