//! A set of puzzles that runs from the easiest to the hardest.
//!
//! Nearly all wins are long and hard, so a uniform sample would have no easy ones. A pool is drawn
//! evenly from each length and number of steps, and graded. The set then takes from it at equal steps
//! in the logarithm of the chance.

use super::sample::{Amount, Draws, Filter, Stratum};
use crate::error::{Limit, Result};
use crate::game::Game;
use crate::query::question::Question;
use crate::query::rows::{Detail, Row};
use crate::support::monitor::Monitor;
use crate::support::numbers::grouped;
use crate::tablebase::Tablebase;
use ahash::HashSet;
use rayon::prelude::*;

/// The pool has so many candidates for each puzzle, if there are enough.
const CHOICES: usize = 4;

/// The search for more ends once so many positions in a row have added none.
const PATIENCE: usize = 50_000;

/// What [`Tablebase::puzzles`] is to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleSet {
    /// How many puzzles.
    pub count: usize,
    /// Whether each must be [unique](crate::Grade::is_unique).
    pub unique: bool,
    /// Chooses them.
    pub seed: u64,
}

impl PuzzleSet {
    /// The most puzzles in a set.
    pub const MAX_COUNT: usize = 100_000;
}

impl Tablebase {
    /// Wins that match a filter, with their grades, from the easiest to the hardest by chance. No two
    /// boards are alike up to colours and the mirror. If it finds too few, it gives those.
    ///
    /// # Errors
    /// As for [`select`](Self::select), or [`OutOfRange`](crate::Error::OutOfRange) for too large a set.
    pub fn puzzles(
        &self,
        game: Game,
        filter: &Filter,
        set: PuzzleSet,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Row>> {
        if set.count > PuzzleSet::MAX_COUNT {
            let (count, most) = (grouped(set.count as u64), grouped(PuzzleSet::MAX_COUNT as u64));
            return Err(Limit::Size.passed(format!("{count} puzzles are past the limit of {most}")));
        }
        let query = self.query().play(filter.rule_of_play()).detail(Detail::default().grade(true));
        let (mut sources, wanted) =
            (self.sources(game, filter, set.seed, monitor.silent())?, CHOICES * set.count);
        let (mut pool, mut shapes) = (Vec::new(), HashSet::default());
        let mut fruitless = 0;
        while pool.len() < wanted && !sources.is_empty() && fruitless < PATIENCE {
            let share = (wanted - pool.len()).max(fruitless).div_ceil(sources.len());
            let drawn: Vec<Vec<Question>> =
                sources.par_iter_mut().map(|it| it.more(share)).collect::<Result<_>>()?;
            let mut is_spent = drawn.iter().map(|it| it.len() < share);
            sources.retain(|_| is_spent.next() == Some(false));
            for some in drawn.concat().chunks(256) {
                monitor.advance(pool.len().min(wanted) as f64 / wanted as f64)?;
                let new = some.par_iter().filter(|it| !shapes.contains(&shape(it)));
                let rows: Vec<Row> = new.map(|it| query.row(it)).collect::<Result<_>>()?;
                let fitting = rows
                    .into_iter()
                    .filter(|row| !set.unique || row.grade.as_ref().is_some_and(|it| it.is_unique));
                let before = pool.len();
                pool.extend(fitting.filter(|row| shapes.insert(shape(&row.position))));
                fruitless = if pool.len() == before { fruitless + some.len() } else { 0 };
            }
        }
        // Flip boards with the same runs are the same game, and only fill a set that would be short.
        let mut classes = HashSet::default();
        let distinct = Vec::from_iter(
            pool.iter().filter(|it| classes.insert(it.position.board_class())).cloned(),
        );
        Ok(spread(if distinct.len() < set.count { pool } else { distinct }, set.count))
    }

    fn sources(
        &self,
        game: Game,
        filter: &Filter,
        seed: u64,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Draws<Question>>> {
        let (wins, none_yet) =
            (filter.wins_with_a_move()?.scramble(seed), Amount::Sample { count: 0, seed });
        let parts = |filter, each: &[Stratum]| self.parts(game, &filter, each, none_yet, monitor);
        let parts = match game {
            Game::Zuma => parts(wins.reduced(true), &[Stratum::Length, Stratum::Steps])?,
            // Most boards have only short runs, and most classes have long ones.
            Game::Flip => {
                [parts(wins.reduced(true), &[Stratum::Length])?, parts(wins, &[Stratum::Length])?]
                    .concat()
            }
        };
        Ok(parts.iter().map(|part| part.draws()).collect())
    }
}

/// The same for boards that are alike up to colours and the mirror.
fn shape(question: &Question) -> String {
    match question {
        Question::Zuma(_) => question.board_class(),
        Question::Flip(board) => board.to_string().min(board.as_str().chars().rev().collect()),
    }
}

fn spread(mut pool: Vec<Row>, count: usize) -> Vec<Row> {
    let chance = |row: &Row| row.grade.as_ref().map_or(0.0, |it| it.chance);
    // The bits of a number rise with its logarithm, and unlike `ln` they are alike on every machine.
    let hardness = |row: &Row| u128::from(!chance(row).to_bits());
    pool.sort_by_key(hardness);
    if pool.len() <= count {
        return pool;
    }
    let (easiest, hardest) = (hardness(&pool[0]), hardness(&pool[pool.len() - 1]));
    let mut next = 0;
    let pick = |number: usize| {
        let aim = easiest + (hardest - easiest) * number as u128 / (count as u128 - 1).max(1);
        let place = pool.partition_point(|it| hardness(it) < aim);
        let place = place.clamp(next, pool.len() - (count - number));
        next = place + 1;
        pool[place].clone()
    };
    (0..count).map(pick).collect()
}
