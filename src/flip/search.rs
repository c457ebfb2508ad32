//! The searches that people write for problem 294, each under a budget.

use super::{Board, Play};
use crate::error::{Limit, Result};
use crate::outcome::Outcome;
use crate::support::budget::Budget;
use ahash::HashMap;

/// The positions that one search may visit.
pub const BUDGET: u64 = 20_000_000;
/// The longest board that a search takes, which bounds its depth.
pub const MAX_LEN: usize = 2_000;

/// How a search avoids repeating itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// It does not.
    Backtrack,
    /// It remembers each board.
    Memo,
    /// It remembers each multiset of runs. This one finds the steps too.
    Classes,
}

impl Method {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Backtrack => "backtrack",
            Self::Memo => "memo",
            Self::Classes => "classes",
        }
    }
}

/// A search, with what it remembers between questions.
pub struct Search<'a> {
    method: Method,
    play: Play,
    pub budget: Budget<'a>,
    boards: HashMap<Box<[u8]>, bool>,
    classes: HashMap<Box<[u16]>, (bool, u16)>,
}

impl<'a> Search<'a> {
    pub fn new(method: Method, play: Play, mut budget: Budget<'a>) -> Self {
        budget.begin(method.name(), BUDGET);
        let (boards, classes) = Default::default();
        Self { method, play, budget, boards, classes }
    }

    pub fn solve(&mut self, board: &Board) -> Result<Outcome> {
        if board.len() > MAX_LEN {
            let len = board.len();
            let cause =
                format!("the board has {len} cells, past the limit of {MAX_LEN} for a search");
            return Err(Limit::Size.passed(cause));
        }
        if self.method != Method::Classes {
            return self.wins(&mut board.as_str().as_bytes().to_vec()).map(Outcome::winner_only);
        }
        let mut runs: Vec<u16> = board.runs().map(|(_, len)| len as u16).collect();
        runs.sort_unstable();
        let (win, steps) = self.class_outcome(&runs)?;
        Ok(Outcome::new(win, steps.into()))
    }

    /// Stops at the first winning move, as the usual solutions do.
    fn wins(&mut self, cells: &mut [u8]) -> Result<bool> {
        // A long board counts as several positions, which bounds time and memory alike.
        self.budget.spend(1 + cells.len() as u64 / 65)?;
        if let Some(&known) = self.boards.get(cells) {
            return Ok(known);
        }
        let (mut stuck, mut win) = (true, false);
        for index in 1..cells.len() {
            if !win && cells[index - 1..=index] == *b"++" {
                stuck = false;
                cells[index - 1..=index].fill(b'-');
                win = !self.wins(cells)?;
                cells[index - 1..=index].fill(b'+');
            }
        }
        win |= stuck && self.play == Play::Misere;
        if self.method == Method::Memo {
            self.boards.insert((&*cells).into(), win);
        }
        Ok(win)
    }

    fn class_outcome(&mut self, runs: &[u16]) -> Result<(bool, u16)> {
        self.budget.spend(1 + runs.len() as u64 / 33)?;
        if let Some(&known) = self.classes.get(runs) {
            return Ok(known);
        }
        let (mut quickest_win, mut slowest_loss, mut after) = (None, None, Vec::new());
        for (at, &run) in
            runs.iter().enumerate().filter(|&(at, run)| !runs[..at].ends_with(&[*run]))
        {
            for left in 0..run / 2 {
                after.clear();
                after.extend_from_slice(runs);
                after.remove(at);
                for part in [left, run - 2 - left].into_iter().filter(|&part| part >= 2) {
                    after.insert(after.partition_point(|&other| other < part), part);
                }
                match self.class_outcome(&after)? {
                    (false, steps) => quickest_win = Some(steps.min(quickest_win.unwrap_or(steps))),
                    (true, steps) => slowest_loss = slowest_loss.max(Some(steps)),
                }
            }
        }
        let outcome = match (quickest_win, slowest_loss) {
            (Some(steps), _) => (true, steps + 1),
            (None, Some(steps)) => (false, steps + 1),
            (None, None) => (self.play == Play::Misere, 0),
        };
        self.classes.insert(runs.into(), outcome);
        Ok(outcome)
    }
}
