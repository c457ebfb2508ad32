//! A position of either game, and a move in it.

use super::step::Step;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::support::as_text::known_by_name;
use crate::{flip, zuma};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use std::fmt;

known_by_name!(Game, "game");

/// A position of either game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// A Flip board.
    Flip(flip::Board),
    /// A Zuma board with its hand.
    Zuma(zuma::Position),
}

/// A move of either game, with the position that it leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Move {
    /// Two cells are flipped.
    Flip(flip::Move),
    /// A ball is played.
    Zuma(zuma::Move),
}

impl Move {
    /// The move as it is written down.
    pub fn step(&self) -> Step {
        match self {
            Self::Flip(played) => Step::flip(played.index),
            Self::Zuma(played) => Step::ball(played.colour, played.gap),
        }
    }

    /// The position after the move.
    pub fn after(&self) -> Question {
        match self {
            Self::Flip(played) => Question::Flip(played.after.clone()),
            Self::Zuma(played) => Question::Zuma(played.after.clone()),
        }
    }
}

impl Question {
    /// Reads a Zuma position.
    ///
    /// # Errors
    /// Those of [`Position::parse`](zuma::Position::parse).
    #[inline]
    pub fn zuma(board: &str, hand: &str) -> Result<Self> {
        zuma::Position::parse(board, hand).map(Self::Zuma)
    }

    /// Reads a position of either game. Zuma has a hand, and Flip has none.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the text is no such position, or [`Error::OutOfRange`] past its limits.
    #[inline]
    pub fn parse(game: Game, board: &str, hand: Option<&str>) -> Result<Self> {
        match (game, hand) {
            (Game::Flip, None) => board.parse().map(Self::Flip),
            (Game::Flip, Some(_)) => Err(Error::bad_input("a Flip position has no `hand`")),
            (Game::Zuma, Some(hand)) => Self::zuma(board, hand),
            (Game::Zuma, None) => Err(Error::bad_input("the position has no `hand`")),
        }
    }

    /// The game that it is a position of.
    #[inline]
    pub fn game(&self) -> Game {
        if let Self::Flip(_) = self { Game::Flip } else { Game::Zuma }
    }

    /// The text of the board, and for Zuma that of the hand.
    pub fn written(&self) -> (String, Option<String>) {
        match self {
            Self::Flip(board) => (board.to_string(), None),
            Self::Zuma(it) => (it.board.to_string(), Some(it.hand.to_string())),
        }
    }

    /// Every legal move, as each game lists them.
    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Flip(board) => board.moves().map(Move::Flip).collect(),
            Self::Zuma(position) => position.moves().into_iter().map(Move::Zuma).collect(),
        }
    }

    /// The position after a move.
    ///
    /// # Errors
    /// [`Error::BadInput`] with the reason, if the rules forbid the move.
    pub fn play(&self, step: &Step) -> Result<Self> {
        match self {
            Self::Flip(board) => step.in_flip(board).map(|played| Self::Flip(played.after)),
            Self::Zuma(position) => step.in_zuma(position).map(|played| Self::Zuma(played.after)),
        }
        .map_err(|cause| Error::bad_input(format!("{step}: {cause}")))
    }

    /// A Zuma move in slow motion. Flip has no frames, and nor has a gap that is not there.
    pub fn frames(&self, step: &Step) -> Vec<zuma::Frame> {
        match (self, step.colour) {
            (Self::Zuma(position), Some(colour)) => position.board.frames(step.place, colour),
            _ => Vec::new(),
        }
    }

    /// Text that two positions share just when they are the same game: in Zuma up to colours, the
    /// mirror and the hand's order, and in Flip with the same runs of two or more pluses.
    ///
    /// ```
    /// use flipzuma::{Question, zuma::Position};
    ///
    /// assert_eq!(Question::Zuma(Position::parse("GGW", "WB")?).class(), "RYY/RB");
    /// assert_eq!(Question::Flip("++-+-++++".parse()?).class(), "[4 2]");
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn class(&self) -> String {
        match self {
            Self::Zuma(position) => {
                let zuma::Position { board, hand } = zuma::symmetry::class_of(position);
                format!("{board}/{hand}")
            }
            Self::Flip(board) => {
                let mut runs: Vec<usize> = board.runs().map(|(_, run)| run).collect();
                runs.sort_unstable();
                let longest_first: Vec<String> = runs.iter().rev().map(usize::to_string).collect();
                format!("[{}]", longest_first.join(" "))
            }
        }
    }

    /// The class of the board, whatever the hand.
    pub(crate) fn board_class(&self) -> String {
        match self {
            Self::Zuma(it) => {
                Self::Zuma(zuma::Position { board: it.board.clone(), hand: zuma::Hand::default() })
                    .class()
            }
            Self::Flip(_) => self.class(),
        }
    }
}

impl Serialize for Question {
    /// Writes `board`, and for Zuma `hand`.
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Zuma(position) => position.serialize(out),
            Self::Flip(board) => {
                let mut fields = out.serialize_struct("Question", 1)?;
                fields.serialize_field("board", board)?;
                fields.end()
            }
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flip(board) => board.fmt(out),
            Self::Zuma(position) => position.fmt(out),
        }
    }
}
