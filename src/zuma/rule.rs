//! The rules by which solvers in circulation skip moves.

use crate::support::as_text::known_by_name;

/// Which moves a solver tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// All of them: the definition of the game.
    Exact,
    /// Beside a ball of the same colour, or between the two balls of a pair.
    SplitPair,
    /// Beside a ball of the same colour.
    OwnColour,
    /// One ball onto a pair, or two onto a single, so that a run always vanishes.
    CompleteRun,
}

impl Rule {
    /// The rules that skip moves, mildest first.
    pub const PRUNING: [Self; 3] = [Self::SplitPair, Self::OwnColour, Self::CompleteRun];

    /// The rule in words.
    pub const fn moves_tried(self) -> &'static str {
        match self {
            Self::Exact => "every ball in every gap",
            Self::SplitPair => {
                "a ball beside one of its own colour, or between the two balls of a pair"
            }
            Self::OwnColour => "a ball beside one of its own colour",
            Self::CompleteRun => {
                "one ball onto a pair or two onto a single, so that a run vanishes"
            }
        }
    }

    /// Whether a ball may go between the two balls of a pair of another colour.
    pub(crate) const fn splits_pairs(self) -> bool {
        matches!(self, Self::Exact | Self::SplitPair)
    }

    /// Whether a ball may go between two runs, or at an end, beside no ball of its colour.
    pub(crate) const fn starts_runs(self) -> bool {
        matches!(self, Self::Exact)
    }
}

known_by_name!(Rule, "rule");
