//! Facts that take a walk through a whole Zuma table.

pub mod audit;
pub mod records;
