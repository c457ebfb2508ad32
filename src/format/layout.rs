//! The records of a table, and the only use of bincode.

use bincode::config::{self, Config};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise this with every change of the bytes.
pub const FORMAT_VERSION: u32 = 3;
/// The version before, which is the same without summaries.
pub const VERSION_WITHOUT_SUMMARIES: u32 = 2;

/// As in PNG, the first and last bytes catch a transfer that treats the file as text.
pub const MAGIC: [u8; 8] = *b"\x89FZT\r\n\x1a\n";
pub const PREAMBLE_BYTES: u64 = 12;

/// No real record comes near these sizes. They keep a damaged length from being allocated.
pub const MOST_BLOCK_BYTES: u32 = 16 << 20;
pub const MOST_RECORD_BYTES: usize = 64 << 20;
pub const MOST_SUMMARY_BYTES: usize = 2 << 30;

pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat()
}

/// One count of the census. The game gives the four bytes of `kind` their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CensusRow {
    pub kind: [u8; 4],
    pub count: u128,
}

/// What a table holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub rule: String,
    pub max_length: u8,
    pub max_hand: u8,
    pub entries: u64,
    pub census: Vec<CensusRow>,
}

/// One line of the index. Blocks follow each other without gaps, so lengths give their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockInfo {
    pub first_key: u64,
    pub bytes: u32,
    pub checksum: u64,
}

impl BlockInfo {
    pub fn of(first_key: u64, bytes: &[u8]) -> Self {
        Self { first_key, bytes: bytes.len() as u32, checksum: checksum(bytes) }
    }
}

/// The length and checksum of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub bytes: u64,
    pub checksum: u64,
}

impl Seal {
    pub const BYTES: usize = 16;

    pub fn of(record: &[u8]) -> Self {
        Self { bytes: record.len() as u64, checksum: checksum(record) }
    }
}

pub fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

fn encoding() -> impl Config {
    config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<MOST_SUMMARY_BYTES>()
}

pub fn encode(record: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(record, encoding()).expect("plain data encodes into memory")
}

/// Writes all that follows the blocks: the records, and the trailer that seals them.
pub fn write_ending(
    out: &mut impl std::io::Write,
    summaries: &[Summary],
    header: &Header,
    index: &[BlockInfo],
) -> std::io::Result<()> {
    let records = [encode(&summaries), encode(header), encode(&index)];
    let trailer = records.each_ref().map(|record| encode(&Seal::of(record)));
    records.iter().chain(&trailer).try_for_each(|bytes| out.write_all(bytes))
}

/// A block's summary: numbers that the game gives a meaning, each in as few bytes as it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary(Vec<u8>);

impl Summary {
    pub fn new(numbers: &[u64]) -> Self {
        let bytes = bincode::encode_to_vec(numbers, config::standard());
        Self(bytes.expect("plain data encodes into memory").as_slice().into())
    }

    pub fn numbers(&self) -> Option<Vec<u64>> {
        let encoding = config::standard().with_limit::<{ MOST_BLOCK_BYTES as usize }>();
        let (numbers, used) = bincode::decode_from_slice(&self.0, encoding).ok()?;
        (used == self.0.len()).then_some(numbers)
    }
}

/// `None` unless the bytes are exactly one record.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (record, used) = bincode::serde::decode_from_slice(bytes, encoding()).ok()?;
    (used == bytes.len()).then_some(record)
}
