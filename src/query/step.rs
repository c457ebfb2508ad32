//! A move as someone writes it down, which may not be legal.

use crate::error::{Error, Result};
use crate::flip;
use crate::zuma::{self, Colour};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::str::FromStr;

/// A move of either game: `W9` puts a white ball into gap 9, and `3` flips cells 3 and 4.
///
/// It deserialises from that text, from a Flip index, or from an object of a `line`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The ball that is played. Flip has none.
    pub colour: Option<Colour>,
    /// The number of balls left of the gap, or the left cell of the pair, from 0.
    pub place: usize,
    /// The board that the move is said to leave.
    pub board: Option<String>,
}

impl Step {
    /// A ball into a Zuma gap.
    pub fn ball(colour: Colour, gap: usize) -> Self {
        Self { colour: Some(colour), place: gap, board: None }
    }

    /// A flip of two cells.
    pub fn flip(index: usize) -> Self {
        Self { colour: None, place: index, board: None }
    }

    /// Reads moves that spaces or commas separate, such as `W9 B6`.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a word that is no move.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        let words = text.split(|it: char| it.is_whitespace() || it == ',');
        words.filter(|word| !word.is_empty()).map(str::parse).collect()
    }

    /// The Zuma move that this stands for, or why there is none.
    pub(crate) fn in_zuma(&self, position: &zuma::Position) -> Result<zuma::Move, String> {
        let colour = self.colour.ok_or("a Zuma move starts with a colour")?;
        if position.board.is_empty() {
            return Err("the board is cleared already".into());
        } else if position.hand.count(colour) == 0 {
            return Err(format!("the hand has no {colour} left"));
        }
        let played = position.play(self.place, colour);
        let played =
            played.ok_or_else(|| format!("the gaps run from 0 to {}", position.board.len()))?;
        self.check_claim(&played.after.board.to_string()).map(|()| played)
    }

    /// The Flip move that this stands for, or why there is none.
    pub(crate) fn in_flip(&self, board: &flip::Board) -> Result<flip::Move, String> {
        if self.colour.is_some() {
            return Err("a Flip move is an index alone".into());
        }
        let played = board.flip(self.place).ok_or("there are no two pluses there")?;
        self.check_claim(played.after.as_str()).map(|()| played)
    }

    fn check_claim(&self, board: &str) -> Result<(), String> {
        match &self.board {
            Some(claimed) if !claimed.eq_ignore_ascii_case(board) => {
                Err(format!("it leaves \"{board}\", and not the board that is stated"))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let first = text.chars().next().map(|it| it.to_ascii_uppercase());
        let colour = Colour::ALL.into_iter().find(|colour| Some(colour.letter()) == first);
        match text[usize::from(colour.is_some())..].parse() {
            Ok(place) => Ok(Self { colour, place, board: None }),
            Err(_) => Err(Error::bad_input(format!(
                "{:?} is no move; Zuma's are a colour and a gap, such as W9, and Flip's are an index",
                text.chars().take(24).collect::<String>()
            ))),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colour.iter().try_for_each(|colour| colour.fmt(out))?;
        self.place.fmt(out)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a move, such as \"W9\" or {\"colour\":\"W\",\"gap\":9}")]
enum Written {
    Text(String),
    Index(usize),
    Object {
        #[serde(alias = "color")]
        colour: Option<char>,
        #[serde(alias = "index")]
        gap: usize,
        board: Option<String>,
    },
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (text, board) = match Written::deserialize(input)? {
            Written::Text(text) => (text, None),
            Written::Index(index) => (index.to_string(), None),
            Written::Object { colour, gap, board } => {
                (format!("{}{gap}", String::from_iter(colour)), board)
            }
        };
        Ok(Self { board, ..text.parse().map_err(serde::de::Error::custom)? })
    }
}
