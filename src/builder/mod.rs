//! Builds tables into a folder, within a memory budget, resuming where an earlier run stopped.
//!
//! A build is a row of *units*, each a pure function of those before it. That one fact gives the same
//! bytes on any number of threads, and a place to resume from. [`Builder`] takes the table's lock,
//! asks `fit` what the machine can hold, and hands a `Job` to the file of that kind of table, which
//! streams its blocks into the format's writer. The table gets its name only when it is whole.

mod fit;
pub(crate) mod flip;
mod job;
mod misere;
mod zuma;

use crate::error::{Error, Result};
use crate::format::{Checkpoint, Header};
use crate::support::machine;
use crate::support::monitor::{Cancel, Monitor, Stage};
use crate::support::simd::InstructionSet;
use crate::support::threads::on_own_threads;
use crate::tablebase::estimate::Estimate;
use crate::tablebase::writing::await_turn;
use crate::tablebase::{TableName, Tablebase};
use crate::tasks::build::{self as tasks, Local, Order};
use crate::tasks::workflow::{Scratch, Workflow};
use crate::zuma::generate::enumerate::{Enumerator, Sink};
use crate::zuma::index::width::{Width, by_width};
use crate::zuma::{Limits, Rule};
use fit::Route;
use job::Job;
use std::path::{Path, PathBuf};

/// Builds tables in one folder. The bytes of a table depend on its limits alone.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// use flipzuma::{Builder, TableName};
///
/// let path = Builder::new(&folder).memory(256 << 20).build(TableName::Flip(20))?;
/// assert!(path.ends_with("flip-20.fzt"));
/// # Ok::<(), flipzuma::Error>(())
/// ```
pub struct Builder<'a> {
    folder: PathBuf,
    memory: Option<u64>,
    force: bool,
    monitor: Monitor<'a>,
}

impl<'a> Builder<'a> {
    /// A builder for a folder, which is made if need be. It uses as many threads as the current
    /// rayon pool has.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        Self {
            folder: folder.as_ref().into(),
            memory: None,
            force: false,
            monitor: Monitor::default(),
        }
    }

    /// The most bytes of memory to use. The default is nine tenths of what is available. A Zuma
    /// table that needs more is built through work files, in the same folder.
    #[must_use]
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// Whether to build a table that is already there. The old one serves until the new one is whole.
    #[must_use]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Follows a build, and can stop it.
    #[must_use]
    pub fn monitor(self, monitor: Monitor<'a>) -> Self {
        Self { monitor, ..self }
    }

    /// Ends a build with [`Error::Cancelled`] once `cancel` is signalled. The next build resumes.
    #[must_use]
    pub fn cancel_on(self, cancel: &'a Cancel) -> Self {
        Self { monitor: self.monitor.cancel_on(cancel), ..self }
    }

    /// Builds a table unless it is there, and returns the path of its file.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if the table cannot exist, or would not fit in memory or on disk;
    /// [`Error::Damaged`] or [`Error::UnknownVersion`] for an unreadable table under its name,
    /// unless forced; [`Error::Io`] if writing fails, or [`Error::Cancelled`], after which the
    /// same call resumes.
    pub fn build(&self, name: TableName) -> Result<PathBuf> {
        name.check()?;
        let path = name.path(&self.folder);
        let reuse = || {
            Tablebase::open(&self.folder)?.table(name)?.check_blocks(self.monitor.silent())?;
            self.monitor.announce(Stage::Reused);
            Ok(path.clone())
        };
        if !self.force && path.exists() {
            return reuse();
        }
        let waiting = || self.monitor.announce(Stage::Waiting);
        let mut writer = await_turn(&self.folder, name, self.monitor, waiting)?;
        if !self.force && path.exists() {
            writer.discard();
            return reuse();
        }
        let so_far =
            writer.resume(|header| name.matches(header)).map_err(Error::io("write", &path))?;
        let resumed = if so_far.units > 0 { writer.written_bytes() } else { 0 };

        let (units, monitor) = (so_far.units as usize, self.monitor);
        let mut job = Job { name, path: path.clone(), writer, units, checkpointed: 0.0, monitor };
        let memory = memory_budget(self.memory);
        let work = Scratch::claim(&path.with_extension("fzt.work"));
        let kept = resumed + Workflow::open(&work.path).map_or(0, |workflow| workflow.bytes());
        let disk = fs4::available_space(&self.folder).unwrap_or(u64::MAX).saturating_add(kept);
        let route =
            if so_far.is_complete() { Route::InMemory } else { fit::route(name, memory, disk)? };
        let header = match (route, name) {
            (Route::AsTasks, TableName::Zuma(limits)) => {
                as_tasks(&mut job, Local::new(Order::table(limits), &work, memory)?, kept)?
            }
            _ => in_memory(&mut job, memory, &so_far, resumed)?,
        };
        let bytes = job.writer.finish(&header).map_err(Error::io("write", &path))?;
        // An earlier run may have had less memory than this one. What stays does no harm.
        let _ = work.clear();
        self.monitor.announce(Stage::Finished { bytes });
        Ok(path)
    }
}

