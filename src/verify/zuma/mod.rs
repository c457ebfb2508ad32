//! Proves a Zuma table, by playing and undoing moves on literal boards and looking the results up.
//!
//! No value is too low, as each stored win has a move to a win one step shorter. None is too high:
//! of those that were, one with the fewest true steps would lie one move before a right value, and
//! every position one move before a win is checked. `docs/internals/verification.md` has the whole argument.

mod bookmark;
mod earlier;
mod prover;

use super::{CENSUS, CENSUS_DIFFERS, Coverage, Depth, SUCCESSORS};
use crate::error::Result;
use crate::support::monitor::Monitor;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::census::Census;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Key;
use crate::zuma::index::width::by_width;
use bookmark::Bookmark;
pub use bookmark::folder_of_bookmarks;
pub use prover::Prover;
use rayon::prelude::*;
use std::path::Path;

/// The entries that take about ten seconds on two cores.
const AFFORDABLE: u64 = 2_500_000;
/// The blocks that each thread gets between two chances to set the bookmark.
const BLOCKS_A_THREAD: usize = 8;

const PREDECESSORS: &str = "no position one move before a win has too many steps";

/// Says which entries to check, by a number for each.
type Sampler<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// The checks, and the entries that an earlier run had proved.
pub fn check(
    table: &ZumaTable,
    depth: Depth,
    bookmarks: Option<&Path>,
    monitor: Monitor<'_>,
) -> Result<(Vec<Coverage>, u64)> {
    let (entries, blocks) = (table.file.reader.header.entries, Vec::from_iter(0..table.blocks()));
    let (entries_by_block, census) = recount(table, &blocks, monitor)?;
    check_totals(table, entries_by_block.iter().sum(), &census)?;
    let is_chosen = depth.sampler(AFFORDABLE, entries);
    let mut bookmark = match bookmarks.filter(|_| depth == Depth::Exhaustive) {
        Some(folder) => Bookmark::find(folder, &table.file, &entries_by_block)?,
        None => Bookmark::none(),
    };
    let resumed = bookmark.entries;
    let expected = if depth == Depth::Exhaustive { entries } else { entries.min(AFFORDABLE) };

    Prover::new(table, monitor).check_empty_board()?;
    for blocks in blocks[bookmark.blocks..].chunks(BLOCKS_A_THREAD * rayon::current_num_threads()) {
        let checked = prove(table, blocks, &is_chosen, monitor)?;
        bookmark.move_to(bookmark.blocks + blocks.len(), bookmark.entries + checked);
        monitor.advance((bookmark.entries as f64 / expected.max(1) as f64).min(1.0))?;
    }
    Ok((coverage(bookmark.finish(), entries), resumed))
}

pub fn coverage(checked: u64, entries: u64) -> Vec<Coverage> {
    let checks = [(CENSUS, entries), (SUCCESSORS, checked), (PREDECESSORS, checked)];
    checks.map(|(check, checked)| Coverage { check, checked, entries }).into()
}

/// Checks the chosen entries of a few blocks, and counts them.
pub fn prove(
    table: &ZumaTable,
    blocks: &[usize],
    is_chosen: Sampler<'_>,
    monitor: Monitor<'_>,
) -> Result<u64> {
    by_width!(table.width, W => prove_pages::<W>(table, blocks, is_chosen, monitor))
}

fn prove_pages<const W: usize>(
    table: &ZumaTable,
    blocks: &[usize],
    is_chosen: Sampler<'_>,
    monitor: Monitor<'_>,
) -> Result<u64> {
    let check_skeleton = |prover: &mut Prover<'_>, &(key, plans): &(Key, &[Plan<W>])| {
        let chosen = plans.iter().filter(|plan| is_chosen(key.0 ^ u64::from(plan.folded())));
        let chosen: Vec<Plan<W>> = chosen.copied().collect();
        prover.check(&key.skeleton(), &chosen)?;
        monitor.check().map(|()| chosen.len() as u64)
    };
    let pages: Vec<Page<W>> = blocks.par_iter().map(|&it| table.read(it)).collect::<Result<_>>()?;
    let skeletons: Vec<_> = pages.iter().flat_map(Page::skeletons).collect();
    let skeletons = skeletons.par_iter().with_max_len(16);
    skeletons.map_init(|| Prover::new(table, monitor), check_skeleton).sum()
}

/// Holds some blocks' counts against their plans. Gives each one's plans, and their census.
pub fn recount(
    table: &ZumaTable,
    blocks: &[usize],
    monitor: Monitor<'_>,
) -> Result<(Vec<u64>, Census)> {
    by_width!(table.width, W => recount_pages::<W>(table, blocks, monitor))
}

fn recount_pages<const W: usize>(
    table: &ZumaTable,
    blocks: &[usize],
    monitor: Monitor<'_>,
) -> Result<(Vec<u64>, Census)> {
    let (limits, stored) = (table.limits, table.file.summaries()?);
    let hands = Hands::<W>::up_to(limits.max_hand());
    let count_block = |expander: &mut Expander<'_, W>, &block: &usize| {
        monitor.check()?;
        let page = table.read(block)?;
        let (BlockCounts(counts), census) = BlockCounts::of(&page, limits, expander);
        if stored.as_ref().is_some_and(|stored| stored[block].numbers() != Some(counts)) {
            return Err(table.file.damaged(CENSUS_DIFFERS));
        }
        Ok((vec![page.plans()], census))
    };
    (blocks.par_iter())
        .map_init(|| Expander::new(&hands, limits, table.instructions), count_block)
        .try_reduce(<(Vec<u64>, Census)>::default, |(mut plans, mut all), (more, part)| {
            all.add(&part);
            plans.extend(more);
            Ok((plans, all))
        })
}

/// Holds the header against a recount of all blocks.
pub fn check_totals(table: &ZumaTable, entries: u64, census: &Census) -> Result<()> {
    let agrees =
        *census == table.census(table.limits) && entries == table.file.reader.header.entries;
    agrees.then_some(()).ok_or_else(|| table.file.damaged(CENSUS_DIFFERS))
}
