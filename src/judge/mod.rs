//! Tests someone's solver against a table, shortest positions first.
//!
//! There are three parts. `cases` chooses positions on which solvers go wrong, as random ones hardly
//! ever do. A [`Program`], a [`Solution`] or a closure answers them. `examination` compares the
//! answers, and finds the position to blame for the first failure. `shrink` then makes that smaller,
//! and `diagnosis` names the known mistake that gives the same answers.

mod cases;
mod diagnosis;
mod examination;
mod flawed;
mod function;
mod judgement;
mod package;
mod problem;
mod process;
mod program;
mod protocol;
mod run;
mod score;
mod shrink;
mod solution;
mod timing;
mod verdict;

pub use cases::{Case, Choice, Suite};
pub use diagnosis::Bug;
pub use function::judge_function;
pub use judgement::{FailedCase, Judgement};
pub use problem::Problem;
pub use program::Program;
pub use score::{KindScore, Score};
pub use solution::{Language, Solution};
pub use timing::Slowest;
pub use verdict::Verdict;

use crate::error::Result;
use crate::query::expected::Expected;
use crate::support::monitor::Monitor;
use crate::tablebase::Tablebase;
use examination::Examination;
use std::time::Duration;
use timing::Timing;
use verdict::Failure;

/// A solver that has failed, and can be asked more to explain that.
trait Examinee {
    /// Its answers, right or wrong, for as long as it gives them.
    fn answers(&mut self, cases: &[Case]) -> Result<Vec<Expected>>;

    /// Its first failure on some cases.
    fn failure(&mut self, cases: &[Case]) -> Result<Option<Failure>>;
}

/// Runs a program on a suite.
pub struct Judge<'a> {
    program: &'a Program,
    timeout: Duration,
    keeps_going: bool,
}

impl<'a> Judge<'a> {
    /// `timeout` is how long the program may take over one answer, or over exiting.
    pub fn new(program: &'a Program, timeout: Duration) -> Self {
        Self { program, timeout, keeps_going: false }
    }

    /// Whether to go on past a failure, and give a [`Score`].
    #[must_use]
    pub fn keep_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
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
        let mut examination = Examination::new(self.program, self.timeout, suite, monitor);
        let mut timing = Timing::default();
        let (marks, judgement) = match examination.first_failure(&mut timing)? {
            None => (vec![true; suite.cases.len()], Judgement::passed(suite, timing.slowest())),
            Some(failure) => {
                let marks =
                    if self.keeps_going { examination.marks_after(&failure)? } else { Vec::new() };
                (
                    marks,
                    Judgement::failed(tables, suite, failure, &mut examination, timing.slowest())?,
                )
            }
        };
        Ok(Judgement {
            score: self.keeps_going.then(|| Score::new(&suite.cases, &marks)),
            ..judgement
        })
    }
}
