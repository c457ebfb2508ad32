//! Which sizes a Zuma table can have, and which positions it then holds.

use super::{BitPosition, Position};
use crate::error::{Limit, Result};
use crate::game::Limits;
use crate::support::as_text::serialize_as_text;
use std::fmt;

impl Limits {
    /// The limits of problem 488 as first published.
    pub const DEFAULT: Self = Self { max_board: 20, max_hand: 5 };
    pub(crate) const MOST_ON_BOARD: usize = 30;
    pub(crate) const MOST_IN_HAND: usize = 8;
    pub(crate) const MOST_TOGETHER: usize = 32;

    /// Checks that a table of this size can exist.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) unless the board is 1 to 30, the hand 1 to 8, and both 32 at most.
    pub fn new(max_board: usize, max_hand: usize) -> Result<Self> {
        let (board, hand, both) = (Self::MOST_ON_BOARD, Self::MOST_IN_HAND, Self::MOST_TOGETHER);
        if (1..=board).contains(&max_board)
            && (1..=hand).contains(&max_hand)
            && max_board + max_hand <= both
        {
            return Ok(Self { max_board: max_board as u8, max_hand: max_hand as u8 });
        }
        Err(Limit::Size.passed(format!(
            "{max_board}x{max_hand} is past the limits of a Zuma table: \
             1 to {board} balls on the board, 1 to {hand} in hand, and {both} together"
        )))
    }

    /// The longest starting board.
    pub const fn max_board(self) -> usize {
        self.max_board as usize
    }

    /// The largest hand.
    pub const fn max_hand(self) -> usize {
        self.max_hand as usize
    }

    /// The most balls in play, on the board and in the hand together.
    pub(crate) const fn balls(self) -> usize {
        self.max_board() + self.max_hand()
    }

    /// Whether the position lies within these limits.
    #[inline]
    pub fn covers(self, position: &Position) -> bool {
        position.board.len() <= self.max_board() && position.hand.len() <= self.max_hand()
    }

    #[inline]
    pub(crate) fn covers_bits(self, position: &BitPosition) -> bool {
        self.covers(&position.full())
    }

    /// Whether the position is no larger than those that play reaches from within these limits.
    #[inline]
    pub(crate) fn reaches(self, position: &BitPosition) -> bool {
        let in_hand = position.hand.len();
        in_hand <= self.max_hand() && position.board.len() + in_hand <= self.balls()
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.max_board >= other.max_board && self.max_hand >= other.max_hand
    }

    /// These limits, lowered to at most the given ones, but not below 1x1.
    pub(crate) fn at_most(self, max_board: usize, max_hand: usize) -> Self {
        Self {
            max_board: max_board.clamp(1, self.max_board()) as u8,
            max_hand: max_hand.clamp(1, self.max_hand()) as u8,
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.max_board, self.max_hand)
    }
}

serialize_as_text!(Limits, it => it.to_string());
