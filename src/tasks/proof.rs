//! The proof of a Zuma table as tasks: each proves some blocks, and the last adds them up.

use crate::error::{Error, Limit, Result};
use crate::format::Header;
use crate::support::machine::size;
use crate::tablebase::TableFile;
use crate::tablebase::writing::Contents;
use crate::tablebase::zuma::ZumaTable;
use crate::tasks::workflow::Subtask;
use crate::tasks::workflow::schedule::{
    BYTES_A_MILLISECOND, Phase, Resources, Schedule, Work, this_version, waves,
};
use crate::verify::Coverage;
use crate::verify::zuma::{Prover, check_totals, coverage, prove, recount};
use crate::zuma::Rule;
use crate::zuma::index::width::Width;

/// A fit to the proof of 20x5.
const SECONDS_AN_ENTRY: f64 = 3.5e-6;
const MOST_SECONDS: f64 = 1200.0;
/// Blocks differ in cost, and several tasks for each job even that out.
const PARTS_A_JOB: usize = 4;

/// What a task needs besides the blocks that it keeps for lookups.
pub fn memory_beside_blocks(table: &ZumaTable, threads: usize) -> u64 {
    ((32 + 32 * threads as u64) << 20) + table.file.reader.file_bytes / 16
}

/// By default a task has room for the whole table, as its lookups go all over it.
pub fn plan(
    table: &ZumaTable,
    jobs: usize,
    threads: usize,
    memory: Option<u64>,
) -> Result<Schedule> {
    let (reader, least) = (&table.file.reader, memory_beside_blocks(table, threads));
    let memory = memory.unwrap_or(least + reader.file_bytes * 8 / 5);
    if memory < least {
        let (least, memory) = (size(least), size(memory));
        return Err(Limit::Memory
            .passed(format!("a task of the proof needs {least}, and may have {memory}")));
    }
    let (seconds, identity) = (reader.header.entries as f64 * SECONDS_AN_ENTRY, reader.identity);
    let parts = (jobs * PARTS_A_JOB).max((seconds / threads as f64 / MOST_SECONDS) as usize);
    let phases = vec![
        Phase {
            work: Work::Prove { table: identity },
            parts: parts.min(table.blocks()).max(1),
            reads: Vec::new(),
            milliseconds: (seconds * 1e3) as u64,
        },
        Phase {
            work: Work::Conclude { table: identity },
            parts: 1,
            reads: vec![0],
            milliseconds: 0,
        },
    ];
    Ok(Schedule {
        version: this_version(),
        table: table.file.name.file_name(),
        rule: Rule::Exact,
        is_wide: table.width == Width::Wide,
        resources: Resources { jobs, threads, memory },
        disk: (parts as u64) << 16,
        reading: reader.file_bytes / BYTES_A_MILLISECOND,
        waves: waves(&phases, 0),
        phases,
    })
}

/// Parts of different tables must never add up to a proof.
pub fn check_identity(table: &TableFile, planned: u64) -> Result<()> {
    let name = table.name.file_name();
    let cause = || format!("{name} is not the file that this proof was planned for");
    (table.reader.identity == planned).then_some(()).ok_or_else(|| Error::NotReady(cause()))
}

pub fn prove_part(subtask: &Subtask<'_>, table: &ZumaTable) -> Result<()> {
    let blocks: Vec<usize> =
        (subtask.part()..table.blocks()).step_by(subtask.phase().parts).collect();
    let (_, census) = recount(table, &blocks, subtask.monitor)?;
    let mut contents = Contents { plans: 0, census };
    for (number, blocks) in blocks.chunks(rayon::current_num_threads()).enumerate() {
        subtask.monitor.advance(
            (number * blocks.len() * subtask.phase().parts) as f64 / table.blocks() as f64,
        )?;
        contents.plans += prove(table, blocks, &|_| true, subtask.monitor)?;
    }
    subtask.output()?.publish(contents.header(&Header::default()))
}

pub fn conclude(subtask: &Subtask<'_>, table: &ZumaTable) -> Result<Vec<Coverage>> {
    let mut proved = Contents::default();
    for part in subtask.all_inputs() {
        proved.add(&Contents::of(&part?.reader.header));
    }
    check_totals(table, proved.plans, &proved.census)?;
    Prover::new(table, subtask.monitor).check_empty_board()?;
    Ok(coverage(proved.plans, table.file.reader.header.entries))
}
