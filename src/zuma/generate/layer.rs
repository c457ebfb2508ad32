//! The solved skeletons of one number of runs, kept for undoing moves from them.

use crate::simd::{LANES, prefetch};
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Key;

/// A skeleton that has plans with a ball to spare.
#[derive(Clone, Copy)]
pub struct Source {
    pub key: Key,
    /// Where its list starts in its shelf.
    pub list: u32,
    pub fewest_balls: u8,
}

/// Sources, and their plans.
#[derive(Default)]
pub struct Shelf {
    pub sources: Vec<Source>,
    /// Each list is its length and then its plans. Padding lets kernels read whole chunks.
    lists: Vec<u32>,
}

impl Shelf {
    /// Keeps the plans whose hand can still grow.
    #[inline(always)]
    pub fn of(page: &Page, max_hand: u32) -> Self {
        let (mut sources, mut lists) = (Vec::new(), vec![0; page.words().len() + LANES]);
        let mut list = 0;
        for (key, plans) in page.skeletons() {
            let mut end = list + 1;
            for plan in plans {
                lists[end] = plan.0;
                end += usize::from(plan.steps() < max_hand);
            }
            if end > list + 1 {
                lists[list] = (end - list - 1) as u32;
                sources.push(Source {
                    key,
                    list: list as u32,
                    fewest_balls: Plan(lists[list + 1]).balls(key.runs()) as u8,
                });
                list = end;
            }
        }
        Self { sources: sources.as_slice().into(), lists: lists[..list + LANES].into() }
    }

    /// Starts to load the start of a list.
    #[inline(always)]
    pub fn prefetch(&self, list: u32) {
        for line in 0..3 {
            prefetch(&self.lists[(list as usize + line * LANES).min(self.lists.len() - 1)]);
        }
    }

    /// A list's plans, padded to whole vectors, and their number.
    #[inline(always)]
    pub fn plans(&self, list: u32) -> (&[u32], usize) {
        let len = self.lists[list as usize] as usize;
        (&self.lists[list as usize + 1..][..len.next_multiple_of(LANES)], len)
    }
}

/// The sources that have one number of runs, on a few large shelves.
#[derive(Default)]
pub struct Layer {
    pub shelves: Vec<Shelf>,
}

impl Layer {
    const SHELF_WORDS: usize = 1 << 22;

    pub fn append(&mut self, unit: &Shelf) {
        let room = |shelf: &Shelf| shelf.lists.capacity() - shelf.lists.len();
        if self.shelves.last().is_none_or(|last| room(last) < unit.lists.len()) {
            let lists = Vec::with_capacity(Self::SHELF_WORDS.max(unit.lists.len()));
            self.shelves.push(Shelf { sources: Vec::new(), lists });
        }
        if let Some(shelf) = self.shelves.last_mut() {
            let start = shelf.lists.len() as u32;
            shelf
                .sources
                .extend(unit.sources.iter().map(|it| Source { list: start + it.list, ..*it }));
            shelf.lists.extend_from_slice(&unit.lists);
        }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |shelf: &Shelf| size_of_val(&shelf.sources[..]) + size_of_val(&shelf.lists[..]);
        self.shelves.iter().map(bytes).sum()
    }
}
