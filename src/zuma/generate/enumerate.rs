//! The order of work: stages of three more balls, layers of one run fewer, and slices of a layer.

use super::layer::{Layer, PlanLists};
use super::moves::{MovesToUndo, UndoneMoves, moves_to_undo};
use super::rewrite::Bounds;
use super::slice::SliceSolver;
use super::undo::{SMALLEST_GROUP, Undo};
use super::unit::{Unit, slice_bits, slice_count};
use crate::error::Result;
use crate::support::parallel::in_order;
use crate::support::simd::InstructionSet;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::width::most_runs;
use crate::zuma::{Limits, Rule};
use rayon::prelude::*;
use std::ops::Range;

/// Where the units of the last stage go.
pub trait Sink<const W: usize>: Sync {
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
        page: Page<W>,
    ) -> Result<Self::Prepared>;

    /// Gets the prepared units in order of key, with the share of all work that is done.
    fn accept(&self, prepared: Self::Prepared, done: f64) -> Result<()>;

    /// Fails if the work is to stop. The stages before the last ask this after each unit.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// How many units, from the first, an earlier run has finished.
    fn finished_units(&self) -> usize {
        0
    }

    /// The pages of one of those units.
    fn recall(&self, _unit: Unit) -> Result<Vec<Page<W>>> {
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
    pub fn run<const W: usize>(&self, sink: &impl Sink<W>) -> Result<()> {
        let (balls, max_hand) = (self.limits.balls() as u32, self.limits.max_hand() as u32);
        let bounds = Bounds { rule: self.rule, balls, max_hand };
        let lower = self.solve_stages_below(bounds, sink)?;
        Stage::new(self, bounds, &lower).solve(sink).map(drop)
    }

    /// Works up to the stage that has three balls fewer than `last`, and returns its layers.
    fn solve_stages_below<const W: usize>(
        &self,
        last: Bounds,
        sink: &impl Sink<W>,
    ) -> Result<Vec<Layer<W>>> {
        let mut lower = Vec::new();
        for balls in (last.balls % SMALLEST_GROUP..last.balls).step_by(SMALLEST_GROUP as usize) {
            lower = Stage::new(self, Bounds { balls, ..last }, &lower).solve(&Discard(sink))?;
        }
        Ok(lower)
    }
}

/// The work on all skeletons with at most some number of balls in play.
struct Stage<'a, const W: usize> {
    enumerator: &'a Enumerator,
    bounds: Bounds,
    /// The layers of the stage with three balls fewer, by number of runs.
    lower: &'a [Layer<W>],
    /// This stage's layers, by number of runs. They fill from the top down.
    layers: Vec<Layer<W>>,
}

impl<'a, const W: usize> Stage<'a, W> {
    /// The most passes over one layer, however little memory is left.
    const MOST_PASSES: usize = 32;
    /// A layer reads this many layers above it: splitting a pair adds two runs.
    const LAYERS_READ: u32 = 2;

    fn new(enumerator: &'a Enumerator, bounds: Bounds, lower: &'a [Layer<W>]) -> Self {
        let top = most_runs(bounds.balls as usize) + Self::LAYERS_READ;
        Self { enumerator, bounds, lower, layers: (0..=top).map(|_| Layer::default()).collect() }
    }

    /// Solves the layers, most runs first, and returns them for the next stage.
    fn solve(mut self, sink: &impl Sink<W>) -> Result<Vec<Layer<W>>> {
        let mut first_unit = 0;
        for runs in (1..=self.most_runs()).rev() {
            let slices = Self::slices(runs);
            let finished = sink.finished_units().saturating_sub(first_unit);
            let mut layer = self.recall_layer(runs, finished, sink)?;
            self.solve_slices(runs, finished.min(slices)..slices, sink, &mut layer)?;
            self.layers[runs as usize] = layer;
            if self.is_last() {
                // Nothing reads that layer again.
                self.layers[(runs + Self::LAYERS_READ) as usize] = Layer::default();
            }
            first_unit += slices;
        }
        self.add_empty_board();
        Ok(self.layers)
    }

