//! Solves every run class, lightest first, under both rules, and counts its boards.

use super::census::{Cell, Census, Layouts};
use super::class::{Class, Ranking};
use super::entry::Entry;
use super::grundy;
use super::{Nimber, Play};
use crate::outcome::Outcome;
use ahash::HashMap;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Appends the entries of one weight to those of all lighter classes.
pub fn solve_weight(ranking: &Ranking, weight: usize, entries: &mut Vec<Entry>) {
    extend::<true>(ranking, weight, entries);
}

fn extend<const GRUNDY: bool>(ranking: &Ranking, weight: usize, entries: &mut Vec<Entry>) {
    let ranks = ranking.of_weight(weight).into_par_iter().with_min_len(256);
    let solved: Vec<Entry> =
        ranks.map(|rank| solve::<GRUNDY>(&ranking.class(rank), ranking, entries)).collect();
    entries.extend(solved);
}

/// With `GRUNDY`, the values give the normal outcome, and a winner only weighs the moves to
/// value 0. Misère play has no such shortcut, and weighs every move.
fn solve<const GRUNDY: bool>(class: &Class, ranking: &Ranking, lighter: &[Entry]) -> Entry {
    let value = class.runs().fold(Nimber::ZERO, |sum, run| sum ^ grundy::of_run(run));
    let mut best: [Option<Outcome>; 2] = [None; 2];
    let mut weigh = |play: Play, outcome: Outcome| {
        let best = &mut best[play as usize];
        if best.is_none_or(|best| outcome.merit() > best.merit()) {
            *best = Some(outcome);
        }
    };
    for (run, rest) in class.choices() {
        for left in 0..run / 2 {
            let (mut after, right) = (rest, run - 2 - left);
            after.add_run(right);
            after.add_run(left);
            let entry = lighter[ranking.rank(&after)];
            weigh(Play::Misere, entry.outcome(Play::Misere).before_move(true));
            let normal = entry.outcome(Play::Normal).before_move(true);
            let change = grundy::of_run(run) ^ grundy::of_run(left) ^ grundy::of_run(right);
            if !GRUNDY {
                weigh(Play::Normal, normal);
            } else if !value.wins() || change == value {
                weigh(Play::Normal, Outcome::new(value.wins(), normal.steps().unwrap_or(0)));
            }
        }
    }
    Entry::new(
        Play::BOTH.map(|play| best[play as usize].unwrap_or(Outcome::new(play == Play::Misere, 0))),
    )
}

/// Adds the boards, of up to `max_len` cells, of the classes of one weight.
pub fn add_weight(
    census: &mut Census,
    ranking: &Ranking,
    weight: usize,
    entries: &[Entry],
    max_len: usize,
) {
    type Orders = HashMap<([u8; 2], usize), u128>;
    let count_class = |mut orders: Orders, rank: usize| {
        let class = ranking.class(rank);
        *orders.entry((entries[rank].0, class.runs().len())).or_default() += class.orders();
        orders
    };
    let ranks = ranking.of_weight(weight).into_par_iter().with_min_len(4096);
    let parts: Vec<Orders> = ranks.fold(Orders::default, count_class).collect();
    let mut by_outcome: BTreeMap<(bool, bool, u8, usize), u128> = BTreeMap::new();
    for ((entry, runs), orders) in parts.into_iter().flatten() {
        for play in Play::BOTH {
            let outcome = Entry(entry).outcome(play);
            let kind =
                (play == Play::Misere, outcome.win(), outcome.steps().unwrap_or(0) as u8, runs);
            *by_outcome.entry(kind).or_default() += orders;
        }
    }
    let layouts = Layouts::new(max_len);
    for ((misere, win, steps, runs), orders) in by_outcome {
        for length in weight.saturating_sub(1)..=max_len {
            let cell = Cell { misere, length: length as u8, win, steps };
            *census.entry(cell).or_default() += orders * layouts.count(runs, weight, length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_the_same_without_grundy_values() {
        let ranking = Ranking::new(64);
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for weight in 0..=65 {
            extend::<true>(&ranking, weight, &mut with);
            extend::<false>(&ranking, weight, &mut without);
        }
        assert_eq!(with.len(), ranking.count());
        assert!(with == without);
    }
}
