//! The Zuma table: pages of skeletons with their plans, in order of key.

use super::TableFile;
use super::cache::{BlockCache, CacheRoom, Cached, Slots};
use super::resident::Resident;
use crate::error::Result;
use crate::format::{CensusRow, Header};
use crate::support::simd::{InstructionSet, LANES, Simd, vectorised};
use crate::zuma::census::{Cell, Census};
use crate::zuma::index::lookup::{IndexedPage, LOST, LookupBatch, PageView};
use crate::zuma::index::page::Page;
use crate::zuma::index::probe::Probe;
use crate::zuma::index::skeleton::Key;
use crate::zuma::index::width::{Width, by_width};
use crate::zuma::index::{packed, within};
use crate::zuma::{BitPosition, Limits};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// The lookups whose memory is fetched together.
const BATCH: usize = 16 * LANES;
/// The lookups that share one snapshot of the cache.
const LOOKUPS_A_SNAPSHOT: usize = 16 * BATCH;

pub fn in_native_order(mut words: Vec<u32>) -> Vec<u32> {
    words.iter_mut().for_each(|word| *word = u32::from_le(*word));
    words
}

/// The page that a block's words hold, once they are in native order.
pub fn unpacked<const W: usize>(words: &[u32], instructions: InstructionSet) -> Option<Page<W>> {
    vectorised!(instructions, _ => packed::unpack(words))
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
    pub width: Width,
    pub instructions: InstructionSet,
    cache: Arc<BlockCache<IndexedPage>>,
    resident: Resident,
}

impl Cached for IndexedPage {
    fn bytes(&self) -> u64 {
        self.bytes() as u64
    }
}

impl ZumaTable {
    pub fn new(file: TableFile, limits: Limits, room: &Arc<CacheRoom>) -> Arc<Self> {
        let cache = BlockCache::new(room, file.reader.blocks());
        Arc::new(Self {
            file,
            limits,
            width: Width::of_limits(limits),
            instructions: InstructionSet::best(),
            cache,
            resident: Resident::default(),
        })
    }

    /// Reads the table whole, if it fits the cache. Lookups go on meanwhile.
    pub fn preload(&self) {
        self.resident.load(&self.file, self.width, self.cache.room());
    }

    pub fn census(&self, limits: Limits) -> Census {
        census_of(&self.file.reader.header).within(limits)
    }

    pub fn blocks(&self) -> usize {
        self.file.reader.blocks()
    }

    /// Each block's counts, unless the table's format has none.
    #[cfg(feature = "build")]
    pub fn block_counts(&self) -> Result<Option<Vec<crate::zuma::census::blocks::BlockCounts>>> {
        use crate::zuma::census::blocks::BlockCounts;
        let counts = |(block, summary): (usize, &crate::format::Summary)| {
            summary.numbers().map(BlockCounts).ok_or_else(|| self.file.malformed(block))
        };
        self.file.summaries()?.map(|all| all.iter().enumerate().map(counts).collect()).transpose()
    }

    /// The blocks that can hold any of these keys.
    pub fn blocks_of(&self, keys: Range<Key>) -> Range<usize> {
        let block_of = |key: u64| self.file.reader.block_of(key);
        block_of(keys.start.0).unwrap_or(0)..block_of(keys.end.0 - 1).map_or(0, |last| last + 1)
    }

    /// The blocks that can hold skeletons with so many runs, from 1.
    pub fn blocks_with_runs(&self, runs: RangeInclusive<u32>) -> Range<usize> {
        self.blocks_of(
            Key::first_of(self.width, *runs.end())..Key::first_of(self.width, runs.start() - 1),
        )
    }

    pub fn check_block(&self, block: usize) -> Result<()> {
        by_width!(self.width, W => self.read::<W>(block).map(drop))
    }

    /// Reads a block past the cache, and checks all that can be checked without playing.
    pub fn read<const W: usize>(&self, block: usize) -> Result<Page<W>> {
        self.read_within(block, self.limits)
    }

