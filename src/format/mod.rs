//! The table file: checksummed blocks, a header and an index. It knows bytes, and no game.
//!
//! A table is a row of *blocks*, each of which holds a range of keys. The index of the blocks comes
//! last, so a writer can stream them. A reader loads only the index, and fetches and checks a block
//! when a key needs it. So a table opens at once whatever its size, and damage spoils only the
//! questions that touch it. `docs/internals/format.md` states the format byte by byte.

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
