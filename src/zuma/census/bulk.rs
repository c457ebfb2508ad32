//! Counts most of a skeleton's wins without listing them, a vector of boards at a time.
//!
//! Plans with the same totals form a *group*. The boards that a group wins are a bit set, indexed
//! by their singles, and the hand for each is what it lacks of the totals. Taking away the boards
//! of the groups with lesser totals leaves those for which that hand is minimal.
//!
//! A minimal hand wins, and so does each hand that contains it: their number follows from its size.
//! That counts a hand twice only on a board with two minimal hands that are not full. Those few
//! boards are *contested*, and such hands on them are left to be listed.

use super::hands::WinCounts;
use super::hands::count_of_size;
use crate::support::simd::*;
use crate::zuma::Limits;
use crate::zuma::colour::COUNT_BITS;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::{MAX_RUNS, Skeleton};
use crate::zuma::index::totals::Totals;
use crate::zuma::index::width::Width;
use std::ops::Range;

/// The runs whose singles pick a board's bit in a lane.
const LANE_RUNS: u32 = u32::BITS.ilog2();
/// The runs whose singles pick its bit in a vector. The others pick the vector.
const VECTOR_RUNS: u32 = LANE_RUNS + LANES.ilog2();

// The numbers of a skeleton's vectors make a set that fits a vector for each word of a plan.
const _: () =
    assert!(Width::Narrow.max_runs() <= 2 * VECTOR_RUNS && MAX_RUNS <= 2 * VECTOR_RUNS + 1);
// A group's rank has its balls in play above its totals.
const _: () = assert!(COUNT_BITS + 1 + Totals::BITS <= u32::BITS);

/// One vector of a set of boards.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Boards([u32; LANES]);

impl Boards {
    const NONE: Self = Self([0; LANES]);

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes::from_slice(simd, &self.0)
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, boards: Lanes<S>) {
        (self.get(boards.simd) | boards).store_slice(&mut self.0);
    }
}

/// The boards of a vector that have at least `singles` singles, those of its `number` included.
#[inline(always)]
fn at_least<S: Simd>(simd: S, singles: u32, number: usize) -> Lanes<S> {
    static SETS: [Boards; VECTOR_RUNS as usize + 2] = {
        let (mut sets, mut board) = ([Boards::NONE; VECTOR_RUNS as usize + 2], 0_usize);
        while board < 1 << VECTOR_RUNS {
            let mut singles = 0;
            while singles <= board.count_ones() as usize {
                sets[singles].0[board >> LANE_RUNS] |= 1 << (board as u32 % u32::BITS);
                singles += 1;
            }
            board += 1;
        }
        sets
    };
    SETS[(singles.saturating_sub(number.count_ones()) as usize).min(SETS.len() - 1)].get(simd)
}

/// The members of a vector that have each of the low [`VECTOR_RUNS`] bits of `set`.
#[inline(always)]
fn supersets<S: Simd>(simd: S, set: u32) -> Lanes<S> {
    static TABLES: ([u32; u32::BITS as usize], [Boards; LANES]) = {
        let (mut in_lane, mut lanes) = ([0; u32::BITS as usize], [Boards::NONE; LANES]);
        let mut pair = 0;
        while pair < in_lane.len() * in_lane.len() {
            let (set, larger) = (pair / in_lane.len(), pair % in_lane.len());
            if set & !larger == 0 {
                in_lane[set] |= 1 << larger;
                lanes[set % LANES].0[larger % LANES] = u32::MAX;
            }
            pair += 1;
        }
        (in_lane, lanes)
    };
    let (in_lane, lanes) = &TABLES;
    lanes[(set >> LANE_RUNS) as usize % LANES].get(simd) & in_lane[(set % u32::BITS) as usize]
}

/// The plans with one value of the totals.
struct TotalsGroup {
    totals: Totals,
    /// The singles, padding included, of a board that takes a full hand.
    most_singles: u32,
    /// Where its vectors are in [`BulkCounter::won`].
    vectors: Range<usize>,
}