    fn slices(runs: u32) -> usize {
        slice_count(Plan::<W>::WIDTH, runs)
    }

    fn most_runs(&self) -> u32 {
        most_runs(self.bounds.balls as usize)
    }

    fn is_last(&self) -> bool {
        self.bounds.balls as usize == self.enumerator.limits.balls()
    }

    /// What an earlier run solved of a layer, unless it also finished the layers that read it.
    /// `finished` counts units from the first of this layer.
    fn recall_layer(&self, runs: u32, finished: usize, sink: &impl Sink<W>) -> Result<Layer<W>> {
        let mut layer = Layer::default();
        if finished < (runs.saturating_sub(Self::LAYERS_READ)..=runs).map(Self::slices).sum() {
            for slice in 0..finished.min(Self::slices(runs)) {
                for page in sink.recall(Unit { runs, slice })? {
                    layer.append(&PlanLists::of(&page, self.bounds.max_hand));
                }
            }
        }
        Ok(layer)
    }

    /// Solves some slices of a layer, in as few passes as memory allows.
    fn solve_slices(
        &self,
        runs: u32,
        mut slices: Range<usize>,
        sink: &impl Sink<W>,
        layer: &mut Layer<W>,
    ) -> Result<()> {
        let shares = moves_to_undo(runs, self.bounds, &self.layers, self.lower);
        while !slices.is_empty() {
            let width = self.slices_that_fit(runs, &shares, layer).min(slices.len());
            let pass = slices.start..slices.start + width;
            slices.start = pass.end;
            let undone = self.undo_moves(runs, &shares, &pass);
            self.find_plans(runs, pass, &undone, sink, layer)?;
        }
        Ok(())
    }

    /// For how many slices at once there is room to hold the undone moves.
    fn slices_that_fit(
        &self,
        runs: u32,
        shares: &[MovesToUndo<'_, W>],
        growing: &Layer<W>,
    ) -> usize {
        let slices = Self::slices(runs);
        let moves: usize = shares.iter().map(|share| share.most_moves).sum();
        let bytes_a_slice =
            moves * size_of::<Undo>() / slices + shares.len() * size_of::<u32>() + 1;
        let held: usize = self.layers.iter().chain(self.lower).map(Layer::bytes).sum();
        // Half of what is free is left for the layer to grow into.
        let room = self.enumerator.memory.saturating_sub((held + growing.bytes()) as u64) / 2;
        let fitting = (room / bytes_a_slice as u64).min(slices as u64) as usize;
        fitting.max(slices.div_ceil(Self::MOST_PASSES))
    }

    /// Undoes every move, and keeps those that lead into the slices of this pass.
    fn undo_moves<'b>(
        &self,
        runs: u32,
        shares: &[MovesToUndo<'b, W>],
        pass: &Range<usize>,
    ) -> Vec<UndoneMoves<'b, W>> {
        let (bounds, instructions) = (self.bounds, self.enumerator.instructions);
        shares
            .par_iter()
            .map_init(Vec::new, |scratch, &share| {
                let slices = (slice_bits(Plan::<W>::WIDTH, runs), pass.clone());
                UndoneMoves::generate(share, runs, bounds, slices, instructions, scratch)
            })
            .collect()
    }

