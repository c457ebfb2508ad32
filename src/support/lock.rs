//! Locks that keep two runs from working on the same files at once. No table's bytes depend on them.

use super::files::beside;
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MOST_TRIES: usize = 100;
/// How long to wait between tries for a lock.
pub const RETRY_AFTER: Duration = Duration::from_millis(20);

/// What came of asking for a lock. The system drops a lock when its process ends, however it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locking {
    Granted,
    Busy,
    Unsupported,
}

#[cfg(test)]
thread_local! {
    /// Stands in for a file system that gives every request the same answer.
    pub static FIXED_ANSWER: std::cell::Cell<Option<Locking>> = const { std::cell::Cell::new(None) };
}

pub fn try_lock(file: &File) -> Locking {
    #[cfg(test)]
    if let Some(answer) = FIXED_ANSWER.get() {
        return answer;
    }
    match file.try_lock() {
        Ok(()) => Locking::Granted,
        Err(TryLockError::WouldBlock) => Locking::Busy,
        // File systems without locks do not agree on an error code.
        Err(TryLockError::Error(_)) => Locking::Unsupported,
    }
}

/// A run's turn at a file or a folder, held as a lock on `NAME.lock` where that can be had.
pub struct Turn {
    path: PathBuf,
    file: Option<Handle>,
}

impl Turn {
    pub fn wait_for(wanted: &Path) -> Self {
        loop {
            match Self::take(wanted) {
                Some(turn) => return turn,
                None => std::thread::sleep(RETRY_AFTER),
            }
        }
    }

    /// `None` while it is another run's turn.
    pub fn take(wanted: &Path) -> Option<Self> {
        let path = beside(wanted, ".lock");
        for _ in 0..MOST_TRIES {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let Ok(file) = file.and_then(Handle::from_file) else {
                return Some(Self { path, file: None });
            };
            match try_lock(file.as_file()) {
                Locking::Busy => return None,
                // The run that held the lock has ended, and removed this very file.
                Locking::Granted if !is_named(&file, &path) => {}
                _ => return Some(Self { path, file: Some(file) }),
            }
        }
        // Some file systems cannot tell that two handles are one file.
        Some(Self { path, file: None })
    }
}

fn is_named(file: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|named| named == *file)
}

/// A file with anything in it is no lock of ours.
fn is_empty(file: &Handle) -> bool {
    file.as_file().metadata().is_ok_and(|it| it.len() == 0)
}

impl Drop for Turn {
    fn drop(&mut self) {
        if self.file.as_ref().is_some_and(|file| is_named(file, &self.path) && is_empty(file)) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
