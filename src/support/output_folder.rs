//! Output into a folder that may hold the user's files too.
//!
//! Each kind of output keeps a hidden list of its files with their checksums, such as
//! `.flipzuma-report`. A file is that output's own while it has the bytes that the list says, so
//! one that the user has edited is theirs. New output replaces the own files, and no other.
//!
//! The new files are first written into a hidden folder, which is where a full disk shows. Only
//! then do they change places with the old ones, by renames that are undone if one fails.

use super::files::{self, beside, folder_of};
use super::lock::Turn;
use crate::error::{Error, Result};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// No output has a file of this size, so a larger one is the user's, and need not be read.
const MOST_BYTES: u64 = 1 << 28;

/// A folder for a report, a suite or a plan of tasks. Any path converts into one.
///
/// Output replaces earlier output of its kind, whole or not at all, and leaves other files alone.
/// If a file that it did not write, or that has been edited since, is in the way, it fails with
/// [`Error::InTheWay`].
#[derive(Clone, Debug)]
pub struct OutputFolder {
    path: PathBuf,
    force: bool,
}

impl<P: AsRef<Path>> From<P> for OutputFolder {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().into(), force: false }
    }
}

/// A file's name within the folder, and the checksum of its bytes.
type Listed = (String, u64);

impl OutputFolder {
    /// Whether to overwrite the files that are in the way.
    #[must_use]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Where it is. It is made when it is first written to.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.force
    }

    /// The name of the list of one kind of output. Its work files start with that name too.
    pub(crate) fn list_name(kind: &str) -> String {
        format!(".flipzuma-{kind}")
    }

    /// Puts `files`, which are names and contents, in the place of the earlier output of this kind.
    pub(crate) fn replace(&self, kind: &str, files: &[(String, String)]) -> Result<()> {
        fs::create_dir_all(&self.path).map_err(Error::io("create the folder", &self.path))?;
        let list = self.path.join(Self::list_name(kind));
        let _turn = Turn::wait_for(&list);
        let new: BTreeSet<Listed> =
            files.iter().map(|(name, text)| (name.clone(), xxh3_64(text.as_bytes()))).collect();
        let mut own = read_list(&list);
        own.retain(|(name, checksum)| self.checksum_of(name) == Some(*checksum));
        let mut leaving: BTreeSet<&str> = own.iter().map(|(name, _)| name.as_str()).collect();
        for (name, checksum) in &new {
            let path = self.path.join(name);
            let Ok(there) = path.symlink_metadata() else { continue };
            let may_go = self.force && !there.is_dir() || self.checksum_of(name) == Some(*checksum);
            if leaving.insert(name) && !may_go {
                return Err(Error::InTheWay { path });
            }
        }

        let stage = Stage::new(beside(&list, ".new"));
        for (number, (name, text)) in files.iter().enumerate() {
            stage.write(number, text).map_err(Error::io("write", &self.path.join(name)))?;
        }
        stage.write(files.len(), &as_text(&new)).map_err(Error::io("write", &list))?;
        // Should the process be killed among the renames, the next run knows both sets of files.
        files::write_whole(&list, as_text(own.union(&new)))?;
        let out = (leaving.iter().enumerate())
            .map(|(number, name)| (self.path.join(name), stage.outgoing(number)));
        let arriving = files.iter().map(|(name, _)| self.path.join(name)).chain([list.clone()]);
        let moves = out.chain(arriving.enumerate().map(|(at, path)| (stage.incoming(at), path)));
        rename_all(&moves.collect::<Vec<_>>()).map_err(Error::io("write in", &self.path))
    }

    /// Removes the earlier output of this kind, if there is any.
    pub(crate) fn remove(&self, kind: &str) -> Result<()> {
        let list = self.path.join(Self::list_name(kind));
        if list.exists() {
            self.replace(kind, &[])?;
            // Another process may be removing it too, and an empty list does no harm.
            let _ = fs::remove_file(list);
        }
        Ok(())
    }

    /// `None` unless the name is that of a plain file.
    fn checksum_of(&self, name: &str) -> Option<u64> {
        let path = self.path.join(name);
        path.symlink_metadata().ok().filter(|it| it.is_file() && it.len() < MOST_BYTES)?;
        Some(xxh3_64(&fs::read(path).ok()?))
    }
}

/// A folder may come from anyone, so a name that leads out of it is passed over.
fn read_list(list: &Path) -> BTreeSet<Listed> {
    let listed = |line: &str| {
        let (checksum, name) = line.split_once(' ')?;
        let is_inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        Some((name.to_owned(), u64::from_str_radix(checksum, 16).ok().filter(|_| is_inside)?))
    };
    fs::read_to_string(list).unwrap_or_default().lines().filter_map(listed).collect()
}

fn as_text<'a>(list: impl IntoIterator<Item = &'a Listed>) -> String {
    list.into_iter().map(|(name, checksum)| format!("{checksum:016x} {name}\n")).collect()
}

/// Makes every move, or none.
fn rename_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::create_dir_all(folder_of(to)).and_then(|()| fs::rename(from, to)) {
            moves[..done].iter().rev().for_each(|(from, to)| drop(fs::rename(to, from)));
            return Err(error);
        }
    }
    Ok(())
}

/// The hidden folder that files pass through. It goes when it is dropped.
struct Stage(PathBuf);

impl Stage {
    fn new(path: PathBuf) -> Self {
        // A run that was killed may have left it.
        let _ = fs::remove_dir_all(&path);
        Self(path)
    }

    fn incoming(&self, number: usize) -> PathBuf {
        self.0.join(format!("in-{number}"))
    }

    fn outgoing(&self, number: usize) -> PathBuf {
        self.0.join(format!("out-{number}"))
    }

    fn write(&self, number: usize, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut file = File::create(self.incoming(number))?;
        file.write_all(text.as_bytes())?;
        files::close(file)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
        pairs.iter().map(|&(name, text)| (name.into(), text.into())).collect()
    }

    #[test]
    fn a_rename_that_fails_puts_the_old_files_back() {
        let folder = tempfile::tempdir().unwrap();
        let output = OutputFolder::from(&folder);
        output.replace("test", &files(&[("a", "old")])).unwrap();
        fs::write(folder.path().join("b"), "no folder").unwrap();
        assert!(output.replace("test", &files(&[("a", "new"), ("b/c", "new")])).is_err());
        assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "old");
        output.replace("test", &files(&[("a", "newer")])).unwrap();
    }

    #[test]
    fn a_list_cannot_claim_a_file_outside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let (inner, outside) = (folder.path().join("inner"), folder.path().join("outside"));
        fs::create_dir(&inner).unwrap();
        fs::write(&outside, "mine").unwrap();
        let claim = as_text(&[("../outside".into(), xxh3_64(b"mine"))]);
        fs::write(inner.join(OutputFolder::list_name("test")), claim).unwrap();
        OutputFolder::from(inner).remove("test").unwrap();
        assert!(outside.exists());
    }
}
