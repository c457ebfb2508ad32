//! Listing and sampling.

use crate::errors::OrRaise;
use crate::handle::{Handle, Limits};
use crate::queries::{Answer, fields, game_of, rule_of_play};
use crate::task::{Callback, Task};
use flipzuma::analysis::{self, Filter, Selection};
use flipzuma::flip::Play;
use flipzuma::{Error, Question, Result};
use pyo3::prelude::*;
use std::collections::VecDeque;
use std::str::FromStr;

/// Both ends are included.
type Span = Option<(usize, usize)>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    is_zuma: bool,
    count: Option<u64>,
    seed: u64,
    each: Option<String>,
    limits: Limits,
    length: Span,
    steps: Span,
    win: Option<bool>,
    near_miss: bool,
    reduced: bool,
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
}

pub fn parsed<T: FromStr<Err = Error>>(name: &Option<String>) -> Result<Option<T>> {
    name.as_deref().map(str::parse).transpose()
}

impl Wish {
    fn filter(&self) -> Result<Filter> {
        let filter = (Filter::default().scope(self.limits.scope()).win(self.win))
            .near_miss(self.near_miss)
            .reduced(self.reduced)
            .play(rule_of_play(self.misere))
            .beats(parsed(&self.beats)?)
            .needs(parsed(&self.needs)?)
            .colours(parsed(&self.colours)?.unwrap_or_default());
        let filter = self.length.map_or(filter, |(least, most)| filter.length(least..=most));
        let filter = self.hand_size.map_or(filter, |(least, most)| filter.hand_size(least..=most));
        Ok(self.steps.map_or(filter, |(least, most)| filter.steps(least..=most)))
    }

    fn draws<P>(&self, selection: &Selection<P>) -> analysis::Draws<P> {
        self.count.map_or_else(|| selection.list(), |count| selection.sample(count, self.seed))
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
    progress: Callback<'py>,
) -> PyResult<Draws> {
    let (filter, each) = (wish.filter().or_raise()?, parsed(&wish.each).or_raise()?);
    let parts = handle.get().study(handle.py(), "selecting", &progress, |tables, monitor| {
        let game = game_of(wish.is_zuma);
        let filters = each.map_or(Ok(vec![(0, filter)]), |by| tables.split(game, &filter, by))?;
        filters.iter().map(|(_, it)| Ok(wish.draws(&tables.select(game, it, monitor)?))).collect()
    })?;
    Ok(Draws { handle: handle.unbind(), play: rule_of_play(wish.misere), parts })
}

type Drawn = ((String, Option<String>), Answer);

#[pymethods]
impl Draws {
    /// Up to `most` positions with their answers, and none only at the end.
    fn take(&mut self, py: Python<'_>, most: usize) -> PyResult<Vec<Drawn>> {
        let (handle, parts, play) = (self.handle.get(), &mut self.parts, self.play);
        let tables = handle.tables()?;
        Task::new(py).run_on_threads(handle.threads, |watch| {
            let query = tables.query().play(play).cancel_on(&watch.cancel);
            while let Some(mut part) = parts.pop_front().map(|it| it.cancel_on(&watch.cancel)) {
                let drawn: Vec<Question> = part.by_ref().take(most).collect::<Result<_>>()?;
                if !drawn.is_empty() {
                    parts.push_front(part);
                    let rows = query.rows(&drawn);
                    return rows
                        .map(|row| row.map(|it| (it.position.written(), fields(&it))))
                        .collect();
                }
            }
            Ok(Vec::new())
        })
    }
}
