//! Writes a table under a working name, and gives it its own only when it is complete.

#[cfg(test)]
mod tests;
mod work_files;

pub use super::journal::Checkpoint;
use super::layout::*;
use crate::support::files::folder_of;
use crate::support::lock::Turn;
use bytemuck::Pod;
use std::fs;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use work_files::{OtherBuild, WorkFiles};

/// The file is this build's alone, so its cursor is free to move.
fn read_at(mut file: &std::fs::File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    io::Read::read_exact(&mut file, buffer)
}

fn has_block(file: &fs::File, offset: u64, block: &BlockInfo, buffer: &mut Vec<u8>) -> bool {
    buffer.resize(block.bytes.min(MOST_BLOCK_BYTES) as usize, 0);
    read_at(file, offset, buffer).is_ok() && checksum(buffer) == block.checksum
}

/// Bytes to store, and the first key among them.
pub struct Block {
    pub(super) info: BlockInfo,
    pub(super) bytes: Vec<u8>,
    pub(super) summary: Summary,
}

impl Block {
    pub fn new(first_key: u64, bytes: Vec<u8>) -> Self {
        Self { info: BlockInfo::of(first_key, &bytes), bytes, summary: Summary::new(&[]) }
    }

    pub fn with_summary(self, summary: Summary) -> Self {
        Self { summary, ..self }
    }
}

/// A writer of a table. Dropped early, it leaves its work files to resume from.
pub struct Writer {
    path: PathBuf,
    files: WorkFiles,
    index: Vec<BlockInfo>,
    summaries: Vec<Summary>,
    /// Where each block starts, and where the last one ends.
    offsets: Vec<u64>,
    journalled_blocks: usize,
    flushing: Option<JoinHandle<io::Result<()>>>,
    finished: bool,
    /// Last, so that the next build finds the work files closed.
    _turn: Turn,
}

