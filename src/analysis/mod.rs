//! Questions that take a walk through a whole table: [`Tablebase::info`], [`Tablebase::verify`],
//! [`Tablebase::audit`], [`Tablebase::select_flip`] and [`Tablebase::select_zuma`].
//!
//! They run on the current rayon pool. `examples/survey.rs` uses each of them.

pub(crate) mod audit;
pub(crate) mod audit_intervals;
mod audit_report;
mod info;
pub(crate) mod records;
pub(crate) mod sample;
pub(crate) mod verify;

pub use audit_intervals::IntervalsAudit;
pub use audit_report::{AuditReport, Counterexample, ErrorsAtLength};
pub use info::TableInfo;
pub use sample::{Draws, Filter, Need, Selection, Stratum};
pub use verify::{Coverage, Depth, Verification};

#[cfg(doc)]
use crate::Tablebase;

/// What a result is cited by, together with the checksum of its table.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
