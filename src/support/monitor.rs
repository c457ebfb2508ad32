//! Watching and stopping long work from outside.

use crate::error::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops a search, a build or a pass over a table from another thread. Clones share one signal.
///
/// ```
/// use flipzuma::{Cancel, Error, Tablebase, zuma::Position};
///
/// let (tables, cancel) = (Tablebase::empty(), Cancel::new());
/// cancel.cancel();
/// let answer = tables.zuma().cancel_on(&cancel).answer(&Position::parse("RRYY", "RY")?);
/// assert!(matches!(answer, Err(Error::Cancelled)));
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A signal that has not been given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes all work that watches this signal end soon, with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been given.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A turn that a build takes, besides its progress.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// The table is there and whole, so nothing is built.
    Reused,
    /// Another process is building the same table, and this one waits for it.
    Waiting,
    /// The work begins.
    #[non_exhaustive]
    Started {
        /// The expected peak of memory, in bytes.
        memory: u64,
        /// The expected size of the file, in bytes.
        disk: u64,
        /// The bytes that an interrupted build left, and that are kept.
        resumed: u64,
    },
    /// The table is under its name.
    #[non_exhaustive]
    Finished {
        /// The size of its file.
        bytes: u64,
    },
}

/// Follows a long task. The default shows no progress, and never stops the task.
#[derive(Clone, Copy, Default)]
pub struct Monitor<'a> {
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
    stage: Option<&'a (dyn Fn(Stage) + Sync)>,
    cancel: Option<&'a Cancel>,
}

impl<'a> Monitor<'a> {
    /// Calls `progress`, from any thread, with the share that is done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Calls `stage` as a build starts, waits or ends.
    #[must_use]
    pub fn on_stage(self, stage: &'a (dyn Fn(Stage) + Sync)) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// Ends the task with [`Error::Cancelled`] once `cancel` is signalled.
    #[must_use]
    pub fn cancel_on(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Fails if the task is to stop.
    #[inline]
    pub(crate) fn check(self) -> Result<()> {
        if self.cancel.is_some_and(Cancel::is_cancelled) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

#[cfg(feature = "build")]
impl Monitor<'_> {
    /// Shows progress, and fails if the task is to stop.
    pub(crate) fn advance(self, done: f64) -> Result<()> {
        self.progress.inspect(|progress| progress(done));
        self.check()
    }

    pub(crate) fn announce(self, reached: Stage) {
        self.stage.inspect(|stage| stage(reached));
    }

    /// For a step whose own progress would mislead.
    pub(crate) fn silent(self) -> Self {
        Self { progress: None, ..self }
    }
}

impl std::fmt::Debug for Monitor<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (out.debug_struct("Monitor"))
            .field("shows_progress", &self.progress.is_some())
            .field("cancel", &self.cancel)
            .finish()
    }
}
