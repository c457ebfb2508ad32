//! How many positions have each outcome, as a table's header has them counted.

use super::{Scope, Tablebase};
use crate::error::Result;
use crate::flip::Play;
use crate::outcome::minus_one_for_none;
use serde::{Serialize, Serializer};

/// One line of the Flip census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FlipCount {
    /// Normal or misère play.
    pub rule: Play,
    /// The cells on the board.
    pub length: usize,
    /// Whether the first player wins.
    pub win: bool,
    /// Both players' moves under best play.
    pub steps: usize,
    /// How many such boards there are. It is written as a string, since it can pass 2^53.
    #[serde(serialize_with = "as_string")]
    pub boards: u128,
}

/// One line of the Zuma census, not reduced by symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ZumaCount {
    /// The balls on the board.
    pub length: usize,
    /// The balls in the hand.
    pub hand_size: usize,
    /// `None` for the lost positions, which is written as -1.
    #[serde(serialize_with = "minus_one_for_none")]
    pub steps: Option<usize>,
    /// How many such positions there are. It is written as a string, since it can pass 2^53.
    #[serde(serialize_with = "as_string")]
    pub positions: u128,
}

fn as_string<S: Serializer>(count: &u128, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(count)
}

impl Tablebase {
    /// The Flip boards by rule, length, winner and steps. No row counts zero.
    ///
    /// # Errors
    /// [`Missing`](crate::Error::Missing) if no table covers the scope, or why it is unreadable.
    pub fn flip_census(&self, scope: Scope) -> Result<Vec<FlipCount>> {
        let (table, max_len) = self.flip_part(scope)?;
        let rows = table.census(max_len).into_iter().map(|(cell, boards)| FlipCount {
            rule: if cell.misere { Play::Misere } else { Play::Normal },
            length: cell.length.into(),
            win: cell.win,
            steps: cell.steps.into(),
            boards,
        });
        Ok(rows.collect())
    }

    /// The Zuma positions by length, hand size and steps, the lost ones first. No row counts zero.
    ///
    /// # Errors
    /// [`Missing`](crate::Error::Missing) if no table covers the scope, or why it is unreadable.
    pub fn zuma_census(&self, scope: Scope) -> Result<Vec<ZumaCount>> {
        let (table, limits) = self.zuma_part(scope)?;
        let rows = table.census(limits).rows(limits).into_iter().map(|row| ZumaCount {
            length: row.length,
            hand_size: row.hand_size,
            steps: row.steps,
            positions: row.positions,
        });
        Ok(rows.collect())
    }
}
