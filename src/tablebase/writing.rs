//! What local builds and tasks share when they write a table: its lock, and a Zuma page's blocks.

use super::TableName;
use super::zuma::{census_of, census_rows, unpacked};
use crate::error::{Error, Result};
use crate::format::{Block, Header, Summary, Writer};
use crate::support::lock::{RETRY_AFTER, Turn};
use crate::support::monitor::Monitor;
use crate::support::simd::{InstructionSet, vectorised};
use crate::zuma::Limits;
use crate::zuma::census::Census;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::Expander;
use crate::zuma::index::packed;
use crate::zuma::index::page::Page;
use crate::zuma::index::skeleton::Key;
use crate::zuma::index::width::Width;
use std::io;
use std::path::Path;

/// Takes a table's lock, calling `waiting` first if another build holds it. It polls, since a
/// thread that blocks on a lock cannot be cancelled.
pub fn await_turn(
    folder: &Path,
    name: TableName,
    monitor: Monitor<'_>,
    waiting: impl FnOnce(),
) -> Result<Writer> {
    std::fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
    let mut waiting = Some(waiting);
    loop {
        monitor.check()?;
        if let Some(turn) = Turn::take(&name.path(folder)) {
            return Writer::new(&name.path(folder), turn).map_err(Error::io("write in", folder));
        }
        if let Some(waiting) = waiting.take() {
            waiting();
        }
        std::thread::sleep(RETRY_AFTER);
    }
}

/// A block ends with the first skeleton that brings it to this many words. A wide table's are
/// larger, so that its index stays small.
pub const fn words_a_block(width: Width) -> usize {
    match width {
        Width::Narrow => 1 << 14,
        Width::Wide => 1 << 16,
    }
}

/// The blocks that store a page, and what they add to the header. Everything is counted from the
/// blocks as they read back.
pub fn blocks<const W: usize>(
    page: &Page<W>,
    limits: Limits,
    expander: &mut Expander<'_, W>,
    instructions: InstructionSet,
) -> io::Result<(Vec<Block>, Contents)> {
    let pieces = pack(page, instructions);
    let pages = pieces.iter().map(|(_, words)| unpacked(words, instructions));
    let (mut blocks, mut contents) = (Vec::new(), Contents::default());
    for (piece, page) in pieces.iter().zip(every_page(pages)?) {
        let (counts, census) = BlockCounts::of(&page, limits, expander);
        blocks.push(block_of(piece).with_summary(Summary::new(&counts.0)));
        contents.add(&Contents { plans: page.plans(), census });
    }
    Ok((blocks, contents))
}

/// The blocks of a page that only later work reads.
pub fn plain_blocks<const W: usize>(page: &Page<W>, instructions: InstructionSet) -> Vec<Block> {
    pack(page, instructions).iter().map(block_of).collect()
}

fn pack<const W: usize>(page: &Page<W>, instructions: InstructionSet) -> Vec<(Key, Vec<u32>)> {
    vectorised!(instructions, _ => packed::pack(page, words_a_block(Width::of_words(W))))
}

fn block_of((key, words): &(Key, Vec<u32>)) -> Block {
    let bytes: Vec<_> = words.iter().map(|word| word.to_le_bytes()).collect();
    Block::new(key.0, bytes.into_flattened())
}

/// Absence means "lost", so no block may be passed over.
pub fn every_page<const W: usize>(
    pages: impl Iterator<Item = Option<Page<W>>>,
) -> io::Result<Vec<Page<W>>> {
    let unreadable = || io::Error::new(io::ErrorKind::InvalidData, "a block does not read back");
    pages.collect::<Option<_>>().ok_or_else(unreadable)
}

/// What the header says about some units.
#[derive(Default)]
pub struct Contents {
    pub plans: u64,
    pub census: Census,
}

impl Contents {
    pub fn of(header: &Header) -> Self {
        Self { plans: header.entries, census: census_of(header) }
    }

    pub fn add(&mut self, other: &Self) {
        self.plans += other.plans;
        self.census.add(&other.census);
    }

    pub fn header(&self, blank: &Header) -> Header {
        Header { entries: self.plans, census: census_rows(&self.census), ..blank.clone() }
    }
}
