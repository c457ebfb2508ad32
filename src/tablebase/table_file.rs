//! An open table, whose errors name the file and the repair.

use super::TableName;
use crate::error::{Error, Result};
use crate::format::{FORMAT_VERSION, ReadError, Reader, Source, Summary};
use bytemuck::Pod;
use std::path::{Path, PathBuf};

pub struct TableFile {
    pub name: TableName,
    pub reader: Reader,
    /// `None` for a table that the caller supplied as bytes.
    path: Option<PathBuf>,
}

impl TableFile {
    /// Opens a file that is taken to hold this table.
    pub fn open(path: &Path, name: TableName) -> Result<Self> {
        let reader =
            Reader::open(path).map_err(|error| to_error(error, path.into(), Some(name)))?;
        let file = Self { name, reader, path: Some(path.into()) };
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

    /// A file whose name does not say which table it is.
    pub fn open_any(path: &Path) -> Result<Self> {
        Self::named_by_header(Reader::open(path), Some(path.into()))
    }

    pub fn from_source(source: Box<dyn Source>) -> Result<Self> {
        Self::named_by_header(Reader::new(source), None)
    }

    fn named_by_header(reader: Result<Reader, ReadError>, path: Option<PathBuf>) -> Result<Self> {
        let unnamed = |error| to_error(error, path.clone().unwrap_or("the table".into()), None);
        let reader = reader.map_err(unnamed)?;
        let unknown = || unnamed(ReadError::Damaged("its header names no known table".into()));
        let name = TableName::of_header(&reader.header).ok_or_else(unknown)?;
        Ok(Self { name, reader, path })
    }

    pub fn read_block<T: Pod>(&self, block: usize) -> Result<Vec<T>> {
        self.reader.read_block(block).map_err(|error| self.explain(error))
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
        self.reader.summaries().map_err(|error| self.explain(error))
    }

    /// `None` for a table that the caller supplied as bytes.
    pub fn path(&self) -> Option<PathBuf> {
        self.path.clone()
    }

    /// The name that the file has, or would have if it were built.
    pub fn file_name(&self) -> String {
        let own = self.path.as_deref().and_then(Path::file_name);
        own.map_or_else(|| self.name.file_name(), |own| own.to_string_lossy().into())
    }

    #[cfg(feature = "analysis")]
    pub fn sha256(&self) -> Result<String> {
        self.reader.sha256().map_err(|error| self.explain(error))
    }

    pub fn damaged(&self, cause: impl Into<String>) -> Error {
        self.explain(ReadError::Damaged(cause.into()))
    }

    /// For a block whose checksum matches and whose contents make no sense.
    pub fn malformed(&self, block: usize) -> Error {
        self.damaged(format!("block {block} is malformed"))
    }

    fn explain(&self, error: ReadError) -> Error {
        to_error(
            error,
            self.path().unwrap_or_else(|| self.name.file_name().into()),
            Some(self.name),
        )
    }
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
