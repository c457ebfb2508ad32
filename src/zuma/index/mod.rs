//! What a reader of the Zuma table needs: its entries, their packing, and the lookup.
//!
//! `docs/method.md` explains skeletons and plans.

pub mod lanes;
pub mod lookup;
pub mod packed;
pub mod page;
pub mod plan;
pub mod probe;
pub mod skeleton;
pub mod totals;
pub mod width;
pub mod within;

#[cfg(test)]
pub mod examples;
#[cfg(test)]
mod tests;
