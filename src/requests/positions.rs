//! The requests about one position.

use super::{Method, Request};
use crate::rows::{Detail, MinimalHand};
use crate::zuma::Limits;
use crate::{Attempt, Difficulty, Error, Game, Query, Question, Result, Step, input};
use serde::{Deserialize, Serialize};

/// An answer. A batch has the same parameters, and its positions in the body.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Asked {
    pub board: Option<String>,
    pub hand: Option<String>,
    misere: bool,
    solver: Option<String>,
    line: bool,
    moves: bool,
    class: bool,
    grade: bool,
}

impl Asked {
    pub fn detail(&self) -> Detail {
        Detail::default().line(self.line).moves(self.moves).class(self.class).grade(self.grade)
    }
}

impl Request for Asked {
    fn method(&self, game: Game) -> Result<Method> {
        Method::new(game, self.misere, self.solver.as_deref())
    }

    fn board_in_play(&self) -> Option<&str> {
        self.board.as_deref().filter(|_| self.line || self.moves)
    }

    fn reply(&self, game: Game, query: Query<'_>) -> Result<impl Serialize> {
        let board = self.board.as_ref().ok_or_else(|| Error::bad_input("there is no `board`"))?;
        query.detail(self.detail()).row(&Question::parse(game, board, self.hand.as_deref())?)
    }
}

/// The position in a pasted line.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pasted {
    text: String,
}

impl Request for Pasted {
    fn reply(&self, game: Game, _: Query<'_>) -> Result<impl Serialize> {
        if self.text.trim().is_empty() {
            return Err(Error::bad_input(match game {
                Game::Flip => "there is no position; type a row of + and -, such as ++++",
                Game::Zuma => "there is no position; type a board and a hand, such as RRYY RY",
            }));
        }
        let asked = input::from_arguments(game.into(), &[&self.text]);
        Ok(asked.map_err(|bad| Error::bad_input(bad.cause))?.question)
    }
}

/// The verdict on someone's answer.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scored {
    board: String,
    hand: Option<String>,
    #[serde(default)]
    misere: bool,
    line: Line,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "it must be text, or a list in which each item is one move")]
enum Line {
    Text(String),
    Moves(Vec<Step>),
}

impl Request for Scored {
    fn method(&self, game: Game) -> Result<Method> {
        Method::new(game, self.misere, None)
    }

    fn board_in_play(&self) -> Option<&str> {
        Some(&self.board)
    }

    fn reply(&self, game: Game, query: Query<'_>) -> Result<impl Serialize> {
        let attempt = match &self.line {
            Line::Text(text) => Attempt::read(game, text),
            Line::Moves(steps) => Attempt::Moves(steps.clone()),
        };
        query.score(&Question::parse(game, &self.board, self.hand.as_deref())?, &attempt)
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    length: usize,
    difficulty: Difficulty,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    misere: bool,
}

impl Request for Puzzle {
    fn method(&self, game: Game) -> Result<Method> {
        Method::new(game, self.misere, None)
    }

    fn reply(&self, game: Game, query: Query<'_>) -> Result<impl Serialize> {
        query.puzzle(game, self.length, self.difficulty, self.seed)
    }
}

/// A Zuma board's minimal hands.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hands {
    board: String,
    max_hand: Option<usize>,
}

#[derive(Serialize)]
struct MinimalHands {
    max_hand: usize,
    hands: Vec<MinimalHand>,
}

impl Request for Hands {
    fn reply(&self, _: Game, query: Query<'_>) -> Result<impl Serialize> {
        let max_hand = self.max_hand.unwrap_or(Limits::DEFAULT.max_hand());
        Ok(MinimalHands {
            max_hand,
            hands: query.zuma().minimal_hands(&self.board.parse()?, max_hand)?,
        })
    }
}
