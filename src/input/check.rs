//! Holds all that a record states against the right answer.

use super::record::Asked;
use crate::error::Result;
use crate::query::expected::Expected;
use crate::query::rows::{Detail, Replay, ReplayVerdict, Row};
use crate::query::{FlipSolver, Query};
use serde::Serialize;

/// What one record of a file comes to: its answer, or an error in its place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RecordRow {
    /// `None` if there is an error.
    #[serde(flatten)]
    pub answer: Option<Row>,
    /// The first answer that the record states wrongly, or else the first that it states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Expected>,
    /// The verdict on the moves that the record states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_verdict: Option<ReplayVerdict>,
    /// Where a record with an error starts, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_line: Option<u64>,
    /// Why there is no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Whether all that the record states is right, if it states an answer or wrong moves.
    #[serde(skip)]
    pub agrees: Option<bool>,
    /// The replay of the record's own moves, if they are not an optimal game.
    #[serde(skip)]
    pub bad_line: Option<Box<Replay>>,
}

impl RecordRow {
    /// The row for an answer that nothing is stated about.
    #[inline]
    pub fn answered(answer: Row) -> Self {
        Self { answer: Some(answer), ..Self::default() }
    }

    /// The row for a record without an answer.
    pub fn refused(input_line: u64, error: String) -> Self {
        Self { input_line: Some(input_line), error: Some(error), ..Self::default() }
    }

    /// The stated answer, if it is wrong.
    pub fn refuted(&self) -> Option<&Expected> {
        let answer = self.answer.as_ref()?;
        self.expected.as_ref().filter(|it| !it.agrees_with(&answer.position, answer.outcome))
    }
}

impl Asked {
    /// Checks every answer that the record states, and its moves, given the right `answer`.
    ///
    /// # Errors
    /// Those of the query, where a check needs more than the answer holds.
    #[inline]
    pub fn check(&self, answer: Row, query: &Query<'_>) -> Result<RecordRow> {
        match (&self.expected, &self.line) {
            (None, None) => Ok(RecordRow::answered(answer)),
            _ => self.check_stated(answer, query),
        }
    }

    fn check_stated(&self, mut answer: Row, query: &Query<'_>) -> Result<RecordRow> {
        let stated = || self.expected.iter().chain(&self.also_expected);
        if answer.outcome.steps().is_none()
            && stated().any(|it| matches!(it, Expected::FlipSteps(_)))
        {
            let by = |solver| query.detail(Detail::default()).solver(solver).row(&self.question);
            let with_steps = by(FlipSolver::Table).ok().filter(|it| it.outcome.steps().is_some());
            let Row { outcome, source, .. } =
                with_steps.map_or_else(|| by(FlipSolver::Classes), Ok)?;
            answer = Row { outcome, source, ..answer };
        }
        let wrong = stated().find(|it| !it.agrees_with(&self.question, answer.outcome));
        let attempt = self.line.as_ref().filter(|_| !self.line_is_in_doubt);
        let replay = attempt.map(|attempt| query.score(&self.question, attempt)).transpose()?;
        let line_verdict = replay.as_ref().map(|it| it.verdict);
        let bad_line = replay.filter(|it| !it.bears_out_answer()).map(Box::new);
        let is_right = wrong.is_none() && bad_line.is_none();
        Ok(RecordRow {
            expected: wrong.or(self.expected.as_ref()).cloned(),
            agrees: (self.expected.is_some() || !is_right).then_some(is_right),
            line_verdict,
            bad_line,
            ..RecordRow::answered(answer)
        })
    }
}
