//! The grades, straight from their definitions.

use super::{Flip, Zuma, insert};
use ahash::HashMap;
use std::collections::BTreeSet;

/// Each gap and colour, with the hand that is left.
fn choices(balls: usize, hand: &[u8]) -> Vec<(usize, u8, Vec<u8>)> {
    let firsts = (0..hand.len()).filter(|&at| !hand[..at].contains(&hand[at]));
    let in_each_gap = |at: usize| {
        (0..=balls).map(move |gap| (gap, hand[at], [&hand[..at], &hand[at + 1..]].concat()))
    };
    firsts.flat_map(in_each_gap).collect()
}

/// A ball's colour, and its first place unless it came from the hand.
type Marked = (u8, Option<usize>);
type Grouping = BTreeSet<Vec<usize>>;

#[derive(Default)]
pub struct Grader {
    solver: Zuma,
    chances: HashMap<(Vec<u8>, Vec<u8>), f64>,
    groupings: HashMap<(Vec<Marked>, Vec<u8>), BTreeSet<Grouping>>,
}

impl Grader {
    /// The best moves, the solutions and the chance.
    pub fn grade(&mut self, board: &[u8], hand: &[u8]) -> (usize, usize, f64) {
        let Some(steps) = self.solver.steps(board, hand) else { return (0, 0, 0.0) };
        let after = choices(board.len(), hand)
            .into_iter()
            .map(|(gap, ball, rest)| (insert(board, gap, ball), rest));
        let best: BTreeSet<_> =
            after.filter(|it| self.solver.steps(&it.0, &it.1) == Some(steps - 1)).collect();
        let marked: Vec<Marked> = board.iter().copied().zip((0..).map(Some)).collect();
        (best.len(), self.groupings(marked, hand).len(), self.chance(board, hand))
    }

    fn chance(&mut self, board: &[u8], hand: &[u8]) -> f64 {
        if board.is_empty() || self.solver.steps(board, hand).is_none() {
            return f64::from(board.is_empty());
        }
        if let Some(&known) = self.chances.get(&(board.into(), hand.into())) {
            return known;
        }
        let choices = choices(board.len(), hand);
        let sum: f64 = choices
            .iter()
            .map(|(gap, ball, rest)| self.chance(&insert(board, *gap, *ball), rest))
            .sum();
        *self.chances.entry((board.into(), hand.into())).or_insert(sum / choices.len() as f64)
    }

    fn groupings(&mut self, balls: Vec<Marked>, hand: &[u8]) -> BTreeSet<Grouping> {
        let letters = |balls: &[Marked]| Vec::from_iter(balls.iter().map(|it| it.0));
        let Some(left) = self.solver.steps(&letters(&balls), hand).unwrap().checked_sub(1) else {
            return [Grouping::new()].into();
        };
        if let Some(known) = self.groupings.get(&(balls.clone(), hand.into())) {
            return known.clone();
        }
        let mut found = BTreeSet::new();
        for (gap, ball, rest) in choices(balls.len(), hand) {
            let (mut row, mut gone) =
                ([&balls[..gap], &[(ball, None)], &balls[gap..]].concat(), Grouping::new());
            while let Some(start) =
                row.windows(3).position(|it| it[0].0 == it[1].0 && it[1].0 == it[2].0)
            {
                let length = row[start..].iter().take_while(|it| it.0 == row[start].0).count();
                gone.insert(row.drain(start..start + length).filter_map(|it| it.1).collect());
            }
            gone.remove(&Vec::new());
            if self.solver.steps(&letters(&row), &rest) == Some(left) {
                found.extend(self.groupings(row, &rest).iter().map(|later| later | &gone));
            }
        }
        self.groupings.entry((balls, hand.into())).or_insert(found).clone()
    }
}

/// That random moves win against the replies that leave the least chance.
pub fn flip_chance(board: &str, misere: bool) -> f64 {
    let moves = Flip::next_boards(board);
    let after_a_reply = |board: &String| {
        let replies = Flip::next_boards(board).into_iter().map(|it| flip_chance(&it, misere));
        replies.reduce(f64::min).unwrap_or(f64::from(!misere))
    };
    if moves.is_empty() {
        f64::from(misere)
    } else {
        moves.iter().map(after_a_reply).sum::<f64>() / moves.len() as f64
    }
}
