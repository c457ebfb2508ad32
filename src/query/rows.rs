//! Results as plain data. Their serde form is what the command line prints as JSON.
//!
//! ```
//! use flipzuma::{Tablebase, rows::Detail, zuma::Position};
//!
//! let position = Position::parse("RRYY", "RY")?;
//! let row = Tablebase::empty().zuma().row(&position, Detail::default())?;
//! assert_eq!(
//!     serde_json::to_string(&row).unwrap(),
//!     r#"{"board":"RRYY","hand":"RY","win":true,"steps":2,"source":"search"}"#
//! );
//! # Ok::<(), flipzuma::Error>(())
//! ```

pub use crate::tablebase::census::{FlipCount, ZumaCount};

use super::question::{Move, Question};
use super::solver::{FlipSolver, Solver, ZumaSolver};
use super::split::{Side, Split};
use crate::flip::{self, Nimber};
use crate::game::Game;
use crate::grade::Grade;
use crate::outcome::Outcome;
use crate::support::as_text::serialize_as_text;
use crate::zuma;
use serde::{Serialize, Serializer};
use std::fmt::Debug;

/// What a [`Row`] can be about: a [`flip::Board`], a [`zuma::Position`], or a [`Question`], which
/// is either.
pub trait Playable: Clone + Debug + Eq + Into<Question> {
    /// A move from such a position.
    type Move: Clone + Debug + Eq + Serialize + Into<Move>;
    /// The methods that answer it.
    type Solver: Copy + Debug + Eq + Into<Solver>;
}

impl Playable for Question {
    type Move = Move;
    type Solver = Solver;
}

macro_rules! playable {
    ($game:ident: $position:ty, $move:ty, $solver:ty) => {
        impl Playable for $position {
            type Move = $move;
            type Solver = $solver;
        }

        playable!($game: $position => Question);
        playable!($game: $move => Move);
        playable!($game: $solver => Solver);
    };
    ($game:ident: $own:ty => $either:ty) => {
        impl From<$own> for $either {
            #[inline]
            fn from(own: $own) -> Self {
                Self::$game(own)
            }
        }
    };
}

playable!(Flip: flip::Board, flip::Move, FlipSolver);
playable!(Zuma: zuma::Position, zuma::Move, ZumaSolver);

/// What a row holds besides its answer. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    pub(crate) line: bool,
    pub(crate) moves: bool,
    pub(crate) class: bool,
    pub(crate) grade: bool,
    pub(crate) split: Option<Split>,
}

impl Detail {
    /// Whether to add one optimal game.
    #[must_use]
    pub fn line(self, line: bool) -> Self {
        Self { line, ..self }
    }

    /// Whether to add the position's [class](Question::class).
    #[must_use]
    pub fn class(self, class: bool) -> Self {
        Self { class, ..self }
    }

    /// Whether to add the position's [`Grade`].
    #[must_use]
    pub fn grade(self, grade: bool) -> Self {
        Self { grade, ..self }
    }

    /// Whether to add the position's side of a data set.
    #[must_use]
    pub fn split(self, split: impl Into<Option<Split>>) -> Self {
        Self { split: split.into(), ..self }
    }

    /// Whether to add every legal move, with its value.
    #[must_use]
    pub fn moves(self, moves: bool) -> Self {
        Self { moves, ..self }
    }
}

/// The outcome of a position, and the solver that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer<S = Solver> {
    /// For the player to move.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The solver that answered. It is never `Auto`.
    pub source: S,
}

/// A move with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Valued<M = Move> {
    /// The move.
    #[serde(flatten)]
    pub played: M,
    /// For the player who makes it, that move counted.
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl<M: Into<Move>> Valued<M> {
    pub(crate) fn of_either_game(self) -> Valued {
        Valued { played: self.played.into(), outcome: self.outcome }
    }
}

/// A position with its answer, and the [`Detail`] that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row<P: Playable = Question> {
    /// The position that was asked about.
    pub position: P,
    /// For the player to move.
    pub outcome: Outcome,
    /// A Flip board's Grundy value, under normal play.
    pub grundy: Option<Nimber>,
    /// The solver that answered.
    pub source: P::Solver,
    /// One whole game under best play. It is empty for a lost Zuma position.
    pub line: Option<Vec<P::Move>>,
    /// Every move: Flip's left to right, and Zuma's best first.
    pub moves: Option<Vec<Valued<P::Move>>>,
    /// The position's [class](Question::class).
    pub class: Option<Box<str>>,
    /// How hard the position is.
    pub grade: Option<Box<Grade>>,
    /// The position's side of a data set.
    pub split: Option<Side>,
}

