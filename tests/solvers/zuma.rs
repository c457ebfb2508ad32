//! A Zuma solver for the judge's tests: right, or with the flaw that its argument names.

use std::collections::HashMap;
use std::io::BufRead;

struct Solver {
    flaw: String,
    known: HashMap<(Vec<u8>, Vec<u8>), Option<u8>>,
}

/// Removes the leftmost run of three or more, and says whether there was one.
fn vanish(row: &mut Vec<u8>) -> bool {
    let found = row.windows(3).position(|three| three[0] == three[1] && three[1] == three[2]);
    if let Some(start) = found {
        let length = row[start..].iter().take_while(|&&ball| ball == row[start]).count();
        row.drain(start..start + length);
    }
    found.is_some()
}

impl Solver {
    fn steps(&mut self, board: &[u8], hand: &[u8], first_move: bool) -> Option<u8> {
        let count = |balls: &[u8], colour: u8| balls.iter().filter(|&&it| it == colour).count();
        let too_few = |&colour: &u8| {
            board.contains(&colour) && count(board, colour) + count(hand, colour) < 3
        };
        let over = hand.is_empty() && self.flaw != "optional-cascade";
        if board.is_empty()
            || over
            || b"RYBGW".iter().any(too_few) && self.flaw != "memo-without-hand"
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
        let mut later = board.to_vec();
        let mut fewest = if vanish(&mut later) { self.steps(&later, hand, false) } else { None };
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
                    let mut row = [&board[..gap], &[ball], &board[gap..]].concat();
                    while vanish(&mut row) && self.flaw != "optional-cascade" {}
                    let after = self.steps(&row, &rest, false);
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
