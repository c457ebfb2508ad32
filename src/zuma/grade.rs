//! Grades a position by walking all the won positions that play reaches from it.
//!
//! Nearly every move loses, and a lost position adds nothing to any grade. So the caller sifts each
//! position's successors, and the walk meets only some hundreds of them. A second walk keeps to
//! the shortest games, and follows each ball of the board to the group that it vanishes in.

use super::bound::{fewest_moves, has_three_of_each};
use super::search::MAX_BOARD;
use super::{BitPosition, Colour, Limits};
use crate::error::Result;
use crate::grade::Grade;
use crate::support::budget::Budget;
use ahash::{HashMap, HashSet};

/// The positions that a grade may look at beyond 20x5. Within 20x5 it runs to the end.
const BUDGET: u64 = 20_000_000;

pub const LOST: Grade = Grade { best_moves: 0, solutions: Some(0), chance: 0.0, is_unique: false };

/// Takes lost positions out of a list. It may leave some of them in.
pub type Sieve<'a> = dyn FnMut(&mut Vec<BitPosition>) -> Result<()> + 'a;

/// The sieve for positions that no table holds.
pub fn sift_by_bound(positions: &mut Vec<BitPosition>) -> Result<()> {
    positions.retain(|it| usize::from(fewest_moves(&it.board, &it.hand)) <= it.hand.len());
    Ok(())
}

/// The position is [small](super::search::small).
pub fn of(start: &BitPosition, sieve: &mut Sieve<'_>, budget: &mut Budget<'_>) -> Result<Grade> {
    budget.begin("grade", if Limits::DEFAULT.reaches(start) { u64::MAX } else { BUDGET });
    let mut walk = Walk { sieve, budget, values: HashMap::default() };
    let Value { steps, chance } = walk.value(start)?;
    let Some(steps) = steps else { return Ok(LOST) };
    let best_moves = HashSet::from_iter(walk.best_moves(start).into_iter().map(|it| it.after));
    let solutions = walk.solutions(start, steps)?;
    let is_unique = solutions == 1;
    Ok(Grade { best_moves: best_moves.len(), solutions: Some(solutions), chance, is_unique })
}

#[derive(Clone, Copy)]
struct Value {
    /// `None` for a lost position.
    steps: Option<usize>,
    chance: f64,
}

struct Played {
    gap: usize,
    colour: Colour,
    after: BitPosition,
}

/// Every colour in every gap, even where two moves give the same board.
fn plays(position: &BitPosition) -> impl Iterator<Item = Played> {
    let BitPosition { board, hand } = *position;
    let with_rest = hand.colours().filter_map(move |colour| Some((colour, hand.without(colour)?)));
    with_rest.flat_map(move |(colour, hand)| {
        (0..=board.len()).filter_map(move |gap| {
            Some(Played {
                gap,
                colour,
                after: BitPosition { board: board.insert(gap, colour)?, hand },
            })
        })
    })
}

struct Walk<'a, 'b, 'c> {
    sieve: &'a mut Sieve<'b>,
    budget: &'a mut Budget<'c>,
    values: HashMap<BitPosition, Value>,
}

impl Walk<'_, '_, '_> {
    fn value(&mut self, position: &BitPosition) -> Result<Value> {
        if let Some(&known) = self.values.get(position) {
            return Ok(known);
        }
        let value = match position.board.is_empty() {
            true => Value { steps: Some(0), chance: 1.0 },
            false => self.value_by_moves(position)?,
        };
        self.values.insert(*position, value);
        Ok(value)
    }

    fn value_by_moves(&mut self, position: &BitPosition) -> Result<Value> {
        let choices = position.hand.colours().count() * (position.board.len() + 1);
        self.budget.spend(choices as u64)?;
        let mut hopeful = Vec::with_capacity(choices);
        match position.hand.len() {
            1 => {
                hopeful.extend(plays(position).map(|it| it.after).filter(|it| it.board.is_empty()))
            }
            _ => {
                hopeful.extend(plays(position).map(|it| it.after).filter(has_three_of_each));
                (self.sieve)(&mut hopeful)?;
            }
        }
        let (mut fewest, mut chances) = (None, 0.0);
        for next in &hopeful {
            let Value { steps, chance } = self.value(next)?;
            fewest = fewest.into_iter().chain(steps).min();
            chances += chance;
        }
        Ok(Value { steps: fewest.map(|it| it + 1), chance: chances / choices.max(1) as f64 })
    }

    /// The moves that start a shortest game from a position that has been valued.
    fn best_moves(&self, position: &BitPosition) -> Vec<Played> {
        let steps = |position: &BitPosition| self.values.get(position)?.steps;
        let Some(left) = steps(position).and_then(|it| it.checked_sub(1)) else {
            return Vec::new();
        };
        plays(position).filter(|it| steps(&it.after) == Some(left)).collect()
    }

    /// Plays all shortest games side by side. Those that differ only in their order soon merge.
    fn solutions(&mut self, start: &BitPosition, steps: usize) -> Result<usize> {
        let mut games: HashMap<BitPosition, HashSet<Trace>> = HashMap::default();
        games.entry(*start).or_default().insert(Trace::START);
        for _ in 0..steps {
            for (position, traces) in std::mem::take(&mut games) {
                for played in self.best_moves(&position) {
                    self.budget.spend(traces.len() as u64)?;
                    let after = traces.iter().map(|trace| trace.after(&position, &played));
                    games.entry(played.after).or_default().extend(after);
                }
            }
        }
        Ok(HashSet::from_iter(games.values().flatten().map(|trace| trace.groups)).len())
    }
}

/// What has become of the starting board's balls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trace {
    /// For each, the place of the leftmost that vanished with it, or [`Trace::ON_THE_BOARD`].
    groups: [u8; MAX_BOARD],
    /// The bit set of the places in the present row whose balls came from the hand.
    from_hand: u64,
}

impl Trace {
    const ON_THE_BOARD: u8 = u8::MAX;
    const START: Self = Self { groups: [Self::ON_THE_BOARD; MAX_BOARD], from_hand: 0 };

    fn after(mut self, before: &BitPosition, &Played { gap, colour, .. }: &Played) -> Self {
        let below = |place: usize| (1_u64 << place) - 1;
        self.from_hand =
            self.from_hand & below(gap) | 1 << gap | self.from_hand >> gap << (gap + 1);
        let mut row = before.board.with_ball(gap, colour);
        while let Some(run) = row.run_of_three() {
            let [first, end] =
                [run.start, run.end].map(|it| (!self.from_hand & below(it)).count_ones() as usize);
            // Balls keep their order, so counting those that are left finds the run's own.
            let left = (0..).zip(&mut self.groups).filter(|it| *it.1 == Self::ON_THE_BOARD);
            let mut leftmost = None;
            for (place, group) in left.take(end).skip(first) {
                *group = *leftmost.get_or_insert(place);
            }
            self.from_hand =
                self.from_hand & below(run.start) | self.from_hand >> run.end << run.start;
            row = row.without(run);
        }
        self
    }
}
