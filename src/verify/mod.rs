//! Checks a table's bytes against its checksums, and its values against the rules.
//!
//! Checksums catch accidents, but not a bug in the builder. So a deep check plays the game: if each
//! entry follows from the entries that its moves lead to, all are right, by induction on the steps.
//! It shares no move logic with the enumerators. A sample runs the same check on some of the entries.

pub(crate) mod flip;
mod info;
mod misere;
pub(crate) mod zuma;

pub use info::TableInfo;

use crate::error::Result;
use crate::format::FORMAT_VERSION;
use crate::support::monitor::Monitor;
use crate::support::random;
use crate::tablebase::{Table, TableName, Tablebase};
use serde::Serialize;

/// What a result is cited by, together with the checksum of its table.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The checksums of the default tables, in the current format and in version 2.
const PUBLISHED: &str = include_str!("../../tables/SHA256SUMS");
const PUBLISHED_FORMAT_2: &str = include_str!("../../tables/SHA256SUMS.format-2");

/// How far [`Tablebase::verify`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Every byte against its checksum, and a default table against its published SHA-256.
    Bytes,
    /// Also the values, by playing: all of a small table, and a sample of a large one.
    Sample {
        /// Chooses the sample.
        seed: u64,
    },
    /// Also every value, which proves the table. For Zuma 20x5 that takes minutes, so the place
    /// is kept in the user's cache folder, and an interrupted proof goes on from there.
    Exhaustive,
}

impl Depth {
    /// A test that passes about `affordable` of `total` numbers, or all of them.
    fn sampler(self, affordable: u64, total: u64) -> impl Fn(u64) -> bool + Sync {
        move |number| match self {
            Self::Sample { seed } if total > affordable => {
                random::hash(seed, affordable, number) % total < affordable
            }
            _ => true,
        }
    }
}

/// What was checked of a table that passed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The name of its file.
    pub file: String,
    /// Whether it is a default table, and so was compared with its published SHA-256.
    pub published: bool,
    /// The checks of its values. There are none at [`Depth::Bytes`].
    pub checks: Vec<Coverage>,
    /// The entries that an earlier, interrupted proof had checked, and that were not checked again.
    pub resumed: u64,
    /// The version of flipzuma that checked it.
    pub version: &'static str,
    /// The SHA-256 of its file, in hexadecimal.
    pub sha256: String,
}

/// How many of a table's entries one check took in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// What holds, in words.
    pub check: &'static str,
    /// The entries that it was checked on.
    pub checked: u64,
    /// All of the table's entries.
    pub entries: u64,
}

impl Tablebase {
    /// Checks one of the [`names`](Self::names).
    ///
    /// # Errors
    /// [`Damaged`](crate::Error::Damaged) if a check fails, [`Missing`](crate::Error::Missing) if
    /// there is no such table, or why it is unreadable.
    pub fn verify(
        &self,
        name: TableName,
        depth: Depth,
        monitor: Monitor<'_>,
    ) -> Result<Verification> {
        let bytes_monitor = if depth == Depth::Bytes { monitor } else { monitor.silent() };
        let (published, sha256) = self.as_on_disk(name, |it| check_bytes(it, bytes_monitor))?;
        let table = self.table(name)?;
        let (checks, resumed) = match (depth, table) {
            (Depth::Bytes, _) => (Vec::new(), 0),
            (_, Table::Flip(table)) => (flip::check(table, depth, monitor)?, 0),
            (_, Table::Misere(table)) => (misere::check(table, depth, monitor)?, 0),
            (_, Table::Zuma(table)) => {
                let bookmarks = zuma::folder_of_bookmarks();
                zuma::check(table, depth, bookmarks.as_deref(), monitor)?
            }
        };
        Ok(Verification {
            file: table.file().file_name(),
            published,
            checks,
            resumed,
            version: VERSION,
            sha256,
        })
    }
}

/// Says whether the table has a published checksum, and gives its own.
fn check_bytes(table: &Table, monitor: Monitor<'_>) -> Result<(bool, String)> {
    let (file, file_name) = (table.file(), table.file().name.file_name());
    let (checked, found) = rayon::join(|| table.check_blocks(monitor), || file.sha256());
    let found = checked.and(found)?;
    let sums = if file.reader.version == FORMAT_VERSION { PUBLISHED } else { PUBLISHED_FORMAT_2 };
    match sums.lines().find_map(|line| line.strip_suffix(&file_name)).map(str::trim) {
        Some(published) if published != found => {
            Err(file
                .damaged(format!("its SHA-256 is {found}, and the published one is {published}")))
        }
        published => Ok((published.is_some(), found)),
    }
}

const CENSUS: &str = "census recounted";
const SUCCESSORS: &str = "values follow from their successors";
const CENSUS_DIFFERS: &str = "its census differs from a recount of its entries";

#[cfg(test)]
mod tests;
