//! A row of pluses and minuses, and its moves.

use super::grundy::{self, Nimber};
use crate::error::{Error, Limit, Mistake, Result};
use crate::support::as_text::{deserialize_from_text, known_by_name, serialize_as_text};
use serde::Serialize;
use std::fmt;
use std::str::FromStr;

/// Who wins when no move is left.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Play {
    /// The player who cannot move loses, as in problem 294.
    #[default]
    Normal,
    /// The player who cannot move wins.
    Misere,
}

impl Play {
    pub(crate) const BOTH: [Self; 2] = [Self::Normal, Self::Misere];
}

known_by_name!(Play, "rule of play");

/// A row of `+` and `-`.
///
/// ```
/// use flipzuma::flip::Board;
///
/// let board: Board = "++++".parse()?;
/// let next: Vec<String> = board.moves().map(|it| it.after.to_string()).collect();
/// assert_eq!(next, ["--++", "+--+", "++--"]);
/// assert!(board.grundy().wins());
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(String);

/// One `++` turned into `--`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The left cell of the pair, counted from 0.
    pub index: usize,
    /// The board after the move.
    #[serde(rename = "board")]
    pub after: Board,
}

/// Pluses side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// Its first cell, counted from 0.
    pub start: usize,
    /// Its cells.
    pub length: usize,
    /// Its Sprague-Grundy value under normal play.
    pub grundy: Nimber,
}

impl Board {
    /// The most cells that a board may have.
    pub const MAX_LEN: usize = 1_000_000;

    pub(crate) fn from_cells(pluses: impl IntoIterator<Item = bool>) -> Self {
        Self(pluses.into_iter().map(|plus| if plus { '+' } else { '-' }).collect())
    }

    /// The shortest board with these runs of pluses.
    pub(crate) fn from_runs(runs: impl IntoIterator<Item = usize>) -> Self {
        Self(runs.into_iter().map(|run| "+".repeat(run)).collect::<Vec<_>>().join("-"))
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the board has no cells.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells, as `+` and `-`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Every move, left to right: the answer to problem 293.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        (0..self.len()).filter_map(|index| self.flip(index))
    }

    /// The move that flips cells `index` and `index + 1`, if both are pluses.
    pub fn flip(&self, index: usize) -> Option<Move> {
        self.0.get(index..)?.starts_with("++").then(|| {
            let mut after = self.clone();
            after.0.replace_range(index..index + 2, "--");
            Move { index, after }
        })
    }

    /// The Sprague-Grundy value under normal play, in time linear in the length.
    pub fn grundy(&self) -> Nimber {
        self.runs().map(|(_, len)| grundy::of_run(len)).fold(Nimber::ZERO, |sum, run| sum ^ run)
    }

    /// Each run of two or more pluses, left to right. The board's value is the XOR of theirs.
    pub fn valued_runs(&self) -> Vec<Run> {
        let valued = |(start, length)| Run { start, length, grundy: grundy::of_run(length) };
        self.runs().map(valued).collect()
    }

    /// The start and length of each run of two or more pluses.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut next = 0;
        self.0.as_bytes().split(|&cell| cell == b'-').filter_map(move |run| {
            let start = next;
            next += run.len() + 1;
            (run.len() >= 2).then_some((start, run.len()))
        })
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Reads `+`, and `-` or the Unicode minus sign, and skips spaces.
    fn from_str(text: &str) -> Result<Self> {
        let mut cells = String::with_capacity(text.len());
        for (offset, cell) in text.chars().enumerate() {
            let cause = match cell {
                '+' | '-' | '\u{2212}' => {
                    cells.push(if cell == '+' { '+' } else { '-' });
                    continue;
                }
                _ if cell.is_whitespace() => continue,
                '\u{2012}'..='\u{2015}' => {
                    "is a dash, which editors make out of one minus or two; type the minuses again"
                }
                _ => "is not + or -",
            };
            let mistake =
                "RYBGW".contains(cell.to_ascii_uppercase()).then_some(Mistake::ZumaForFlip);
            return Err(Error::bad_character(
                offset,
                format!("{cell:?} in the board {cause}"),
                mistake,
            ));
        }
        if cells.len() > Self::MAX_LEN {
            let (len, limit) = (cells.len(), Self::MAX_LEN);
            return Err(
                Limit::Size.passed(format!("the board has {len} cells, past the limit of {limit}"))
            );
        }
        Ok(Self(cells))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

serialize_as_text!(Board, it => it.0);
deserialize_from_text!(Board);
