//! Listing, sampling and counting.

use crate::handle::{Handle, Limits};
use crate::queries::{Answer, fields, game_of, rule_of_play};
use crate::task::{Callback, Task};
use flipzuma::analysis::{self, Amount, Filter, PuzzleSet};
use flipzuma::flip::Play;
use flipzuma::rows::Row;
use flipzuma::{Error, Game, Question, Result};
use pyo3::prelude::*;
use pythonize::pythonize;
use std::collections::VecDeque;
use std::str::FromStr;

/// Both ends are included.
type Span = Option<(usize, usize)>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    is_zuma: bool,
    pub seed: u64,
    limits: Limits,
    length: Span,
    steps: Span,
    win: Option<bool>,
    near_miss: bool,
    reduced: bool,
    scramble: bool,
    leetcode: bool,
    #[pyo3(default)]
    misere: bool,
    #[pyo3(default)]
    hand_size: Span,
    #[pyo3(default)]
    beats: Option<String>,
    #[pyo3(default)]
    needs: Option<String>,
    #[pyo3(default)]
    colours: Option<String>,
    #[pyo3(default)]
    minimal: bool,
    #[pyo3(default)]
    subtle: bool,
}

pub fn parsed<T: FromStr<Err = Error>>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(str::parse).transpose()
}

pub fn all_parsed<T: FromStr<Err = Error>>(names: &[String]) -> Result<Vec<T>> {
    names.iter().map(|name| name.parse()).collect()
}

impl Wish {
    pub fn game(&self) -> Game {
        game_of(self.is_zuma)
    }

    pub fn play(&self) -> Play {
        rule_of_play(self.misere)
    }

    pub fn filter(&self) -> Result<Filter> {
        let filter = (Filter::default().scope(self.limits.scope()).win(self.win))
            .near_miss(self.near_miss)
            .reduced(self.reduced)
            .scramble(self.scramble.then_some(self.seed))
            .leetcode(self.leetcode)
            .minimal(self.minimal)
            .subtle(self.subtle)
            .play(self.play())
            .beats(parsed(&self.beats)?)
            .needs(parsed(&self.needs)?)
            .colours(parsed(&self.colours)?.unwrap_or_default());
        let filter = self.length.map_or(filter, |(least, most)| filter.length(least..=most));
        let filter = self.hand_size.map_or(filter, |(least, most)| filter.hand_size(least..=most));
        Ok(self.steps.map_or(filter, |(least, most)| filter.steps(least..=most)))
    }
}

/// The positions that are still to come.
#[pyclass(module = "flipzuma._native")]
pub struct Draws {
    handle: Py<Handle>,
    play: Play,
    /// One for each length or number of steps, or else just one.
    parts: VecDeque<analysis::Draws<Question>>,
}

#[pyfunction]
pub fn select<'py>(
    handle: Bound<'py, Handle>,
    wish: Wish,
    count: Option<u64>,
    shortest: bool,
    each: Vec<String>,
    progress: Callback<'py>,
) -> PyResult<Draws> {
    let amount = match count {
        None if shortest => Amount::Shortest(u64::MAX),
        None => Amount::All,
        Some(count) if shortest => Amount::Shortest(count),
        Some(count) => Amount::Sample { count, seed: wish.seed },
    };
    let parts = handle.get().study(handle.py(), "selecting", &progress, |tables, monitor| {
        tables.parts(wish.game(), &wish.filter()?, &all_parsed(&each)?, amount, monitor)
    })?;
    Ok(Draws {
        handle: handle.unbind(),
        play: wish.play(),
        parts: parts.iter().map(|it| it.draws()).collect(),
    })
}

#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    handle: &Handle,
    wish: Wish,
    progress: Callback<'py>,
) -> PyResult<u128> {
    handle.study(py, "counting", &progress, |tables, monitor| {
        tables.count(wish.game(), &wish.filter()?, monitor)
    })
}

#[pyfunction]
pub fn puzzles<'py>(
    py: Python<'py>,
    handle: &Handle,
    wish: Wish,
    count: usize,
    unique: bool,
    progress: Callback<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let set = PuzzleSet { count, unique, seed: wish.seed };
    let rows = handle.study(py, "grading", &progress, |tables, monitor| {
        tables.puzzles(wish.game(), &wish.filter()?, set, monitor)
    })?;
    Ok(pythonize(py, &rows)?)
}

type Drawn = ((String, Option<String>), Answer);

#[pymethods]
impl Draws {
    /// Up to `most` positions with their answers, and none only at the end.
    fn take(&mut self, py: Python<'_>, most: usize) -> PyResult<Vec<Drawn>> {
        let (handle, parts, play) = (self.handle.get(), &mut self.parts, self.play);
        let tables = handle.tables()?;
        let drawn = |rows: Vec<Row>| {
            Vec::from_iter(rows.iter().map(|it| (it.position.written(), fields(it))))
        };
        Task::new(py).run_on_threads(handle.threads, |watch| {
            let query = tables.query().play(play).cancel_on(&watch.cancel);
            while let Some(mut part) = parts.pop_front().map(|it| it.cancel_on(&watch.cancel)) {
                let Some(shares) = part.answer_next(query, most, drawn).transpose()? else {
                    continue;
                };
                parts.push_front(part);
                if !shares.is_empty() {
                    return Ok(shares.into_iter().flatten().collect());
                }
            }
            Ok(Vec::new())
        })
    }
}
