//! The table of misère outcomes: a byte for each multiset of wild runs, in order of rank.

use super::cache::{BlockCache, CacheRoom, Cached};
use super::query::FlipSolver;
use super::{TableFile, Tablebase};
use crate::budget::Budget;
use crate::error::{Limit, Result};
use crate::flip::misere::MAX_LEN;
use crate::flip::misere::equalities::Reduced;
use crate::flip::misere::numbering::Numbering;
use crate::flip::misere::outcomes::Outcomes;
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

/// The entries that take a few seconds.
const BUDGET: u64 = 40_000_000;
/// Limits are rounded up to a multiple of this, so that longer and longer boards need few tables.
const CELLS_A_STEP: usize = 20;

impl Tablebase {
    /// Outcomes to at least so many cells, which are computed unless the handle has them.
    pub(super) fn computed_outcomes(
        &self,
        cells: usize,
        mut budget: Budget<'_>,
    ) -> Result<Arc<Outcomes>> {
        if let Some(known) = self.computed.load_full().filter(|it| it.max_len() >= cells) {
            return Ok(known);
        }
        if cells > MAX_LEN {
            return Err(Limit::Size.passed(format!(
                "under misère play the board is as hard as a row of {cells} cells, \
                 past the limit of {MAX_LEN}"
            )));
        }
        budget.begin(FlipSolver::Outcomes.name(), BUDGET);
        // A caller that allows no work is spared the counting too.
        budget.spend(1)?;
        let allowed = budget.stated.unwrap_or(BUDGET);
        let mut roomy = cells..=cells.next_multiple_of(CELLS_A_STEP);
        let max_len = roomy.rfind(|&it| Numbering::new(it).count() < allowed).unwrap_or(cells);
        budget.spend(Numbering::new(max_len).count())?;
        let outcomes = Arc::new(Outcomes::compute(max_len, budget.monitor)?);
        self.computed.store(Some(Arc::clone(&outcomes)));
        Ok(outcomes)
    }
}
