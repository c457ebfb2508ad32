//! Lists or samples the positions that match a filter.
//!
//! Each filter becomes a space of numbers, of which each match has exactly one. Listing takes
//! them in order. Sampling takes them in a shuffled order, so its draws are uniform and distinct.

mod filter;
mod flip;
mod parts;
mod space;
mod wins;
mod zuma;

pub use filter::{Filter, Need, Stratum};
pub use parts::{Amount, Part, Strata};
pub use space::{Draws, Selection};

use crate::error::{Error, Limit, Result};
use crate::flip::{Board, Play};
use crate::game::Game;
use crate::leetcode;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::support::numbers::grouped;
use crate::tablebase::flip::FlipTable;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{Scope, Tablebase};
use crate::zuma::{BitPosition, Limits, Palette, Position};
use filter::{Criteria, Span};
use space::Space;
use std::sync::Arc;

fn refuse_any<const N: usize>(conflicts: [(bool, &str); N]) -> Result<()> {
    let found = conflicts.into_iter().find(|&(found, _)| found);
    found.map_or(Ok(()), |(_, cause)| Err(Error::bad_input(cause)))
}

/// A range must lie within a table: leaving its end out would pass for a complete list.
fn reach(limit: Option<usize>, span: Span) -> Option<usize> {
    limit.or(span.most.map(|most| most.max(1)))
}

/// Counting takes minutes for this many numbers.
const MOST_TO_COUNT: u128 = 10_000_000_000;

/// The start of a range that lies wholly past `end`.
fn start_past(span: Span, end: usize) -> Option<usize> {
    span.least.filter(|&least| least > end)
}

impl Tablebase {
    /// The positions of either game that match a filter.
    ///
    /// # Errors
    /// Those of [`select_flip`](Self::select_flip) and [`select_zuma`](Self::select_zuma).
    pub fn select(
        &self,
        game: Game,
        filter: &Filter,
        monitor: Monitor<'_>,
    ) -> Result<Selection<Question>> {
        Ok(match game {
            Game::Flip => self.select_flip(filter)?.map(Question::Flip),
            Game::Zuma => self.select_zuma(filter, monitor)?.map(Question::Zuma),
        })
    }

    /// How many positions match a filter. Where the census does not tell, they are listed.
    ///
    /// # Errors
    /// As for [`select`](Self::select), or [`Error::OutOfRange`] if listing them would take hours.
    pub fn count(&self, game: Game, filter: &Filter, monitor: Monitor<'_>) -> Result<u128> {
        let is_plain = !(filter.reduced || filter.near_miss || filter.subtle)
            && (filter.beats, filter.needs) == (None, None);
        if game == Game::Zuma && is_plain {
            let (table, criteria) = self.zuma_criteria(filter)?;
            let count = |win: Option<bool>| self.count(game, &filter.win(win), monitor);
            match criteria.win.or(criteria.steps.as_ref().map(|_| true)) {
                Some(false) => return Ok(count(None)? - count(Some(true))?),
                Some(true) if filter.palette == Palette::default() => {
                    return Ok(zuma::wins_by_board(table, &criteria));
                }
                _ => {}
            }
        }
        let selection = self.select(game, filter, monitor)?;
        match selection.count() {
            Some(count) => Ok(count),
            None if selection.size() <= MOST_TO_COUNT => selection.count_by_listing(monitor),
            None => Err(Limit::Size.passed(format_args!(
                "about {} positions match, and an exact count has to look at {}, past the limit of {}; \
                 narrow the filters",
                grouped(selection.estimate()?),
                grouped(selection.size()),
                grouped(MOST_TO_COUNT)
            ))),
        }
    }

    /// The Flip boards that match a filter.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a filter that is Zuma's, [`Error::Missing`] if its lengths reach
    /// past every table, or why the table is unreadable.
    pub fn select_flip(&self, filter: &Filter) -> Result<Selection<Board>> {
        let (table, max_len) = self.flip_part_for(filter)?;
        let criteria = filter.within(filter.length.within(filter.fewest_cells(), max_len), 0..=0);
        flip::Boards::new(table, criteria, filter).map(Selection::new)
    }

    fn flip_part_for(&self, filter: &Filter) -> Result<(&Arc<FlipTable>, usize)> {
        refuse_any([
            (
                filter.needs.is_some() || filter.palette != Palette::default(),
                "Flip has no colours or pairs",
            ),
            (filter.hand_size.is_some(), "a hand size is for Zuma: Flip has no hand"),
            (filter.beats.is_some(), "a rule to beat is for Zuma: Flip has no pruning rules"),
            (filter.minimal || filter.subtle, "minimal and subtle positions are Zuma's"),
            (filter.near_miss && filter.win == Some(true), "a near miss is never a win"),
        ])?;
        let scope = Scope::default().max_len(reach(filter.scope.max_len, filter.length));
        let (table, max_len) = self.flip_part(scope)?;
        // A range that starts past this table fails here, unless a larger one has it.
        self.flip_part(Scope::default().max_len(start_past(filter.length, max_len)))?;
        Ok((table, max_len.min(filter.end_of(filter.length, leetcode::CELLS_FOR_294))))
    }

    /// The Zuma positions that match a filter. Wins and near misses take a pass over the table,
    /// and a rule to beat takes its audit.
    ///
    /// # Errors
    /// [`Error::BadInput`] for a filter that nothing could match, [`Error::Missing`] if its ranges
    /// reach past every table, or why the table is unreadable.
    pub fn select_zuma(
        &self,
        filter: &Filter,
        monitor: Monitor<'_>,
    ) -> Result<Selection<Position>> {
        let (table, criteria) = self.zuma_criteria(filter)?;
        zuma::select(table, criteria, filter, monitor).map(|it| it.map(BitPosition::full))
    }

    fn zuma_criteria(&self, filter: &Filter) -> Result<(&Arc<ZumaTable>, Criteria)> {
        let (table, part) = self.zuma_part_for(filter)?;
        let hand_sizes = filter.hand_size.unwrap_or_default().within(1, part.max_hand());
        Ok((table, filter.within(filter.length.within(1, part.max_board()), hand_sizes)))
    }

    fn zuma_part_for(&self, filter: &Filter) -> Result<(&Arc<ZumaTable>, Limits)> {
        let lost = filter.win == Some(false) || filter.near_miss || filter.subtle;
        refuse_any([
            (filter.play == Play::Misere, "misère play is for Flip"),
            (lost && filter.steps.is_some(), "a lost Zuma position has no steps to filter by"),
            (lost && filter.beats.is_some(), "a rule is only ever wrong on a win"),
            (lost && filter.needs.is_some(), "only a win needs anything"),
            (
                filter.beats.is_some() && filter.needs.is_some(),
                "a need and a rule to beat cannot be combined",
            ),
            (lost && filter.minimal, "only a win can need its whole hand"),
            (lost && filter.win == Some(true), "a near miss or a subtle position is never a win"),
        ])?;
        let (lengths, hands) = (filter.length, filter.hand_size.unwrap_or_default());
        let scope = (Scope::default().max_board(reach(filter.scope.max_board, lengths)))
            .max_hand(reach(filter.scope.max_hand, hands));
        let (table, part) = self.zuma_part(scope)?;
        // As for Flip.
        let beyond = (Scope::default().max_board(start_past(lengths, part.max_board())))
            .max_hand(start_past(hands, part.max_hand()));
        self.zuma_part(beyond)?;
        let (balls, in_hand) =
            (filter.end_of(lengths, leetcode::BALLS), filter.end_of(hands, leetcode::IN_HAND));
        Ok((table, part.at_most(balls, in_hand)))
    }
}
