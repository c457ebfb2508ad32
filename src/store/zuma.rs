//! The Zuma table: pages of skeletons with their plans, in order of key.

use super::{TableFile, TableName, get_or_try};
use crate::error::Result;
use crate::machine;
use crate::table::{Block, CensusRow, Header};
use crate::vectors::{Simd, Vectors, vectorised};
use crate::zuma::retro::census::{Cell, Census};
use crate::zuma::retro::lookup::IndexedPage;
use crate::zuma::retro::page::Page;
use crate::zuma::retro::probe::Probe;
use crate::zuma::retro::skeleton::Key;
use crate::zuma::{Limits, Position};
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// A block ends with the first skeleton that brings it to this many words.
const WORDS_A_BLOCK: usize = 1 << 14;
/// The lookups whose memory is fetched together.
const BATCH: usize = 32;
/// Blocks stay in memory up to this many bytes, or half of what is available if that is more.
const LEAST_CACHE_BYTES: u64 = 256 << 20;

pub fn blocks(page: &Page) -> Vec<Block> {
    let bytes = |words: &[u32]| words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let pieces = page.pieces(WORDS_A_BLOCK).into_iter();
    pieces.map(|(key, words)| Block::new(key.0, bytes(words).into_flattened())).collect()
}

/// A block's words, as they are on disk, as a page.
pub fn page_of(mut words: Vec<u32>) -> Option<Page> {
    words.iter_mut().for_each(|word| *word = u32::from_le(*word));
    Page::from_words(words)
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
    pub vectors: Vectors,
    cache: Vec<OnceLock<IndexedPage>>,
    cached_bytes: AtomicU64,
}

impl ZumaTable {
    pub fn open(folder: &Path, limits: Limits) -> Result<Self> {
        let file = TableFile::open(folder, TableName::Zuma(limits))?;
        let cache = (0..file.reader.blocks()).map(|_| OnceLock::new()).collect();
        Ok(Self { file, limits, vectors: Vectors::best(), cache, cached_bytes: AtomicU64::new(0) })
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
        let sound = |page: &Page| vectorised!(self.vectors, _ => page.is_sound(&keys, self.limits));
        page_of(self.file.read_block(block)?)
            .filter(sound)
            .ok_or_else(|| self.file.malformed(block))
    }

    /// The fewest steps for a position that the limits reach, or `None` if it is lost.
    #[inline]
    pub fn steps(&self, position: &Position) -> Result<Option<u8>> {
        vectorised!(self.vectors, simd => {
            let Some((key, probe)) = Probe::of(position) else { return Ok(without_plans(position)) };
            let Some(block) = self.file.reader.block_of(key.0) else { return Ok(None) };
            match self.cache[block].get() {
                Some(page) => Ok(page.steps(simd, page.find(key), &probe)),
                None => self.steps_after_reading(block, key, &probe),
            }
        })
    }

    #[cold]
    fn steps_after_reading(&self, block: usize, key: Key, probe: &Probe) -> Result<Option<u8>> {
        static MOST_BYTES: OnceLock<u64> = OnceLock::new();
        let look = |page: &IndexedPage| vectorised!(self.vectors, simd => page.steps(simd, page.find(key), probe));
        let read = || self.read(block).map(IndexedPage::new);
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

    /// [`ZumaTable::steps`] for many positions. Each lookup waits for memory twice, so the
    /// waits of a batch are made to overlap.
    pub fn steps_of_all(
        &self,
        positions: &[Position],
        mut found: impl FnMut(Option<u8>),
    ) -> Result<()> {
        for batch in positions.chunks(BATCH) {
            let mut steps = [None; BATCH];
            vectorised!(self.vectors, simd => self.look_up(simd, batch, &mut steps))?;
            steps[..batch.len()].iter().copied().for_each(&mut found);
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        batch: &[Position],
        steps: &mut [Option<u8>; BATCH],
    ) -> Result<()> {
        let mut probes = [None; BATCH];
        for ((position, probe), steps) in batch.iter().zip(&mut probes).zip(&mut *steps) {
            (*probe, *steps) = (Probe::of(position), without_plans(position));
        }
        let mut pages = [None; BATCH];
        for (lane, probe) in probes.iter().enumerate() {
            let Some((key, probe)) = probe else { continue };
            let Some(block) = self.file.reader.block_of(key.0) else { continue };
            pages[lane] = self.cache[block].get();
            match pages[lane] {
                Some(page) => page.prefetch_slot(*key),
                None => steps[lane] = self.steps_after_reading(block, *key, probe)?,
            }
        }
        let mut lists = [Default::default(); BATCH];
        for lane in 0..batch.len() {
            if let (Some(page), Some((key, _))) = (pages[lane], &probes[lane]) {
                lists[lane] = page.find(*key);
                page.prefetch_list(lists[lane]);
            }
        }
        for lane in 0..batch.len() {
            if let (Some(page), Some((_, probe))) = (pages[lane], &probes[lane]) {
                steps[lane] = page.steps(simd, lists[lane], probe);
            }
        }
        Ok(())
    }
}

/// A board with no plans is lost, unless it is cleared already.
#[inline(always)]
fn without_plans(position: &Position) -> Option<u8> {
    position.board.is_empty().then_some(0)
}
