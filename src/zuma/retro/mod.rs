//! Retrograde analysis: every winnable position, found backwards from the empty board.
//!
//! `docs/method.md` explains skeletons and plans, and proves that nothing is missed.

mod bundle;
pub mod census;
pub mod enumerate;
pub mod expand;
pub mod hands;
mod layer;
pub mod lookup;
pub mod packed;
pub mod page;
pub mod plan;
pub mod probe;
mod rewrite;
mod sift;
pub mod skeleton;
mod slice;
pub mod totals;
mod undo;
