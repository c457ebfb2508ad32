//! How far a proof has come, so that an interrupted one can go on.
//!
//! What a bookmark claims is taken on trust. So it lies in the user's own cache folder, under the
//! table's SHA-256, and never beside the table: a folder of tables may come from anyone.

use crate::error::Result;
use crate::support::files::folder_of;
use crate::tablebase::TableFile;
use crate::verify::VERSION;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use xxhash_rust::xxh3::xxh3_64;

const SAVE_EVERY: Duration = Duration::from_secs(3);

/// It saves itself when it is dropped unfinished. If it cannot be saved, the next proof starts over.
pub struct Bookmark {
    /// The file, and the words that tie it to one table and one release.
    kept_in: Option<(PathBuf, String)>,
    saved: Instant,
    /// The blocks, from the first, that are proved, and their entries.
    pub blocks: usize,
    pub entries: u64,
}

/// `None` for a user who has no home folder.
pub fn folder_of_bookmarks() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "flipzuma").map(|it| it.cache_dir().join("proofs"))
}

fn sealed(owner: &str, blocks: usize, entries: u64) -> String {
    let place = format!("{blocks} {entries} {owner}");
    format!("{place} {:016x}\n", xxh3_64(place.as_bytes()))
}

impl Bookmark {
    /// One that starts at the first block, and is never saved.
    pub fn none() -> Self {
        Self { kept_in: None, saved: Instant::now(), blocks: 0, entries: 0 }
    }

    /// Where an earlier proof of these very bytes stopped, or else the start. A place whose
    /// entries are not those of its blocks would hide that blocks were passed over.
    pub fn find(folder: &Path, table: &TableFile, entries_by_block: &[u64]) -> Result<Self> {
        let (mut bookmark, sha256) = (Self::none(), table.sha256()?);
        let (path, owner) = (folder.join(&sha256), format!("{sha256} {VERSION}"));
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut words = text.split(' ');
        if let (Some(Ok(blocks)), Some(Ok(entries))) =
            (words.next().map(str::parse), words.next().map(str::parse))
            && text == sealed(&owner, blocks, entries)
            && entries_by_block
                .get(..blocks)
                .is_some_and(|done| done.iter().sum::<u64>() == entries)
        {
            (bookmark.blocks, bookmark.entries) = (blocks, entries);
        }
        bookmark.kept_in = Some((path, owner));
        Ok(bookmark)
    }

    pub fn move_to(&mut self, blocks: usize, entries: u64) {
        (self.blocks, self.entries) = (blocks, entries);
        if self.saved.elapsed() >= SAVE_EVERY {
            self.save();
        }
    }

    fn save(&mut self) {
        self.saved = Instant::now();
        if let Some((path, owner)) = self.kept_in.as_ref().filter(|_| self.blocks > 0) {
            let _ = fs::create_dir_all(folder_of(path));
            let _ = fs::write(path, sealed(owner, self.blocks, self.entries));
        }
    }

    /// Removes the file, and gives the entries that are proved.
    pub fn finish(mut self) -> u64 {
        if let Some((path, _)) = self.kept_in.take() {
            let _ = fs::remove_file(path);
        }
        self.entries
    }
}

impl Drop for Bookmark {
    fn drop(&mut self) {
        self.save();
    }
}
