//! Numbers winnable Zuma positions: those of a table, or those that a rule gets wrong.

use super::{Criteria, Space};
use crate::analysis::audit::CanonicalWin;
use crate::analysis::extremes::needs_a_late_split;
use crate::error::Result;
use crate::support::monitor::Monitor;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::census::blocks::BlockCounts;
use crate::zuma::census::expand::{Expander, Wins};
use crate::zuma::census::hands::Hands;
use crate::zuma::colour::COLOURS;
use crate::zuma::index::plan::{PackedHand, Plan};
use crate::zuma::index::probe::Probe;
use crate::zuma::index::skeleton::Skeleton;
use crate::zuma::index::width::{WIDE, Width, by_width, most_runs};
use crate::zuma::{BitPosition, Limits, symmetry};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// How many numbers each position of a canonical skeleton gets.
fn images(skeleton: &Skeleton, filter: &Criteria) -> u64 {
    let paintings: usize =
        (0..skeleton.colours()).map(|used| filter.colours.saturating_sub(used)).product();
    let mirrors = if skeleton.own_mirror().is_some() { 1 } else { 2 };
    if filter.reduced { paintings.min(1) as u64 } else { paintings as u64 * mirrors }
}

/// One image of a position of a canonical skeleton. Where the skeleton has symmetries of its own,
/// several of its positions are one class, and a reduced list takes one of them.
fn image(
    skeleton: &Skeleton,
    position: Plan<WIDE>,
    number: u64,
    filter: &Criteria,
) -> Option<BitPosition> {
    let literal = skeleton.position(position);
    if !filter.reduced {
        return Some(symmetry::numbered_image(
            &literal,
            skeleton.colours(),
            filter.colours,
            number as usize,
        ));
    }
    let representative = symmetry::representative(&literal);
    if skeleton.colours() + 1 >= COLOURS && skeleton.own_mirror().is_none() {
        return Some(representative);
    }
    let Probe { singles, totals, .. } = Probe::of(&representative, Width::Wide);
    (totals.plan(singles, skeleton) == position).then_some(representative)
}

fn keeps_to_colours<const W: usize>(hand: PackedHand<W>, filter: &Criteria) -> bool {
    hand.in_colours(filter.colours) == hand
}

/// The smallest part of a table that holds every match.
pub(super) fn part(table: &ZumaTable, filter: &Criteria) -> Limits {
    table.limits.at_most(*filter.length.end(), *filter.hand_size.end())
}

/// The winnable positions of a table that match a filter.
pub(super) fn winnable(
    table: &Arc<ZumaTable>,
    filter: Criteria,
    monitor: Monitor<'_>,
) -> Result<Box<dyn Space<Position = BitPosition>>> {
    by_width!(table.width, W => Ok(Box::new(Winnable::<W>::new(table, filter, monitor)?)))
}

struct Winnable<const W: usize> {
    table: Arc<ZumaTable>,
    filter: Criteria,
    hands: Hands<W>,
    /// For each word of a set of hands, those that keep to the colours.
    allowed_hands: Vec<u64>,
    /// Each block that has matches, with the first of their numbers.
    blocks: Vec<(usize, u64)>,
    size: u64,
}

impl<const W: usize> Winnable<W> {
    fn new(table: &Arc<ZumaTable>, filter: Criteria, monitor: Monitor<'_>) -> Result<Self> {
        let limits = part(table, &filter);
        let hands = Hands::up_to(limits.max_hand());
        let allowed = |word: usize| {
            hands
                .members(word, u64::MAX)
                .enumerate()
                .fold(0, |bits, (at, hand)| bits | u64::from(keeps_to_colours(hand, &filter)) << at)
        };
        let allowed_hands = (0..hands.words()).map(allowed).collect();
        let mut space = Self {
            table: Arc::clone(table),
            filter,
            hands,
            allowed_hands,
            blocks: Vec::new(),
            size: 0,
        };
        for (block, count) in space.count_blocks(monitor)?.into_iter().enumerate() {
            space.blocks.extend((count > 0).then_some((block, space.size)));
            space.size =
                space.size.checked_add(count).ok_or_else(|| table.file.malformed(block))?;
        }
        Ok(space)
    }

