//! Judges a function in this process.

use super::timing::Timing;
use super::verdict::Failure;
use super::{Case, Examinee, Judgement, Problem, Suite, Verdict, protocol};
use crate::error::Result;
use crate::query::expected::Expected;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::tablebase::Tablebase;
use std::time::Instant;

/// Tests a function until it first fails. It has no time limit. An `Err` from it is the verdict
/// [`Crashed`](Verdict::Crashed), with its words in [`stderr`](Judgement::stderr).
///
/// ```
/// use flipzuma::judge::{Choice, Problem, Verdict, judge_function};
/// use flipzuma::{Expected, Monitor, Tablebase};
///
/// let (tables, monitor) = (Tablebase::empty(), Monitor::default());
/// let suite = Choice::new(Problem::NextBoards).thorough(&tables, 100, monitor)?;
/// let judgement = judge_function(&tables, &suite, monitor, |_| Ok(Expected::NextBoards(vec![])))?;
/// assert_eq!(judgement.verdict, Verdict::Wrong);
/// # Ok::<(), flipzuma::Error>(())
/// ```
///
/// # Errors
/// [`Cancelled`](crate::Error::Cancelled), or why the tables cannot explain a failure.
pub fn judge_function(
    tables: &Tablebase,
    suite: &Suite,
    monitor: Monitor<'_>,
    solve: impl FnMut(&Question) -> Result<Expected, String>,
) -> Result<Judgement> {
    let (mut function, mut timing) =
        (Function { solve, problem: suite.problem, monitor }, Timing::default());
    for (answered, case) in suite.cases.iter().enumerate() {
        monitor.advance(answered as f64 / suite.cases.len() as f64)?;
        let started = Instant::now();
        let Some(failure) = function.failure(std::slice::from_ref(case))? else {
            timing.add_call(case, started.elapsed());
            continue;
        };
        return Judgement::failed(
            tables,
            suite,
            failure.after(answered),
            &mut function,
            timing.slowest(),
        );
    }
    monitor.advance(1.0)?;
    Ok(Judgement::passed(suite, timing.slowest()))
}

struct Function<'a, F> {
    solve: F,
    problem: Problem,
    monitor: Monitor<'a>,
}

impl<F: FnMut(&Question) -> Result<Expected, String>> Examinee for Function<'_, F> {
    fn answers(&mut self, cases: &[Case]) -> Result<Vec<Expected>> {
        let answers = cases.iter().map_while(|case| {
            self.monitor.check().ok().and_then(|()| (self.solve)(&case.question).ok())
        });
        let answers = answers.collect();
        self.monitor.check().map(|()| answers)
    }

    fn failure(&mut self, cases: &[Case]) -> Result<Option<Failure>> {
        for (answered, case) in cases.iter().enumerate() {
            self.monitor.check()?;
            let failure = match (self.solve)(&case.question) {
                Err(stderr) => {
                    Failure { stderr, ..Failure::new(Verdict::Crashed, "raised an error") }
                }
                Ok(answer) if !protocol::has_form(self.problem, &answer) => {
                    Failure::unreadable(self.problem, &answer.to_string())
                }
                Ok(answer) if answer.agrees_with(&case.question, case.outcome) => continue,
                Ok(answer) => Failure::wrong(answer.to_string()),
            };
            return Ok(Some(failure.after(answered)));
        }
        Ok(None)
    }
}
