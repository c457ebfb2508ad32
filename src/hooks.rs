//! Entry points for the crate's own benchmarks and fuzz targets. They are no part of the API.

use crate::support::simd::{InstructionSet, LANES, vectorised};
use crate::tablebase::Table;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::Expander;
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::enumerate::{Enumerator, Sink};
use crate::zuma::generate::unit::Unit;
use crate::zuma::index::packed;
use crate::zuma::index::page::Page;
use crate::zuma::index::probe::Probe;
use crate::zuma::index::width::{NARROW, Width};
use crate::zuma::{BitPosition, Limits, Rule};
use crate::{Monitor, Result, TableName, Tablebase, format};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The kernels on one instruction set.
#[derive(Clone, Copy)]
pub struct Kernels(InstructionSet);

/// The plans of a whole narrow table, in memory.
#[derive(Default)]
pub struct AllPlans(Mutex<Vec<Page<NARROW>>>);

impl AllPlans {
    /// The words of the table's blocks, in order.
    pub fn words(&self) -> Vec<u32> {
        let pages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pages.iter().flat_map(|page| packed::pack(page, usize::MAX)).flat_map(|it| it.1).collect()
    }
}

impl Sink<NARROW> for AllPlans {
    type Prepared = Page<NARROW>;
    type Scratch = ();

    fn scratch(&self) {}

    fn prepare(&self, (): &mut (), _: Unit, page: Page<NARROW>) -> Result<Page<NARROW>> {
        Ok(page)
    }

    fn accept(&self, page: Page<NARROW>, _: f64) -> Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(page);
        Ok(())
    }
}

impl Kernels {
    /// Every instruction set that this processor has, the portable one first.
    pub fn available() -> Vec<(&'static str, Self)> {
        InstructionSet::available()
            .into_iter()
            .map(|(name, instructions)| (name, Self(instructions)))
            .collect()
    }

    /// Finds every plan, holding at most about `memory` bytes of work.
    pub fn enumerate(self, limits: Limits, memory: u64) -> Result<AllPlans> {
        let plans = AllPlans::default();
        Enumerator { limits, rule: Rule::Exact, instructions: self.0, memory }
            .run(&plans)
            .map(|()| plans)
    }

    /// Counts the winnable positions that the plans stand for.
    pub fn census(self, plans: &AllPlans, limits: Limits) -> u128 {
        let hands = Hands::up_to(limits.max_hand());
        let mut expander = Expander::new(&hands, limits, self.0);
        let pages = plans.0.lock().unwrap_or_else(PoisonError::into_inner);
        let wins = |page| BlockCounts::of(page, limits, &mut expander).1.positions(|_| true);
        pages.iter().map(wins).sum()
    }

    /// Brings positions to canonical form, and sums their keys.
    pub fn canonicalise(self, positions: &[crate::zuma::Position]) -> u64 {
        let positions: Vec<BitPosition> = positions.iter().filter_map(|it| it.bits()).collect();
        vectorised!(self.0, _ => {
            let mut sum = 0_u64;
            for positions in positions.chunks(LANES) {
                sum = Probe::of_all(positions, Width::Narrow).keys.iter().fold(sum, |sum, key| sum.wrapping_add(key.0));
            }
            sum
        })
    }
}

/// Writes any blocks as a table with valid checksums, so that damage gets past those.
pub fn write_table(
    folder: &Path,
    name: TableName,
    blocks: Vec<(u64, Vec<u8>)>,
) -> std::io::Result<()> {
    let mut writer = format::Writer::new(
        &name.path(folder),
        crate::support::lock::Turn::wait_for(&name.path(folder)),
    )?;
    writer.resume(|_| false)?;
    blocks
        .into_iter()
        .try_for_each(|(key, bytes)| writer.append(&format::Block::new(key, bytes)))?;
    writer.finish(&name.header()).map(drop)
}

/// Checks every byte of a table, and recounts a Zuma table's census from its entries.
pub fn read_table(folder: &Path, name: TableName) -> Result<u128> {
    let tables = Tablebase::open(folder)?;
    let table = tables.table(name)?;
    table.check_blocks(Monitor::default())?;
    let Table::Zuma(table) = table else { return Ok(0) };
    let pages = (0..table.blocks()).map(|block| table.read(block)).collect::<Result<_>>()?;
    Ok(Kernels(table.instructions).census(&AllPlans(Mutex::new(pages)), table.limits))
}
