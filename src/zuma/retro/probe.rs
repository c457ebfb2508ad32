//! Finding the plan that clears a given board with a given hand.

use super::plan::{PackedHand, Plan};
use super::skeleton::{Key, MAX_RUNS, RunSets, canonical};
use crate::vectors::*;
use crate::zuma::Position;
use crate::zuma::colour::COLOURS;

/// A position in the terms of its canonical skeleton.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    sets: RunSets,
    singles: u32,
    hand: PackedHand,
    /// Bits that no fitting plan has: one test turns nearly all others away.
    forbidden: u32,
}

impl Probe {
    /// `position` holds the singles and the hand to ask about.
    #[inline(always)]
    fn new(sets: RunSets, position: Plan) -> Self {
        let hand = position.hand().0;
        // A count no greater than the hand's has no bit above the hand's highest.
        let allowed = hand | hand >> 1 & 0o33333 | hand >> 2 & 0o11111;
        let forbidden = !(position.0 | allowed);
        Self { sets, singles: position.singles(), hand: position.hand(), forbidden }
    }

    /// The key to look under, and the probe for its plans. `None` if the board is empty, or has
    /// too many runs to be in any table. The hand must have seven balls at most.
    #[inline(always)]
    pub fn of(position: &Position) -> Option<(Key, Self)> {
        let mut pairs = position.board.pairs();
        let runs = position.board.len() as u32 - pairs.count_ones();
        if !(1..=MAX_RUNS).contains(&runs) || position.board.len() > 32 {
            return None;
        }
        // Lanes 0 to 4 are the colours. Lane 5 marks the second ball of each pair.
        let mut lanes = [0; 8];
        for (lane, places) in lanes.iter_mut().zip(position.board.places()) {
            *lane = places as u32;
        }
        lanes[COLOURS] = (pairs << 1) as u32;
        while pairs != 0 {
            let below = ((pairs & pairs.wrapping_neg()) - 1) as u32;
            for lane in &mut lanes {
                *lane = *lane & below | *lane >> 1 & !below;
            }
            pairs = (pairs & (pairs - 1)) >> 1;
        }
        let singles = !lanes[COLOURS] & ((1 << runs) - 1);
        let (key, symmetry) = canonical([lanes[0], lanes[1], lanes[2], lanes[3], lanes[4]], runs);
        let asked = Plan::new(singles, PackedHand::from_counts(position.hand.counts()));
        Some((key, Self::new(key.skeleton().sets, symmetry.apply(asked, runs))))
    }

    /// The singles and the hand, in the terms of the canonical skeleton.
    pub fn position(&self) -> Plan {
        Plan::new(self.singles, self.hand)
    }

    /// The moves that clear the board by `plan`, which has no forbidden bit, if the hand suffices.
    #[inline(always)]
    fn steps_by(&self, plan: Plan) -> Option<u8> {
        let to_double = self.singles & !plan.singles();
        let mut suffices = true;
        for colour in 0..COLOURS {
            let needed = plan.hand().count(colour) + (to_double & self.sets[colour]).count_ones();
            suffices &= needed <= self.hand.count(colour);
        }
        suffices.then_some((plan.steps() + to_double.count_ones()) as u8)
    }

    /// The steps of the first fitting plan among `plans[..len]`: the fewest, since plans are
    /// stored in order of balls in play. `plans` goes on for a vector more, of any value.
    #[inline(always)]
    pub fn first_fit<S: Simd>(&self, simd: S, plans: &[u32], len: usize) -> Option<u8> {
        for (start, listed) in vectors_of(len) {
            let chunk = &plans[start..start + LANES];
            let allowed = (Lanes::from_slice(simd, chunk) & self.forbidden).simd_eq(0);
            let mut possible = allowed.to_bitmask() & listed;
            while possible != 0 {
                let plan = Plan(chunk[possible.trailing_zeros() as usize % LANES]);
                if let Some(steps) = self.steps_by(plan) {
                    return Some(steps);
                }
                possible &= possible - 1;
            }
        }
        None
    }
}
