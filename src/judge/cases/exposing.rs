//! The cases that expose each of the mistakes that people make.

use super::Case;
use super::zuma::SLOW;
use crate::error::Result;
use crate::flip;
use crate::judge::Problem;
use crate::judge::flawed::{Flaw, MOST_IN_HAND, Solver};
use crate::query::question::Question;
use crate::support::monitor::Monitor;
use rayon::prelude::*;
use std::cmp::Reverse;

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

/// Solutions differ in the order that they try moves in, so a case must expose a flaw in two orders.
fn exposes(flaw: Flaw, case: &Case) -> bool {
    let Question::Zuma(position) = &case.question else { return false };
    let is_wrong = |ascending| Solver::run(flaw, position, ascending).0 != case.outcome.steps();
    position.hand.len() <= MOST_IN_HAND && is_wrong(true) && is_wrong(false)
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
        Question::Zuma(it) if it.hand.len() <= MOST_IN_HAND => Solver::run(Flaw::None, it, true).1,
        _ => 0,
    };
    let mut slow: Vec<Case> =
        cases.iter().rev().filter(|it| it.reason == SLOW).take(24).cloned().collect();
    slow.par_sort_by_cached_key(|case| Reverse(visits(case)));
    slow
}
