//! The journal of a build: the sealed records that let it resume.
//!
//! Tasks have marks, and proofs a bookmark, for the same purpose. The three cannot be one record. A
//! journal has one writer and holds the index of a growing file, so it is appended to, in step with
//! that file. Marks come from many machines that share no lock, so each is a file of its own. A
//! bookmark is taken on trust, so it may not lie beside the table, as the other two must.

use super::layout::{BlockInfo, FORMAT_VERSION, Header, Seal, Summary, decode, encode};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// How far a build has come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The units of work that are written.
    pub units: u64,
    /// The header that the table would have if it ended here.
    pub header: Header,
}

impl Checkpoint {
    const EVERY_UNIT: u64 = u64::MAX;

    /// The place of a build that only has to publish its table.
    pub fn complete(header: Header) -> Self {
        Self { units: Self::EVERY_UNIT, header }
    }

    pub fn is_complete(&self) -> bool {
        self.units == Self::EVERY_UNIT
    }
}

#[derive(Serialize, Deserialize)]
struct Record {
    format_version: u32,
    checkpoint: Checkpoint,
    new_blocks: Vec<BlockInfo>,
    new_summaries: Vec<Summary>,
}

pub struct Journal {
    file: File,
    empty: bool,
}

impl Journal {
    /// Starts a journal in an empty file, with the `records` of an earlier one.
    pub fn new(mut file: File, records: &[u8]) -> io::Result<Self> {
        file.write_all(records)?;
        Ok(Self { file, empty: records.is_empty() })
    }

    /// The last checkpoint whose records are whole and whose blocks `accept` takes, in order.
    /// Drops whatever follows it.
    pub fn replay(
        &mut self,
        mut accept: impl FnMut(&Header, &[BlockInfo], &[Summary]) -> bool,
    ) -> io::Result<Checkpoint> {
        let mut bytes = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut bytes)?;
        let (mut checkpoint, mut end) = (Checkpoint::default(), 0);
        while let Some((record, length)) = first_record(&bytes[end..])
            && accept(&record.checkpoint.header, &record.new_blocks, &record.new_summaries)
        {
            checkpoint = record.checkpoint;
            end += length;
        }
        self.file.set_len(end as u64)?;
        self.file.seek(SeekFrom::End(0))?;
        self.empty = end == 0;
        Ok(checkpoint)
    }

    pub fn append(
        &mut self,
        checkpoint: Checkpoint,
        new_blocks: &[BlockInfo],
        new_summaries: &[Summary],
    ) -> io::Result<()> {
        let (new_blocks, new_summaries) = (new_blocks.to_vec(), new_summaries.to_vec());
        let record = encode(&Record {
            format_version: FORMAT_VERSION,
            checkpoint,
            new_blocks,
            new_summaries,
        });
        self.file.write_all(&[encode(&Seal::of(&record)), record].concat())?;
        self.empty = false;
        Ok(())
    }

    /// Whether there is nothing to resume from.
    pub fn is_empty(&self) -> bool {
        self.empty
    }
}

impl Drop for Journal {
    /// A child process that is just starting shares the file, and would keep it locked.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// The last checkpoint in a journal's bytes, with its blocks unchecked.
pub fn last_checkpoint(mut bytes: &[u8]) -> Option<Checkpoint> {
    let mut last = None;
    while let Some((record, length)) = first_record(bytes) {
        (last, bytes) = (Some(record.checkpoint), &bytes[length..]);
    }
    last
}

fn first_record(bytes: &[u8]) -> Option<(Record, usize)> {
    let (seal, rest) = bytes.split_at_checked(Seal::BYTES)?;
    let seal: Seal = decode(seal)?;
    let record = rest.get(..usize::try_from(seal.bytes).ok()?)?;
    (Seal::of(record) == seal).then_some(())?;
    let decoded = decode(record).filter(|it: &Record| it.format_version == FORMAT_VERSION)?;
    Some((decoded, Seal::BYTES + record.len()))
}
