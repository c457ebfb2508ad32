//! The threads of a build.

use crate::error::{Limit, Result};
use std::fmt::Display;
use std::{panic, thread};

/// Runs `work` in a pool of its own, while the caller does nothing else.
///
/// The caller holds a table's lock, and its pool may be full of builds that wait for that lock.
/// So the work must not need that pool, and the caller must not take jobs from it.
pub fn on_own_threads<T: Send>(
    threads: usize,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let refused = |error: &dyn Display| {
        Limit::Memory.passed(format!("cannot start {threads} threads: {error}"))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| refused(&error))?;
    // A rayon thread takes other jobs while it waits in `install`, and none while in `join`.
    thread::scope(|scope| {
        let outsider = thread::Builder::new().spawn_scoped(scope, || pool.install(work));
        outsider
            .map_err(|error| refused(&error))?
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
