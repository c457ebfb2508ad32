//! The table of misère outcomes: a byte for each multiset of wild runs, in order of rank.

use super::TableFile;
use super::cache::{BlockCache, CacheRoom, Cached};
use crate::error::Result;
use crate::flip::misere::equalities::Reduced;
use crate::flip::misere::numbering::Numbering;
use crate::flip::misere::pattern::{Dictionary, Pattern};
use crate::format::{CensusRow, Header};
use std::sync::Arc;

/// The census doubles as the dictionary: a row's place is its pattern's code.
pub fn census_rows(dictionary: &Dictionary) -> Vec<CensusRow> {
    let row = |&(Pattern(bits), entries): &(Pattern, u64)| CensusRow {
        kind: bits.to_le_bytes(),
        count: entries.into(),
    };
    dictionary.0.iter().map(row).collect()
}

pub fn dictionary_of(header: &Header) -> Dictionary {
    let entry = |row: &CensusRow| (Pattern(u32::from_le_bytes(row.kind)), row.count as u64);
    Dictionary(header.census.iter().map(entry).collect())
}

pub struct MisereTable {
    pub file: TableFile,
    pub max_len: usize,
    pub numbering: Numbering,
    pub dictionary: Dictionary,
    cache: Arc<BlockCache<Arc<[u8]>>>,
}

impl Cached for Arc<[u8]> {
    fn bytes(&self) -> u64 {
        self.len() as u64
    }
}

impl MisereTable {
    pub fn new(file: TableFile, max_len: usize, room: &Arc<CacheRoom>) -> Arc<Self> {
        let (cache, numbering) =
            (BlockCache::new(room, file.reader.blocks()), Numbering::new(max_len));
        let dictionary = dictionary_of(&file.reader.header);
        Arc::new(Self { file, max_len, numbering, dictionary, cache })
    }

    /// A block's codes, which are all in the dictionary.
    pub fn read(&self, block: usize) -> Result<Vec<u8>> {
        let codes: Vec<u8> = self.file.read_ranks(block, self.numbering.count())?;
        let highest = codes.iter().fold(0, |highest, &code| code.max(highest));
        self.dictionary.pattern(highest).map(|_| codes).ok_or_else(|| self.file.malformed(block))
    }

    /// Whether the player to move wins a position that fits the limit.
    pub fn wins(&self, position: &Reduced) -> Result<bool> {
        let (block, place) = self.file.place_of_rank(self.numbering.rank(&position.wild))?;
        let code = self.cache.fetch(block, || self.read(block).map(Arc::from))?[place];
        Ok(!self.dictionary.0[usize::from(code)].0.loses_beside(position.heaps))
    }
}
