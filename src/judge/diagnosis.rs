//! Recognises a wrong solver by its answers: as a pruning rule, or as one of the common bugs.
//!
//! A suspect must give the very answer that the solver gave. The solver is then asked about more
//! cases that the suspect gets wrong, and about some that it gets right.

use super::flawed::{Flaw, MOST_IN_HAND, Solver};
use super::{Case, Examinee, Problem, Suite};
use crate::error::Result;
use crate::flip::{self, Play};
use crate::outcome::Outcome;
use crate::query::expected::Expected;
use crate::query::question::Question;
use crate::support::as_text::serialize_as_text;
use crate::tablebase::Tablebase;
use crate::zuma::{Limits, Position, Rule, search};
use rayon::prelude::*;

/// How many cases after the failure are looked through, and how many of them are asked at most.
const CASES_SEEN: usize = 2000;
const PROBES: usize = 100;
/// One in so many of the cases that a suspect gets right is asked.
const SPREAD: usize = 40;
const LEAST_LIKENESS: f64 = 0.6;
/// On longer boards, the flawed solvers are slow.
const LONGEST_FOR_FLAWS: usize = 12;

/// A common bug of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`description` says what each is")]
pub enum Bug {
    OneStepTooMany,
    OneStepTooFew,
    LastBallUnplayed,
    NoCascade,
    RemovesOnlyThree,
    MemoForgetsHand,
    HandInOrder,
    FirstWin,
    KeepsPlayedBalls,
    SkipsLastPair,
    SkipsFirstPair,
    CountsPairs,
    LastMoveLoses,
}

serialize_as_text!(Bug, it => it.name());

impl Bug {
    /// Its name, such as `no-cascade`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What a solver with this bug does.
    pub const fn description(self) -> &'static str {
        match self {
            Self::OneStepTooMany => "is off by one, and counts a step too many",
            Self::OneStepTooFew => "is off by one, and counts a step too few",
            Self::LastBallUnplayed => "is off by one, and never plays the last ball of the hand",
            Self::NoCascade => "removes one run, and not those that form as the gap closes",
            Self::RemovesOnlyThree => "removes only three balls of a run of four",
            Self::MemoForgetsHand => "remembers boards without their hands",
            Self::HandInOrder => "plays the hand in just one order",
            Self::FirstWin => "gives the first win that it finds, and not the shortest",
            Self::KeepsPlayedBalls => "does not take the ball that it plays out of the hand",
            Self::SkipsLastPair => "is off by one, and never flips the last two cells",
            Self::SkipsFirstPair => "is off by one, and never flips the first two cells",
            Self::CountsPairs => "only counts whether the pairs are odd or even",
            Self::LastMoveLoses => "lets the player who cannot move win",
        }
    }

    /// In how many ways it is written. What some bugs answer depends on the order of the moves.
    fn styles(self) -> usize {
        match self {
            Self::MemoForgetsHand => 4,
            Self::HandInOrder | Self::FirstWin | Self::KeepsPlayedBalls => 2,
            _ => 1,
        }
    }

    /// `None` if the bug is one of another problem, or the case is too large to try it on.
    fn answer(self, style: usize, problem: Problem, case: &Case) -> Option<Expected> {
        match &case.question {
            Question::Zuma(position) => {
                self.steps(style, position, case.outcome.steps()).map(as_answer)
            }
            Question::Flip(board) if problem == Problem::CanWin => {
                self.wins(board).map(Expected::Win)
            }
            Question::Flip(board) => {
                let skipped = match self {
                    Self::SkipsFirstPair => 0,
                    Self::SkipsLastPair => board.len().saturating_sub(2),
                    _ => return None,
                };
                let moves = board.moves().filter(|it| it.index != skipped);
                Some(Expected::NextBoards(moves.map(|it| it.after).collect()))
            }
        }
    }

    fn wins(self, board: &flip::Board) -> Option<bool> {
        let wins = |cells: Option<&str>| Some(cells?.parse::<flip::Board>().ok()?.grundy().wins());
        match self {
            Self::SkipsFirstPair => wins(board.as_str().get(1..)),
            Self::SkipsLastPair => wins(board.as_str().get(..board.len().saturating_sub(1))),
            Self::CountsPairs => Some(board.runs().map(|it| it.1 / 2).sum::<usize>() % 2 == 1),
            Self::LastMoveLoses if board.len() <= 2 * LONGEST_FOR_FLAWS => {
                let answer = Tablebase::empty().flip().play(Play::Misere).answer(board);
                answer.ok().map(|it| it.outcome.win())
            }
            _ => None,
        }
    }

    fn steps(
        self,
        style: usize,
        position: &Position,
        right: Option<usize>,
    ) -> Option<Option<usize>> {
        let flaw = match self {
            Self::OneStepTooMany => return Some(right.map(|it| it + 1)),
            Self::OneStepTooFew => return Some(right.map(|it| it.saturating_sub(1))),
            Self::LastBallUnplayed => return Some(right.filter(|&it| it < position.hand.len())),
            Self::NoCascade => Flaw::HasNoCascade,
            Self::RemovesOnlyThree => Flaw::RemovesJustThree,
            Self::MemoForgetsHand if style < 2 => Flaw::RemembersBoardsOnly,
            Self::MemoForgetsHand => Flaw::RemembersDeadEnds,
            Self::HandInOrder => Flaw::PlaysHandInOrder,
            Self::FirstWin => Flaw::TakesFirstWin,
            Self::KeepsPlayedBalls => Flaw::KeepsPlayedBalls,
            _ => return None,
        };
        let is_quick =
            position.hand.len() <= MOST_IN_HAND && position.board.len() <= LONGEST_FOR_FLAWS;
        is_quick.then(|| Solver::run(flaw, position, style.is_multiple_of(2)).0)
    }
}

