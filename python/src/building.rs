//! Building tables.

use crate::errors::OrRaise;
use crate::handle::{Limits, Size};
use crate::task::{Callback, Task};
use flipzuma::{Builder, Progress, TablesFolder};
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
    // All are checked before any is started.
    let misere = scope.misere_table().transpose().filter(|_| flip);
    let names = [flip.then(|| scope.flip_table()), misere, zuma.then(|| scope.zuma_table())];
    let names: Vec<_> =
        names.into_iter().flatten().map(OrRaise::or_raise).collect::<PyResult<_>>()?;
    let build_one = |name: flipzuma::TableName| {
        Task::new(py).reporting(name.file_name(), &progress).run_on_threads(threads, |watch| {
            let builder = Builder::new(folder.path()).force(force).cancel_on(&watch.cancel);
            let builder = builder.on_progress(|_, progress| {
                if let Progress::Advanced { done, .. } = progress {
                    watch.advance(done);
                }
            });
            match memory {
                Some(bytes) => builder.memory(bytes).build(name),
                None => builder.build(name),
            }
        })
    };
    names.into_iter().map(build_one).collect()
}
