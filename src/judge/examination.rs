//! Runs a program on a suite, and finds which case is to blame for a failure.

use super::run::Event;
use super::timing::Timing;
use super::verdict::Failure;
use super::{Case, Judge, Problem, Suite, Verdict, protocol};
use crate::error::Result;
use crate::query::expected::Expected;
use crate::support::monitor::Monitor;
use std::cell::Cell;
use std::ops::Range;
use std::time::{Duration, Instant};

/// The positions for one run of the program. Except in problem 293 their answers fit any output
/// buffer, so a program that has printed some of them is not buffering.
const BATCH: usize = 250;

pub struct Examination<'a> {
    judge: &'a Judge<'a>,
    suite: &'a Suite,
    monitor: Monitor<'a>,
    /// Fewer than [`BATCH`], once a program that buffers has proved too slow for so many.
    batch: Cell<usize>,
}

impl<'a> Examination<'a> {
    pub fn new(judge: &'a Judge<'a>, suite: &'a Suite, monitor: Monitor<'a>) -> Self {
        Self { judge, suite, monitor, batch: Cell::new(BATCH) }
    }

    pub fn first_failure(&self, timing: &mut Timing) -> Result<Option<Failure>> {
        let (mut start, count) = (0, self.suite.cases.len());
        self.monitor.advance(0.0)?;
        while start < count {
            let part = start..count.min(start + self.batch.get());
            start = part.end;
            if let Some(failure) = self.narrow(part, timing)? {
                return self.note_leftover_state(self.acquit_first_case(failure)?).map(Some);
            }
        }
        Ok(None)
    }

    /// The program's answers to all the cases, right or wrong, if it gives them.
    pub fn answers(&self, cases: &[Case]) -> Result<Option<Vec<Expected>>> {
        let mut answers = Vec::new();
        let failure = self.run(cases, |_, answer, _| {
            answers.push(answer);
            Ok(true)
        })?;
        Ok(failure.is_none().then_some(answers))
    }

    /// A program that buffers its output and then dies or stalls hides its last answers. Smaller
    /// runs tell which case is to blame. If they all pass, the failure still stands, unless they
    /// show that the silence was only that of a slow program, and the whole run then passes.
    fn narrow(&self, part: Range<usize>, timing: &mut Timing) -> Result<Option<Failure>> {
        let Some(failure) = self.check(part.clone(), self.judge.timeout, timing)? else {
            return Ok(None);
        };
        let (start, end) = (failure.answered, part.end);
        let may_hide_answers = match self.suite.problem {
            Problem::NextBoards => failure.verdict != Verdict::Wrong,
            _ => failure.got.is_none() && start == part.start,
        };
        if self.judge.program.has_harness()
            || !failure.blames_case
            || !may_hide_answers
            || part.len() == 1
        {
            return Ok(Some(failure));
        }
        let (middle, started) = ((start + end).div_ceil(2), Instant::now());
        for smaller in [start..start + 1, start + 1..middle, middle..end] {
            if !smaller.is_empty()
                && let Some(found) = self.narrow(smaller, timing)?
            {
                return Ok(Some(found));
            }
        }
        let (parts_took, limit) = (started.elapsed(), self.judge.timeout);
        if failure.verdict == Verdict::Timeout && parts_took >= limit * 3 / 4 {
            self.batch.set(self.batch.get().min(part.len() / 2));
            match self.check(part.clone(), limit + 2 * parts_took, timing)? {
                Some(again) if again.verdict == Verdict::Timeout => {}
                ending => return Ok(ending),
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
        if failure.blames_case && failure.verdict != Verdict::Timeout && case > 0 {
            let is_right = |case: &Case, answer: Expected, _| {
                Ok(answer.agrees_with(&case.question, case.outcome))
            };
            if self.run(&self.suite.cases[case..=case], is_right)?.is_none() {
                failure.conduct +=
                    ". It is right on that position alone, so it may keep state between calls";
            }
        }
        Ok(failure)
    }

    /// One run on a part of the suite, which must be answered rightly.
    fn check(
        &self,
        part: Range<usize>,
        timeout: Duration,
        timing: &mut Timing,
    ) -> Result<Option<Failure>> {
        let (cases, mut times) = (&self.suite.cases[part.clone()], Vec::new());
        let failure = self.run_within(timeout, cases, |case, answer, time| {
            let is_right = answer.agrees_with(&case.question, case.outcome);
            times.extend(is_right.then_some(time));
            self.monitor
                .advance((part.start + times.len()) as f64 / self.suite.cases.len() as f64)?;
            Ok(is_right)
        })?;
        if self.judge.program.has_harness() {
            cases.iter().zip(times).for_each(|(case, time)| timing.add_call(case, time));
        } else {
            timing.add_run(cases, &times);
        }
        Ok(failure.map(|failure| failure.after(part.start)))
    }

    fn run(
        &self,
        cases: &[Case],
        accept: impl FnMut(&Case, Expected, Duration) -> Result<bool>,
    ) -> Result<Option<Failure>> {
        self.run_within(self.judge.timeout, cases, accept)
    }

    fn run_within(
        &self,
        timeout: Duration,
        cases: &[Case],
        mut accept: impl FnMut(&Case, Expected, Duration) -> Result<bool>,
    ) -> Result<Option<Failure>> {
        let problem = self.suite.problem;
        let mut run = self.judge.program.start(cases, timeout, self.monitor)?;
        let (mut answered, mut blank_lines, seconds) = (0, 0, timeout.as_secs_f64());
        let failure = loop {
            break match (run.next(timeout, self.monitor)?, cases.get(answered)) {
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
        Ok(Some(Failure { answered, blames_case, stderr: run.last_words(), ..failure }))
    }
}
