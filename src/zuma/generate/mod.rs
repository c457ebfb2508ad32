//! Retrograde analysis: every winnable position, found backwards from the empty board.
//!
//! Almost every position is lost, so searching forwards would spend its time on those. Undoing moves
//! from a win only ever meets wins. It works on plans, of which each stands for many positions: a move
//! is undone once for a whole skeleton (`undo`), applied to all of its plans (`rewrite`), and the
//! plans that others stand for are dropped (`sift`). `enumerate` puts that in order.
//!
//! `docs/internals/zuma-tables.md` explains skeletons and plans, and proves that nothing is missed.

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
