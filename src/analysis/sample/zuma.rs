//! Chooses the space for a Zuma filter, and numbers the positions that include lost ones.

use super::wins::{Defeating, Winnable, part};
use super::{Criteria, Selection, Space};
use crate::analysis::audit::{Audit, Keep};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::census::hands::Hands;
use crate::zuma::census::{all_positions, boards_from};
use crate::zuma::colour::COLOURS;
use crate::zuma::{Board, Colour, Hand, Position, Rule, edits, symmetry};
use rayon::prelude::*;
use std::sync::Arc;

/// The filter's ranges start at 1 or more, and end within the table.
pub(super) fn select(
    table: &Arc<ZumaTable>,
    filter: Criteria,
    beats: Option<Rule>,
    monitor: Monitor<'_>,
) -> Result<Selection<Position>> {
    Ok(if let Some(rule) = beats {
        let audit = Audit::run(table, part(table, &filter), rule, Keep::All, monitor)?;
        Selection::new(Defeating::new(audit.failures, filter))
    } else if filter.near_miss {
        Selection::new(NearMisses::new(table, filter, monitor)?)
    } else if filter.win == Some(true) || filter.steps.is_some() {
        Selection::new(Winnable::new(table, filter, monitor)?)
    } else {
        Selection::new(Everything::new(table, filter))
    })
}

fn stands_for_its_class(position: &Position) -> bool {
    symmetry::representative(position) == *position
}

/// Every position of some sizes, or the lost ones. Most positions are lost.
struct Everything {
    table: Arc<ZumaTable>,
    filter: Criteria,
    /// Each length with the hands of one size, and the first of their numbers.
    sizes: Vec<(usize, Vec<Hand>, u128)>,
    size: u128,
}

impl Everything {
    fn new(table: &Arc<ZumaTable>, filter: Criteria) -> Self {
        let (mut sizes, mut size) = (Vec::new(), 0);
        for length in filter.length.clone() {
            for hand_size in filter.hand_size.clone() {
                sizes.push((
                    length,
                    Hands::of_size(hand_size).map(|it| Hand::from_counts(it.counts())).collect(),
                    size,
                ));
                size += all_positions(length, hand_size);
            }
        }
        Self { table: Arc::clone(table), filter, sizes, size }
    }
}

/// Board `number` of those with `length` balls, counted run by run.
fn board(length: usize, mut number: u64) -> Board {
    let mut balls: Vec<Colour> = Vec::with_capacity(length);
    while balls.len() < length {
        let choices = COLOURS as u64 - u64::from(!balls.is_empty());
        let after_last = balls.last().map_or(0, |&last| last as usize + 1);
        let colour = Colour::ALL[(after_last + (number % choices) as usize) % COLOURS];
        number /= choices;
        let rest = length - balls.len() - 1;
        let after_a_single =
            if rest == 0 { 1 } else { (boards_from(COLOURS, rest) as u64 / 5) * 4 };
        balls.push(colour);
        if number >= after_a_single {
            number -= after_a_single;
            balls.push(colour);
        }
    }
    Board::from_balls(balls)
}

impl Space for Everything {
    type Position = Position;

    fn size(&self) -> u128 {
        self.size
    }

    fn matches(&self) -> Option<u128> {
        let Criteria { length, hand_size, win, reduced, .. } = &self.filter;
        let census = self.table.census(self.table.limits);
        let wins = census.positions(|it| {
            length.contains(&it.length.into()) && hand_size.contains(&it.hand_size.into())
        });
        (!reduced).then(|| self.size.saturating_sub(if win.is_some() { wins } else { 0 }))
    }

    fn resolve(&self, numbers: &[u128]) -> Result<Vec<Option<Position>>> {
        let resolve = |&number: &u128| {
            let (length, hands, first) =
                &self.sizes[self.sizes.partition_point(|it| it.2 <= number) - 1];
            let (number, count) = ((number - first) as u64, hands.len() as u64);
            let position = Position {
                board: board(*length, number / count),
                hand: hands[(number % count) as usize],
            };
            let matches = (!self.filter.reduced || stands_for_its_class(&position))
                && (self.filter.win.is_none() || self.table.steps(&position)?.is_none());
            Ok(matches.then_some(position))
        };
        numbers.par_iter().map(resolve).collect()
    }
}

/// A number is a winnable position and an edit of its board. A near miss that several of these
/// give belongs to the first of its winnable neighbours.
struct NearMisses {
    table: Arc<ZumaTable>,
    filter: Criteria,
    wins: Winnable,
    edits: u128,
}

impl NearMisses {
    fn new(table: &Arc<ZumaTable>, filter: Criteria, monitor: Monitor<'_>) -> Result<Self> {
        let longest = table.limits.max_board().min(filter.length.end() + 1);
        let beside = Criteria {
            length: filter.length.start() - 1..=longest,
            reduced: false,
            ..filter.clone()
        };
        Ok(Self {
            table: Arc::clone(table),
            filter,
            wins: Winnable::new(table, beside, monitor)?,
            edits: edits::count(longest) as u128,
        })
    }

    fn near_miss(&self, win: Position, edit: usize) -> Result<Option<Position>> {
        let edited = edits::apply(&win.board, edit)
            .filter(|board| self.filter.length.contains(&board.len()));
        let Some(miss) = edited.map(|board| Position { board, ..win }) else { return Ok(None) };
        if self.filter.reduced && !stands_for_its_class(&miss) || self.table.steps(&miss)?.is_some()
        {
            return Ok(None);
        }
        for board in edits::neighbours(miss.board).take_while(|&board| board != win.board) {
            let rival = Position { board, ..win };
            if !board.is_empty()
                && self.table.limits.covers(&rival)
                && self.table.steps(&rival)?.is_some()
            {
                return Ok(None);
            }
        }
        Ok(Some(miss))
    }
}

impl Space for NearMisses {
    type Position = Position;

    fn size(&self) -> u128 {
        self.wins.size() * self.edits
    }

    fn matches(&self) -> Option<u128> {
        None
    }

    fn resolve(&self, numbers: &[u128]) -> Result<Vec<Option<Position>>> {
        let wins = self
            .wins
            .resolve(&numbers.iter().map(|number| number / self.edits).collect::<Vec<_>>())?;
        let edit = |(win, number): (Option<Position>, &u128)| {
            win.map_or(Ok(None), |it| self.near_miss(it, (number % self.edits) as usize))
        };
        wins.into_par_iter().zip(numbers).map(edit).collect()
    }
}
