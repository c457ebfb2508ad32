//! The table file: checksummed blocks, a header and an index. It knows bytes, and no game.
//!
//! `docs/format.md` states the format byte by byte.

#[cfg(feature = "build")]
mod journal;
mod reader;
mod records;
#[cfg(feature = "build")]
mod spool;
#[cfg(feature = "build")]
mod writer;

pub use reader::{InMemory, ReadError, Reader, Source};
pub use records::{CensusRow, FORMAT_VERSION, Header, Summary};
#[cfg(feature = "build")]
pub use {
    records::{PREAMBLE_BYTES, checksum},
    spool::Spool,
    writer::{Block, Checkpoint, Writer},
};
