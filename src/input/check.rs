//! Holds all that a record states against the right answer.

use super::record::Asked;
use crate::error::Result;
use crate::outcome::Outcome;
use crate::query::question::{Expected, Question};
use crate::rows::{AnswerRow, RecordRow, ReplayRow};
use crate::{FlipQuery, FlipSolver, ZumaQuery};

/// A record with its answer, once all that it states is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Its `expected` is the first stated answer that is wrong, or else the first.
    pub row: RecordRow,
    /// The replay of the record's own moves, if they are not an optimal game.
    pub bad_line: Option<Box<ReplayRow>>,
}

impl Asked {
    /// Checks every answer that the record states, and its moves, given the right `answer`.
    ///
    /// # Errors
    /// Those of the queries, where a check needs more than the answer holds.
    #[inline]
    pub fn check(
        &self,
        answer: AnswerRow,
        flip: FlipQuery<'_>,
        zuma: ZumaQuery<'_>,
    ) -> Result<Checked> {
        let mut row = RecordRow::answered(answer, None);
        let stated = || self.expected.iter().chain(&self.also_expected);
        if let Some(AnswerRow::Flip(answer)) = &mut row.answer
            && answer.outcome.steps().is_none()
            && stated().any(|it| matches!(it, Expected::FlipSteps(_)))
        {
            (answer.outcome, answer.source) = with_steps(flip, &answer.board)?;
        }
        if let Some(answer) = row.answer.as_ref().filter(|_| self.expected.is_some()) {
            let wrong = stated().find(|it| !it.agrees_with(&self.question, answer.outcome()));
            row.agrees = Some(wrong.is_none());
            row.expected = wrong.or(self.expected.as_ref()).cloned();
        }
        let replay = self.replay(flip, zuma)?;
        row.line_verdict = replay.as_ref().map(|it| it.verdict);
        let bad_line = replay.filter(|it| !it.bears_out_answer()).map(Box::new);
        if bad_line.is_some() {
            row.agrees = Some(false);
        }
        Ok(Checked { row, bad_line })
    }

    /// Replays the record's own moves, if it has any. A lone number may be a line of a file.
    #[inline]
    fn replay(&self, flip: FlipQuery<'_>, zuma: ZumaQuery<'_>) -> Result<Option<ReplayRow>> {
        match (&self.question, self.line.as_deref()) {
            (_, None | Some([])) => Ok(None),
            _ if self.line_is_number => Ok(None),
            (Question::Flip(board), Some(steps)) => flip.replay(board, steps).map(Some),
            (Question::Zuma(position), Some(steps)) => zuma.replay(position, steps).map(Some),
            (Question::LongZuma(position), Some(steps)) => {
                zuma.long_replay(position, steps).map(Some)
            }
        }
    }
}

/// The outcome by a solver that finds steps.
fn with_steps(flip: FlipQuery<'_>, board: &crate::flip::Board) -> Result<(Outcome, FlipSolver)> {
    let answer = match flip.solver(FlipSolver::Table).answer(board) {
        Ok(answer) if answer.outcome.steps().is_some() => answer,
        _ => flip.solver(FlipSolver::Classes).answer(board)?,
    };
    Ok((answer.outcome, answer.source))
}
