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
use crate::support::simd::*;
use crate::zuma::colour::{COLOURS, COUNT_BITS};
use crate::zuma::index::lanes::{PlanLanes, PlanList};
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::{Key, Skeleton, Symmetry};
use crate::zuma::index::totals::Totals;
use crate::zuma::index::width::NARROW;

/// The filter of repeats has 2^this slots, to stay in the first-level cache.
const FILTER_BITS: u32 = 12;
/// A whole number of vectors.
const CANDIDATES_A_PASS: usize = 32 * LANES;

// A rank has the balls in play and the totals in the word above its singles.
const _: () = assert!(COUNT_BITS + 1 + Totals::BITS <= u32::BITS);

/// One thread's buffers.
pub struct PlanFilter<const W: usize> {
    bounds: Bounds,
    /// Holds only [`Plan::CLEARED`] between skeletons.
    recent: Box<[Plan<W>; 1 << FILTER_BITS]>,
    /// Some candidates, with that in place of each repeat.
    fresh: Box<[Plan<W>; CANDIDATES_A_PASS]>,
    distinct: PlanList<W>,
    /// The distinct plans of one number of steps.
    level: PlanList<W>,
    kept: PlanList<W>,
    kept_totals: LaneList,
    /// The kept plans of the levels before.
    shorter: Dominators,
    /// Each plan's first word below its balls in play and its totals, for sorting.
    ranked: Vec<u64>,
    sorted: Vec<Plan<W>>,
}

impl<const W: usize> PlanFilter<W> {
    pub fn new(bounds: Bounds) -> Self {
        let (distinct, level, kept, kept_totals, ranked, sorted) = Default::default();
        let (recent, fresh) = (Box::new([Plan::CLEARED; _]), Box::new([Plan::CLEARED; _]));
        let shorter = Dominators::new();
        Self { bounds, recent, fresh, distinct, level, kept, kept_totals, shorter, ranked, sorted }
    }

    /// Adds the skeleton to a page, if any of its candidates is a plan.
    pub fn sift_into(
        &mut self,
        instructions: InstructionSet,
        key: Key,
        candidates: &[Plan<W>],
        page: &mut Page<W>,
    ) {
        let plans = vectorised!(instructions, simd => self.sift(simd, &key.skeleton(), candidates));
        if !plans.is_empty() {
            page.push(key, plans);
        }
    }

