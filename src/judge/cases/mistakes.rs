//! Solvers with the mistakes that people make, and the cases that expose each of them.

use super::Case;
use super::zuma::SLOW;
use crate::error::Result;
use crate::flip;
use crate::judge::Problem;
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use crate::zuma::Position;
use ahash::HashMap;
use rayon::prelude::*;
use std::cmp::Reverse;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flaw {
    None,
    RemembersBoardsOnly,
    PlaysHandInOrder,
    MayStopCascade,
    HasNoCascade,
    RemovesJustThree,
    TakesFirstWin,
    KeepsPlayedBalls,
}

const ZUMA_FLAWS: [(Flaw, &str); 7] = [
    (
        Flaw::RemembersBoardsOnly,
        "One board arises with different hands, so a memo that leaves the hand out of its key is wrong.",
    ),
    (
        Flaw::PlaysHandInOrder,
        "The balls must be played in another order than that of the sorted hand.",
    ),
    (
        Flaw::MayStopCascade,
        "It would be won, or won sooner, if a run of three could be left standing.",
    ),
    (Flaw::HasNoCascade, "The win needs a cascade."),
    (Flaw::RemovesJustThree, "A run of four must vanish whole."),
    (Flaw::TakesFirstWin, "The first win that a depth-first search finds is not the shortest."),
    (Flaw::KeepsPlayedBalls, "It would be won, or won sooner, if a ball could be played twice."),
];

/// A wrong guess at who wins a Flip board, from the lengths of its runs.
type Guess = fn(&[usize]) -> bool;

const FLIP_GUESSES: [(Guess, &str); 4] = [
    (
        |runs| runs.iter().map(|run| run / 2).sum::<usize>() % 2 == 1,
        "The winner does not follow from the count of pairs.",
    ),
    (
        |runs| runs.iter().filter(|&&run| flip::grundy::of_run(run).wins()).count() % 2 == 1,
        "The runs' Grundy values decide it, and not just whether each run alone is won.",
    ),
    (
        |runs| runs.iter().max().is_some_and(|&run| flip::grundy::of_run(run).wins()),
        "The longest run alone gives the other winner.",
    ),
    (
        |runs| {
            if let [run] = runs {
                run % 4 != 1
            } else {
                flip::Board::from_runs(runs.iter().copied()).grundy().wins()
            }
        },
        "It breaks the guess that just the runs of 4k + 1 pluses lose.",
    ),
];

/// The usual depth-first solution, on letters as people write it.
struct Solver {
    flaw: Flaw,
    known: HashMap<(Vec<u8>, Vec<u8>), Option<usize>>,
}

impl Solver {
    /// The steps that it finds, and the positions that it visits.
    fn run(flaw: Flaw, position: &Position, ascending: bool) -> (Option<usize>, usize) {
        let mut hand = position.hand.to_string().into_bytes();
        hand.sort_unstable_by_key(|&ball| if ascending { ball } else { !ball });
        let mut solver = Self { flaw, known: HashMap::default() };
        (solver.steps(position.board.to_string().as_bytes(), &hand), solver.known.len())
    }

    /// Removes the leftmost run of three or more, and says whether there was one.
    fn vanish(&self, row: &mut Vec<u8>) -> bool {
        let start = row.windows(3).position(|it| it[0] == it[1] && it[1] == it[2]);
        let most = if self.flaw == Flaw::RemovesJustThree { 3 } else { usize::MAX };
        let length = |start: usize| row[start..].iter().take_while(|&&it| it == row[start]).count();
        start
            .map(|start| start..start + length(start).min(most))
            .map(|run| row.drain(run))
            .is_some()
    }

