//! Questions that take a walk through a whole table: [`Tablebase::info`], [`Tablebase::verify`],
//! [`Tablebase::audit`], [`Tablebase::select_flip`] and [`Tablebase::select_zuma`].
//!
//! They run on the current rayon pool. `examples/survey.rs` uses each of them.

pub(crate) mod audit;
pub(crate) mod audit_intervals;
mod audit_report;
pub(crate) mod extremes;
pub(crate) mod sample;

pub use crate::verify::{Coverage, Depth, TableInfo, Verification};
pub use audit_intervals::IntervalsAudit;
pub use audit_report::{AuditReport, Counterexample, ErrorsAtLength};
pub use sample::{Draws, Filter, Need, Selection, Stratum};

#[cfg(doc)]
use crate::Tablebase;
