//! Numbers Flip boards by length, then by run class, then by layout.

use super::{Criteria, Filter, Space};
use crate::error::Result;
use crate::flip::census::{Cell, Layouts};
use crate::flip::class::Class;
use crate::flip::entry::Entry;
use crate::flip::{Board, Play};
use crate::leetcode;
use crate::support::monitor::Monitor;
use crate::support::random::{self, Shuffle};
use crate::tablebase::flip::FlipTable;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// The classes that share one running total.
const CLASSES_A_GROUP: usize = 1024;

/// Consecutive classes on boards of one length.
struct Group {
    length: usize,
    ranks: Range<usize>,
    first_number: u128,
}

pub(super) struct Boards {
    table: Arc<FlipTable>,
    filter: Criteria,
    play: Play,
    leetcode: bool,
    scramble: Option<u64>,
    entries: Arc<Vec<Entry>>,
    layouts: Layouts,
    groups: Vec<Group>,
    size: u128,
}

impl Boards {
    /// The filter's lengths end within the table. A reduced list has one board for each length and run class.
    pub(super) fn new(table: &Arc<FlipTable>, filter: Criteria, whole: &Filter) -> Result<Self> {
        let Filter { play, leetcode, scramble, .. } = *whole;
        let (entries, layouts) = (table.shared_entries()?, Layouts::new(table.max_len));
        let mut space = Self {
            table: Arc::clone(table),
            filter,
            play,
            leetcode,
            scramble,
            entries,
            layouts,
            groups: Vec::new(),
            size: 0,
        };
        let classes = table.ranking.of_weight(space.filter.length.end() + 1).end;
        let chunks: Vec<_> = (0..classes)
            .step_by(CLASSES_A_GROUP)
            .map(|it| it..classes.min(it + CLASSES_A_GROUP))
            .collect();
        let census = table.census(table.max_len);
        for length in space.filter.length.clone() {
            let is_taken = |cell: &Cell| {
                usize::from(cell.length) == length
                    && cell.misere == (play == Play::Misere)
                    && space.takes(cell.win, cell.steps.into())
            };
            if !census.keys().any(is_taken) {
                continue;
            }
            let fitting = table.ranking.of_weight(length + 1).end.div_ceil(CLASSES_A_GROUP);
            let count = |ranks: &Range<usize>| {
                ranks.clone().map(|rank| space.boards_of(rank, length)).sum()
            };
            let counts: Vec<u128> = chunks[..fitting].par_iter().map(count).collect();
            for (ranks, count) in chunks.iter().zip(counts).filter(|&(_, count)| count > 0) {
                space.groups.push(Group { length, ranks: ranks.clone(), first_number: space.size });
                space.size += count;
            }
        }
        Ok(space)
    }

    fn takes(&self, win: bool, steps: usize) -> bool {
        let wanted = if self.filter.near_miss { Some(false) } else { self.filter.win };
        wanted.is_none_or(|wanted| wanted == win) && self.filter.takes_steps(steps)
    }

    fn boards_of(&self, rank: usize, length: usize) -> u128 {
        let outcome = self.entries[rank].outcome(self.play);
        if !self.takes(outcome.win(), outcome.steps().unwrap_or(0)) {
            return 0;
        }
        let class = self.table.ranking.class(rank);
        let is_for_leetcode = self.leetcode && length <= leetcode::CELLS_FOR_294;
        if is_for_leetcode && class.runs().any(|run| run > leetcode::RUN_FOR_294) {
            return 0;
        }
        let layouts = self.layouts.count(class.runs().len(), class.weight(), length);
        if self.filter.reduced { layouts.min(1) } else { layouts * class.orders() }
    }

    /// Board `number` of those with a class and a length.
    fn board(&self, rank: usize, length: usize, number: u128) -> Board {
        let class = self.table.ranking.class(rank);
        let shuffled = |seed| {
            let boards =
                self.layouts.count(class.runs().len(), class.weight(), length) * class.orders();
            Shuffle::new(boards, random::hash(seed, rank as u64, length as u64)).get(number)
        };
        self.layouts.board(&class, length, self.scramble.map_or(number, shuffled))
    }

    fn is_one_cell_from_a_win(&self, board: &Board) -> Result<bool> {
        for changed in 0..board.len() {
            let cells = board
                .as_str()
                .bytes()
                .enumerate()
                .map(|(at, cell)| (cell == b'+') != (at == changed));
            if self.table.outcome(&Board::from_cells(cells), self.play)?.win() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A board stands for its class in a reduced list, so another may have to take its place.
    fn if_matching(&self, board: Board) -> Result<Option<Board>> {
        if !self.filter.near_miss {
            return Ok(Some(board));
        }
        let others = if self.filter.reduced { layouts_that_join(&board) } else { Vec::new() };
        for board in [board].into_iter().chain(others) {
            if self.is_one_cell_from_a_win(&board)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    /// `numbers` are ascending, and all in one group.
    fn resolve_group(
        &self,
        group: &Group,
        numbers: &[u128],
        monitor: Monitor<'_>,
    ) -> Result<Vec<Option<Board>>> {
        let (mut numbers, mut first, mut boards) =
            (numbers.iter().peekable(), group.first_number, Vec::new());
        for rank in group.ranks.clone() {
            let end = first + self.boards_of(rank, group.length);
            while let Some(number) = numbers.next_if(|&&number| number < end) {
                monitor.check()?;
                boards.push(self.if_matching(self.board(rank, group.length, number - first))?);
            }
            first = end;
        }
        Ok(boards)
    }
}

/// Boards of the same length and class, one for each two pieces that a changed minus could join.
/// A piece is a run, a lone plus or nothing. Changing a plus does the same in every layout.
fn layouts_that_join(board: &Board) -> Vec<Board> {
    let runs: Vec<usize> = Class::of(board).runs().collect();
    let pieces = [&runs[..], &[1, 1, 0, 0]].concat();
    let pairs =
        (0..pieces.len()).flat_map(|one| (one + 1..pieces.len()).map(move |other| [one, other]));
    let layouts = pairs.map(|pair| {
        let rest = (0..runs.len()).filter(|at| !pair.contains(at));
        Board::from_runs(pair.into_iter().chain(rest).map(|at| pieces[at]))
    });
    let padded = |short: Board| {
        let cells = short.as_str().bytes().map(|cell| cell == b'+').chain(std::iter::repeat(false));
        Board::from_cells(cells.take(board.len()))
    };
    layouts.filter(|it| it.len() <= board.len()).map(padded).collect()
}

impl Space for Boards {
    type Position = Board;

    fn size(&self) -> u128 {
        self.size
    }

    fn matches(&self) -> Option<u128> {
        (!self.filter.near_miss).then_some(self.size)
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<Board>>> {
        let group_of =
            |number: u128| self.groups.partition_point(|group| group.first_number <= number) - 1;
        let by_group: Vec<Vec<_>> = numbers
            .par_chunk_by(|&one, &next| group_of(one) == group_of(next))
            .map(|numbers| self.resolve_group(&self.groups[group_of(numbers[0])], numbers, monitor))
            .collect::<Result<_>>()?;
        Ok(by_group.into_iter().flatten().collect())
    }
}
