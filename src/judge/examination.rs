//! Runs a program on a suite, and finds which case is to blame for a failure.

use super::run::Event;
use super::timing::Timing;
use super::verdict::Failure;
use super::{Case, Examinee, Problem, Program, Suite, Verdict, protocol};
use crate::error::Result;
use crate::query::expected::Expected;
use crate::support::monitor::Monitor;
use std::cell::Cell;
use std::ops::Range;
use std::time::Duration;

/// The positions for one run of the program. Except in problem 293 their answers fit any output
/// buffer, so a program that has printed some of them is not buffering.
const BATCH: usize = 250;

/// Runs of so many of the first cases come before all others, and show the judge a program's pace.
const TRIAL_RUNS: [usize; 2] = [4, 32];

/// A score gives up after so many failures that each take a new start, or a whole time limit.
const MOST_CRASHES: usize = 100;
const MOST_TIMEOUTS: usize = 3;

pub struct Examination<'a> {
    program: &'a Program,
    timeout: Duration,
    suite: &'a Suite,
    monitor: Monitor<'a>,
    /// The last good run's wait for its first answer, shared out over its positions.
    silence_a_case: Cell<Duration>,
}

impl<'a> Examination<'a> {
    pub fn new(
        program: &'a Program,
        timeout: Duration,
        suite: &'a Suite,
        monitor: Monitor<'a>,
    ) -> Self {
        Self { program, timeout, suite, monitor, silence_a_case: Cell::default() }
    }

    pub fn first_failure(&self, timing: &mut Timing) -> Result<Option<Failure>> {
        let count = self.suite.cases.len();
        let trials = TRIAL_RUNS.into_iter().filter(|&it| it < count && !self.program.has_harness());
        let batches = (0..count).step_by(BATCH).map(|start| start..count.min(start + BATCH));
        self.monitor.advance(0.0)?;
        for part in trials.map(|cases| 0..cases).chain(batches) {
            if let Some(failure) = self.narrow(part, timing)? {
                return self.note_leftover_state(self.acquit_first_case(failure)?).map(Some);
            }
        }
        Ok(None)
    }

    /// Whether each case is answered rightly, up to where the program has failed too often.
    pub fn marks_after(&self, first: &Failure) -> Result<Vec<bool>> {
        let (cases, mut marks) = (&self.suite.cases, vec![true; first.answered]);
        marks.extend(first.blames_case.then_some(false));
        let (mut crashes, mut timeouts) = (0, usize::from(first.verdict == Verdict::Timeout));
        let mut batch = BATCH;
        while marks.len() < cases.len() && crashes < MOST_CRASHES && timeouts < MOST_TIMEOUTS {
            let part = &cases[marks.len()..cases.len().min(marks.len() + batch)];
            let failure = self.run(part, |case, answer, _| {
                marks.push(answer.agrees_with(&case.question, case.outcome));
                Ok(true)
            })?;
            self.monitor.advance(marks.len() as f64 / cases.len() as f64)?;
            let Some(failure) = failure.filter(|it| it.blames_case) else {
                batch = BATCH.min(2 * batch);
                continue;
            };
            timeouts += usize::from(failure.verdict == Verdict::Timeout);
            // A program that buffers its output may have died with right answers unsent.
            if self.program.has_harness() || failure.got.is_some() || batch == 1 {
                marks.push(false);
                crashes += 1;
            } else {
                batch = 1;
            }
        }
        Ok(marks)
    }

    /// A program that buffers its output and then dies or stalls hides its last answers. Smaller
    /// runs tell which case is to blame. If they all pass, the failure still stands.
    fn narrow(&self, part: Range<usize>, timing: &mut Timing) -> Result<Option<Failure>> {
        let Some(failure) = self.check(part.clone(), timing)? else {
            return Ok(None);
        };
        let (start, end) = (failure.answered, part.end);
        let may_hide_answers = match self.suite.problem {
            Problem::NextBoards => failure.verdict != Verdict::Wrong,
            _ => failure.got.is_none() && start == part.start,
        };
        if self.program.has_harness()
            || !failure.blames_case
            || !may_hide_answers
            || part.len() == 1
        {
            return Ok(Some(failure));
        }
        let middle = (start + end).div_ceil(2);
        for smaller in [start..start + 1, start + 1..middle, middle..end] {
            if !smaller.is_empty()
                && let Some(found) = self.narrow(smaller, timing)?
            {
                return Ok(Some(found));
            }
        }
        let conduct = format!(
            "{}, on a run of {} positions, but not on its parts",
            failure.conduct,
            part.len()
        );
        Ok(Some(failure.of_no_case(conduct)))
    }