    /// Finds the plans of each slice of a pass, and hands them in order to `layer` and `sink`.
    fn find_plans(
        &self,
        runs: u32,
        pass: Range<usize>,
        undone: &[UndoneMoves<'_, W>],
        sink: &impl Sink<W>,
        layer: &mut Layer<W>,
    ) -> Result<()> {
        let (bounds, instructions) = (self.bounds, self.enumerator.instructions);
        let read_later = !self.is_last() || bounds.rule.splits_pairs();
        let share_done = self.progress(runs);
        in_order(
            pass,
            || (SliceSolver::new(bounds, instructions), sink.scratch()),
            |(solver, scratch), slice| {
                let page = solver.solve(undone, slice);
                let lists = read_later.then(|| PlanLists::of(&page, bounds.max_hand));
                (lists, sink.prepare(scratch, Unit { runs, slice }, page))
            },
            |slice, (lists, prepared)| {
                lists.inspect(|lists| layer.append(lists));
                sink.accept(prepared?, share_done(slice))
            },
        )
    }

    /// For each slice of a layer, the share of the stage's work that is done with it.
    fn progress(&self, runs: u32) -> impl Fn(usize) -> f64 + use<W> {
        // A layer is about as large, in proportion, as the one with two runs fewer a stage down.
        let weight =
            |runs: u32| self.lower.get(runs.saturating_sub(2) as usize).map_or(0, Layer::bytes) + 1;
        let weight_from = |least: u32| (least..=self.most_runs()).map(weight).sum::<usize>() as f64;
        let slices = Self::slices(runs);
        let (before, own, whole) = (weight_from(runs + 1), weight(runs) as f64, weight_from(1));
        move |slice| (before + own * (slice + 1) as f64 / slices as f64) / whole
    }

    /// Every game ends on the empty board, so the next stage undoes cascades from it too.
    fn add_empty_board(&mut self) {
        self.layers[0].append(&PlanLists::of(&Page::of_empty_board(), self.bounds.max_hand));
    }
}

/// The sink of the lower stages, which only serve the next one.
struct Discard<'a, S>(&'a S);

impl<S: Sink<W>, const W: usize> Sink<W> for Discard<'_, S> {
    type Prepared = ();
    type Scratch = ();

    fn scratch(&self) {}

    fn prepare(&self, (): &mut (), _: Unit, _: Page<W>) -> Result<()> {
        Ok(())
    }

    fn accept(&self, (): (), _: f64) -> Result<()> {
        self.0.check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zuma::BitPosition;
    use crate::zuma::index::width::NARROW;
    use std::sync::Mutex;

    #[derive(Default)]
    struct Collect(Mutex<Vec<Page<NARROW>>>);

    impl Sink<NARROW> for Collect {
        type Prepared = Page<NARROW>;
        type Scratch = ();

        fn scratch(&self) {}

        fn prepare(&self, (): &mut (), _: Unit, page: Page<NARROW>) -> Result<Page<NARROW>> {
            Ok(page)
        }

        fn accept(&self, page: Page<NARROW>, _: f64) -> Result<()> {
            self.0.lock().unwrap().push(page);
            Ok(())
        }
    }

    /// By trying every ball in every gap.
    fn fewest_steps(position: &BitPosition) -> Option<u32> {
        if position.board.is_empty() {
            return Some(0);
        }
        let in_gap = |gap| position.hand.colours().filter_map(move |ball| position.play(gap, ball));
        let moves = (0..=position.board.len()).flat_map(in_gap);
        moves.filter_map(|played| fewest_steps(&played)).min().map(|steps| steps + 1)
    }

    /// It takes 27 balls to reach 16 runs. A hand of two and a few slices keep that quick.
    #[test]
    fn plans_of_16_and_17_runs_win_when_played() {
        let (rule, limits) = (Rule::Exact, Limits::new(24, 3).unwrap());
        let enumerator =
            Enumerator { limits, rule, instructions: InstructionSet::best(), memory: 1 << 30 };
        let bounds = Bounds { rule, balls: 27, max_hand: 2 };
        let lower = enumerator.solve_stages_below(bounds, &Collect::default()).unwrap();
        let stage = Stage::new(&enumerator, bounds, &lower);
        for runs in [17, 16] {
            let pages = Collect::default();
            stage.solve_slices(runs, 0..4, &pages, &mut Layer::default()).unwrap();
            let pages = pages.0.into_inner().unwrap();
            let mut leftmost_was_single = [false; 2];
            for (key, plans) in pages.iter().flat_map(Page::skeletons) {
                assert!(key.runs() == runs && key.is_canonical());
                for &plan in plans.iter().step_by(plans.len().div_ceil(5)) {
                    let position = key.skeleton().position(plan);
                    assert_eq!(fewest_steps(&position), Some(plan.steps()), "{position}");
                    leftmost_was_single[(plan.singles() >> (runs - 1)) as usize] = true;
                }
            }
            assert_eq!(leftmost_was_single, [true; 2], "{runs} runs");
        }
    }
}
