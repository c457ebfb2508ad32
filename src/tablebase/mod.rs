//! Where the games meet the file format: a folder of tables, and what each game keeps in one.

pub mod flip;
mod name;
pub mod query;
mod table_file;
pub mod zuma;

pub use name::TableName;
pub use table_file::TableFile;

use crate::error::{Error, Result};
use crate::zuma::Limits;
use flip::FlipTable;
use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use zuma::ZumaTable;

/// A folder of tables. It is `Send` and `Sync`, and keeps the blocks that it has read.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// use flipzuma::{Builder, TableName, Tablebase, zuma};
///
/// Builder::new(&folder).build(TableName::Zuma(zuma::Limits::new(10, 5)?))?;
/// let tables = Tablebase::open(&folder)?;
/// let position = zuma::Position::parse("RRWWRRBBRR", "WB")?;
/// assert_eq!(tables.zuma().answer(&position)?.outcome.steps(), Some(2));
/// assert!(tables.zuma().line(&position)?[1].after.board.is_empty());
/// # Ok::<(), flipzuma::Error>(())
/// ```
pub struct Tablebase {
    folder: PathBuf,
    /// In order of preference: the default limits, and then the most positions.
    flip: Vec<(usize, OnceLock<FlipTable>)>,
    zuma: Vec<(Limits, OnceLock<ZumaTable>)>,
}

impl Tablebase {
    /// Lists the tables in a folder. Each is opened when it is first needed. A folder that does
    /// not exist holds no tables.
    ///
    /// # Errors
    /// [`Error::Io`] if the folder cannot be listed.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let mut tables = Self { folder: folder.to_owned(), flip: Vec::new(), zuma: Vec::new() };
        let files = match std::fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(tables),
            files => files.map_err(Error::io("list", folder))?,
        };
        for file in files {
            let file_name = file.map_err(Error::io("list", folder))?.file_name();
            match file_name.to_str().and_then(TableName::from_file_name) {
                Some(TableName::Flip(max_len)) => tables.flip.push((max_len, OnceLock::new())),
                Some(TableName::Zuma(limits)) => tables.zuma.push((limits, OnceLock::new())),
                None => {}
            }
        }
        let preference = |name: TableName| Reverse((name.is_default(), name.positions()));
        tables.flip.sort_by_key(|&(max_len, _)| preference(TableName::Flip(max_len)));
        tables.zuma.sort_by_key(|&(limits, _)| preference(TableName::Zuma(limits)));
        Ok(tables)
    }

    /// The tables that the folder held when it was opened, Flip's first.
    pub fn names(&self) -> Vec<TableName> {
        let flip = self.flip.iter().map(|&(max_len, _)| TableName::Flip(max_len));
        flip.chain(self.zuma.iter().map(|&(limits, _)| TableName::Zuma(limits))).collect()
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The preferred Flip table whose longest board `accepts`.
    #[inline]
    pub(crate) fn flip_table(&self, accepts: impl Fn(usize) -> bool) -> Option<Result<&FlipTable>> {
        let (max_len, table) = self.flip.iter().find(|&&(max_len, _)| accepts(max_len))?;
        Some(get_or_try(table, || FlipTable::open(&self.folder, *max_len)))
    }

    /// The preferred Zuma table whose limits `accepts`.
    #[inline]
    pub(crate) fn zuma_table(
        &self,
        accepts: impl Fn(Limits) -> bool,
    ) -> Option<Result<&ZumaTable>> {
        let (limits, table) = self.zuma.iter().find(|&&(limits, _)| accepts(limits))?;
        Some(get_or_try(table, || ZumaTable::open(&self.folder, *limits)))
    }

    /// A Flip table and the part of it to use: up to `max_len`, or else all.
    pub(crate) fn flip_part(&self, max_len: Option<usize>) -> Result<(&FlipTable, usize)> {
        let wanted = TableName::Flip(max_len.unwrap_or(TableName::DEFAULT_FLIP_LEN));
        wanted.check()?;
        let table = self.flip_table(|longest| longest >= max_len.unwrap_or(0));
        let table = table.ok_or_else(|| self.missing(wanted.to_string(), wanted))??;
        Ok((table, max_len.unwrap_or(table.max_len)))
    }

    /// A Zuma table and the part of it to use. A limit that is not given is the table's own.
    pub(crate) fn zuma_part(
        &self,
        max_board: Option<usize>,
        max_hand: Option<usize>,
    ) -> Result<(&ZumaTable, Limits)> {
        let least = Limits::new(max_board.unwrap_or(1), max_hand.unwrap_or(1))?;
        let Some(table) = self.zuma_table(|limits| limits.contains(least)) else {
            let board = max_board.unwrap_or(Limits::DEFAULT.max_board());
            let hand = max_hand.unwrap_or(Limits::DEFAULT.max_hand());
            let wanted = TableName::Zuma(Limits::new(board, hand).unwrap_or(least));
            return Err(self.missing(wanted.to_string(), wanted));
        };
        let table = table?;
        Ok((
            table,
            table.limits.at_most(max_board.unwrap_or(usize::MAX), max_hand.unwrap_or(usize::MAX)),
        ))
    }

    pub(crate) fn missing(&self, wanted: String, remedy: TableName) -> Error {
        Error::Missing {
            folder: self.folder.clone(),
            wanted,
            remedy: remedy.build_command(&self.folder),
        }
    }
}

impl std::fmt::Debug for Tablebase {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tablebase")
            .field("folder", &self.folder)
            .field("tables", &self.names())
            .finish()
    }
}

/// Fills a cell unless that fails. Two threads may both do the work, and one result is kept.
#[inline]
fn get_or_try<T>(cell: &OnceLock<T>, fill: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => fill().map(|value| cell.get_or_init(|| value)),
    }
}
