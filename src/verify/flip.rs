//! Checks a Flip table by making every move on a literal board of each class.

use super::{CENSUS, CENSUS_DIFFERS, Coverage, Depth, SUCCESSORS};
use crate::error::Result;
use crate::flip::census::Census;
use crate::flip::class::Class;
use crate::flip::entry::Entry;
use crate::flip::enumerate::add_weight;
use crate::flip::misere::equalities::Reduced;
use crate::flip::misere::outcomes::Outcomes;
use crate::flip::{Board, Play};
use crate::support::monitor::Monitor;
use crate::tablebase::flip::FlipTable;
use rayon::prelude::*;

/// The classes that take about a minute.
const AFFORDABLE: u64 = 6_000_000;

const EQUALITIES: &str = "misère winners agree with the equalities between runs";

pub fn check(table: &FlipTable, depth: Depth, monitor: Monitor<'_>) -> Result<Vec<Coverage>> {
    let (stored, ranking) = (table.entries()?, &table.ranking);
    let entries = stored.len() as u64;
    let chosen = depth.sampler(AFFORDABLE, entries);
    let ranks = (0..stored.len()).into_par_iter().filter(|&rank| chosen(rank as u64));
    let checked = ranks
        .map(|rank| {
            monitor.check()?;
            check_board(table, &stored, &Board::from_runs(ranking.class(rank).runs())).map(|()| 1)
        })
        .sum::<Result<u64>>()?;

    check_equalities(table, &stored, monitor)?;

    let mut census = Census::new();
    for weight in 0..=table.max_len + 1 {
        add_weight(&mut census, ranking, weight, &stored, table.max_len);
    }
    if census != table.census(usize::MAX) || entries != table.file.reader.header.entries {
        return Err(table.file.damaged(CENSUS_DIFFERS));
    }
    Ok(vec![
        Coverage { check: CENSUS, checked: entries, entries },
        Coverage { check: SUCCESSORS, checked, entries },
        Coverage { check: EQUALITIES, checked: entries, entries },
    ])
}

/// The table of steps knows no equality, so each of its classes tests those of its runs.
pub fn check_equalities(table: &FlipTable, stored: &[Entry], monitor: Monitor<'_>) -> Result<()> {
    let outcomes = Outcomes::compute(table.max_len, monitor)?;
    stored.par_iter().enumerate().try_for_each(|(rank, entry)| {
        let class = table.ranking.class(rank);
        if outcomes.wins(&Reduced::of(class.runs())) == entry.outcome(Play::Misere).win() {
            return monitor.check();
        }
        let board = Board::from_runs(class.runs());
        Err(table
            .file
            .damaged(format!("its misère winner of {board} is not that of an equal game")))
    })
}

fn check_board(table: &FlipTable, stored: &[Entry], board: &Board) -> Result<()> {
    let entry = |board: &Board| stored[table.ranking.rank(&Class::of(board))];
    let (own, successors) =
        (entry(board), Vec::from_iter(board.moves().map(|next| entry(&next.after))));
    for play in Play::BOTH {
        let value =
            |entry: &Entry| (entry.outcome(play).win(), entry.outcome(play).steps().unwrap_or(0));
        let replies: Vec<(bool, usize)> = successors.iter().map(value).collect();
        let steps_where =
            |win: bool| replies.iter().filter(move |it| it.0 == win).map(|it| it.1 + 1);
        let implied = match (steps_where(false).min(), steps_where(true).max()) {
            (Some(quickest), _) => (true, quickest),
            (None, Some(slowest)) => (false, slowest),
            (None, None) => (play == Play::Misere, 0),
        };
        if value(&own) != implied {
            let cause = format!(
                "its {} value for {board} does not follow from the next boards",
                play.name()
            );
            return Err(table.file.damaged(cause));
        }
    }
    Ok(())
}
