//! Forward searches, for positions that no table covers and for comparing rules.

use super::bound::fewest_moves;
use super::{Board, Colour, Limits, Move, Position, Rule};
use crate::budget::Budget;
use crate::error::Result;
use foldhash::HashMap;

/// The positions that a search may visit beyond 20x5. Within 20x5 it runs to the end.
pub const BUDGET: u64 = 5_000_000;

/// A shortest game among those that `rule` allows, if any wins.
pub fn within(
    budget: &mut Budget<'_>,
    rule: Rule,
    position: &Position,
) -> Result<Option<Vec<Move>>> {
    let solver = if rule == Rule::Exact { "search" } else { rule.name() };
    budget.begin(solver, if Limits::DEFAULT.reaches(position) { u64::MAX } else { BUDGET });
    match rule {
        Rule::CompleteRun => complete_runs(position, budget),
        // `audit split-pair` shows that this rule loses nothing on any position within 20x5.
        Rule::Exact if Limits::DEFAULT.covers(position) => {
            Deepening::run(position, Rule::SplitPair, budget)
        }
        _ => Deepening::run(position, rule, budget),
    }
}

/// The same, with the usual budget.
pub fn under(rule: Rule, position: &Position) -> Result<Option<Vec<Move>>> {
    within(&mut Budget::default(), rule, position)
}

/// Iterative deepening. Its only cuts are the lower bound and what it has already refuted.
struct Deepening<'a, 'b> {
    rule: Rule,
    budget: &'a mut Budget<'b>,
    /// For each position met, a number of moves that it is known to need.
    needs: HashMap<Position, u8>,
    /// The winning moves, last first.
    line: Vec<Move>,
}

impl<'a, 'b> Deepening<'a, 'b> {
    fn run(
        position: &Position,
        rule: Rule,
        budget: &'a mut Budget<'b>,
    ) -> Result<Option<Vec<Move>>> {
        let mut search = Self { rule, budget, needs: HashMap::default(), line: Vec::new() };
        for moves in 0..=position.hand.len() as u8 {
            if search.clears(position, moves)? {
                search.line.reverse();
                return Ok(Some(search.line));
            }
        }
        Ok(None)
    }

    fn clears(&mut self, position: &Position, moves: u8) -> Result<bool> {
        let Position { board, hand } = position;
        if board.is_empty() || moves == 0 {
            return Ok(board.is_empty());
        }
        self.budget.spend(1)?;
        if *self.needs.entry(*position).or_insert_with(|| fewest_moves(board, hand)) > moves {
            return Ok(false);
        }
        let rule = self.rule;
        for colour in hand.colours() {
            for gap in (0..=board.len()).filter(|&gap| allows(rule, board, gap, colour)) {
                if let Some(next) = position.play(gap, colour)
                    && self.clears(&next.after, moves - 1)?
                {
                    self.line.push(next);
                    return Ok(true);
                }
            }
        }
        self.needs.insert(*position, moves + 1);
        Ok(false)
    }
}

/// Of the gaps beside a run of the ball's colour, which give one board, only the first counts.
fn allows(rule: Rule, board: &Board, gap: usize, colour: Colour) -> bool {
    let (left, right) = (gap.checked_sub(1).and_then(|it| board.ball(it)), board.ball(gap));
    if left == Some(colour) || right == Some(colour) {
        left != Some(colour)
    } else if left == right {
        rule.splits_pairs()
    } else {
        rule.starts_runs()
    }
}

/// The widely copied depth-first search: bring one run up to three, and go on from what is left.
fn complete_runs(position: &Position, budget: &mut Budget<'_>) -> Result<Option<Vec<Move>>> {
    if position.board.is_empty() {
        return Ok(Some(Vec::new()));
    }
    budget.spend(1)?;
    let mut best: Option<Vec<Move>> = None;
    let mut gap = 0;
    while let Some(colour) = position.board.ball(gap) {
        let size = if position.board.ball(gap + 1) == Some(colour) { 2 } else { 1 };
        if position.hand.count(colour) + size >= 3 {
            let first = position.play(gap, colour);
            let balls = std::iter::successors(first, |last| last.after.play(gap, colour));
            let mut line: Vec<Move> = balls.take(3 - size).collect();
            if let Some(rest) = complete_runs(&line[2 - size].after, budget)? {
                line.extend(rest);
                best = Some(best.filter(|best| best.len() <= line.len()).unwrap_or(line));
            }
        }
        gap += size;
    }
    Ok(best)
}
