//! Questions about one position.

use crate::errors::OrRaise;
use crate::handle::Handle;
use crate::positions::Written;
use crate::task::Task;
use flipzuma::flip::Play;
use flipzuma::rows::{Detail, Row};
use flipzuma::{Attempt, Cancel, Game, Limit, Question, Result, Solver, Tablebase};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use pythonize::{depythonize, pythonize};
use std::borrow::Cow;
use std::sync::LazyLock;

/// A search of this many positions ends sooner than another thread would start to help.
const QUICK_BUDGET: u64 = 2000;
/// So do the line and the moves of a Flip board of this length.
const QUICK_FLIP_CELLS: usize = 100;

/// How positions are to be answered.
#[derive(Clone, Copy)]
pub struct Method {
    pub game: Game,
    solver: Solver,
    pub play: Play,
    budget: Option<u64>,
}

impl Method {
    /// The same, but for a search that gives up within `most` positions.
    pub fn within(self, most: u64) -> Self {
        Self { budget: Some(self.budget.map_or(most, |budget| budget.min(most))), ..self }
    }

    pub fn query<'a>(self, tables: &'a Tablebase, cancel: &'a Cancel) -> flipzuma::Query<'a> {
        let query = tables.query().solver(self.solver).play(self.play).cancel_on(cancel);
        self.budget.map_or(query, |budget| query.budget(budget))
    }
}

pub fn game_of(is_zuma: bool) -> Game {
    if is_zuma { Game::Zuma } else { Game::Flip }
}

pub fn rule_of_play(misere: bool) -> Play {
    if misere { Play::Misere } else { Play::Normal }
}

/// Which tables answer, and how. It is made once, and asked many times.
#[pyclass(frozen, subclass, module = "flipzuma._native")]
pub struct Query {
    #[pyo3(get)]
    pub handle: Py<Handle>,
    pub method: Method,
}

#[pymethods]
impl Query {
    #[new]
    fn new(
        handle: Py<Handle>,
        is_zuma: bool,
        solver: &str,
        misere: bool,
        budget: Option<u64>,
    ) -> PyResult<Self> {
        let (game, play) = (game_of(is_zuma), rule_of_play(misere));
        let solver = Solver::parse(game, solver).or_raise()?;
        Ok(Self { handle, method: Method { game, solver, play, budget } })
    }

    /// An answer of the class `kind`. Its fields are set here, as its own `__init__` takes longer than a lookup.
    fn answer<'py>(
        this: &Bound<'py, Self>,
        kind: &Bound<'py, PyType>,
        board: &Bound<'py, PyAny>,
        hand: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, query) = (this.py(), this.get());
        let Method { game, play, .. } = query.method;
        let hand_text = (game == Game::Zuma).then(|| text("hand", hand)).transpose()?;
        let question =
            Question::parse(game, &text("board", board)?, hand_text.as_deref()).or_raise()?;
        let row = query.ask(py, |asker| asker.row(&question))?;
        let answer = kind.call_method1(intern!(py, "__new__"), (kind,))?;
        let fields = answer.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
        match &row.position {
            Question::Zuma(position) => {
                fields.set_item(
                    intern!(py, "board"),
                    letters(py, |it| position.board.append_letters(it))?,
                )?;
                fields.set_item(
                    intern!(py, "hand"),
                    letters(py, |it| position.hand.append_letters(it))?,
                )?;
            }
            Question::Flip(board) => {
                fields.set_item(intern!(py, "board"), board.as_str())?;
                fields.set_item(intern!(py, "misere"), play == Play::Misere)?;
            }
        }
        fields.set_item(intern!(py, "win"), row.outcome.win())?;
        fields.set_item(intern!(py, "steps"), row.outcome.written_steps())?;
        fields.set_item(intern!(py, "source"), row.source.name())?;
        fields.set_item(intern!(py, "_query"), this)?;
        if query.handle.get().has_passed_over() {
            query.handle.call_method0(py, "warn_of_unreadable_tables")?;
        }
        Ok(answer)
    }
}

