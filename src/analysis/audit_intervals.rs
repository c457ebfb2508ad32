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
use crate::zuma::intervals::{Freedom, Games, Solver, shortest_game};
use crate::zuma::{BitPosition, Limits, Position, symmetry};
use rayon::prelude::*;
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering};

const EXAMPLES: usize = 10;

/// How the `intervals` solver compares with a table.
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
    /// For each size of hand, a shortest board that cannot be won without a relay, if there is one.
    pub relays: Vec<Position>,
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
    relays: Vec<BitPosition>,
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
        let (board, budget) = (Vec::from_iter(win.board.balls()), &mut Budget::default());
        budget.begin("intervals", u64::MAX);
        let found = solver.any(Games::all(&board, win.hand), |_, _| true, budget)?;
        let Some((scheme, freedom)) =
            found.filter(|it| win.full().cleared_by(&it.0.moves()).is_some())
        else {
            self.wrong += 1;
            self.shortest.push(symmetry::representative(&win));
            return Ok(());
        };
        // The same scheme serves where a pair that it does not split becomes a single. But a
        // shorter board may need the relay too, so then every pair is tried.
        let pairs = if freedom == Freedom::Relays {
            self.relays.push(symmetry::representative(&win));
            (1..board.len()).filter(|&at| board[at - 1] == board[at]).map(|at| at - 1).collect()
        } else {
            scheme.split_pairs()
        };
        for pair in pairs.into_iter().filter(|_| win.hand.len() < limits.max_hand()) {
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
        self.relays.extend(other.relays);
        self.relays.sort_by_key(|it| (it.hand.len(), it.board.len(), it.board, it.hand.counts()));
        self.relays.dedup_by_key(|it| it.hand.len());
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
        let Findings { checked, wrong, shortest, relays } = Findings::of(table, limits, monitor)?;
        let example = |position: BitPosition| {
            let line = shortest_game(&position.full(), &mut Budget::default())?;
            let (Position { board, hand }, steps) =
                (position.full(), table.steps(&position)?.unwrap_or(0));
            Ok(Counterexample { board, hand, steps, rule_steps: line.map(|it| it.len()) })
        };
        let examples = shortest.into_iter().map(example).collect::<Result<_>>()?;
        Ok(IntervalsAudit {
            limits,
            checked,
            wrong,
            examples,
            relays: relays.into_iter().map(BitPosition::full).collect(),
            version: VERSION,
            sha256: table.file.sha256()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn findings(board: &str, hand: &str) -> Findings {
        let (mut findings, win) = (Findings::default(), BitPosition::parse(board, hand).unwrap());
        findings.check(&mut Solver::default(), win, Limits::new(23, 4).unwrap()).unwrap();
        Findings::default().and(findings)
    }

    #[test]
    fn a_claimed_win_with_no_game_is_found_wrong() {
        let found = findings("RRWWRRBBRR", "W");
        assert_eq!((found.checked, found.wrong, found.shortest.len()), (1, 1, 1));
    }

    #[test]
    fn a_relay_is_followed_to_shorter_boards() {
        let found = findings("RYYRYBBYYRRYRYYBBYRRYYRR", "YBB");
        let sizes = Vec::from_iter(found.relays.iter().map(|it| (it.board.len(), it.hand.len())));
        assert_eq!((found.wrong, sizes), (0, vec![(24, 3), (23, 4)]));
    }
}
