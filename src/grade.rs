//! How hard a position is for a person, which its steps do not tell.

use serde::Serialize;

/// Three measures of a position's difficulty. All are 0 for a lost Zuma position.
///
/// ```
/// use flipzuma::{Tablebase, zuma::Position};
///
/// let grade = Tablebase::empty().zuma().grade(&Position::parse("RRYY", "RY")?)?;
/// assert_eq!((grade.best_moves, grade.solutions), (4, Some(1)));
/// assert!((grade.chance - 0.7).abs() < 1e-9);
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// How many of the listed moves start a best game.
    pub best_moves: usize,
    /// In how many ways the shortest Zuma games group the board's balls by what vanishes together.
    /// Flip has no such count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<usize>,
    /// That a player wins who moves at random. In Zuma each turn takes any colour in hand and any
    /// gap. In Flip the opponent always gives the reply that leaves the least chance.
    pub chance: f64,
    /// Whether it is a win with one solution, or in Flip with one best move up to the mirror.
    #[serde(skip)]
    pub is_unique: bool,
}

// A chance is a mean of numbers from 0 to 1, so it is never NaN.
impl Eq for Grade {}
