//! Plays someone's moves, and holds each against the best one.

use crate::error::Result;
use crate::outcome::Outcome;
use crate::query::question::Question;
use crate::query::rows::{AnswerRow, FlipMoveRow, LongZumaMoveRow, ZumaMoveRow};
use crate::query::step::Step;
use crate::support::as_text::serialize_as_text;
use serde::Serialize;

/// What a line of moves amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayVerdict {
    /// They end the game, and none is a mistake.
    Optimal,
    /// They end the game, with a mistake.
    Suboptimal,
    /// They are legal, and leave balls on the Zuma board or a move on the Flip board.
    Unfinished,
    /// The rules forbid one of them.
    Illegal,
}

impl ReplayVerdict {
    /// The verdict as one word, such as `optimal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Suboptimal => "suboptimal",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
        }
    }
}

serialize_as_text!(ReplayVerdict, it => it.name());

/// A move of either game with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum MoveRow {
    /// A Flip move.
    Flip(FlipMoveRow),
    /// A Zuma move.
    Zuma(ZumaMoveRow),
    /// A move of a game that starts past 32 balls, or 8 in hand.
    LongZuma(LongZumaMoveRow),
}

impl MoveRow {
    /// For the player who makes the move, that move counted.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Flip(row) => row.outcome,
            Self::Zuma(row) => row.outcome,
            Self::LongZuma(row) => row.outcome,
        }
    }

    /// The move as it is written down.
    pub fn step(&self) -> Step {
        match self {
            Self::Flip(row) => Step::flip(row.played.index),
            Self::Zuma(row) => Step::ball(row.played.colour, row.played.gap),
            Self::LongZuma(row) => Step::ball(row.played.colour, row.played.gap),
        }
    }

    /// The position after the move.
    pub fn after(&self) -> Question {
        match self {
            Self::Flip(row) => Question::Flip(row.played.after.clone()),
            Self::Zuma(row) => Question::Zuma(row.played.after),
            Self::LongZuma(row) => row.played.after.clone().into(),
        }
    }
}

/// A position with its answer, and the judgement of some moves from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayRow {
    /// The starting position, and its answer under best play.
    #[serde(flatten)]
    pub answer: AnswerRow,
    /// What the moves amount to.
    pub verdict: ReplayVerdict,
    /// The first move, counted from 1, that is illegal or worse for its player than the best.
    pub first_mistake: Option<usize>,
    /// The moves up to any illegal one.
    pub line: Vec<MoveRow>,
    /// A best move in place of the first mistake, if there is a move there at all.
    pub better: Option<MoveRow>,
    /// Why the move after the last of `line` is illegal.
    pub illegal: Option<String>,
}

impl ReplayRow {
    /// Whether the moves do what a `line` of the answer promises: a lost Zuma position needs none,
    /// and a Flip solver that finds no steps gives any game that the right player wins.
    pub fn bears_out_answer(&self) -> bool {
        match (self.verdict, &self.answer) {
            (ReplayVerdict::Optimal, _) => true,
            (ReplayVerdict::Unfinished, AnswerRow::Zuma(_) | AnswerRow::LongZuma(_)) => {
                !self.answer.outcome().win()
            }
            (ReplayVerdict::Suboptimal, AnswerRow::Flip(row)) => {
                let wins = std::iter::successors(Some(row.outcome.win()), |win| Some(!win));
                self.line.iter().zip(wins).all(|(played, win)| played.outcome().win() == win)
            }
            _ => false,
        }
    }
}

/// A game in progress, whose positions can be valued.
pub(super) trait Replayed {
    type Position: Clone;

    fn is_over(position: &Self::Position) -> bool;

    /// The move with its value, and the position after it with its own. `Ok(Err(_))` is why the
    /// move is illegal.
    fn play(
        &mut self,
        position: &Self::Position,
        step: &Step,
    ) -> Result<Result<Played<Self::Position>, String>>;

    fn best_move(&mut self, position: &Self::Position) -> Result<Option<MoveRow>>;

    fn replay(
        &mut self,
        start: &Self::Position,
        answer: AnswerRow,
        steps: &[Step],
    ) -> Result<ReplayRow> {
        let (mut position, mut best) = (start.clone(), answer.outcome());
        let (mut line, mut first_mistake, mut better, mut illegal) = (Vec::new(), None, None, None);
        for (number, step) in (1..).zip(steps) {
            let played = self.play(&position, step)?;
            let is_best = played.as_ref().is_ok_and(|it| it.row.outcome().merit() >= best.merit());
            if !is_best && first_mistake.is_none() {
                (first_mistake, better) = (Some(number), self.best_move(&position)?);
            }
            match played {
                Ok(played) => {
                    line.push(played.row);
                    (position, best) = (played.after, played.outcome_after);
                }
                Err(cause) => {
                    illegal = Some(format!("{step}: {cause}"));
                    break;
                }
            }
        }
        let verdict = match (&illegal, Self::is_over(&position), first_mistake) {
            (Some(_), ..) => ReplayVerdict::Illegal,
            (_, false, _) => ReplayVerdict::Unfinished,
            (_, _, Some(_)) => ReplayVerdict::Suboptimal,
            _ => ReplayVerdict::Optimal,
        };
        Ok(ReplayRow { answer, verdict, first_mistake, line, better, illegal })
    }
}

pub(super) struct Played<P> {
    pub row: MoveRow,
    pub after: P,
    pub outcome_after: Outcome,
}
