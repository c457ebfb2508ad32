//! Misère outcomes that are computed for want of a table, and kept for the next question.

use crate::error::{Limit, Result};
use crate::flip::misere::MAX_LEN;
use crate::flip::misere::numbering::Numbering;
use crate::flip::misere::outcomes::Outcomes;
use crate::support::budget::Budget;
use crate::tablebase::Tablebase;
use std::sync::Arc;

/// The entries that take a few seconds.
const BUDGET: u64 = 40_000_000;
/// Limits are rounded up to a multiple of this, so that longer and longer boards need few tables.
const CELLS_A_STEP: usize = 20;

impl Tablebase {
    /// Outcomes to at least so many cells, which are computed unless the handle has them.
    pub(super) fn computed_outcomes(
        &self,
        cells: usize,
        mut budget: Budget<'_>,
    ) -> Result<Arc<Outcomes>> {
        if let Some(known) = self.computed.load_full().filter(|it| it.max_len() >= cells) {
            return Ok(known);
        }
        if cells > MAX_LEN {
            return Err(Limit::Size.passed(format!(
                "under misère play the board is as hard as a row of {cells} cells, \
                 past the limit of {MAX_LEN}"
            )));
        }
        budget.begin("outcomes", BUDGET);
        // A caller that allows no work is spared the counting too.
        budget.spend(1)?;
        let allowed = budget.stated.unwrap_or(BUDGET);
        let mut roomy = cells..=cells.next_multiple_of(CELLS_A_STEP);
        let max_len = roomy.rfind(|&it| Numbering::new(it).count() < allowed).unwrap_or(cells);
        budget.spend(Numbering::new(max_len).count())?;
        let outcomes = Arc::new(Outcomes::compute(max_len, budget.monitor)?);
        self.computed.store(Some(Arc::clone(&outcomes)));
        Ok(outcomes)
    }
}
