//! The undone moves that lead into one layer, generated a share at a time and sorted by slice.

use super::layer::{Layer, PlanLists, SolvedSkeleton};
use super::rewrite::Bounds;
use super::undo::{EarlierSkeletons, Kind, Shape, Undo, each_move};
use crate::support::simd::{InstructionSet, vectorised};
use std::ops::Range;

/// About how many undone moves are made together: few enough to sort in the cache.
const MOVES_PER_SHARE: usize = 1 << 16;

/// A shape of move, and the layer that it is undone from.
#[derive(Clone, Copy)]
pub struct Source {
    pub shape: Shape,
    pub later_runs: u32,
}

impl Source {
    /// All the moves that lead back to skeletons of `runs` runs.
    pub fn all(runs: u32, bounds: Bounds) -> impl Iterator<Item = Self> {
        let quiet = [
            (Kind::NewRun, bounds.rule.starts_runs()),
            (Kind::SplitPair, bounds.rule.splits_pairs()),
        ];
        let quiet = quiet.into_iter().filter(|&(_, allowed)| allowed).map(|(kind, _)| (kind, 0));
        let cascades = (1..=runs.div_ceil(2))
            .flat_map(|depth| [(Kind::Cascade, depth), (Kind::CascadeInPair, depth)]);
        quiet.chain(cascades).filter_map(move |(kind, depth)| {
            let shape = Shape { kind, depth };
            let (out, into) = shape.runs_out_and_in();
            Some(Self { shape, later_runs: (runs + out).checked_sub(into)? })
        })
    }

    /// Whether the layer is in the stage with three balls fewer, which is the least that a cascade
    /// takes. Otherwise it is within the same bounds.
    pub fn is_a_stage_down(self) -> bool {
        self.shape.depth > 0
    }

    /// Cuts the work on some of the layer's skeletons into shares.
    pub fn shares<const W: usize>(
        self,
        lists: &PlanLists<W>,
    ) -> impl Iterator<Item = MovesToUndo<'_, W>> {
        let moves_each = (self.later_runs as usize + 1) << (2 * self.shape.depth);
        lists.skeletons.chunks(MOVES_PER_SHARE.div_ceil(moves_each)).map(move |skeletons| {
            MovesToUndo {
                shape: self.shape,
                lists,
                skeletons,
                most_moves: skeletons.len() * moves_each,
            }
        })
    }
}

/// A share of the work: some solved skeletons, and the shape of move to undo from them.
#[derive(Clone, Copy)]
pub struct MovesToUndo<'a, const W: usize> {
    pub shape: Shape,
    pub lists: &'a PlanLists<W>,
    skeletons: &'a [SolvedSkeleton],
    /// No fewer than the moves that it gives.
    pub most_moves: usize,
}

/// The shares of all the moves that lead back to skeletons of `runs` runs. `same` and `lower` hold
/// the layers of this stage and of the one before.
pub fn moves_to_undo<'a, const W: usize>(
    runs: u32,
    bounds: Bounds,
    same: &'a [Layer<W>],
    lower: &'a [Layer<W>],
) -> Vec<MovesToUndo<'a, W>> {
    let shares = |source: Source| {
        let layer =
            if source.is_a_stage_down() { lower } else { same }.get(source.later_runs as usize);
        layer.into_iter().flat_map(|layer| &layer.parts).flat_map(move |lists| source.shares(lists))
    };
    Source::all(runs, bounds).flat_map(shares).collect()
}

impl<const W: usize> MovesToUndo<'_, W> {
    /// Sets `undos` to the share's moves, whose targets have `runs` runs.
    pub fn undo(
        self,
        runs: u32,
        bounds: Bounds,
        instructions: InstructionSet,
        undos: &mut Vec<Undo>,
    ) {
        undos.clear();
        let mut earlier = EarlierSkeletons::new();
        let mut drain = |all: &mut EarlierSkeletons| vectorised!(instructions, _ => all.drain::<W>(runs, undos));
        for later in self.skeletons.iter().filter(|later| bounds.admit(later, self.shape)) {
            each_move(&later.key.skeleton(), self.shape, |sets, site| {
                if earlier.push(later, sets, site) {
                    drain(&mut earlier);
                }
            });
        }
        drain(&mut earlier);
    }
}

/// The moves of one share, undone, whose targets fall into a range of slices.
pub struct UndoneMoves<'a, const W: usize> {
    pub share: MovesToUndo<'a, W>,
    undos: Box<[Undo]>,
    first_slice: usize,
    starts: Box<[u32]>,
}

impl<'a, const W: usize> UndoneMoves<'a, W> {
    /// `scratch` only saves an allocation.
    pub fn generate(
        share: MovesToUndo<'a, W>,
        runs: u32,
        bounds: Bounds,
        (slice_bits, slices): (u32, Range<usize>),
        instructions: InstructionSet,
        scratch: &mut Vec<Undo>,
    ) -> Self {
        share.undo(runs, bounds, instructions, scratch);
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
