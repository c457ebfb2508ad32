//! Turns the plans of a skeleton into plans for the skeleton one move earlier, a vector at a time.

use super::layer::{PlanLists, SolvedSkeleton};
use super::undo::{Kind, Shape, Undo};
use crate::simd::*;
use crate::zuma::Rule;
use crate::zuma::index::plan::{Plan, PlanLanes};

/// Which plans are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub rule: Rule,
    /// The most balls on the board and in the hand together.
    pub balls: u32,
    pub max_hand: u32,
}

impl Bounds {
    /// Whether undoing a move of this shape can keep any plan of `later` within bounds.
    #[inline(always)]
    pub fn admit(self, later: &SolvedSkeleton, shape: Shape) -> bool {
        u32::from(later.fewest_balls) + 3 * shape.depth <= self.balls
    }
}

/// Which runs of a cascade are singles, and what it takes to set it off.
#[derive(Clone, Copy)]
struct Filling {
    singles: u32,
    /// The balls that vanish, those played included.
    balls: u32,
    played: u32,
}

/// Collects candidate plans for one skeleton.
pub struct Rewriter {
    bounds: Bounds,
    /// By depth of cascade, fewest balls first.
    fillings: Vec<Vec<Filling>>,
    /// The plans found so far, with many repeats.
    pub candidates: LaneList,
}

impl Rewriter {
    pub fn new(bounds: Bounds) -> Self {
        let mut innermost = vec![Filling { singles: 0, balls: 3, played: 1 }];
        if !bounds.rule.doubles_singles() {
            innermost.push(Filling { singles: 1, balls: 3, played: 2 });
        }
        let mut fillings = vec![Vec::new(), innermost];
        for depth in 2..=bounds.balls / 3 {
            // A group around a cascade is 2+2, 2+1 or 1+2 balls: 1+1 would not vanish.
            let groups = [(0, 4), (1, 3), (1 << (2 * depth - 2), 3)];
            let wrap = |inner: &Filling| {
                groups.map(|(singles, balls)| Filling {
                    singles: inner.singles << 1 | singles,
                    balls: inner.balls + balls,
                    played: inner.played,
                })
            };
            let mut wrapped: Vec<_> = fillings[depth as usize - 1].iter().flat_map(wrap).collect();
            wrapped.retain(|filling| filling.balls <= bounds.balls);
            wrapped.sort_by_key(|filling| filling.balls);
            fillings.push(wrapped);
        }
        Self { bounds, fillings, candidates: LaneList::default() }
    }

    /// Adds the candidates of one undone move, whose target has `runs` runs.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        undo: &Undo,
        shape: Shape,
        lists: &PlanLists,
        runs: u32,
    ) {
        let (list, len) = lists.plans(undo.list);
        let (at, (out, into)) = (undo.site.run(), shape.runs_out_and_in());
        let (ball, max_hand) = (undo.site.ball(), self.bounds.max_hand);
        let in_pair = u32::from(shape.kind == Kind::CascadeInPair);
        for (start, listed) in vectors_of(len) {
            let plans = PlanLanes(Lanes::from_slice(simd, &list[start..start + LANES]));
            let singles = plans.singles();
            let opened = singles & ((1 << at) - 1) | singles >> (at + out) << (at + into);
            if shape.depth == 0 {
                // The new run goes back to the hand, whole. So do the second balls of its
                // neighbours, if these are the halves of a split pair.
                let split = u32::from(shape.kind == Kind::SplitPair);
                let pairs = !singles >> at;
                let played = (pairs >> split & 1) + 1;
                let doubled = (pairs & split) + (pairs >> 2 & split);
                let hands = plans.hands() + played * ball + doubled * undo.site.neighbour();
                let fits = (plans.steps() + played + doubled).simd_le(max_hand);
                let earlier = undo.symmetry.apply_all(opened, hands, runs);
                self.candidates.push_chosen(earlier.0, fits.to_bitmask() & listed);
                continue;
            }
            let later_runs = runs + out - into;
            let (balls, possible) = (plans.balls(later_runs), (singles >> at & in_pair).simd_eq(0));
            // The first lane has the fewest balls in play.
            let spare = self.bounds.balls - Plan(list[start]).balls(later_runs);
            for filling in &self.fillings[shape.depth as usize] {
                if filling.balls > spare {
                    break;
                }
                let filled = filling.singles << in_pair | in_pair | in_pair << (into - 1);
                let hands = plans.hands() + filling.played * ball;
                let fits = possible
                    & (balls + filling.balls).simd_le(self.bounds.balls)
                    & (plans.steps() + filling.played).simd_le(max_hand);
                let earlier = undo.symmetry.apply_all(opened | filled << at, hands, runs);
                self.candidates.push_chosen(earlier.0, fits.to_bitmask() & listed);
            }
        }
    }
}
