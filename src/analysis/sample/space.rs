//! Numbered positions, and the ways to go through them.

use crate::error::{Error, Result};
use crate::query::Query;
use crate::query::question::Question;
use crate::query::rows::Row;
use crate::support::monitor::{Cancel, Monitor};
use crate::support::random::Shuffle;
use rayon::prelude::*;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The numbers that are looked at in one go, which bounds memory.
const BATCH: u128 = 1 << 18;
/// The numbers that a thread lists at a time. Each share reads its block of the table anew.
const NUMBERS_A_SHARE: usize = 1 << 15;
/// The rows that a thread answers at a time. A line, moves or a grade cost a thousand lookups.
const ROWS_A_SHARE: usize = 1 << 12;
const ROWS_WITH_GAMES_A_SHARE: usize = 1 << 3;

/// Numbers, of which each match of a filter has exactly one.
pub(super) trait Space: Send + Sync {
    type Position;

    /// How many numbers there are.
    fn size(&self) -> u128;

    /// How many of them are matches, if that is known.
    fn matches(&self) -> Option<u128>;

    /// For each of some ascending numbers, its position if that matches.
    fn resolve(
        &self,
        numbers: &[u128],
        monitor: Monitor<'_>,
    ) -> Result<Vec<Option<Self::Position>>>;
}

struct Converted<P, Q>(Arc<dyn Space<Position = P>>, fn(P) -> Q);

impl<P, Q> Space for Converted<P, Q> {
    type Position = Q;

    fn size(&self) -> u128 {
        self.0.size()
    }

    fn matches(&self) -> Option<u128> {
        self.0.matches()
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<Q>>> {
        Ok(self.0.resolve(numbers, monitor)?.into_iter().map(|it| it.map(self.1)).collect())
    }
}

/// Several spaces, whose numbers follow each other.
struct Chained<P>(Vec<Selection<P>>);

impl<P: Send> Space for Chained<P> {
    type Position = P;

    fn size(&self) -> u128 {
        self.0.iter().map(Selection::size).sum()
    }

    fn matches(&self) -> Option<u128> {
        self.0.iter().map(Selection::count).sum()
    }

    fn resolve(&self, mut numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<P>>> {
        let (mut resolved, mut first) = (Vec::new(), 0);
        for Selection(space) in &self.0 {
            let own;
            (own, numbers) =
                numbers.split_at(numbers.partition_point(|&it| it < first + space.size()));
            resolved
                .extend(space.resolve(&Vec::from_iter(own.iter().map(|it| it - first)), monitor)?);
            first += space.size();
        }
        Ok(resolved)
    }
}

/// The positions that match a [`Filter`](super::Filter), ready to be listed or sampled.
#[derive(Clone)]
pub struct Selection<P>(Arc<dyn Space<Position = P>>);

impl<P: Send> Selection<P> {
    pub(super) fn new(space: impl Space<Position = P> + 'static) -> Self {
        Self(Arc::new(space))
    }

    /// The same positions in another form.
    pub(super) fn map<Q: Send + 'static>(self, convert: fn(P) -> Q) -> Selection<Q>
    where
        P: 'static,
    {
        Selection::new(Converted(self.0, convert))
    }

    pub(super) fn chained(selections: Vec<Self>) -> Self
    where
        P: 'static,
    {
        Self::new(Chained(selections))
    }

    /// How many numbers a list looks at.
    pub(super) fn size(&self) -> u128 {
        self.0.size()
    }

    pub(super) fn count_by_listing(&self, monitor: Monitor<'_>) -> Result<u128> {
        self.count_up_to(u64::MAX, monitor).map(u128::from)
    }

    /// How many positions match, but no more than `most`.
    pub(super) fn count_up_to(&self, most: u64, monitor: Monitor<'_>) -> Result<u64> {
        if let Some(count) = self.count() {
            return Ok(count.min(most.into()) as u64);
        }
        let mut draws = self.first(most);
        while draws.next_batch(usize::MAX).transpose()?.is_some() {
            monitor.advance(draws.drawn as f64 / self.size() as f64)?;
        }
        Ok(draws.given)
    }