impl<P: Playable> Row<P> {
    #[inline]
    pub(crate) fn bare(position: P, Answer { outcome, source }: Answer<P::Solver>) -> Self {
        let (grundy, line, moves, class, grade, split) = Default::default();
        Self { position, outcome, grundy, source, line, moves, class, grade, split }
    }

    pub(crate) fn of_either_game(self) -> Row {
        Row {
            position: self.position.into(),
            outcome: self.outcome,
            grundy: self.grundy,
            source: self.source.into(),
            line: self.line.map(|line| line.into_iter().map(Into::into).collect()),
            moves: self.moves.map(|moves| moves.into_iter().map(Valued::of_either_game).collect()),
            class: self.class,
            grade: self.grade,
            split: self.split,
        }
    }
}

impl<P: Playable> Serialize for Row<P> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, M> {
            #[serde(flatten)]
            position: Question,
            #[serde(flatten)]
            outcome: Outcome,
            /// Zuma has no such field, and under misère play it is null.
            #[serde(skip_serializing_if = "Option::is_none")]
            grundy: Option<Option<Nimber>>,
            source: Solver,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: &'a Option<Vec<M>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            moves: &'a Option<Vec<Valued<M>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            class: &'a Option<Box<str>>,
            #[serde(flatten, skip_serializing_if = "Option::is_none")]
            grade: &'a Option<Box<Grade>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            split: &'a Option<Side>,
        }
        let (Self { line, moves, class, grade, split, .. }, outcome) = (self, self.outcome);
        let (position, source): (Question, _) = (self.position.clone().into(), self.source.into());
        let grundy = (position.game() == Game::Flip).then_some(self.grundy);
        Fields { position, outcome, grundy, source, line, moves, class, grade, split }
            .serialize(out)
    }
}

/// A hand that clears a board, while no part of it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MinimalHand {
    /// The balls.
    pub hand: zuma::Hand,
    /// Each of them is played, so this is their number.
    pub steps: usize,
}

/// What a line of moves amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayVerdict {
    /// They end the game, and none is a mistake. Or the position is rightly said to be lost.
    Optimal,
    /// They end the game, with a mistake.
    Suboptimal,
    /// They are legal, and leave balls on the Zuma board or a move on the Flip board. Or the
    /// position is wrongly said to be lost.
    Unfinished,
    /// The rules forbid one of them.
    Illegal,
    /// The text holds no moves, and no claim that the position is lost.
    Unreadable,
}

impl ReplayVerdict {
    /// The verdict as one word, such as `optimal`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Suboptimal => "suboptimal",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

serialize_as_text!(ReplayVerdict, it => it.name());

/// A position with its answer, and the judgement of some moves from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The starting position, and its answer under best play.
    #[serde(flatten)]
    pub answer: Row,
    /// What the moves amount to.
    pub verdict: ReplayVerdict,
    /// The first move, counted from 1, that is illegal or worse for its player than the best.
    pub first_mistake: Option<usize>,
    /// The moves up to any illegal one.
    pub line: Vec<Valued>,
    /// A best move in place of the first mistake, if there is a move there at all.
    pub better: Option<Valued>,
    /// Why the move after the last of `line` is illegal.
    pub illegal: Option<String>,
    /// Whether no move is left after `line`.
    pub over: bool,
    /// Whether the answer was that the position is lost, in place of moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub claims_lost: bool,
}

impl Replay {
    /// Whether the moves do what a `line` of the answer promises: a lost Zuma position needs none,
    /// and a Flip solver that finds no steps gives any game that the right player wins.
    pub fn bears_out_answer(&self) -> bool {
        let is_won = self.answer.outcome.win();
        match (self.verdict, self.answer.position.game()) {
            (ReplayVerdict::Optimal, _) => true,
            (ReplayVerdict::Unfinished, Game::Zuma) => !is_won,
            (ReplayVerdict::Suboptimal, Game::Flip) => {
                let wins = std::iter::successors(Some(is_won), |win| Some(!win));
                self.line.iter().zip(wins).all(|(played, win)| played.outcome.win() == win)
            }
            _ => false,
        }
    }
}
