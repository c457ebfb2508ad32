//! Checks a table of misère outcomes against the definition, one position and one move at a time.

use super::{CENSUS, CENSUS_DIFFERS, Coverage, Depth, SUCCESSORS};
use crate::error::{Limit, Result};
use crate::flip::misere::equalities::{Heaps, of_run};
use crate::flip::misere::numbering::Numbering;
use crate::flip::misere::outcomes::Outcomes;
use crate::flip::misere::pattern::{Dictionary, Pattern};
use crate::support::machine::{available_memory, size};
use crate::support::monitor::Monitor;
use crate::tablebase::misere::MisereTable;
use rayon::prelude::*;

/// The entries that take about ten seconds.
const AFFORDABLE: u64 = 2_000_000;
/// Past this many heaps of two, every pattern that is compared repeats.
const MOST_TWOS: usize = 18;

pub fn check(table: &MisereTable, depth: Depth, monitor: Monitor<'_>) -> Result<Vec<Coverage>> {
    let (outcomes, entries) = (load(table, monitor)?, table.numbering.count());
    let (is_chosen, reader) = (depth.sampler(AFFORDABLE, entries), &table.file.reader);
    let mut checked = 0;
    for block in 0..reader.blocks() {
        let ranks = reader.keys_of(block).start..reader.keys_of(block).end.min(entries);
        monitor.advance(ranks.start as f64 / entries as f64)?;
        let check_rank = |rank: u64| {
            let runs = outcomes.numbering.runs(rank);
            let cause =
                || format!("its outcomes for runs of {runs:?} do not follow from their moves");
            follows(&outcomes, &runs).then_some(1).ok_or_else(|| table.file.damaged(cause()))
        };
        let chosen = ranks.into_par_iter().filter(|&rank| is_chosen(rank));
        checked += chosen.map(check_rank).sum::<Result<u64>>()?;
    }
    Ok(vec![
        Coverage { check: CENSUS, checked: entries, entries },
        Coverage { check: SUCCESSORS, checked, entries },
    ])
}

/// Reads the whole table, and counts its codes.
fn load(table: &MisereTable, monitor: Monitor<'_>) -> Result<Outcomes> {
    let entries = table.numbering.count();
    if entries > available_memory() {
        let (name, bytes) = (table.file.name, size(entries));
        return Err(Limit::Memory.passed(format!("checking the values of {name} takes {bytes}")));
    }
    let mut codes = Vec::with_capacity(entries as usize);
    for block in 0..table.file.reader.blocks() {
        monitor.check()?;
        codes.extend(table.read(block)?);
    }
    let mut dictionary = Dictionary(table.dictionary.0.iter().map(|it| (it.0, 0)).collect());
    codes.iter().for_each(|&code| dictionary.0[usize::from(code)].1 += 1);
    if dictionary != table.dictionary || table.file.reader.header.entries != entries {
        return Err(table.file.damaged(CENSUS_DIFFERS));
    }
    Ok(Outcomes { numbering: Numbering::new(table.max_len), dictionary, codes })
}

/// Whether, beside any heaps, these runs lose just where there is a move and none leads to a loss.
fn follows(outcomes: &Outcomes, runs: &[usize]) -> bool {
    let (own, replies) = (outcomes.pattern(runs), replies(outcomes, runs));
    let mut all_heaps =
        (0..=MOST_TWOS).flat_map(|twos| [false, true].map(|one| Heaps { twos, one }));
    all_heaps.all(|heaps| {
        let cut_two =
            heaps.twos.checked_sub(1).map(|twos| [false, true].map(|one| Heaps { twos, one }));
        let took_one = heaps.one.then_some(Heaps { one: false, ..heaps });
        let wins = runs.is_empty() && heaps == Heaps::default()
            || cut_two.into_iter().flatten().chain(took_one).any(|left| own.loses_beside(left))
            || replies.iter().any(|&(after, more)| after.loses_beside(heaps + more));
        own.loses_beside(heaps) != wins
    })
}

/// The different things that a move in the runs leaves: a pattern, and some heaps.
fn replies(outcomes: &Outcomes, runs: &[usize]) -> Vec<(Pattern, Heaps)> {
    let (mut replies, mut after) = (Vec::new(), Vec::new());
    for (at, &run) in runs.iter().enumerate().filter(|&(at, run)| !runs[..at].ends_with(&[*run])) {
        for left in 0..run / 2 {
            let parts = [left, run - 2 - left].map(of_run);
            runs.clone_into(&mut after);
            after.remove(at);
            for wild in parts.iter().filter_map(|part| part.wild) {
                after.insert(after.partition_point(|&other| other < wild), wild);
            }
            let reply = (outcomes.pattern(&after), parts[0].heaps + parts[1].heaps);
            if !replies.contains(&reply) {
                replies.push(reply);
            }
        }
    }
    replies
}
