//! Counts the literal boards of each run class, and lists them by number.

use super::Board;
use super::class::Class;
use std::collections::BTreeMap;

/// A kind of board. The order of the fields is that of the printed census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub misere: bool,
    pub length: u8,
    pub win: bool,
    pub steps: u8,
}

/// How many boards there are of each kind.
pub type Census = BTreeMap<Cell, u128>;

/// The ways to lay runs on a board.
///
/// With a minus added at its end, a board is a row of pieces: `-`, `+-`, and runs with their
/// minus. A class fixes the runs, and the cells that they leave free take the other two pieces.
pub struct Layouts {
    /// `[runs][free cells]`, for runs in a given order.
    ways: Vec<Vec<u128>>,
}

impl Layouts {
    pub fn new(max_len: usize) -> Self {
        let mut ways = vec![vec![0_u128; max_len + 2]; max_len / 3 + 2];
        for runs in 0..ways.len() {
            for free in 0..(max_len + 2).saturating_sub(3 * runs) {
                let after = |runs: Option<usize>, free: Option<usize>| Some(ways[runs?][free?]);
                let first_pieces = [
                    after(runs.checked_sub(1), Some(free)),
                    after(Some(runs), free.checked_sub(1)),
                    after(Some(runs), free.checked_sub(2)),
                ];
                ways[runs][free] = first_pieces.into_iter().flatten().sum::<u128>().max(1);
            }
        }
        Self { ways }
    }

    /// The boards of `length` cells that hold given runs in a given order.
    pub fn count(&self, runs: usize, weight: usize, length: usize) -> u128 {
        (length + 1).checked_sub(weight).map_or(0, |free| self.ways[runs][free])
    }

    /// Board `number` of those with `length` cells in the class.
    pub fn board(&self, class: &Class, length: usize, mut number: u128) -> Board {
        let (mut left, mut free) = (*class, length + 1 - class.weight());
        let mut cells = Vec::new();
        while cells.len() <= length {
            let runs = left.runs().len();
            let with_run = left.choices().map(|(run, rest)| (run, rest, runs - 1, free));
            let without = (0..free.min(2)).map(|pluses| (pluses, left, runs, free - pluses - 1));
            let pieces: Vec<_> = with_run.chain(without).collect();
            for (pluses, rest, runs, still_free) in pieces {
                let boards = rest.orders() * self.ways[runs][still_free];
                if number < boards {
                    cells.extend(std::iter::repeat_n(true, pluses).chain([false]));
                    (left, free) = (rest, still_free);
                    break;
                }
                number -= boards;
            }
        }
        Board::from_cells(cells[..length].iter().copied())
    }
}
