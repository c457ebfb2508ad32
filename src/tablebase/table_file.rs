//! An open table, whose errors name the file and the repair.

use super::TableName;
use crate::error::{Error, Result};
use crate::format::{FORMAT_VERSION, ReadError, Reader, Source, Summary};
use bytemuck::Pod;
use std::path::{Path, PathBuf};

pub struct TableFile {
    pub name: TableName,
    pub reader: Reader,
    /// Empty for a table that the caller supplied as bytes.
    folder: PathBuf,
}

impl TableFile {
    pub fn open(folder: &Path, name: TableName) -> Result<Self> {
        let reader = Reader::open(&name.path(folder));
        let reader = reader.map_err(|error| explain(error, folder, name))?;
        let file = Self { name, reader, folder: folder.to_owned() };
        if !name.matches(&file.reader.header) {
            let header = &file.reader.header;
            return Err(file.damaged(format!(
                "it holds another table than its name says: {} {}x{} under the {} rule",
                header.game.escape_debug(),
                header.max_length,
                header.max_hand,
                header.rule.escape_debug()
            )));
        }
        Ok(file)
    }

    /// A table with no file name to go by, so its header says which it is.
    pub fn from_source(source: Box<dyn Source>) -> Result<Self> {
        let unnamed = |error| to_error(error, "the table".into(), None);
        let reader = Reader::new(source).map_err(unnamed)?;
        let unknown = || unnamed(ReadError::Damaged("its header names no known table".into()));
        let name = TableName::of_header(&reader.header).ok_or_else(unknown)?;
        Ok(Self { name, reader, folder: PathBuf::new() })
    }

    pub fn read_block<T: Pod>(&self, block: usize) -> Result<Vec<T>> {
        self.reader.read_block(block).map_err(|error| explain(error, &self.folder, self.name))
    }

    /// A block of a table that has an entry for each of `count` ranks. It must reach to the next.
    pub fn read_ranks<T: Pod>(&self, block: usize, count: u64) -> Result<Vec<T>> {
        let (entries, keys) = (self.read_block(block)?, self.reader.keys_of(block));
        let is_whole = keys.end.min(count).checked_sub(keys.start) == Some(entries.len() as u64);
        is_whole.then_some(entries).ok_or_else(|| self.malformed(block))
    }

    /// The block of such a table that holds a rank, and its place there. If rank 0 has one, all do.
    pub fn place_of_rank(&self, rank: u64) -> Result<(usize, usize)> {
        let block = self.reader.block_of(rank).ok_or_else(|| self.malformed(0))?;
        Ok((block, (rank - self.reader.keys_of(block).start) as usize))
    }

    pub fn summaries(&self) -> Result<Option<Vec<Summary>>> {
        self.reader.summaries().map_err(|error| explain(error, &self.folder, self.name))
    }

    /// `None` for a table that the caller supplied as bytes.
    pub fn path(&self) -> Option<PathBuf> {
        (!self.folder.as_os_str().is_empty()).then(|| self.name.path(&self.folder))
    }

    #[cfg(feature = "analysis")]
    pub fn sha256(&self) -> Result<String> {
        self.reader.sha256().map_err(|error| explain(error, &self.folder, self.name))
    }

    pub fn damaged(&self, cause: impl Into<String>) -> Error {
        explain(ReadError::Damaged(cause.into()), &self.folder, self.name)
    }

    /// For a block whose checksum matches and whose contents make no sense.
    pub fn malformed(&self, block: usize) -> Error {
        self.damaged(format!("block {block} is malformed"))
    }
}

fn explain(error: ReadError, folder: &Path, name: TableName) -> Error {
    to_error(error, name.path(folder), Some(name))
}

fn to_error(error: ReadError, path: PathBuf, remedy: Option<TableName>) -> Error {
    match error {
        ReadError::Damaged(cause) => Error::Damaged { path, cause, remedy },
        ReadError::Version(found) => {
            Error::UnknownVersion { path, found, supported: FORMAT_VERSION, remedy }
        }
        ReadError::Io(source) => Error::Io { action: "read", path, source },
    }
}
