//! Answers to lists of positions, as a byte each. An exception has the `row` that is to blame.

use crate::errors::{OrRaise, exception};
use crate::queries::Query;
use crate::task::Task;
use flipzuma::zuma::Position;
use flipzuma::{Cancel, Error, Outcome, Result, flip};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

/// The positions that are looked up together, so that their waits for memory overlap.
const GROUP: usize = 1024;

type Answered = Result<Vec<u8>, (usize, Error)>;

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
    as_task(boards.py(), |cancel| {
        let lookup = method.within(0).asker(&tables, cancel).zuma;
        let search = method.asker(&tables, cancel).zuma;
        let byte = |outcome: Outcome| outcome.signed_steps() as u8;
        let mut steps = Vec::with_capacity(positions.len());
        for group in positions.chunks(GROUP) {
            match lookup.answers(group) {
                Ok(answers) => steps.extend(answers.iter().map(|it| byte(it.outcome))),
                // One at a time, each search has its own budget, and an error has its row.
                Err(_) => extend(&mut steps, group, |it| Ok(byte(search.answer(it)?.outcome)))?,
            }
        }
        Ok(steps)
    })
}

#[pyfunction]
pub fn flip_wins<'py>(
    query: Query<'py>,
    boards: &Bound<'py, PyList>,
    allow_empty: bool,
) -> PyResult<Vec<u8>> {
    let parsed: Vec<flip::Board> = parse_each(boards.py(), boards.iter(), |board| {
        text(&board, "board", allow_empty)?.parse().or_raise()
    })?;
    let (tables, method) = (query.handle.get().tables()?, query.method()?);
    as_task(boards.py(), |cancel| {
        let (flip, mut wins) = (method.asker(&tables, cancel).flip, Vec::new());
        extend(&mut wins, &parsed, |it| Ok(flip.answer(it)?.outcome.win().into())).map(|()| wins)
    })
}

fn extend<P>(
    answers: &mut Vec<u8>,
    positions: &[P],
    answer: impl Fn(&P) -> Result<u8>,
) -> Result<(), (usize, Error)> {
    for position in positions {
        answers.push(answer(position).map_err(|error| (answers.len(), error))?);
    }
    Ok(())
}

fn as_task(py: Python<'_>, work: impl FnOnce(&Cancel) -> Answered + Send) -> PyResult<Vec<u8>> {
    let answered = Task::new(py).run(|watch| Ok(work(&watch.cancel)))?;
    answered.map_err(|(row, error)| blaming(py, row, exception(error)))
}

fn parse_each<C, P>(
    py: Python<'_>,
    cells: impl Iterator<Item = C>,
    parse: impl Fn(C) -> PyResult<P>,
) -> PyResult<Vec<P>> {
    let parse = |(row, cell)| parse(cell).map_err(|error| blaming(py, row, error));
    cells.enumerate().map(parse).collect()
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
