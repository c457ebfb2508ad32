//! Writes a table under a working name, and gives it its own only when it is complete.

pub use super::journal::Checkpoint;
use super::journal::Journal;
use super::reader::read_at;
use super::records::*;
use bytemuck::Pod;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// Bytes to store, and the first key among them.
pub struct Block {
    info: BlockInfo,
    bytes: Vec<u8>,
}

impl Block {
    pub fn new(first_key: u64, bytes: Vec<u8>) -> Self {
        let info = BlockInfo { first_key, bytes: bytes.len() as u32, checksum: checksum(&bytes) };
        Self { info, bytes }
    }
}

/// The one writer of a table. Dropped early, it leaves `NAME.part` and `NAME.journal` to resume from.
pub struct Writer {
    path: PathBuf,
    part: File,
    journal: Journal,
    index: Vec<BlockInfo>,
    /// Where each block starts, and where the last one ends.
    offsets: Vec<u64>,
    journalled_blocks: usize,
    flushing: Option<JoinHandle<io::Result<()>>>,
    finished: bool,
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Writer {
    /// Takes the table's lock, calling `waiting` first if another build holds it.
    pub fn lock(path: &Path, waiting: impl Fn()) -> io::Result<Self> {
        let journal = Journal::lock(&beside(path, ".journal"), waiting)?;
        let mut options = File::options();
        let part = options.read(true).write(true).create(true).open(beside(path, ".part"))?;
        Ok(Self {
            path: path.to_owned(),
            part,
            journal,
            index: Vec::new(),
            offsets: vec![PREAMBLE_BYTES],
            journalled_blocks: 0,
            flushing: None,
            finished: false,
        })
    }

    /// Keeps what an earlier run wrote for a header that `ours` accepts, as far as it checks out.
    pub fn resume(&mut self, ours: impl Fn(&Header) -> bool) -> io::Result<Checkpoint> {
        let mut buffer = Vec::new();
        let checkpoint = self.journal.replay(|header, blocks| {
            let mut offsets = vec![self.offsets[self.index.len()]];
            let mut intact = |block: &BlockInfo| {
                let offset = offsets[offsets.len() - 1];
                offsets.push(offset + u64::from(block.bytes));
                buffer.resize(block.bytes.min(MOST_BLOCK_BYTES) as usize, 0);
                read_at(&self.part, offset, &mut buffer).is_ok()
                    && checksum(&buffer) == block.checksum
            };
            let accepted = ours(header) && blocks.iter().all(&mut intact);
            if accepted {
                self.index.extend(blocks);
                self.offsets.extend(&offsets[1..]);
            }
            accepted
        })?;
        self.journalled_blocks = self.index.len();
        self.part.rewind()?;
        self.part.write_all(&preamble())?;
        self.part.set_len(self.written_bytes())?;
        Ok(checkpoint)
    }

    pub fn written_bytes(&self) -> u64 {
        self.offsets[self.index.len()]
    }

    /// Reads back the blocks whose first keys lie in a range.
    pub fn recall<T: Pod>(&self, keys: Range<u64>) -> io::Result<Vec<Vec<T>>> {
        let place = |key| self.index.partition_point(|block| block.first_key < key);
        let read = |block: usize| {
            let mut values = vec![T::zeroed(); self.index[block].bytes as usize / size_of::<T>()];
            read_at(&self.part, self.offsets[block], bytemuck::cast_slice_mut(&mut values))?;
            if checksum(bytemuck::cast_slice(&values)) != self.index[block].checksum {
                let cause = format!("block {block} of the work file has changed; build again");
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            Ok(values)
        };
        (place(keys.start)..place(keys.end)).map(read).collect()
    }

    /// Blocks come in order of key.
    pub fn append(&mut self, block: &Block) -> io::Result<()> {
        self.part.seek(SeekFrom::Start(self.written_bytes()))?;
        self.part.write_all(&block.bytes)?;
        self.offsets.push(self.written_bytes() + u64::from(block.info.bytes));
        self.index.push(block.info);
        Ok(())
    }

    /// Records that a later run may start from here. It does not wait for the disk: resuming
    /// checks every block, so a power cut only moves the starting point back.
    pub fn checkpoint(&mut self, checkpoint: Checkpoint) -> io::Result<()> {
        self.journal.append(checkpoint, &self.index[self.journalled_blocks..])?;
        self.journalled_blocks = self.index.len();
        // Flushing beside the build leaves little for the end.
        if self.flushing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.await_flush()?;
            let part = self.part.try_clone()?;
            self.flushing = std::thread::Builder::new().spawn(move || part.sync_data()).ok();
        }
        Ok(())
    }

    fn await_flush(&mut self) -> io::Result<()> {
        self.flushing.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }

    /// Completes the file, and puts it in the place of any older table in one step.
    pub fn finish(mut self, header: &Header) -> io::Result<u64> {
        let (header, index) = (encode(header), encode(&self.index));
        let trailer = encode(&Trailer { header: Seal::of(&header), index: Seal::of(&index) });
        self.part.seek(SeekFrom::Start(self.written_bytes()))?;
        self.part.write_all(&[header, index, trailer].concat())?;
        self.await_flush()?;
        self.part.sync_all()?;
        fs::rename(beside(&self.path, ".part"), &self.path)?;
        self.finished = true;
        self.part.stream_position()
    }

    /// Gives up the work files, which a table that is already there makes useless.
    pub fn discard(mut self) {
        self.finished = true;
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if self.finished || self.journal.is_empty() {
            // Files that stay do no harm: no reader takes them for a table.
            let _ = fs::remove_file(beside(&self.path, ".part"));
            let _ = self.journal.remove();
        }
    }
}
