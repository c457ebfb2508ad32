//! The table file: checksummed blocks, a header and an index. It knows bytes, and no game.
//!
//! `docs/format.md` states the format byte by byte.

mod journal;
mod reader;
mod records;
mod writer;

pub use reader::{ReadError, Reader};
pub use records::{CensusRow, FORMAT_VERSION, Header};
pub use writer::{Block, Checkpoint, Writer};
