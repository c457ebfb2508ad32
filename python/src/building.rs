//! Building tables.

use crate::errors::OrRaise;
use crate::handle::{Limits, Size};
use crate::task::{Callback, Task};
use flipzuma::{Builder, Game, Monitor, TablesFolder};
use pyo3::prelude::*;
use std::num::NonZero;
use std::path::PathBuf;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    folder: Option<PathBuf>,
    user: bool,
    flip: bool,
    zuma: bool,
    limits: Limits,
    max_misere: Option<usize>,
    memory: Option<Size>,
    force: bool,
    threads: Option<NonZero<usize>>,
}

#[pyfunction]
pub fn build<'py>(
    py: Python<'py>,
    order: Order,
    progress: Callback<'py>,
) -> PyResult<Vec<PathBuf>> {
    let Order { folder, user, flip, zuma, limits, max_misere, memory, force, threads } = order;
    let folder =
        if user { TablesFolder::user().or_raise()? } else { TablesFolder::to_write(folder) };
    let (scope, memory) =
        (limits.scope().max_misere(max_misere), memory.map(Size::bytes).transpose()?);
    let game = (flip != zuma).then_some(if zuma { Game::Zuma } else { Game::Flip });
    let names = scope.tables(game).or_raise()?;
    let build_one = |name: flipzuma::TableName| {
        Task::new(py).reporting(name.file_name(), &progress).run_on_threads(threads, |watch| {
            let advance = |done| watch.advance(done);
            let monitor = Monitor::default().on_progress(&advance).cancel_on(&watch.cancel);
            Builder::new(folder.path()).force(force).memory(memory).monitor(monitor).build(name)
        })
    };
    names.into_iter().map(build_one).collect()
}
