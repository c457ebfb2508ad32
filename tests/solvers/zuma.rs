//! A Zuma solver for the judge's tests: right, or with the flaw that its argument names.

use std::collections::HashMap;
use std::io::BufRead;

struct Solver {
    flaw: String,
    known: HashMap<(Vec<u8>, Vec<u8>), Option<u8>>,
}

/// The row after each run has vanished in turn, starting with the row itself.
fn stages(mut row: Vec<u8>) -> Vec<Vec<u8>> {
    let mut stages = vec![row.clone()];
    while let Some(start) =
        row.windows(3).position(|three| three[0] == three[1] && three[1] == three[2])
    {
        let length = row[start..].iter().take_while(|&&ball| ball == row[start]).count();
        row.drain(start..start + length);
        stages.push(row.clone());
    }
    stages
}

impl Solver {
    fn steps(&mut self, board: &[u8], hand: &[u8], first_move: bool) -> Option<u8> {
        let in_play = |colour: &u8| board.iter().chain(hand).filter(|&ball| ball == colour).count();
        if board.is_empty()
            || board.iter().any(|colour| in_play(colour) < 3) && self.flaw != "memo-without-hand"
        {
            return board.is_empty().then_some(0);
        }
        let key = (
            board.to_vec(),
            if self.flaw == "memo-without-hand" { Vec::new() } else { hand.to_vec() },
        );
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        // A player who can hold a cascade back may also let it go later, at no cost.
        let mut fewest =
            stages(board.to_vec()).get(1).and_then(|later| self.steps(later, hand, false));
        for (at, &ball) in hand.iter().enumerate().filter(|&(at, ball)| !hand[..at].contains(ball))
        {
            let earlier = if self.flaw == "sorted-hand" { 0 } else { at };
            let rest = [&hand[..earlier], &hand[at + 1..]].concat();
            for gap in 0..=board.len() {
                let (left, right) =
                    (gap.checked_sub(1).map(|it| board[it]), board.get(gap).copied());
                let beside_own = right == Some(ball) && left != right;
                let may_split = match &*self.flaw {
                    "completes-runs" => false,
                    "splits-first-move" => first_move,
                    "no-absent-colour" => board.contains(&ball),
                    _ => true,
                };
                if beside_own || may_split && left == right && left != Some(ball) {
                    let stages = stages([&board[..gap], &[ball], &board[gap..]].concat());
                    let stop = if self.flaw == "optional-cascade" { 1 } else { usize::MAX };
                    let after = self.steps(&stages[stop.min(stages.len() - 1)], &rest, false);
                    fewest = fewest.into_iter().chain(after.map(|steps| steps + 1)).min();
                }
            }
        }
        self.known.insert(key, fewest);
        fewest
    }
}

fn main() {
    let flaw = std::env::args().nth(1).expect("a flaw, or `none`");
    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        let (board, hand) = line.split_once(' ').expect("a board and a hand");
        let mut hand = hand.as_bytes().to_vec();
        hand.sort_unstable();
        let steps = Solver { flaw: flaw.clone(), known: HashMap::new() }.steps(
            board.as_bytes(),
            &hand,
            true,
        );
        println!("{}", steps.map_or(-1, i32::from));
    }
}
