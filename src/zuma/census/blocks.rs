//! How many wins each block stands for, so that a sample can go straight to its blocks.

use super::expand::Expander;
use super::hands::HAND_SLOTS;
use super::{Cell, Census};
use crate::zuma::Limits;
use crate::zuma::index::page::Page;
use std::collections::BTreeMap;

/// The wins of one kind in one block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// Every literal position.
    pub positions: u64,
    /// Only those whose skeleton is canonical.
    pub canonical: u64,
}

/// A block's counts, as they are stored: the shortest length, and from there on two numbers for
/// each of [`kinds`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockCounts(pub Vec<u64>);

/// Each length, hand size and number of steps.
fn kinds(shortest: usize, limits: Limits) -> impl Iterator<Item = [usize; 3]> {
    let of_length = move |length| {
        (1..=limits.max_hand())
            .flat_map(move |size| (1..=size).map(move |steps| [length, size, steps]))
    };
    (shortest..=limits.max_board()).flat_map(of_length)
}

impl BlockCounts {
    /// Counts a block's page, for itself and for the census. `expander` is that of `limits`.
    pub fn of<const W: usize>(
        page: &Page<W>,
        limits: Limits,
        expander: &mut Expander<'_, W>,
    ) -> (Self, Census) {
        // No board is shorter than its skeleton.
        let shortest = page.skeletons().map(|(key, _)| key.runs() as usize).min().unwrap_or(1);
        let lengths = shortest.min(limits.max_board() + 1)..limits.max_board() + 1;
        // Skeletons with as many colours and as many images add up before anything is multiplied.
        let mut sums: BTreeMap<(usize, u32), Vec<[[u64; HAND_SLOTS]; HAND_SLOTS]>> =
            BTreeMap::new();
        for (key, plans) in page.skeletons() {
            let skeleton = key.skeleton();
            let counts = expander.count(&skeleton, plans);
            let sum = sums.entry((skeleton.colours(), skeleton.orbit()));
            let sum = sum.or_insert_with(|| vec![Default::default(); lengths.len()]);
            let counts = counts[lengths.clone()].as_flattened().as_flattened();
            for (sum, &count) in sum.as_flattened_mut().as_flattened_mut().iter_mut().zip(counts) {
                *sum += u64::from(count);
            }
        }
        let (mut numbers, mut census) = (vec![shortest as u64], Census::default());
        for [length, hand_size, steps] in kinds(shortest, limits) {
            let mut count = Count::default();
            for (&(colours, orbit), sum) in &sums {
                let by_size = sum[length - shortest][steps];
                count.canonical += by_size[hand_size];
                count.positions += by_size[hand_size] * u64::from(orbit);
                // The boards are counted under a hand size of 0, once for each number of steps.
                for hand_size in [hand_size].into_iter().chain((hand_size == steps).then_some(0)) {
                    let [length, size, steps, colours] =
                        [length, hand_size, steps, colours].map(|it| it as u8);
                    census.add_to(
                        Cell { length, hand_size: size, steps, colours },
                        by_size[hand_size] * u64::from(orbit),
                    );
                }
            }
            numbers.extend([count.positions, count.canonical]);
        }
        (Self(numbers), census)
    }

    /// The wins whose length, hand size and steps `takes` accepts. `None` if the counts are malformed.
    pub fn sum(
        &self,
        limits: Limits,
        takes: impl Fn(usize, usize, usize) -> bool,
    ) -> Option<Count> {
        let (&shortest, numbers) = self.0.split_first()?;
        let (mut counts, mut sum) = (numbers.chunks(2), Count::default());
        for [length, hand_size, steps] in kinds(usize::try_from(shortest).ok()?, limits) {
            let &[positions, canonical] = counts.next()? else { return None };
            if takes(length, hand_size, steps) {
                sum.positions = sum.positions.checked_add(positions)?;
                sum.canonical = sum.canonical.checked_add(canonical)?;
            }
        }
        counts.next().is_none().then_some(sum)
    }
}