    fn steps(&mut self, board: &[u8], hand: &[u8]) -> Option<usize> {
        if board.is_empty() || hand.is_empty() && self.flaw != Flaw::MayStopCascade {
            return board.is_empty().then_some(0);
        }
        let key = (
            board.to_vec(),
            if self.flaw == Flaw::RemembersBoardsOnly { Vec::new() } else { hand.to_vec() },
        );
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut later = board.to_vec();
        let resumes = self.flaw == Flaw::MayStopCascade && self.vanish(&mut later);
        let mut fewest = if resumes { self.steps(&later, hand) } else { None };
        for (at, &ball) in hand.iter().enumerate().filter(|&(at, ball)| !hand[..at].contains(ball))
        {
            let rest = match self.flaw {
                Flaw::PlaysHandInOrder => hand[at + 1..].to_vec(),
                Flaw::KeepsPlayedBalls => hand[..hand.len() - 1].to_vec(),
                _ => [&hand[..at], &hand[at + 1..]].concat(),
            };
            for gap in 0..board.len() {
                let left = gap.checked_sub(1).map(|left| board[left]);
                let is_worth_trying =
                    left != Some(ball) && (board[gap] == ball || left == Some(board[gap]));
                if is_worth_trying && (fewest.is_none() || self.flaw != Flaw::TakesFirstWin) {
                    let mut row = [&board[..gap], &[ball], &board[gap..]].concat();
                    while self.vanish(&mut row)
                        && !matches!(self.flaw, Flaw::MayStopCascade | Flaw::HasNoCascade)
                    {
                    }
                    fewest =
                        fewest.into_iter().chain(self.steps(&row, &rest).map(|it| it + 1)).min();
                }
            }
        }
        self.known.insert(key, fewest);
        fewest
    }
}

/// Solutions differ in the order that they try moves in, so a case must expose a flaw in two orders.
fn exposes(flaw: Flaw, case: &Case) -> bool {
    let Question::Zuma(position) = &case.question else { return false };
    let is_wrong = |ascending| Solver::run(flaw, position, ascending).0 != case.outcome.steps();
    // With more balls than this, such solvers take minutes.
    position.hand.len() <= 5 && is_wrong(true) && is_wrong(false)
}

/// The first `most` cases that `test` accepts, with a new reason.
fn first_where(
    cases: &[Case],
    most: usize,
    reason: &'static str,
    monitor: Monitor<'_>,
    test: impl Fn(&Case) -> bool + Sync,
) -> Result<Vec<Case>> {
    let (mut found, mut shares) = (Vec::new(), cases.chunks(64));
    while found.len() < most
        && let Some(share) = shares.next()
    {
        monitor.check()?;
        found.par_extend(
            share.par_iter().filter(|it| test(it)).map(|it| Case { reason, ..it.clone() }),
        );
    }
    Ok(found)
}

/// For each mistake, some of the shortest of `cases` that expose it: enough for a suite of `count`.
pub fn exposing_cases(
    problem: Problem,
    cases: &[Case],
    count: usize,
    monitor: Monitor<'_>,
) -> Result<Vec<Vec<Case>>> {
    let most = (count / 12).clamp(2, 16);
    match problem {
        Problem::NextBoards => Ok(Vec::new()),
        Problem::CanWin => {
            let defeats = |guess: Guess, case: &Case| match &case.question {
                Question::Flip(board) => {
                    guess(&Vec::from_iter(board.runs().map(|it| it.1))) != case.outcome.win()
                }
                _ => false,
            };
            FLIP_GUESSES
                .iter()
                .map(|&(guess, why)| {
                    first_where(cases, most, why, monitor, |it| defeats(guess, it))
                })
                .collect()
        }
        Problem::FewestSteps => {
            let mut kinds = vec![slowest(cases)];
            for (flaw, reason) in ZUMA_FLAWS {
                kinds.push(first_where(cases, most, reason, monitor, |it| exposes(flaw, it))?);
            }
            Ok(kinds)
        }
    }
}

/// The longest of the slow cases, by the positions that a right search visits.
fn slowest(cases: &[Case]) -> Vec<Case> {
    let visits = |case: &Case| match &case.question {
        Question::Zuma(it) if it.hand.len() <= 5 => Solver::run(Flaw::None, it, true).1,
        _ => 0,
    };
    let mut slow: Vec<Case> =
        cases.iter().rev().filter(|it| it.reason == SLOW).take(24).cloned().collect();
    slow.par_sort_by_cached_key(|case| Reverse(visits(case)));
    slow
}
