//! Counts of winnable Zuma positions, not reduced by symmetry.
//!
//! One plan of the table stands for thousands of positions, and several plans may stand for the same
//! one. So a count has to unite them, skeleton by skeleton. `bulk` does that on bit sets of boards, as
//! the table is built. `expand` lists the boards one by one with their minimal hands, for whatever
//! needs the positions themselves.

#[cfg(feature = "build")]
pub mod blocks;
#[cfg(feature = "build")]
mod bulk;
#[cfg(feature = "build")]
pub mod expand;
pub mod hands;

use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;
use std::collections::BTreeMap;

/// A kind of winnable position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub length: u8,
    /// 0 counts boards in place of positions, by their fewest steps with any hand.
    pub hand_size: u8,
    pub steps: u8,
    /// The different colours on the board.
    pub colours: u8,
}

/// How many winnable positions and boards there are of each kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(BTreeMap<Cell, u64>);

/// One line of the printed census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub length: usize,
    pub hand_size: usize,
    /// `None` for the lost positions.
    pub steps: Option<usize>,
    pub positions: u128,
}

impl Census {
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.0.iter().map(|(&cell, &count)| (cell, count))
    }

    pub fn add(&mut self, other: &Self) {
        other.cells().for_each(|(cell, count)| self.add_to(cell, count));
    }

    pub fn add_to(&mut self, cell: Cell, count: u64) {
        if count > 0 {
            let total = self.0.entry(cell).or_default();
            *total = total.saturating_add(count);
        }
    }

    /// The part that lies within smaller limits.
    pub fn within(&self, limits: Limits) -> Self {
        let inside = |cell: &Cell| {
            usize::from(cell.length) <= limits.max_board()
                && usize::from(cell.hand_size.max(cell.steps)) <= limits.max_hand()
        };
        Self(self.0.iter().filter(|(cell, _)| inside(cell)).map(|(&cell, &n)| (cell, n)).collect())
    }

    /// The winnable positions of the kinds that `wanted` accepts.
    pub fn positions(&self, wanted: impl Fn(Cell) -> bool) -> u128 {
        self.sum(|cell| cell.hand_size > 0 && wanted(cell))
    }

    /// The boards that some hand clears, of the kinds that `wanted` accepts.
    pub fn boards(&self, wanted: impl Fn(Cell) -> bool) -> u128 {
        self.sum(|cell| cell.hand_size == 0 && wanted(cell))
    }

    fn sum(&self, wanted: impl Fn(Cell) -> bool) -> u128 {
        self.0.iter().filter(|&(&cell, _)| wanted(cell)).map(|(_, &count)| u128::from(count)).sum()
    }

    /// The rows that count anything, by length, hand size and steps, the lost positions first.
    pub fn rows(&self, limits: Limits) -> Vec<Row> {
        let mut rows = Vec::new();
        for length in 1..=limits.max_board() {
            for hand_size in 1..=limits.max_hand() {
                let row = |steps, positions| Row { length, hand_size, steps, positions };
                let sized = |it: Cell| (it.length, it.hand_size) == (length as u8, hand_size as u8);
                let lost = all_positions(length, hand_size).saturating_sub(self.positions(sized));
                rows.push(row(None, lost));
                rows.extend((1..=hand_size).map(|steps| {
                    row(
                        Some(steps),
                        self.positions(|it| sized(it) && usize::from(it.steps) == steps),
                    )
                }));
            }
        }
        rows.retain(|row| row.positions > 0);
        rows
    }
}

impl FromIterator<(Cell, u64)> for Census {
    fn from_iter<I: IntoIterator<Item = (Cell, u64)>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

/// How many boards of `length` balls, 1 or more, can be made from `colours` given colours.
pub fn boards_from(colours: usize, length: usize) -> u128 {
    let (mut ending_in_single, mut ending_in_pair) = (colours as u128, 0);
    for _ in 1..length {
        let next_run = (ending_in_single + ending_in_pair) * colours.saturating_sub(1) as u128;
        (ending_in_single, ending_in_pair) = (next_run, ending_in_single);
    }
    ending_in_single + ending_in_pair
}

/// The boards with exactly so many colours, by inclusion and exclusion.
pub fn boards_with(colours: usize, length: usize) -> u128 {
    let choose = |from: usize, take: usize| {
        (0..take).fold(1, |ways, taken| ways * (from - taken) as i128 / (taken + 1) as i128)
    };
    let term = |unused: usize| {
        (-1_i128).pow(unused as u32)
            * choose(colours, unused)
            * boards_from(colours - unused, length) as i128
    };
    (choose(COLOURS, colours) * (0..colours).map(term).sum::<i128>()) as u128
}

/// How many positions there are of one size, won or lost.
pub fn all_positions(length: usize, hand_size: usize) -> u128 {
    boards_from(COLOURS, length) * u128::from(hands::count_of_size(hand_size))
}

/// How many positions there are within some limits, won or lost.
pub fn positions_within(limits: Limits) -> u128 {
    let of_length = |length| (1..=limits.max_hand()).map(move |size| all_positions(length, size));
    (1..=limits.max_board()).flat_map(of_length).sum()
}
