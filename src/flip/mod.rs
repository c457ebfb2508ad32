//! Flip (LeetCode 293 and 294): two players take turns to change `++` into `--`.
//!
//! A move never joins two runs of pluses, so each run is a game of its own, and a board is their sum.
//! Neither their order nor the minuses between them matter. The multiset of a board's runs of two or
//! more is its *class*, and there are few: half a million stand for all boards of 64 cells.
//!
//! Under normal play each run equals a Nim heap, which gives the winner of any board at once. The
//! number of steps, and misère play, do not add up in that way, and need the table of classes.

mod board;
pub(crate) mod census;
pub(crate) mod chance;
pub(crate) mod class;
pub(crate) mod entry;
#[cfg(feature = "build")]
pub(crate) mod enumerate;
pub(crate) mod grundy;
pub(crate) mod misere;
pub(crate) mod search;
pub(crate) mod search_size;

pub use board::{Board, Move, Play, Run};
pub use grundy::Nimber;