fn in_memory(job: &mut Job<'_>, memory: u64, so_far: &Checkpoint, resumed: u64) -> Result<Header> {
    let (name, estimate) = (job.name, Estimate::of(job.name));
    let allotment = estimate.allot(memory, rayon::current_num_threads());
    job.monitor.announce(Stage::Started { memory: allotment.peak, disk: estimate.disk, resumed });
    on_own_threads(allotment.threads, || match name {
        _ if so_far.is_complete() => Ok(so_far.header.clone()),
        TableName::Flip(max_len) => flip::build(job, max_len, &so_far.header),
        TableName::Misere(max_len) => misere::build(job, max_len, &so_far.header),
        TableName::Zuma(limits) => {
            let (rule, instructions) = (Rule::Exact, InstructionSet::best());
            let enumerator = Enumerator { limits, rule, instructions, memory: allotment.held };
            by_width!(Width::of_limits(limits), W => zuma::build::<W>(job, enumerator, &so_far.header))
        }
    })
}

fn as_tasks(job: &mut Job<'_>, tasks: Local<'_>, resumed: u64) -> Result<Header> {
    let (mut header, memory) =
        (Header::default(), tasks.plan.resources.memory * tasks.threads as u64);
    job.monitor.announce(Stage::Started { memory, disk: tasks.plan.disk, resumed });
    tasks.run(job.monitor, |step| {
        tasks::join(step, &mut job.writer, &job.path).map(|joined| header = joined)
    })?;
    Ok(header)
}

/// A stated budget cannot conjure memory that the machine lacks.
fn memory_budget(stated: Option<u64>) -> u64 {
    let available = machine::available_memory();
    stated.map_or(available / 10 * 9, |stated| stated.min(available))
}

/// Enumerates for work that writes no table. If the machine cannot hold that, its work files lie
/// beside `table`, under the rule's name.
pub(crate) fn enumerate<const W: usize>(
    limits: Limits,
    rule: Rule,
    table: Option<PathBuf>,
    monitor: Monitor<'_>,
    sink: &impl Sink<W>,
) -> Result<()> {
    let (memory, width) = (memory_budget(None), Width::of_words(W));
    let estimate = Estimate::of_zuma(limits, width);
    if estimate.least_memory() <= memory {
        let memory = estimate.allot(memory, rayon::current_num_threads()).held;
        return Enumerator { limits, rule, instructions: InstructionSet::best(), memory }.run(sink);
    }
    let table = table.unwrap_or_else(|| TableName::Zuma(limits).path(&std::env::temp_dir()));
    let work = Scratch::claim(&table.with_extension(format!("fzt.{rule}-{limits}.work")));
    Local::new(Order { limits, rule, width }, &work, memory / 2)?
        .run(monitor, tasks::feed(sink))?;
    work.clear()
}
