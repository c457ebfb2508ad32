//! Answers to lists of positions, as a byte each. An exception has the `row` that is to blame.

use crate::errors::{OrRaise, exception};
use crate::queries::Query;
use crate::task::Task;
use flipzuma::rows::Row;
use flipzuma::{Cancel, Error, Game, Question, Result};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

#[pyfunction]
pub fn zuma_steps<'py>(
    query: &Query,
    boards: &Bound<'py, PyList>,
    hands: &Bound<'py, PyList>,
    allow_empty: bool,
) -> PyResult<Vec<u8>> {
    let cells = boards.iter().zip(hands);
    let questions = parse_each(boards.py(), cells, |(board, hand)| {
        Question::zuma(text(&board, "board", allow_empty)?, text(&hand, "hand", allow_empty)?)
            .or_raise()
    })?;
    answer_all(boards.py(), query, &questions, |row| row.outcome.signed_steps() as u8)
}

#[pyfunction]
pub fn flip_wins<'py>(
    query: &Query,
    boards: &Bound<'py, PyList>,
    allow_empty: bool,
) -> PyResult<Vec<u8>> {
    let questions = parse_each(boards.py(), boards.iter(), |board| {
        // A board can have a million cells.
        boards.py().check_signals()?;
        let board = text(&board, "board", allow_empty)?;
        // CSV has an apostrophe there, so that a spreadsheet sees no formula.
        Question::parse(Game::Flip, board.strip_prefix('\'').unwrap_or(board), None).or_raise()
    })?;
    answer_all(boards.py(), query, &questions, |row| row.outcome.win().into())
}

fn answer_all(
    py: Python<'_>,
    query: &Query,
    questions: &[Question],
    byte: impl Fn(Row) -> u8 + Sync,
) -> PyResult<Vec<u8>> {
    let (tables, method) = (query.handle.get().tables()?, query.method);
    let answer = |query: flipzuma::Query<'_>| -> Result<Vec<u8>, (usize, Error)> {
        let rows = query.rows(questions).enumerate();
        rows.map(|(number, row)| row.map(&byte).map_err(|error| (number, error))).collect()
    };
    // Python passes a piece at a time. Its Zuma lookups end within milliseconds, and another
    // thread would find the cache cold.
    if method.game == Game::Zuma
        && let Ok(bytes) = py.detach(|| answer(method.within(0).query(&tables, &Cancel::new())))
    {
        return Ok(bytes);
    }
    let bytes = Task::new(py).run(|watch| Ok(answer(method.query(&tables, &watch.cancel))))?;
    bytes.map_err(|(row, error)| blaming(py, row, exception(error)))
}

fn parse_each<C, P>(
    py: Python<'_>,
    cells: impl Iterator<Item = C>,
    parse: impl Fn(C) -> PyResult<P>,
) -> PyResult<Vec<P>> {
    let mut positions = Vec::with_capacity(cells.size_hint().0);
    for cell in cells {
        positions.push(parse(cell).map_err(|error| blaming(py, positions.len(), error))?);
    }
    Ok(positions)
}

fn blaming(py: Python<'_>, row: usize, error: PyErr) -> PyErr {
    error.value(py).setattr("row", row).err().unwrap_or(error)
}

/// The check that the bulk calls make of each cell.
#[pyfunction]
pub fn cell_text(cell: &Bound<'_, PyAny>, column: &str, allow_empty: bool) -> PyResult<String> {
    text(cell, column, allow_empty).map(String::from)
}

fn text<'a>(cell: &'a Bound<'_, PyAny>, column: &str, allow_empty: bool) -> PyResult<&'a str> {
    let refused = |fault: &str| PyValueError::new_err(format!("the {column} {fault}"));
    let text = if let Ok(text) = cell.cast::<PyString>() {
        text.to_str().map_err(|_| refused("is not valid Unicode"))?
    } else if let Ok(bytes) = cell.cast::<PyBytes>() {
        str::from_utf8(bytes.as_bytes()).map_err(|_| refused("is not UTF-8"))?
    } else {
        return Err(refused(&format!("is missing, or is no text: {:.40}", cell.repr()?.to_str()?)));
    };
    // Filling missing values with blanks must not make them lost positions.
    if !allow_empty && text.trim().is_empty() {
        return Err(refused("is blank; pass allow_empty=True if it is meant to be empty"));
    }
    Ok(text)
}
