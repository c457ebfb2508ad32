//! Numbers the multisets of some lengths of run, weight by weight.
//!
//! A run weighs its length plus one. Within a weight, multisets are in dictionary order of their
//! runs, longest first.

/// A multiset's weight, and its number among those of that weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub weight: usize,
    pub number: u64,
}

pub struct Multisets {
    /// For each weight and cap, the multisets of that weight whose runs are shorter than the cap.
    shorter: Vec<u64>,
    caps: usize,
}

/// Stands for no run in [`Multisets::place_with`].
pub const NO_RUN: usize = 0;

impl Multisets {
    pub fn new(max_weight: usize, has_run: impl Fn(usize) -> bool) -> Self {
        let caps = max_weight + 1;
        let mut shorter = vec![0; caps * caps];
        // The cap of 0 counts nothing even at weight 0, so that `NO_RUN` adds nothing to a number.
        shorter[1..caps].fill(1);
        for weight in 1..=max_weight {
            for run in 0..max_weight {
                let rest = weight.checked_sub(run + 1).filter(|_| has_run(run));
                let with_run = rest.map_or(0, |rest| shorter[rest * caps + run + 1]);
                shorter[weight * caps + run + 1] = shorter[weight * caps + run] + with_run;
            }
        }
        Self { shorter, caps }
    }

    #[inline(always)]
    fn shorter(&self, weight: usize, cap: usize) -> u64 {
        self.shorter[weight * self.caps + cap]
    }

    /// How many multisets have this weight.
    pub fn count(&self, weight: usize) -> u64 {
        self.shorter(weight, self.caps - 1)
    }

    /// `runs` come shortest first.
    #[inline]
    pub fn place(&self, runs: &[usize]) -> Place {
        self.place_with(runs, [NO_RUN; 2])
    }

    /// The place of `runs` together with two more, the shorter first. It has no branch but the
    /// loop's own, as a build calls it for every move.
    #[inline(always)]
    pub fn place_with(&self, runs: &[usize], [one, other]: [usize; 2]) -> Place {
        let weight_if = |is_there: bool, run: usize| usize::from(is_there) * (run + 1);
        let [one_weight, other_weight] = [one, other].map(|run| weight_if(run != NO_RUN, run));
        let (mut up_to_one, mut up_to_other) = (one_weight, one_weight + other_weight);
        let (mut weight, mut number) = (0, 0);
        for &run in runs {
            weight += run + 1;
            let before =
                usize::from(one < run) * one_weight + usize::from(other < run) * other_weight;
            number += self.shorter(weight + before, run);
            up_to_one += weight_if(run <= one, run);
            up_to_other += weight_if(run <= other, run);
        }
        number += self.shorter(up_to_one, one) + self.shorter(up_to_other, other);
        Place { weight: weight + one_weight + other_weight, number }
    }

    /// Sets `runs` to the multiset at a place, shortest first.
    pub fn runs_at(&self, Place { mut weight, mut number }: Place, runs: &mut Vec<usize>) {
        runs.clear();
        while weight > 0 {
            let counts = &self.shorter[weight * self.caps..][..=weight];
            let longest = counts.partition_point(|&count| count <= number) - 1;
            number -= counts[longest];
            weight -= longest + 1;
            runs.push(longest);
        }
        runs.reverse();
    }
}
