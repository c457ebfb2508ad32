//! Lists the winnable positions that a skeleton's plans stand for, each once.

use super::bulk::BulkCounter;
use super::hands::{HAND_SLOTS, HANDS_PER_WORD, Hands, WinCounts, count_of_size};
use crate::support::simd::*;
use crate::zuma::Limits;
use crate::zuma::index::lanes::PlanList;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::{MAX_RUNS, Skeleton};

/// The length of an array by run. Indexing modulo this saves a bounds check.
const RUN_SLOTS: usize = 32;

// The remainder changes no index, and costs one mask.
const _: () = assert!(MAX_RUNS as usize <= RUN_SLOTS && RUN_SLOTS.is_power_of_two());
// A `Cell` holds a length in a byte.
const _: () = assert!(Limits::MOST_ON_BOARD <= u8::MAX as usize);
// The counts of a skeleton add up to at most every board with every hand.
const _: () = assert!(
    (HAND_SLOTS as u64 * count_of_size(Limits::MOST_IN_HAND)) << MAX_RUNS <= 1 << u32::BITS
);

/// Hands of one size that clear one board, and need the same number of steps.
#[derive(Clone, Copy, Debug)]
pub struct Wins {
    /// The board, within its skeleton.
    pub singles: u32,
    pub length: usize,
    pub hand_size: usize,
    pub steps: usize,
    /// One word of a set of hands; see [`Hands::members`]. It may be empty.
    pub word: usize,
    pub hands: u64,
}

/// One thread's buffers.
pub struct Expander<'a, const W: usize> {
    hands: &'a Hands<W>,
    limits: Limits,
    instructions: InstructionSet,
    /// For each set of singles, the number of its board plus one, or 0.
    numbers: Vec<u32>,
    boards: Vec<u32>,
    /// For each board, the set of hands that are known to win.
    won: Vec<u64>,
    /// Positions by steps, each with one of the smallest hands that clear its board that way.
    positions: [PlanList<W>; Limits::MOST_IN_HAND + 1],
    /// The same for one plan, by the number of its pairs that are singles.
    loosened: [PlanList<W>; Limits::MOST_IN_HAND],
    bulk: BulkCounter<W>,
    /// Those of the last skeleton, which had so many runs.
    counts: Box<WinCounts>,
    counted_runs: usize,
}

impl<'a, const W: usize> Expander<'a, W> {
    /// `hands` are those of `limits`.
    pub fn new(hands: &'a Hands<W>, limits: Limits, instructions: InstructionSet) -> Self {
        let (boards, won, positions, loosened, counts, counted_runs) = Default::default();
        let (numbers, bulk) = (vec![0; 1 << Plan::<W>::WIDTH.max_runs()], BulkCounter::new(limits));
        Self {
            hands,
            limits,
            instructions,
            numbers,
            boards,
            won,
            positions,
            loosened,
            bulk,
            counts,
            counted_runs,
        }
    }

    /// Counts the winnable positions of the skeleton that lie within the limits, and shows
    /// them to `visit`, fewest steps first.
    pub fn expand(
        &mut self,
        skeleton: &Skeleton,
        plans: &[Plan<W>],
        mut visit: impl FnMut(Wins),
    ) -> &WinCounts {
        self.clear_counts(skeleton);
        vectorised!(self.instructions, simd => {
            self.list_positions(simd, skeleton, plans);
            self.add_hands(skeleton.runs, &mut visit);
        });
        &self.counts
    }

    /// The counts of [`Expander::expand`], found several times as fast.
    pub fn count(&mut self, skeleton: &Skeleton, plans: &[Plan<W>]) -> &WinCounts {
        self.clear_counts(skeleton);
        let counted =
            vectorised!(self.instructions, simd => self.count_in_bulk(simd, skeleton, plans));
        if counted { &self.counts } else { self.expand(skeleton, plans, |_| {}) }
    }

    /// No board is shorter than its skeleton, so only some of the counts were touched.
    fn clear_counts(&mut self, next: &Skeleton) {
        let shortest = std::mem::replace(&mut self.counted_runs, next.runs as usize);
        let lengths = self.counts.get_mut(shortest..=self.limits.max_board());
        lengths.unwrap_or_default().fill(Default::default());
    }

