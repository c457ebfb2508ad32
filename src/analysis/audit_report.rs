//! An audit's findings, as they are published.

use super::audit::{Audit, Keep};
use crate::error::Result;
use crate::outcome::minus_one_for_none;
use crate::support::monitor::Monitor;
use crate::tablebase::{Scope, Tablebase};
use crate::verify::VERSION;
use crate::zuma::{Board, Hand, Limits, Rule};
use serde::Serialize;

/// Where a pruning rule is wrong. Counts are not reduced by symmetry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AuditReport {
    /// The rule that was audited.
    pub rule: Rule,
    /// Every position within these limits was compared.
    pub limits: Limits,
    /// The winnable positions that the rule calls lost.
    pub missed_wins: u64,
    /// Those that it wins, but in too many steps.
    pub extra_steps: u64,
    /// Some of the shortest boards that it gets wrong, up to symmetry, shortest first.
    pub examples: Vec<Counterexample>,
    /// The same counts for each length of board.
    pub by_length: Vec<ErrorsAtLength>,
    /// The version of flipzuma that ran the audit.
    pub version: &'static str,
    /// The SHA-256 of the table's file, in hexadecimal.
    pub sha256: String,
}

/// A position that a rule gets wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position's board.
    pub board: Board,
    /// Its hand.
    pub hand: Hand,
    /// The right answer.
    pub steps: usize,
    /// The rule's answer. `None`, a missed win, is written as -1.
    #[serde(serialize_with = "minus_one_for_none")]
    pub rule_steps: Option<usize>,
}

/// A rule's errors on the boards of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ErrorsAtLength {
    /// The balls on the board.
    pub length: usize,
    /// The winnable positions that the rule calls lost.
    pub missed_wins: u64,
    /// Those that it wins, but in too many steps.
    pub extra_steps: u64,
}

impl Tablebase {
    /// Solves every Zuma position within the scope under a rule, and compares it with the table.
    ///
    /// # Errors
    /// [`Missing`](crate::Error::Missing) if no table covers the scope, why it is unreadable, or
    /// [`OutOfRange`](crate::Error::OutOfRange) if memory is very short. Otherwise an audit that
    /// does not fit in memory keeps work files beside the table, as a build does.
    pub fn audit(&self, rule: Rule, scope: Scope, monitor: Monitor<'_>) -> Result<AuditReport> {
        let (table, limits) = self.zuma_part(scope)?;
        let audit = Audit::run(table, limits, rule, Keep::Shortest, monitor)?;
        let examples = audit.examples(rule)?.into_iter().map(|it| Counterexample {
            board: it.position.full().board,
            hand: it.position.hand,
            steps: it.steps,
            rule_steps: it.rule_steps,
        });
        let by_length = (1..=limits.max_board()).map(|length| ErrorsAtLength {
            length,
            missed_wins: audit.by_length[length].missed_wins,
            extra_steps: audit.by_length[length].extra_steps,
        });
        Ok(AuditReport {
            rule,
            limits,
            missed_wins: audit.errors().missed_wins,
            extra_steps: audit.errors().extra_steps,
            examples: examples.collect(),
            by_length: by_length.collect(),
            version: VERSION,
            sha256: table.file.sha256()?,
        })
    }
}
