//! The solved skeletons of one number of runs, kept for undoing moves from them.

use crate::support::simd::{LANES, prefetch};
use crate::zuma::Limits;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Key;

/// The size that the parts of a [`Layer`] grow to.
const PART_WORDS: usize = 1 << 22;

/// A skeleton that has plans with a ball to spare.
#[derive(Clone, Copy)]
pub struct SolvedSkeleton {
    pub key: Key,
    /// Where its list starts in its [`PlanLists`].
    pub list: u32,
    pub fewest_balls: u8,
}

const _: () = assert!(Limits::MOST_TOGETHER <= u8::MAX as usize);
const _: () = assert!(PART_WORDS <= u32::MAX as usize);

/// Solved skeletons, each with the list of its plans.
#[derive(Default)]
pub struct PlanLists<const W: usize> {
    pub skeletons: Vec<SolvedSkeleton>,
    /// Each list is its length and then its plans. Padding lets kernels read whole chunks.
    words: Vec<u32>,
}

impl<const W: usize> PlanLists<W> {
    /// Keeps the plans whose hand can still grow.
    #[inline(always)]
    pub fn of(page: &Page<W>, max_hand: u32) -> Self {
        let (mut skeletons, mut words) = (Vec::new(), vec![0; page.words().len() + W * LANES]);
        let mut list = 0;
        for (key, plans) in page.skeletons() {
            let mut end = list + 1;
            for plan in plans {
                words[end..end + W].copy_from_slice(&plan.0);
                end += W * usize::from(plan.steps() < max_hand);
            }
            if end > list + 1 {
                words[list] = ((end - list - 1) / W) as u32;
                skeletons.push(SolvedSkeleton {
                    key,
                    list: list as u32,
                    fewest_balls: bytemuck::cast_slice::<_, Plan<W>>(&words[list + 1..end])[0]
                        .balls(key.runs()) as u8,
                });
                list = end;
            }
        }
        Self { skeletons: skeletons.as_slice().into(), words: words[..list + W * LANES].into() }
    }

    /// Starts to load the start of a list.
    #[inline(always)]
    pub fn prefetch(&self, list: u32) {
        for line in 0..2 {
            prefetch(&self.words[(list as usize + line * LANES).min(self.words.len() - 1)]);
        }
    }

    /// Starts to load the rest of a list whose start is loaded, or as much as is worth it.
    #[inline(always)]
    pub fn prefetch_rest(&self, list: u32) {
        let words: &[u32] = bytemuck::cast_slice(self.plans(list).0);
        for line in 2..(words.len() / LANES + 1).min(16) {
            prefetch(&words[line * LANES - 1]);
        }
    }

    /// A list's plans, padded to whole vectors, and their number.
    #[inline(always)]
    pub fn plans(&self, list: u32) -> (&[Plan<W>], usize) {
        let len = self.words[list as usize] as usize;
        (
            bytemuck::cast_slice(
                &self.words[list as usize + 1..][..W * len.next_multiple_of(LANES)],
            ),
            len,
        )
    }
}

/// The solved skeletons of one number of runs, in large parts that never have to move.
#[derive(Default)]
pub struct Layer<const W: usize> {
    pub parts: Vec<PlanLists<W>>,
}

impl<const W: usize> Layer<W> {
    pub fn append(&mut self, unit: &PlanLists<W>) {
        let room = |part: &PlanLists<W>| part.words.capacity() - part.words.len();
        if self.parts.last().is_none_or(|last| room(last) < unit.words.len()) {
            // Parts start small, since `ulimit -v` counts what a small layer would never fill.
            let planned = PART_WORDS >> 6_usize.saturating_sub(self.parts.len());
            let words = Vec::with_capacity(planned.max(unit.words.len()));
            self.parts.push(PlanLists { skeletons: Vec::new(), words });
        }
        if let Some(part) = self.parts.last_mut() {
            let start = part.words.len() as u32;
            part.skeletons.extend(
                unit.skeletons.iter().map(|it| SolvedSkeleton { list: start + it.list, ..*it }),
            );
            part.words.extend_from_slice(&unit.words);
        }
    }

    pub fn bytes(&self) -> usize {
        let bytes =
            |part: &PlanLists<W>| size_of_val(&part.skeletons[..]) + size_of_val(&part.words[..]);
        self.parts.iter().map(bytes).sum()
    }
}
