//! What a reader of the Zuma table needs: its entries, their packing, and the lookup.
//!
//! A board's *skeleton* is its row of run colours: `RRYBBR` has `RYBR`. An entry, or *plan*, says which
//! runs are singles, and how many balls of each colour a win uses, on the board and in the hand
//! together. Doubling a single is always a legal move, so a plan also wins for each position of its
//! skeleton that has those singles, perhaps more, and enough balls. A lookup finds the skeleton, and
//! takes the cheapest plan that fits. If none does, the position is lost.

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