/// What the groups say together about one vector of boards.
#[derive(Clone, Copy, Default)]
struct Marks {
    /// Won with a ball to spare.
    roomy: Boards,
    /// Won so by two groups.
    contested: Boards,
    /// Already among the counts of boards.
    counted: Boards,
}

/// One thread's buffers.
pub struct BulkCounter<const W: usize> {
    limits: Limits,
    /// For each plan, its balls in play above its totals.
    ranks: Vec<u32>,
    groups: Vec<TotalsGroup>,
    /// By vector, the boards of the group in hand, and those of groups with lesser totals.
    /// Both are empty between groups.
    growing: Vec<Boards>,
    covered: Vec<Boards>,
    marks: Vec<Marks>,
    /// The vectors of each group that hold boards, and their numbers.
    won: Vec<Boards>,
    numbers: Vec<u16>,
}

/// Singles that stand for the runs that a short skeleton lacks of a whole vector.
#[inline(always)]
fn padding(skeleton: &Skeleton) -> u32 {
    ((1 << VECTOR_RUNS) - 1) >> skeleton.runs << skeleton.runs
}

/// The length of a board plus the number of its singles, padding included.
#[inline(always)]
fn length_and_singles(skeleton: &Skeleton) -> u32 {
    skeleton.runs + skeleton.runs.max(VECTOR_RUNS)
}

impl<const W: usize> BulkCounter<W> {
    pub fn new(limits: Limits) -> Self {
        let (ranks, groups, marks, won, numbers) = Default::default();
        let growing = vec![Boards::NONE; 1 << (Plan::<W>::WIDTH.max_runs() - VECTOR_RUNS)];
        Self { limits, ranks, groups, covered: growing.clone(), growing, marks, won, numbers }
    }

    /// Finds the boards that each group wins by doubling singles. It declines, and returns false,
    /// unless the plans are in the table's order.
    #[inline(always)]
    pub fn find_boards<S: Simd>(
        &mut self,
        simd: S,
        skeleton: &Skeleton,
        plans: &[Plan<W>],
    ) -> bool {
        self.ranks.resize(plans.len(), 0);
        for (rank, &plan) in self.ranks.iter_mut().zip(plans) {
            let totals = Totals::of(plan, skeleton);
            *rank = totals.balls() << Totals::BITS | totals.0;
        }
        if !self.ranks.is_sorted() {
            return false;
        }
        self.groups.clear();
        self.won.clear();
        self.numbers.clear();
        self.marks.clear();
        self.marks.resize(1 << skeleton.runs.saturating_sub(VECTOR_RUNS), Marks::default());
        let longest = self.limits.max_board().min(2 * skeleton.runs as usize);
        let mut start = 0;
        while let Some(&rank) = self.ranks.get(start) {
            let count = self.ranks[start..].iter().take_while(|&&it| it == rank).count();
            let totals = Totals(rank & ((1 << Totals::BITS) - 1));
            if totals.balls() as usize > longest + self.limits.max_hand() {
                break;
            }
            self.add_group(simd, skeleton, totals, &plans[start..start + count]);
            start += count;
        }
        true
    }