    /// The skeleton's plans, ordered by balls in play, then totals, then singles.
    #[inline(always)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        skeleton: &Skeleton,
        candidates: &[Plan<W>],
    ) -> &[Plan<W>] {
        self.drop_most_repeats(simd, candidates);
        self.add_symmetric_images(simd, skeleton);
        self.drop_dominated(simd, skeleton);
        self.sort_kept(skeleton);
        &self.sorted
    }

    /// A direct-mapped filter, without branches. Sorting finds the few repeats that it misses.
    #[inline(always)]
    fn drop_most_repeats<S: Simd>(&mut self, simd: S, candidates: &[Plan<W>]) {
        let slot = |plan: Plan<W>| {
            (plan.folded().wrapping_mul(0x9E37_79B1) >> (u32::BITS - FILTER_BITS)) as usize
        };
        let (recent, fresh) = (&mut *self.recent, &mut *self.fresh);
        self.distinct.clear();
        for candidates in candidates.chunks(CANDIDATES_A_PASS) {
            // The gaps are closed apart, so that no store's address waits for the filter.
            for (fresh, &plan) in fresh.iter_mut().zip(candidates) {
                let is_new = std::mem::replace(&mut recent[slot(plan)], plan) != plan;
                *fresh = std::hint::select_unpredictable(is_new, plan, Plan::CLEARED);
            }
            for (start, listed) in vectors_of(candidates.len()) {
                let plans = PlanLanes::load(simd, &fresh[start..]);
                self.distinct.push_chosen(plans, plans.uncleared() & listed);
            }
        }
        // A vector clears many slots in the time that it takes to find one.
        if self.distinct.len() > recent.len() / LANES {
            recent.fill(Plan::CLEARED);
        } else {
            self.distinct.as_slice().iter().for_each(|&plan| recent[slot(plan)] = Plan::CLEARED);
        }
    }

    /// Each move was undone for one image of the skeleton only, but a lookup may ask for any.
    #[inline(always)]
    fn add_symmetric_images<S: Simd>(&mut self, simd: S, skeleton: &Skeleton) {
        for symmetry in own_symmetries(skeleton) {
            for index in 0..self.distinct.len() {
                let plan = self.distinct.as_slice()[index];
                let image = symmetry.apply(plan, skeleton.runs);
                if image != plan {
                    self.distinct.push(simd, image);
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
                    self.shorter.push(simd, plan.singles(), totals);
                }
            }
        }
    }

    /// Picks the distinct plans that have `steps` steps.
    #[inline(always)]
    fn gather_level<S: Simd>(&mut self, simd: S, steps: u32) {
        self.level.clear();
        for (start, listed) in vectors_of(self.distinct.len()) {
            let plans = self.distinct.load(simd, start);
            self.level.push_chosen(plans, plans.steps().simd_eq(steps).to_bitmask() & listed);
        }
    }

    /// Keeps the plans of the level that no shorter plan stands for.
    #[inline(always)]
    fn keep_needed_of_level<S: Simd>(&mut self, simd: S, skeleton: &Skeleton) {
        for (start, listed) in vectors_of(self.level.len()) {
            let plans = self.level.load(simd, start);
            let totals = Totals::of_all(plans, skeleton);
            let needed = self.shorter.needed::<S, W>(plans.singles(), totals) & listed;
            self.kept.push_chosen(plans, needed);
            self.kept_totals.push_chosen(totals, needed);
        }
    }

    /// Puts the kept plans in the table's order, each once.
    #[inline(always)]
    fn sort_kept(&mut self, skeleton: &Skeleton) {
        let rank = |(&plan, &totals): (&Plan<W>, &u32)| {
            u64::from(Totals(totals).balls() << Totals::BITS | totals) << u32::BITS
                | u64::from(plan.0[0])
        };
        self.ranked.clear();
        self.ranked.extend(self.kept.as_slice().iter().zip(self.kept_totals.as_slice()).map(rank));
        self.ranked.sort_unstable();
        self.ranked.dedup();
        self.sorted.clear();
        // A wide plan's first word has only its singles, and the totals give its hand back.
        let totals = |ranked: u64| Totals((ranked >> u32::BITS) as u32 & ((1 << Totals::BITS) - 1));
        self.sorted.extend(self.ranked.iter().map(|&ranked| match W {
            NARROW => Plan([ranked as u32; W]),
            _ => totals(ranked).plan(ranked as u32, skeleton),
        }));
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
    use crate::support::random::SeededRng;
    use crate::zuma::Rule;
    use crate::zuma::index::examples;
    use crate::zuma::index::skeleton::canonical;
    use crate::zuma::index::width::WIDE;
    use std::collections::BTreeSet;

    fn sifted<const W: usize>(
        filter: &mut PlanFilter<W>,
        instructions: InstructionSet,
        skeleton: &Skeleton,
        candidates: &[Plan<W>],
    ) -> Vec<Plan<W>> {
        let (key, mut page) =
            (canonical(skeleton.sets, skeleton.runs, Plan::<W>::WIDTH).0, Page::default());
        filter.sift_into(instructions, key, candidates, &mut page);
        page.skeletons().flat_map(|(_, plans)| plans.to_vec()).collect()
    }

    /// The scalar twin of [`PlanFilter::sift`].
    fn sift_plainly<const W: usize>(skeleton: &Skeleton, candidates: &[Plan<W>]) -> Vec<Plan<W>> {
        let Skeleton { runs, sets } = *skeleton;
        let keeps_skeleton = |symmetry: &Symmetry| {
            let old: [usize; COLOURS] = std::array::from_fn(|new| symmetry.old_colour(new));
            (0..COLOURS).all(|colour| old.contains(&colour))
                && old.map(|colour| symmetry.apply_to_runs(sets[colour], runs)) == sets
        };
        let mut images = BTreeSet::new();
        for symmetry in (0..=u16::MAX).map(Symmetry).filter(keeps_skeleton) {
            images.extend(candidates.iter().map(|&plan| symmetry.apply(plan, runs)));
        }
        let total = |plan: Plan<W>, colour| {
            skeleton.balls_of(colour, plan.singles()) + plan.hand().count(colour)
        };
        let stands_for = |one: Plan<W>, other: Plan<W>| {
            one != other
                && one.singles() & !other.singles() == 0
                && (0..COLOURS).all(|colour| total(one, colour) <= total(other, colour))
        };
        let needed = |&plan: &Plan<W>| !images.iter().any(|&one| stands_for(one, plan));
        let mut kept: Vec<Plan<W>> = images.iter().copied().filter(needed).collect();
        kept.sort_by_key(|&plan| (plan.balls(runs), Totals::of(plan, skeleton).0, plan.singles()));
        kept
    }

    #[test]
    fn vectors_sift_as_the_scalar_twin_does() {
        compare_with_the_twin::<NARROW>();
        compare_with_the_twin::<WIDE>();
    }

    #[test]
    fn a_digit_of_16_does_not_wrap_around() {
        let skeleton = Skeleton { runs: 15, sets: [0x5555, 0x2AAA, 0, 0, 0] };
        let with_reds =
            |reds| Plan::<WIDE>::new(0x2AAA, crate::zuma::index::plan::PackedHand(reds));
        let mut filter = PlanFilter::new(Bounds { rule: Rule::Exact, balls: 32, max_hand: 8 });
        let kept =
            sifted(&mut filter, InstructionSet::best(), &skeleton, &[with_reds(8), with_reds(2)]);
        assert_eq!(kept, [with_reds(2)]);
    }

    fn compare_with_the_twin<const W: usize>() {
        let (mut rng, width) = (SeededRng::new(2), Plan::<W>::WIDTH);
        let (balls, full_hand) = (width.most_balls() as u32, width.most_in_hand() as u32);
        for max_hand in [3, full_hand] {
            let bounds = Bounds { rule: Rule::Exact, balls, max_hand };
            // One filter for all, as nothing may be left over from one skeleton to the next.
            let mut filter = PlanFilter::new(bounds);
            for (runs, colours) in
                (1..=width.max_runs()).flat_map(|runs| [2, 3, 5].map(|it| (runs, it)))
            {
                let skeleton = examples::skeleton(&mut rng, runs, colours);
                let most = if colours == 5 { CANDIDATES_A_PASS } else { 100 };
                let mut candidates: Vec<Plan<W>> = (0..rng.below(most))
                    .map(|_| examples::plan(&mut rng, runs, max_hand, bounds.balls))
                    .collect();
                candidates.extend_from_within(..candidates.len() / 2);
                let expected = sift_plainly(&skeleton, &candidates);
                for (name, instructions) in InstructionSet::available() {
                    let found = sifted(&mut filter, instructions, &skeleton, &candidates);
                    assert_eq!(found, expected, "{name} {skeleton:?} {bounds:?}");
                }
            }
        }
    }
}
