//! What the judge found.

use super::verdict::Failure;
use super::{Case, Problem, Slowest, Suite, Verdict};
use crate::error::Result;
use crate::outcome::Outcome;
use crate::query::expected::Expected;
use crate::query::question::{Move, Question};
use crate::query::rows::Detail;
use crate::tablebase::Tablebase;
use crate::zuma;
use serde::Serialize;

/// The result of judging a program.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// How it did.
    pub verdict: Verdict,
    /// The cases that were tried, a failing one included.
    pub checked: usize,
    /// The case that it failed on. There is none if it failed at its start, or after its answers.
    pub counterexample: Option<FailedCase>,
    /// A pruning rule that gives the same answers.
    pub behaves_like: Option<zuma::Rule>,
    /// After a failure: what the program did, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conduct: Option<String>,
    /// After a failure: the end of its standard error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// After a pass: what it was tested on exhaustively.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exhaustive: Option<String>,
    /// After a pass: what it was tested on a sample of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampled: Option<String>,
    /// The slowest of its right answers.
    pub slowest: Option<Slowest>,
}

/// A position that a program failed on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FailedCase {
    /// The position.
    #[serde(flatten)]
    pub question: Question,
    /// Its outcome, except in problem 293, which plays no game.
    #[serde(flatten)]
    pub outcome: Option<Outcome>,
    /// The line that the program printed for it.
    pub got: Option<String>,
    /// One optimal game, except in problem 293.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Move>>,
    /// The right answer.
    pub expected: Expected,
    /// What the case is there to catch.
    pub reason: &'static str,
}

impl FailedCase {
    fn new(tables: &Tablebase, problem: Problem, case: &Case, got: Option<String>) -> Result<Self> {
        let query = tables.query().detail(Detail::default().line(true));
        let row =
            (problem != Problem::NextBoards).then(|| query.row(&case.question)).transpose()?;
        let line = row.and_then(|row| row.line);
        Ok(Self {
            question: case.question.clone(),
            outcome: line.is_some().then_some(case.outcome),
            got,
            line,
            expected: case.answer(problem),
            reason: case.reason,
        })
    }
}

impl Judgement {
    pub(super) fn passed(suite: &Suite, slowest: Option<Slowest>) -> Self {
        Self {
            verdict: Verdict::Passed,
            checked: suite.cases.len(),
            counterexample: None,
            behaves_like: None,
            conduct: None,
            stderr: None,
            exhaustive: Some(suite.exhaustive.clone()),
            sampled: Some(suite.sampled.clone()),
            slowest,
        }
    }

    pub(super) fn failed(
        tables: &Tablebase,
        suite: &Suite,
        failure: Failure,
        behaves_like: Option<zuma::Rule>,
        slowest: Option<Slowest>,
    ) -> Result<Self> {
        let case = suite.cases.get(failure.answered).filter(|_| failure.blames_case);
        let explained = |case| FailedCase::new(tables, suite.problem, case, failure.got);
        Ok(Self {
            verdict: failure.verdict,
            checked: failure.answered + usize::from(failure.blames_case),
            counterexample: case.map(explained).transpose()?,
            behaves_like,
            conduct: Some(failure.conduct),
            stderr: Some(failure.stderr),
            exhaustive: None,
            sampled: None,
            slowest,
        })
    }
}
