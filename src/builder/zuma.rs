//! Builds a Zuma table. A unit is one slice of a layer.

use super::job::Job;
use crate::error::{Error, Result};
use crate::format::{Block, Header, Summary};
use crate::simd::{InstructionSet, vectorised};
use crate::tablebase::zuma::{census_of, census_rows, in_native_order, unpacked};
use crate::zuma::Limits;
use crate::zuma::census::Census;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::enumerate::{Enumerator, Sink};
use crate::zuma::generate::unit::Unit;
use crate::zuma::index::packed;
use crate::zuma::index::page::Page;
use crate::zuma::index::skeleton::Key;
use crate::zuma::index::width::Width;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A block ends with the first skeleton that brings it to this many words. A wide table's are
/// larger, so that its index stays small.
pub const fn words_a_block(width: Width) -> usize {
    match width {
        Width::Narrow => 1 << 14,
        Width::Wide => 1 << 16,
    }
}

/// `so_far` is the header after the units that `job` already has.
pub(super) fn build<const W: usize>(
    job: &mut Job<'_>,
    enumerator: Enumerator,
    so_far: &Header,
) -> Result<Header> {
    let (blank, finished_units) = (job.name.header(), job.units);
    let hands = Hands::<W>::up_to(enumerator.limits.max_hand());
    let contents = Contents::of(so_far);
    let written = Mutex::new((job, contents));
    let sink = ToFile { enumerator, hands: &hands, blank, finished_units, written };
    enumerator.run(&sink)?;
    Ok(sink.written().1.header(&sink.blank))
}

/// The blocks that store a page, and what they add to the header. Everything is counted from the
/// blocks as they read back.
pub(crate) fn blocks<const W: usize>(
    page: &Page<W>,
    limits: Limits,
    expander: &mut Expander<'_, W>,
    instructions: InstructionSet,
) -> io::Result<(Vec<Block>, Contents)> {
    let pieces = pack(page, instructions);
    let pages = pieces.iter().map(|(_, words)| unpacked(words, instructions));
    let (mut blocks, mut contents) = (Vec::new(), Contents::default());
    for (piece, page) in pieces.iter().zip(every_page(pages)?) {
        let (counts, census) = BlockCounts::of(&page, limits, expander);
        blocks.push(block_of(piece).with_summary(Summary::new(&counts.0)));
        contents.add(&Contents { plans: page.plans(), census });
    }
    Ok((blocks, contents))
}

/// The blocks of a page that only later work reads.
pub(super) fn plain_blocks<const W: usize>(
    page: &Page<W>,
    instructions: InstructionSet,
) -> Vec<Block> {
    pack(page, instructions).iter().map(block_of).collect()
}

fn pack<const W: usize>(page: &Page<W>, instructions: InstructionSet) -> Vec<(Key, Vec<u32>)> {
    vectorised!(instructions, _ => packed::pack(page, words_a_block(Width::of_words(W))))
}

fn block_of((key, words): &(Key, Vec<u32>)) -> Block {
    let bytes: Vec<_> = words.iter().map(|word| word.to_le_bytes()).collect();
    Block::new(key.0, bytes.into_flattened())
}

/// Absence means "lost", so no block may be passed over.
fn every_page<const W: usize>(
    pages: impl Iterator<Item = Option<Page<W>>>,
) -> io::Result<Vec<Page<W>>> {
    let unreadable = || io::Error::new(io::ErrorKind::InvalidData, "a block does not read back");
    pages.collect::<Option<_>>().ok_or_else(unreadable)
}

/// What the header says about some units.
#[derive(Default)]
pub(crate) struct Contents {
    pub plans: u64,
    pub census: Census,
}

impl Contents {
    pub fn of(header: &Header) -> Self {
        Self { plans: header.entries, census: census_of(header) }
    }

    pub fn add(&mut self, other: &Self) {
        self.plans += other.plans;
        self.census.add(&other.census);
    }

    pub fn header(&self, blank: &Header) -> Header {
        Header { entries: self.plans, census: census_rows(&self.census), ..blank.clone() }
    }
}

struct ToFile<'a, 'job, const W: usize> {
    enumerator: Enumerator,
    hands: &'a Hands<W>,
    blank: Header,
    finished_units: usize,
    written: Mutex<(&'a mut Job<'job>, Contents)>,
}

impl<'a, 'job, const W: usize> ToFile<'a, 'job, W> {
    fn written(&self) -> MutexGuard<'_, (&'a mut Job<'job>, Contents)> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a, const W: usize> Sink<W> for ToFile<'a, '_, W> {
    type Prepared = (Vec<Block>, Contents);
    type Scratch = Expander<'a, W>;

    fn scratch(&self) -> Expander<'a, W> {
        let Enumerator { limits, rule, instructions, .. } = self.enumerator;
        Expander::new(self.hands, limits, rule, instructions)
    }

    fn prepare(
        &self,
        expander: &mut Expander<'a, W>,
        _: Unit,
        page: Page<W>,
    ) -> Result<Self::Prepared> {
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

    fn recall(&self, unit: Unit) -> Result<Vec<Page<W>>> {
        let keys = unit.keys(Width::of_words(W));
        let blocks = self.written().0.recall(keys.start.0..keys.end.0)?;
        every_page(
            blocks
                .into_iter()
                .map(|words| unpacked(&in_native_order(words), self.enumerator.instructions)),
        )
        .map_err(|error| Error::io("resume", &self.written().0.path)(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Checkpoint, Writer};
    use crate::zuma::index::width::{NARROW, most_runs};
    use crate::{Builder, TableName};

    #[test]
    fn one_unreadable_block_fails_them_all() {
        assert!(every_page([Some(Page::<NARROW>::default()), None].into_iter()).is_err());
    }

    #[test]
    fn an_unreadable_block_with_a_valid_checksum_stops_a_resumed_build() {
        let (folder, limits) = (tempfile::tempdir().unwrap(), Limits::new(6, 2).unwrap());
        let name = TableName::Zuma(limits);
        let first = Unit { runs: most_runs(limits.balls()), slice: 0 };
        let mut writer = Writer::new(
            &name.path(folder.path()),
            crate::support::lock::Turn::wait_for(&name.path(folder.path())),
        )
        .unwrap();
        writer.resume(|_| false).unwrap();
        writer.append(&Block::new(first.keys(Width::Narrow).start.0, vec![0xFF; 8])).unwrap();
        writer.checkpoint(Checkpoint { units: 1, header: name.header() }).unwrap();
        drop(writer);
        let error = Builder::new(&folder).build(name).unwrap_err();
        assert!(error.to_string().contains("does not read back"), "{error}");
        assert!(!name.path(folder.path()).exists());
    }
}
