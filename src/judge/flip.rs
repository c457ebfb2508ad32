//! The Flip boards that a solver is tested on.

use super::{Case, Suite};
use crate::analysis::sample::{Filter, flip_within};
use crate::error::Result;
use crate::flip::{Board, Play};
use crate::question::Question;
use crate::random::SeededRng;
use crate::tablebase::flip::FlipTable;
use std::sync::Arc;

/// Every board of up to this many cells is tested, whatever the budget.
const ALWAYS_UP_TO: usize = 5;

pub fn suite(table: &Arc<FlipTable>, max_len: usize, budget: usize, seed: u64) -> Result<Suite> {
    let mut rng = SeededRng::new(seed);
    let short = (budget / 4).max(1).ilog2().max(ALWAYS_UP_TO as u32).min(max_len as u32) as usize;
    let of_length = |length: usize| {
        (0..1_u64 << length)
            .map(move |bits| Board::from_cells((0..length).map(|at| bits >> at & 1 == 1)))
    };
    let mut boards: Vec<Board> = (1..=short).flat_map(of_length).collect();
    let exhaustive = format!(
        "all {} boards of 1 to {short} cells, and every all-plus row of up to {max_len}",
        boards.len()
    );
    boards.extend((short + 1..=max_len).map(|length| Board::from_runs([length])));

    // Random boards have short runs, so half the sample is drawn from run classes instead.
    let (known, each) =
        (boards.len(), budget.saturating_sub(boards.len()) / 4 / (max_len - short).max(1));
    for length in short + 1..=max_len {
        for (win, reduced) in [(true, true), (false, true), (true, false), (false, false)] {
            let filter = Filter::default().length(length..=length).win(win).reduced(reduced);
            for board in flip_within(table, max_len, &filter)?.sample(each as u64, rng.next_u64()) {
                boards.push(board?);
            }
        }
    }
    let sampled = match boards.len() - known {
        0 => "nothing".into(),
        count => format!(
            "{count} boards of {} to {max_len} cells, won and lost, by board and by run class",
            short + 1
        ),
    };
    boards.sort_by_key(Board::len);
    let case = |board| {
        Ok(Case { outcome: table.outcome(&board, Play::Normal)?, question: Question::Flip(board) })
    };
    Ok(Suite { cases: boards.into_iter().map(case).collect::<Result<_>>()?, exhaustive, sampled })
}
