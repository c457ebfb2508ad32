//! Turns the plans of a skeleton into plans for the skeleton one move earlier, a vector at a time.
//!
//! The runs that the move changed give way to those that stood there before, and the balls that
//! were played go back to the hand. In brackets are the runs that go out and come in:
//!
//! ```text
//!                  after the move           before it             the hand gains
//! NewRun           R [YY] B           ->    R [] B                YY
//! SplitPair        R [BB Y B] G       ->    R [BB] G              Y, and B for the doubled half
//! Cascade          R [] B             ->    R [G YY GG] B         Y
//!                                           R [GG YY G] B         Y
//!                                           R [GG YY GG] B        Y
//! CascadeInPair    R [BB] G           ->    R [B YY B] G          Y
//! ```
//!
//! Results that are within bounds are turned to face as the canonical skeleton does. The tests
//! have the same in plain code, a plan at a time.

use super::layer::{PlanLists, SolvedSkeleton};
use super::undo::{Kind, SMALLEST_GROUP, Shape, Undo};
use crate::simd::*;
use crate::zuma::Rule;
use crate::zuma::index::plan::{Plan, PlanLanes};
use crate::zuma::index::skeleton::Symmetry;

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
        u32::from(later.fewest_balls) + SMALLEST_GROUP * shape.depth <= self.balls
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

/// Every way to fill the runs of a cascade that is within bounds.
fn fillings_by_depth(bounds: Bounds) -> Vec<Vec<Filling>> {
    let mut innermost = vec![Filling { singles: 0, balls: 3, played: 1 }];
    if !bounds.rule.doubles_singles() {
        innermost.push(Filling { singles: 1, balls: 3, played: 2 });
    }
    let mut fillings = vec![Vec::new(), innermost];
    for depth in 2..=bounds.balls / SMALLEST_GROUP {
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
    fillings
}

/// What one undone move does to each plan, worked out once for them all.
#[derive(Clone, Copy)]
struct Edit {
    shape: Shape,
    /// From bit `at` upwards, `out` runs give way to `into` runs.
    at: u32,
    out: u32,
    into: u32,
    /// The played ball, and one of the pair that it split, as packed hands.
    ball: u32,
    neighbour: u32,
    symmetry: Symmetry,
    /// The runs of the skeleton before the move.
    runs: u32,
}

impl Edit {
    #[inline(always)]
    fn new(&Undo { site, symmetry, .. }: &Undo, shape: Shape, runs: u32) -> Self {
        let (at, (out, into)) = (site.run(), shape.runs_out_and_in());
        Self {
            shape,
            at,
            out,
            into,
            ball: site.ball(),
            neighbour: site.neighbour(),
            symmetry,
            runs,
        }
    }

    /// The singles before the move, if all the runs that come in are pairs.
    #[inline(always)]
    fn open<S: Simd>(self, singles: Lanes<S>) -> Lanes<S> {
        singles & ((1 << self.at) - 1) | singles >> (self.at + self.out) << (self.at + self.into)
    }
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
        Self { bounds, fillings: fillings_by_depth(bounds), candidates: LaneList::default() }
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
        let edit = Edit::new(undo, shape, runs);
        for (start, listed) in vectors_of(len) {
            let plans = PlanLanes(Lanes::from_slice(simd, &list[start..start + LANES]));
            if shape.depth == 0 {
                self.take_back_run(edit, plans, listed);
            } else {
                self.put_back_cascade(edit, plans, listed, Plan(list[start]));
            }
        }
    }

    /// The new run goes back to the hand, whole. So do the second balls of its neighbours, if
    /// these are the halves of a split pair. `listed` marks the lanes that hold plans.
    #[inline(always)]
    fn take_back_run<S: Simd>(&mut self, edit: Edit, plans: PlanLanes<S>, listed: u64) {
        let split = u32::from(edit.shape.kind == Kind::SplitPair);
        let pairs = !plans.singles() >> edit.at;
        let played = (pairs >> split & 1) + 1;
        let doubled = (pairs & split) + (pairs >> 2 & split);
        let hands = plans.hands() + played * edit.ball + doubled * edit.neighbour;
        let fits = (plans.steps() + played + doubled).simd_le(self.bounds.max_hand);
        let earlier = edit.symmetry.apply_all(edit.open(plans.singles()), hands, edit.runs);
        self.candidates.push_chosen(earlier.0, fits.to_bitmask() & listed);
    }

    /// The vanished runs come back, in each filling that there are balls to spare for.
    /// `first` is the plan of the first lane, which has the fewest balls in play.
    #[inline(always)]
    fn put_back_cascade<S: Simd>(
        &mut self,
        edit: Edit,
        plans: PlanLanes<S>,
        listed: u64,
        first: Plan,
    ) {
        let (bounds, later_runs) = (self.bounds, edit.runs + edit.out - edit.into);
        let (opened, balls) = (edit.open(plans.singles()), plans.balls(later_runs));
        // A cascade in a pair needs that pair, whose halves become singles around it.
        let in_pair = u32::from(edit.shape.kind == Kind::CascadeInPair);
        let possible = (plans.singles() >> edit.at & in_pair).simd_eq(0);
        let halves = in_pair | in_pair << (edit.into - 1);
        let spare = bounds.balls - first.balls(later_runs);
        for filling in &self.fillings[edit.shape.depth as usize] {
            if filling.balls > spare {
                break;
            }
            let singles = opened | (filling.singles << in_pair | halves) << edit.at;
            let hands = plans.hands() + filling.played * edit.ball;
            let fits = possible
                & (balls + filling.balls).simd_le(bounds.balls)
                & (plans.steps() + filling.played).simd_le(bounds.max_hand);
            let earlier = edit.symmetry.apply_all(singles, hands, edit.runs);
            self.candidates.push_chosen(earlier.0, fits.to_bitmask() & listed);
        }
    }
}
