//! Builds a Zuma table. A unit is one slice of a layer.

use super::job::Job;
use crate::error::{Error, Result};
use crate::format::{Block, Header, Summary};
use crate::simd::{InstructionSet, vectorised};
use crate::tablebase::zuma::{census_of, census_rows, page_of};
use crate::zuma::Limits;
use crate::zuma::census::Census;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::enumerate::{Enumerator, Sink, Unit};
use crate::zuma::index::packed;
use crate::zuma::index::page::Page;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A block ends with the first skeleton that brings it to this many words.
const WORDS_A_BLOCK: usize = 1 << 14;

/// `so_far` is the header after the units that `job` already has.
pub(super) fn build(job: &mut Job<'_>, enumerator: Enumerator, so_far: &Header) -> Result<Header> {
    let (blank, finished_units) = (job.name.header(), job.units);
    let hands = Hands::up_to(enumerator.limits.max_hand());
    let contents = Contents { plans: so_far.entries, census: census_of(so_far) };
    let written = Mutex::new((job, contents));
    let sink = ToFile { enumerator, hands: &hands, blank, finished_units, written };
    enumerator.run(&sink)?;
    Ok(sink.written().1.header(&sink.blank))
}

/// The blocks that store a page, and what they add to the header. Everything is counted from the
/// blocks as they read back.
pub(crate) fn blocks(
    page: &Page,
    limits: Limits,
    expander: &mut Expander<'_>,
    instructions: InstructionSet,
) -> io::Result<(Vec<Block>, Contents)> {
    let pieces = vectorised!(instructions, _ => packed::pack(page, WORDS_A_BLOCK));
    let pages =
        pieces.iter().map(|(_, words)| vectorised!(instructions, _ => packed::unpack(words)));
    let (mut blocks, mut contents) = (Vec::new(), Contents::default());
    for ((key, words), page) in pieces.iter().zip(every_page(pages)?) {
        let (counts, census) = BlockCounts::of(&page, limits, expander);
        let bytes: Vec<_> = words.iter().map(|word| word.to_le_bytes()).collect();
        blocks
            .push(Block::new(key.0, bytes.into_flattened()).with_summary(Summary::new(&counts.0)));
        contents.add(&Contents { plans: page.plans(), census });
    }
    Ok((blocks, contents))
}

/// Absence means "lost", so no block may be passed over.
fn every_page(pages: impl Iterator<Item = Option<Page>>) -> io::Result<Vec<Page>> {
    let unreadable = || io::Error::new(io::ErrorKind::InvalidData, "a block does not read back");
    pages.collect::<Option<_>>().ok_or_else(unreadable)
}

/// What the header says about some units.
#[derive(Default)]
pub(crate) struct Contents {
    plans: u64,
    census: Census,
}

impl Contents {
    fn add(&mut self, other: &Self) {
        self.plans += other.plans;
        self.census.add(&other.census);
    }

    pub fn header(&self, blank: &Header) -> Header {
        Header { entries: self.plans, census: census_rows(&self.census), ..blank.clone() }
    }
}

struct ToFile<'a, 'job> {
    enumerator: Enumerator,
    hands: &'a Hands,
    blank: Header,
    finished_units: usize,
    written: Mutex<(&'a mut Job<'job>, Contents)>,
}

impl<'a, 'job> ToFile<'a, 'job> {
    fn written(&self) -> MutexGuard<'_, (&'a mut Job<'job>, Contents)> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Sink for ToFile<'a, '_> {
    type Prepared = (Vec<Block>, Contents);
    type Scratch = Expander<'a>;

    fn scratch(&self) -> Expander<'a> {
        let Enumerator { limits, rule, instructions, .. } = self.enumerator;
        Expander::new(self.hands, limits, rule, instructions)
    }

    fn prepare(&self, expander: &mut Expander<'a>, _: Unit, page: Page) -> Result<Self::Prepared> {
        blocks(&page, self.enumerator.limits, expander, self.enumerator.instructions)
            .map_err(|error| Error::io("write", &self.written().0.path)(error))
    }

    fn accept(&self, (blocks, unit): Self::Prepared, done: f64) -> Result<()> {
        let (job, contents) = &mut *self.written();
        contents.add(&unit);
        job.add_unit(blocks, done, || contents.header(&self.blank))
    }

    fn check(&self) -> Result<()> {
        self.written().0.monitor.check()
    }

    fn finished_units(&self) -> usize {
        self.finished_units
    }

    fn recall(&self, unit: Unit) -> Result<Vec<Page>> {
        let blocks = self.written().0.recall(unit.keys().start.0..unit.keys().end.0)?;
        every_page(blocks.into_iter().map(|words| page_of(words, self.enumerator.instructions)))
            .map_err(|error| Error::io("resume", &self.written().0.path)(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Checkpoint, Writer};
    use crate::zuma::index::skeleton::most_runs;
    use crate::{Builder, TableName};

    #[test]
    fn one_unreadable_block_fails_them_all() {
        assert!(every_page([Some(Page::default()), None].into_iter()).is_err());
    }

    #[test]
    fn an_unreadable_block_with_a_valid_checksum_stops_a_resumed_build() {
        let (folder, limits) = (tempfile::tempdir().unwrap(), Limits::new(6, 2).unwrap());
        let name = TableName::Zuma(limits);
        let first = Unit { runs: most_runs(limits.balls()), slice: 0 };
        let mut writer = Writer::lock(&name.path(folder.path()), || {}).unwrap();
        writer.resume(|_| false).unwrap();
        writer.append(&Block::new(first.keys().start.0, vec![0xFF; 8])).unwrap();
        writer.checkpoint(Checkpoint { units: 1, header: name.header() }).unwrap();
        drop(writer);
        let error = Builder::new(&folder).build(name).unwrap_err();
        assert!(error.to_string().contains("does not read back"), "{error}");
        assert!(!name.path(folder.path()).exists());
    }
}
