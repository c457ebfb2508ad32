//! What each run equals in every sum, as its canonical form proves.

use super::forms::{Form, Forms};
use std::ops::Add;
use std::sync::LazyLock;

/// Longer runs are taken as wild without a look. That can cost room, but no answer.
pub const LONGEST_TAMED: usize = 20;

/// Nim heaps of two, and perhaps one of one. Two heaps of one cancel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heaps {
    pub twos: usize,
    pub one: bool,
}

impl Add for Heaps {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { twos: self.twos + other.twos, one: self.one != other.one }
    }
}

/// A game that equals a run: some heaps, beside a wild run that is no longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equal {
    pub wild: Option<usize>,
    pub heaps: Heaps,
}

static EQUALS: LazyLock<Vec<Equal>> = LazyLock::new(prove);

/// Holds each run's form against those of the simpler sums.
fn prove() -> Vec<Equal> {
    let mut forms = Forms::new();
    let one = forms.game(vec![Form::ENDED]);
    let two = forms.game(vec![Form::ENDED, one]);
    let heaps = [(0, false, Form::ENDED), (0, true, one), (1, false, two)];
    let heaps = [&heaps[..], &[(1, true, forms.sum(two, one))]].concat();
    let (runs, mut equals) = (forms.runs(LONGEST_TAMED), Vec::<Equal>::new());
    for (run, &form) in runs.iter().enumerate() {
        let shorter = (0..run).filter(|&it| equals[it].wild == Some(it)).map(Some);
        let mut sums = [None].into_iter().chain(shorter).flat_map(|wild| {
            heaps
                .iter()
                .map(move |&(twos, one, it)| (Equal { wild, heaps: Heaps { twos, one } }, it))
        });
        let found = sums.find(|&(equal, heaps)| {
            forms.sum(equal.wild.map_or(Form::ENDED, |wild| runs[wild]), heaps) == form
        });
        equals.push(found.map_or(itself(run), |(equal, _)| equal));
    }
    equals
}

fn itself(run: usize) -> Equal {
    Equal { wild: Some(run), heaps: Heaps::default() }
}

/// The simplest known game that equals a run.
#[inline]
pub fn of_run(run: usize) -> Equal {
    EQUALS.get(run).copied().unwrap_or(itself(run))
}

pub fn is_wild(run: usize) -> bool {
    of_run(run).wild == Some(run)
}

/// A position with each run replaced by what it equals.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reduced {
    /// Shortest first.
    pub wild: Vec<usize>,
    pub heaps: Heaps,
}

impl Reduced {
    pub fn of(runs: impl IntoIterator<Item = usize>) -> Self {
        let mut reduced = Self::default();
        for equal in runs.into_iter().map(of_run) {
            reduced.wild.extend(equal.wild);
            reduced.heaps = reduced.heaps + equal.heaps;
        }
        reduced.wild.sort_unstable();
        reduced
    }

    /// The cells of the shortest board with its wild runs. A table of that limit covers it.
    pub fn cells(&self) -> usize {
        self.wild.iter().map(|run| run + 1).sum::<usize>().saturating_sub(1)
    }
}

/// What each move in a run leaves, with none twice.
pub fn moves_in(run: usize) -> Vec<Reduced> {
    let mut moves: Vec<_> = (0..run / 2).map(|left| Reduced::of([left, run - 2 - left])).collect();
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// The most [cells](Reduced::cells) of any position that play reaches from these runs. It can be
/// more than their own, as a move in a run that equals some heaps can leave a wild one.
pub fn most_cells_in_play(runs: impl IntoIterator<Item = usize>) -> usize {
    static HEAVIEST: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let mut heaviest: Vec<usize> = Vec::new();
        for run in 0..=LONGEST_TAMED {
            let after = (0..run / 2).map(|left| heaviest[left] + heaviest[run - 2 - left]);
            heaviest.push(after.fold(of_run(run).wild.map_or(0, |wild| wild + 1), usize::max));
        }
        heaviest
    });
    let weight = |run: usize| HEAVIEST.get(run).copied().unwrap_or(run + 1);
    runs.into_iter().map(weight).sum::<usize>().saturating_sub(1)
}
