//! A whole Zuma table in memory, for a caller that has shown that it wants much of it.
//!
//! One piece of memory in huge pages, under one index, halves the waits of a lookup.

use super::TableFile;
use super::cache::CacheRoom;
use crate::zuma::index::lookup::{self, PageView, Slot};
use crate::zuma::index::packed;
use crate::zuma::index::width::Width;
use memmap2::MmapMut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A larger table would keep the lookup that loads it waiting for more than a second.
const MOST_BYTES: u64 = 1 << 30;
const _: () = assert!(MOST_BYTES <= 4 * Slot::MOST_WORDS as u64);
/// The table is loaded once this share of its blocks have been read one by one.
const SHARE_OF_BLOCKS: usize = 16;

struct Loaded {
    words: MmapMut,
    slots: MmapMut,
}

#[derive(Default)]
pub struct Resident {
    misses: AtomicUsize,
    /// Holds `None` if the table does not fit, or a block of it is unreadable.
    loaded: OnceLock<Option<Loaded>>,
}

/// Zeroed memory that belongs to no file.
fn huge_pages(bytes: usize) -> Option<MmapMut> {
    let memory = MmapMut::map_anon(bytes).ok()?;
    // Small pages only cost speed.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Some(memory)
}

impl Resident {
    #[inline(always)]
    pub fn view(&self) -> Option<PageView<'_>> {
        let Loaded { words, slots } = self.loaded.get()?.as_ref()?;
        Some(PageView::new(bytemuck::cast_slice(words), bytemuck::cast_slice(slots)))
    }

    /// Loads the table now, so that no lookup has to.
    pub fn load(&self, file: &TableFile, width: Width, room: &CacheRoom) {
        if self.misses.fetch_max(Self::due(file) + 1, Relaxed) <= Self::due(file) {
            self.loaded.get_or_init(|| Loaded::within(file, width, room));
        }
    }

    fn due(file: &TableFile) -> usize {
        file.reader.blocks() / SHARE_OF_BLOCKS + 16
    }

    /// Counts a block that was not cached. One call in all loads the table, and no other waits.
    /// Says whether the table is being loaded or is there, so that blocks need no caching.
    pub fn note_miss(&self, file: &TableFile, width: Width, room: &CacheRoom) -> bool {
        let due = Self::due(file);
        let misses = self.misses.fetch_add(1, Relaxed);
        if misses == due {
            self.loaded.get_or_init(|| Loaded::within(file, width, room));
        }
        misses >= due && self.loaded.get().is_none_or(Option::is_some)
    }
}

impl Loaded {
    fn within(file: &TableFile, width: Width, room: &CacheRoom) -> Option<Self> {
        let bytes = Some(file.reader.file_bytes).filter(|&bytes| bytes <= MOST_BYTES)?;
        // The index takes up to an eighth as much again.
        let reserved = bytes + bytes / 8;
        room.reserve(reserved).then_some(())?;
        let loaded = Self::read(file, width);
        let used = loaded.as_ref().map_or(0, |it| it.words.len() + it.slots.len());
        room.settle(reserved, used as u64);
        loaded
    }

    fn read(file: &TableFile, width: Width) -> Option<Self> {
        let reader = &file.reader;
        let bytes: usize = (0..reader.blocks()).map(|block| reader.bytes_of(block)).sum();
        let mut memory = huge_pages(bytes.next_multiple_of(4) + 4 * lookup::PADDING)?;
        let (words, mut skeletons, mut start): (&mut [u32], _, _) =
            (bytemuck::cast_slice_mut(&mut memory), Vec::new(), 0);
        for block in 0..reader.blocks() {
            let page = &mut words[start..start + reader.bytes_of(block) / 4];
            reader.read_block_into(block, bytemuck::cast_slice_mut(page)).ok()?;
            let found = lookup::prepare(page, width)?;
            let placed = |(key, groups): (_, packed::Groups)| {
                (key, packed::Groups { start: groups.start + start as u32, ..groups })
            };
            // A lookup by block would not find a skeleton that lies in the wrong one.
            found.iter().all(|it| reader.keys_of(block).contains(&it.0.0)).then_some(())?;
            skeletons.extend(found.into_iter().map(placed));
            start += page.len();
        }
        let mut slots = huge_pages(lookup::slots_for(skeletons.len()) * size_of::<Slot>())?;
        lookup::fill_slots(bytemuck::cast_slice_mut(&mut slots), skeletons);
        Some(Self { words: memory, slots })
    }
}
