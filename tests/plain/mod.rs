//! Plain forward solvers on strings, which try every move and share nothing with the crate.

#![allow(dead_code)] // Each test and benchmark uses its own part.

pub mod grades;

use ahash::HashMap;

pub const COLOURS: &[u8] = b"RYBGW";

/// The board after a ball goes into a gap, and runs of three or more vanish, leftmost first.
pub fn insert(board: &[u8], gap: usize, ball: u8) -> Vec<u8> {
    let mut row = [&board[..gap], &[ball], &board[gap..]].concat();
    while let Some(start) =
        row.windows(3).position(|three| three[0] == three[1] && three[1] == three[2])
    {
        let length = row[start..].iter().take_while(|&&other| other == row[start]).count();
        row.drain(start..start + length);
    }
    row
}

#[derive(Default)]
pub struct Zuma {
    known: HashMap<Vec<u8>, Option<usize>>,
}

impl Zuma {
    /// The fewest moves that empty the board.
    pub fn steps(&mut self, board: &[u8], hand: &[u8]) -> Option<usize> {
        if board.is_empty() || hand.is_empty() {
            return board.is_empty().then_some(0);
        }
        let mut hand = hand.to_vec();
        hand.sort_unstable();
        // A colour with one or two balls in all can never vanish.
        let balls_of =
            |colour: &u8| board.iter().chain(&hand).filter(|&ball| ball == colour).count();
        if board.iter().any(|colour| balls_of(colour) < 3) {
            return None;
        }
        let key = [board, b" ", &hand].concat();
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut fewest = None;
        for played in (0..hand.len()).filter(|&at| at == 0 || hand[at] != hand[at - 1]) {
            let rest = [&hand[..played], &hand[played + 1..]].concat();
            for gap in 0..=board.len() {
                if let Some(steps) = self.steps(&insert(board, gap, hand[played]), &rest) {
                    fewest = Some(fewest.unwrap_or(usize::MAX).min(steps + 1));
                }
            }
        }
        self.known.insert(key, fewest);
        fewest
    }
}

/// Every board of `length` balls, or only those whose colours first appear in the order RYBGW.
pub fn boards(length: usize, up_to_colours: bool) -> Vec<Vec<u8>> {
    (0..length).fold(vec![Vec::new()], |boards, _| {
        let grow = |board: &Vec<u8>| {
            let used = COLOURS.iter().filter(|colour| board.contains(colour)).count();
            let colours = COLOURS.iter().take(if up_to_colours { used + 1 } else { 5 });
            let allowed = colours.filter(|&&ball| !board.ends_with(&[ball, ball]));
            allowed.map(|&ball| [board, &[ball][..]].concat()).collect::<Vec<_>>()
        };
        boards.iter().flat_map(grow).collect()
    })
}

/// Every hand of `size` balls.
pub fn hands(size: usize) -> Vec<Vec<u8>> {
    (0..size).fold(vec![Vec::new()], |hands, _| {
        let grow = |hand: &Vec<u8>| {
            let balls = COLOURS.iter().filter(|&ball| hand.last().is_none_or(|last| last <= ball));
            balls.map(|&ball| [hand, &[ball][..]].concat()).collect::<Vec<_>>()
        };
        hands.iter().flat_map(grow).collect()
    })
}

pub struct Flip {
    misere: bool,
    known: HashMap<String, (bool, usize)>,
}

impl Flip {
    pub fn new(misere: bool) -> Self {
        Self { misere, known: HashMap::default() }
    }

    pub fn next_boards(board: &str) -> Vec<String> {
        let pairs = (0..board.len()).filter(|&at| board[at..].starts_with("++"));
        pairs.map(|at| format!("{}--{}", &board[..at], &board[at + 2..])).collect()
    }

    /// Whether the player to move wins, and the moves in the game.
    pub fn solve(&mut self, board: &str) -> (bool, usize) {
        if let Some(&known) = self.known.get(board) {
            return known;
        }
        let replies: Vec<_> =
            Self::next_boards(board).iter().map(|next| self.solve(next)).collect();
        let quickest_win = replies.iter().filter(|(win, _)| !win).map(|(_, steps)| steps + 1).min();
        let slowest = replies.iter().map(|(_, steps)| steps + 1).max();
        let outcome = match (quickest_win, slowest) {
            (Some(steps), _) => (true, steps),
            (None, Some(steps)) => (false, steps),
            (None, None) => (self.misere, 0),
        };
        self.known.insert(board.to_owned(), outcome);
        outcome
    }
}

/// Every Flip board of `length` cells.
pub fn flip_boards(length: usize) -> impl Iterator<Item = String> {
    (0..1_u32 << length).map(move |bits| {
        (0..length).map(|at| if bits >> at & 1 == 1 { '+' } else { '-' }).collect()
    })
}
