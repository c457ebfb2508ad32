//! The questions that are the same in both games, given something that values positions.

use super::question::Question;
use super::rows::{Answer, Detail, Playable, Replay, ReplayVerdict, Row, Valued};
use super::step::Step;
use crate::error::Result;
use crate::outcome::Outcome;

pub type Line<P> = Vec<<P as Playable>::Move>;
pub type Moves<P> = Vec<(<P as Playable>::Move, Outcome)>;

/// What answers one position, and with it all that play reaches from there.
pub trait Oracle<P: Playable> {
    /// Whether the other player moves next.
    const TURNS_ALTERNATE: bool;

    /// Whether a game that ends here is a whole one.
    fn is_finished(position: &P) -> bool;

    /// Whether no move is left.
    fn is_over(position: &P) -> bool {
        Self::is_finished(position)
    }

    /// The move that a step stands for and the position after it, or why it is illegal.
    fn play(position: &P, step: &Step) -> Result<(P::Move, P), String>;

    fn answer(&mut self, position: &P) -> Result<Answer<P::Solver>>;

    /// One search gives both.
    fn answer_and_line(&mut self, position: &P) -> Result<(Answer<P::Solver>, Line<P>)>;

    fn moves(&mut self, position: &P) -> Result<Moves<P>>;

    /// The first move of the line.
    fn best_move(&mut self, position: &P) -> Result<Option<Valued<P::Move>>> {
        let (Answer { outcome, .. }, line) = self.answer_and_line(position)?;
        Ok(line.into_iter().next().map(|played| Valued { played, outcome }))
    }

    /// The row with no detail.
    fn bare_row(&self, position: &P, answer: Answer<P::Solver>) -> Row<P> {
        Row::bare(position.clone(), answer)
    }

    fn row(&mut self, position: &P, detail: Detail) -> Result<Row<P>> {
        let (answer, line) = match detail.line {
            true => self.answer_and_line(position).map(|(answer, line)| (answer, Some(line)))?,
            false => (self.answer(position)?, None),
        };
        let valued = |(played, outcome)| Valued { played, outcome };
        let moves = detail.moves.then(|| self.moves(position)).transpose()?;
        Ok(Row {
            line,
            moves: moves.map(|moves| moves.into_iter().map(valued).collect()),
            class: detail.class.then(|| Question::class(&position.clone().into()).into()),
            split: detail.split.map(|split| split.side(&position.clone().into())),
            ..self.bare_row(position, answer)
        })
    }

    /// Plays someone's moves, and holds each against the best one.
    fn replay(&mut self, start: &P, steps: &[Step]) -> Result<Replay> {
        let answer = self.row(start, Detail::default())?.of_either_game();
        let (mut position, mut best) = (start.clone(), answer.outcome);
        let (mut line, mut first_mistake, mut better, mut illegal) = (Vec::new(), None, None, None);
        for (number, step) in (1..).zip(steps) {
            let next = match Self::play(&position, step) {
                Ok((played, after)) => Ok((played, self.answer(&after)?.outcome, after)),
                Err(cause) => Err(format!("{step}: {cause}")),
            };
            let value = |after: Outcome| after.before_move(Self::TURNS_ALTERNATE);
            let is_best = next.as_ref().is_ok_and(|it| value(it.1).merit() >= best.merit());
            if !is_best && first_mistake.is_none() {
                first_mistake = Some(number);
                better = self.best_move(&position)?.map(Valued::of_either_game);
            }
            match next {
                Ok((played, outcome, after)) => {
                    line.push(Valued { played: played.into(), outcome: value(outcome) });
                    (position, best) = (after, outcome);
                }
                Err(cause) => {
                    illegal = Some(cause);
                    break;
                }
            }
        }
        let verdict = match (&illegal, Self::is_finished(&position), first_mistake) {
            (Some(_), ..) => ReplayVerdict::Illegal,
            (_, false, _) => ReplayVerdict::Unfinished,
            (_, _, Some(_)) => ReplayVerdict::Suboptimal,
            _ => ReplayVerdict::Optimal,
        };
        let (over, claims_lost) = (Self::is_over(&position), false);
        Ok(Replay { answer, verdict, first_mistake, line, better, illegal, over, claims_lost })
    }
}
