//! Long work, done while Python goes on and Ctrl-C is heard.

use crate::errors::OrRaise;
use flipzuma::{Cancel, Limit, Monitor, Result};
use pyo3::prelude::*;
use std::fmt::Display;
use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

/// How often the waiting thread looks for signals, and reports progress.
const GLANCE: Duration = Duration::from_millis(50);
/// That of a main thread, where the command line does such work.
const STACK_BYTES: usize = 8 << 20;

pub type Callback<'py> = Option<Bound<'py, PyAny>>;

pub struct Task<'py> {
    py: Python<'py>,
    name: String,
    progress: Callback<'py>,
}

fn no_threads(error: impl Display) -> flipzuma::Error {
    Limit::Memory.passed(format_args!("cannot start threads: {error}"))
}

/// Rayon's global pool does not survive a fork.
pub fn pool(threads: Option<NonZero<usize>>) -> PyResult<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get));
    pool.stack_size(STACK_BYTES).build().map_err(no_threads).or_raise()
}

impl<'py> Task<'py> {
    pub fn new(py: Python<'py>) -> Self {
        Self { py, name: String::new(), progress: None }
    }

    /// Calls `progress(name, share)` on the caller's thread. An exception from it ends the task.
    pub fn reporting(self, name: impl ToString, progress: &Callback<'py>) -> Self {
        Self { name: name.to_string(), progress: progress.clone(), ..self }
    }

    /// [`run`](Self::run) in a [`pool`] of its own.
    pub fn run_on_threads<T: Send>(
        self,
        threads: Option<NonZero<usize>>,
        work: impl FnOnce(&Watch) -> Result<T> + Send,
    ) -> PyResult<T> {
        let pool = pool(threads)?;
        self.run(|watch| pool.install(|| work(watch)))
    }

    /// Only the main thread hears signals, so it waits while another works.
    pub fn run<T: Send>(self, work: impl FnOnce(&Watch) -> Result<T> + Send) -> PyResult<T> {
        let watch = &Watch::default();
        let (alive, mut ended) = mpsc::channel::<()>();
        let done = thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, move || {
                // Dropping it wakes the waiting thread, after a panic too.
                let _alive = alive;
                work(watch)
            });
            let worker = worker.map_err(no_threads).or_raise()?;
            let mut heard = Ok(());
            while heard.is_ok() {
                let ended = &mut ended;
                match self.py.detach(move || ended.recv_timeout(GLANCE)) {
                    Err(RecvTimeoutError::Timeout) => {}
                    _ => break,
                }
                heard = self.py.check_signals().and_then(|()| self.report(watch.done()));
            }
            if heard.is_err() {
                watch.cancel.cancel();
            }
            let done = self.py.detach(|| worker.join());
            heard.and(done.unwrap_or_else(|cause| panic::resume_unwind(cause)).or_raise())
        })?;
        self.report(1.0).map(|()| done)
    }

    fn report(&self, done: f64) -> PyResult<()> {
        self.progress.iter().try_for_each(|progress| progress.call1((&self.name, done)).map(drop))
    }
}

/// What the work and the thread that waits for it share.
#[derive(Default)]
pub struct Watch {
    pub cancel: Cancel,
    /// The bits of a share from 0 to 1, which sort as the shares do.
    done: AtomicU64,
}

impl Watch {
    pub fn advance(&self, done: f64) {
        self.done.fetch_max(done.to_bits(), Relaxed);
    }

    fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }

    pub fn monitor<T>(&self, work: impl FnOnce(Monitor<'_>) -> T) -> T {
        work(Monitor::default().cancel_on(&self.cancel).on_progress(&|done| self.advance(done)))
    }
}
