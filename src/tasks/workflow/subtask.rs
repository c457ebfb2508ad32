//! One part of one phase, and the work files that it reads and writes.

use super::schedule::{Phase, Schedule};
use super::{DRAFT, FILES, FileName, Workflow};
use crate::error::{Error, Result};
use crate::format::{Block, Header, ReadError, Reader, Spool};
use crate::support::machine::open_file_limit;
use crate::support::monitor::Monitor;
use positioned_io::{ReadAt, Size};
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Subtask<'a> {
    workflow: &'a Workflow,
    file: FileName,
    pub monitor: Monitor<'a>,
    unreadable: OnceLock<FileName>,
}

impl<'a> Subtask<'a> {
    pub(super) fn new(workflow: &'a Workflow, file: FileName, monitor: Monitor<'a>) -> Self {
        Self { workflow, file, monitor, unreadable: OnceLock::new() }
    }

    /// The first file that was missing or damaged.
    pub(super) fn unreadable(&self) -> Option<FileName> {
        self.unreadable.get().copied()
    }

    pub fn plan(&self) -> &'a Schedule {
        &self.workflow.plan
    }

    pub fn phase(&self) -> &'a Phase {
        &self.plan().phases[self.file.0]
    }

    pub fn part(&self) -> usize {
        self.file.1
    }

    /// A file that the parts of a phase fill together. Nothing vouches for it.
    pub fn draft(&self) -> PathBuf {
        self.workflow.folder.join(FILES).join(DRAFT)
    }

    /// What a work file has for a rule in its header.
    fn label(&self, (phase, part): FileName) -> String {
        format!("{} {}", self.workflow.fingerprint, self.plan().phases[phase].name(part))
    }

    fn explain(&self, file: FileName, error: ReadError) -> Error {
        let path = self.workflow.path_of(file);
        let fault = match error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => "is missing".into(),
            ReadError::Io(error) => return Error::io("read", &path)(error),
            ReadError::Damaged(cause) => format!("is damaged: {cause}"),
            ReadError::Version(_) => "is damaged: its version is wrong".into(),
        };
        self.unreadable.get_or_init(|| file);
        Error::NotReady(format!("the work file {} {fault}", path.display()))
    }

    /// Opens the files of a phase that this one reads, one after another.
    pub fn inputs(&self, phase: usize) -> impl Iterator<Item = Result<Input<'_>>> {
        (0..self.plan().phases[phase].parts).map(move |part| {
            let file = (phase, part);
            let opened = WorkFile::open(self.workflow.path_of(file)).map_err(ReadError::Io);
            let reader = opened.and_then(|it| Reader::new(Box::new(it)));
            let reader = reader.map_err(|error| self.explain(file, error))?;
            let input = Input { subtask: self, file, reader };
            if input.reader.header.rule != self.label(file) {
                return Err(input.damaged("it belongs to another plan or task"));
            }
            Ok(input)
        })
    }

    /// The same for every phase that this one reads.
    pub fn all_inputs(&self) -> impl Iterator<Item = Result<Input<'_>>> {
        self.phase().reads.iter().flat_map(|&phase| self.inputs(phase))
    }

    pub fn output(&self) -> Result<Output> {
        let path = self.workflow.path_of(self.file);
        let spool = Spool::new(&path).map_err(Error::io("write", &path))?;
        Ok(Output { spool, path, label: self.label(self.file) })
    }
}

/// The work files that this process holds open. A task may read more than a process can hold.
static HELD_OPEN: AtomicUsize = AtomicUsize::new(0);

/// A work file that is opened once if there is room, since each opening is a request to a
/// cluster's busiest server, and otherwise for each read.
struct WorkFile {
    path: PathBuf,
    bytes: u64,
    held: Option<File>,
}

impl WorkFile {
    fn open(path: PathBuf) -> io::Result<Self> {
        let file = File::open(&path)?;
        let bytes = file.metadata()?.len();
        let take_room = |held: usize| (held < open_file_limit() / 2).then_some(held + 1);
        let has_room = HELD_OPEN.fetch_update(Relaxed, Relaxed, take_room).is_ok();
        Ok(Self { path, bytes, held: has_room.then_some(file) })
    }
}

impl Drop for WorkFile {
    fn drop(&mut self) {
        HELD_OPEN.fetch_sub(self.held.is_some().into(), Relaxed);
    }
}

impl ReadAt for WorkFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.held {
            Some(file) => file.read_at(offset, buffer),
            None => File::open(&self.path)?.read_at(offset, buffer),
        }
    }
}

impl Size for WorkFile {
    fn size(&self) -> io::Result<Option<u64>> {
        Ok(Some(self.bytes))
    }
}

/// A work file of an earlier phase.
pub struct Input<'a> {
    subtask: &'a Subtask<'a>,
    file: FileName,
    pub reader: Reader,
}

impl Input<'_> {
    /// Reads something, and on damage makes sure that the file is asked for again.
    pub fn read<T>(&self, read: impl FnOnce(&Reader) -> Result<T, ReadError>) -> Result<T> {
        self.subtask.monitor.check()?;
        read(&self.reader).map_err(|error| self.subtask.explain(self.file, error))
    }

    pub fn damaged(&self, cause: &str) -> Error {
        self.subtask.explain(self.file, ReadError::Damaged(cause.into()))
    }
}

/// The subtask's own work file, which nobody sees until it is published.
pub struct Output {
    spool: Spool,
    path: PathBuf,
    label: String,
}

impl Output {
    pub fn append(&mut self, block: Block) -> Result<()> {
        self.spool.append(block).map_err(Error::io("write", &self.path))
    }

    pub fn append_words(&mut self, first_key: u64, words: &[u32]) -> Result<()> {
        let appended = self.spool.append_bytes(first_key, bytemuck::cast_slice(words));
        appended.map_err(Error::io("write", &self.path))
    }

    /// Only the entries and the census of `header` are kept.
    pub fn publish(self, header: Header) -> Result<()> {
        let header = Header { game: "work".into(), rule: self.label, ..header };
        self.spool.finish(&self.path, &header).map_err(Error::io("write", &self.path))
    }
}
