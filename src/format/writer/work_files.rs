//! The work files of builds: `NAME.ID.part` and `NAME.ID.journal`.
//!
//! An ID serves one build, once. So a build that renames or removes its files by name cannot hit
//! those of another, whatever has happened in the folder meanwhile.

use crate::format::journal::{Journal, last_checkpoint};
use crate::format::layout::Header;
use crate::support::files::{beside, folder_of};
use crate::support::lock::{Locking, try_lock};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Hexadecimal digits that no other process has, on any machine.
fn unique_id() -> String {
    format!("{:016x}", RandomState::new().hash_one((std::process::id(), SystemTime::now())))
}

pub fn open_to_write(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path)
}

/// Files that stay do no harm: no reader takes them for a table.
fn remove_pair(part_path: &Path) {
    let _ = fs::remove_file(part_path);
    let _ = fs::remove_file(part_path.with_extension("journal"));
}

/// This build's files.
pub struct WorkFiles {
    pub part_path: PathBuf,
    pub part: File,
    pub journal: Journal,
}

impl WorkFiles {
    pub fn create(table: &Path) -> io::Result<Self> {
        Self::start(table, &[], |path| File::create_new(path))
    }

    /// Files that hold what another build has written.
    pub fn inherit(table: &Path, other: &OtherBuild) -> io::Result<Self> {
        Self::start(table, &other.records, |path| other.hand_over_part(path))
    }

    fn start(
        table: &Path,
        records: &[u8],
        make_part: impl FnOnce(&Path) -> io::Result<File>,
    ) -> io::Result<Self> {
        let part_path = beside(table, &format!(".{}.part", unique_id()));
        let journal = File::create_new(part_path.with_extension("journal"))?;
        // The lock tells other builds that this one is alive.
        try_lock(&journal);
        let files = Journal::new(journal, records)
            .and_then(|journal| Ok((journal, make_part(&part_path)?)));
        let (journal, part) = files.inspect_err(|_| remove_pair(&part_path))?;
        Ok(Self { part_path, part, journal })
    }

    pub fn remove(&self) {
        remove_pair(&self.part_path);
    }

    /// The other builds of the table, running or not, whose journals can be read.
    pub fn others(&self, table: &Path) -> Vec<OtherBuild> {
        let prefix = format!("{}.", table.file_name().unwrap_or_default().display());
        let is_journal = |name: &str| {
            let id = name.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix(".journal"));
            id.is_some_and(|id| id.chars().all(|it| it.is_ascii_hexdigit()))
        };
        let entries = fs::read_dir(folder_of(table)).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_journal))
            .map(|entry| entry.path().with_extension("part"))
            .filter(|part_path| part_path.file_name() != self.part_path.file_name())
            .filter_map(|part_path| OtherBuild::open(part_path).ok())
            .collect()
    }
}

/// The files of another build of the same table.
pub struct OtherBuild {
    part_path: PathBuf,
    records: Vec<u8>,
    /// Its journal, locked, if that shows the build to have ended.
    ended: Option<File>,
}

impl OtherBuild {
    fn open(part_path: PathBuf) -> io::Result<Self> {
        let mut journal = open_to_write(&part_path.with_extension("journal"))?;
        let has_ended = try_lock(&journal) == Locking::Granted;
        let mut records = Vec::new();
        journal.read_to_end(&mut records)?;
        Ok(Self { part_path, records, ended: has_ended.then_some(journal) })
    }

    /// The units that it claims to have written, if `ours` accepts its header.
    pub fn units(&self, ours: impl Fn(&Header) -> bool) -> Option<u64> {
        let checkpoint = last_checkpoint(&self.records).filter(|it| ours(&it.header))?;
        self.part_path.exists().then_some(checkpoint.units)
    }

    /// Moves the part of an ended build, which takes no room, and copies any other.
    ///
    /// Should a lock wrongly call a build ended, that build loses the name it would publish by.
    /// It can still write, but only the bytes that belong there: they depend on the limits alone,
    /// and no build cuts a part shorter than the table.
    fn hand_over_part(&self, path: &Path) -> io::Result<File> {
        if self.ended.is_some()
            && let Ok(part) = open_to_write(&self.part_path)
            && fs::rename(&self.part_path, path).is_ok()
        {
            return Ok(part);
        }
        let mut part = File::create_new(path)?;
        io::copy(&mut File::open(&self.part_path)?, &mut part)?;
        Ok(part)
    }

    pub fn remove_if_ended(self) {
        if self.ended.is_some() {
            remove_pair(&self.part_path);
        }
    }
}
