//! The enumerator's work on a layer in two halves, for processes that share only files.
//!
//! [`Scatter`] undoes the moves from some solved skeletons, and sorts the candidates that they give
//! by slice. [`Gather`] sifts the candidates of one slice. Neither ever holds a layer.

use super::layer::PlanLists;
use super::moves::{MovesToUndo, Source};
use super::rewrite::{Bounds, Rewriter};
use super::sift::PlanFilter;
use super::undo::Undo;
use super::unit::{slice_bits, slice_count};
use crate::error::Result;
use crate::support::simd::{InstructionSet, Simd, prefetch, vectorised};
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Key;
use std::ops::Range;

/// A *parcel* is a page of candidates for one slice, whose skeletons are in no order and may
/// repeat. It ends once it has this many words, and so does a skeleton's part of it.
const WORDS_A_PARCEL: usize = 1 << 18;

/// Takes each parcel with its slice.
pub type Post<'a, const W: usize> = &'a mut dyn FnMut(usize, &Page<W>) -> Result<()>;

pub struct Scatter<const W: usize> {
    runs: u32,
    slices: Range<usize>,
    bounds: Bounds,
    instructions: InstructionSet,
    rewriter: Rewriter<W>,
    /// The candidates since the last posting, as they were found.
    found: Page<W>,
    most_words: usize,
    /// For each slice, where its skeletons start in `found`.
    starts: Vec<Vec<u32>>,
}

impl<const W: usize> Scatter<W> {
    /// For some slices of the layer of `runs` runs. It posts its candidates whenever they fill `bytes`.
    pub fn new(
        runs: u32,
        slices: Range<usize>,
        bounds: Bounds,
        instructions: InstructionSet,
        bytes: usize,
    ) -> Self {
        let (most_words, starts) =
            (bytes / 4, vec![Vec::new(); slice_count(Plan::<W>::WIDTH, runs)]);
        let found = Page::from_words(Vec::with_capacity(most_words + W * WORDS_A_PARCEL));
        Self {
            runs,
            slices,
            bounds,
            instructions,
            rewriter: Rewriter::new(bounds),
            found,
            most_words,
            starts,
        }
    }

    /// Undoes some moves from a page of the layer that they all have as their source.
    pub fn add(&mut self, page: &Page<W>, sources: &[Source], post: Post<'_, W>) -> Result<()> {
        let (lists, mut undos) = (PlanLists::of(page, self.bounds.max_hand), Vec::new());
        for share in sources.iter().flat_map(|source| source.shares(&lists)) {
            share.undo(self.runs, self.bounds, self.instructions, &mut undos);
            let bits = slice_bits(Plan::<W>::WIDTH, self.runs);
            undos.retain(|undo| self.slices.contains(&undo.target.slice(bits)));
            let mut rest = &undos[..];
            while !rest.is_empty() {
                rest = vectorised!(self.instructions, simd => self.rewrite(simd, share, rest));
                if self.found.words().len() >= self.most_words {
                    self.flush(post)?;
                }
            }
        }
        Ok(())
    }

    /// Goes on until there is no room, and returns the moves that are left.
    #[inline(always)]
    fn rewrite<'a, S: Simd>(
        &mut self,
        simd: S,
        share: MovesToUndo<'_, W>,
        mut undos: &'a [Undo],
    ) -> &'a [Undo] {
        let bits = slice_bits(Plan::<W>::WIDTH, self.runs);
        while self.found.words().len() < self.most_words
            && let Some(undo) = undos.split_off_first()
        {
            self.rewriter.candidates.clear();
            self.rewriter.add(simd, undo, share.shape, share.lists, self.runs);
            for candidates in self.rewriter.candidates.as_slice().chunks(WORDS_A_PARCEL) {
                self.starts[undo.target.slice(bits)].push(self.found.words().len() as u32);
                self.found.push(undo.target, candidates);
            }
        }
        undos
    }

    /// Posts what it holds, in order of slice.
    pub fn flush(&mut self, post: Post<'_, W>) -> Result<()> {
        let mut parcel = Page::default();
        for (slice, starts) in self.starts.iter_mut().enumerate() {
            for (at, &start) in starts.iter().enumerate() {
                starts
                    .get(at + 8)
                    .inspect(|&&coming| prefetch(&self.found.words()[coming as usize]));
                parcel.copy_skeleton(&self.found, start as usize);
                if parcel.words().len() >= WORDS_A_PARCEL || at + 1 == starts.len() {
                    post(slice, &parcel)?;
                    parcel.clear();
                }
            }
            starts.clear();
        }
        self.found.clear();
        Ok(())
    }
}

pub struct Gather<const W: usize> {
    instructions: InstructionSet,
    filter: PlanFilter<W>,
}

impl<const W: usize> Gather<W> {
    pub fn new(bounds: Bounds, instructions: InstructionSet) -> Self {
        Self { instructions, filter: PlanFilter::new(bounds) }
    }

    /// The plans of a slice, from all of its parcels one after another.
    pub fn solve(&mut self, parcels: &Page<W>) -> Page<W> {
        let mut found: Vec<(Key, &[Plan<W>])> = parcels.skeletons().collect();
        found.sort_unstable_by_key(|&(key, _)| key);
        let (mut page, mut candidates) = (Page::default(), Vec::new());
        for alike in found.chunk_by(|one, next| one.0 == next.0) {
            candidates.clear();
            alike.iter().for_each(|(_, plans)| candidates.extend_from_slice(plans));
            self.filter.sift_into(self.instructions, alike[0].0, &candidates, &mut page);
        }
        page
    }
}
