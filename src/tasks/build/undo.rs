//! Undoes the moves that lead into a layer, from one share of the layers that they start in.

use super::planning::held_candidates;
use super::solve::slices_of;
use super::{SLICE_BITS, bounds_of, read_page, read_skeletons};
use crate::error::Result;
use crate::format::Header;
use crate::support::simd::InstructionSet;
use crate::tasks::workflow::Subtask;
use crate::tasks::workflow::schedule::{LayerName, Sweep, Work};
use crate::zuma::generate::Source;
use crate::zuma::generate::shuffle::Scatter;
use crate::zuma::index::page::Page;
use crate::zuma::index::width::Width;

/// With fewer blocks than this for each part, the parts share out a layer's skeletons instead.
const BLOCKS_A_PART: usize = 16;

pub fn undo<const W: usize>(subtask: &Subtask<'_>, sweep: Sweep) -> Result<()> {
    let (layer, slices) = (sweep.layer, slices_of(Width::of_words(W), sweep, 0, 1));
    let (plan, bounds) = (subtask.plan(), bounds_of(subtask.plan(), layer)?);
    let held = held_candidates(plan.resources.memory, Width::of_words(W)) as usize;
    let mut scatter = Scatter::<W>::new(layer.runs, slices, bounds, InstructionSet::best(), held);
    let (mut output, mut parcels) = (subtask.output()?, 0);
    let post = &mut |slice: usize, parcel: &Page<W>| {
        parcels += 1;
        output.append_words(parcels << SLICE_BITS | slice as u64, parcel.words())
    };
    let sources_in = |later: LayerName| -> Vec<Source> {
        let is_in = |it: &Source| {
            (it.later_runs, it.is_a_stage_down()) == (later.runs, later.balls < layer.balls)
        };
        Source::all(layer.runs, bounds).filter(is_in).collect()
    };
    // Every part counts the same blocks and skeletons in the same order, and takes its turn.
    let mut turns = (0..subtask.phase().parts).cycle();
    let mut is_ours = || turns.next() == Some(subtask.part());

    if is_ours() {
        scatter.add(&Page::of_empty_board(), &sources_in(LayerName { balls: 0, runs: 0 }), post)?;
    }
    for &phase in &subtask.phase().reads {
        let Work::Solve(Sweep { layer: later, .. }) = plan.phases[phase].work else { continue };
        let sources = sources_in(later);
        for solved in subtask.inputs(phase) {
            let solved = solved?;
            let blocks = solved.reader.blocks();
            let is_large =
                blocks * plan.phases[phase].parts >= BLOCKS_A_PART * subtask.phase().parts;
            for block in 0..blocks {
                if is_large && is_ours() {
                    scatter.add(&read_page(&solved, block)?, &sources, post)?;
                } else if !is_large {
                    scatter.add(&read_skeletons(&solved, block, &mut is_ours)?, &sources, post)?;
                }
            }
        }
    }
    scatter.flush(post)?;
    output.publish(Header::default())
}
