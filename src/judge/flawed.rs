//! The usual Zuma solution, with any one of the flaws that people give it.

use crate::zuma::Position;
use ahash::HashMap;

/// With more balls in hand than this, such solvers take minutes.
pub const MOST_IN_HAND: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    None,
    RemembersBoardsOnly,
    /// The same, even for a board that is reached with an empty hand.
    RemembersDeadEnds,
    PlaysHandInOrder,
    MayStopCascade,
    HasNoCascade,
    RemovesJustThree,
    TakesFirstWin,
    KeepsPlayedBalls,
}

/// The usual depth-first solution, on letters as people write it.
pub struct Solver {
    flaw: Flaw,
    known: HashMap<(Vec<u8>, Vec<u8>), Option<usize>>,
}

impl Solver {
    /// The steps that it finds, and the positions that it visits.
    pub fn run(flaw: Flaw, position: &Position, ascending: bool) -> (Option<usize>, usize) {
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
        let goes_on = matches!(self.flaw, Flaw::MayStopCascade | Flaw::RemembersDeadEnds);
        if board.is_empty() || hand.is_empty() && !goes_on {
            return board.is_empty().then_some(0);
        }
        let forgets_hand = matches!(self.flaw, Flaw::RemembersBoardsOnly | Flaw::RemembersDeadEnds);
        let key = (board.to_vec(), if forgets_hand { Vec::new() } else { hand.to_vec() });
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
