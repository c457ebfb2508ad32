//! The checked blocks that stay in memory, within one size for all tables of a handle.
//!
//! A reader takes a snapshot of its table's slots, and never waits. A slot is filled once, so
//! evicting means publishing a new set of slots that lacks the victims. A general cache
//! takes a lock or counts a reference for each read, which would cost as much as the lookup.

use arc_swap::{ArcSwap, Guard};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

/// The size of the cache where none is stated, and the machine cannot be asked.
const DEFAULT_BYTES: u64 = 256 << 20;
/// Any machine has this much to spare.
#[cfg(feature = "build")]
const SMALL_BYTES: u64 = 8 << 20;

/// A block in the form that lookups use. Cloning it shares its memory.
pub trait Cached: Clone + Send + Sync + 'static {
    fn bytes(&self) -> u64;
}

/// The room that the tables of one handle share.
#[derive(Default)]
pub struct CacheRoom {
    size: Mutex<Option<u64>>,
    /// What tables that are held whole take up. They are never evicted.
    reserved: AtomicU64,
    /// Whoever holds this lock is the only one to add or evict blocks.
    tables: Mutex<Vec<Weak<dyn Evictable>>>,
}

trait Evictable: Send + Sync {
    fn bytes(&self) -> u64;

    /// Drops blocks until `bytes` are freed or none is left.
    fn evict(&self, bytes: u64);
}

impl CacheRoom {
    pub fn set_size(&self, bytes: u64) {
        *self.size.lock().unwrap_or_else(PoisonError::into_inner) = Some(bytes);
        let tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        self.make_room(&tables, 0);
    }

    /// The bytes that the cached blocks fill.
    pub fn bytes(&self) -> u64 {
        let tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        tables.iter().filter_map(Weak::upgrade).map(|table| table.bytes()).sum::<u64>()
            + self.reserved.load(Relaxed)
    }

    /// Sets room aside for good, if a quarter of the size is then still left for blocks.
    pub fn reserve(&self, bytes: u64) -> bool {
        let tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = (self.reserved.load(Relaxed) + bytes) / 3 * 4;
        let fits = wanted <= self.size_for(wanted) && self.make_room(&tables, bytes);
        self.reserved.fetch_add(if fits { bytes } else { 0 }, Relaxed);
        fits
    }

    /// Replaces the room that was reserved by what is used of it.
    pub fn settle(&self, reserved: u64, used: u64) {
        self.reserved.fetch_add(used, Relaxed);
        self.reserved.fetch_sub(reserved, Relaxed);
    }

    /// Asking the machine takes time, so that waits until the cache is no longer small.
    fn size_for(&self, wanted: u64) -> u64 {
        let mut size = self.size.lock().unwrap_or_else(PoisonError::into_inner);
        #[cfg(feature = "build")]
        if size.is_none() && wanted > SMALL_BYTES {
            *size = Some(SMALL_BYTES.max(crate::support::machine::available_memory() / 2));
        }
        #[cfg(not(feature = "build"))]
        let _ = (&mut size, wanted);
        size.unwrap_or(DEFAULT_BYTES)
    }

    /// Evicts until `incoming` bytes fit, and says whether they do.
    fn make_room(&self, tables: &[Weak<dyn Evictable>], incoming: u64) -> bool {
        let tables = || tables.iter().filter_map(Weak::upgrade);
        let wanted = || incoming + tables().map(|table| table.bytes()).sum::<u64>();
        let reserved = self.reserved.load(Relaxed);
        let size = self.size_for(wanted() + reserved).saturating_sub(reserved);
        while incoming <= size
            && let excess @ 1.. = wanted().saturating_sub(size)
        {
            // An eviction copies all of a table's slots, so it frees an eighth to spare.
            let fullest = tables().max_by_key(|table| table.bytes());
            fullest.inspect(|table| table.evict(excess + size / 8));
        }
        incoming <= size
    }
}

struct Slot<T> {
    block: OnceLock<T>,
    /// Whether a lookup has come back to the block since the last eviction.
    reused: AtomicBool,
}

/// One table's blocks at one moment, by number.
pub struct Slots<T>(Box<[Slot<T>]>);

impl<T> Slots<T> {
    fn new(blocks: impl Iterator<Item = Option<T>>) -> Self {
        let slot = |block: Option<T>| Slot {
            block: block.map_or_else(OnceLock::new, OnceLock::from),
            reused: AtomicBool::new(false),
        };
        Self(blocks.map(slot).collect())
    }