impl Writer {
    /// Starts to write the table whose turn this is.
    pub fn new(path: &Path, turn: Turn) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            files: WorkFiles::create(path)?,
            index: Vec::new(),
            summaries: Vec::new(),
            offsets: vec![PREAMBLE_BYTES],
            journalled_blocks: 0,
            flushing: None,
            finished: false,
            _turn: turn,
        })
    }

    /// Keeps what an earlier run wrote for a header that `ours` accepts, as far as it checks out.
    pub fn resume(&mut self, ours: impl Fn(&Header) -> bool) -> io::Result<Checkpoint> {
        self.inherit(&ours)?;
        let mut buffer = Vec::new();
        let checkpoint = self.files.journal.replay(|header, blocks, summaries| {
            let mut offsets = vec![self.offsets[self.index.len()]];
            let mut intact = |block: &BlockInfo| {
                let offset = offsets[offsets.len() - 1];
                offsets.push(offset + u64::from(block.bytes));
                has_block(&self.files.part, offset, block, &mut buffer)
            };
            let accepted = ours(header) && blocks.iter().all(&mut intact);
            if accepted {
                self.index.extend(blocks);
                self.summaries.extend_from_slice(summaries);
                self.offsets.extend(&offsets[1..]);
            }
            accepted
        })?;
        self.journalled_blocks = self.index.len();
        self.files.part.rewind()?;
        self.files.part.write_all(&preamble())?;
        Ok(checkpoint)
    }

    /// Takes on the work of the build that has come furthest, and clears up after ended ones.
    fn inherit(&mut self, ours: impl Fn(&Header) -> bool) -> io::Result<()> {
        let others = self.files.others(&self.path);
        let usable = others.iter().filter_map(|other| Some((other.units(&ours)?, other)));
        if let Some((_, furthest)) = usable.max_by_key(|&(units, _)| units) {
            match WorkFiles::inherit(&self.path, furthest) {
                Ok(files) => std::mem::replace(&mut self.files, files).remove(),
                // It has just finished.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
        }
        others.into_iter().for_each(OtherBuild::remove_if_ended);
        Ok(())
    }

    pub fn blocks(&self) -> usize {
        self.index.len()
    }

    pub fn written_bytes(&self) -> u64 {
        self.offsets[self.index.len()]
    }

    /// Reads back the blocks whose first keys lie in a range.
    pub fn recall<T: Pod>(&self, keys: Range<u64>) -> io::Result<Vec<Vec<T>>> {
        let place = |key| self.index.partition_point(|block| block.first_key < key);
        let read = |block: usize| {
            let mut values = vec![T::zeroed(); self.index[block].bytes as usize / size_of::<T>()];
            read_at(&self.files.part, self.offsets[block], bytemuck::cast_slice_mut(&mut values))?;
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
        self.files.part.seek(SeekFrom::Start(self.written_bytes()))?;
        self.files.part.write_all(&block.bytes)?;
        self.list(block.info, &block.summary);
        Ok(())
    }

    fn list(&mut self, block: BlockInfo, summary: &Summary) {
        self.offsets.push(self.written_bytes() + u64::from(block.bytes));
        self.index.push(block);
        self.summaries.push(summary.clone());
    }

    /// Goes on in a file that may have the coming blocks in their places, if it is on this file
    /// system. The draft keeps its own name too, so it outlasts a run that is killed.
    pub fn take_draft(&mut self, draft: &Path) -> io::Result<()> {
        let (link, own) = (self.files.part_path.with_extension("link"), &self.files.part_path);
        let linked = fs::hard_link(draft, &link).and_then(|()| fs::rename(&link, own));
        if linked.or_else(|_| fs::rename(draft, own)).is_ok() {
            self.files.part = work_files::open_to_write(&self.files.part_path)?;
            self.files.part.write_all(&preamble())?;
        }
        Ok(())
    }

    /// Appends a block without writing it, if the file has just its bytes in the next place.
    pub fn keep_if_there(&mut self, block: BlockInfo, summary: &Summary) -> bool {
        let is_there = has_block(&self.files.part, self.written_bytes(), &block, &mut Vec::new());
        if is_there {
            self.list(block, summary);
        }
        is_there
    }

    /// Records that a later run may start from here. It does not wait for the disk: resuming
    /// checks every block, so a power cut only moves the starting point back.
    pub fn checkpoint(&mut self, checkpoint: Checkpoint) -> io::Result<()> {
        self.record(checkpoint)?;
        self.flush_meanwhile()
    }

    /// Flushing beside the build leaves little for the end.
    pub fn flush_meanwhile(&mut self) -> io::Result<()> {
        if self.flushing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.await_flush()?;
            let part = self.files.part.try_clone()?;
            self.flushing = std::thread::Builder::new().spawn(move || part.sync_data()).ok();
        }
        Ok(())
    }

    fn record(&mut self, checkpoint: Checkpoint) -> io::Result<()> {
        let new = self.journalled_blocks..;
        self.files.journal.append(checkpoint, &self.index[new.clone()], &self.summaries[new])?;
        self.journalled_blocks = self.index.len();
        Ok(())
    }

    fn await_flush(&mut self) -> io::Result<()> {
        self.flushing.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }

    /// Completes the file, and puts it in the place of any older table in one step.
    pub fn finish(mut self, header: &Header) -> io::Result<u64> {
        self.files.part.seek(SeekFrom::Start(self.written_bytes()))?;
        write_ending(&mut self.files.part, &self.summaries, header, &self.index)?;
        let bytes = self.files.part.stream_position()?;
        self.files.part.set_len(bytes)?;
        self.await_flush()?;
        self.files.part.sync_all()?;
        self.publish(header)?;
        sync_folder(folder_of(&self.path))?;
        Ok(bytes)
    }

    fn publish(&mut self, header: &Header) -> io::Result<()> {
        let Err(error) = fs::rename(&self.files.part_path, &self.path) else {
            self.finished = true;
            return Ok(());
        };
        let advice = if error.kind() == io::ErrorKind::NotFound {
            self.finished = true;
            "its work file was deleted, or taken over by another build; build again".into()
        } else {
            // Windows may refuse to replace a table that is open.
            self.record(Checkpoint::complete(header.clone()))?;
            format!(
                "{error}; the new table is finished and kept: close any program that has the old \
                 one open, and build it again to put it in place"
            )
        };
        Err(io::Error::new(error.kind(), advice))
    }

    /// Gives up the work files, which a table that is already there makes useless.
    pub fn discard(mut self) {
        self.files.others(&self.path).into_iter().for_each(OtherBuild::remove_if_ended);
        self.finished = true;
    }
}

/// Makes a rename outlast a power cut, where a folder can be opened and synced at all.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if !cfg!(unix) {
        return Ok(());
    }
    match fs::File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if self.finished || self.files.journal.is_empty() {
            self.files.remove();
        }
    }
}
