//! A Zuma solver for the judge's tests: right, or with the flaw that its argument names.

use std::collections::HashMap;
use std::io::BufRead;

struct Solver {
    flaw: String,
    /// The balls that the board starts with.
    start: usize,
    known: HashMap<(Vec<u8>, Vec<u8>, History), Option<u8>>,
}

/// What the prunings go by. Each flaw keeps just its own part, so that the memo still works.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct History {
    moves: u8,
    splits: u8,
    quiet: u8,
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
    /// Whether it tries `ball` between the two of a pair.
    fn may_split(&self, board: &[u8], hand: &[u8], ball: u8, gap: usize, so_far: History) -> bool {
        let (left, right) = board.split_at(gap);
        match &*self.flaw {
            "completes-runs" => false,
            "splits-first-move" => so_far.moves == 0,
            "splits-once" => so_far.splits == 0,
            "no-absent-colour" => board.contains(&ball),
            "splits-near-its-colour" => {
                left.iter().rev().take(4).chain(right.iter().take(4)).any(|&it| it == ball)
            }
            "splits-outside-its-colour" => !left.contains(&ball) || !right.contains(&ball),
            "splits-with-two-in-hand" => hand.iter().filter(|&&it| it == ball).count() > 1,
            "splits-no-end-pair" => left.len() > 1 && right.len() > 1,
            "splits-end-pairs-only" => left.len() == 1 || right.len() == 1,
            "splits-short-boards-only" => self.start < 16,
            _ => true,
        }
    }

    /// Whether it goes on from a board.
    fn may_reach(&self, board: &[u8], so_far: History) -> bool {
        match &*self.flaw {
            "grows-by-one" => board.len() <= self.start + 1,
            "grows-by-two" => board.len() <= self.start + 2,
            "holds-16-balls" => board.len() <= 16,
            "holds-20-balls" => board.len() <= 20,
            "one-quiet-move" => so_far.quiet <= 1,
            "two-quiet-moves" => so_far.quiet <= 2,
            "four-moves-deep" => so_far.moves <= 4,
            _ => true,
        }
    }

    fn after(&self, so_far: History, splits: bool, is_quiet: bool) -> History {
        History {
            moves: so_far.moves + 1,
            splits: so_far.splits + u8::from(splits && self.flaw == "splits-once"),
            quiet: if is_quiet && self.flaw.contains("quiet") { so_far.quiet + 1 } else { 0 },
        }
    }

    fn steps(&mut self, board: &[u8], hand: &[u8], so_far: History) -> Option<u8> {
        if !self.may_reach(board, so_far) {
            return None;
        }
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
            History { moves: 0, ..so_far },
        );
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        // A player who can hold a cascade back may also let it go later, at no cost.
        let mut later = board.to_vec();
        let mut fewest = if vanish(&mut later) { self.steps(&later, hand, so_far) } else { None };
        for (at, &ball) in hand.iter().enumerate().filter(|&(at, ball)| !hand[..at].contains(ball))
        {
            let earlier = if self.flaw == "sorted-hand" { 0 } else { at };
            let rest = [&hand[..earlier], &hand[at + 1..]].concat();
            for gap in 0..=board.len() {
                let (left, right) =
                    (gap.checked_sub(1).map(|it| board[it]), board.get(gap).copied());
                let beside_own = right == Some(ball) && left != right;
                let splits = left == right && left != Some(ball);
                if beside_own || splits && self.may_split(board, hand, ball, gap, so_far) {
                    let mut row = [&board[..gap], &[ball], &board[gap..]].concat();
                    while vanish(&mut row) && self.flaw != "optional-cascade" {}
                    let after = self.steps(&row, &rest, self.after(so_far, splits, row.len() > board.len()));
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
        let steps = Solver { flaw: flaw.clone(), start: board.len(), known: HashMap::new() }.steps(
            board.as_bytes(),
            &hand,
            History::default(),
        );
        println!("{}", steps.map_or(-1, i32::from));
    }
}
