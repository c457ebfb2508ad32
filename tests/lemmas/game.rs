//! Words, hands, and the game under each rule.

use std::collections::HashMap;

pub const COLOURS: &[u8] = b"RYBGW";

pub type Word = Vec<u8>;

/// So many balls of each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hand([u8; COLOURS.len()]);

impl Hand {
    pub fn of(balls: &[u8]) -> Self {
        Self(std::array::from_fn(|at| balls.iter().filter(|&&it| it == COLOURS[at]).count() as u8))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + other.0[at]))
    }

    pub fn size(self) -> usize {
        self.0.iter().sum::<u8>().into()
    }

    pub fn holds(self, part: Self) -> bool {
        self.0.iter().zip(part.0).all(|(&whole, part)| whole >= part)
    }
}

/// The hands of up to `most` balls that hold no other. Two methods that give the same list give the
/// same fewest steps for every hand of that size.
pub fn least(mut hands: Vec<Hand>, most: usize) -> Vec<Hand> {
    // A hand sorts after each of its parts.
    hands.sort_unstable();
    let mut kept = Vec::new();
    for hand in hands {
        if hand.size() <= most && !kept.iter().any(|&part| hand.holds(part)) {
            kept.push(hand);
        }
    }
    kept
}

pub fn first_three(word: &[u8]) -> Option<usize> {
    word.windows(3).position(|three| three[0] == three[1] && three[1] == three[2])
}

pub fn is_board(word: &[u8]) -> bool {
    first_three(word).is_none()
}

pub fn with_ball(word: &[u8], gap: usize, ball: u8) -> Word {
    [&word[..gap], &[ball], &word[gap..]].concat()
}

/// Every board of 1 to `longest` balls whose colours first appear in the order of `colours`.
pub fn boards(colours: &[u8], longest: usize) -> Vec<Word> {
    let mut all = vec![vec![colours[0]]];
    let mut next = 0;
    while let Some(board) = all.get(next).filter(|board| board.len() < longest).cloned() {
        let used = colours.iter().filter(|colour| board.contains(colour)).count();
        let longer = colours.iter().take(used + 1).map(|&it| with_ball(&board, board.len(), it));
        all.extend(longer.filter(|word| is_board(word)));
        next += 1;
    }
    all
}

/// The board after a move, and where the stretch that vanished began, if one did.
pub fn play(board: &[u8], gap: usize, ball: u8) -> (Word, Option<usize>) {
    let (mut word, mut closed) = (with_ball(board, gap, ball), None);
    while let Some(start) = first_three(&word) {
        let length = word[start..].iter().take_while(|&&other| other == word[start]).count();
        word.drain(start..start + length);
        closed = Some(start);
    }
    (word, closed)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Exact,
    SplitPair,
    OwnColour,
    CompleteRun,
}

impl Rule {
    /// How many balls of this colour one turn puts into this gap, if the rule tries it.
    pub fn balls_played(self, board: &[u8], gap: usize, ball: u8) -> Option<usize> {
        let (left, right) = (&board[..gap], &board[gap..]);
        let alike = |other: &&u8| **other == ball;
        let run = left.iter().rev().take_while(alike).chain(right.iter().take_while(alike)).count();
        let in_pair = gap > 0 && left.last() == right.first();
        match self {
            Self::Exact => Some(1),
            Self::SplitPair => (run > 0 || in_pair).then_some(1),
            Self::OwnColour => (run > 0).then_some(1),
            Self::CompleteRun => (run > 0).then_some(3 - run),
        }
    }
}

/// Tries every move of a rule, with balls of the given colours.
pub struct Player {
    rule: Rule,
    colours: &'static [u8],
    known: HashMap<(Word, usize), Vec<Hand>>,
}

impl Player {
    pub fn new(rule: Rule, colours: &'static [u8]) -> Self {
        Self { rule, colours, known: HashMap::new() }
    }

    /// The least hands of up to `most` balls that clear the board.
    pub fn wins(&mut self, board: &[u8], most: usize) -> Vec<Hand> {
        if board.is_empty() {
            return vec![Hand::default()];
        }
        if most == 0 {
            return Vec::new();
        }
        let key = (board.to_vec(), most);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let mut hands = Vec::new();
        for gap in 0..=board.len() {
            for &ball in self.colours {
                let played = self.rule.balls_played(board, gap, ball);
                let Some(count) = played.filter(|&count| count <= most) else { continue };
                let next = (0..count).fold(board.to_vec(), |word, _| play(&word, gap, ball).0);
                let spent = Hand::of(&[ball; 2][..count]);
                hands.extend(self.wins(&next, most - count).iter().map(|rest| rest.plus(spent)));
            }
        }
        self.known.entry(key).or_insert(least(hands, most)).clone()
    }
}
