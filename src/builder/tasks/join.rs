//! Puts the solved layers of the last stage together, as the table.

use super::limits_of;
use crate::builder::zuma::Contents;
use crate::error::{Error, Result};
use crate::format::{Block, Header, Writer};
use crate::tablebase::TableName;
use crate::workflow::Step;
use std::path::Path;

/// Appends the blocks that `writer` lacks, and returns the table's header. Any that it has from an
/// interrupted build are the same as these.
pub fn join(step: &Step<'_>, writer: &mut Writer, path: &Path) -> Result<Header> {
    let (mut contents, mut written) = (Contents::default(), writer.blocks());
    for solved in step.phase().reads.iter().flat_map(|&phase| step.inputs(phase)) {
        let solved = solved?;
        contents.add(&Contents::of(&solved.reader.header));
        let summaries = solved.read(|reader| reader.summaries())?.unwrap_or_default();
        for (block, summary) in summaries.into_iter().enumerate().skip(written) {
            let bytes = solved.read(|reader| reader.read_block(block))?;
            let block = Block::new(solved.reader.keys_of(block).start, bytes).with_summary(summary);
            writer.append(&block).map_err(Error::io("write", path))?;
        }
        written = written.saturating_sub(solved.reader.blocks());
        writer.flush_meanwhile().map_err(Error::io("write", path))?;
    }
    Ok(contents.header(&TableName::Zuma(limits_of(step.plan())?).header()))
}
