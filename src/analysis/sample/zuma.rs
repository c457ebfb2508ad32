//! Chooses the space for a Zuma filter, and numbers the positions that include lost ones.

use super::wins::{Listed, part, winnable};
use super::{Criteria, Filter, Need, Selection, Space};
use crate::analysis::audit::{Audit, Keep};
use crate::analysis::extremes::helped_by_an_absent_colour;
use crate::error::Result;
use crate::support::monitor::Monitor;
use crate::support::random;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::bound::has_three_of_each;
use crate::zuma::census::hands;
use crate::zuma::census::{Cell, boards_from};
use crate::zuma::colour::COLOURS;
use crate::zuma::{BitBoard, BitPosition, Colour, Hand, Rule, edits, symmetry};
use rayon::prelude::*;
use std::sync::Arc;

/// The filter's ranges start at 1 or more, and end within the table.
pub(super) fn select(
    table: &Arc<ZumaTable>,
    criteria: Criteria,
    filter: &Filter,
    monitor: Monitor<'_>,
) -> Result<Selection<BitPosition>> {
    let (limits, needs) = (part(table, &criteria), filter.needs);
    let beats = filter.beats.or((needs == Some(Need::LateSplit)).then_some(Rule::OwnColour));
    let only_wins = criteria.win == Some(true)
        || criteria.steps.is_some()
        || beats.is_some()
        || needs.is_some();
    let space: Box<dyn Space<Position = BitPosition>> =
        if only_wins && wins_by_board(table, &criteria) == 0 {
            Box::new(Listed::new(Vec::new(), criteria))
        } else if let Some(rule) = beats {
            let failures = Audit::run(table, limits, rule, Keep::All, monitor)?.failures;
            let listed = Listed::new(failures, criteria);
            Box::new(if needs.is_some() { listed.needing_a_late_split(table) } else { listed })
        } else if needs.is_some() {
            Box::new(Listed::new(helped_by_an_absent_colour(table, limits, monitor)?, criteria))
        } else if criteria.near_miss {
            Box::new(NearMisses::new(table, criteria, monitor)?)
        } else if only_wins {
            winnable(table, criteria, monitor)?
        } else {
            Box::new(Everything::new(table, criteria))
        };
    Ok(Selection::new(Finished { space, filter: *filter }))
}

/// The wins that the census shows, without a pass over the table. It does not tell which colours
/// the hands have.
pub(super) fn wins_by_board(table: &ZumaTable, filter: &Criteria) -> u128 {
    let is_taken = |it: Cell| {
        filter.takes_zuma_win(it.length.into(), it.hand_size.into(), it.steps.into())
            && usize::from(it.colours) <= filter.colours
    };
    table.census(table.limits).positions(is_taken)
}

/// Another space's positions after the filter's last steps, which are the same for every space.
struct Finished {
    space: Box<dyn Space<Position = BitPosition>>,
    filter: Filter,
}

/// All of a class get the same new colours and mirror, so no two of them become one.
fn scrambled(position: BitPosition, colours: usize, seed: u64) -> BitPosition {
    let class = symmetry::representative(&position);
    let [low, middle, high] = class.board.planes();
    let hash =
        random::hash(random::hash(seed, low, middle), high, class.hand.packed_counts().into());
    symmetry::numbered_image(&position, colours, colours, hash as u32 as usize)
}

impl Space for Finished {
    type Position = BitPosition;

    fn size(&self) -> u128 {
        self.space.size()
    }

    fn matches(&self) -> Option<u128> {
        self.space.matches().filter(|_| !self.filter.subtle)
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<BitPosition>>> {
        let Filter { subtle, scramble, palette, .. } = self.filter;
        let finished = |position: Option<BitPosition>| {
            let position = position.filter(|it| !subtle || has_three_of_each(it))?;
            let scrambled = scramble.map(|seed| scrambled(position, palette.colours().len(), seed));
            Some(palette.paint(scrambled.unwrap_or(position)))
        };
        Ok(self.space.resolve(numbers, monitor)?.into_iter().map(finished).collect())
    }
}

fn keeps_to(colours: usize, board: &BitBoard) -> bool {
    board.places()[colours..].iter().all(|&places| places == 0)
}

fn stands_for_its_class(position: &BitPosition) -> bool {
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
                let hands = hands::of_size(hand_size)
                    .into_iter()
                    .filter(|it| it[filter.colours..].iter().all(|&count| count == 0));
                let hands: Vec<Hand> = hands.map(Hand::from_counts).collect();
                let count = boards_from(filter.colours, length) * hands.len() as u128;
                sizes.push((length, hands, size));
                size += count;
            }
        }
        Self { table: Arc::clone(table), filter, sizes, size }
    }
}

