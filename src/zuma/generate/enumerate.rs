//! The order of work: stages of three more balls, layers of one run fewer, and slices of a layer.

use super::layer::{Layer, PlanLists};
use super::moves::{UndoneMoves, moves_to_undo};
use super::rewrite::Bounds;
use super::slice::SliceSolver;
use super::undo::Undo;
use crate::error::Result;
use crate::parallel::in_order;
use crate::simd::InstructionSet;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::{Key, most_runs};
use crate::zuma::{Limits, Rule};
use rayon::prelude::*;
use std::ops::Range;

/// The skeletons of one number of runs whose keys start alike. Its plans depend on earlier
/// units only, and never on threads or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub runs: u32,
    pub slice: usize,
}

/// A layer has 2^this slices. The number follows the count of skeletons, up to 1024.
fn slice_bits(runs: u32) -> u32 {
    (2 * runs).saturating_sub(15).min(10)
}

impl Unit {
    /// The keys that belong to the unit.
    pub fn keys(self) -> Range<Key> {
        let start = |slice| Key::first_of_slice(self.runs, slice_bits(self.runs), slice);
        start(self.slice)..start(self.slice + 1)
    }
}

/// Where the units of the last stage go.
pub trait Sink: Sync {
    /// What [`Sink::prepare`] makes of a unit.
    type Prepared: Send;
    /// A thread's buffers for [`Sink::prepare`].
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Runs on any thread, in any order.
    fn prepare(
        &self,
        scratch: &mut Self::Scratch,
        unit: Unit,
        page: Page,
    ) -> Result<Self::Prepared>;

    /// Gets the digests in order of key, with the share of all work that is done.
    fn accept(&self, prepare: Self::Prepared, done: f64) -> Result<()>;

    /// How many units, from the first, an earlier run has finished.
    fn finished_units(&self) -> usize {
        0
    }

    /// The pages of one of those units.
    fn recall(&self, _unit: Unit) -> Result<Vec<Page>> {
        Ok(Vec::new())
    }
}

/// Finds every plan within some limits, backwards from the empty board.
#[derive(Clone, Copy, Debug)]
pub struct Enumerator {
    pub limits: Limits,
    pub rule: Rule,
    pub instructions: InstructionSet,
    /// The bytes that solved layers and undone moves may fill. With less, it makes more passes.
    pub memory: u64,
}

impl Enumerator {
    /// The most passes over one layer, however little memory is left.
    const MOST_PASSES: usize = 32;

    pub fn run(&self, sink: &impl Sink) -> Result<()> {
        let balls = self.limits.balls() as u32;
        let mut lower = Vec::new();
        for balls in (balls % 3..balls).step_by(3) {
            lower = self.stage(balls, &lower, &Discard, true)?;
        }
        self.stage(balls, &lower, sink, false).map(drop)
    }

    /// Solves every skeleton with at most `balls` in play. `lower` has those with three fewer.
    fn stage(
        &self,
        balls: u32,
        lower: &[Layer],
        sink: &impl Sink,
        keep: bool,
    ) -> Result<Vec<Layer>> {
        let bounds = Bounds { rule: self.rule, balls, max_hand: self.limits.max_hand() as u32 };
        let top = most_runs(balls as usize);
        let mut layers: Vec<Layer> = (0..=top + 3).map(|_| Layer::default()).collect();
        // A layer is about as large, in proportion, as the one with two runs fewer a stage down.
        let weight =
            |runs: u32| lower.get(runs.saturating_sub(2) as usize).map_or(0, Layer::bytes) + 1;
        let whole = (1..=top).map(weight).sum::<usize>() as f64;
        let (mut first_unit, mut weight_done) = (0, 0);
        for runs in (1..=top).rev() {
            let slices = 1 << slice_bits(runs);
            let finished = sink.finished_units().saturating_sub(first_unit);
            let mut layer = Layer::default();
            let still_needed =
                finished < (runs.saturating_sub(2)..=runs).map(|it| 1 << slice_bits(it)).sum();
            for slice in (0..finished.min(slices)).filter(|_| still_needed) {
                for page in sink.recall(Unit { runs, slice })? {
                    layer.append(&PlanLists::of(&page, bounds.max_hand));
                }
            }
            let done = |slice: usize| {
                let in_layer = weight(runs) as f64 * (slice + 1) as f64 / slices as f64;
                (weight_done as f64 + in_layer) / whole
            };
            let shelve = keep || self.rule.splits_pairs();
            let task = Task { runs, bounds, slices: finished.min(slices)..slices, shelve };
            self.layer(task, (&layers, lower), sink, &mut layer, done)?;
            layers[runs as usize] = layer;
            if !keep {
                layers[runs as usize + 2] = Layer::default();
            }
            first_unit += slices;
            weight_done += weight(runs);
        }
        let mut cleared = Page::default();
        cleared.push(Key::first_of(0), &[Plan(0)]);
        layers[0].append(&PlanLists::of(&cleared, bounds.max_hand));
        Ok(layers)
    }

    fn layer(
        &self,
        Task { runs, bounds, mut slices, shelve }: Task,
        (same, lower): (&[Layer], &[Layer]),
        sink: &impl Sink,
        layer: &mut Layer,
        done: impl Fn(usize) -> f64 + Sync,
    ) -> Result<()> {
        let shares = moves_to_undo(runs, bounds, same, lower);
        let (bits, instructions) = (slice_bits(runs), self.instructions);
        let moves: usize = shares.iter().map(|share| share.most_moves).sum();
        let bytes_a_slice =
            ((moves * size_of::<Undo>()) >> bits) + shares.len() * size_of::<u32>() + 1;
        let held: usize = same.iter().chain(lower).map(Layer::bytes).sum();
        while !slices.is_empty() {
            // Half of what is free is left for the layer to grow into.
            let room = self.memory.saturating_sub((held + layer.bytes()) as u64) / 2;
            let fitting = (room / bytes_a_slice as u64).min(slices.len() as u64) as usize;
            let width = fitting.max((1_usize << bits).div_ceil(Self::MOST_PASSES));
            let pass = slices.start..slices.end.min(slices.start + width);
            slices.start = pass.end;
            let undone: Vec<UndoneMoves<'_>> = shares
                .par_iter()
                .map_init(Vec::new, |scratch, &share| {
                    UndoneMoves::generate(
                        share,
                        runs,
                        bounds,
                        (bits, pass.clone()),
                        instructions,
                        scratch,
                    )
                })
                .collect();
            in_order(
                pass,
                || (SliceSolver::new(bounds, instructions), sink.scratch()),
                |(solver, scratch), slice| {
                    let page = solver.solve(&undone, slice);
                    let lists = shelve.then(|| PlanLists::of(&page, bounds.max_hand));
                    (lists, sink.prepare(scratch, Unit { runs, slice }, page))
                },
                |slice, (lists, prepare)| {
                    lists.inspect(|lists| layer.append(lists));
                    sink.accept(prepare?, done(slice))
                },
            )?;
        }
        Ok(())
    }
}

struct Task {
    runs: u32,
    bounds: Bounds,
    slices: Range<usize>,
    /// Whether a later layer or stage undoes moves from this layer.
    shelve: bool,
}

/// The sink of the lower stages, which only serve the next one.
struct Discard;

impl Sink for Discard {
    type Prepared = ();
    type Scratch = ();

    fn scratch(&self) {}

    fn prepare(&self, (): &mut (), _: Unit, _: Page) -> Result<()> {
        Ok(())
    }

    fn accept(&self, (): (), _: f64) -> Result<()> {
        Ok(())
    }
}
