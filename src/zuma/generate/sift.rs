//! Reduces a skeleton's candidates to the plans that no other plan stands for.
//!
//! ```text
//! candidates -> drop repeats -> add symmetric images -> drop dominated -> sort
//!
//! steps   board     hand   totals
//!   1     RR YY R   Y      R3 Y3      kept
//!   2     RR Y  R   YY     R3 Y3      dropped: double the Y, and follow the first
//!   1     RR YY RR  Y      R4 Y3      kept: it lacks the single R that the first has
//! ```
//!
//! The tests have the same in plain code, a plan at a time.

use super::dominance::Dominators;
use super::rewrite::Bounds;
use crate::simd::*;
use crate::zuma::colour::{COLOURS, COUNT_BITS};
use crate::zuma::index::plan::{Plan, PlanLanes};
use crate::zuma::index::skeleton::{Skeleton, Symmetry};
use crate::zuma::index::totals::Totals;

/// The filter of repeats has 2^this slots, to stay in the first-level cache.
const FILTER_BITS: u32 = 12;
/// A whole number of vectors.
const CANDIDATES_A_PASS: usize = 32 * LANES;

// A rank has the balls in play and the totals in the word above its plan.
const _: () = assert!(COUNT_BITS + Totals::BITS <= u32::BITS);

/// One thread's buffers.
pub struct PlanFilter {
    bounds: Bounds,
    /// Holds 0, which is no plan, between skeletons.
    recent: Box<[u32; 1 << FILTER_BITS]>,
    /// Some candidates, with 0 in place of each repeat.
    fresh: Box<[u32; CANDIDATES_A_PASS]>,
    distinct: LaneList,
    /// The distinct plans of one number of steps.
    level: LaneList,
    kept: LaneList,
    kept_totals: LaneList,
    /// The kept plans of the levels before.
    shorter: Dominators,
    /// Each plan below its balls in play and its totals, for sorting.
    ranked: Vec<u64>,
    sorted: Vec<Plan>,
}

impl PlanFilter {
    pub fn new(bounds: Bounds) -> Self {
        let (distinct, level, kept, kept_totals, ranked, sorted) = Default::default();
        let (recent, fresh) = (Box::new([0; 1 << FILTER_BITS]), Box::new([0; CANDIDATES_A_PASS]));
        let shorter = Dominators::new(bounds.rule);
        Self { bounds, recent, fresh, distinct, level, kept, kept_totals, shorter, ranked, sorted }
    }

    /// The skeleton's plans, ordered by balls in play, then totals, then singles.
    #[inline(always)]
    pub fn sift<S: Simd>(&mut self, simd: S, skeleton: &Skeleton, candidates: &[u32]) -> &[Plan] {
        self.drop_most_repeats(simd, candidates);
        self.add_symmetric_images(skeleton);
        self.drop_dominated(simd, skeleton);
        self.sort_kept();
        &self.sorted
    }

    /// A direct-mapped filter, without branches. Sorting finds the few repeats that it misses.
    #[inline(always)]
    fn drop_most_repeats<S: Simd>(&mut self, simd: S, candidates: &[u32]) {
        let slot =
            |plan: u32| (plan.wrapping_mul(0x9E37_79B1) >> (u32::BITS - FILTER_BITS)) as usize;
        let (recent, fresh) = (&mut *self.recent, &mut *self.fresh);
        self.distinct.clear();
        for candidates in candidates.chunks(CANDIDATES_A_PASS) {
            // The gaps are closed apart, so that no store's address waits for the filter.
            for (fresh, &plan) in fresh.iter_mut().zip(candidates) {
                let is_new = std::mem::replace(&mut recent[slot(plan)], plan) != plan;
                *fresh = std::hint::select_unpredictable(is_new, plan, 0);
            }
            for (start, listed) in vectors_of(candidates.len()) {
                let plans = Lanes::from_slice(simd, &fresh[start..start + LANES]);
                self.distinct.push_chosen(plans, plans.simd_ne(0).to_bitmask() & listed);
            }
        }
        // A vector clears many slots in the time that it takes to find one.
        if self.distinct.len() > recent.len() / LANES {
            recent.fill(0);
        } else {
            self.distinct.as_slice().iter().for_each(|&plan| recent[slot(plan)] = 0);
        }
    }

    /// Each move was undone for one image of the skeleton only, but a lookup may ask for any.
    #[inline(always)]
    fn add_symmetric_images(&mut self, skeleton: &Skeleton) {
        for symmetry in own_symmetries(skeleton) {
            for index in 0..self.distinct.len() {
                let plan = self.distinct.as_slice()[index];
                let image = symmetry.apply(Plan(plan), skeleton.runs).0;
                if image != plan {
                    self.distinct.push(image);
                }
            }
        }
    }

    /// One plan stands for another if it has no other singles, and no more balls of any colour
    /// in play. It then has fewer steps, so the plans are taken in order of steps.
    #[inline(always)]
    fn drop_dominated<S: Simd>(&mut self, simd: S, skeleton: &Skeleton) {
        self.kept.clear();
        self.kept_totals.clear();
        self.shorter.start(skeleton);
        for steps in 1..=self.bounds.max_hand {
            let known = self.kept.len();
            self.gather_level(simd, steps);
            self.keep_needed_of_level(simd, skeleton);
            if steps < self.bounds.max_hand {
                let new = self.kept.as_slice().iter().zip(self.kept_totals.as_slice()).skip(known);
                for (&plan, &totals) in new {
                    self.shorter.push(simd, plan, totals);
                }
            }
        }
    }

