//! Holds the `intervals` solver against a whole table. `docs/internals/intervals.md` argues why the
//! positions that are checked stand for all.

use super::Counterexample;
use crate::error::Result;
use crate::support::budget::Budget;
use crate::support::monitor::Monitor;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{Scope, Tablebase};
use crate::verify::VERSION;
use crate::zuma::index::width::by_width;
use crate::zuma::intervals::{Claim, Solver, shortest_game};
use crate::zuma::{BitPosition, Limits, symmetry};
use rayon::prelude::*;
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering};

const EXAMPLES: usize = 10;

/// Where the `intervals` solver is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IntervalsAudit {
    /// The solver is right on every position within these limits, unless some are `wrong`.
    pub limits: Limits,
    /// The wins, up to symmetry, that it was asked about. They stand for all positions.
    pub checked: u64,
    /// Those of them for which it finds no game, or one that does not clear the board.
    pub wrong: u64,
    /// Some of the shortest of those.
    pub examples: Vec<Counterexample>,
    /// The version of flipzuma that ran the audit.
    pub version: &'static str,
    /// The SHA-256 of the table's file, in hexadecimal.
    pub sha256: String,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub checked: u64,
    pub wrong: u64,
    shortest: Vec<BitPosition>,
}

impl Findings {
    pub fn of(table: &ZumaTable, limits: Limits, monitor: Monitor<'_>) -> Result<Self> {
        let started = AtomicUsize::new(0);
        let of_block = |solver: &mut Solver, block: usize| {
            monitor
                .advance(started.fetch_add(1, Ordering::Relaxed) as f64 / table.blocks() as f64)?;
            let mut findings = Self::default();
            by_width!(table.width, W => {
                for (key, plans) in table.read_within::<W>(block, limits)?.skeletons() {
                    for &plan in plans.iter().filter(|it| it.steps() as usize <= limits.max_hand()) {
                        findings.check(solver, key.skeleton().position(plan), limits)?;
                    }
                }
            });
            Ok(findings)
        };
        let by_block = (0..table.blocks()).into_par_iter().map_init(Solver::default, of_block);
        by_block.try_reduce(Self::default, |one, other| Ok(one.and(other)))
    }

    /// Checks a win, and with it each win that has singles in the place of some of its pairs.
    fn check(&mut self, solver: &mut Solver, win: BitPosition, limits: Limits) -> Result<()> {
        self.checked += 1;
        let (board, hand) = (Vec::from_iter(win.board.balls()), Vec::from_iter(win.hand.balls()));
        let budget = &mut Budget::default();
        budget.begin("intervals", u64::MAX);
        let grouping = solver.any(&board, &hand, win.hand.len(), budget)?;
        let Some(grouping) = grouping.filter(|it| win.full().cleared_by(&it.moves()).is_some())
        else {
            self.wrong += 1;
            self.shortest.push(symmetry::representative(&win));
            return Ok(());
        };
        // The same grouping serves where a pair that it does not split becomes a single.
        for pair in grouping.split_pairs().filter(|_| win.hand.len() < limits.max_hand()) {
            let (board, hand) = (win.board.without(pair..pair + 1), win.hand.with(board[pair]));
            self.check(solver, BitPosition { board, hand }, limits)?;
        }
        Ok(())
    }

    fn and(mut self, other: Self) -> Self {
        self.shortest.extend(other.shortest);
        self.shortest.sort_by_key(|it| (it.board.len(), it.hand.len(), it.board, it.hand.counts()));
        self.shortest.dedup();
        self.shortest.truncate(EXAMPLES);
        Self { checked: self.checked + other.checked, wrong: self.wrong + other.wrong, ..self }
    }
}

impl Tablebase {
    /// Compares the `intervals` solver with the table, on every position within the scope.
    ///
    /// # Errors
    /// [`Missing`](crate::Error::Missing) if no table covers the scope, or why it is unreadable.
    pub fn audit_intervals(&self, scope: Scope, monitor: Monitor<'_>) -> Result<IntervalsAudit> {
        let (table, limits) = self.zuma_part(scope)?;
        let Findings { checked, wrong, shortest } = Findings::of(table, limits, monitor)?;
        let example = |position: BitPosition| {
            let line = shortest_game(&position.full(), Claim::Cheapest, &mut Budget::default())?;
            let (crate::zuma::Position { board, hand }, steps) =
                (position.full(), table.steps(&position)?.unwrap_or(0));
            Ok(Counterexample { board, hand, steps, rule_steps: line.map(|it| it.len()) })
        };
        let examples = shortest.into_iter().map(example).collect::<Result<_>>()?;
        Ok(IntervalsAudit {
            limits,
            checked,
            wrong,
            examples,
            version: VERSION,
            sha256: table.file.sha256()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_that_needs_a_relay_is_found_wrong() {
        let (mut findings, win) =
            (Findings::default(), BitPosition::parse("RYYRYBBYYRRYRYYBBYRRYYRR", "YBB"));
        findings.check(&mut Solver::default(), win.unwrap(), Limits::DEFAULT).unwrap();
        assert_eq!((findings.checked, findings.wrong, findings.shortest.len()), (1, 1, 1));
    }
}