    #[inline(always)]
    pub fn get(&self, block: usize) -> Option<&T> {
        let slot = &self.0[block];
        let found = slot.block.get()?;
        // Writing every time would pass the cache line back and forth between cores.
        if !slot.reused.load(Relaxed) {
            slot.reused.store(true, Relaxed);
        }
        Some(found)
    }
}

/// One table's part of the cache.
pub struct BlockCache<T> {
    room: Arc<CacheRoom>,
    slots: ArcSwap<Slots<T>>,
    bytes: AtomicU64,
    /// Where the next eviction starts, so that blocks take turns.
    next_victim: AtomicUsize,
}

impl<T: Cached> BlockCache<T> {
    pub fn new(room: &Arc<CacheRoom>, blocks: usize) -> Arc<Self> {
        let cache = Arc::new(Self {
            room: Arc::clone(room),
            slots: ArcSwap::from_pointee(Slots::new((0..blocks).map(|_| None))),
            bytes: AtomicU64::new(0),
            next_victim: AtomicUsize::new(0),
        });
        let member: Weak<Self> = Arc::downgrade(&cache);
        room.tables.lock().unwrap_or_else(PoisonError::into_inner).push(member);
        cache
    }

    /// Blocks in a snapshot outlive their eviction, so it is held for a moment only.
    #[inline(always)]
    pub fn snapshot(&self) -> Guard<Arc<Slots<T>>> {
        self.slots.load()
    }

    pub fn room(&self) -> &CacheRoom {
        &self.room
    }

    pub fn clear(&self) {
        let _only_writer = self.room.tables.lock().unwrap_or_else(PoisonError::into_inner);
        self.evict(u64::MAX);
    }

    /// The block, which is read if it is not cached.
    pub fn fetch<E>(&self, number: usize, read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Some(block) = self.snapshot().get(number) {
            return Ok(block.clone());
        }
        let block = read()?;
        // Sooner than wait for another thread, a lookup leaves its block uncached.
        if let Ok(tables) = self.room.tables.try_lock()
            && self.room.make_room(&tables, block.bytes())
            && self.snapshot().0[number].block.set(block.clone()).is_ok()
        {
            self.bytes.fetch_add(block.bytes(), Relaxed);
        }
        Ok(block)
    }
}

impl<T: Cached> Evictable for BlockCache<T> {
    fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    fn evict(&self, bytes: u64) {
        let (old, start) = (self.slots.load_full(), self.next_victim.load(Relaxed));
        let mut kept: Vec<Option<T>> = old.0.iter().map(|it| it.block.get().cloned()).collect();
        let in_turn = (start..kept.len()).chain(0..start);
        let idle = in_turn.clone().filter(|&number| !old.0[number].reused.load(Relaxed));
        let mut freed = 0;
        for number in idle.chain(in_turn) {
            if freed >= bytes {
                self.next_victim.store(number, Relaxed);
                break;
            }
            freed += kept[number].take().map_or(0, |block| block.bytes());
        }
        self.slots.store(Arc::new(Slots::new(kept.into_iter())));
        self.bytes.fetch_sub(freed, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Cached for u64 {
        fn bytes(&self) -> u64 {
            *self
        }
    }

    #[test]
    fn tables_share_the_size_and_a_busy_block_stays() {
        let room = Arc::new(CacheRoom::default());
        room.set_size(1000);
        let (one, other) = (BlockCache::new(&room, 200), BlockCache::new(&room, 200));
        let mut reads_of_the_busy_block = 0;
        for number in 1..200 {
            let read = || {
                reads_of_the_busy_block += 1;
                Ok::<u64, ()>(10)
            };
            one.fetch(0, read).unwrap();
            for cache in [&one, &other] {
                assert_eq!(cache.fetch(number, || Ok::<u64, ()>(30)), Ok(30));
                assert!(cache.snapshot().0[number].block.get().is_some() && room.bytes() <= 1000);
            }
        }
        assert_eq!(reads_of_the_busy_block, 1);
        assert_eq!(one.fetch(1, || Ok::<u64, ()>(5000)), Ok(5000));
        room.set_size(0);
        assert_eq!(room.bytes(), 0);
    }
}
