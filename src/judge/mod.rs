//! Tests someone's solver against a table, shortest positions first.
//!
//! There are three parts. `cases` chooses positions on which solvers go wrong, as random ones hardly
//! ever do. A [`Program`], a [`Solution`] or a closure answers them. `examination` compares the
//! answers, and for the first wrong one finds the position to blame and the known mistake that it
//! resembles.

mod cases;
mod examination;
mod function;
mod judgement;
mod likeness;
mod package;
mod problem;
mod process;
mod program;
mod protocol;
mod run;
mod solution;
mod timing;
mod verdict;

pub use cases::{Case, Choice, Suite};
pub use function::judge_function;
pub use judgement::{FailedCase, Judgement};
pub use problem::Problem;
pub use program::Program;
pub use solution::{Language, Solution};
pub use timing::Slowest;
pub use verdict::Verdict;

use crate::error::Result;
use crate::support::monitor::Monitor;
use crate::tablebase::Tablebase;
use examination::Examination;
use std::time::Duration;
use timing::Timing;

/// Runs a program on a suite.
pub struct Judge<'a> {
    program: &'a Program,
    timeout: Duration,
}

impl<'a> Judge<'a> {
    /// `timeout` is how long the program may take over one answer, or over exiting.
    pub fn new(program: &'a Program, timeout: Duration) -> Self {
        Self { program, timeout }
    }

    /// Compiles and loads a [`Solution`] now, so that its errors need not wait for a suite.
    ///
    /// # Errors
    /// [`BadInput`](crate::Error::BadInput) if it does not compile or load, or has no compiler.
    pub fn prepare(&self, monitor: Monitor<'_>) -> Result<()> {
        if self.program.has_harness() {
            self.program.start(&[], self.timeout, monitor)?;
        }
        Ok(())
    }

    /// Tests the program until it first fails. The tables explain that failure.
    ///
    /// # Errors
    /// [`BadInput`](crate::Error::BadInput) if the program cannot be started, compiled or loaded.
    pub fn judge(
        &self,
        tables: &Tablebase,
        suite: &Suite,
        monitor: Monitor<'_>,
    ) -> Result<Judgement> {
        let (examination, mut timing) =
            (Examination::new(self.program, self.timeout, suite, monitor), Timing::default());
        let Some(failure) = examination.first_failure(&mut timing)? else {
            return Ok(Judgement::passed(suite, timing.slowest()));
        };
        let rule =
            likeness::behaves_like(&suite.cases, &failure, |probes| examination.answers(probes))?;
        Judgement::failed(tables, suite, failure, rule, timing.slowest())
    }
}
