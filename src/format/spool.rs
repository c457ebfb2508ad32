//! Writes a file in the table's container from start to end, with no journal and no lock.

use super::layout::*;
use super::writer::Block;
use crate::support::files;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Nobody sees the file until it is finished.
pub struct Spool {
    file: BufWriter<NamedTempFile>,
    index: Vec<BlockInfo>,
    summaries: Vec<Summary>,
}

impl Spool {
    pub fn new(path: &Path) -> io::Result<Self> {
        let mut file = BufWriter::with_capacity(1 << 20, files::draft_of(path)?);
        file.write_all(&preamble())?;
        Ok(Self { file, index: Vec::new(), summaries: Vec::new() })
    }

    /// Blocks come in order of key.
    pub fn append(&mut self, block: Block) -> io::Result<()> {
        self.index.push(block.info);
        self.summaries.push(block.summary);
        self.file.write_all(&block.bytes)
    }

    /// The same for a block with no summary.
    pub fn append_bytes(&mut self, first_key: u64, bytes: &[u8]) -> io::Result<()> {
        self.index.push(BlockInfo::of(first_key, bytes));
        self.summaries.push(Summary::default());
        self.file.write_all(bytes)
    }

    pub fn finish(mut self, path: &Path, header: &Header) -> io::Result<()> {
        write_ending(&mut self.file, &self.summaries, header, &self.index)?;
        files::publish(self.file.into_inner()?, path)
    }
}
