//! What a table is, and the checksum to cite it by.

use crate::error::Result;
use crate::tablebase::{Table, TableName, Tablebase};
use serde::Serialize;

/// A description of one table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TableInfo {
    /// The name of its file.
    pub file: String,
    /// `flip`, `misere` or `zuma`.
    pub game: &'static str,
    /// Such as `64` or `20x5`.
    pub limits: String,
    /// The multisets of runs, or the plans, that it stores.
    pub entries: u64,
    /// The size of its file.
    pub bytes: u64,
    /// The version of the format that it is in.
    pub format_version: u32,
    /// The SHA-256 of its file, in hexadecimal.
    pub sha256: String,
}

impl Tablebase {
    /// Describes one of the [`names`](Self::names). It reads the whole file, for the checksum.
    ///
    /// # Errors
    /// [`Missing`](crate::Error::Missing) if there is no such table, or why it is unreadable.
    pub fn info(&self, name: TableName) -> Result<TableInfo> {
        self.as_on_disk(name, |table| {
            let file = table.file();
            Ok(TableInfo {
                file: file.file_name(),
                game: name.kind(),
                limits: name.limits(),
                entries: file.reader.header.entries,
                bytes: file.reader.file_bytes,
                format_version: file.reader.version,
                sha256: file.sha256()?,
            })
        })
    }

    /// Reads the file that has a table's name now. A handle keeps the one that it has opened, even
    /// after that is deleted or replaced, and what is said of a table must hold for both.
    pub(super) fn as_on_disk<T>(
        &self,
        name: TableName,
        read: impl FnOnce(&Table) -> Result<T>,
    ) -> Result<T> {
        let held = self.table(name)?;
        let Some(path) = held.file().path() else { return read(held) };
        if !path.exists() {
            return Err(self.missing(name.to_string(), name));
        }
        let reopened = Self::open_file(path)?;
        let table = reopened.table(reopened.names()[0])?;
        if table.file().reader.identity != held.file().reader.identity {
            return Err(table.file().damaged("it is not the table that this handle opened"));
        }
        read(table)
    }
}