fn as_answer(steps: Option<usize>) -> Expected {
    Expected::Steps(Outcome::cleared_in(steps).signed_steps())
}

/// The wrong answer that a solver gave on the first of some cases.
pub struct Symptom<'a> {
    problem: Problem,
    cases: &'a [Case],
    got: Expected,
}

impl<'a> Symptom<'a> {
    pub fn new(suite: &'a Suite, failed: usize, got: Expected) -> Self {
        let cases = &suite.cases[failed..suite.cases.len().min(failed + CASES_SEEN)];
        Self { problem: suite.problem, cases, got }
    }

    /// The pruning rule that gives all of the solver's answers.
    pub fn rule(&self, solver: &mut dyn Examinee) -> Result<Option<Rule>> {
        // Within 20x5 no position tells `complete-run` from `own-colour`, and it is the common one.
        for rule in Rule::PRUNING.into_iter().rev() {
            let answers = |case: &Case| {
                let Question::Zuma(position) = &case.question else { return None };
                let small =
                    position.bits().filter(|it| it.board.len() <= Limits::DEFAULT.max_board());
                Some(as_answer(search::under(rule, &small?).ok()?.map(|line| line.len())))
            };
            if self.likeness(answers, solver)? == 1.0 {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    /// The bug that gives most of them. A bug's answers depend on the rest of the solution, so a
    /// few may differ.
    pub fn bug(&self, solver: &mut dyn Examinee) -> Result<Option<Bug>> {
        let (mut likeliest, mut least) = (None, LEAST_LIKENESS);
        for &bug in <Bug as strum::VariantArray>::VARIANTS {
            for style in 0..bug.styles() {
                let likeness =
                    self.likeness(|case| bug.answer(style, self.problem, case), solver)?;
                if likeness > least {
                    (likeliest, least) = (Some(bug), likeness);
                }
            }
        }
        Ok(likeliest)
    }

    /// The share of a suspect's wrong answers that the solver gives too, times that of its right ones.
    fn likeness(
        &self,
        suspect: impl Fn(&Case) -> Option<Expected> + Sync,
        solver: &mut dyn Examinee,
    ) -> Result<f64> {
        if !suspect(&self.cases[0]).is_some_and(|it| is_same(&it, &self.got)) {
            return Ok(0.0);
        }
        let probe = |(number, case): (usize, &'a Case)| {
            let answer = suspect(case)?;
            let is_wrong = !answer.agrees_with(&case.question, case.outcome);
            (is_wrong || number % SPREAD == 0).then_some((case, answer, is_wrong))
        };
        let (mut probes, numbered) = (Vec::new(), Vec::from_iter(self.cases.iter().enumerate()));
        for share in numbered.chunks(PROBES) {
            if probes.len() < PROBES {
                probes.par_extend(share.par_iter().copied().filter_map(probe));
            }
        }
        let given = solver.answers(&Vec::from_iter(probes.iter().map(|it| it.0.clone())))?;
        let share = |of_wrong: bool| {
            let asked = probes.iter().zip(&given).filter(|(probe, _)| probe.2 == of_wrong);
            let alike = asked.clone().filter(|(probe, given)| is_same(&probe.1, given));
            Some(alike.count() as f64 / asked.count() as f64).filter(|it| !it.is_nan())
        };
        Ok(if given.len() < probes.len() {
            0.0
        } else {
            share(true).unwrap_or(0.0) * share(false).unwrap_or(1.0)
        })
    }
}

/// A list of boards may be in any order.
fn is_same(one: &Expected, other: &Expected) -> bool {
    match (one, other) {
        (Expected::NextBoards(one), Expected::NextBoards(other)) => {
            one.len() == other.len() && one.iter().all(|it| other.contains(it))
        }
        _ => one == other,
    }
}
