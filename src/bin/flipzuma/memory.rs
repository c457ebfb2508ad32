//! Makes the most of a limit on memory, and ends in an error, not an abort, once it is used up.
#![allow(unsafe_code)]

use crate::status::Status;
use std::alloc::{GlobalAlloc, Layout, System};

struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        let message = b"error: out of memory; raise the limit, or use fewer --threads\n";
        // SAFETY: the message outlives the call. Neither call allocates or takes a lock.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(Status::BadInput as i32);
        }
    }
    memory
}

/// glibc reserves 64 MiB for each thread, which `ulimit -v` counts as if it were used.
pub fn share_one_arena_if_limited() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `limit` is valid for writing, and no other thread runs yet.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        libc::getrlimit(libc::RLIMIT_AS, &mut limit);
        if limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
