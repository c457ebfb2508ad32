//! The order of a table's entries.
//!
//! Wild runs are *short* or *long*. A *family* is the multisets with the same long runs, and its
//! members lie side by side, in order of their short runs. So one move in a long run leads from
//! a whole family into one other, and is worked out once. Families lie in *layers*, by the weight
//! of their long runs.

use super::equalities::is_wild;
use super::multisets::{Multisets, Place};
use std::ops::Range;

/// The least long run. Another value is another format.
pub const LONG: usize = 25;

pub struct Numbering {
    pub max_weight: usize,
    pub short: Multisets,
    pub long: Multisets,
    /// For each weight, the multisets of short runs that are lighter.
    lighter_short: Vec<u64>,
    layer_starts: Vec<u64>,
}

fn running_totals(counts: impl Iterator<Item = u64>) -> Vec<u64> {
    let add = |total: &mut u64, count: u64| {
        *total += count;
        Some(*total)
    };
    [0].into_iter().chain(counts).scan(0, add).collect()
}

impl Numbering {
    /// For the multisets that fit a board of `max_len` cells.
    pub fn new(max_len: usize) -> Self {
        let max_weight = max_len + 1;
        let short = Multisets::new(max_weight, |run| run < LONG && is_wild(run));
        let long = Multisets::new(max_weight, |run| run >= LONG);
        let lighter_short = running_totals((0..=max_weight).map(|weight| short.count(weight)));
        let layer = |weight: usize| long.count(weight) * lighter_short[max_weight - weight + 1];
        let layer_starts = running_totals((0..=max_weight).map(layer));
        Self { max_weight, short, long, lighter_short, layer_starts }
    }

    /// The number of entries.
    pub fn count(&self) -> u64 {
        self.layer_starts[self.max_weight + 1]
    }

    /// The ranks whose long runs have this weight.
    pub fn layer(&self, weight: usize) -> Range<u64> {
        self.layer_starts[weight]..self.layer_starts[weight + 1]
    }

    /// The members of each family in a layer.
    #[inline(always)]
    pub fn family_size(&self, layer: usize) -> u64 {
        self.lighter_short[self.max_weight - layer + 1]
    }

    /// The rank of a family's first member, which has no short run.
    #[inline(always)]
    pub fn family_start(&self, long: Place) -> u64 {
        self.layer_starts[long.weight] + long.number * self.family_size(long.weight)
    }

    /// Which member of a family has these short runs.
    #[inline]
    pub fn member(&self, short: Place) -> u64 {
        self.lighter_short[short.weight] + short.number
    }

    /// The short runs of that member, shortest first.
    pub fn short_runs(&self, member: u64) -> Vec<usize> {
        let weight = self.lighter_short.partition_point(|&lighter| lighter <= member) - 1;
        let mut runs = Vec::new();
        self.short
            .runs_at(Place { weight, number: member - self.lighter_short[weight] }, &mut runs);
        runs
    }

    /// The rank of some wild runs, shortest first, that fit the limit.
    #[inline]
    pub fn rank(&self, wild: &[usize]) -> u64 {
        let (short, long) = wild.split_at(wild.partition_point(|&run| run < LONG));
        self.family_start(self.long.place(long)) + self.member(self.short.place(short))
    }

    /// The wild runs of a rank, shortest first.
    pub fn runs(&self, rank: u64) -> Vec<usize> {
        let weight = self.layer_starts.partition_point(|&start| start <= rank) - 1;
        let (within, size) = (rank - self.layer_starts[weight], self.family_size(weight));
        let mut long = Vec::new();
        self.long.runs_at(Place { weight, number: within / size }, &mut long);
        [self.short_runs(within % size), long].concat()
    }
}
