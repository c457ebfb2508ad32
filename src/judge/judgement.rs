//! What the judge found.

use super::diagnosis::Symptom;
use super::verdict::Failure;
use super::{Bug, Case, Examinee, Problem, Score, Slowest, Suite, Verdict, protocol, shrink};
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
    /// A common bug that gives the same answers, or nearly.
    pub bug: Option<Bug>,
    /// The suite's position that it failed on, if the counterexample is a smaller one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shrunk_from: Option<Question>,
    /// If it gave no answer at all, and so no case is to blame: one to debug it with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_debug: Option<FailedCase>,
    /// If the judge [kept going](super::Judge::keep_going): how much it got right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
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
            bug: None,
            shrunk_from: None,
            to_debug: None,
            score: None,
        }
    }

    pub(super) fn failed(
        tables: &Tablebase,
        suite: &Suite,
        failure: Failure,
        solver: &mut dyn Examinee,
        slowest: Option<Slowest>,
    ) -> Result<Self> {
        let Failure { verdict, answered, blames_case, .. } = failure;
        let got = failure.got.as_deref().filter(|_| verdict == Verdict::Wrong);
        let symptom = got
            .and_then(|it| protocol::read(suite.problem, it))
            .map(|got| Symptom::new(suite, answered, got));
        let behaves_like = symptom.as_ref().map_or(Ok(None), |it| it.rule(solver))?;
        let bug =
            symptom.filter(|_| behaves_like.is_none()).map_or(Ok(None), |it| it.bug(solver))?;

        let blamed = suite.cases.get(answered).filter(|_| blames_case);
        let shrunk =
            blamed.map_or(Ok(None), |case| shrink::shrunk(tables, case, verdict, solver))?;
        let shrunk_from = blamed.filter(|_| shrunk.is_some()).map(|it| it.question.clone());
        let (case, failure) =
            shrunk.map_or((blamed.cloned(), failure), |(case, failure)| (Some(case), failure));
        let explained = |case: Option<&Case>| {
            case.map(|it| FailedCase::new(tables, suite.problem, it, failure.got.clone()))
                .transpose()
        };
        Ok(Self {
            verdict,
            checked: answered + usize::from(blames_case),
            counterexample: explained(case.as_ref())?,
            to_debug: explained(suite.cases.first().filter(|_| answered == 0 && !blames_case))?,
            behaves_like,
            conduct: Some(failure.conduct),
            stderr: Some(failure.stderr),
            exhaustive: None,
            sampled: None,
            slowest,
            bug,
            shrunk_from,
            score: None,
        })
    }
}
