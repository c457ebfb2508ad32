//! How many positions have each outcome, as a table's header has them counted.

use super::rows::{FlipCount, ZumaCount};
use super::{Scope, Tablebase};
use crate::error::Result;
use crate::flip::Play;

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
