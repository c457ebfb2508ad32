//! A cap on the work of a search, so that it ends in an error and never in a guess.

use crate::error::{Error, Limit, Result};

/// Counts the positions that a solver visits.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    solver: &'static str,
    limit: u64,
    spent: u64,
}

impl Budget {
    pub fn new(solver: &'static str, limit: u64) -> Self {
        Self { solver, limit, spent: 0 }
    }

    #[inline]
    pub fn spend(&mut self, positions: u64) -> Result<()> {
        self.spent += positions;
        if self.spent <= self.limit { Ok(()) } else { Err(self.exhausted()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[cold]
    fn exhausted(&self) -> Error {
        Limit::Work.passed(format!(
            "no answer within the work limit of the `{}` solver, a budget of {} positions",
            self.solver, self.limit
        ))
    }
}
