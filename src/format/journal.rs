//! The journal of a build: its lock, and the sealed records that let it resume.

use super::records::{BlockInfo, FORMAT_VERSION, Header, Seal, decode, encode};
use same_file::Handle;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// How far a build has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The units of work that are written.
    pub units: u64,
    /// The header that the table would have if it ended here.
    pub header: Header,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format_version: u32,
    checkpoint: Checkpoint,
    new_blocks: Vec<BlockInfo>,
}

pub struct Journal {
    path: PathBuf,
    file: File,
    empty: bool,
}

impl Journal {
    /// Opens the journal for this process alone. Calls `waiting` if another build has it.
    /// The system drops the lock when a process ends, however it ends.
    pub fn lock(path: &Path, waiting: impl Fn()) -> io::Result<Self> {
        loop {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    waiting();
                    file.lock()?;
                }
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // The build that held the lock may have finished, and removed this very file.
            let locked = Handle::from_file(file.try_clone()?)?;
            if Handle::from_path(path).is_ok_and(|named| named == locked) {
                return Ok(Self {
                    path: path.to_owned(),
                    empty: file.metadata()?.len() == 0,
                    file,
                });
            }
        }
    }

    /// The last checkpoint whose records are whole and whose blocks `accept` takes, in order.
    /// Drops whatever follows it.
    pub fn replay(
        &mut self,
        mut accept: impl FnMut(&Header, &[BlockInfo]) -> bool,
    ) -> io::Result<Checkpoint> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes)?;
        let (mut checkpoint, mut end) = (Checkpoint::default(), 0);
        while let Some((record, length)) = first_record(&bytes[end..])
            && record.format_version == FORMAT_VERSION
            && accept(&record.checkpoint.header, &record.new_blocks)
        {
            checkpoint = record.checkpoint;
            end += length;
        }
        self.file.set_len(end as u64)?;
        self.file.seek(SeekFrom::End(0))?;
        self.empty = end == 0;
        Ok(checkpoint)
    }

    pub fn append(&mut self, checkpoint: Checkpoint, new_blocks: &[BlockInfo]) -> io::Result<()> {
        let new_blocks = new_blocks.to_vec();
        let record = encode(&Record { format_version: FORMAT_VERSION, checkpoint, new_blocks });
        self.file.write_all(&[encode(&Seal::of(&record)), record].concat())?;
        self.empty = false;
        Ok(())
    }

    /// Whether there is nothing to resume from.
    pub fn is_empty(&self) -> bool {
        self.empty
    }

    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }
}

fn first_record(bytes: &[u8]) -> Option<(Record, usize)> {
    let (seal, rest) = bytes.split_at_checked(Seal::BYTES)?;
    let seal: Seal = decode(seal)?;
    let record = rest.get(..usize::try_from(seal.bytes).ok()?)?;
    (Seal::of(record) == seal).then_some(())?;
    Some((decode(record)?, Seal::BYTES + record.len()))
}
