//! Listing and sampling.

use crate::errors::OrRaise;
use crate::handle::{Handle, Limits};
use crate::queries::{Answer, Method, fields, rule_of_play};
use crate::task::{Callback, Task};
use flipzuma::analysis::{self, Filter, Selection};
use flipzuma::rows::Detail;
use flipzuma::{Cancel, Error, Question, Result};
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

enum Part {
    Flip(analysis::Draws<flipzuma::flip::Board>),
    Zuma(analysis::Draws<flipzuma::zuma::Position>),
}

impl Part {
    fn cancel_on(self, cancel: &Cancel) -> Self {
        match self {
            Self::Flip(draws) => Self::Flip(draws.cancel_on(cancel)),
            Self::Zuma(draws) => Self::Zuma(draws.cancel_on(cancel)),
        }
    }

    fn take(&mut self, most: usize) -> Result<Vec<Question>> {
        match self {
            Self::Flip(draws) => draws.take(most).map(|it| it.map(Question::Flip)).collect(),
            Self::Zuma(draws) => draws.take(most).map(|it| it.map(Question::Zuma)).collect(),
        }
    }
}

/// The positions that are still to come.
#[pyclass(module = "flipzuma._native")]
pub struct Draws {
    handle: Py<Handle>,
    method: Method,
    /// One for each length or number of steps, or else just one.
    parts: VecDeque<Part>,
}

#[pyfunction]
pub fn select<'py>(
    handle: Bound<'py, Handle>,
    wish: Wish,
    progress: Callback<'py>,
) -> PyResult<Draws> {
    let (filter, each) = (wish.filter().or_raise()?, parsed(&wish.each).or_raise()?);
    let parts = handle.get().study(handle.py(), "selecting", &progress, |tables, monitor| {
        let filters = match each {
            None => vec![(0, filter)],
            Some(by) if wish.is_zuma => tables.split_zuma(&filter, by)?,
            Some(by) => tables.split_flip(&filter, by)?,
        };
        let part = |(_, filter): &(usize, Filter)| match wish.is_zuma {
            true => tables.select_zuma(filter, monitor).map(|it| Part::Zuma(wish.draws(&it))),
            false => tables.select_flip(filter).map(|it| Part::Flip(wish.draws(&it))),
        };
        filters.iter().map(part).collect()
    })?;
    Ok(Draws { handle: handle.unbind(), method: Method::under(rule_of_play(wish.misere)), parts })
}

type Drawn = ((String, Option<String>), Answer);

#[pymethods]
impl Draws {
    /// Up to `most` positions with their answers, and none only at the end.
    fn take(&mut self, py: Python<'_>, most: usize) -> PyResult<Vec<Drawn>> {
        let (handle, parts, method) = (self.handle.get(), &mut self.parts, self.method);
        let tables = handle.tables()?;
        Task::new(py).run_on_threads(handle.threads, |watch| {
            let asker = method.asker(&tables, &watch.cancel);
            let answered =
                |it: &Question| Ok((it.written(), fields(&asker.row(it, Detail::default())?)));
            while let Some(mut part) = parts.pop_front().map(|it| it.cancel_on(&watch.cancel)) {
                if let drawn @ [_, ..] = &part.take(most)?[..] {
                    parts.push_front(part);
                    return drawn.iter().map(answered).collect();
                }
            }
            Ok(Vec::new())
        })
    }
}