    /// Groups come in order of balls in play, so those with lesser totals are known.
    #[inline(always)]
    fn add_group<S: Simd>(
        &mut self,
        simd: S,
        skeleton: &Skeleton,
        totals: Totals,
        plans: &[Plan<W>],
    ) {
        let (vectors, padding, start) = (self.marks.len(), padding(skeleton), self.won.len());
        let mut reached = [Boards::NONE; W];
        for plan in plans {
            let number = plan.singles() >> VECTOR_RUNS;
            self.growing[number as usize & (vectors - 1)]
                .add(supersets(simd, plan.singles() | padding));
            for reached in &mut reached[(number >> VECTOR_RUNS) as usize % W..] {
                reached.add(supersets(simd, number));
            }
        }
        let any_covered = self.cover(simd, totals);
        let whole = length_and_singles(skeleton);
        let fewest_singles = whole.saturating_sub(self.limits.max_board() as u32);
        let most_singles = whole + self.limits.max_hand() as u32 - totals.balls();
        let in_lane = u32::MAX >> (u32::BITS as usize).saturating_sub(vectors);
        for lane in 0..vectors.div_ceil(u32::BITS as usize) {
            let reached = reached[lane / LANES].0[lane % LANES];
            for bit in bits(reached & in_lane) {
                let number = lane << LANE_RUNS | bit as usize;
                let boards = self.grow(simd, number)
                    & at_least(simd, fewest_singles, number)
                    & !(at_least(simd, most_singles + 1, number) | self.covered[number].get(simd));
                if boards.simd_ne(0).any_true() {
                    self.keep(number, boards, boards & !at_least(simd, most_singles, number));
                }
            }
        }
        self.growing[..vectors].fill(Boards::NONE);
        if any_covered {
            self.covered[..vectors].fill(Boards::NONE);
        }
        self.groups.push(TotalsGroup { totals, most_singles, vectors: start..self.won.len() });
    }

