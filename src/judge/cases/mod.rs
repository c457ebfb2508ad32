//! Chooses the positions that a solver is tested on.
//!
//! Short positions are taken exhaustively, while that is cheap. Longer ones are drawn from the table
//! by kind, such as the wins that need a rare move, or the losses that are one ball from a win. Each
//! case keeps the reason for which it was chosen. A suite is a few of them, picked by running solvers
//! with common mistakes and keeping the cases that expose each.

mod demands;
mod exposing;
mod flip;
mod pool;
mod zuma;

use super::Problem;
use crate::error::{Error, Result};
use crate::leetcode;
use crate::outcome::Outcome;
use crate::query::expected::Expected;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::tablebase::{Scope, Tablebase};
use crate::zuma::{Limits, Palette};
use ahash::HashSet;

/// A position with its right answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The position.
    pub question: Question,
    /// Its outcome, under normal play in Flip.
    pub outcome: Outcome,
    /// What it is there to catch, as a sentence.
    pub reason: &'static str,
}

impl Case {
    pub(super) fn of(tables: &Tablebase, question: Question, reason: &'static str) -> Result<Self> {
        Ok(Self { outcome: tables.query().row(&question)?.outcome, question, reason })
    }

    /// What a right solver of `problem` returns.
    pub fn answer(&self, problem: Problem) -> Expected {
        match (&self.question, problem) {
            (Question::Zuma(_), _) => Expected::Steps(self.outcome.signed_steps()),
            (Question::Flip(board), Problem::NextBoards) => {
                Expected::NextBoards(board.moves().map(|next| next.after).collect())
            }
            (Question::Flip(_), _) => Expected::Win(self.outcome.win()),
        }
    }

    fn size(&self) -> (usize, usize) {
        match &self.question {
            Question::Flip(board) => (board.len(), 0),
            Question::Zuma(position) => (position.board.len(), position.hand.len()),
        }
    }
}

/// Distinct cases, and how they were chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suite {
    /// What the cases ask.
    pub problem: Problem,
    /// At least one. Those that a [`Choice`] makes come shortest first.
    pub cases: Vec<Case>,
    /// In words, what it has all of.
    pub exhaustive: String,
    /// In words, what it has a sample of.
    pub sampled: String,
}

impl Suite {
    /// A suite of the caller's own positions, in their order.
    ///
    /// # Errors
    /// [`Error::BadInput`] if there is none or one is of the other game, or why one has no answer.
    pub fn of(tables: &Tablebase, problem: Problem, questions: &[Question]) -> Result<Self> {
        let is_zuma = |it: &Question| matches!(it, Question::Zuma(_));
        if questions.is_empty()
            || questions.iter().any(|it| is_zuma(it) != (problem == Problem::FewestSteps))
        {
            return Err(Error::bad_input(format!(
                "a suite needs positions, all for problem {problem}"
            )));
        }
        let case = |it: &Question| Case::of(tables, it.clone(), "One of the given cases.");
        let cases = questions.iter().map(case).collect::<Result<_>>()?;
        Ok(Self { problem, cases, exhaustive: "nothing".into(), sampled: "the given cases".into() })
    }
}

/// Chooses cases for a problem.
///
/// ```
/// use flipzuma::judge::{Choice, Problem};
/// use flipzuma::{Monitor, Tablebase};
///
/// let choice = Choice::new(Problem::NextBoards).leetcode(true);
/// let suite = choice.compact(&Tablebase::empty(), 20, Monitor::default())?;
/// assert_eq!(suite.cases.len(), 20);
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Choice {
    problem: Problem,
    scope: Scope,
    leetcode: bool,
    palette: Palette,
    seed: u64,
}

