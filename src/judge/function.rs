//! Judges a function in this process.

use super::timing::Timing;
use super::verdict::Failure;
use super::{Case, Judgement, Suite, Verdict, likeness, protocol};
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
    mut solve: impl FnMut(&Question) -> Result<Expected, String>,
) -> Result<Judgement> {
    let mut timing = Timing::default();
    for (answered, case) in suite.cases.iter().enumerate() {
        monitor.advance(answered as f64 / suite.cases.len() as f64)?;
        let started = Instant::now();
        let answer = solve(&case.question);
        let time = started.elapsed();
        let failure = match answer {
            Err(stderr) => Failure { stderr, ..Failure::new(Verdict::Crashed, "raised an error") },
            Ok(answer) if !protocol::has_form(suite.problem, &answer) => {
                Failure::unreadable(suite.problem, &answer.to_string())
            }
            Ok(answer) if answer.agrees_with(&case.question, case.outcome) => {
                timing.add_call(case, time);
                continue;
            }
            Ok(answer) => Failure::wrong(answer.to_string()),
        }
        .after(answered);
        let rule = likeness::behaves_like(&suite.cases, &failure, |probes: &[Case]| {
            let answer = |probe: &Case| monitor.check().map(|()| solve(&probe.question).ok());
            probes.iter().map(answer).collect()
        })?;
        return Judgement::failed(tables, suite, failure, rule, timing.slowest());
    }
    monitor.advance(1.0)?;
    Ok(Judgement::passed(suite, timing.slowest()))
}
