//! The rules, which need no table. A position is a board and a hand, and Flip's hand is `None`.

use crate::errors::OrRaise;
use flipzuma::zuma::Board;
use flipzuma::{Error, Game, Question, Split, Step, flip};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pythonize::pythonize;

#[derive(FromPyObject)]
pub struct Written(PyBackedStr, Option<PyBackedStr>);

impl Written {
    pub fn question(&self) -> PyResult<Question> {
        Question::parse(
            if self.1.is_some() { Game::Zuma } else { Game::Flip },
            &self.0,
            self.1.as_deref(),
        )
        .or_raise()
    }
}

#[pyfunction]
pub fn normalised(position: Written) -> PyResult<(String, Option<String>)> {
    Ok(position.question()?.written())
}

#[pyfunction]
pub fn symmetry_class(position: Written) -> PyResult<String> {
    Ok(position.question()?.class())
}

#[pyfunction]
pub fn side(position: Written, shares: Vec<f64>, seed: u64) -> PyResult<&'static str> {
    Ok(Split::new(&shares, seed).or_raise()?.side(&position.question()?).name())
}

#[pyfunction]
pub fn grundy(board: &str) -> PyResult<u8> {
    Ok(board.parse::<flip::Board>().or_raise()?.grundy().get())
}

#[pyfunction]
pub fn moves(py: Python<'_>, position: Written) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize(py, &position.question()?.moves())?)
}

/// The position after a move.
#[pyfunction]
pub fn play(position: Written, step: &str) -> PyResult<(String, Option<String>)> {
    let (question, step): (_, Step) = (position.question()?, step.parse().or_raise()?);
    Ok(question.play(&step).or_raise()?.written())
}

#[pyfunction]
pub fn frames<'py>(py: Python<'py>, board: &str, step: &str) -> PyResult<Bound<'py, PyAny>> {
    let (board, step): (_, Step) = (board.parse::<Board>().or_raise()?, step.parse().or_raise()?);
    let colour = step.colour.ok_or_else(|| Error::bad_input("Flip has no frames")).or_raise()?;
    Ok(pythonize(py, &board.frames(step.place, colour))?)
}