    /// How many positions match, if that is known without listing them.
    pub fn count(&self) -> Option<u128> {
        self.0.matches()
    }

    /// The [`count`](Self::count) if it is known, or else an estimate of it from a sample.
    pub fn estimate(&self) -> Result<u128> {
        let size = self.0.size();
        if let Some(count) = self.count() {
            return Ok(count);
        }
        let draws = size.clamp(1, 1 << 15);
        let hits =
            draw(&*self.0, &Shuffle::new(size, 0), 0..draws.min(size), Monitor::default())?.len();
        Ok(size / draws * hits as u128)
    }

    /// Every match, once.
    pub fn list(&self) -> Draws<P> {
        self.first(u64::MAX)
    }

    pub(super) fn first(&self, wanted: u64) -> Draws<P> {
        self.draws(None, wanted)
    }

    /// Piece `index` of the [`list`](Self::list), when that is cut into `count` of about equal work.
    ///
    /// # Errors
    /// [`Error::BadInput`] unless `index` is less than `count`.
    pub fn shard(&self, index: u32, count: u32) -> Result<Draws<P>> {
        if index >= count {
            return Err(Error::bad_input(format!(
                "there is no shard {index} of {count}; they count from 0"
            )));
        }
        let (each, extra) = (self.size() / u128::from(count), self.size() % u128::from(count));
        let start = |index: u32| each * u128::from(index) + extra.min(index.into());
        Ok(Draws { places: start(index)..start(index + 1), ..self.list() })
    }

    /// Up to `wanted` distinct matches, each as likely as any other. A seed gives the same ones on
    /// every machine and in every release, and a smaller sample is the start of a larger one.
    pub fn sample(&self, wanted: u64, seed: u64) -> Draws<P> {
        self.draws(Some(Shuffle::new(self.0.size(), seed)), wanted)
    }

    fn draws(&self, shuffle: Option<Shuffle>, wanted: u64) -> Draws<P> {
        let (space, ready) = (Arc::clone(&self.0), Vec::new().into_iter());
        let places = 0..self.size();
        Draws { space, shuffle, places, wanted, given: 0, drawn: 0, ready, cancel: Cancel::new() }
    }
}

/// Positions from a [`Selection`]. After an error there are no more.
pub struct Draws<P> {
    space: Arc<dyn Space<Position = P>>,
    /// `None` to take the numbers in order.
    shuffle: Option<Shuffle>,
    /// The places in that order which are still to be drawn.
    places: Range<u128>,
    wanted: u64,
    given: u64,
    drawn: u128,
    ready: std::vec::IntoIter<P>,
    cancel: Cancel,
}

impl<P: Send> Draws<P> {
    /// Ends with [`Cancelled`](crate::Error::Cancelled) once `cancel` is signalled. Where matches
    /// are rare, the wait for the next one can be long.
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Goes on past the end of a sample, as a larger one would.
    pub(crate) fn more(&mut self, count: usize) -> Result<Vec<P>> {
        self.wanted += count as u64;
        self.collect()
    }

    /// Up to `most` positions, and `None` at the end. There may be none, so that the wait is short.
    pub fn next_batch(&mut self, most: usize) -> Option<Result<Vec<P>>> {
        if let Err(error) = self.get_ready()? {
            return Some(Err(error));
        }
        let most = most.min((self.wanted - self.given).try_into().unwrap_or(usize::MAX));
        let batch = match most < self.ready.len() {
            true => Vec::from_iter(self.ready.by_ref().take(most)),
            false => std::mem::take(&mut self.ready).collect(),
        };
        self.given += batch.len() as u64;
        Some(Ok(batch))
    }

    /// Draws once more if no position is waiting. `None` at the end.
    fn get_ready(&mut self) -> Option<Result<()>> {
        let is_waiting = self.ready.len() > 0;
        if self.given == self.wanted || !is_waiting && self.places.is_empty() {
            return None;
        }
        if !is_waiting {
            match self.draw_more() {
                Ok(batch) => self.ready = batch.into_iter(),
                Err(error) => {
                    self.wanted = self.given;
                    return Some(Err(error));
                }
            }
        }
        Some(Ok(()))
    }

