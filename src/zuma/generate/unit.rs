//! The unit of work: one slice of a layer.

use crate::zuma::index::skeleton::Key;
use crate::zuma::index::width::Width;
use std::ops::Range;

/// The skeletons of one number of runs whose keys start alike. Its plans depend on earlier
/// units only, and never on threads or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub runs: u32,
    pub slice: usize,
}

/// A layer has 2^this slices. The number follows the count of skeletons, up to 1024 or 8192.
pub fn slice_bits(width: Width, runs: u32) -> u32 {
    (2 * runs).saturating_sub(15).min(if width == Width::Narrow { 10 } else { 13 })
}

pub fn slice_count(width: Width, runs: u32) -> usize {
    1 << slice_bits(width, runs)
}

impl Unit {
    /// The keys that belong to the unit.
    pub fn keys(self, width: Width) -> Range<Key> {
        let start =
            |slice| Key::first_of_slice(width, self.runs, slice_bits(width, self.runs), slice);
        start(self.slice)..start(self.slice + 1)
    }
}
