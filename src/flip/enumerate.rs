//! Solves every run class, lightest first, under both rules.

use super::class::{Class, Ranking};
use super::grundy;
use super::{Nimber, Play};
use crate::outcome::Outcome;
use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

/// A class's outcome under normal and misère play. In each byte the top bit is a win, and the
/// others are the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(pub [u8; 2]);

impl Entry {
    fn new(outcomes: [Outcome; 2]) -> Self {
        Self(outcomes.map(|it| u8::from(it.win()) << 7 | it.steps().unwrap_or(0)))
    }

    #[inline]
    pub fn outcome(self, play: Play) -> Outcome {
        let byte = self.0[play as usize];
        Outcome::new(byte >> 7 == 1, byte & 127)
    }
}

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
