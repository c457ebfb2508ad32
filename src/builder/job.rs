//! A build in progress: where its blocks go, and when it records its place.

use crate::error::{Error, Result};
use crate::format::{Block, Checkpoint, Header, Writer};
use crate::support::monitor::Monitor;
use crate::tablebase::TableName;
use bytemuck::Pod;
use std::ops::Range;
use std::path::PathBuf;

/// The share of a build that passes between checkpoints.
const CHECKPOINT_EVERY: f64 = 0.005;

pub struct Job<'a> {
    pub name: TableName,
    pub path: PathBuf,
    pub writer: Writer,
    /// The units that are written.
    pub units: usize,
    pub checkpointed: f64,
    pub monitor: Monitor<'a>,
}

impl Job<'_> {
    /// Writes the next unit. `header` gives the header as it stands after that unit.
    pub fn add_unit(
        &mut self,
        blocks: impl IntoIterator<Item = Block>,
        done: f64,
        header: impl FnOnce() -> Header,
    ) -> Result<()> {
        for block in blocks {
            self.writer.append(&block).map_err(Error::io("write", &self.path))?;
        }
        self.units += 1;
        if done >= self.checkpointed + CHECKPOINT_EVERY {
            self.checkpointed = done;
            let checkpoint = Checkpoint { units: self.units as u64, header: header() };
            self.writer.checkpoint(checkpoint).map_err(Error::io("write", &self.path))?;
            self.monitor.advance(done)?;
        }
        self.monitor.check()
    }

    pub fn recall<T: Pod>(&self, keys: Range<u64>) -> Result<Vec<Vec<T>>> {
        self.monitor.check()?;
        self.writer.recall(keys).map_err(Error::io("resume", &self.path))
    }
}
