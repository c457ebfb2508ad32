//! Groupings, relays and schemes, listed straight from their definitions.

use super::game::{COLOURS, Hand, Word, is_board, least, with_ball};
use std::collections::{BTreeSet, HashMap};

/// The price of trees that lie side by side, and which colours their outer groups have.
type Forest = (Hand, [bool; COLOURS.len()]);

/// Lists the prices of up to `most` balls.
pub struct Pricer {
    colours: &'static [u8],
    most: usize,
    trees: HashMap<Word, Vec<Hand>>,
    forests: HashMap<Word, Vec<Forest>>,
}

/// Every board that is made by adding up to `added` balls to this one, with the balls added.
pub fn rows(board: &[u8], colours: &[u8], added: usize) -> Vec<(Word, Hand)> {
    let mut words = BTreeSet::from([(board.to_vec(), Hand::default())]);
    for _ in 0..added {
        for (word, hand) in words.clone() {
            for gap in 0..=word.len() {
                for &ball in colours {
                    words.insert((with_ball(&word, gap, ball), hand.plus(Hand::of(&[ball]))));
                }
            }
        }
    }
    words.into_iter().filter(|(word, _)| is_board(word)).collect()
}

fn sums(some: &[Hand], others: &[Hand]) -> Vec<Hand> {
    some.iter().flat_map(|one| others.iter().map(|&other| one.plus(other))).collect()
}

impl Pricer {
    pub fn new(colours: &'static [u8], most: usize) -> Self {
        Self { colours, most, trees: HashMap::new(), forests: HashMap::new() }
    }

    /// The least prices of the board's schemes that have at most `relays` relays.
    pub fn schemes(&mut self, board: &[u8], relays: usize) -> Vec<Hand> {
        let mut prices = Vec::new();
        // A row that is not empty takes one more ball at least.
        for (row, added) in rows(board, self.colours, self.most - 1) {
            prices.extend(sums(&[added], &self.relayed(&row, relays, self.most - added.size())));
        }
        least(prices, self.most)
    }

    /// The least prices of the board's groupings.
    pub fn groupings(&mut self, board: &[u8]) -> Vec<Hand> {
        least(self.forests(board).iter().map(|&(price, _)| price).collect(), self.most)
    }

    /// The least prices of the word as one tree.
    pub fn tree(&mut self, word: &[u8]) -> Vec<Hand> {
        if word.first() != word.last() {
            return Vec::new();
        }
        if let Some(known) = self.trees.get(word) {
            return known.clone();
        }
        let prices = least(self.rest_of_group(word, 1, false), self.most);
        self.trees.entry(word.to_vec()).or_insert(prices).clone()
    }

    fn relayed(&mut self, row: &[u8], relays: usize, budget: usize) -> Vec<Hand> {
        let mut prices = self.groupings(row);
        // A relay takes two balls at least, and what is left takes another.
        if relays == 0 || budget < 3 {
            return least(prices, budget);
        }
        let is_single =
            |at: usize| (at == 0 || row[at - 1] != row[at]) && row.get(at + 1) != Some(&row[at]);
        for left in (0..row.len()).filter(|&at| is_single(at)) {
            for right in (left + 2..row.len()).filter(|&at| is_single(at) && row[at] == row[left]) {
                let ball = Hand::of(&[row[left + 1]]);
                let next = [&row[..left + 2], &row[right..]].concat();
                for spent in least(sums(&self.tree(&row[left + 1..right]), &[ball]), budget) {
                    let rest = self.relayed(&next, relays - 1, budget - spent.size());
                    prices.extend(sums(&[spent], &rest));
                }
            }
        }
        least(prices, budget)
    }

    /// The word runs from ball number `nth` of a group to its last. The group is `closed` if its
    /// second and third balls touch.
    fn rest_of_group(&mut self, word: &[u8], nth: usize, closed: bool) -> Vec<Hand> {
        let colour = word[0];
        if word.len() == 1 {
            return vec![Hand::of(&[colour].repeat(3_usize.saturating_sub(nth)))];
        }
        if nth == 4 || closed {
            return Vec::new();
        }
        let mut prices = Vec::new();
        for next in (1..word.len()).filter(|&at| word[at] == colour) {
            let inside = self.filling(&word[1..next], colour);
            if !inside.is_empty() {
                let rest = self.rest_of_group(&word[next..], nth + 1, nth == 2 && next == 1);
                prices.extend(sums(&inside, &rest));
            }
        }
        prices
    }

    /// The prices of the word when it lies between two balls of a group of this colour.
    fn filling(&mut self, word: &[u8], colour: u8) -> Vec<Hand> {
        if word.is_empty() {
            return vec![Hand::default()];
        }
        if word[0] == colour || word[word.len() - 1] == colour {
            return Vec::new();
        }
        let mut prices = self.tree(word);
        for (price, present) in self.forests(word) {
            if COLOURS.iter().zip(present).filter(|&(&it, there)| there && it != colour).count() > 1
            {
                prices.push(price);
            }
        }
        prices
    }

    fn forests(&mut self, word: &[u8]) -> Vec<Forest> {
        let Some(&colour) = word.first() else { return vec![Forest::default()] };
        if let Some(known) = self.forests.get(word) {
            return known.clone();
        }
        let mut found = BTreeSet::new();
        for end in (1..=word.len()).filter(|&end| word.get(end) != Some(&colour)) {
            for first in self.tree(&word[..end]) {
                for (rest, present) in self.forests(&word[end..]) {
                    let present = std::array::from_fn(|at| present[at] || COLOURS[at] == colour);
                    found.insert((first.plus(rest), present));
                }
            }
        }
        found.retain(|(price, _)| price.size() <= self.most);
        self.forests.entry(word.to_vec()).or_insert(Vec::from_iter(found)).clone()
    }
}