    /// The matches in each block: from the table's own counts if those tell, or else by a pass.
    fn count_blocks(&self, monitor: Monitor<'_>) -> Result<Vec<u64>> {
        let (table, filter) = (&*self.table, &self.filter);
        monitor.advance(0.0)?;
        if filter.colours == COLOURS
            && let Some(stored) = table.block_counts()?
        {
            let sum = |(block, counts): (usize, &BlockCounts)| {
                let sum = counts.sum(table.limits, |length, size, steps| {
                    filter.takes_zuma_win(length, size, steps)
                });
                let sum = sum.ok_or_else(|| table.file.malformed(block))?;
                Ok(if filter.reduced { sum.canonical } else { sum.positions })
            };
            return stored.iter().enumerate().map(sum).collect();
        }
        let limits = part(table, filter);
        let longest = most_runs(limits.balls()).min(limits.max_board() as u32);
        let (blocks, done) = (table.blocks_with_runs(1..=longest), AtomicUsize::new(1));
        let count = |expander: &mut Expander<'_, W>, block: usize| {
            if !blocks.contains(&block) {
                return Ok(0);
            }
            monitor.advance(done.fetch_add(1, Ordering::Relaxed) as f64 / blocks.len() as f64)?;
            Ok(table
                .read_within(block, limits)?
                .skeletons()
                .map(|(key, plans)| self.count(expander, &key.skeleton(), plans))
                .sum())
        };
        (0..table.blocks()).into_par_iter().map_init(|| self.expander(), count).collect()
    }

    fn expander(&self) -> Expander<'_, W> {
        Expander::new(&self.hands, part(&self.table, &self.filter), self.table.instructions)
    }

    fn matching_hands(&self, wins: &Wins) -> u64 {
        let is_taken = self.filter.takes_zuma_win(wins.length, wins.hand_size, wins.steps);
        if is_taken { wins.hands & self.allowed_hands[wins.word] } else { 0 }
    }

    /// The numbers that a skeleton's matches take up.
    fn count(&self, expander: &mut Expander<'_, W>, skeleton: &Skeleton, plans: &[Plan<W>]) -> u64 {
        let mut count = 0;
        if self.filter.colours == COLOURS {
            let by_length = expander.count(skeleton, plans);
            for (length, by_steps) in by_length.iter().enumerate() {
                for (steps, by_size) in by_steps.iter().enumerate() {
                    // A size of 0 counts boards.
                    let sizes = (1..by_size.len())
                        .filter(|&it| self.filter.takes_zuma_win(length, it, steps));
                    count += sizes.map(|size| by_size[size]).sum::<u32>();
                }
            }
        } else if skeleton.colours() <= self.filter.colours {
            expander
                .expand(skeleton, plans, |wins| count += self.matching_hands(&wins).count_ones());
        }
        u64::from(count) * images(skeleton, &self.filter)
    }

    /// `wanted` are ascending numbers, counted from the block's first.
    fn resolve_block(
        &self,
        expander: &mut Expander<'_, W>,
        block: usize,
        wanted: &[u64],
    ) -> Result<Vec<Option<BitPosition>>> {
        let (mut found, mut passed) = (Vec::with_capacity(wanted.len()), 0);
        for (key, plans) in
            self.table.read_within(block, part(&self.table, &self.filter))?.skeletons()
        {
            let skeleton = key.skeleton();
            let images = images(&skeleton, &self.filter);
            let Some(&next) = wanted.get(found.len()) else { break };
            // With all colours, counting a skeleton takes far less than listing it.
            let is_counted = images == 0 || self.filter.colours == COLOURS;
            if is_counted
                && let end = passed + self.count(expander, &skeleton, plans)
                && end <= next
            {
                passed = end;
                continue;
            }
            expander.expand(&skeleton, plans, |wins: Wins| {
                let (hands, first) = (self.matching_hands(&wins), passed);
                passed += u64::from(hands.count_ones()) * images;
                while let Some(within) =
                    wanted.get(found.len()).filter(|&&it| it < passed).map(|it| it - first)
                {
                    let hand = self.hands.members(wins.word, hands).nth((within / images) as usize);
                    let position = hand.map(|hand| Plan::new(wins.singles, hand).widened());
                    found.push(
                        position.and_then(|it| image(&skeleton, it, within % images, &self.filter)),
                    );
                }
            });
        }
        if found.len() < wanted.len() {
            return Err(self
                .table
                .file
                .damaged(format!("block {block} holds fewer wins than its counts say")));
        }
        Ok(found)
    }
}

