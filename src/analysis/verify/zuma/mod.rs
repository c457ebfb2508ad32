//! Proves a Zuma table, by playing and undoing moves on literal boards and looking the results up.
//!
//! No value is too low, as each stored win has a move to a win one step shorter. None is too high:
//! of those that were, one with the fewest true steps would lie one move before a right value, and
//! every position one move before a win is checked. `docs/trust.md` has the whole argument.

mod bookmark;
mod earlier;
mod prover;

use super::{CENSUS, CENSUS_DIFFERS, Coverage, Depth, SUCCESSORS};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::Rule;
use crate::zuma::census::Census;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Key;
use bookmark::Bookmark;
use prover::Prover;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// The entries that take about half a minute on two cores.
const AFFORDABLE: u64 = 2_500_000;
/// The blocks that each thread gets between two chances to set the bookmark.
const BLOCKS_A_THREAD: usize = 8;

const PREDECESSORS: &str = "no position one move before a win has too many steps";

/// The checks, and the entries that an earlier run had proved.
pub fn check(
    table: &ZumaTable,
    depth: Depth,
    monitor: Monitor<'_>,
) -> Result<(Vec<Coverage>, u64)> {
    let entries = table.file.reader.header.entries;
    let entries_by_block = recount(table, monitor)?;
    let is_chosen = depth.sampler(AFFORDABLE, entries);
    let mut bookmark = if depth == Depth::Exhaustive {
        Bookmark::find(&table.file, &entries_by_block)?
    } else {
        Bookmark::none()
    };
    let (resumed, checked) = (bookmark.entries, AtomicU64::new(bookmark.entries));
    let expected = if depth == Depth::Exhaustive { entries } else { entries.min(AFFORDABLE) };

    Prover::new(table, monitor).check_empty_board()?;
    let check_skeleton = |prover: &mut Prover<'_>, &(key, plans): &(Key, &[Plan])| {
        let chosen = plans.iter().filter(|plan| is_chosen(key.0 ^ u64::from(plan.0)));
        let chosen: Vec<Plan> = chosen.copied().collect();
        prover.check(&key.skeleton(), &chosen)?;
        checked.fetch_add(chosen.len() as u64, Ordering::Relaxed);
        monitor.check()
    };
    while bookmark.blocks < table.blocks() {
        let end =
            table.blocks().min(bookmark.blocks + BLOCKS_A_THREAD * rayon::current_num_threads());
        let pages: Vec<Page> = (bookmark.blocks..end)
            .into_par_iter()
            .map(|it| table.read(it))
            .collect::<Result<_>>()?;
        let skeletons: Vec<_> = pages.iter().flat_map(Page::skeletons).collect();
        skeletons
            .par_iter()
            .with_max_len(16)
            .try_for_each_init(|| Prover::new(table, monitor), check_skeleton)?;
        bookmark.move_to(end, checked.load(Ordering::Relaxed));
        monitor.advance((bookmark.entries as f64 / expected.max(1) as f64).min(1.0))?;
    }
    let checked = bookmark.finish();
    let checks = [(CENSUS, entries), (SUCCESSORS, checked), (PREDECESSORS, checked)];
    Ok((checks.map(|(check, checked)| Coverage { check, checked, entries }).into(), resumed))
}

/// Holds the census, and each block's counts, against the plans. Gives each block's plans.
fn recount(table: &ZumaTable, monitor: Monitor<'_>) -> Result<Vec<u64>> {
    let (limits, hands, stored) =
        (table.limits, Hands::up_to(table.limits.max_hand()), table.block_counts()?);
    let count_block = |expander: &mut Expander<'_>, block: usize| {
        monitor.check()?;
        let page = table.read(block)?;
        let (counts, census) = BlockCounts::of(&page, limits, expander);
        if stored.as_ref().is_some_and(|stored| stored[block] != counts) {
            return Err(table.file.damaged(CENSUS_DIFFERS));
        }
        Ok((vec![page.plans()], census))
    };
    let (plans, census) = (0..table.blocks())
        .into_par_iter()
        .map_init(|| Expander::new(&hands, limits, Rule::Exact, table.instructions), count_block)
        .try_reduce(<(Vec<u64>, Census)>::default, |(mut plans, mut all), (more, part)| {
            all.add(&part);
            plans.extend(more);
            Ok((plans, all))
        })?;
    if census != table.census(limits)
        || plans.iter().sum::<u64>() != table.file.reader.header.entries
    {
        return Err(table.file.damaged(CENSUS_DIFFERS));
    }
    Ok(plans)
}
