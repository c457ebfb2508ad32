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
use crate::support::simd::*;
use crate::zuma::Rule;
use crate::zuma::index::lanes::{PlanLanes, PlanList};
use crate::zuma::index::plan::Plan;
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

/// Which runs of a cascade are singles. One ball sets it off, onto the pair at its centre.
#[derive(Clone, Copy)]
struct Filling {
    singles: u32,
    /// The balls that vanish, the one that is played included.
    balls: u32,
}

/// Every way to fill the runs of a cascade that is within bounds.
fn fillings_by_depth(bounds: Bounds) -> Vec<Vec<Filling>> {
    let mut fillings = vec![Vec::new(), vec![Filling { singles: 0, balls: 3 }]];
    for depth in 2..=bounds.balls / SMALLEST_GROUP {
        // A group around a cascade is 2+2, 2+1 or 1+2 balls: 1+1 would not vanish.
        let groups = [(0, 4), (1, 3), (1 << (2 * depth - 2), 3)];
        let wrap = |inner: &Filling| {
            groups.map(|(singles, balls)| Filling {
                singles: inner.singles << 1 | singles,
                balls: inner.balls + balls,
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
    fn new<const W: usize>(&Undo { site, symmetry, .. }: &Undo, shape: Shape, runs: u32) -> Self {
        let (at, (out, into)) = (site.run(), shape.runs_out_and_in());
        Self {
            shape,
            at,
            out,
            into,
            ball: site.ball::<W>(),
            neighbour: site.neighbour::<W>(),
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
pub struct Rewriter<const W: usize> {
    bounds: Bounds,
    /// By depth of cascade, fewest balls first.
    fillings: Vec<Vec<Filling>>,
    /// The plans found so far, with many repeats.
    pub candidates: PlanList<W>,
}

impl<const W: usize> Rewriter<W> {
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, fillings: fillings_by_depth(bounds), candidates: PlanList::default() }
    }

    /// Adds the candidates of one undone move, whose target has `runs` runs.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        undo: &Undo,
        shape: Shape,
        lists: &PlanLists<W>,
        runs: u32,
    ) {
        let (list, len) = lists.plans(undo.list);
        let edit = Edit::new::<W>(undo, shape, runs);
        for (start, listed) in vectors_of(len) {
            let plans = PlanLanes::load(simd, &list[start..]);
            if shape.depth == 0 {
                self.take_back_run(edit, plans, listed);
            } else {
                self.put_back_cascade(edit, plans, listed, list[start]);
            }
        }
    }

    /// The new run goes back to the hand, whole. So do the second balls of its neighbours, if
    /// these are the halves of a split pair. `listed` marks the lanes that hold plans.
    #[inline(always)]
    fn take_back_run<S: Simd>(&mut self, edit: Edit, plans: PlanLanes<S, W>, listed: u64) {
        let split = u32::from(edit.shape.kind == Kind::SplitPair);
        let pairs = !plans.singles() >> edit.at;
        let played = (pairs >> split & 1) + 1;
        let doubled = (pairs & split) + (pairs >> 2 & split);
        let hands = plans.hands() + played * edit.ball + doubled * edit.neighbour;
        let fits = (plans.steps() + played + doubled).simd_le(self.bounds.max_hand);
        let earlier = edit.symmetry.apply_all(edit.open(plans.singles()), hands, edit.runs);
        self.candidates.push_chosen(earlier, fits.to_bitmask() & listed);
    }

    /// The vanished runs come back, in each filling that there are balls to spare for.
    /// `first` is the plan of the first lane, which has the fewest balls in play.
    #[inline(always)]
    fn put_back_cascade<S: Simd>(
        &mut self,
        edit: Edit,
        plans: PlanLanes<S, W>,
        listed: u64,
        first: Plan<W>,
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
            let hands = plans.hands() + edit.ball;
            let fits = possible
                & (balls + filling.balls).simd_le(bounds.balls)
                & (plans.steps() + 1).simd_le(bounds.max_hand);
            let earlier = edit.symmetry.apply_all(singles, hands, edit.runs);
            self.candidates.push_chosen(earlier, fits.to_bitmask() & listed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::SeededRng;
    use crate::zuma::generate::undo::each_move;
    use crate::zuma::index::examples;
    use crate::zuma::index::page::Page;
    use crate::zuma::index::plan::PackedHand;
    use crate::zuma::index::skeleton::canonical;
    use crate::zuma::index::width::{NARROW, WIDE};

    /// The sizes of the runs of each cascade.
    fn cascades(depth: u32) -> Vec<Vec<u32>> {
        let wrap = |inner: Vec<u32>| {
            [(1, 2), (2, 1), (2, 2)].map(|(a, b)| [&[a], &inner[..], &[b]].concat())
        };
        if depth == 1 {
            vec![vec![2]]
        } else {
            cascades(depth - 1).into_iter().flat_map(wrap).collect()
        }
    }

    /// The scalar twin of [`Rewriter::add`], for one plan of a skeleton with `runs` runs.
    fn rewrite_plainly<const W: usize>(
        plan: Plan<W>,
        runs: u32,
        undo: &Undo,
        shape: Shape,
        bounds: Bounds,
    ) -> Vec<Plan<W>> {
        let sizes: Vec<u32> = (0..runs).map(|run| 2 - (plan.singles() >> run & 1)).collect();
        let (below, rest) = sizes.split_at(undo.site.run() as usize);
        let mut found = Vec::new();
        let mut before = |middle: &[u32], above: &[u32], played: u32, doubled: u32| {
            let sizes = [below, middle, above].concat();
            let steps = plan.steps() + played + doubled;
            if steps <= bounds.max_hand && sizes.iter().sum::<u32>() + steps <= bounds.balls {
                let singles = sizes.iter().rev().fold(0, |set, size| set << 1 | (2 - size));
                let hand = plan.hand().0
                    + played * undo.site.ball::<W>()
                    + doubled * undo.site.neighbour::<W>();
                let earlier = Plan::new(singles, PackedHand(hand));
                found.push(undo.symmetry.apply(earlier, sizes.len() as u32));
            }
        };
        match (shape.kind, rest) {
            (Kind::NewRun, [new, above @ ..]) => before(&[], above, *new, 0),
            (Kind::SplitPair, [half, new, other_half, above @ ..]) => {
                before(&[2], above, *new, half + other_half - 2);
            }
            (Kind::Cascade, above) => {
                for cascade in cascades(shape.depth) {
                    before(&cascade, above, 1, 0);
                }
            }
            (Kind::CascadeInPair, [2, above @ ..]) => {
                for cascade in cascades(shape.depth) {
                    before(&[&[1], &cascade[..], &[1]].concat(), above, 1, 0);
                }
            }
            _ => {}
        }
        found
    }

    #[test]
    fn vectors_rewrite_as_the_scalar_twin_does() {
        compare_with_the_twin::<NARROW>();
        compare_with_the_twin::<WIDE>();
    }

    fn compare_with_the_twin<const W: usize>() {
        let (width, max_runs) = (Plan::<W>::WIDTH, Plan::<W>::WIDTH.max_runs());
        let mut rng = SeededRng::new(1);
        let quiet = [(Kind::NewRun, 0), (Kind::SplitPair, 0)];
        let cascades =
            (1..=3).flat_map(|depth| [(Kind::Cascade, depth), (Kind::CascadeInPair, depth)]);
        for (kind, depth) in quiet.into_iter().chain(cascades) {
            let (shape, mut compared) = (Shape { kind, depth }, 0);
            let (out, into) = shape.runs_out_and_in();
            for later_runs in (out + 1..=max_runs).filter(|later| later + into - out <= max_runs) {
                let runs = later_runs + into - out;
                let bounds = Bounds {
                    rule: Rule::Exact,
                    balls: (width.most_balls() - rng.below(6)) as u32,
                    max_hand: (width.most_in_hand() - rng.below(6)) as u32,
                };
                let later = examples::skeleton(&mut rng, later_runs, 4);
                let mut plans: Vec<Plan<W>> = (0..=rng.below(3 * LANES))
                    .map(|_| {
                        examples::plan(&mut rng, later_runs, bounds.max_hand - 1, bounds.balls)
                    })
                    .collect();
                plans.sort_by_key(|plan| plan.balls(later_runs));
                let mut page = Page::default();
                page.push(canonical(later.sets, later_runs, width).0, &plans);
                let lists = PlanLists::of(&page, bounds.max_hand);

                let mut undos = Vec::new();
                each_move(&later, shape, |sets, site| {
                    let (target, symmetry) = canonical(sets, runs, width);
                    undos.push(Undo { target, list: lists.skeletons[0].list, site, symmetry });
                });
                let mut rewriter = Rewriter::new(bounds);
                for undo in rng.shuffled(undos).iter().take(8) {
                    let twin = |&plan| rewrite_plainly(plan, later_runs, undo, shape, bounds);
                    let mut expected: Vec<_> = plans.iter().flat_map(twin).collect();
                    expected.sort_unstable();
                    compared += expected.len();
                    for (name, instructions) in InstructionSet::available() {
                        rewriter.candidates.clear();
                        vectorised!(instructions, simd => {
                            rewriter.add(simd, undo, shape, &lists, runs)
                        });
                        let mut found = rewriter.candidates.as_slice().to_vec();
                        found.sort_unstable();
                        assert_eq!(found, expected, "{name} {shape:?} {undo:?} {bounds:?}");
                    }
                }
            }
            assert!(compared > 100, "{shape:?} was hardly tested");
        }
    }
}
