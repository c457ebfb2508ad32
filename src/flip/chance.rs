//! The chance that random moves win against an opponent who makes the most of every mistake.

use super::class::{Class, MAX_LEN};
use super::{Board, Play, search};
use crate::error::{Limit, Result};
use crate::support::budget::Budget;
use ahash::HashMap;

/// The chance for the player to move.
pub fn of(board: &Board, play: Play, mut budget: Budget<'_>) -> Result<f64> {
    if board.len() > MAX_LEN {
        let cells = board.len();
        let cause = format!("the board has {cells} cells, past the limit of {MAX_LEN} for a grade");
        return Err(Limit::Size.passed(cause));
    }
    budget.begin("grade", search::BUDGET);
    Chances { play, budget, known: HashMap::default() }.of(&Class::of(board), Turn::Random)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    Random,
    Opponent,
}

struct Chances<'a> {
    play: Play,
    budget: Budget<'a>,
    known: HashMap<(Class, Turn), f64>,
}

impl Chances<'_> {
    /// The random player's chance, whoever is to move.
    fn of(&mut self, class: &Class, turn: Turn) -> Result<f64> {
        self.budget.spend(1)?;
        if class.runs().len() == 0 {
            return Ok(f64::from((turn == Turn::Random) == (self.play == Play::Misere)));
        }
        if let Some(&known) = self.known.get(&(*class, turn)) {
            return Ok(known);
        }
        let chance = match turn {
            Turn::Random => self.on_average(class)?,
            Turn::Opponent if self.play == Play::Normal && class.grundy().wins() => 0.0,
            Turn::Opponent => self.at_least(class)?,
        };
        self.known.insert((*class, turn), chance);
        Ok(chance)
    }

    fn on_average(&mut self, class: &Class) -> Result<f64> {
        let (mut chances, mut moves) = (0.0, 0);
        for (after, ways) in successors(class) {
            chances += ways as f64 * self.of(&after, Turn::Opponent)?;
            moves += ways;
        }
        Ok(chances / moves as f64)
    }

    fn at_least(&mut self, class: &Class) -> Result<f64> {
        let mut least = 1.0_f64;
        for (after, _) in successors(class) {
            least = least.min(self.of(&after, Turn::Random)?);
            if least == 0.0 {
                break;
            }
        }
        Ok(least)
    }
}

/// The class after each kind of move, and how many moves are of that kind.
fn successors(class: &Class) -> impl Iterator<Item = (Class, usize)> {
    class.choices().flat_map(|(run, rest)| {
        let alike = class.runs().filter(|&it| it == run).count();
        (0..run / 2).map(move |left| {
            let (mut after, right) = (rest, run - 2 - left);
            after.add_run(left);
            after.add_run(right);
            (after, if left == right { alike } else { 2 * alike })
        })
    })
}
