//! Reads a table. No byte is handed on before its checksum has matched.

use super::layout::*;
use bytemuck::Pod;
use positioned_io::{ReadAt, Size};
use serde::de::DeserializeOwned;
use std::io;
use std::ops::Range;
use std::path::Path;

/// Why a table cannot be read.
#[derive(Debug)]
pub enum ReadError {
    Damaged(String),
    Version(u32),
    Io(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged("the file is cut short".into()),
            _ => Self::Io(error),
        }
    }
}

fn damaged<T>(cause: impl Into<String>) -> Result<T, ReadError> {
    Err(ReadError::Damaged(cause.into()))
}

/// Bytes that many threads can read at once, each at an offset of its own.
pub trait Source: ReadAt + Size + Send + Sync {}

impl<T: ReadAt + Size + Send + Sync> Source for T {}

pub struct InMemory<T>(pub T);

impl<T: AsRef<[u8]>> ReadAt for InMemory<T> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.as_ref().read_at(offset, buffer)
    }
}

impl<T: AsRef<[u8]>> Size for InMemory<T> {
    fn size(&self) -> io::Result<Option<u64>> {
        self.0.as_ref().size()
    }
}

/// Blocks are copied out of the file, not mapped: a file that changes or shrinks under a
/// mapping would give unchecked bytes, or a signal.
pub struct Reader {
    source: Box<dyn Source>,
    pub file_bytes: u64,
    pub version: u32,
    pub header: Header,
    /// The checksum of the trailer. Through the index it covers every block, so it tells one
    /// table from another.
    pub identity: u64,
    summaries: Option<Place>,
    index: Vec<BlockInfo>,
    first_keys: Vec<u64>,
    offsets: Vec<u64>,
}

/// Where a record lies, and what it must be.
#[derive(Clone, Copy)]
struct Place {
    start: u64,
    seal: Seal,
}

impl Place {
    /// The record that ends at `end`.
    fn before(end: u64, seal: Seal, most_bytes: usize) -> Result<Self, ReadError> {
        if seal.bytes > (end - PREAMBLE_BYTES).min(most_bytes as u64) {
            return damaged("its trailer is wrong, as when a file is cut short or added to");
        }
        Ok(Self { start: end - seal.bytes, seal })
    }