/// A lone surrogate becomes a character that no position has.
fn text<'a>(name: &str, value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy()),
        Err(_) => Err(PyValueError::new_err(format!(
            "the {name} must be a string, not {:.40}",
            value.repr()?.to_string_lossy()
        ))),
    }
}

fn letters(py: Python<'_>, append: impl Fn(&mut Vec<u8>)) -> PyResult<Bound<'_, PyString>> {
    let mut letters = Vec::with_capacity(64);
    append(&mut letters);
    PyString::from_bytes(py, &letters)
}

impl Query {
    /// Asks at once, and afresh as a task if that takes a longer search.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(flipzuma::Query<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        static NEVER: LazyLock<Cancel> = LazyLock::new(Cancel::new);
        let tables = self.handle.get().tables()?;
        match work(self.method.within(QUICK_BUDGET).query(&tables, &NEVER)) {
            Err(error) if error.limit() == Some(Limit::Work) => self.ask_as_task(py, work),
            done => done.or_raise(),
        }
    }

    /// The same for lines and moves, whose lookups alone take seconds on a long Flip board.
    fn ask_of_play<T: Send>(
        &self,
        py: Python<'_>,
        question: &Question,
        work: impl Fn(flipzuma::Query<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        match question {
            Question::Flip(board) if board.len() > QUICK_FLIP_CELLS => self.ask_as_task(py, work),
            _ => self.ask(py, work),
        }
    }

    fn ask_as_task<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(flipzuma::Query<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        let (tables, method) = (self.handle.get().tables()?, self.method);
        Task::new(py).run(|watch| work(method.query(&tables, &watch.cancel)))
    }
}

/// The fields of an answer after its position: `win`, `steps` and `source`.
pub type Answer = (bool, Option<i32>, &'static str);

pub fn fields(row: &Row) -> Answer {
    (row.outcome.win(), row.outcome.written_steps(), row.source.name())
}

/// The answer with one `part`: its `line`, its `moves` or its `grade`.
#[pyfunction]
pub fn row<'py>(
    py: Python<'py>,
    query: &Query,
    position: Written,
    part: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let detail =
        Detail::default().line(part == "line").moves(part == "moves").grade(part == "grade");
    let question = position.question()?;
    Ok(pythonize(
        py,
        &query.ask_of_play(py, &question, |asker| asker.detail(detail).row(&question))?,
    )?)
}

#[pyfunction]
pub fn svg(py: Python<'_>, query: &Query, position: Written) -> PyResult<String> {
    let (question, detail) = (position.question()?, Detail::default().line(true));
    query.ask_of_play(py, &question, |asker| asker.detail(detail).row(&question)?.svg())
}

#[pyfunction]
pub fn replay<'py>(
    py: Python<'py>,
    query: &Query,
    position: Written,
    line: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let question = position.question()?;
    let attempt = match (line.extract::<&str>(), line.extract::<Vec<String>>()) {
        (Ok(text), _) => Attempt::read(question.game(), text),
        (_, texts) => depythonize(&line).map(Attempt::Moves).unwrap_or_else(|_| {
            texts.map_or(Attempt::Unreadable, |texts| {
                Attempt::read_strictly(question.game(), &texts.join(", "))
            })
        }),
    };
    let replay = query.ask_of_play(py, &question, |asker| asker.score(&question, &attempt))?;
    Ok(pythonize(line.py(), &replay)?)
}

#[pyfunction]
pub fn minimal_hands(
    py: Python<'_>,
    query: &Query,
    board: &str,
    max_hand: usize,
) -> PyResult<Vec<String>> {
    let board = board.parse().or_raise()?;
    let hands = query.ask(py, |asker| asker.zuma().minimal_hands(&board, max_hand))?;
    Ok(hands.iter().map(|minimal| minimal.hand.to_string()).collect())
}
