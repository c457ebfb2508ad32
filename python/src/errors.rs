//! The library's errors as Python's exceptions.

use flipzuma::{Error, Limit, TableName};
use pyo3::exceptions::{PyFileExistsError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult, import_exception};
use std::path::Path;

import_exception!(flipzuma.errors, DamagedTableError);
import_exception!(flipzuma.errors, LimitError);
import_exception!(flipzuma.errors, MissingTableError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for flipzuma::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

pub fn exception(error: Error) -> PyErr {
    let rebuild =
        |path: &Path, remedy| build_call(path.parent().unwrap_or(path), remedy, ", force=True");
    match &error {
        Error::BadInput { cause, .. } => PyValueError::new_err(cause.clone()),
        Error::OutOfRange { limit, .. } => {
            LimitError::new_err((error.to_string(), limit_name(*limit)))
        }
        Error::Missing { folder, remedy, .. } => {
            let call = build_call(folder, Some(*remedy), "");
            MissingTableError::new_err(format!("{error}; call {call}, and open the tables again"))
        }
        Error::Damaged { path, remedy, .. } | Error::UnknownVersion { path, remedy, .. } => {
            DamagedTableError::new_err(format!("{error}; {} replaces it", rebuild(path, *remedy)))
        }
        Error::InTheWay { .. } => {
            PyFileExistsError::new_err(format!("{error}; move it, or pass force=True"))
        }
        Error::Io { path, source, .. } => match source.raw_os_error() {
            // The number picks the subclass, such as PermissionError.
            Some(number) if cfg!(unix) => {
                let cause = source.to_string().replace(&format!(" (os error {number})"), "");
                PyOSError::new_err((number, cause, path.as_os_str().to_owned()))
            }
            _ => PyOSError::new_err(error.to_string()),
        },
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Work => "work",
        Limit::Memory => "memory",
        Limit::Disk => "disk",
        _ => "size",
    }
}

/// The call that builds a table, or else the default ones, in a folder.
fn build_call(folder: &Path, table: Option<TableName>, force: &str) -> String {
    let folder = folder.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
    let game = table.map_or(String::new(), |it| format!(", game=\"{}\"", it.game()));
    let limits = match table.filter(|it| !it.is_default()) {
        Some(TableName::Flip(cells)) => format!(", max_len={cells}"),
        Some(TableName::Misere(cells)) => format!(", max_misere={cells}"),
        Some(TableName::Zuma(it)) => {
            format!(", max_board={}, max_hand={}", it.max_board(), it.max_hand())
        }
        _ => String::new(),
    };
    format!("flipzuma.build(\"{folder}\"{game}{limits}{force})")
}
