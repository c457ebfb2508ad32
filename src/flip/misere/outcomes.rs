//! A whole table of misère outcomes, in memory.

use super::equalities::Reduced;
use super::numbering::Numbering;
use super::pattern::{Dictionary, Pattern};
use super::solve::{Lighter, Solver};
use crate::error::Result;
use crate::support::monitor::Monitor;

pub struct Outcomes {
    pub numbering: Numbering,
    pub dictionary: Dictionary,
    /// By rank. Each is in the dictionary.
    pub codes: Vec<u8>,
}

impl Outcomes {
    /// Solves every position of up to `max_len` cells, on this thread.
    pub fn compute(max_len: usize, monitor: Monitor<'_>) -> Result<Self> {
        let (numbering, mut dictionary) = (Numbering::new(max_len), Dictionary::default());
        let (solver, mut codes) = (Solver::new(&numbering), vec![0; numbering.count() as usize]);
        for layer in 0..=numbering.max_weight {
            let (solved, mut unsolved) = codes.split_at_mut(numbering.layer(layer).start as usize);
            let lighter = Lighter::new(solved, &dictionary);
            for families in solver.batches(layer) {
                monitor.check()?;
                let patterns = solver.solve(&lighter, layer, families);
                dictionary.encode(&patterns, unsolved)?;
                unsolved = &mut unsolved[patterns.len()..];
            }
        }
        Ok(Self { numbering, dictionary, codes })
    }

    pub fn max_len(&self) -> usize {
        self.numbering.max_weight - 1
    }

    /// `wild` comes shortest first, and fits the limit.
    #[inline]
    pub fn pattern(&self, wild: &[usize]) -> Pattern {
        self.dictionary.0[usize::from(self.codes[self.numbering.rank(wild) as usize])].0
    }

    /// Whether the player to move wins a position that fits the limit.
    pub fn wins(&self, position: &Reduced) -> bool {
        !self.pattern(&position.wild).loses_beside(position.heaps)
    }
}
