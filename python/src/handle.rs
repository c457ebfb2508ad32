//! A set of tables that can be shared by threads, and forked.

use crate::errors::OrRaise;
use crate::task::{Callback, Task};
use flipzuma::{Monitor, Result, Scope, Tablebase, TablesFolder};
use pyo3::prelude::*;
use std::num::NonZero;
use std::path::{self, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// How many forks lie behind this process. Asking the system for its ID would take longer than a lookup.
static FORKS: AtomicU32 = AtomicU32::new(0);

#[pyfunction]
pub fn note_fork() {
    FORKS.fetch_add(1, Relaxed);
}

#[pyclass(frozen, subclass, module = "flipzuma._native")]
pub struct Handle {
    #[pyo3(get)]
    folder: PathBuf,
    cache_size: Option<u64>,
    pub threads: Option<NonZero<usize>>,
    /// Locked only under the interpreter's lock, and so never at a fork.
    opened: Mutex<Opened>,
}

struct Opened {
    tables: Arc<Tablebase>,
    forks: u32,
}

impl Opened {
    fn new(folder: &PathBuf, cache_size: Option<u64>) -> PyResult<Self> {
        let tables = Tablebase::open(folder).or_raise()?;
        cache_size.inspect(|&bytes| tables.set_cache_size(bytes));
        Ok(Self { tables: Arc::new(tables), forks: FORKS.load(Relaxed) })
    }
}

#[pymethods]
impl Handle {
    #[new]
    fn new(
        folder: Option<PathBuf>,
        cache_size: Option<Size>,
        threads: Option<NonZero<usize>>,
    ) -> PyResult<Self> {
        let folder = path::absolute(TablesFolder::to_read(folder).path())?;
        let cache_size = cache_size.map(Size::bytes).transpose()?;
        let opened = Mutex::new(Opened::new(&folder, cache_size)?);
        Ok(Self { folder, cache_size, threads, opened })
    }

    fn files(&self) -> PyResult<Vec<String>> {
        Ok(self.tables()?.names().into_iter().map(|name| name.file_name()).collect())
    }

    fn passed_over(&self) -> PyResult<Vec<String>> {
        Ok(self.tables()?.passed_over().map(String::from).collect())
    }
}

impl Handle {
    /// A forked process shares what its parent had read, unless a call was under way: that
    /// call's thread is gone, and may have held a lock.
    pub fn tables(&self) -> PyResult<Arc<Tablebase>> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let forks = FORKS.load(Relaxed);
        if opened.forks != forks && Arc::strong_count(&opened.tables) > 1 {
            *opened = Opened::new(&self.folder, self.cache_size)?;
        }
        opened.forks = forks;
        Ok(Arc::clone(&opened.tables))
    }

    /// Whether a table could not be read, and another answered.
    pub fn has_passed_over(&self) -> bool {
        self.opened.lock().is_ok_and(|it| it.tables.passed_over().next().is_some())
    }

    /// Long work on all of the handle's threads.
    pub fn study<'py, T: Send>(
        &self,
        py: Python<'py>,
        name: impl ToString,
        progress: &Callback<'py>,
        work: impl FnOnce(&Tablebase, Monitor<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (tables, task) = (self.tables()?, Task::new(py).reporting(name, progress));
        task.run_on_threads(self.threads, |watch| watch.monitor(|monitor| work(&tables, monitor)))
    }
}

/// Bytes, or a text such as `512M`.
#[derive(FromPyObject)]
pub enum Size {
    Bytes(u64),
    Text(String),
}

impl Size {
    pub fn bytes(self) -> PyResult<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes),
            Self::Text(text) => (parse_size::Config::new().with_binary().parse_size(&text))
                .map_err(|_| flipzuma::Error::bad_input(format!("{text:?} is no size, like 512M")))
                .or_raise(),
        }
    }
}

/// `max_len`, `max_board` and `max_hand`.
#[derive(FromPyObject, Clone, Copy)]
pub struct Limits(Option<usize>, Option<usize>, Option<usize>);

impl Limits {
    pub fn scope(self) -> Scope {
        Scope::default().max_len(self.0).max_board(self.1).max_hand(self.2)
    }
}
