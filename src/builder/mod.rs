//! Builds tables into a folder, within a memory budget, resuming where an earlier run stopped.

mod estimate;
pub(crate) mod flip;
mod job;
mod misere;
mod threads;
pub(crate) mod zuma;

use crate::error::{Error, Result};
use crate::format::Writer;
use crate::machine;
use crate::monitor::{Cancel, Monitor};
use crate::simd::InstructionSet;
use crate::tablebase::{TableName, Tablebase};
use crate::zuma::generate::enumerate::Enumerator;
use crate::zuma::{Limits, Rule};
use estimate::Estimate;
use job::Job;
use std::path::{Path, PathBuf};
use threads::on_own_threads;

/// What a build is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The table is there and whole, so nothing is built.
    Reused,
    /// Another process is building the same table, and this one waits for it.
    Waiting,
    /// The work begins.
    #[non_exhaustive]
    Started {
        /// The expected peak of memory, in bytes.
        memory: u64,
        /// The expected size of the file, in bytes.
        disk: u64,
        /// The bytes that an interrupted build left, and that are kept.
        resumed: u64,
    },
    /// More of the table is safely written.
    #[non_exhaustive]
    Advanced {
        /// The share of the whole build, from 0 to 1.
        done: f64,
    },
    /// The table is under its name.
    #[non_exhaustive]
    Finished {
        /// The size of its file.
        bytes: u64,
    },
}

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
    cancel: Cancel,
    progress: Box<dyn Fn(TableName, Progress) + Sync + 'a>,
}

impl<'a> Builder<'a> {
    /// A builder for a folder, which is made if need be. It uses as many threads as the current
    /// rayon pool has.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        let (folder, progress) = (folder.as_ref().to_owned(), Box::new(|_, _| {}));
        Self { folder, memory: None, force: false, cancel: Cancel::new(), progress }
    }

    /// The most bytes of memory to use. The default is nine tenths of what is available.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Whether to build a table that is already there. The old one serves until the new one is whole.
    #[must_use]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Calls `progress`, from any thread, as the build goes on.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(TableName, Progress) + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Ends a build with [`Error::Cancelled`] once `cancel` is signalled. The next build resumes.
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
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
            Tablebase::open(&self.folder)?.table(name)?.check_blocks(self.monitor())?;
            (self.progress)(name, Progress::Reused);
            Ok(path.clone())
        };
        if !self.force && path.exists() {
            return reuse();
        }
        std::fs::create_dir_all(&self.folder)
            .map_err(Error::io("create the folder", &self.folder))?;
        let mut writer = self.await_turn(name)?;
        if !self.force && path.exists() {
            writer.discard();
            return reuse();
        }
        let so_far =
            writer.resume(|header| name.matches(header)).map_err(Error::io("write", &path))?;
        let resumed = if so_far.units > 0 { writer.written_bytes() } else { 0 };

        let memory = memory_budget(self.memory);
        let disk = fs4::available_space(&self.folder).unwrap_or(u64::MAX).saturating_add(resumed);
        let estimate = if so_far.is_complete() {
            Estimate::of(name)
        } else {
            Estimate::check(name, memory, disk)?
        };
        let allotment = estimate.allot(memory, rayon::current_num_threads());
        (self.progress)(
            name,
            Progress::Started { memory: allotment.peak, disk: estimate.disk, resumed },
        );

        let (units, progress) = (so_far.units as usize, &*self.progress);
        let mut job = Job {
            name,
            path: path.clone(),
            writer,
            units,
            checkpointed: 0.0,
            progress,
            monitor: self.monitor(),
        };
        let instructions = InstructionSet::best();
        let header = on_own_threads(allotment.threads, || match name {
            _ if so_far.is_complete() => Ok(so_far.header.clone()),
            TableName::Flip(max_len) => flip::build(&mut job, max_len, &so_far.header),
            TableName::Misere(max_len) => misere::build(&mut job, max_len, &so_far.header),
            TableName::Zuma(limits) => {
                let enumerator =
                    Enumerator { limits, rule: Rule::Exact, instructions, memory: allotment.held };
                zuma::build(&mut job, enumerator, &so_far.header)
            }
        })?;
        let bytes = job.writer.finish(&header).map_err(Error::io("write", &path))?;
        (self.progress)(name, Progress::Finished { bytes });
        Ok(path)
    }

    fn monitor(&self) -> Monitor<'_> {
        Monitor::default().cancel_on(&self.cancel)
    }

    /// Polls, since a thread that blocks on a lock cannot be cancelled.
    fn await_turn(&self, name: TableName) -> Result<Writer> {
        let (path, mut announced) = (name.path(&self.folder), false);
        loop {
            self.monitor().check()?;
            if let Some(writer) =
                Writer::try_lock(&path).map_err(Error::io("write in", &self.folder))?
            {
                return Ok(writer);
            }
            if !std::mem::replace(&mut announced, true) {
                (self.progress)(name, Progress::Waiting);
            }
            std::thread::sleep(Writer::RETRY_AFTER);
        }
    }
}

/// A stated budget cannot conjure memory that the machine lacks.
fn memory_budget(stated: Option<u64>) -> u64 {
    let available = machine::available_memory();
    stated.map_or(available / 10 * 9, |stated| stated.min(available))
}

/// An enumerator for work that writes no table, if the machine can hold it.
pub(crate) fn enumerator(limits: Limits, rule: Rule) -> Result<Enumerator> {
    let memory = memory_budget(None);
    let estimate = Estimate::check(TableName::Zuma(limits), memory, u64::MAX)?;
    let memory = estimate.allot(memory, rayon::current_num_threads()).held;
    Ok(Enumerator { limits, rule, instructions: InstructionSet::best(), memory })
}
