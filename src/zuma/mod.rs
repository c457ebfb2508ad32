//! Zuma (LeetCode 488): clear a row of coloured balls with the fewest balls from a hand.
//!
//! A move puts a ball into any gap of the [`Board`]. Three or more alike in a row vanish, and so on
//! as the gap closes. The game is hard because the best move may remove nothing: it may even put a
//! ball of another colour inside a pair, so that its halves vanish at different times. A [`Rule`]
//! that skips such moves is wrong.
//!
//! A [`Position`] has any size. Inside the crate, those that a table can hold also have a form as bit
//! planes, in which a move is a few shifts.

mod bits;
mod board;
pub(crate) mod bound;
pub(crate) mod census;
pub(crate) mod colour;
pub(crate) mod edits;
mod frames;
#[cfg(feature = "build")]
pub(crate) mod generate;
pub(crate) mod grade;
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
