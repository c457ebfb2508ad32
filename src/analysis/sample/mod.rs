//! Lists or samples the positions that match a filter.
//!
//! Each filter becomes a [`Space`]: numbers, of which each match has exactly one. Listing takes
//! them in order. Sampling takes them in a shuffled order, so its draws are uniform and distinct.

pub mod flip;
mod wins;
pub mod zuma;

use crate::error::{Error, Result};
use crate::random::Shuffle;
use std::ops::RangeInclusive;

/// The numbers that are looked at in one go, which bounds memory.
const BATCH: u128 = 1 << 18;

/// What the positions to export have in common. Ranges include their ends.
#[derive(Clone, Debug)]
pub struct Filter {
    pub length: RangeInclusive<usize>,
    pub hand_size: RangeInclusive<usize>,
    pub steps: Option<RangeInclusive<usize>>,
    pub win: Option<bool>,
    /// Only lost positions that one ball or cell sets apart from a winnable one.
    pub near_miss: bool,
    /// One position for each symmetry class.
    pub reduced: bool,
}

impl Filter {
    fn takes_steps(&self, steps: usize) -> bool {
        self.steps.as_ref().is_none_or(|wanted| wanted.contains(&steps))
    }
}

pub trait Space {
    type Position;

    /// How many numbers there are.
    fn size(&self) -> u128;

    /// How many of them are matches, if that is known.
    fn matches(&self) -> Option<u128>;

    /// For each of some ascending numbers, its position if that matches.
    fn resolve(&self, numbers: &[u128]) -> Result<Vec<Option<Self::Position>>>;
}

/// Shows `found` every match once.
pub fn list<S: Space + ?Sized, E: From<Error>>(
    space: &S,
    mut found: impl FnMut(S::Position) -> Result<(), E>,
) -> Result<(), E> {
    let mut start = 0;
    while start < space.size() {
        let numbers: Vec<u128> = (start..space.size().min(start + BATCH)).collect();
        space.resolve(&numbers)?.into_iter().flatten().try_for_each(&mut found)?;
        start += BATCH;
    }
    Ok(())
}

/// The matches among some draws, in the order drawn.
fn draw<S: Space + ?Sized>(
    space: &S,
    shuffle: &Shuffle,
    draws: std::ops::Range<u128>,
) -> Result<Vec<S::Position>> {
    let mut drawn: Vec<(u128, usize)> = draws.map(|draw| shuffle.get(draw)).zip(0..).collect();
    drawn.sort_unstable();
    let (numbers, places): (Vec<u128>, Vec<usize>) = drawn.into_iter().unzip();
    let resolved = places.into_iter().zip(space.resolve(&numbers)?);
    let mut matches: Vec<_> =
        resolved.filter_map(|(place, position)| Some((place, position?))).collect();
    matches.sort_unstable_by_key(|&(place, _)| place);
    Ok(matches.into_iter().map(|(_, position)| position).collect())
}

/// Shows `found` up to `wanted` distinct matches, each as likely as any other. Returns how many.
pub fn sample<S: Space + ?Sized, E: From<Error>>(
    space: &S,
    wanted: u64,
    seed: u64,
    mut found: impl FnMut(S::Position) -> Result<(), E>,
) -> Result<u64, E> {
    let (shuffle, mut drawn, mut given) = (Shuffle::new(space.size(), seed), 0, 0);
    while given < wanted && drawn < space.size() {
        let draws_a_match = (drawn + 1).div_ceil(u128::from(given) + 1);
        let draws =
            (u128::from(wanted - given) * draws_a_match).clamp(64, BATCH).min(space.size() - drawn);
        for position in
            draw(space, &shuffle, drawn..drawn + draws)?.into_iter().take((wanted - given) as usize)
        {
            found(position)?;
            given += 1;
        }
        drawn += draws;
    }
    Ok(given)
}

/// About how many positions match, from a sample.
pub fn estimate<S: Space + ?Sized>(space: &S) -> Result<u128> {
    let draws = space.size().clamp(1, 1 << 15);
    let hits = draw(space, &Shuffle::new(space.size(), 0), 0..draws.min(space.size()))?.len();
    Ok(space.size() / draws * hits as u128)
}
