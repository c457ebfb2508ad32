//! Builds a table of misère outcomes. A unit is one layer.

use super::job::Job;
use crate::error::Result;
use crate::flip::misere::numbering::Numbering;
use crate::flip::misere::pattern::Dictionary;
use crate::flip::misere::solve::{Lighter, Solver};
use crate::format::{Block, Header};
use crate::support::parallel::in_order;
use crate::tablebase::misere::{census_rows, dictionary_of};

const ENTRIES_A_BLOCK: usize = 1 << 16;

/// `so_far` is the header after the units that `job` already has.
pub(super) fn build(job: &mut Job<'_>, max_len: usize, so_far: &Header) -> Result<Header> {
    let (numbering, blank, monitor) = (Numbering::new(max_len), job.name.header(), job.monitor);
    let (solver, mut dictionary) = (Solver::new(&numbering), dictionary_of(so_far));
    let header = |dictionary: &Dictionary| Header {
        entries: dictionary.entries(),
        census: census_rows(dictionary),
        ..blank.clone()
    };
    let mut codes: Vec<u8> = Vec::with_capacity(numbering.count() as usize);
    for layer in 0..job.units {
        job.recall::<u8>(numbering.layer(layer))?.iter().for_each(|block| codes.extend(block));
    }
    for layer in job.units..=numbering.max_weight {
        let (ranks, batches) = (numbering.layer(layer), solver.batches(layer));
        codes.resize(ranks.end as usize, 0);
        let (solved, own) = codes.split_at_mut(ranks.start as usize);
        let (lighter, mut filled) = (Lighter::new(solved, &dictionary), 0);
        in_order(
            0..batches.len(),
            || (),
            |(), batch| solver.solve(&lighter, layer, batches[batch].clone()),
            |_, patterns| {
                dictionary.encode(&patterns, &mut own[filled..])?;
                filled += patterns.len();
                monitor.check()
            },
        )?;
        let chunks = ranks.clone().step_by(ENTRIES_A_BLOCK).zip(own.chunks(ENTRIES_A_BLOCK));
        let blocks = chunks.map(|(rank, chunk)| Block::new(rank, chunk.to_vec()));
        job.add_unit(blocks, ranks.end as f64 / numbering.count() as f64, || header(&dictionary))?;
    }
    Ok(header(&dictionary))
}
