//! Choosing cases, and judging a Python function on them.

use crate::errors::OrRaise;
use crate::handle::{Handle, Limits};
use crate::sampling::parsed;
use crate::task::Callback;
use flipzuma::judge::{Choice, Problem, Suite, judge_function};
use flipzuma::{Cancel, Expected, Monitor, Question};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;

const CASES_A_REPORT: usize = 50;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Cases {
    problem: String,
    count: usize,
    limits: Limits,
    leetcode: bool,
    colours: Option<String>,
    seed: u64,
}

impl Cases {
    fn choose(&self, py: Python<'_>, handle: &Handle, is_compact: bool) -> PyResult<Suite> {
        handle.study(py, "", &None, |tables, monitor| {
            let choice = (Choice::new(self.problem.parse()?).scope(self.limits.scope()))
                .leetcode(self.leetcode)
                .colours(parsed(&self.colours)?.unwrap_or_default())
                .seed(self.seed);
            let choose = if is_compact { Choice::compact } else { Choice::thorough };
            choose(&choice, tables, self.count, monitor)
        })
    }
}

#[derive(Serialize)]
struct Case<'a> {
    #[serde(flatten)]
    question: &'a Question,
    expected: Expected,
    reason: &'static str,
}

#[pyfunction]
pub fn suite<'py>(py: Python<'py>, handle: &Handle, cases: Cases) -> PyResult<Bound<'py, PyAny>> {
    let Suite { problem, cases, .. } = &cases.choose(py, handle, true)?;
    let rows = cases.iter().map(|case| Case {
        question: &case.question,
        expected: case.answer(*problem),
        reason: case.reason,
    });
    Ok(pythonize(py, &Vec::from_iter(rows))?)
}

/// `call(board, hand)` runs on the caller's thread. A value from it that is no answer counts as a
/// crash, and an exception from it, such as Ctrl-C, ends the judging.
#[pyfunction]
pub fn judge<'py>(
    handle: &Handle,
    cases: Cases,
    call: Bound<'py, PyAny>,
    progress: Callback<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let suite = cases.choose(call.py(), handle, false)?;
    let report =
        |done: f64| progress.iter().try_for_each(|it| it.call1(("judging", done)).map(drop));
    let (cancel, mut interruption, mut called) = (Cancel::new(), None, 0);
    let mut answer = |question: &Question| -> PyResult<Option<Expected>> {
        if called % CASES_A_REPORT == 0 && called < suite.cases.len() {
            report(called as f64 / suite.cases.len() as f64)?;
        }
        called += 1;
        Ok(expected(suite.problem, &call.call1(question.written())?))
    };
    let monitor = Monitor::default().cancel_on(&cancel);
    let judged = judge_function(&*handle.tables()?, &suite, monitor, |question| {
        let answer = answer(question).unwrap_or_else(|error| {
            interruption.get_or_insert(error);
            cancel.cancel();
            None
        });
        answer.ok_or_else(String::new)
    });
    let judgement = interruption.map_or_else(|| judged.or_raise(), Err)?;
    report(1.0)?;
    Ok(pythonize(call.py(), &judgement)?)
}

fn expected(problem: Problem, value: &Bound<'_, PyAny>) -> Option<Expected> {
    // As on LeetCode, any integer is a truth value.
    if problem == Problem::CanWin && value.hasattr("__index__").ok()? {
        return value.is_truthy().ok().map(Expected::Win);
    }
    // A `bool` is an `int` too, so it is tried first.
    (value.extract().ok().map(Expected::Win))
        .or_else(|| value.extract().ok().map(Expected::Steps))
        .or_else(|| Expected::next_boards(value.extract().ok()?))
}
