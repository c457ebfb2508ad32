//! Who wins under misère play, far past the table of steps. `docs/internals/flip.md` has the method.
//!
//! Most short runs equal sums of Nim heaps of one and two. The others are *wild*. A table has one
//! entry for each multiset of wild runs, which holds its outcomes beside any such heaps.

pub mod equalities;
mod forms;
pub mod multisets;
pub mod numbering;
pub mod outcomes;
pub mod pattern;
pub mod solve;

/// The longest row that a table can cover.
pub const MAX_LEN: usize = 400;

#[cfg(test)]
mod tests;