/// Board `number` of those with `length` balls, counted run by run.
fn board(colours: usize, length: usize, mut number: u128) -> BitBoard {
    let mut balls: Vec<Colour> = Vec::with_capacity(length);
    while balls.len() < length {
        let choices = colours as u128 - u128::from(!balls.is_empty());
        let after_last = balls.last().map_or(0, |&last| last as usize + 1);
        let colour = Colour::ALL[(after_last + (number % choices) as usize) % colours];
        number /= choices;
        let rest = length - balls.len() - 1;
        let after_a_single = if rest == 0 {
            1
        } else {
            boards_from(colours, rest) / colours as u128 * (colours as u128 - 1)
        };
        balls.push(colour);
        if number >= after_a_single {
            number -= after_a_single;
            balls.push(colour);
        }
    }
    BitBoard::from_balls(balls)
}

impl Space for Everything {
    type Position = BitPosition;

    fn size(&self) -> u128 {
        self.size
    }

    fn matches(&self) -> Option<u128> {
        let Criteria { length, hand_size, win, reduced, colours, .. } = &self.filter;
        let census = self.table.census(self.table.limits);
        let wins = census.positions(|it| {
            length.contains(&it.length.into()) && hand_size.contains(&it.hand_size.into())
        });
        // The census does not tell which colours the hands have.
        let is_known = !reduced && (win.is_none() || *colours == COLOURS);
        is_known.then(|| self.size.saturating_sub(if win.is_some() { wins } else { 0 }))
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<BitPosition>>> {
        let resolve = |&number: &u128| {
            monitor.check()?;
            let (length, hands, first) =
                &self.sizes[self.sizes.partition_point(|it| it.2 <= number) - 1];
            let (number, count) = (number - first, hands.len() as u128);
            let position = BitPosition {
                board: board(self.filter.colours, *length, number / count),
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
    wins: Box<dyn Space<Position = BitPosition>>,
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
            wins: winnable(table, beside, monitor)?,
            edits: edits::count(longest) as u128,
        })
    }

    fn near_miss(&self, win: BitPosition, edit: usize) -> Result<Option<BitPosition>> {
        let edited = edits::apply(&win.board, edit).filter(|board| {
            self.filter.length.contains(&board.len()) && keeps_to(self.filter.colours, board)
        });
        let Some(miss) = edited.map(|board| BitPosition { board, ..win }) else { return Ok(None) };
        if self.filter.reduced && !stands_for_its_class(&miss) || self.table.steps(&miss)?.is_some()
        {
            return Ok(None);
        }
        for board in edits::neighbours(miss.board).take_while(|&board| board != win.board) {
            let rival = BitPosition { board, ..win };
            if !board.is_empty()
                && keeps_to(self.filter.colours, &board)
                && self.table.limits.covers_bits(&rival)
                && self.table.steps(&rival)?.is_some()
            {
                return Ok(None);
            }
        }
        Ok(Some(miss))
    }
}

impl Space for NearMisses {
    type Position = BitPosition;

    fn size(&self) -> u128 {
        self.wins.size() * self.edits
    }

    fn matches(&self) -> Option<u128> {
        None
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<BitPosition>>> {
        let wins = self.wins.resolve(
            &numbers.iter().map(|number| number / self.edits).collect::<Vec<_>>(),
            monitor,
        )?;
        let edit = |(win, number): (Option<BitPosition>, &u128)| {
            monitor.check()?;
            win.map_or(Ok(None), |it| self.near_miss(it, (number % self.edits) as usize))
        };
        wins.into_par_iter().zip(numbers).map(edit).collect()
    }
}
