//! Retrograde analysis: every winnable position, found backwards from the empty board.
//!
//! `docs/method.md` explains skeletons and plans, and proves that nothing is missed.

mod dominance;
pub mod enumerate;
mod layer;
mod moves;
mod rewrite;
pub mod shuffle;
mod sift;
mod slice;
mod undo;
pub mod unit;

pub use moves::Source;
pub use rewrite::Bounds;
pub use undo::SMALLEST_GROUP;
