//! Questions that take a walk through a whole table: [`Tablebase::info`], [`Tablebase::verify`],
//! [`Tablebase::audit`], [`Tablebase::select`], [`Tablebase::count`], [`Tablebase::totals`] and
//! [`Tablebase::puzzles`].
//!
//! They run on the current rayon pool. `examples/survey.rs` shows their use.

pub(crate) mod audit;
pub(crate) mod audit_intervals;
mod audit_report;
pub(crate) mod extremes;
mod puzzles;
pub(crate) mod sample;
mod totals;

pub use crate::verify::{Coverage, Depth, TableInfo, Verification};
pub use audit_intervals::IntervalsAudit;
pub use audit_report::{AuditReport, Counterexample, ErrorsAtLength};
pub use puzzles::PuzzleSet;
pub use sample::{Amount, Draws, Filter, Need, Part, Selection, Strata, Stratum};
pub use totals::{Column, Total};

#[cfg(doc)]
use crate::Tablebase;
