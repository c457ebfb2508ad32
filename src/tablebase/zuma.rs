//! The Zuma table: pages of skeletons with their plans, in order of key.

use super::{TableFile, TableName, get_or_try};
use crate::error::Result;
use crate::format::{CensusRow, Header};
use crate::machine;
use crate::simd::{InstructionSet, LANES, Simd, vectorised};
use crate::zuma::census::{Cell, Census};
use crate::zuma::index::lookup::{IndexedPage, LOST, LookupBatch};
use crate::zuma::index::packed;
use crate::zuma::index::page::Page;
use crate::zuma::index::probe::Probe;
use crate::zuma::index::skeleton::Key;
use crate::zuma::{Limits, Position};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// The lookups whose memory is fetched together.
const BATCH: usize = 16 * LANES;
/// Blocks stay in memory up to this many bytes, or half of what is available if that is more.
const LEAST_CACHE_BYTES: u64 = 256 << 20;

fn in_native_order(mut words: Vec<u32>) -> Vec<u32> {
    words.iter_mut().for_each(|word| *word = u32::from_le(*word));
    words
}

/// The page that a block's words, as they are on disk, hold.
pub fn page_of(words: Vec<u32>, instructions: InstructionSet) -> Option<Page> {
    let words = in_native_order(words);
    vectorised!(instructions, _ => packed::unpack(&words))
}

pub fn census_rows(census: &Census) -> Vec<CensusRow> {
    let kind = |cell: Cell| [cell.length, cell.hand_size, cell.steps, cell.colours];
    census
        .cells()
        .map(|(cell, count)| CensusRow { kind: kind(cell), count: count.into() })
        .collect()
}

pub fn census_of(header: &Header) -> Census {
    let cell =
        |[length, hand_size, steps, colours]: [u8; 4]| Cell { length, hand_size, steps, colours };
    header.census.iter().map(|row| (cell(row.kind), row.count as u64)).collect()
}

pub struct ZumaTable {
    pub file: TableFile,
    pub limits: Limits,
    pub instructions: InstructionSet,
    cache: Vec<OnceLock<IndexedPage>>,
    cached_bytes: AtomicU64,
}

impl ZumaTable {
    pub fn open(folder: &Path, limits: Limits) -> Result<Self> {
        let file = TableFile::open(folder, TableName::Zuma(limits))?;
        let cache = (0..file.reader.blocks()).map(|_| OnceLock::new()).collect();
        Ok(Self {
            file,
            limits,
            instructions: InstructionSet::best(),
            cache,
            cached_bytes: AtomicU64::new(0),
        })
    }

    pub fn census(&self, limits: Limits) -> Census {
        census_of(&self.file.reader.header).within(limits)
    }

    pub fn blocks(&self) -> usize {
        self.cache.len()
    }

    /// The blocks that can hold any of these keys.
    pub fn blocks_of(&self, keys: Range<Key>) -> Range<usize> {
        let block_of = |key: u64| self.file.reader.block_of(key);
        block_of(keys.start.0).unwrap_or(0)..block_of(keys.end.0 - 1).map_or(0, |last| last + 1)
    }

    /// Reads a block past the cache, and checks all that can be checked without playing.
    pub fn read(&self, block: usize) -> Result<Page> {
        let keys = self.file.reader.keys_of(block);
        let sound =
            |page: &Page| vectorised!(self.instructions, _ => page.is_sound(&keys, self.limits));
        page_of(self.file.read_block(block)?, self.instructions)
            .filter(sound)
            .ok_or_else(|| self.file.malformed(block))
    }

    /// The fewest steps for a position that the limits reach, or `None` if it is lost.
    #[inline]
    pub fn steps(&self, position: &Position) -> Result<Option<u8>> {
        let steps = vectorised!(self.instructions, simd => {
            let probe = Probe::of(position);
            match self.file.reader.block_of(probe.key.0).map(|block| (block, self.cache[block].get())) {
                Some((_, Some(page))) => Ok(page.steps(simd, &probe)),
                Some((block, None)) => self.steps_after_reading(block, &probe),
                None => Ok(LOST),
            }
        })?;
        Ok(won_in(position, steps))
    }

    #[cold]
    fn steps_after_reading(&self, block: usize, probe: &Probe) -> Result<u8> {
        static MOST_BYTES: OnceLock<u64> = OnceLock::new();
        let look =
            |page: &IndexedPage| vectorised!(self.instructions, simd => page.steps(simd, probe));
        let read = || {
            let words = in_native_order(self.file.read_block(block)?);
            vectorised!(self.instructions, _ => IndexedPage::new(words))
                .ok_or_else(|| self.file.malformed(block))
        };
        let cached = self.cached_bytes.load(Ordering::Relaxed);
        if cached > LEAST_CACHE_BYTES
            && cached > *MOST_BYTES.get_or_init(|| machine::available_memory() / 2)
        {
            return Ok(look(&read()?));
        }
        let page = get_or_try(&self.cache[block], read)?;
        self.cached_bytes.fetch_add(page.bytes() as u64, Ordering::Relaxed);
        Ok(look(page))
    }

    /// [`ZumaTable::steps`] for many positions, whose waits for memory overlap.
    pub fn steps_of_all(
        &self,
        positions: &[Position],
        mut found: impl FnMut(Option<u8>),
    ) -> Result<()> {
        let mut batch = LookupBatch::default();
        for positions in positions.chunks(BATCH) {
            let steps =
                vectorised!(self.instructions, simd => self.look_up(simd, positions, &mut batch))?;
            positions
                .iter()
                .zip(steps)
                .for_each(|(position, steps)| found(won_in(position, steps)));
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up<'a, S: Simd>(
        &'a self,
        simd: S,
        positions: &[Position],
        batch: &mut LookupBatch<'a>,
    ) -> Result<[u8; BATCH]> {
        let mut steps = [LOST; BATCH];
        for (first, positions) in (0..).step_by(LANES).zip(positions.chunks(LANES)) {
            let probes = Probe::of_all(positions);
            let blocks = self.file.reader.blocks_of(probes.keys.map(|key| key.0));
            for (lane, &block) in blocks[..positions.len()].iter().enumerate() {
                let Some(block) = block else { continue };
                match self.cache[block].get() {
                    Some(page) => batch.push(page, probes.get(lane), first + lane),
                    None => {
                        steps[first + lane] = self.steps_after_reading(block, &probes.get(lane))?
                    }
                }
            }
        }
        batch.run(simd, &mut steps);
        Ok(steps)
    }
}

/// A board with no plan is lost, unless it is cleared already.
#[inline(always)]
fn won_in(position: &Position, steps: u8) -> Option<u8> {
    if position.board.is_empty() { Some(0) } else { (steps != LOST).then_some(steps) }
}
