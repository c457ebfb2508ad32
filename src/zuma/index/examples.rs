//! Seeded skeletons and plans for tests. The plans are well formed, but need not win.

use super::plan::{PackedHand, Plan};
use super::skeleton::{Skeleton, canonical};
use super::width::Width;
use crate::support::random::SeededRng;
use crate::zuma::colour::COLOURS;

/// A canonical skeleton of at most `colours` colours, which is two or more.
pub fn skeleton(rng: &mut SeededRng, runs: u32, colours: usize) -> Skeleton {
    let (mut sets, mut colour) = ([0; COLOURS], 0);
    for run in 0..runs {
        colour = (colour + 1 + rng.below(colours - 1)) % colours;
        sets[colour] |= 1 << run;
    }
    canonical(sets, runs, Width::Wide).0.skeleton()
}

/// A plan with at most `balls` in play, which is at least `runs + max_hand`.
pub fn plan<const W: usize>(rng: &mut SeededRng, runs: u32, max_hand: u32, balls: u32) -> Plan<W> {
    let steps = 1 + rng.below(max_hand as usize) as u32;
    let hand = (0..steps).map(|_| PackedHand::<W>::ball(rng.below(COLOURS))).sum();
    let mut singles = (1 << runs) - 1;
    for _ in 0..rng.below((balls - runs - steps) as usize + 1) {
        singles &= !(1 << rng.below(runs as usize));
    }
    Plan::new(singles, PackedHand(hand))
}
