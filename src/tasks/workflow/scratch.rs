//! The work folder of a process that runs its own tasks.

use super::{Runner, discard_work, names_in};
use crate::error::Result;
use crate::support::files::beside;
use crate::support::lock::Turn;
use crate::support::output_folder::OutputFolder;
use std::path::{Path, PathBuf};

/// A folder that is this run's alone. Unless it is cleared, the next run finds it and resumes.
pub struct Scratch {
    pub path: PathBuf,
    _turn: Turn,
}

impl Scratch {
    /// The first of `wanted`, `wanted-2` and so on that is not the user's, and not in use.
    pub fn claim(wanted: &Path) -> Self {
        let (mut path, mut number) = (wanted.to_owned(), 1);
        loop {
            if let Some(turn) = Turn::take(&path).filter(|_| is_free(&path)) {
                return Self { path, _turn: turn };
            }
            number += 1;
            path = beside(wanted, &format!("-{number}"));
        }
    }

    /// Removes what runs have put there, and the folder unless someone has added to it.
    pub fn clear(&self) -> Result<()> {
        discard_work(&self.path);
        OutputFolder::from(&self.path).remove(Runner::Itself.kind())?;
        let _ = std::fs::remove_dir(&self.path);
        Ok(())
    }
}

/// Whether nothing is there, or a folder that such a run has made and no scheduler uses.
fn is_free(path: &Path) -> bool {
    let has_list_of = |runner: Runner<'_>| {
        let list = OutputFolder::list_name(runner.kind());
        names_in(path).is_ok_and(|names| names.iter().any(|name| name.starts_with(&list)))
    };
    path.symlink_metadata().is_err()
        || has_list_of(Runner::Itself) && !has_list_of(Runner::Scheduler(path))
}
