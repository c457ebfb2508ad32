//! The undone moves that lead into one layer, generated in bundles and sorted by slice.

use super::layer::{Layer, Shelf, Source};
use super::rewrite::Bounds;
use super::undo::{Batch, Kind, Shape, Undo, each_move};
use crate::simd::{InstructionSet, vectorised};
use std::ops::Range;

/// About how many undone moves one bundle holds: few enough to sort in the cache.
const MOVES_PER_BUNDLE: usize = 1 << 16;

/// Some sources of one shelf, and the shape of move to undo from them.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub shape: Shape,
    pub shelf: &'a Shelf,
    sources: &'a [Source],
    /// No fewer than the moves that it gives.
    pub most_moves: usize,
}

/// Every origin of moves that lead back to skeletons of `runs` runs.
///
/// `same` holds the layers within the same bounds. `lower` holds those with three balls fewer,
/// which is the least that a cascade takes.
pub fn origins<'a>(
    runs: u32,
    bounds: Bounds,
    same: &'a [Layer],
    lower: &'a [Layer],
) -> Vec<Origin<'a>> {
    let quiet =
        [(Kind::NewRun, bounds.rule.starts_runs()), (Kind::SplitPair, bounds.rule.splits_pairs())];
    let quiet = quiet.into_iter().filter(|&(_, allowed)| allowed).map(|(kind, _)| (kind, 0, same));
    let cascades = (1..=runs.div_ceil(2))
        .flat_map(|depth| [(Kind::Cascade, depth, lower), (Kind::CascadeInPair, depth, lower)]);
    let mut origins = Vec::new();
    for (kind, depth, layers) in quiet.chain(cascades) {
        let shape = Shape { kind, depth };
        let (out, into) = shape.runs_out_and_in();
        let Some(later_runs) = (runs + out).checked_sub(into) else { continue };
        let moves_each = (later_runs as usize + 1) << (2 * depth);
        for shelf in layers.get(later_runs as usize).iter().flat_map(|layer| &layer.shelves) {
            origins.extend(shelf.sources.chunks(MOVES_PER_BUNDLE.div_ceil(moves_each)).map(
                |sources| Origin { shape, shelf, sources, most_moves: sources.len() * moves_each },
            ));
        }
    }
    origins
}

/// The undone moves of one origin that fall into a range of slices.
pub struct Bundle<'a> {
    pub origin: Origin<'a>,
    undos: Box<[Undo]>,
    first_slice: usize,
    starts: Box<[u32]>,
}

impl<'a> Bundle<'a> {
    /// `scratch` only saves an allocation.
    pub fn generate(
        origin: Origin<'a>,
        runs: u32,
        bounds: Bounds,
        (slice_bits, slices): (u32, Range<usize>),
        instructions: InstructionSet,
        scratch: &mut Vec<Undo>,
    ) -> Self {
        scratch.clear();
        let mut batch = Batch::new();
        let mut drain =
            |batch: &mut Batch| vectorised!(instructions, _ => batch.drain(runs, scratch));
        for source in origin.sources.iter().filter(|source| bounds.admit(source, origin.shape)) {
            each_move(&source.key.skeleton(), origin.shape, |sets, site| {
                if batch.push(source, sets, site) {
                    drain(&mut batch);
                }
            });
        }
        drain(&mut batch);
        if slices.len() < 1 << slice_bits {
            scratch.retain(|undo| slices.contains(&undo.target.slice(slice_bits)));
        }

        let slot = |undo: &Undo| undo.target.slice(slice_bits) - slices.start;
        let mut starts = vec![0_u32; slices.len() + 1];
        scratch.iter().for_each(|undo| starts[slot(undo)] += 1);
        (1..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        let mut undos: Box<[Undo]> = scratch.as_slice().into();
        for undo in scratch.iter().rev() {
            starts[slot(undo)] -= 1;
            undos[starts[slot(undo)] as usize] = *undo;
        }
        Self { origin, undos, first_slice: slices.start, starts: starts.into() }
    }

    #[inline(always)]
    pub fn slice(&self, slice: usize) -> &[Undo] {
        let slot = slice - self.first_slice;
        &self.undos[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}
