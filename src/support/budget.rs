//! A cap on the work of a search, so that it ends in an error and never in a guess.

use crate::error::{Error, Limit, Result};
use crate::support::monitor::Monitor;

/// Counts the positions that the searches of one call visit. For `intervals`, an interval or a
/// piece counts as a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget<'a> {
    /// The caller's limit for all of the searches together.
    pub stated: Option<u64>,
    pub monitor: Monitor<'a>,
    solver: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget<'_> {
    /// Begins a search. Unless the caller has stated a limit, it gets `usual` positions afresh.
    pub fn begin(&mut self, solver: &'static str, usual: u64) {
        self.solver = solver;
        self.limit = self.stated.unwrap_or(usual);
        if self.stated.is_none() {
            self.spent = 0;
        }
    }

    #[inline]
    pub fn spend(&mut self, positions: u64) -> Result<()> {
        self.spent += positions;
        if self.spent <= self.limit { self.monitor.check() } else { Err(self.exhausted()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[cold]
    fn exhausted(&self) -> Error {
        Limit::Work.passed(format_args!(
            "no answer within the work limit of the `{}` solver, a budget of {} positions",
            self.solver, self.limit
        ))
    }
}
