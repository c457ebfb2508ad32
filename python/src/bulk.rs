//! Answers to lists of positions, as a byte each. An exception has the `row` that is to blame.

use crate::errors::{OrRaise, exception};
use crate::queries::Query;
use crate::task::Task;
use flipzuma::zuma::Position;
use flipzuma::{Cancel, Error, Outcome, Result, flip};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

#[pyfunction]
pub fn zuma_steps<'py>(
    query: Query<'py>,
    boards: &Bound<'py, PyList>,
    hands: &Bound<'py, PyList>,
    allow_empty: bool,
) -> PyResult<Vec<u8>> {
    let cells = boards.iter().zip(hands);
    let positions = parse_each(boards.py(), cells, |(board, hand)| {
        Position::parse(text(&board, "board", allow_empty)?, text(&hand, "hand", allow_empty)?)
            .or_raise()
    })?;
    let (tables, method) = (query.handle.get().tables()?, query.method()?);
    let byte = |outcome: Outcome| outcome.signed_steps() as u8;
    // Python passes a piece at a time. Its lookups end within milliseconds, and
    // another thread would find the cache cold.
    let looked_up = boards
        .py()
        .detach(|| method.within(0).asker(&tables, &Cancel::new()).zuma.answers(&positions));
    if let Ok(answers) = looked_up {
        return Ok(answers.iter().map(|it| byte(it.outcome)).collect());
    }
    // One at a time, each search has its own budget, and an error has its row.
    let zuma = |cancel: &Cancel, position: &Position| {
        Ok(byte(method.asker(&tables, cancel).zuma.answer(position)?.outcome))
    };
    answer_each(boards.py(), &positions, zuma)
}

#[pyfunction]
pub fn flip_wins<'py>(
    query: Query<'py>,
    boards: &Bound<'py, PyList>,
    allow_empty: bool,
) -> PyResult<Vec<u8>> {
    let parsed: Vec<flip::Board> = parse_each(boards.py(), boards.iter(), |board| {
        // A board can have a million cells.
        boards.py().check_signals()?;
        text(&board, "board", allow_empty)?.parse().or_raise()
    })?;
    let (tables, method) = (query.handle.get().tables()?, query.method()?);
    answer_each(boards.py(), &parsed, |cancel, board| {
        Ok(method.asker(&tables, cancel).flip.answer(board)?.outcome.win().into())
    })
}

fn answer_each<P: Sync>(
    py: Python<'_>,
    positions: &[P],
    answer: impl Fn(&Cancel, &P) -> Result<u8> + Sync,
) -> PyResult<Vec<u8>> {
    let answers: Result<Vec<u8>, (usize, Error)> = Task::new(py).run(|watch| {
        let answer =
            |(row, position)| answer(&watch.cancel, position).map_err(|error| (row, error));
        Ok(positions.iter().enumerate().map(answer).collect())
    })?;
    answers.map_err(|(row, error)| blaming(py, row, exception(error)))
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