    /// Returns false, having counted nothing, if the plans are not in the table's order.
    #[inline(always)]
    fn count_in_bulk<S: Simd>(&mut self, simd: S, skeleton: &Skeleton, plans: &[Plan<W>]) -> bool {
        if !self.bulk.find_boards(simd, skeleton, plans) {
            return false;
        }
        self.bulk.count(simd, &mut self.counts);
        self.positions.iter_mut().for_each(PlanList::clear);
        self.bulk.each_contested(
            simd,
            skeleton,
            #[inline(always)]
            |position| self.positions[position.steps() as usize].push(simd, position),
        );
        self.add_hands(skeleton.runs, &mut |_| {});
        true
    }

    #[inline(always)]
    fn list_positions<S: Simd>(&mut self, simd: S, skeleton: &Skeleton, plans: &[Plan<W>]) {
        let (max_board, max_hand) = (self.limits.max_board(), self.limits.max_hand());
        let mut undoubling = [Plan::CLEARED; RUN_SLOTS];
        for run in 0..skeleton.runs {
            undoubling[run as usize] = Plan::CLEARED.loosened(run, skeleton.colour_at(run));
        }
        self.positions.iter_mut().for_each(PlanList::clear);
        for &plan in plans {
            let (length, steps) = (plan.length(skeleton.runs) as usize, plan.steps() as usize);
            if steps > max_hand || length + steps > max_board + max_hand {
                continue;
            }
            if length <= max_board {
                self.positions[steps].push(simd, plan);
            }
            if steps == max_hand {
                continue;
            }
            // As in Pascal's triangle: each pair extends the lists of one single fewer.
            let loosened = &mut self.loosened[..=max_hand - steps];
            loosened.iter_mut().for_each(PlanList::clear);
            loosened[0].push(simd, plan);
            for run in bits(!plan.singles() & ((1 << skeleton.runs) - 1)) {
                for fewer in (0..loosened.len() - 1).rev() {
                    let (from, to) = loosened.split_at_mut(fewer + 1);
                    to[0].extend_plus(simd, &from[fewer], undoubling[run as usize % RUN_SLOTS]);
                }
            }
            let least_doubled = length.saturating_sub(max_board).max(1);
            for (doubled, positions) in loosened.iter().enumerate().skip(least_doubled) {
                self.positions[steps + doubled].extend_plus(simd, positions, Plan::CLEARED);
            }
        }
    }

    #[inline(always)]
    fn add_hands(&mut self, runs: u32, visit: &mut impl FnMut(Wins)) {
        let (words, max_hand) = (self.hands.words(), self.limits.max_hand());
        let listed: usize = self.positions.iter().map(PlanList::len).sum();
        let most_boards = listed.min(1 << runs) + 1;
        if self.boards.len() < most_boards {
            self.boards.resize(most_boards, 0);
            self.won.resize(most_boards * words, 0);
        }
        let (numbers, boards) =
            (&mut self.numbers[..1 << Plan::<W>::WIDTH.max_runs()], &mut self.boards[..]);
        let (won, hands, counts) = (&mut self.won[..], self.hands, &mut *self.counts);
        let mut count = 0;
        for (steps, positions) in self.positions[..=max_hand].iter().enumerate().skip(1) {
            let positions = positions.as_slice();
            // Numbering has a loop of its own, which keeps both chains of dependencies short.
            let known = count;
            for position in positions {
                let number = &mut numbers[position.singles() as usize];
                boards[count] = position.singles();
                count += usize::from(*number == 0);
                *number = std::hint::select_unpredictable(*number == 0, count as u32, *number);
            }
            for singles in &boards[known..count] {
                counts[(2 * runs - singles.count_ones()) as usize][steps][0] += 1;
            }
            for position in positions {
                let (singles, length) = (position.singles(), position.length(runs) as usize);
                let first_word = (numbers[singles as usize] as usize - 1) * words;
                let mut add = |word: usize, hand_size: usize, bits: u64| {
                    let hands = bits & !won[first_word + word];
                    won[first_word + word] |= bits;
                    counts[length][steps][hand_size] += hands.count_ones();
                    visit(Wins { singles, length, hand_size, steps, word, hands });
                };
                if steps == max_hand {
                    let hand = hands.number(position.hand());
                    add(hand / HANDS_PER_WORD, steps, 1 << (hand % HANDS_PER_WORD));
                } else {
                    for larger in hands.supersets(position.hand()) {
                        add(larger.word, larger.size, larger.bits);
                    }
                }
            }
        }
        boards[..count].iter().for_each(|&singles| numbers[singles as usize] = 0);
        won[..count * words].fill(0);
    }
}
