//! Tests someone's solver against a table, shortest positions first.

mod cases;
mod judgement;
mod likeness;
mod package;
mod problem;
mod process;

pub use cases::{Case, Choice, Suite};
pub use judgement::{FailedCase, Judgement, Line};
pub use problem::Problem;
pub use process::Program;

use crate::as_text::serialize_as_text;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::question::{Expected, Question};
use crate::tablebase::Tablebase;
use process::Event;
use std::time::Duration;

/// The positions for one run of the program. Their answers fit any output buffer, so a program
/// that has printed some of them is not buffering.
const BATCH: usize = 250;

impl Case {
    fn line(&self) -> String {
        match &self.question {
            Question::Flip(board) => format!("{board}\n"),
            Question::Zuma(position) => format!("{} {}\n", position.board, position.hand),
        }
    }

    /// The program's answer, if it is one.
    fn read(&self, line: &str) -> Option<Expected> {
        match self.question {
            Question::Flip(_) => line.to_ascii_lowercase().parse().ok().map(Expected::Win),
            Question::Zuma(_) => line.parse().ok().map(Expected::Steps),
        }
    }
}

/// How a program did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It answered everything rightly.
    Passed,
    /// It gave another answer.
    Wrong,
    /// It ended before its last answer, or with a failing status.
    Crashed,
    /// It took too long over an answer, or over exiting.
    Timeout,
    /// It printed a line that is no answer, or too many lines.
    Unreadable,
}

impl Verdict {
    /// The verdict as one word, such as `passed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Timeout => "timeout",
            Self::Unreadable => "unreadable",
        }
    }
}

serialize_as_text!(Verdict, it => it.name());

#[derive(Clone, Debug)]
struct Failure {
    pub verdict: Verdict,
    /// The case to blame. All before it were answered rightly.
    pub case: usize,
    /// The line that the program printed for it.
    pub got: Option<String>,
    /// What the program did, in words.
    pub conduct: String,
    pub stderr: String,
}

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

    /// Tests the program until it first fails. The tables explain that failure.
    ///
    /// # Errors
    /// [`BadInput`](crate::Error::BadInput) if the program cannot be started.
    pub fn judge(
        &self,
        tables: &Tablebase,
        suite: &Suite,
        monitor: Monitor<'_>,
    ) -> Result<Judgement> {
        let Some(failure) = self.examine(&suite.cases, monitor)? else {
            return Ok(Judgement::passed(suite));
        };
        let behaves_like = match failure.verdict {
            Verdict::Wrong => likeness::behaves_like(self, &suite.cases, failure.case)?,
            _ => None,
        };
        Judgement::failed(tables, suite, failure, behaves_like)
    }

    fn examine(&self, cases: &[Case], monitor: Monitor<'_>) -> Result<Option<Failure>> {
        for (number, batch) in cases.chunks(BATCH).enumerate() {
            if let Some(failure) = self.narrow(batch)? {
                return Ok(Some(Failure { case: number * BATCH + failure.case, ..failure }));
            }
            monitor.advance((number * BATCH + batch.len()) as f64 / cases.len() as f64)?;
        }
        Ok(None)
    }

    /// A program that buffers its output and then dies or stalls shows no answer at all. Smaller
    /// runs tell which case is to blame, or that it was only slow.
    fn narrow(&self, cases: &[Case]) -> Result<Option<Failure>> {
        let Some(failure) =
            self.run(cases, |case, answer| answer.agrees_with(&case.question, case.outcome))?
        else {
            return Ok(None);
        };
        if failure.got.is_some() || failure.case > 0 || cases.len() == 1 {
            return Ok(Some(failure));
        }
        let middle = cases.len().div_ceil(2);
        for part in
            [0..1, 1..middle, middle..cases.len()].into_iter().filter(|part| !part.is_empty())
        {
            if let Some(found) = self.narrow(&cases[part.clone()])? {
                return Ok(Some(Failure { case: part.start + found.case, ..found }));
            }
        }
        let conduct = format!(
            "{}, on a run of {} positions that starts with this one",
            failure.conduct,
            cases.len()
        );
        Ok((failure.verdict == Verdict::Crashed).then_some(Failure { conduct, ..failure }))
    }

    /// The program's answers to all the cases, right or wrong, if it gives them.
    fn answers(&self, cases: &[Case]) -> Result<Option<Vec<Expected>>> {
        let mut answers = Vec::new();
        let failure = self.run(cases, |_, answer| {
            answers.push(answer);
            true
        })?;
        Ok(failure.is_none().then_some(answers))
    }

    fn run(
        &self,
        cases: &[Case],
        mut accept: impl FnMut(&Case, Expected) -> bool,
    ) -> Result<Option<Failure>> {
        let mut run = self.program.start(cases.iter().map(Case::line).collect())?;
        let (mut answered, mut blank_lines, seconds) = (0, 0, self.timeout.as_secs_f64());
        let (verdict, got, conduct) = loop {
            break match (run.next(self.timeout), cases.get(answered)) {
                (Event::Line(line), Some(case)) => match case.read(&line) {
                    Some(answer) if accept(case, answer.clone()) => {
                        answered += 1;
                        continue;
                    }
                    Some(_) => (Verdict::Wrong, Some(line), "gave a wrong answer".into()),
                    None => {
                        (Verdict::Unreadable, Some(line), "printed a line that is no answer".into())
                    }
                },
                (Event::Line(line), None) if line.is_empty() && blank_lines < 2 => {
                    blank_lines += 1;
                    continue;
                }
                (Event::Line(line), None) => (
                    Verdict::Unreadable,
                    Some(line),
                    "printed more lines than it had positions".into(),
                ),
                (Event::Exited(status), None) if status.success() => return Ok(None),
                (Event::Exited(status), None) => {
                    (Verdict::Crashed, None, format!("failed after its last answer ({status})"))
                }
                (Event::Exited(status), _) => {
                    (Verdict::Crashed, None, format!("ended without an answer ({status})"))
                }
                (Event::Silent, None) => (
                    Verdict::Timeout,
                    None,
                    format!("did not exit within {seconds} s of its last answer"),
                ),
                (Event::Silent, _) => {
                    (Verdict::Timeout, None, format!("gave no answer within {seconds} s"))
                }
            };
        };
        Ok(Some(Failure {
            verdict,
            case: answered.min(cases.len() - 1),
            got,
            conduct,
            stderr: run.last_words(),
        }))
    }
}
