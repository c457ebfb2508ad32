//! Solves one slice of a layer: the unit of work.

use super::moves::UndoneMoves;
use super::rewrite::{Bounds, Rewriter};
use super::sift::PlanFilter;
use super::undo::Undo;
use crate::support::simd::{InstructionSet, Simd, prefetch, vectorised};
use crate::zuma::index::page::Page;
use crate::zuma::index::skeleton::Key;
use ahash::HashMap;

/// The plans of this many undone moves are fetched together. Nearly every list is on a page whose
/// address must be translated, and only in a burst do those waits overlap.
const PREFETCH_BURST: usize = 16;

/// One thread's buffers.
pub struct SliceSolver<const W: usize> {
    instructions: InstructionSet,
    rewriter: Rewriter<W>,
    filter: PlanFilter<W>,
    numbers: HashMap<Key, u32>,
    /// For each undone move, the number of its target.
    targets: Vec<u32>,
    /// For each target's number, its count of moves and then its place in `grouped`.
    places: Vec<u32>,
    /// The undone moves in order of target, each with the number of its share.
    grouped: Vec<(Undo, u32)>,
}

impl<const W: usize> SliceSolver<W> {
    pub fn new(bounds: Bounds, instructions: InstructionSet) -> Self {
        Self {
            instructions,
            rewriter: Rewriter::new(bounds),
            filter: PlanFilter::new(bounds),
            numbers: HashMap::default(),
            targets: Vec::new(),
            places: Vec::new(),
            grouped: Vec::new(),
        }
    }

    pub fn solve(&mut self, undone: &[UndoneMoves<'_, W>], slice: usize) -> Page<W> {
        self.group_by_target(undone, slice);
        vectorised!(self.instructions, simd => self.solve_targets(simd, undone))
    }

    #[inline(always)]
    fn solve_targets<S: Simd>(&mut self, simd: S, undone: &[UndoneMoves<'_, W>]) -> Page<W> {
        let mut page = Page::default();
        let mut done = 0;
        for undos in self.grouped.chunk_by(|one, next| one.0.target == next.0.target) {
            let key = undos[0].0.target;
            self.rewriter.candidates.clear();
            for (undo, share) in undos {
                if done % PREFETCH_BURST == 0 {
                    self.prefetch(undone, done);
                }
                done += 1;
                let share = &undone[*share as usize].share;
                self.rewriter.add(simd, undo, share.shape, share.lists, key.runs());
            }
            self.filter.sift_into(
                self.instructions,
                key,
                self.rewriter.candidates.as_slice(),
                &mut page,
            );
        }
        page
    }

    /// Fetches the starts of the lists two bursts after `done` moves, and the rest of those before.
    #[inline(always)]
    fn prefetch(&self, undone: &[UndoneMoves<'_, W>], done: usize) {
        let mut bursts = self.grouped[done..].chunks(PREFETCH_BURST).skip(1);
        for (undo, share) in bursts.next().unwrap_or_default() {
            undone[*share as usize].share.lists.prefetch_rest(undo.list);
        }
        for (undo, share) in bursts.next().unwrap_or_default() {
            undone[*share as usize].share.lists.prefetch(undo.list);
        }
    }

    /// A counting sort: there are far fewer targets than moves, so only they are compared.
    fn group_by_target(&mut self, undone: &[UndoneMoves<'_, W>], slice: usize) {
        self.numbers.clear();
        self.targets.clear();
        self.places.clear();
        for (index, share) in undone.iter().enumerate() {
            let coming = undone.get(index + 4).map_or(&[][..], |it| it.slice(slice));
            coming.iter().step_by(4).take(16).for_each(prefetch);
            for undo in share.slice(slice) {
                let number = *self.numbers.entry(undo.target).or_insert_with(|| {
                    self.places.push(0);
                    self.places.len() as u32 - 1
                });
                self.places[number as usize] += 1;
                self.targets.push(number);
            }
        }
        let mut keys: Vec<(Key, u32)> = self.numbers.drain().collect();
        keys.sort_unstable_by_key(|&(key, _)| key);
        let mut end = 0;
        for (_, number) in keys {
            end += std::mem::replace(&mut self.places[number as usize], end);
        }
        self.grouped.resize(end as usize, Default::default());
        let mut targets = self.targets.iter();
        for (index, share) in undone.iter().enumerate() {
            for (undo, &number) in share.slice(slice).iter().zip(&mut targets) {
                let place = &mut self.places[number as usize];
                self.grouped[*place as usize] = (*undo, index as u32);
                *place += 1;
            }
        }
    }
}
