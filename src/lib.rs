//! Complete win and fewest-steps tables for two puzzle games: [Flip](flip) (LeetCode 293 and 294)
//! and [Zuma](zuma) (LeetCode 488).
//!
//! A `Builder` writes tables into a folder, and a [`Tablebase`] answers from them. A position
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
//!
//! # Features
//!
//! With `default-features = false` the crate has the rules, the solvers, [`Query`] and the census.
//!
//! | feature | adds |
//! | --- | --- |
//! | `build` | `Builder` |
//! | `analysis` | `build`, and the modules `analysis`, for table info, verifying, auditing and sampling, and `tasks` |
//! | `input` | the module `input`, which reads positions from people's files |
//! | `judge` | `analysis`, and the module `judge`, which tests solvers |
//! | `report` | `analysis`, and `Report` |
//! | `requests` | `input`, and the module `requests`: the routes of the HTTP API as plain calls |
//! | `server` | `requests`, `report`, and the module `server`: the HTTP API and the explorer |
//! | `cli`, the default | all of these, and the `flipzuma` command |

// Inner helpers serve the features unevenly, so dead code is looked for with all of them on.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "analysis")]
pub mod analysis;
#[cfg(feature = "build")]
mod builder;
mod error;
pub mod flip;
mod format;
mod game;
mod grade;
#[cfg(any(feature = "hooks", all(test, feature = "analysis")))]
#[doc(hidden)]
pub mod hooks;
#[cfg(feature = "input")]
pub mod input;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "analysis")]
mod leetcode;
mod outcome;
mod query;
#[cfg(feature = "report")]
mod report;
#[cfg(feature = "requests")]
pub mod requests;
#[cfg(feature = "server")]
pub mod server;
mod support;
mod tablebase;
#[cfg(feature = "build")]
pub mod tasks;
#[cfg(feature = "analysis")]
mod verify;
pub mod zuma;

/// The manual's Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/guide/rust.md")]
struct Manual;

#[cfg(feature = "build")]
pub use builder::Builder;
pub use error::{Error, Limit, Mistake, Result};
pub use game::Game;
pub use grade::Grade;
pub use outcome::Outcome;
/// What [`Tablebase::add_reader`] reads a table through.
pub use positioned_io::{ReadAt, Size};
pub use query::attempt::Attempt;
pub use query::expected::Expected;
pub use query::question::{Move, Question};
pub use query::split::{Side, Split};
pub use query::step::Step;
pub use query::{
    Answer, Difficulty, FlipQuery, FlipSolver, Query, Solver, ZumaQuery, ZumaSolver, rows,
};
#[cfg(feature = "report")]
pub use report::Report;
pub use support::monitor::{Cancel, Monitor, Stage};
pub use support::numbers;
#[cfg(feature = "build")]
pub use support::output_folder::OutputFolder;
pub use support::simd::check_instruction_set;
#[cfg(feature = "build")]
pub use tablebase::folder::TablesFolder;
pub use tablebase::{Scope, TableName, Tablebase};
