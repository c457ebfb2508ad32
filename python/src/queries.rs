//! Questions about one position.

use crate::errors::OrRaise;
use crate::handle::Handle;
use crate::positions::Written;
use crate::task::Task;
use flipzuma::flip::Play;
use flipzuma::rows::{Detail, Row};
use flipzuma::{Attempt, Cancel, Game, Limit, Question, Result, Solver, Tablebase};
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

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

/// A handle and a method, as Python's `Query` tuple has them.
#[derive(FromPyObject)]
pub struct Query<'py> {
    pub handle: Bound<'py, Handle>,
    is_zuma: bool,
    solver: String,
    misere: bool,
    budget: Option<u64>,
}

impl Query<'_> {
    pub fn method(&self) -> PyResult<Method> {
        let (game, play) = (game_of(self.is_zuma), rule_of_play(self.misere));
        let solver = Solver::parse(game, &self.solver).or_raise()?;
        Ok(Method { game, solver, play, budget: self.budget })
    }

    /// The same for lines and moves, whose lookups alone take seconds on a long Flip board.
    fn ask_of_play<T: Send>(
        &self,
        question: &Question,
        work: impl Fn(flipzuma::Query<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        match question {
            Question::Flip(board) if board.len() > QUICK_FLIP_CELLS => self.ask_as_task(work),
            _ => self.ask(work),
        }
    }

    fn ask_as_task<T: Send>(
        &self,
        work: impl Fn(flipzuma::Query<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        let (tables, method) = (self.handle.get().tables()?, self.method()?);
        Task::new(self.handle.py()).run(|watch| work(method.query(&tables, &watch.cancel)))
    }

    /// Asks at once, and afresh as a task if that takes a longer search.
    fn ask<T: Send>(&self, work: impl Fn(flipzuma::Query<'_>) -> Result<T> + Sync) -> PyResult<T> {
        let (tables, method) = (self.handle.get().tables()?, self.method()?);
        match work(method.within(QUICK_BUDGET).query(&tables, &Cancel::new())) {
            Err(error) if error.limit() == Some(Limit::Work) => self.ask_as_task(work),
            done => done.or_raise(),
        }
    }
}

/// The fields of an answer after its position: `win`, `steps` and `source`.
pub type Answer = (bool, Option<i32>, &'static str);

pub fn fields(row: &Row) -> Answer {
    (row.outcome.win(), row.outcome.written_steps(), row.source.name())
}

#[pyfunction]
pub fn answer(query: Query<'_>, position: Written) -> PyResult<Answer> {
    let question = position.question()?;
    query.ask(|asker| asker.row(&question)).map(|row| fields(&row))
}

/// The answer with one `part`: its `line`, its `moves` or its `grade`.
#[pyfunction]
pub fn row<'py>(query: Query<'py>, position: Written, part: &str) -> PyResult<Bound<'py, PyAny>> {
    let detail =
        Detail::default().line(part == "line").moves(part == "moves").grade(part == "grade");
    let question = position.question()?;
    Ok(pythonize(
        query.handle.py(),
        &query.ask_of_play(&question, |asker| asker.detail(detail).row(&question))?,
    )?)
}

#[pyfunction]
pub fn svg(query: Query<'_>, position: Written) -> PyResult<String> {
    let (question, detail) = (position.question()?, Detail::default().line(true));
    query.ask_of_play(&question, |asker| asker.detail(detail).row(&question)?.svg())
}

#[pyfunction]
pub fn replay<'py>(
    query: Query<'py>,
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
    let replay = query.ask_of_play(&question, |asker| asker.score(&question, &attempt))?;
    Ok(pythonize(line.py(), &replay)?)
}

#[pyfunction]
pub fn minimal_hands(query: Query<'_>, board: &str, max_hand: usize) -> PyResult<Vec<String>> {
    let board = board.parse().or_raise()?;
    let hands = query.ask(|asker| asker.zuma().minimal_hands(&board, max_hand))?;
    Ok(hands.iter().map(|minimal| minimal.hand.to_string()).collect())
}
