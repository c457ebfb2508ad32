//! Questions about Zuma positions that only the `intervals` solver reaches.

use super::replay::{MoveRow, Played, ReplayRow, Replayed};
use super::{ZumaQuery, ZumaSolver};
use crate::error::{Limit, Result};
use crate::outcome::Outcome;
use crate::query::question::Question;
use crate::query::rows::{Detail, LongZumaMoveRow, LongZumaRow};
use crate::query::step::Step;
use crate::support::budget::Budget;
use crate::zuma::intervals::{Claim, shortest_game};
use crate::zuma::{Board, Hand, LongMove, LongPosition};

struct Game<'a> {
    claim: Claim,
    budget: Budget<'a>,
}

impl Game<'_> {
    fn solve(&mut self, position: &LongPosition) -> Result<(Outcome, Vec<LongMove>)> {
        let line = shortest_game(position, self.claim, &mut self.budget)?;
        Ok((Outcome::cleared_in(line.as_ref().map(|it| it.len())), line.unwrap_or_default()))
    }

    fn row(&mut self, position: &LongPosition, detail: Detail) -> Result<LongZumaRow> {
        let (outcome, line) = self.solve(position)?;
        Ok(LongZumaRow {
            position: position.clone(),
            outcome,
            source: ZumaSolver::Intervals,
            line: detail.line.then_some(line),
            class: detail.class.then(|| Question::from(position.clone()).class().into()),
        })
    }
}

impl Replayed for Game<'_> {
    type Position = LongPosition;

    fn is_over(position: &LongPosition) -> bool {
        position.board().is_empty()
    }

    fn play(
        &mut self,
        position: &LongPosition,
        step: &Step,
    ) -> Result<Result<Played<LongPosition>, String>> {
        let played = match step.in_long_zuma(position) {
            Ok(played) => played,
            Err(cause) => return Ok(Err(cause)),
        };
        let (after, (outcome_after, _)) = (played.after.clone(), self.solve(&played.after)?);
        let row = LongZumaMoveRow { played, outcome: outcome_after.before_move(false) };
        Ok(Ok(Played { row: MoveRow::LongZuma(row), after, outcome_after }))
    }

    fn best_move(&mut self, position: &LongPosition) -> Result<Option<MoveRow>> {
        let (outcome, line) = self.solve(position)?;
        let first = line.into_iter().next();
        Ok(first.map(|played| MoveRow::LongZuma(LongZumaMoveRow { played, outcome })))
    }
}

impl<'a> ZumaQuery<'a> {
    fn long_game(&self) -> Result<Game<'a>> {
        let claim = match self.solver {
            ZumaSolver::Auto => Claim::Proved,
            ZumaSolver::Intervals => Claim::Cheapest,
            other => {
                return Err(too_long(format_args!(
                    "the `{other}` solver; `intervals` goes further"
                )));
            }
        };
        Ok(Game { claim, budget: self.budget })
    }

    /// [`row`](Self::row) for up to 200 balls with 16 in hand, by the `intervals` solver.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) if every move is asked for, if the solver is neither
    /// `Intervals` nor `Auto`, or under `Auto` if the answer is not proved.
    pub fn long_row(&self, position: &LongPosition, detail: Detail) -> Result<LongZumaRow> {
        if detail.moves {
            return Err(too_long("a list of moves"));
        }
        self.long_game()?.row(position, detail)
    }

    /// [`replay`](Self::replay) for the same positions.
    pub fn long_replay(&self, position: &LongPosition, steps: &[Step]) -> Result<ReplayRow> {
        let mut game = self.long_game()?;
        let answer = game.row(position, Detail::default())?;
        game.replay(position, answer.into(), steps)
    }
}

fn too_long(what_for: impl std::fmt::Display) -> crate::Error {
    let (board, hand) = (Board::MAX_LEN, Hand::MAX_LEN);
    Limit::Size.passed(format!(
        "the position is past the limit of {board} balls with {hand} in hand for {what_for}"
    ))
}
