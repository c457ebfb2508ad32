//! Files that appear whole under their name, or not at all.
//!
//! A write may succeed and yet be lost: a quota, or a network file system, often reports its
//! failure only when the file is flushed or closed. So a file gets its name only after both.

use crate::error::{Error, Result};
use close_err::Closable;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Stands between a file's name and the random letters of the run that is writing it.
pub const UNFINISHED: &str = ".part-";

/// The path with `suffix` added to its last part.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Closes a file, and fails unless all that was written to it is on the disk.
pub fn close(file: File) -> io::Result<()> {
    file.sync_all()?;
    file.close()
}

/// A new file beside `path`, which goes when it is dropped unless it is [published](publish).
pub fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let prefix = beside(Path::new(path.file_name().unwrap_or_default()), UNFINISHED);
    // The library's own way to make the file would hide it from other users.
    tempfile::Builder::new().prefix(&prefix).make_in(folder_of(path), |it| File::create_new(it))
}

pub fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let (file, draft) = draft.into_parts();
    close(file)?;
    Ok(draft.persist(path)?)
}

/// Writes a small file so that nobody ever sees a part of it.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = |mut draft: NamedTempFile| {
        draft.as_file_mut().write_all(contents.as_ref())?;
        publish(draft, path)
    };
    draft_of(path).and_then(write).map_err(Error::io("write", path))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_flushed_never_gets_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        let (_, name) = draft_of(&path).unwrap().into_parts();
        // It takes every write, and refuses to be flushed.
        let lossy = File::options().write(true).open("/dev/null").unwrap();
        assert!(publish(NamedTempFile::from_parts(lossy, name), &path).is_err());
        assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
    }
}