    /// Picks the distinct plans that have `steps` steps.
    #[inline(always)]
    fn gather_level<S: Simd>(&mut self, simd: S, steps: u32) {
        self.level.clear();
        for (start, listed) in vectors_of(self.distinct.len()) {
            let plans = PlanLanes(self.distinct.load(simd, start));
            self.level.push_chosen(plans.0, plans.steps().simd_eq(steps).to_bitmask() & listed);
        }
    }

    /// Keeps the plans of the level that no shorter plan stands for.
    #[inline(always)]
    fn keep_needed_of_level<S: Simd>(&mut self, simd: S, skeleton: &Skeleton) {
        for (start, listed) in vectors_of(self.level.len()) {
            let plans = self.level.load(simd, start);
            let totals = Totals::of_all(PlanLanes(plans), skeleton);
            let needed = self.shorter.needed(plans, totals) & listed;
            self.kept.push_chosen(plans, needed);
            self.kept_totals.push_chosen(totals, needed);
        }
    }

    /// Puts the kept plans in the table's order, each once.
    #[inline(always)]
    fn sort_kept(&mut self) {
        let rank = |(&plan, &totals): (&u32, &u32)| {
            u64::from(Totals(totals).balls() << Totals::BITS | totals) << u32::BITS
                | u64::from(plan)
        };
        self.ranked.clear();
        self.ranked.extend(self.kept.as_slice().iter().zip(self.kept_totals.as_slice()).map(rank));
        self.ranked.sort_unstable();
        self.ranked.dedup();
        self.sorted.clear();
        self.sorted.extend(self.ranked.iter().map(|&ranked| Plan(ranked as u32)));
    }
}

/// Symmetries that keep the skeleton. Applying each in turn, to all so far, gives the whole group.
#[inline(always)]
fn own_symmetries(skeleton: &Skeleton) -> impl Iterator<Item = Symmetry> {
    let used = skeleton.colours();
    let swaps =
        (used..COLOURS).flat_map(move |one| (used..one).map(move |it| Skeleton::swap(one, it)));
    skeleton.own_mirror().into_iter().chain(swaps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::SeededRng;
    use crate::zuma::Rule;
    use crate::zuma::index::examples;
    use crate::zuma::index::skeleton::MAX_RUNS;
    use std::collections::BTreeSet;

    /// The scalar twin of [`PlanFilter::sift`].
    fn sift_plainly(skeleton: &Skeleton, candidates: &[u32], rule: Rule) -> Vec<Plan> {
        let Skeleton { runs, sets } = *skeleton;
        let keeps_skeleton = |symmetry: &Symmetry| {
            let old: [usize; COLOURS] = std::array::from_fn(|new| symmetry.old_colour(new));
            (0..COLOURS).all(|colour| old.contains(&colour))
                && old.map(|colour| symmetry.apply_to_runs(sets[colour], runs)) == sets
        };
        let mut images = BTreeSet::new();
        for symmetry in (0..=u16::MAX).map(Symmetry).filter(keeps_skeleton) {
            images.extend(candidates.iter().map(|&plan| symmetry.apply(Plan(plan), runs)));
        }
        let total = |plan: Plan, colour| {
            skeleton.balls_of(colour, plan.singles()) + plan.hand().count(colour)
        };
        let stands_for = |one: Plan, other: Plan| {
            one != other
                && one.singles() & !other.singles() == 0
                && (rule.doubles_singles() || one.singles() == other.singles())
                && (0..COLOURS).all(|colour| total(one, colour) <= total(other, colour))
        };
        let needed = |&plan: &Plan| !images.iter().any(|&one| stands_for(one, plan));
        let mut kept: Vec<Plan> = images.iter().copied().filter(needed).collect();
        kept.sort_by_key(|&plan| (plan.balls(runs), Totals::of(plan, skeleton).0, plan.singles()));
        kept
    }

    #[test]
    fn vectors_sift_as_the_scalar_twin_does() {
        let mut rng = SeededRng::new(2);
        for (rule, max_hand) in [(Rule::Exact, 3), (Rule::Exact, 7), (Rule::CompleteRun, 4)] {
            let bounds = Bounds { rule, balls: 29, max_hand };
            // One filter for all, as nothing may be left over from one skeleton to the next.
            let mut filter = PlanFilter::new(bounds);
            for (runs, colours) in (1..=MAX_RUNS).flat_map(|runs| [2, 3, 5].map(|it| (runs, it))) {
                let skeleton = examples::skeleton(&mut rng, runs, colours);
                let most = if colours == 5 { CANDIDATES_A_PASS } else { 100 };
                let mut candidates: Vec<u32> = (0..rng.below(most))
                    .map(|_| examples::plan(&mut rng, runs, max_hand, bounds.balls).0)
                    .collect();
                candidates.extend_from_within(..candidates.len() / 2);
                let expected = sift_plainly(&skeleton, &candidates, rule);
                for (name, instructions) in InstructionSet::available() {
                    let found = vectorised!(instructions, simd => {
                        filter.sift(simd, &skeleton, &candidates).to_vec()
                    });
                    assert_eq!(found, expected, "{name} {skeleton:?} {bounds:?}");
                }
            }
        }
    }
}
