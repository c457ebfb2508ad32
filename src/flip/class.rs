//! Run classes: multisets of runs of two or more pluses, and their numbering.
//!
//! A run weighs its length plus one, for the minus that ends it. A class fits on a board of `n`
//! cells if it weighs `n + 1` at most, and every move makes it lighter.

use super::grundy::of_run;
use super::{Board, Nimber};
use std::ops::Range;

/// The longest board that a table can cover.
pub const MAX_LEN: usize = 100;
const MAX_WEIGHT: usize = MAX_LEN + 1;
const LIGHTEST_RUN: usize = 3;

/// The weights of a board's runs, heaviest first, and then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    weights: [u8; MAX_WEIGHT / LIGHTEST_RUN + 2],
    len: usize,
}

impl Class {
    const EMPTY: Self = Self { weights: [0; _], len: 0 };

    /// The board has [`MAX_LEN`] cells at most.
    pub fn of(board: &Board) -> Self {
        let mut class = Self::EMPTY;
        board.runs().for_each(|(_, len)| class.add_run(len));
        class
    }

    fn weights(&self) -> &[u8] {
        &self.weights[..self.len]
    }

    /// The lengths of the runs, longest first.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = usize> {
        self.weights().iter().map(|&weight| usize::from(weight) - 1)
    }

    #[inline]
    pub fn weight(&self) -> usize {
        self.weights().iter().map(|&weight| usize::from(weight)).sum()
    }

    pub fn grundy(&self) -> Nimber {
        self.runs().fold(Nimber::ZERO, |sum, run| sum ^ of_run(run))
    }

    /// Runs of fewer than two pluses allow no move, and are left out.
    #[inline]
    pub fn add_run(&mut self, len: usize) {
        if len + 1 < LIGHTEST_RUN {
            return;
        }
        let mut at = self.len;
        while at > 0 && usize::from(self.weights[at - 1]) <= len {
            self.weights[at] = self.weights[at - 1];
            at -= 1;
        }
        self.weights[at] = len as u8 + 1;
        self.len += 1;
    }

    /// Each different length of run, with the class that is left without one such run.
    pub fn choices(&self) -> impl Iterator<Item = (usize, Self)> {
        let first_of_length = |&at: &usize| at == 0 || self.weights[at] != self.weights[at - 1];
        (0..self.len).filter(first_of_length).map(|at| {
            let mut rest = *self;
            rest.weights.copy_within(at + 1..=self.len, at);
            rest.len -= 1;
            (usize::from(self.weights[at]) - 1, rest)
        })
    }

    /// In how many different orders the runs can stand.
    pub fn orders(&self) -> u128 {
        let (mut orders, mut placed) = (1_u64, 0);
        for alike in self.weights().chunk_by(|one, next| one == next) {
            for copies in 1..=alike.len() as u64 {
                placed += 1;
                orders = orders * placed / copies;
            }
        }
        orders.into()
    }
}

/// Numbers the classes by weight, and within a weight in dictionary order.
pub struct Ranking {
    /// `[weight][cap]`: the classes of that weight whose runs each weigh less than `cap`.
    lighter: Vec<[u32; MAX_WEIGHT + 2]>,
    /// For each weight, the number of its first class.
    starts: Vec<usize>,
}

impl Ranking {
    pub fn new(max_len: usize) -> Self {
        let (mut lighter, mut starts) = (vec![[1; MAX_WEIGHT + 2]], vec![0, 1]);
        for weight in 1..=max_len + 1 {
            let mut counts = [0; MAX_WEIGHT + 2];
            for heaviest in LIGHTEST_RUN..=MAX_WEIGHT {
                let rest = weight.checked_sub(heaviest).map_or(0, |it| lighter[it][heaviest + 1]);
                counts[heaviest + 1] = counts[heaviest] + rest;
            }
            starts.push(starts[weight] + counts[MAX_WEIGHT + 1] as usize);
            lighter.push(counts);
        }
        Self { lighter, starts }
    }

    /// The number of classes.
    pub fn count(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn of_weight(&self, weight: usize) -> Range<usize> {
        self.starts[weight]..self.starts[weight + 1]
    }

    #[inline]
    pub fn rank(&self, class: &Class) -> usize {
        let (mut weight, mut within) = (0, 0);
        for &run in class.weights().iter().rev() {
            weight += usize::from(run);
            within += self.lighter[weight][usize::from(run)];
        }
        self.starts[weight] + within as usize
    }

    pub fn class(&self, rank: usize) -> Class {
        let mut weight = self.starts.partition_point(|&start| start <= rank) - 1;
        let (mut within, mut class) = ((rank - self.starts[weight]) as u32, Class::EMPTY);
        while weight > 0 {
            let run = self.lighter[weight][..=weight].partition_point(|&count| count <= within) - 1;
            within -= self.lighter[weight][run];
            weight -= run;
            class.add_run(run - 1);
        }
        class
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_and_classes_correspond() {
        assert_eq!(Ranking::new(64).count(), 507_059);
        let ranking = Ranking::new(MAX_LEN);
        for rank in (0..3000).chain((0..ranking.count()).rev().step_by(9973)) {
            assert_eq!(ranking.rank(&ranking.class(rank)), rank);
        }
    }
}
