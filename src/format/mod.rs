//! The table file: checksummed blocks, a header and an index. It knows bytes, and no game.
//!
//! `docs/format.md` states the format byte by byte.

#[cfg(feature = "build")]
mod journal;
mod layout;
mod reader;
#[cfg(feature = "build")]
mod spool;
#[cfg(feature = "build")]
mod writer;

pub use layout::{CensusRow, FORMAT_VERSION, Header, Summary};
pub use reader::{InMemory, ReadError, Reader, Source};
#[cfg(feature = "build")]
pub use {
    layout::{PREAMBLE_BYTES, checksum},
    spool::Spool,
    writer::{Block, Checkpoint, Writer},
};