    /// Draws about as many numbers as the matches that are still wanted will take.
    fn draw_more(&mut self) -> Result<Vec<P>> {
        let monitor = Monitor::default().cancel_on(&self.cancel);
        monitor.check()?;
        let draws_a_match = (self.drawn + 1).div_ceil(u128::from(self.given) + 1);
        let count = u128::from(self.wanted - self.given).saturating_mul(draws_a_match);
        let draws =
            self.places.start..self.places.end.min(self.places.start + count.clamp(8, BATCH));
        (self.places.start, self.drawn) = (draws.end, self.drawn + draws.end - draws.start);
        match &self.shuffle {
            Some(shuffle) => draw(&*self.space, shuffle, draws, monitor),
            None => list(&*self.space, draws, monitor),
        }
    }
}

impl Draws<Question> {
    /// Answers the [next batch](Self::next_batch) on all threads. Each hands its share of the rows
    /// to `digest`, and the results come in order.
    pub fn answer_next<T: Send>(
        &mut self,
        query: Query<'_>,
        most: usize,
        digest: impl Fn(Vec<Row>) -> T + Sync,
    ) -> Option<Result<Vec<T>>> {
        let share = if query.plays_games() { ROWS_WITH_GAMES_A_SHARE } else { ROWS_A_SHARE };
        let batch = self.next_batch(most.min(32 * share * rayon::current_num_threads()))?;
        let answer = |share: &[Question]| {
            let mut rows = Vec::with_capacity(share.len());
            query.rows(share).try_for_each(|row| row.map(|row| rows.push(row)))?;
            Ok(digest(rows))
        };
        Some(batch.and_then(|batch| batch.par_chunks(share).map(answer).collect()))
    }
}

impl<P: Send> Iterator for Draws<P> {
    type Item = Result<P>;

    fn next(&mut self) -> Option<Result<P>> {
        loop {
            if let Err(error) = self.get_ready()? {
                return Some(Err(error));
            }
            if let Some(position) = self.ready.next() {
                self.given += 1;
                return Some(Ok(position));
            }
        }
    }
}

/// The matches among some numbers, in order.
fn list<P: Send>(
    space: &dyn Space<Position = P>,
    numbers: Range<u128>,
    monitor: Monitor<'_>,
) -> Result<Vec<P>> {
    let share = |&first: &u128| {
        let numbers = Vec::from_iter(first..numbers.end.min(first + NUMBERS_A_SHARE as u128));
        space.resolve(&numbers, monitor)
    };
    let firsts = Vec::from_iter(numbers.clone().step_by(NUMBERS_A_SHARE));
    let shares: Vec<Vec<Option<P>>> = firsts.par_iter().map(share).collect::<Result<_>>()?;
    let mut matches = Vec::with_capacity(shares.iter().map(Vec::len).sum());
    shares.into_iter().for_each(|share| matches.extend(share.into_iter().flatten()));
    Ok(matches)
}

/// The matches among some draws, in the order drawn.
fn draw<P>(
    space: &dyn Space<Position = P>,
    shuffle: &Shuffle,
    draws: Range<u128>,
    monitor: Monitor<'_>,
) -> Result<Vec<P>> {
    let mut drawn: Vec<(u128, usize)> = draws.map(|draw| shuffle.get(draw)).zip(0..).collect();
    drawn.sort_unstable();
    let (numbers, places): (Vec<u128>, Vec<usize>) = drawn.into_iter().unzip();
    let resolved = places.into_iter().zip(space.resolve(&numbers, monitor)?);
    let mut matches: Vec<_> =
        resolved.filter_map(|(place, position)| Some((place, position?))).collect();
    matches.sort_unstable_by_key(|&(place, _)| place);
    Ok(matches.into_iter().map(|(_, position)| position).collect())
}

impl<P> fmt::Debug for Selection<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Selection").field("count", &self.0.matches()).finish_non_exhaustive()
    }
}

impl<P> fmt::Debug for Draws<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Draws").field("given", &self.given).finish_non_exhaustive()
    }
}
