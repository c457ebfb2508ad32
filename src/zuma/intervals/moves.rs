//! Values all the moves of a position together.
//!
//! A game after a move is the rest of a game of the position, and clears the same intervals. So
//! the position's bounds, which are found once, rule out most intervals of every board after it.

use super::played;
use super::solver::{Games, Solver};
use crate::error::Result;
use crate::support::budget::Budget;
use crate::zuma::{Colour, Move, Position};

/// A move changes the runs that it touches, and those end within two balls of where the boards differ.
const MARGIN: usize = 2;

/// A board after a move, which has the balls of the board before it at both ends.
struct After<'a> {
    position: &'a Position,
    board: Vec<Colour>,
    same_start: usize,
    same_end: usize,
}

impl<'a> After<'a> {
    fn new(before: &[Colour], position: &'a Position) -> Self {
        let board = Vec::from_iter(position.board.balls());
        let is_same = |(one, other): &(&Colour, &Colour)| one == other;
        let start = before.iter().zip(&board).take_while(is_same).count();
        let end = before.iter().rev().zip(board.iter().rev()).take_while(is_same).count();
        // Where the two overlap, the move could have been anywhere in the overlap.
        let shorter = board.len().min(before.len());
        let (same_start, same_end) = (start.min(shorter - end), end.min(shorter - start));
        Self { position, board, same_start, same_end }
    }

    /// Where a gap was on the board of so many balls before the move, unless it is near the move.
    #[inline]
    fn gap_before(&self, gap: usize, balls_before: usize) -> Option<usize> {
        let from_end = self.board.len() - gap;
        if gap + MARGIN < self.same_start {
            Some(gap)
        } else {
            (from_end + MARGIN < self.same_end).then(|| balls_before - from_end)
        }
    }
}

/// The fewest steps after each of these moves from a position, or `None` where it loses.
pub fn steps_after(
    position: &Position,
    moves: &[Move],
    budget: &mut Budget<'_>,
) -> Result<Vec<Option<usize>>> {
    budget.begin("intervals", u64::MAX);
    let (board, hand) = (Vec::from_iter(position.board.balls()), position.hand);
    let mut found = Vec::from_iter(moves.iter().map(|it| it.after.board.is_empty().then_some(0)));
    let afters = Vec::from_iter(moves.iter().map(|it| After::new(&board, &it.after)));
    let (mut before, mut solver) = (Solver::default(), Solver::default());
    let Some(least) = before.bound(Games::all(&board, hand), budget)? else {
        return Ok(found);
    };
    let gaps = board.len() + 1;
    for steps in least.max(2)..=hand.len() {
        if found.iter().all(Option::is_some) {
            break;
        }
        let mut was_live = vec![false; gaps * gaps];
        for (from, to) in before.live_intervals(hand, steps, budget)? {
            was_live[from * gaps + to] = true;
        }
        for (after, found) in afters.iter().zip(&mut found).filter(|it| it.1.is_none()) {
            let may_be_live = |from, to| {
                let [from, to] = [from, to].map(|gap| after.gap_before(gap, board.len()));
                from.zip(to).is_none_or(|(from, to)| was_live[from * gaps + to])
            };
            let games =
                Games { most_steps: steps - 1, ..Games::all(&after.board, after.position.hand) };
            if let Some((scheme, _)) = solver.any(games, may_be_live, budget)? {
                *found = Some(played(after.position, &scheme)?.len());
            }
        }
    }
    Ok(found)
}
