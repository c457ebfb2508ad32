//! A lower bound on the moves that clear a board.
//!
//! In a won game the board's balls vanish in groups of one colour, no two of which interleave,
//! and a group with `n < 3` of them takes at least `3 - n` balls of its colour from the hand. The
//! bound is the least total over all such groupings. Two groups that share a pair can be merged
//! at no cost, so only whole runs need grouping.

use super::colour::COLOURS;
use super::{BitBoard, BitPosition, Colour, Hand};

const MOST_RUNS: usize = 42;
/// More than any hand holds, and small enough that two of them fit a byte.
const HOPELESS: u8 = 100;

/// No game clears `board` from `hand` in fewer moves. May stop at any bound past the hand's size.
pub fn fewest_moves(board: &BitBoard, hand: &Hand) -> u8 {
    let by_colour = colour_shortfall(board, hand);
    if usize::from(by_colour) > hand.len() {
        return by_colour;
    }
    let (mut runs, mut count) = ([(Colour::Red, 0_usize); MOST_RUNS], 0);
    for ball in board.balls() {
        if count == 0 || runs[count - 1].0 != ball {
            if count == MOST_RUNS {
                return by_colour;
            }
            runs[count] = (ball, 0);
            count += 1;
        }
        runs[count - 1].1 += 1;
    }
    // Each run's next of its colour, or `count`. Following these spares a test that predicts badly.
    let (mut alike, mut leftmost) = ([0; MOST_RUNS], [count; COLOURS]);
    for run in (0..count).rev() {
        alike[run] = std::mem::replace(&mut leftmost[runs[run].0 as usize], run);
    }
    // `cleared[from][to]` is the bound for those runs alone. `joined[from][n - 1]` is the same,
    // for the current `to`, when the first run's group has `n` balls so far, 3 meaning enough.
    let mut cleared = [[0_u8; MOST_RUNS + 1]; MOST_RUNS + 1];
    let mut joined = [[0_u8; 3]; MOST_RUNS];
    for to in 1..=count {
        for from in (0..to).rev() {
            let (colour, size) = runs[from];
            let price =
                |missing: u8| if hand.count(colour) < missing.into() { HOPELESS } else { missing };
            let mut best = [2, 1, 0].map(|missing| price(missing) + cleared[from + 1][to]);
            let mut next = alike[from];
            while next < to {
                for (so_far, best) in best.iter_mut().enumerate() {
                    let rest = joined[next][(so_far + runs[next].1).min(2)];
                    *best = (*best).min(cleared[from + 1][next] + rest);
                }
                next = alike[next];
            }
            joined[from] = best.map(|it| it.min(HOPELESS));
            cleared[from][to] = joined[from][size - 1];
        }
    }
    cleared[0][count]
}

/// Whether the board and the hand together have three of each colour that is on the board.
pub fn has_three_of_each(position: &BitPosition) -> bool {
    colour_shortfall(&position.board, &position.hand) < HOPELESS
}

/// The balls needed to bring every colour on the board up to three.
pub fn colour_shortfall(board: &BitBoard, hand: &Hand) -> u8 {
    let mut shortfall = 0;
    for (places, in_hand) in board.places().into_iter().zip(hand.counts()) {
        let missing = if places == 0 { 0 } else { 3_u32.saturating_sub(places.count_ones()) as u8 };
        if missing > in_hand {
            return HOPELESS;
        }
        shortfall += missing;
    }
    shortfall
}

#[cfg(test)]
mod tests;
