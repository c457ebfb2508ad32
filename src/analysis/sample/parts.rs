//! A data set in parts: so many positions of each length, or of each number of steps.

use super::{Draws, Filter, Selection, Stratum};
use crate::error::Result;
use crate::game::Game;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::tablebase::Tablebase;

/// How many of the matches to take, and which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// Every one.
    All,
    /// As [`Selection::sample`] draws them.
    Sample {
        /// How many, if so many match.
        count: u64,
        /// Chooses them.
        seed: u64,
    },
    /// So many with the shortest boards, shortest first.
    Shortest(u64),
}

impl Amount {
    /// How many are wanted, unless it is all of them.
    pub fn most(self) -> Option<u64> {
        match self {
            Self::All => None,
            Self::Sample { count, .. } | Self::Shortest(count) => Some(count),
        }
    }
}

/// What sets a part of a data set apart, such as a length of 9 with 2 steps.
pub type Strata = Vec<(Stratum, usize)>;

/// One part of a data set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// It is empty if the set has just this part.
    pub strata: Strata,
    /// The positions to take from. For [`Amount::Shortest`] they end at the length that gives enough.
    pub matches: Selection<Question>,
    amount: Amount,
}

impl Part {
    /// The positions that are taken.
    pub fn draws(&self) -> Draws<Question> {
        match self.amount {
            Amount::All => self.matches.list(),
            Amount::Sample { count, seed } => self.matches.sample(count, seed),
            Amount::Shortest(count) => self.matches.first(count),
        }
    }
}

impl Tablebase {
    /// A part for each length, number of steps or pair of both that a filter allows.
    ///
    /// # Errors
    /// As for [`select`](Self::select).
    pub fn parts(
        &self,
        game: Game,
        filter: &Filter,
        each: &[Stratum],
        amount: Amount,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Part>> {
        let part = |(strata, filter)| {
            let matches = match amount {
                Amount::Shortest(count) => self.shortest(game, &filter, count, monitor),
                _ => self.select(game, &filter, monitor),
            };
            Ok(Part { strata, matches: matches?, amount })
        };
        self.strata(game, filter, each)?.into_iter().map(part).collect()
    }

    /// The filters of those parts.
    ///
    /// # Errors
    /// As for [`select`](Self::select).
    pub fn strata(
        &self,
        game: Game,
        filter: &Filter,
        each: &[Stratum],
    ) -> Result<Vec<(Strata, Filter)>> {
        let mut filters = vec![(Strata::new(), *filter)];
        for (_, &by) in each.iter().enumerate().filter(|&(at, by)| !each[..at].contains(by)) {
            for (strata, filter) in std::mem::take(&mut filters) {
                let labelled = |(value, filter)| ([&strata[..], &[(by, value)]].concat(), filter);
                filters.extend(self.divided(game, &filter, by)?.into_iter().map(labelled));
            }
        }
        Ok(filters)
    }

    fn divided(&self, game: Game, filter: &Filter, by: Stratum) -> Result<Vec<(usize, Filter)>> {
        let (lengths, steps) = match game {
            Game::Flip => {
                let (_, cells) = self.flip_part_for(filter)?;
                (filter.fewest_cells()..=cells, 0..=cells / 2)
            }
            Game::Zuma => {
                let (_, limits) = self.zuma_part_for(filter)?;
                (1..=limits.max_board(), 1..=limits.max_hand())
            }
        };
        let values = if by == Stratum::Length { lengths } else { steps };
        Ok(filter.split(by, *values.start(), *values.end()))
    }

    /// The matches length by length, until there are `wanted`. Longer boards cost far more to select.
    fn shortest(
        &self,
        game: Game,
        filter: &Filter,
        wanted: u64,
        monitor: Monitor<'_>,
    ) -> Result<Selection<Question>> {
        let (mut by_length, mut found) = (Vec::new(), 0);
        for (_, filter) in self.divided(game, filter, Stratum::Length)? {
            if found == wanted {
                break;
            }
            let matches = self.select(game, &filter, monitor.silent())?;
            found += matches.count_up_to(wanted - found, monitor)?;
            by_length.push(matches);
        }
        Ok(Selection::chained(by_length))
    }
}
