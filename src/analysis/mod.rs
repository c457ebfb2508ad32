//! Questions that take a walk through a whole table.

pub mod audit;
pub mod records;
pub mod sample;
pub mod verify;
