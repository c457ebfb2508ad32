//! Builds a Flip table. A unit is the classes of one weight.

use super::job::Job;
use crate::error::Result;
use crate::flip::class::Ranking;
use crate::flip::entry::Entry;
use crate::flip::enumerate::{add_weight, solve_weight};
use crate::format::{Block, Header};
use crate::tablebase::flip::{census_of, census_rows};

const ENTRIES_A_BLOCK: usize = 1 << 14;

/// `so_far` is the header after the units that `job` already has.
pub(super) fn build(job: &mut Job<'_>, max_len: usize, so_far: &Header) -> Result<Header> {
    let (ranking, blank) = (Ranking::new(max_len), job.name.header());
    let mut entries: Vec<Entry> = Vec::with_capacity(ranking.count());
    job.recall(0..u64::MAX)?.into_iter().for_each(|block| entries.extend::<Vec<Entry>>(block));
    let mut census = census_of(so_far);
    let header = |entries: &[Entry], census: &_| Header {
        entries: entries.len() as u64,
        census: census_rows(census),
        ..blank.clone()
    };
    for weight in job.units..=max_len + 1 {
        solve_weight(&ranking, weight, &mut entries);
        add_weight(&mut census, &ranking, weight, &entries, max_len);
        let first = ranking.of_weight(weight).start;
        let done = entries.len() as f64 / ranking.count() as f64;
        job.add_unit(blocks(first, &entries[first..]), done, || header(&entries, &census))?;
    }
    Ok(header(&entries, &census))
}

/// The blocks for entries whose ranks start at `first_rank`.
pub(crate) fn blocks(first_rank: usize, entries: &[Entry]) -> impl Iterator<Item = Block> {
    let ranks = (first_rank as u64..).step_by(ENTRIES_A_BLOCK);
    let chunks = ranks.zip(entries.chunks(ENTRIES_A_BLOCK));
    chunks.map(|(rank, chunk)| Block::new(rank, bytemuck::cast_slice(chunk).to_vec()))
}
