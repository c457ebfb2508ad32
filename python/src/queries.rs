//! Questions about one position.

use crate::errors::OrRaise;
use crate::handle::Handle;
use crate::positions::Written;
use crate::task::Task;
use flipzuma::flip::Play;
use flipzuma::rows::{AnswerRow, Detail};
use flipzuma::{
    Cancel, FlipQuery, FlipSolver, Limit, Question, Result, Step, Tablebase, ZumaQuery, ZumaSolver,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

/// A search of this many positions ends sooner than another thread would start to help.
const QUICK_BUDGET: u64 = 2000;
/// So do the line and the moves of a Flip board of this length.
const QUICK_FLIP_CELLS: usize = 100;

/// How positions are to be answered.
#[derive(Clone, Copy, Default)]
pub struct Method {
    flip: FlipSolver,
    zuma: ZumaSolver,
    play: Play,
    budget: Option<u64>,
}

impl Method {
    pub fn under(play: Play) -> Self {
        Self { play, ..Self::default() }
    }

    /// The same, but for a search that gives up within `most` positions.
    pub fn within(self, most: u64) -> Self {
        Self { budget: Some(self.budget.map_or(most, |budget| budget.min(most))), ..self }
    }

    pub fn asker<'a>(self, tables: &'a Tablebase, cancel: &'a Cancel) -> Asker<'a> {
        let flip = tables.flip().solver(self.flip).play(self.play).cancel_on(cancel);
        let zuma = tables.zuma().solver(self.zuma).cancel_on(cancel);
        match self.budget {
            Some(budget) => Asker { flip: flip.budget(budget), zuma: zuma.budget(budget) },
            None => Asker { flip, zuma },
        }
    }
}

pub struct Asker<'a> {
    pub flip: FlipQuery<'a>,
    pub zuma: ZumaQuery<'a>,
}

impl Asker<'_> {
    pub fn row(&self, question: &Question, detail: Detail) -> Result<AnswerRow> {
        match question {
            Question::Flip(board) => self.flip.row(board, detail).map(AnswerRow::from),
            Question::Zuma(position) => self.zuma.row(position, detail).map(AnswerRow::from),
            Question::LongZuma(position) => {
                self.zuma.long_row(position, detail).map(AnswerRow::from)
            }
        }
    }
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
        let method = Method { budget: self.budget, ..Method::under(rule_of_play(self.misere)) };
        Ok(if self.is_zuma {
            Method { zuma: self.solver.parse().or_raise()?, ..method }
        } else {
            Method { flip: self.solver.parse().or_raise()?, ..method }
        })
    }

    /// The same for lines and moves, whose lookups alone take seconds on a long Flip board.
    fn ask_of_play<T: Send>(
        &self,
        question: &Question,
        work: impl Fn(&Asker<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        match question {
            Question::Flip(board) if board.len() > QUICK_FLIP_CELLS => self.ask_as_task(work),
            _ => self.ask(work),
        }
    }

    fn ask_as_task<T: Send>(&self, work: impl Fn(&Asker<'_>) -> Result<T> + Sync) -> PyResult<T> {
        let (tables, method) = (self.handle.get().tables()?, self.method()?);
        Task::new(self.handle.py()).run(|watch| work(&method.asker(&tables, &watch.cancel)))
    }

    /// Asks at once, and afresh as a task if that takes a longer search.
    fn ask<T: Send>(&self, work: impl Fn(&Asker<'_>) -> Result<T> + Sync) -> PyResult<T> {
        let (tables, method) = (self.handle.get().tables()?, self.method()?);
        match work(&method.within(QUICK_BUDGET).asker(&tables, &Cancel::new())) {
            Err(error) if error.limit() == Some(Limit::Work) => self.ask_as_task(work),
            done => done.or_raise(),
        }
    }
}

/// The fields of an answer after its position: `win`, `steps` and `source`.
pub type Answer = (bool, Option<i32>, &'static str);

pub fn fields(row: &AnswerRow) -> Answer {
    let (outcome, is_zuma) = (row.outcome(), !matches!(row, AnswerRow::Flip(_)));
    let steps = (is_zuma || outcome.steps().is_some()).then(|| outcome.signed_steps());
    (outcome.win(), steps, row.source())
}

#[pyfunction]
pub fn answer(query: Query<'_>, position: Written) -> PyResult<Answer> {
    let question = position.question()?;
    query.ask(|asker| asker.row(&question, Detail::default())).map(|row| fields(&row))
}

/// The answer with its `moves`, or else with its `line`.
#[pyfunction]
pub fn row<'py>(query: Query<'py>, position: Written, moves: bool) -> PyResult<Bound<'py, PyAny>> {
    let (question, detail) = (position.question()?, Detail::default().moves(moves).line(!moves));
    Ok(pythonize(
        query.handle.py(),
        &query.ask_of_play(&question, |asker| asker.row(&question, detail))?,
    )?)
}

#[pyfunction]
pub fn replay<'py>(
    query: Query<'py>,
    position: Written,
    line: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let steps: Vec<Step> = match line.extract::<&str>() {
        Ok(text) => Step::parse_all(text).or_raise()?,
        Err(_) => depythonize(&line).map_err(|error| PyValueError::new_err(error.to_string()))?,
    };
    let question = position.question()?;
    let replay = query.ask_of_play(&question, |asker| match &question {
        Question::Flip(board) => asker.flip.replay(board, &steps),
        Question::Zuma(position) => asker.zuma.replay(position, &steps),
        Question::LongZuma(position) => asker.zuma.long_replay(position, &steps),
    })?;
    Ok(pythonize(line.py(), &replay)?)
}

#[pyfunction]
pub fn minimal_hands(query: Query<'_>, board: &str, max_hand: usize) -> PyResult<Vec<String>> {
    let board = board.parse().or_raise()?;
    let hands = query.ask(|asker| asker.zuma.minimal_hands(&board, max_hand))?;
    Ok(hands.iter().map(|minimal| minimal.hand.to_string()).collect())
}
