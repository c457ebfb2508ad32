//! Flip (LeetCode 293 and 294): two players take turns to change `++` into `--`.

mod board;
pub(crate) mod census;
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