    fn read<T: DeserializeOwned>(self, source: &dyn Source, name: &str) -> Result<T, ReadError> {
        let mut bytes = vec![0; self.seal.bytes as usize];
        source.read_exact_at(self.start, &mut bytes)?;
        if Seal::of(&bytes) != self.seal {
            return damaged(format!("its {name} fails its checksum"));
        }
        decode(&bytes).map_or_else(|| damaged(format!("its {name} is malformed")), Ok)
    }
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        // Each is the reader that neither maps the file nor turns off reading ahead.
        #[cfg(unix)]
        return Self::new(Box::new(std::fs::File::open(path)?));
        #[cfg(windows)]
        return Self::new(Box::new(positioned_io::RandomAccessFile::open(path)?));
        #[cfg(not(any(unix, windows)))]
        return Self::new(Box::new(std::fs::read(path)?));
    }

    /// Reads and checks the header and the index, and no block.
    pub fn new(source: Box<dyn Source>) -> Result<Self, ReadError> {
        let file_bytes = source.size()?.ok_or_else(|| io::Error::other("its size is unknown"))?;
        if file_bytes < PREAMBLE_BYTES + 3 * Seal::BYTES as u64 {
            return damaged(format!("it has only {file_bytes} bytes"));
        }
        let mut start = [0; PREAMBLE_BYTES as usize];
        source.read_exact_at(0, &mut start)?;
        let [magic @ .., a, b, c, d] = start;
        let version = u32::from_le_bytes([a, b, c, d]);
        if magic != MAGIC {
            return damaged("it does not start like a flipzuma table");
        } else if version != FORMAT_VERSION && version != VERSION_WITHOUT_SUMMARIES {
            return Err(ReadError::Version(version));
        }

        // The trailer has a seal for each record, and the records lie before it in the same order.
        let mut trailer = vec![0; if version == FORMAT_VERSION { 3 } else { 2 } * Seal::BYTES];
        let end = file_bytes - trailer.len() as u64;
        source.read_exact_at(end, &mut trailer)?;
        let seals: Vec<Seal> = trailer.chunks(Seal::BYTES).filter_map(decode).collect();
        let [ref summaries @ .., header, index] = seals[..] else {
            return damaged("its trailer is malformed");
        };
        let index = Place::before(end, index, MOST_RECORD_BYTES)?;
        let header = Place::before(index.start, header, MOST_RECORD_BYTES)?;
        let summaries = summaries
            .first()
            .map(|&it| Place::before(header.start, it, MOST_SUMMARY_BYTES))
            .transpose()?;
        let end = summaries.unwrap_or(header).start;
        let index: Vec<BlockInfo> = index.read(&*source, "index")?;
        let header = header.read(&*source, "header")?;

        let mut offsets = Vec::with_capacity(index.len());
        let blocks_end = index.iter().fold(PREAMBLE_BYTES, |offset, block| {
            offsets.push(offset);
            offset + u64::from(block.bytes)
        });
        if blocks_end != end {
            return damaged(format!(
                "its blocks end at byte {end}, and its index says {blocks_end}"
            ));
        }
        let first_keys: Vec<u64> = index.iter().map(|block| block.first_key).collect();
        if !first_keys.is_sorted_by(|one, next| one < next)
            || index.iter().any(|block| block.bytes > MOST_BLOCK_BYTES)
        {
            return damaged("its index is malformed");
        }
        let identity = checksum(&trailer);
        Ok(Self {
            source,
            file_bytes,
            version,
            header,
            identity,
            summaries,
            index,
            first_keys,
            offsets,
        })
    }

    pub fn blocks(&self) -> usize {
        self.index.len()
    }

    /// Forgets the summaries, and the blocks whose first key is not wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(u64) -> bool) {
        let blocks = self.index.iter().zip(&self.offsets).filter(|it| is_wanted(it.0.first_key));
        (self.index, self.offsets) = blocks.map(|(&block, &offset)| (block, offset)).unzip();
        self.first_keys = self.index.iter().map(|block| block.first_key).collect();
        self.summaries = None;
    }

    /// Each block's summary, unless the table's version has none. They are read anew each time.
    pub fn summaries(&self) -> Result<Option<Vec<Summary>>, ReadError> {
        let Some(place) = self.summaries else { return Ok(None) };
        let summaries: Vec<Summary> = place.read(&*self.source, "list of summaries")?;
        if summaries.len() != self.blocks() {
            return damaged("its list of summaries is malformed");
        }
        Ok(Some(summaries))
    }

    /// The block that holds `key`, if the table does.
    #[inline]
    pub fn block_of(&self, key: u64) -> Option<usize> {
        self.first_keys.partition_point(|&first| first <= key).checked_sub(1)
    }

    /// [`Reader::block_of`] for several keys. Their searches take each step together, so that
    /// none waits for its own loads.
    #[inline(always)]
    pub fn blocks_of<const N: usize>(&self, keys: [u64; N]) -> [Option<usize>; N] {
        let (mut blocks, mut span) = ([0; N], self.first_keys.len());
        while span > 1 {
            for (block, key) in blocks.iter_mut().zip(keys) {
                let middle = *block + span / 2;
                *block =
                    std::hint::select_unpredictable(self.first_keys[middle] <= key, middle, *block);
            }
            span -= span / 2;
        }
        std::array::from_fn(|at| {
            self.first_keys.get(blocks[at]).filter(|&&first| first <= keys[at]).map(|_| blocks[at])
        })
    }

    /// The keys that can be in a block.
    pub fn keys_of(&self, block: usize) -> Range<u64> {
        self.first_keys[block]..self.first_keys.get(block + 1).copied().unwrap_or(u64::MAX)
    }

    pub fn info(&self, block: usize) -> BlockInfo {
        self.index[block]
    }

    pub fn bytes_of(&self, block: usize) -> usize {
        self.index[block].bytes as usize
    }

    /// A block's bytes, as they are on disk, in values of any width.
    pub fn read_block<T: Pod>(&self, block: usize) -> Result<Vec<T>, ReadError> {
        // The spare room lets a caller pad the block without moving it.
        let mut values = Vec::with_capacity((self.bytes_of(block) + 64) / size_of::<T>());
        values.resize(self.bytes_of(block) / size_of::<T>(), T::zeroed());
        self.read_block_into(block, bytemuck::cast_slice_mut(&mut values)).map(|()| values)
    }

    /// Fails, as for damage, unless `bytes` has just the block's size.
    pub fn read_block_into(&self, block: usize, bytes: &mut [u8]) -> Result<(), ReadError> {
        let (info, offset) = (self.index[block], self.offsets[block]);
        self.source.read_exact_at(offset, bytes)?;
        if bytes.len() != info.bytes as usize || checksum(bytes) != info.checksum {
            let end = offset + u64::from(info.bytes);
            return damaged(format!("block {block} (bytes {offset} to {end}) fails its checksum"));
        }
        Ok(())
    }

    /// The SHA-256 of the whole file, in hexadecimal.
    #[cfg(feature = "analysis")]
    pub fn sha256(&self) -> Result<String, ReadError> {
        use sha2::{Digest, Sha256};
        let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 18]);
        for offset in (0..self.file_bytes).step_by(buffer.len()) {
            let piece = &mut buffer[..(self.file_bytes - offset).min(1 << 18) as usize];
            self.source.read_exact_at(offset, piece)?;
            hasher.update(piece);
        }
        Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }
}