    /// The same, with only the plans that have no more balls in play than `limits` allow.
    pub fn read_within<const W: usize>(&self, block: usize, limits: Limits) -> Result<Page<W>> {
        let mut words = in_native_order(self.file.read_block(block)?);
        if limits.balls() < self.limits.balls() {
            words = within::up_to_balls(&words, self.width, limits.balls())
                .ok_or_else(|| self.file.malformed(block))?;
        }
        let keys = self.file.reader.keys_of(block);
        let sound =
            |page: &Page<W>| vectorised!(self.instructions, _ => page.is_sound(&keys, self.limits));
        unpacked(&words, self.instructions).filter(sound).ok_or_else(|| self.file.malformed(block))
    }

    /// The fewest steps for a position that the limits reach, or `None` if it is lost.
    #[inline]
    pub fn steps(&self, position: &BitPosition) -> Result<Option<usize>> {
        let steps = match self.resident.view() {
            Some(table) => {
                vectorised!(self.instructions, simd => table.steps(simd, &Probe::of(position, self.width)))
            }
            None => self.steps_by_block(position)?,
        };
        Ok(won_in(position, steps))
    }

    fn steps_by_block(&self, position: &BitPosition) -> Result<u8> {
        let cached = self.cache.snapshot();
        vectorised!(self.instructions, simd => {
            let probe = Probe::of(position, self.width);
            match self.file.reader.block_of(probe.key.0).map(|block| (block, cached.get(block))) {
                Some((_, Some(page))) => Ok(page.view().steps(simd, &probe)),
                Some((block, None)) => self.steps_after_reading(block, &probe),
                None => Ok(LOST),
            }
        })
    }

    #[cold]
    fn steps_after_reading(&self, block: usize, probe: &Probe) -> Result<u8> {
        let look =
            |page: PageView<'_>| vectorised!(self.instructions, simd => page.steps(simd, probe));
        let read = || {
            IndexedPage::new(self.file.read_block(block)?, self.width)
                .ok_or_else(|| self.file.malformed(block))
        };
        if let Some(table) = self.resident.view() {
            return Ok(look(table));
        }
        if !self.resident.note_miss(&self.file, self.width, self.cache.room()) {
            return Ok(look(self.cache.fetch(block, read)?.view()));
        }
        let Some(table) = self.resident.view() else { return Ok(look(read()?.view())) };
        self.cache.clear();
        Ok(look(table))
    }

    /// [`ZumaTable::steps`] for many positions, whose waits for memory overlap.
    pub fn steps_of_all(
        &self,
        positions: &[BitPosition],
        mut found: impl FnMut(Option<usize>),
    ) -> Result<()> {
        for positions in positions.chunks(LOOKUPS_A_SNAPSHOT) {
            let cached = self.cache.snapshot();
            let mut batch = LookupBatch::default();
            for positions in positions.chunks(BATCH) {
                let steps = vectorised!(self.instructions, simd => {
                    self.look_up(&cached, simd, positions, &mut batch)
                })?;
                for (position, steps) in positions.iter().zip(steps) {
                    found(won_in(position, steps));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up<'a, S: Simd>(
        &'a self,
        cached: &'a Slots<IndexedPage>,
        simd: S,
        positions: &[BitPosition],
        batch: &mut LookupBatch<'a>,
    ) -> Result<[u8; BATCH]> {
        let mut steps = [LOST; BATCH];
        for (first, positions) in (0..).step_by(LANES).zip(positions.chunks(LANES)) {
            let probes = Probe::of_all(positions, self.width);
            if let Some(table) = self.resident.view() {
                (0..positions.len())
                    .for_each(|lane| batch.push(table, probes.get(lane), first + lane));
                continue;
            }
            let blocks = self.file.reader.blocks_of(probes.keys.map(|key| key.0));
            for (lane, &block) in blocks[..positions.len()].iter().enumerate() {
                let Some(block) = block else { continue };
                match cached.get(block) {
                    Some(page) => batch.push(page.view(), probes.get(lane), first + lane),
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
fn won_in(position: &BitPosition, steps: u8) -> Option<usize> {
    if position.board.is_empty() { Some(0) } else { (steps != LOST).then_some(steps.into()) }
}