impl<const W: usize> Space for Winnable<W> {
    type Position = BitPosition;

    fn size(&self) -> u128 {
        self.size.into()
    }

    fn matches(&self) -> Option<u128> {
        (!self.filter.reduced).then_some(self.size())
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<BitPosition>>> {
        let (mut by_block, mut rest) = (Vec::new(), numbers);
        while let Some(&number) = rest.first() {
            let next = self.blocks.partition_point(|it| it.1 <= number as u64);
            let end = self.blocks.get(next).map_or(self.size, |it| it.1);
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|&it| it < end.into()));
            by_block.push((self.blocks[next - 1], own));
        }
        let resolve = |expander: &mut Expander<'_, W>,
                       ((block, first), numbers): ((usize, u64), &[u128])| {
            monitor.check()?;
            let wanted: Vec<u64> = numbers.iter().map(|&number| number as u64 - first).collect();
            self.resolve_block(expander, block, &wanted)
        };
        let by_block: Vec<Vec<_>> = by_block
            .into_par_iter()
            .map_init(|| self.expander(), resolve)
            .collect::<Result<_>>()?;
        Ok(by_block.concat())
    }
}

/// Wins that were found one by one, such as the failures of an audit, and that match a filter.
pub(super) struct Listed {
    filter: Criteria,
    wins: Vec<CanonicalWin>,
    /// The first number of each failure, and the size.
    starts: Vec<u64>,
    late_splits: Option<LateSplits>,
}

/// Which wins need a late pair split. That is found when a win is first drawn, and holds for all
/// of its images.
struct LateSplits {
    table: Arc<ZumaTable>,
    known: Vec<OnceLock<bool>>,
}

impl Listed {
    pub(super) fn new(mut wins: Vec<CanonicalWin>, filter: Criteria) -> Self {
        wins.retain(|it| {
            filter.takes_zuma_win(it.length.into(), it.hand_size.into(), it.steps.into())
                && keeps_to_colours(it.position.hand(), &filter)
                && it.key.skeleton().colours() <= filter.colours
        });
        let mut starts = vec![0];
        wins.iter().for_each(|it| {
            starts.push(starts[starts.len() - 1] + images(&it.key.skeleton(), &filter))
        });
        Self { filter, wins, starts, late_splits: None }
    }

    pub(super) fn needing_a_late_split(self, table: &Arc<ZumaTable>) -> Self {
        let known = vec![OnceLock::new(); self.wins.len()];
        Self { late_splits: Some(LateSplits { table: Arc::clone(table), known }), ..self }
    }

    fn is_taken(&self, at: usize) -> Result<bool> {
        let Some(LateSplits { table, known }) = &self.late_splits else { return Ok(true) };
        if let Some(&is_taken) = known[at].get() {
            return Ok(is_taken);
        }
        let is_taken = needs_a_late_split(table, &self.wins[at].literal())?;
        Ok(*known[at].get_or_init(|| is_taken))
    }
}

impl Space for Listed {
    type Position = BitPosition;

    fn size(&self) -> u128 {
        self.starts[self.wins.len()].into()
    }

    fn matches(&self) -> Option<u128> {
        let takes_all = self.late_splits.is_none() || self.wins.is_empty();
        (takes_all && !self.filter.reduced).then_some(self.size())
    }

    fn resolve(&self, numbers: &[u128], monitor: Monitor<'_>) -> Result<Vec<Option<BitPosition>>> {
        let position = |&number: &u128| {
            monitor.check()?;
            let at = self.starts.partition_point(|&start| start <= number as u64) - 1;
            let CanonicalWin { key, position, .. } = self.wins[at];
            let image =
                || image(&key.skeleton(), position, number as u64 - self.starts[at], &self.filter);
            Ok(self.is_taken(at)?.then(image).flatten())
        };
        numbers.par_iter().with_min_len(64).map(position).collect()
    }
}
