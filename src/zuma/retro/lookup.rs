//! A page with a hash index of its skeletons, for answering queries.

use super::page::{HEAD_WORDS, Page};
use super::probe::Probe;
use super::skeleton::Key;
use crate::vectors::{LANES, Simd, prefetch};

/// How many cache lines of a list are fetched ahead.
const LINES_AHEAD: usize = 16;

/// Where a skeleton's plans are. It is empty for a skeleton that has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    start: u32,
    len: u32,
}

pub struct IndexedPage {
    words: Box<[u32]>,
    /// Open addressing, at most half full.
    slots: Box<[(Key, List)]>,
}

impl IndexedPage {
    pub fn new(page: Page) -> Self {
        let slot_count = (2 * page.skeletons().count()).next_power_of_two();
        let mut slots: Box<[(Key, List)]> = vec![Default::default(); slot_count].into();
        let mut start = 0;
        for (key, plans) in page.skeletons() {
            start += HEAD_WORDS;
            let slot = slot_of(&slots, key);
            slots[slot] = (key, List { start: start as u32, len: plans.len() as u32 });
            start += plans.len();
        }
        let mut words = page.into_words();
        words.reserve_exact(LANES);
        words.extend([0; LANES]);
        Self { words: words.into(), slots }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.slots)
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, key: Key) {
        prefetch(&self.slots[home(&self.slots, key)]);
    }

    #[inline(always)]
    pub fn find(&self, key: Key) -> List {
        self.slots[slot_of(&self.slots, key)].1
    }

    #[inline(always)]
    pub fn prefetch_list(&self, list: List) {
        let words = &self.words[list.start as usize..][..list.len as usize];
        words.iter().step_by(LANES).take(LINES_AHEAD).for_each(prefetch);
    }

    #[inline(always)]
    pub fn steps<S: Simd>(&self, simd: S, list: List, probe: &Probe) -> Option<u8> {
        probe.first_fit(simd, &self.words[list.start as usize..], list.len as usize)
    }
}

/// A page's keys share their top bits, and the bottom ones are poorly mixed.
#[inline(always)]
fn home(slots: &[(Key, List)], key: Key) -> usize {
    (key.0 >> 24) as usize & (slots.len() - 1)
}

/// The slot that holds `key`, or the empty one where it belongs.
#[inline(always)]
fn slot_of(slots: &[(Key, List)], key: Key) -> usize {
    let mut slot = home(slots, key);
    while slots[slot].0 != key && slots[slot].1.len != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}
