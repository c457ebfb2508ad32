//! Builds a Zuma table. A unit is one slice of a layer.

use super::job::Job;
use crate::error::{Error, Result};
use crate::format::{Block, Header};
use crate::tablebase::writing::{Contents, blocks, every_page};
use crate::tablebase::zuma::{in_native_order, unpacked};
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::enumerate::{Enumerator, Sink};
use crate::zuma::generate::unit::Unit;
use crate::zuma::index::page::Page;
use crate::zuma::index::width::Width;
use std::sync::{Mutex, MutexGuard, PoisonError};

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
        let Enumerator { limits, instructions, .. } = self.enumerator;
        Expander::new(self.hands, limits, instructions)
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
    use crate::zuma::Limits;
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
