//! A move in slow motion, for whatever draws or animates it.

use super::Colour;
use serde::{Serialize, Serializer};
use std::ops::Range;

/// What the marked balls of a [`Frame`] do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// The ball has just gone into its gap.
    Placed,
    /// The run is about to vanish.
    Vanishes,
}

/// The row of balls at one moment of a move. Unlike a [`Board`](super::Board), it may hold a run of three.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// What is happening.
    pub event: Event,
    /// The whole row, left to right.
    #[serde(serialize_with = "as_letters")]
    pub balls: Vec<Colour>,
    /// The places of the balls that it happens to.
    pub marked: Range<usize>,
}

fn as_letters<S: Serializer>(balls: &[Colour], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&Colour::letters(balls))
}

impl Frame {
    /// The letters of the marked balls, such as `WWW`.
    pub fn marked_letters(&self) -> String {
        Colour::letters(&self.balls[self.marked.clone()])
    }
}
