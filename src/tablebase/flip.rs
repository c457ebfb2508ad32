//! The Flip table: one entry for each run class, in order of rank.

use super::TableFile;
use super::cache::{BlockCache, CacheRoom, Cached};
use crate::error::Result;
use crate::flip::census::{Cell, Census};
use crate::flip::class::{Class, Ranking};
use crate::flip::entry::Entry;
use crate::flip::{Board, Play};
use crate::format::{CensusRow, Header};
use crate::outcome::Outcome;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub fn census_rows(census: &Census) -> Vec<CensusRow> {
    let kind = |cell: &Cell| [cell.misere.into(), cell.length, cell.win.into(), cell.steps];
    census.iter().map(|(cell, &count)| CensusRow { kind: kind(cell), count }).collect()
}

pub fn census_of(header: &Header) -> Census {
    let cell = |[misere, length, win, steps]: [u8; 4]| Cell {
        misere: misere != 0,
        length,
        win: win != 0,
        steps,
    };
    header.census.iter().map(|row| (cell(row.kind), row.count)).collect()
}

pub struct FlipTable {
    pub file: TableFile,
    pub max_len: usize,
    pub ranking: Ranking,
    cache: Arc<BlockCache<Arc<[Entry]>>>,
    in_use: Mutex<Weak<Vec<Entry>>>,
}

impl Cached for Arc<[Entry]> {
    fn bytes(&self) -> u64 {
        size_of_val(&**self) as u64
    }
}

impl FlipTable {
    pub fn new(file: TableFile, max_len: usize, room: &Arc<CacheRoom>) -> Arc<Self> {
        let cache = BlockCache::new(room, file.reader.blocks());
        Arc::new(Self {
            file,
            max_len,
            ranking: Ranking::new(max_len),
            cache,
            in_use: Mutex::default(),
        })
    }

    /// The census of boards of up to `max_len` cells.
    pub fn census(&self, max_len: usize) -> Census {
        let mut census = census_of(&self.file.reader.header);
        census.retain(|cell, _| usize::from(cell.length) <= max_len);
        census
    }

    pub fn read(&self, block: usize) -> Result<Vec<Entry>> {
        self.file.read_ranks(block, self.ranking.count() as u64)
    }

    /// Every entry, by rank.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.file.place_of_rank(0)?;
        let mut entries = Vec::new();
        for block in 0..self.file.reader.blocks() {
            entries.extend(self.read(block)?);
        }
        Ok(entries)
    }

    /// The same, with one copy for all who hold them at a time.
    pub fn shared_entries(&self) -> Result<Arc<Vec<Entry>>> {
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let entries = in_use.upgrade().map_or_else(|| self.entries().map(Arc::new), Ok)?;
        *in_use = Arc::downgrade(&entries);
        Ok(entries)
    }

    /// The board has at most `max_len` cells.
    pub fn outcome(&self, board: &Board, play: Play) -> Result<Outcome> {
        let (block, place) = self.file.place_of_rank(self.ranking.rank(&Class::of(board)) as u64)?;
        Ok(self.cache.fetch(block, || self.read(block).map(Arc::from))?[place].outcome(play))
    }
}
