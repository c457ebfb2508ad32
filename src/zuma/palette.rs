//! A choice of some of the colours.

use super::colour::{COLOURS, Colour};
use super::{BitPosition, symmetry};
use crate::error::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// One or more of the five colours, written as their letters. The default is all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    /// Its own colours, and then the others, each in the order of [`Colour::ALL`].
    order: [Colour; COLOURS],
    len: usize,
}

impl Default for Palette {
    fn default() -> Self {
        Self { order: Colour::ALL, len: COLOURS }
    }
}

impl Palette {
    /// Its colours, in the order of [`Colour::ALL`].
    pub fn colours(&self) -> &[Colour] {
        &self.order[..self.len]
    }

    /// A position in the first colours of [`Colour::ALL`], painted in these instead.
    pub(crate) fn paint(self, position: BitPosition) -> BitPosition {
        if self.order == Colour::ALL {
            position
        } else {
            symmetry::image(&position, self.order, false)
        }
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self> {
        let letters = letters.replace(',', "");
        let chosen: Vec<Colour> = Colour::parse_all(&letters, "colours").collect::<Result<_>>()?;
        let mut order = Colour::ALL;
        order.sort_by_key(|colour| !chosen.contains(colour));
        match order.iter().filter(|colour| chosen.contains(colour)).count() {
            0 => Err(Error::bad_input("no colour is named; the colours are R, Y, B, G and W")),
            len => Ok(Self { order, len }),
        }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.colours().iter().map(|colour| colour.letter()).collect::<String>())
    }
}