    /// Gathers the boards of the groups with lesser totals, and says whether there are such groups.
    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, totals: Totals) -> bool {
        let mut any = false;
        for lesser in &self.groups {
            if totals.contains(lesser.totals) {
                for at in lesser.vectors.clone() {
                    self.covered[usize::from(self.numbers[at])].add(self.won[at].get(simd));
                }
                any = true;
            }
        }
        any
    }

    /// Completes a vector, given those below it: a board is won if it is with one single fewer.
    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, number: usize) -> Lanes<S> {
        let mut boards = Lanes::splat(simd, 0);
        for run in 0..self.marks.len().ilog2() {
            boards |= self.growing[number & !(1 << run)].get(simd);
        }
        self.growing[number].add(boards);
        self.growing[number].get(simd)
    }

    /// Keeps a vector of the group in hand. `roomy` are the boards whose hand is not full.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, number: usize, boards: Lanes<S>, roomy: Lanes<S>) {
        let marks = &mut self.marks[number];
        marks.contested.add(roomy & marks.roomy.get(roomy.simd));
        marks.roomy.add(roomy);
        self.won.push(Boards(boards.into()));
        self.numbers.push(number as u16);
    }

    /// Counts the wins that were found, but for those that are left to be listed.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, counts: &mut WinCounts) {
        let (max_board, max_hand) = (self.limits.max_board(), self.limits.max_hand());
        for group in &self.groups {
            let balls = group.totals.balls() as usize;
            for steps in balls.saturating_sub(max_board).max(1)..=max_hand.min(balls) {
                let singles = group.most_singles.wrapping_sub((max_hand - steps) as u32);
                if singles > Plan::<W>::WIDTH.max_runs() {
                    continue;
                }
                let [mut positions, mut new_boards] = [Lanes::splat(simd, 0); 2];
                let roomy = if steps < max_hand { u32::MAX } else { 0 };
                for at in group.vectors.clone() {
                    let number = usize::from(self.numbers[at]);
                    let Marks { contested, counted, .. } = &mut self.marks[number];
                    let contested = contested.get(simd);
                    let boards = self.won[at].get(simd)
                        & at_least(simd, singles, number)
                        & !(at_least(simd, singles + 1, number) | contested & roomy);
                    positions += boards.count_ones();
                    new_boards += (boards & !(counted.get(simd) | contested)).count_ones();
                    counted.add(boards);
                }
                let by_hand_size = &mut counts[balls - steps][steps];
                by_hand_size[0] += new_boards.as_slice().iter().sum::<u32>();
                let positions: u32 = positions.as_slice().iter().sum();
                for (unused, count) in by_hand_size[steps..=max_hand].iter_mut().enumerate() {
                    *count += positions * count_of_size(unused) as u32;
                }
            }
        }
    }

    /// Shows `visit` each contested board with each of its minimal hands that is not full.
    #[inline(always)]
    pub fn each_contested<S: Simd>(
        &self,
        simd: S,
        skeleton: &Skeleton,
        mut visit: impl FnMut(Plan<W>),
    ) {
        let padding = padding(skeleton);
        for group in &self.groups {
            for at in group.vectors.clone() {
                let number = usize::from(self.numbers[at]);
                let boards = self.won[at].get(simd)
                    & self.marks[number].contested.get(simd)
                    & !at_least(simd, group.most_singles, number);
                for lane in bits(boards.simd_ne(0).to_bitmask() as u32) {
                    let first = (number as u32) << VECTOR_RUNS | lane << LANE_RUNS;
                    for bit in bits(boards[lane as usize]) {
                        visit(group.totals.plan((first | bit) & !padding, skeleton));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::SeededRng;
    use crate::zuma::census::expand::Expander;
    use crate::zuma::census::hands::Hands;
    use crate::zuma::colour::COLOURS;
    use crate::zuma::index::examples;
    use crate::zuma::index::plan::PackedHand;
    use crate::zuma::index::width::{NARROW, WIDE};

    /// Plans a few edits apart, so that they share boards and totals, and stand for one another.
    fn kindred_plans<const W: usize>(
        rng: &mut SeededRng,
        runs: u32,
        limits: Limits,
    ) -> Vec<Plan<W>> {
        let max_hand = limits.max_hand() as u32;
        let balls = (limits.balls() as u32).max(runs + max_hand);
        let mut plans: Vec<Plan<W>> =
            (0..3).map(|_| examples::plan(rng, runs, max_hand, balls)).collect();
        for _ in 0..rng.below(60) {
            let mut singles = plans[rng.below(plans.len())].singles();
            for _ in 0..rng.below(3) {
                singles ^= 1 << rng.below(runs as usize);
            }
            // One ball more than the limits allow, as a larger table has.
            let steps = 1 + rng.below((limits.max_hand() + 1).min(Plan::<W>::WIDTH.most_in_hand()));
            let hand = (0..steps).map(|_| PackedHand::<W>::ball(rng.below(COLOURS))).sum();
            plans.push(Plan::new(singles, PackedHand(hand)));
        }
        plans.retain(|plan| plan.balls(runs) as usize <= Plan::<W>::WIDTH.most_balls());
        plans
    }

    #[test]
    fn counting_agrees_with_listing() {
        compare::<NARROW>(&[(28, 1), (5, 2), (24, 3), (12, 4), (20, 5), (24, 5), (9, 6), (22, 7)]);
        compare::<WIDE>(&[(30, 2), (27, 5), (14, 8)]);
    }

    fn compare<const W: usize>(sizes: &[(usize, usize)]) {
        let mut rng = SeededRng::new(3);
        for &(max_board, max_hand) in sizes {
            let (limits, mut wins) = (Limits::new(max_board, max_hand).unwrap(), 0);
            let hands = Hands::<W>::up_to(max_hand);
            for (name, instructions) in InstructionSet::available() {
                // One expander for all, as nothing may be left over between skeletons.
                let mut expander = Expander::new(&hands, limits, instructions);
                for (runs, colours) in
                    (1..=Plan::<W>::WIDTH.max_runs()).flat_map(|runs| [(runs, 2), (runs, 5)])
                {
                    let skeleton = examples::skeleton(&mut rng, runs, colours);
                    let mut plans = kindred_plans(&mut rng, runs, limits);
                    let listed = *expander.expand(&skeleton, &plans, |_| wins += 1);
                    let case = format!("{name} {limits:?} {skeleton:?}");
                    assert_eq!(*expander.count(&skeleton, &plans), listed, "unsorted, {case}");
                    plans.sort_by_key(|&it| (it.balls(runs), Totals::of(it, &skeleton).0));
                    assert_eq!(*expander.count(&skeleton, &plans), listed, "{case}");
                }
            }
            assert!(wins > 1000, "{limits:?} was hardly tested");
        }
    }
}
