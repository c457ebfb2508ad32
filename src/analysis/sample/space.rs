//! Numbered positions, and the ways to go through them.

use crate::error::Result;
use crate::support::monitor::{Cancel, Monitor};
use crate::support::random::Shuffle;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The numbers that are looked at in one go, which bounds memory.
const BATCH: u128 = 1 << 18;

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

/// The positions that match a [`Filter`](super::Filter), ready to be listed or sampled.
#[derive(Clone)]
pub struct Selection<P>(Arc<dyn Space<Position = P>>);

impl<P> Selection<P> {
    pub(super) fn new(space: impl Space<Position = P> + 'static) -> Self {
        Self(Arc::new(space))
    }

    /// The same positions in another form.
    pub(super) fn map<Q: 'static>(self, convert: fn(P) -> Q) -> Selection<Q>
    where
        P: 'static,
    {
        Selection::new(Converted(self.0, convert))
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
        self.draws(None, u64::MAX)
    }

    /// Up to `wanted` distinct matches, each as likely as any other. A seed gives the same ones on
    /// every machine and in every release, and a smaller sample is the start of a larger one.
    pub fn sample(&self, wanted: u64, seed: u64) -> Draws<P> {
        self.draws(Some(Shuffle::new(self.0.size(), seed)), wanted)
    }

    fn draws(&self, shuffle: Option<Shuffle>, wanted: u64) -> Draws<P> {
        let (space, ready) = (Arc::clone(&self.0), Vec::new().into_iter());
        Draws { space, shuffle, wanted, given: 0, drawn: 0, ready, cancel: Cancel::new() }
    }
}

/// Positions from a [`Selection`]. After an error there are no more.
pub struct Draws<P> {
    space: Arc<dyn Space<Position = P>>,
    /// `None` to take the numbers in order.
    shuffle: Option<Shuffle>,
    wanted: u64,
    given: u64,
    drawn: u128,
    ready: std::vec::IntoIter<P>,
    cancel: Cancel,
}

impl<P> Draws<P> {
    /// Ends with [`Cancelled`](crate::Error::Cancelled) once `cancel` is signalled. Where matches
    /// are rare, the wait for the next one can be long.
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Draws about as many numbers as the matches that are still wanted will take.
    fn next_batch(&mut self) -> Result<Vec<P>> {
        let monitor = Monitor::default().cancel_on(&self.cancel);
        monitor.check()?;
        let draws_a_match = (self.drawn + 1).div_ceil(u128::from(self.given) + 1);
        let count = u128::from(self.wanted - self.given).saturating_mul(draws_a_match);
        let draws = self.drawn..self.space.size().min(self.drawn + count.clamp(8, BATCH));
        self.drawn = draws.end;
        match &self.shuffle {
            Some(shuffle) => draw(&*self.space, shuffle, draws, monitor),
            None => Ok(self
                .space
                .resolve(&Vec::from_iter(draws), monitor)?
                .into_iter()
                .flatten()
                .collect()),
        }
    }
}

impl<P> Iterator for Draws<P> {
    type Item = Result<P>;

    fn next(&mut self) -> Option<Result<P>> {
        while self.given < self.wanted {
            if let Some(position) = self.ready.next() {
                self.given += 1;
                return Some(Ok(position));
            }
            if self.drawn == self.space.size() {
                break;
            }
            match self.next_batch() {
                Ok(batch) => self.ready = batch.into_iter(),
                Err(error) => {
                    self.wanted = self.given;
                    return Some(Err(error));
                }
            }
        }
        None
    }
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
        out.debug_struct("Selection").field("count", &self.count()).finish_non_exhaustive()
    }
}

impl<P> fmt::Debug for Draws<P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Draws").field("given", &self.given).finish_non_exhaustive()
    }
}
