//! Zuma (LeetCode 488): clear a row of coloured balls with the fewest balls from a hand.

mod bits;
mod board;
pub(crate) mod bound;
pub(crate) mod census;
pub(crate) mod colour;
pub(crate) mod edits;
mod frames;
#[cfg(feature = "build")]
pub(crate) mod generate;
mod hand;
pub(crate) mod index;
pub(crate) mod intervals;
mod limits;
mod palette;
mod position;
pub(crate) mod puzzle;
mod reading;
mod rule;
pub(crate) mod search;
pub(crate) mod symmetry;

pub use crate::game::Limits;
pub(crate) use bits::{BitBoard, BitPosition};
pub use board::Board;
pub use colour::Colour;
pub use frames::{Event, Frame};
pub use hand::Hand;
pub use palette::Palette;
pub(crate) use position::Placement;
pub use position::{Move, Position};
pub use rule::Rule;
