//! Questions about whole tables.

use crate::errors::OrRaise;
use crate::handle::{Handle, Limits};
use crate::queries::{Method, Query};
use crate::sampling::{all_parsed, parsed};
use crate::task::Callback;
use flipzuma::analysis::Depth;
use flipzuma::{OutputFolder, Result, Scope, Tablebase};
use pyo3::prelude::*;
use pythonize::pythonize;
use std::path::PathBuf;

type Rows<'py> = PyResult<Bound<'py, PyAny>>;

#[pyfunction]
pub fn totals<'py>(py: Python<'py>, query: &Query, limits: Limits, by: Vec<String>) -> Rows<'py> {
    let Method { game, play, .. } = query.method;
    let rows = query.handle.get().study(py, "", &None, |tables, _| {
        tables.totals(game, limits.scope(), play, &all_parsed(&by)?)
    })?;
    Ok(pythonize(py, &rows)?)
}

#[pyfunction]
pub fn info<'py>(py: Python<'py>, handle: &Handle) -> Rows<'py> {
    let rows = handle.study(py, "", &None, |tables, _| {
        tables.names().into_iter().map(|name| tables.info(name)).collect::<Result<Vec<_>>>()
    })?;
    Ok(pythonize(py, &rows)?)
}

#[pyfunction]
pub fn audit<'py>(
    py: Python<'py>,
    handle: &Handle,
    rule: &str,
    limits: Limits,
    progress: Callback<'py>,
) -> Rows<'py> {
    let rule = rule.parse().or_raise()?;
    let report = handle.study(py, rule, &progress, |tables, monitor| {
        tables.audit(rule, limits.scope(), monitor)
    })?;
    Ok(pythonize(py, &report)?)
}

#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    handle: &Handle,
    deep: bool,
    exhaustive: bool,
    seed: u64,
    progress: Callback<'py>,
) -> Rows<'py> {
    let depth = match (deep, exhaustive) {
        (_, true) => Depth::Exhaustive,
        (true, _) => Depth::Sample { seed },
        _ => Depth::Bytes,
    };
    let checked_apart = handle.study(py, "", &None, |tables, monitor| {
        let check = |copy: Tablebase| copy.verify(copy.names()[0], depth, monitor);
        tables
            .other_files()
            .map(|path| check(Tablebase::open_file(path)?))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut names = handle.tables()?.names();
    if names.is_empty() {
        // Nothing to check is no pass, and asking for the usual table says how to make it.
        names.push(Scope::default().zuma_table().or_raise()?);
    }
    let verified = names.into_iter().map(|name| {
        handle.study(py, name.file_name(), &progress, |it, monitor| it.verify(name, depth, monitor))
    });
    Ok(pythonize(py, &[verified.collect::<PyResult<Vec<_>>>()?, checked_apart].concat())?)
}

#[pyclass(frozen, module = "flipzuma._native")]
pub struct Report(flipzuma::Report);

#[pymethods]
impl Report {
    #[new]
    fn new<'py>(
        py: Python<'py>,
        handle: &Handle,
        game: Option<String>,
        limits: Limits,
        progress: Callback<'py>,
    ) -> PyResult<Self> {
        handle.study(py, "report", &progress, |tables, monitor| {
            flipzuma::Report::of(parsed(&game)?, tables, limits.scope(), monitor).map(Self)
        })
    }

    fn html(&self) -> &str {
        self.0.html()
    }

    fn write(&self, py: Python<'_>, folder: PathBuf, force: bool) -> PyResult<()> {
        py.detach(|| self.0.write(OutputFolder::from(folder).force(force))).or_raise()
    }
}
