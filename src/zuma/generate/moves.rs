//! The undone moves that lead into one layer, generated a share at a time and sorted by slice.

use super::layer::{Layer, PlanLists, SolvedSkeleton};
use super::rewrite::Bounds;
use super::undo::{EarlierSkeletons, Kind, Shape, Undo, each_move};
use crate::simd::{InstructionSet, vectorised};
use std::ops::Range;

/// About how many undone moves are made together: few enough to sort in the cache.
const MOVES_PER_SHARE: usize = 1 << 16;

/// A share of the work: some solved skeletons, and the shape of move to undo from them.
#[derive(Clone, Copy)]
pub struct MovesToUndo<'a> {
    pub shape: Shape,
    pub lists: &'a PlanLists,
    skeletons: &'a [SolvedSkeleton],
    /// No fewer than the moves that it gives.
    pub most_moves: usize,
}

/// All the moves that lead back to skeletons of `runs` runs.
///
/// `same` holds the layers within the same bounds. `lower` holds those with three balls fewer,
/// which is the least that a cascade takes.
pub fn moves_to_undo<'a>(
    runs: u32,
    bounds: Bounds,
    same: &'a [Layer],
    lower: &'a [Layer],
) -> Vec<MovesToUndo<'a>> {
    let quiet =
        [(Kind::NewRun, bounds.rule.starts_runs()), (Kind::SplitPair, bounds.rule.splits_pairs())];
    let quiet = quiet.into_iter().filter(|&(_, allowed)| allowed).map(|(kind, _)| (kind, 0, same));
    let cascades = (1..=runs.div_ceil(2))
        .flat_map(|depth| [(Kind::Cascade, depth, lower), (Kind::CascadeInPair, depth, lower)]);
    let mut shares = Vec::new();
    for (kind, depth, layers) in quiet.chain(cascades) {
        let shape = Shape { kind, depth };
        let (out, into) = shape.runs_out_and_in();
        let Some(later_runs) = (runs + out).checked_sub(into) else { continue };
        let moves_each = (later_runs as usize + 1) << (2 * depth);
        for lists in layers.get(later_runs as usize).iter().flat_map(|layer| &layer.parts) {
            shares.extend(lists.skeletons.chunks(MOVES_PER_SHARE.div_ceil(moves_each)).map(
                |skeletons| MovesToUndo {
                    shape,
                    lists,
                    skeletons,
                    most_moves: skeletons.len() * moves_each,
                },
            ));
        }
    }
    shares
}

/// The moves of one share, undone, whose targets fall into a range of slices.
pub struct UndoneMoves<'a> {
    pub share: MovesToUndo<'a>,
    undos: Box<[Undo]>,
    first_slice: usize,
    starts: Box<[u32]>,
}

impl<'a> UndoneMoves<'a> {
    /// `scratch` only saves an allocation.
    pub fn generate(
        share: MovesToUndo<'a>,
        runs: u32,
        bounds: Bounds,
        (slice_bits, slices): (u32, Range<usize>),
        instructions: InstructionSet,
        scratch: &mut Vec<Undo>,
    ) -> Self {
        scratch.clear();
        let mut earlier = EarlierSkeletons::new();
        let mut drain =
            |all: &mut EarlierSkeletons| vectorised!(instructions, _ => all.drain(runs, scratch));
        for later in share.skeletons.iter().filter(|later| bounds.admit(later, share.shape)) {
            each_move(&later.key.skeleton(), share.shape, |sets, site| {
                if earlier.push(later, sets, site) {
                    drain(&mut earlier);
                }
            });
        }
        drain(&mut earlier);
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
        Self { share, undos, first_slice: slices.start, starts: starts.into() }
    }

    #[inline(always)]
    pub fn slice(&self, slice: usize) -> &[Undo] {
        let slot = slice - self.first_slice;
        &self.undos[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}
