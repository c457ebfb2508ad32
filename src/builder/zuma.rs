//! Builds a Zuma table. A unit is one slice of a layer.

use super::job::Job;
use crate::error::Result;
use crate::format::{Block, Header};
use crate::simd::{InstructionSet, vectorised};
use crate::tablebase::zuma::{census_of, census_rows, page_of};
use crate::zuma::census::Census;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::enumerate::{Enumerator, Sink, Unit};
use crate::zuma::index::packed;
use crate::zuma::index::page::Page;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A block ends with the first skeleton that brings it to this many words.
const WORDS_A_BLOCK: usize = 1 << 14;

/// `so_far` is the header after the units that `job` already has.
pub(super) fn build(job: &mut Job<'_>, enumerator: Enumerator, so_far: &Header) -> Result<Header> {
    let (blank, finished_units) = (job.name.header(), job.units);
    let hands = Hands::up_to(enumerator.limits.max_hand());
    let summary = Summary { plans: so_far.entries, census: census_of(so_far) };
    let written = Mutex::new((job, summary));
    let sink = ToFile { enumerator, hands: &hands, blank, finished_units, written };
    enumerator.run(&sink)?;
    Ok(sink.written().1.header(&sink.blank))
}

/// The blocks that store a page, and the pages that they read back as.
pub(crate) fn blocks(page: &Page, instructions: InstructionSet) -> (Vec<Block>, Vec<Page>) {
    let pieces = vectorised!(instructions, _ => packed::pack(page, WORDS_A_BLOCK));
    let bytes = |words: &[u32]| words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let blocks = pieces.iter().map(|(key, words)| Block::new(key.0, bytes(words).into_flattened()));
    let pages = pieces
        .iter()
        .filter_map(|(_, words)| vectorised!(instructions, _ => packed::unpack(words)));
    (blocks.collect(), pages.collect())
}

/// What the header says about some units.
struct Summary {
    plans: u64,
    census: Census,
}

impl Summary {
    fn header(&self, blank: &Header) -> Header {
        Header { entries: self.plans, census: census_rows(&self.census), ..blank.clone() }
    }
}

struct ToFile<'a, 'job> {
    enumerator: Enumerator,
    hands: &'a Hands,
    blank: Header,
    finished_units: usize,
    written: Mutex<(&'a mut Job<'job>, Summary)>,
}

impl<'a, 'job> ToFile<'a, 'job> {
    fn written(&self) -> MutexGuard<'_, (&'a mut Job<'job>, Summary)> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Sink for ToFile<'a, '_> {
    type Prepared = (Vec<Block>, Summary);
    type Scratch = Expander<'a>;

    fn scratch(&self) -> Expander<'a> {
        let Enumerator { limits, rule, instructions, .. } = self.enumerator;
        Expander::new(self.hands, limits, rule, instructions)
    }

    /// The census is counted from the stored blocks, read back.
    fn prepare(&self, expander: &mut Expander<'a>, _: Unit, page: Page) -> Result<Self::Prepared> {
        let (blocks, pages) = blocks(&page, self.enumerator.instructions);
        let plans = pages.iter().map(Page::plans).sum();
        Ok((blocks, Summary { plans, census: Census::count(&pages, expander) }))
    }

    fn accept(&self, (blocks, unit): Self::Prepared, done: f64) -> Result<()> {
        let (job, summary) = &mut *self.written();
        summary.plans += unit.plans;
        summary.census.add(&unit.census);
        job.add_unit(blocks, done, || summary.header(&self.blank))
    }

    fn finished_units(&self) -> usize {
        self.finished_units
    }

    fn recall(&self, unit: Unit) -> Result<Vec<Page>> {
        let blocks = self.written().0.recall(unit.keys().start.0..unit.keys().end.0)?;
        // Their checksums have just matched, so these are the pages that were written.
        Ok(blocks
            .into_iter()
            .filter_map(|words| page_of(words, self.enumerator.instructions))
            .collect())
    }
}
