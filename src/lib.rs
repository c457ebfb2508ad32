//! Complete win and fewest-steps tables for two puzzle games: [Flip](flip) (LeetCode 293 and 294)
//! and [Zuma](zuma) (LeetCode 488).
//!
//! A [`Builder`] writes tables into a folder, and a [`Tablebase`] answers from them. A position
//! that no table covers is solved exactly, or refused: no answer is ever a guess.
//!
//! ```
//! let tables = flipzuma::Tablebase::open("tables")?;
//! let position = flipzuma::zuma::Position::parse("RRWWRRBBRR", "WB")?;
//! assert_eq!(tables.zuma().answer(&position)?.outcome.steps(), Some(2));
//! for step in tables.zuma().line(&position)? {
//!     println!("{} into gap {} leaves {}", step.colour, step.gap, step.after.board);
//! }
//! # Ok::<(), flipzuma::Error>(())
//! ```

mod analysis;
mod budget;
mod builder;
#[doc(hidden)]
pub mod cli;
mod error;
pub mod flip;
mod format;
#[doc(hidden)]
pub mod hooks;
mod input;
mod judge;
mod machine;
mod monitor;
mod numbers;
mod outcome;
mod parallel;
mod random;
mod report;
mod simd;
mod tablebase;
pub mod zuma;

pub use builder::{Builder, Progress};
pub use error::{Error, Limit, Result};
pub use monitor::{Cancel, Monitor};
pub use outcome::Outcome;
pub use tablebase::query::{Answer, FlipQuery, FlipSolver, ZumaQuery, ZumaSolver};
pub use tablebase::{TableName, Tablebase};