impl Choice {
    /// All that the preferred table holds, in every colour, with the seed 0.
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            scope: Scope::default(),
            leetcode: false,
            palette: Palette::default(),
            seed: 0,
        }
    }

    /// The largest positions to choose.
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Whether to keep to LeetCode's limits too: 16x5 for problem 488, 60 cells and no run above 20
    /// for problem 294, and 500 cells for problem 293.
    pub fn leetcode(self, leetcode: bool) -> Self {
        Self { leetcode, ..self }
    }

    /// The colours of Zuma's boards and hands.
    pub fn colours(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// Another seed gives other colours and samples.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The scope that a table must cover. Problem 293 needs none.
    pub fn table_scope(&self) -> Option<Scope> {
        let cap = |given: Option<usize>, most: usize| {
            if self.leetcode { Some(given.unwrap_or(most).min(most)) } else { given }
        };
        (self.problem != Problem::NextBoards).then(|| Scope {
            max_misere: None,
            max_len: cap(self.scope.max_len, leetcode::CELLS_FOR_294),
            max_board: cap(self.scope.max_board, leetcode::BALLS),
            max_hand: cap(self.scope.max_hand, Limits::DEFAULT.max_hand()),
        })
    }

    /// About `size` cases to judge by: all the short ones, and samples of each kind beyond.
    ///
    /// # Errors
    /// [`Error::Missing`] if no table covers the scope, or why it is unreadable.
    pub fn thorough(&self, tables: &Tablebase, size: usize, monitor: Monitor<'_>) -> Result<Suite> {
        let scope = self.table_scope().unwrap_or_default();
        let mut suite = match self.problem {
            Problem::NextBoards => flip::next_boards(self.longest_for_293()?, size, self.seed),
            Problem::CanWin => {
                let (table, max_len) = tables.flip_part(scope)?;
                let longest_run = if self.leetcode { leetcode::RUN_FOR_294 } else { max_len };
                flip::can_win(table, max_len, longest_run, size, self.seed)?
            }
            Problem::FewestSteps => {
                let (table, limits) = tables.zuma_part(scope)?;
                zuma::suite(table, limits, self.palette, size, self.seed, monitor)?
            }
        };
        suite.cases.sort_by_key(Case::size);
        Ok(suite)
    }

    /// Just `count` cases, unless fewer exist, that catch as many kinds of mistake as they can.
    ///
    /// # Errors
    /// As for [`thorough`](Self::thorough).
    pub fn compact(&self, tables: &Tablebase, count: usize, monitor: Monitor<'_>) -> Result<Suite> {
        let all = self.thorough(tables, count.saturating_mul(2).max(6000), monitor)?.cases;
        let mut kinds = exposing::exposing_cases(self.problem, &all, count, monitor)?;
        let mut reasons: Vec<&str> = all.iter().map(|case| case.reason).collect();
        reasons.sort_unstable();
        reasons.dedup();
        let of_kind = |reason: &str| all.iter().filter(|it| it.reason == reason).cloned().collect();
        kinds.extend(reasons.into_iter().map(|reason| from_both_ends(of_kind(reason))));

        let (mut cases, mut seen) = (Vec::new(), HashSet::default());
        let mut kinds: Vec<_> = kinds.into_iter().map(Vec::into_iter).collect();
        while cases.len() < count.max(1) && kinds.iter().any(|kind| kind.len() > 0) {
            let round = kinds
                .iter_mut()
                .filter_map(|kind| kind.find(|it| seen.insert(it.question.clone())));
            cases.extend(round.take(count.max(1) - cases.len()));
        }
        cases.sort_by_key(Case::size);
        let sampled = format!("{} cases, each with its reason", cases.len());
        Ok(Suite { problem: self.problem, cases, exhaustive: "nothing".into(), sampled })
    }

    fn longest_for_293(&self) -> Result<usize> {
        let most = if self.leetcode { leetcode::CELLS_FOR_293 } else { usize::MAX };
        match self.scope.max_len.unwrap_or(leetcode::CELLS_FOR_293).min(most) {
            longest @ 1..=leetcode::CELLS_FOR_293 => Ok(longest),
            _ => Err(Error::bad_input(format!(
                "problem 293 has boards of 1 to {} cells",
                leetcode::CELLS_FOR_293
            ))),
        }
    }
}

/// The last, the first, the last but one and so on. Long cases catch more, and short ones explain more.
fn from_both_ends(cases: Vec<Case>) -> Vec<Case> {
    let (mut cases, mut from_back) = (cases.into_iter(), false);
    std::iter::from_fn(|| {
        from_back = !from_back;
        if from_back { cases.next_back() } else { cases.next() }
    })
    .collect()
}
