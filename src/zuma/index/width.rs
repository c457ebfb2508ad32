//! The two widths of plan. Code that handles plans is generic over `W`, the words in one.

use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;

/// The words in a plan of [`Width::Narrow`].
pub const NARROW: usize = 1;
/// The words in a plan of [`Width::Wide`].
pub const WIDE: usize = 2;

/// Which encoding a table has. Its limits decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Up to 29 balls in play, and 7 in hand.
    Narrow,
    /// All other limits.
    Wide,
}

/// `by_width!(width, W => code)` runs code with the constant `W` set to that width's words.
macro_rules! by_width {
    ($width:expr, $words:ident => $code:expr) => {
        match $width {
            $crate::zuma::index::width::Width::Narrow => {
                const $words: usize = $crate::zuma::index::width::NARROW;
                $code
            }
            $crate::zuma::index::width::Width::Wide => {
                const $words: usize = $crate::zuma::index::width::WIDE;
                $code
            }
        }
    };
}
pub(crate) use by_width;

/// The most runs of a board that is cleared with `balls` balls, those of the hand included.
///
/// The balls vanish in at most `balls / 3` groups, no two of which interleave. The first group
/// to vanish is one run, and putting it back splits at most one other: so each adds two at most.
pub const fn most_runs(balls: usize) -> u32 {
    (2 * (balls as u32 / 3)).saturating_sub(1)
}

// A narrow plan fills its word, with the hand below one bit for each run.
const _: () = assert!(Width::Narrow.hand_bits() + Width::Narrow.max_runs() == u32::BITS);
// Stored keys count their runs down from these: other values are another format.
const _: () = assert!(Width::Narrow.max_runs() == 17 && Width::Wide.max_runs() == 19);

impl Width {
    pub const fn of_limits(limits: Limits) -> Self {
        let narrow = Self::Narrow;
        let fits =
            limits.balls() <= narrow.most_balls() && limits.max_hand() <= narrow.most_in_hand();
        if fits { narrow } else { Self::Wide }
    }

    pub const fn of_words(words: usize) -> Self {
        if words == NARROW { Self::Narrow } else { Self::Wide }
    }

    /// On the board and in the hand together.
    #[inline(always)]
    pub const fn most_balls(self) -> usize {
        match self {
            Self::Narrow => 29,
            Self::Wide => Limits::MOST_TOGETHER,
        }
    }

    pub const fn most_in_hand(self) -> usize {
        match self {
            Self::Narrow => 7,
            Self::Wide => Limits::MOST_IN_HAND,
        }
    }

    #[inline(always)]
    pub const fn max_runs(self) -> u32 {
        most_runs(self.most_balls())
    }

    /// The bits of a packed hand. Each colour's field holds any count, and the sum of them all.
    pub const fn hand_bits(self) -> u32 {
        (self.most_in_hand().ilog2() + 1) * COLOURS as u32
    }
}
