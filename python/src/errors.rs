//! The library's errors as Python's exceptions.

use flipzuma::{Error, Limit};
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
    let rebuild = |path: &Path, remedy| build_call(path.parent().unwrap_or(path), remedy);
    match &error {
        Error::BadInput { cause, .. } => PyValueError::new_err(cause.clone()),
        Error::OutOfRange(cause) => LimitError::new_err((cause.clone(), limit_name(error.limit()))),
        Error::Missing { folder, remedy, .. } => {
            let call = build_call(folder, remedy);
            MissingTableError::new_err(format!("{error}; call {call}, and open the tables again"))
        }
        Error::Damaged { path, remedy, .. } | Error::UnknownVersion { path, remedy, .. } => {
            DamagedTableError::new_err(format!("{error}; {} replaces it", rebuild(path, remedy)))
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

fn limit_name(limit: Option<Limit>) -> &'static str {
    match limit {
        Some(Limit::Work) => "work",
        Some(Limit::Memory) => "memory",
        Some(Limit::Disk) => "disk",
        _ => "size",
    }
}

/// A remedy such as `build zuma --max-board 16 --tables DIR --force`, as a call.
fn build_call(folder: &Path, remedy: &str) -> String {
    let words: Vec<&str> = remedy.split(' ').take_while(|&word| word != "--tables").collect();
    let folder = folder.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
    let mut call = format!("flipzuma.build(\"{folder}\"");
    for pair in words.chunks_exact(2) {
        call += &match pair[0].strip_prefix("--") {
            Some(limit) => format!(", {}={}", limit.replace('-', "_"), pair[1]),
            None => format!(", game={:?}", pair[1]),
        };
    }
    call + if remedy.ends_with(" --force") { ", force=True)" } else { ")" }
}
