//! What the judge found.

use super::{Failure, Suite, Verdict};
use crate::error::Result;
use crate::outcome::{Outcome, as_in_zuma};
use crate::question::Question;
use crate::tablebase::Tablebase;
use crate::{flip, zuma};
use serde::Serialize;

/// The result of judging a program.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// How it did.
    pub verdict: Verdict,
    /// The cases that were tried, a failing one included.
    pub checked: usize,
    /// The case that it failed on.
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
}

/// A position that a program failed on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FailedCase {
    /// The position.
    #[serde(flatten)]
    pub question: Question,
    /// The right answer.
    #[serde(flatten, serialize_with = "as_in_zuma")]
    pub outcome: Outcome,
    /// The line that the program printed for it.
    pub got: Option<String>,
    /// One optimal game.
    pub line: Line,
}

/// The moves of a game.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Line {
    /// Both players' moves.
    Flip(Vec<flip::Move>),
    /// The balls that are played.
    Zuma(Vec<zuma::Move>),
}

impl Judgement {
    pub(super) fn passed(suite: &Suite) -> Self {
        Self {
            verdict: Verdict::Passed,
            checked: suite.cases.len(),
            counterexample: None,
            behaves_like: None,
            conduct: None,
            stderr: None,
            exhaustive: Some(suite.exhaustive.clone()),
            sampled: Some(suite.sampled.clone()),
        }
    }

    pub(super) fn failed(
        tables: &Tablebase,
        suite: &Suite,
        failure: Failure,
        behaves_like: Option<zuma::Rule>,
    ) -> Result<Self> {
        let case = &suite.cases[failure.case];
        let line = match &case.question {
            Question::Flip(board) => Line::Flip(tables.flip().line(board)?),
            Question::Zuma(position) => Line::Zuma(tables.zuma().line(position)?),
        };
        let (question, outcome) = (case.question.clone(), case.outcome);
        Ok(Self {
            verdict: failure.verdict,
            checked: failure.case + 1,
            counterexample: Some(FailedCase { question, outcome, got: failure.got, line }),
            behaves_like,
            conduct: Some(failure.conduct),
            stderr: Some(failure.stderr),
            exhaustive: None,
            sampled: None,
        })
    }
}
