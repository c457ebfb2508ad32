//! An open table, whose errors name the file and the repair.

use super::TableName;
use crate::error::{Error, Result};
use crate::format::{FORMAT_VERSION, ReadError, Reader};
use bytemuck::Pod;
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct TableFile {
    pub name: TableName,
    pub reader: Reader,
    folder: PathBuf,
}

impl TableFile {
    pub fn open(folder: &Path, name: TableName) -> Result<Self> {
        let reader = File::open(name.path(folder)).map_err(ReadError::Io).and_then(Reader::new);
        let reader = reader.map_err(|fault| explain(fault, folder, name))?;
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

    pub fn read_block<T: Pod>(&self, block: usize) -> Result<Vec<T>> {
        self.reader.read_block(block).map_err(|fault| explain(fault, &self.folder, self.name))
    }

    pub fn sha256(&self) -> Result<String> {
        self.reader.sha256().map_err(|fault| explain(fault, &self.folder, self.name))
    }

    pub fn damaged(&self, cause: impl Into<String>) -> Error {
        explain(ReadError::Damaged(cause.into()), &self.folder, self.name)
    }

    /// For a block whose checksum matches and whose contents make no sense.
    pub fn malformed(&self, block: usize) -> Error {
        self.damaged(format!("block {block} is malformed"))
    }
}

fn explain(fault: ReadError, folder: &Path, name: TableName) -> Error {
    let (path, remedy) = (name.path(folder), name.build_command(folder) + " --force");
    match fault {
        ReadError::Damaged(cause) => Error::Damaged { path, cause, remedy },
        ReadError::Version(found) => {
            Error::UnknownVersion { path, found, supported: FORMAT_VERSION, remedy }
        }
        ReadError::Io(source) => Error::Io { action: "read", path, source },
    }
}
