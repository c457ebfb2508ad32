//! A question in, an answer out.
//!
//! [`Query`] is the front door, which the command line, the server, Python and the judge all use.
//! For each position it asks that game's own query to choose an *oracle*: a table if one holds the
//! position, or else a solver. An oracle only has to value positions and give a best line. Rows,
//! replays, puzzles and minimal hands are built on that, and do not know which oracle it is.

pub mod attempt;
mod door;
pub mod expected;
mod flip;
mod hands;
mod misere;
mod oracle;
mod puzzle;
pub mod question;
pub mod rows;
mod solver;
pub mod split;
pub mod step;
mod zuma;

pub use door::Query;
pub use flip::FlipQuery;
pub use puzzle::Difficulty;
pub use rows::Answer;
pub use solver::{FlipSolver, Solver, ZumaSolver};
pub use zuma::ZumaQuery;
