//! The limits that LeetCode publishes today.

pub const BALLS: usize = 16;
pub const IN_HAND: usize = 5;
pub const CELLS_FOR_293: usize = 500;
pub const CELLS_FOR_294: usize = 60;
pub const RUN_FOR_294: usize = 20;
