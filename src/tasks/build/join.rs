//! Puts the solved layers of the last stage together, as the table.
//!
//! One task would take as long to write a table as dozens take to solve it. So they first place
//! the blocks in a shared draft, side by side. The last task takes the draft for its own, trusts
//! none of it, and writes each block that is not as it should be.

use super::limits_of;
use crate::error::{Error, Result};
use crate::format::{Block, Header, PREAMBLE_BYTES, Writer};
use crate::support::files;
use crate::tablebase::TableName;
use crate::tablebase::writing::Contents;
use crate::tasks::workflow::Subtask;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

/// Writes this part's share of the blocks at their places in the draft.
pub fn place(subtask: &Subtask<'_>) -> Result<()> {
    let (path, mut start) = (subtask.draft(), PREAMBLE_BYTES);
    let failed = Error::io("write", &path);
    let mut draft =
        File::options().write(true).create(true).truncate(false).open(&path).map_err(&failed)?;
    for (solved, turn) in subtask.all_inputs().zip((0..subtask.phase().parts).cycle()) {
        let solved = solved?;
        draft.seek(SeekFrom::Start(start)).map_err(&failed)?;
        for block in 0..solved.reader.blocks() {
            if turn == subtask.part() {
                let bytes: Vec<u8> = solved.read(|reader| reader.read_block(block))?;
                draft.write_all(&bytes).map_err(&failed)?;
            }
            start += solved.reader.bytes_of(block) as u64;
        }
    }
    files::close(draft).map_err(&failed)
}

/// Gives `writer` the blocks that it lacks, and returns the table's header. Any that it has from
/// an interrupted build are the same as these.
pub fn join(subtask: &Subtask<'_>, writer: &mut Writer, path: &Path) -> Result<Header> {
    let (mut contents, mut written) = (Contents::default(), writer.blocks());
    let failed = Error::io("write", path);
    if written == 0 {
        writer.take_draft(&subtask.draft()).map_err(&failed)?;
    }
    for solved in subtask.all_inputs() {
        let solved = solved?;
        contents.add(&Contents::of(&solved.reader.header));
        let summaries = solved.read(|reader| reader.summaries())?.unwrap_or_default();
        for (block, summary) in summaries.into_iter().enumerate().skip(written) {
            if !writer.keep_if_there(solved.reader.info(block), &summary) {
                let bytes = solved.read(|reader| reader.read_block(block))?;
                let block = Block::new(solved.reader.info(block).first_key, bytes);
                writer.append(&block.with_summary(summary)).map_err(&failed)?;
            }
        }
        written = written.saturating_sub(solved.reader.blocks());
        writer.flush_meanwhile().map_err(&failed)?;
    }
    Ok(contents.header(&TableName::Zuma(limits_of(subtask.plan())?).header()))
}
