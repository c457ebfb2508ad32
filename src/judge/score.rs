//! How many cases of each kind a solver gets right.

use super::Case;
use serde::Serialize;

/// The result of going on past failures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The cases that were answered rightly.
    pub right: usize,
    /// All of the suite's cases.
    pub cases: usize,
    /// Those that were given up, after too many crashes or timeouts. They count as wrong.
    pub untried: usize,
    /// The same by the cases' reasons, in the order in which those first come.
    pub kinds: Vec<KindScore>,
}

/// The part of a [`Score`] for one kind of case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KindScore {
    /// What the cases are there to catch.
    pub reason: &'static str,
    /// Those that were answered rightly.
    pub right: usize,
    /// How many there are.
    pub cases: usize,
}

impl Score {
    /// `marks` says which of the first cases were answered rightly.
    pub(super) fn new(cases: &[Case], marks: &[bool]) -> Self {
        let mut kinds: Vec<KindScore> = Vec::new();
        for (number, &Case { reason, .. }) in cases.iter().enumerate() {
            let at = kinds.iter().position(|it| it.reason == reason).unwrap_or(kinds.len());
            kinds.extend((at == kinds.len()).then_some(KindScore { reason, right: 0, cases: 0 }));
            kinds[at].cases += 1;
            kinds[at].right += usize::from(marks.get(number) == Some(&true));
        }
        let right = kinds.iter().map(|it| it.right).sum();
        Self { right, cases: cases.len(), untried: cases.len() - marks.len(), kinds }
    }
}