    /// The first case is not to blame if the program does no better without it.
    fn acquit_first_case(&self, failure: Failure) -> Result<Failure> {
        if failure.answered > 0 || failure.got.is_some() || !failure.blames_case {
            return Ok(failure);
        }
        if failure.verdict == Verdict::Timeout {
            if self.run(&[], |_, _, _| Ok(true))?.is_none_or(|it| it.verdict != Verdict::Timeout) {
                return Ok(failure);
            }
            let conduct = format!("{}, and does not end even on empty input", failure.conduct);
            return Ok(failure.of_no_case(conduct));
        }
        let cases = &self.suite.cases;
        let mut others = vec![1, 2, cases.len() / 16, cases.len() / 4, cases.len() - 1];
        others.retain(|other| (1..cases.len()).contains(other));
        others.dedup();
        for other in others {
            let ending = self.run(&cases[other..=other], |_, _, _| Ok(false))?;
            if ending.is_none_or(|it| it.verdict != Verdict::Crashed) {
                return Ok(failure);
            }
        }
        let conduct = format!("{} on every position that was tried", failure.conduct);
        Ok(failure.of_no_case(conduct))
    }

    /// A counterexample that cannot be repeated by itself must say so.
    fn note_leftover_state(&self, mut failure: Failure) -> Result<Failure> {
        let case = failure.answered;
        if failure.blames_case
            && failure.verdict != Verdict::Timeout
            && case > 0
            && self.run(&self.suite.cases[case..=case], is_right)?.is_none()
        {
            failure.conduct +=
                ". It is right on that position alone, so it may keep state between calls";
        }
        Ok(failure)
    }

    /// One run on a part of the suite, which must be answered rightly.
    fn check(&self, part: Range<usize>, timing: &mut Timing) -> Result<Option<Failure>> {
        let (cases, mut times) = (&self.suite.cases[part.clone()], Vec::new());
        let failure = self.run(cases, |case, answer, time| {
            let is_right = answer.agrees_with(&case.question, case.outcome);
            times.extend(is_right.then_some(time));
            self.monitor
                .advance((part.start + times.len()) as f64 / self.suite.cases.len() as f64)?;
            Ok(is_right)
        })?;
        if self.program.has_harness() {
            cases.iter().zip(times).for_each(|(case, time)| timing.add_call(case, time));
        } else {
            timing.add_run(cases, &times);
            if failure.is_none() && cases.len() > 1 {
                self.silence_a_case.set(times[0] / cases.len() as u32);
            }
        }
        Ok(failure.map(|failure| failure.after(part.start)))
    }

    fn run(
        &self,
        cases: &[Case],
        mut accept: impl FnMut(&Case, Expected, Duration) -> Result<bool>,
    ) -> Result<Option<Failure>> {
        let (problem, timeout) = (self.suite.problem, self.timeout);
        // A program that buffers is silent until its last answer, so it gets time for all of them.
        let first_wait =
            timeout + self.silence_a_case.get() * 3 * cases.len().saturating_sub(1) as u32;
        let mut run = self.program.start(cases, timeout, self.monitor)?;
        let (mut answered, mut blank_lines, seconds) = (0, 0, timeout.as_secs_f64());
        let failure = loop {
            break match (
                run.next(if answered == 0 { first_wait } else { timeout }, self.monitor)?,
                cases.get(answered),
            ) {
                (Event::Line(line, time), Some(case)) => match protocol::read(problem, &line) {
                    Some(answer) => {
                        if accept(case, answer, time)? {
                            answered += 1;
                            continue;
                        }
                        Failure::wrong(line)
                    }
                    None => Failure::unreadable(problem, &line),
                },
                (Event::Line(line, _), None) if line.is_empty() && blank_lines < 2 => {
                    blank_lines += 1;
                    continue;
                }
                (Event::Line(line, _), None) => {
                    let extra = Failure::unreadable(problem, &line);
                    let conduct = format!(
                        "printed {:?} after its last answer; each position takes one line, with {}",
                        extra.got.as_deref().unwrap_or_default(),
                        protocol::form(problem)
                    );
                    extra.of_no_case(conduct)
                }
                (Event::Exited(status), None) if status.success() => return Ok(None),
                (Event::Exited(status), None) => Failure::new(
                    Verdict::Crashed,
                    format!("failed after its last answer ({status})"),
                ),
                (Event::Exited(status), _) => {
                    Failure::new(Verdict::Crashed, format!("ended without an answer ({status})"))
                }
                (Event::Silent, None) => Failure::new(
                    Verdict::Timeout,
                    format!("did not exit within {seconds} s of its last answer"),
                ),
                (Event::Silent, _) => {
                    Failure::new(Verdict::Timeout, format!("gave no answer within {seconds} s"))
                }
            };
        };
        let blames_case = answered < cases.len();
        Ok(Some(Failure {
            answered,
            blames_case,
            stderr: self.program.in_users_terms(&run.last_words()),
            ..failure
        }))
    }
}

fn is_right(case: &Case, answer: Expected, _: Duration) -> Result<bool> {
    Ok(answer.agrees_with(&case.question, case.outcome))
}

impl Examinee for Examination<'_> {
    fn answers(&mut self, cases: &[Case]) -> Result<Vec<Expected>> {
        let mut answers = Vec::new();
        self.run(cases, |_, answer, _| {
            answers.push(answer);
            Ok(true)
        })?;
        Ok(answers)
    }

    fn failure(&mut self, cases: &[Case]) -> Result<Option<Failure>> {
        self.run(cases, is_right)
    }
}
