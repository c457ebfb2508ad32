//! Forward searches: for small positions that no table covers, for comparing rules, and as a second
//! opinion that shares nothing with the tables or the `intervals` solver.

use super::bound::fewest_moves;
use super::{BitBoard, BitPosition, Colour, Limits, Placement, Position, Rule};
use crate::error::Result;
use crate::support::budget::Budget;
use ahash::HashMap;

/// The positions that a search may visit beyond 20x5. Within 20x5 it runs to the end.
pub const BUDGET: u64 = 5_000_000;

/// The longest board that a search starts from.
pub const MAX_BOARD: usize = 32;

/// The position in the form for a search, if it is small enough to start one from.
pub fn small(position: &Position) -> Option<BitPosition> {
    let is_small = position.board.len() <= MAX_BOARD && position.hand.len() <= Limits::MOST_IN_HAND;
    position.bits().filter(|_| is_small)
}

/// A shortest game among those that `rule` allows, if any wins.
pub fn within(
    budget: &mut Budget<'_>,
    rule: Rule,
    position: &BitPosition,
) -> Result<Option<Vec<Placement>>> {
    let solver = if rule == Rule::Exact { "search" } else { rule.name() };
    budget.begin(solver, if Limits::DEFAULT.reaches(position) { u64::MAX } else { BUDGET });
    match rule {
        Rule::CompleteRun => complete_runs(position, budget),
        // This rule loses nothing with five in hand: `docs/internals/proofs.md` has the proof.
        Rule::Exact if Limits::DEFAULT.covers_bits(position) => {
            Deepening::run(position, Rule::SplitPair, budget)
        }
        _ => Deepening::run(position, rule, budget),
    }
}

/// The same, with the usual budget.
pub fn under(rule: Rule, position: &BitPosition) -> Result<Option<Vec<Placement>>> {
    within(&mut Budget::default(), rule, position)
}

/// Iterative deepening. Its only cuts are the lower bound and what it has already refuted.
struct Deepening<'a, 'b> {
    rule: Rule,
    budget: &'a mut Budget<'b>,
    /// Each position that has been met takes at least so many moves.
    needs: HashMap<BitPosition, u8>,
    /// The winning moves, last first.
    line: Vec<Placement>,
}

impl<'a, 'b> Deepening<'a, 'b> {
    fn run(
        position: &BitPosition,
        rule: Rule,
        budget: &'a mut Budget<'b>,
    ) -> Result<Option<Vec<Placement>>> {
        let mut search = Self { rule, budget, needs: HashMap::default(), line: Vec::new() };
        for moves in 0..=position.hand.len() as u8 {
            if search.clears(position, moves)? {
                search.line.reverse();
                return Ok(Some(search.line));
            }
        }
        Ok(None)
    }

    fn clears(&mut self, position: &BitPosition, moves: u8) -> Result<bool> {
        let BitPosition { board, hand } = position;
        if board.is_empty() || moves == 0 {
            return Ok(board.is_empty());
        }
        self.budget.spend(1)?;
        let need = self.needs.entry(*position).or_insert_with(|| fewest_moves(board, hand));
        if *need > moves {
            return Ok(false);
        }
        // No game comes back to a position, and a win ends the search.
        *need = moves + 1;
        for colour in hand.colours() {
            for gap in gaps(self.rule, board, colour) {
                if let Some(next) = position.play(gap, colour)
                    && self.clears(&next, moves - 1)?
                {
                    self.line.push((gap, colour));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The gaps that `rule` tries a ball in.
pub fn gaps(rule: Rule, board: &BitBoard, colour: Colour) -> impl Iterator<Item = usize> {
    (0..=board.len()).filter(move |&gap| allows(rule, board, gap, colour))
}

/// Of the gaps beside a run of the ball's colour, which give one board, only the first counts.
fn allows(rule: Rule, board: &BitBoard, gap: usize, colour: Colour) -> bool {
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
fn complete_runs(
    position: &BitPosition,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Placement>>> {
    if position.board.is_empty() {
        return Ok(Some(Vec::new()));
    }
    budget.spend(1)?;
    let mut best: Option<Vec<Placement>> = None;
    let mut gap = 0;
    while let Some(colour) = position.board.ball(gap) {
        let size = if position.board.ball(gap + 1) == Some(colour) { 2 } else { 1 };
        if position.hand.count(colour) + size >= 3 {
            let mut line = vec![(gap, colour); 3 - size];
            let after = line.iter().try_fold(*position, |before, _| before.play(gap, colour));
            if let Some(after) = after
                && let Some(rest) = complete_runs(&after, budget)?
            {
                line.extend(rest);
                best = Some(best.filter(|best| best.len() <= line.len()).unwrap_or(line));
            }
        }
        gap += size;
    }
    Ok(best)
}
