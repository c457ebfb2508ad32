//! A Zuma build as tasks. Each sweep over a layer is two phases: one undoes moves and writes their
//! candidates by slice, and the other solves its slices. The last joins the layers of the last stage.

mod join;
mod local;
mod planning;
mod solve;
mod undo;

pub use join::join;
pub use local::{Local, feed};
pub use planning::Order;
#[cfg(feature = "analysis")]
pub use {
    join::place,
    planning::{Machines, SHARE_OF_A_LOCAL_BUILD, plan},
};

use crate::error::{Error, Result};
use crate::support::simd::InstructionSet;
use crate::tablebase::TableName;
use crate::tablebase::zuma::{in_native_order, unpacked};
use crate::tasks::workflow::schedule::{LayerName, Schedule, Work};
use crate::tasks::workflow::{Input, Subtask};
use crate::zuma::Limits;
use crate::zuma::generate::Bounds;
use crate::zuma::index::page::Page;
use crate::zuma::index::width::{Width, by_width};
use crate::zuma::index::within;

/// A parcel's key has its slice in these low bits, and above them its place in its file.
const SLICE_BITS: u32 = 16;

pub fn limits_of(plan: &Schedule) -> Result<Limits> {
    match TableName::of_path(plan.table.as_ref()) {
        Some(TableName::Zuma(limits)) => Ok(limits),
        _ => Err(Error::NotReady("the plan names no Zuma table".into())),
    }
}

fn bounds_of(plan: &Schedule, layer: LayerName) -> Result<Bounds> {
    Ok(Bounds { rule: plan.rule, balls: layer.balls, max_hand: limits_of(plan)?.max_hand() as u32 })
}

fn read_page<const W: usize>(solved: &Input<'_>, block: usize) -> Result<Page<W>> {
    read_skeletons(solved, block, || true)
}

/// Those skeletons of a block that are chosen, as each comes up.
fn read_skeletons<const W: usize>(
    solved: &Input<'_>,
    block: usize,
    is_chosen: impl FnMut() -> bool,
) -> Result<Page<W>> {
    let words = in_native_order(solved.read(|reader| reader.read_block(block))?);
    let chosen = within::some_skeletons(&words, Width::of_words(W), is_chosen);
    let page = chosen.and_then(|words| unpacked(&words, InstructionSet::best()));
    page.ok_or_else(|| solved.damaged("a block is malformed"))
}

/// Does a subtask that belongs to a layer.
pub fn work_on_layer(subtask: &Subtask<'_>) -> Result<()> {
    let width = if subtask.plan().is_wide { Width::Wide } else { Width::Narrow };
    match subtask.phase().work {
        Work::Undo(sweep) => by_width!(width, W => undo::undo::<W>(subtask, sweep)),
        Work::Solve(sweep) => by_width!(width, W => solve::solve::<W>(subtask, sweep)),
        _ => Err(Error::NotReady("the plan has a phase out of place".into())),
    }
}
