//! The methods that answer a position.

use crate::error::Result;
use crate::game::Game;
use crate::support::as_text::{known_by_name, serialize_as_text};
use crate::zuma::Rule;

/// How a Flip board is answered.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FlipSolver {
    /// A table of steps that covers the board, or else `Grundy`. Under misère play that is
    /// `Classes` where that is brief, and otherwise the winner alone, as from `Outcomes`.
    #[default]
    Auto,
    /// A table, or an error. A table of misère outcomes gives no steps.
    Table,
    /// Sprague-Grundy values: any length, normal play only, no steps.
    Grundy,
    /// Plain backtracking, under a work budget. No steps.
    Backtrack,
    /// Backtracking memoised on the board, under a work budget. No steps.
    Memo,
    /// A search memoised on the multiset of runs, under a work budget.
    Classes,
    /// Misère play only, no steps: a table of outcomes, which is computed if there is none. Its
    /// entries count against the budget, which is forty million by default: 214 cells.
    Outcomes,
}

known_by_name!(FlipSolver, "Flip solver");

/// How a Zuma position is answered.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ZumaSolver {
    /// A table that covers the position, or else `Search` within 20x5 and `Intervals` beyond.
    /// It is exact, and answers every position.
    #[default]
    Auto,
    /// A table, or an error.
    Table,
    /// The exact search. It always answers within 20x5, and has a work budget beyond.
    Search,
    /// Tries balls beside their own colour and inside pairs. Proved right for hands of up to five.
    SplitPair,
    /// Tries balls beside their own colour. Sometimes wrong.
    OwnColour,
    /// The widely copied search that always completes a run. Sometimes wrong.
    CompleteRun,
    /// Exact and in polynomial time, for up to 200 balls with 16 in hand.
    Intervals,
}

impl ZumaSolver {
    /// The moves that the solver tries.
    pub(super) const fn rule(self) -> Rule {
        match self {
            Self::Auto | Self::Table | Self::Search | Self::Intervals => Rule::Exact,
            Self::SplitPair => Rule::SplitPair,
            Self::OwnColour => Rule::OwnColour,
            Self::CompleteRun => Rule::CompleteRun,
        }
    }
}

known_by_name!(ZumaSolver, "Zuma solver");

/// A solver of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solver {
    /// One for Flip.
    Flip(FlipSolver),
    /// One for Zuma.
    Zuma(ZumaSolver),
}

impl Solver {
    /// A game's solver of this name.
    ///
    /// # Errors
    /// [`BadInput`](crate::Error::BadInput), with the game's names, if it has no such solver.
    pub fn parse(game: Game, name: &str) -> Result<Self> {
        match game {
            Game::Flip => name.parse().map(Self::Flip),
            Game::Zuma => name.parse().map(Self::Zuma),
        }
    }

    /// Its name on the command line.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Flip(solver) => solver.name(),
            Self::Zuma(solver) => solver.name(),
        }
    }

    /// Whether it is either game's `table`.
    #[inline]
    pub const fn is_table(self) -> bool {
        matches!(self, Self::Flip(FlipSolver::Table) | Self::Zuma(ZumaSolver::Table))
    }
}

serialize_as_text!(Solver, it => it.name());
