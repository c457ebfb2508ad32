//! The five colours of balls.

use crate::error::{Error, Mistake, Result};
use crate::support::as_text::serialize_as_text;
use std::fmt;

/// How many colours there are.
pub const COLOURS: usize = 5;
/// The bits that each colour has in a word of counts. Hands and totals share this layout.
pub(crate) const COUNT_BITS: u32 = 5;

/// The colour of a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// `R`
    Red,
    /// `Y`
    Yellow,
    /// `B`
    Blue,
    /// `G`
    Green,
    /// `W`
    White,
}

impl Colour {
    /// Every colour, in the order R, Y, B, G, W.
    pub const ALL: [Self; COLOURS] =
        [Self::Red, Self::Yellow, Self::Blue, Self::Green, Self::White];

    /// The letter that stands for the colour.
    pub const fn letter(self) -> char {
        b"RYBGW"[self as usize] as char
    }

    /// The letters of some balls.
    pub fn letters(balls: &[Self]) -> String {
        balls.iter().map(|ball| ball.letter()).collect()
    }

    /// The colour's place in [`Colour::ALL`], counted from 1, or 0 for a byte that is no colour.
    #[inline]
    pub(crate) fn code_of(letter: u8) -> u8 {
        const CODES: [u8; 256] = {
            let mut codes = [0; 256];
            let mut index = 0;
            while index < COLOURS {
                let letter = Colour::ALL[index].letter();
                codes[letter as usize] = index as u8 + 1;
                codes[letter.to_ascii_lowercase() as usize] = index as u8 + 1;
                index += 1;
            }
            codes
        };
        CODES[usize::from(letter)]
    }

    /// The letter for the low three bits of a code. It reads no memory, so a loop over it vectorises.
    #[inline(always)]
    pub(crate) fn letter_of(code: u8) -> u8 {
        let letter_if =
            |colour: Self| if code & 7 == colour as u8 + 1 { colour.letter() as u8 } else { 0 };
        Self::ALL.into_iter().fold(0, |letter, colour| letter | letter_if(colour))
    }

    /// Reads letters in either case, skipping spaces. `whose` names the text in an error.
    pub(crate) fn parse_all(text: &str, whose: &str) -> impl Iterator<Item = Result<Self>> {
        let letters = text.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace());
        letters.map(move |(offset, letter)| match u8::try_from(letter).map_or(0, Self::code_of) {
            0 => {
                let is_cell = matches!(letter, '+' | '-' | '\u{2212}');
                let cause = format!(
                    "{letter:?} in the {whose} is not a colour; the colours are R, Y, B, G and W"
                );
                Err(Error::bad_character(offset, cause, is_cell.then_some(Mistake::FlipForZuma)))
            }
            code => Ok(Self::ALL[usize::from(code) - 1]),
        })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(out)
    }
}

serialize_as_text!(Colour, it => it.letter().encode_utf8(&mut [0; 4]));

/// Some balls' letters, spelt without an allocation.
pub(super) struct Letters<const N: usize> {
    pub bytes: [u8; N],
    pub len: usize,
}

impl<const N: usize> Letters<N> {
    /// A copy of fixed size takes no call.
    #[inline]
    pub fn append_to(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.bytes);
        out.truncate(out.len() - N + self.len);
    }
}

impl<const N: usize> std::ops::Deref for Letters<N> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // Whole words are checked faster than a tail of single bytes.
        str::from_utf8(&self.bytes).map_or("", |all| &all[..self.len])
    }
}
