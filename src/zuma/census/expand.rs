//! Lists the winnable positions that a skeleton's plans stand for, each once.

use super::bulk::BulkCounter;
use super::hands::{HANDS_PER_WORD, Hands};
use crate::simd::*;
use crate::zuma::index::plan::{PackedHand, Plan};
use crate::zuma::index::skeleton::{MAX_RUNS, Skeleton};
use crate::zuma::{Limits, Rule};

/// The length of an array by steps or by hand size. Indexing modulo this saves a bounds check.
const HAND_SLOTS: usize = 8;
/// The same for an array by run.
const RUN_SLOTS: usize = 32;

// The remainders change no index, and cost one mask.
const _: () = assert!(Limits::MOST_IN_HAND < HAND_SLOTS && HAND_SLOTS.is_power_of_two());
const _: () = assert!(MAX_RUNS as usize <= RUN_SLOTS && RUN_SLOTS.is_power_of_two());
// A `Cell` holds a length in a byte.
const _: () = assert!(Limits::MOST_ON_BOARD <= u8::MAX as usize);
// One count is at most every board of a skeleton with every hand.
const _: () = assert!((1_u64 << MAX_RUNS) << PackedHand::BITS <= 1 << u32::BITS);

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

/// How many positions and boards were won, by length, then steps, then hand size.
/// Hand size 0 counts the boards whose fewest steps with any hand these are.
pub type WinCounts = [[[u32; HAND_SLOTS]; HAND_SLOTS]; Limits::MOST_ON_BOARD + 1];

/// One thread's buffers.
pub struct Expander<'a> {
    hands: &'a Hands,
    limits: Limits,
    rule: Rule,
    instructions: InstructionSet,
    /// For each set of singles, the number of its board plus one, or 0.
    numbers: Vec<u32>,
    boards: Vec<u32>,
    /// For each board, the set of hands that are known to win.
    won: Vec<u64>,
    /// Positions by steps, each with one of the smallest hands that clear its board that way.
    positions: [LaneList; Limits::MOST_IN_HAND + 1],
    /// The same for one plan, by the number of its pairs that are singles.
    loosened: [LaneList; Limits::MOST_IN_HAND],
    bulk: BulkCounter,
}

impl<'a> Expander<'a> {
    /// `hands` are those of `limits`. `rule` is the one that the plans were found under.
    pub fn new(hands: &'a Hands, limits: Limits, rule: Rule, instructions: InstructionSet) -> Self {
        let (boards, won, positions, loosened) = Default::default();
        let (numbers, bulk) = (vec![0; 1 << MAX_RUNS], BulkCounter::new(limits));
        Self { hands, limits, rule, instructions, numbers, boards, won, positions, loosened, bulk }
    }

    /// Counts the winnable positions of the skeleton that lie within the limits, and shows
    /// them to `visit`, fewest steps first.
    pub fn expand(
        &mut self,
        skeleton: &Skeleton,
        plans: &[Plan],
        mut visit: impl FnMut(Wins),
    ) -> WinCounts {
        let mut counts = WinCounts::default();
        vectorised!(self.instructions, simd => {
            self.list_positions(simd, skeleton, plans);
            self.add_hands(skeleton.runs, &mut counts, &mut visit);
        });
        counts
    }

    /// The counts of [`Expander::expand`], found several times as fast.
    pub fn count(&mut self, skeleton: &Skeleton, plans: &[Plan]) -> WinCounts {
        let mut counts = WinCounts::default();
        let counted = self.rule.doubles_singles()
            && vectorised!(self.instructions, simd => {
                self.count_in_bulk(simd, skeleton, plans, &mut counts)
            });
        if !counted {
            counts = self.expand(skeleton, plans, |_| {});
        }
        counts
    }

    /// Returns false, having counted nothing, if the plans are not in the table's order.
    #[inline(always)]
    fn count_in_bulk<S: Simd>(
        &mut self,
        simd: S,
        skeleton: &Skeleton,
        plans: &[Plan],
        counts: &mut WinCounts,
    ) -> bool {
        if !self.bulk.find_boards(simd, skeleton, plans) {
            return false;
        }
        self.bulk.count(simd, counts);
        self.positions.iter_mut().for_each(LaneList::clear);
        self.bulk.each_contested(
            simd,
            skeleton,
            #[inline(always)]
            |position| self.positions[position.steps() as usize].push(position.0),
        );
        self.add_hands(skeleton.runs, counts, &mut |_| {});
        true
    }

    #[inline(always)]
    fn list_positions<S: Simd>(&mut self, simd: S, skeleton: &Skeleton, plans: &[Plan]) {
        let (max_board, max_hand) = (self.limits.max_board(), self.limits.max_hand());
        let mut undoubling = [0; RUN_SLOTS];
        for run in 0..skeleton.runs {
            let ball = PackedHand(PackedHand::ball(skeleton.colour_at(run)));
            undoubling[run as usize] = Plan::new(1 << run, ball).0;
        }
        self.positions.iter_mut().for_each(LaneList::clear);
        for &plan in plans {
            let (length, steps) = (plan.length(skeleton.runs) as usize, plan.steps() as usize);
            if steps > max_hand || length + steps > max_board + max_hand {
                continue;
            }
            if length <= max_board {
                self.positions[steps].push_first(Lanes::splat(simd, plan.0), 1);
            }
            if steps == max_hand || !self.rule.doubles_singles() {
                continue;
            }
            // As in Pascal's triangle: each pair extends the lists of one single fewer.
            let loosened = &mut self.loosened[..=max_hand - steps];
            loosened.iter_mut().for_each(LaneList::clear);
            loosened[0].push_first(Lanes::splat(simd, plan.0), 1);
            for run in bits(!plan.singles() & ((1 << skeleton.runs) - 1)) {
                for fewer in (0..loosened.len() - 1).rev() {
                    let (from, to) = loosened.split_at_mut(fewer + 1);
                    to[0].extend_plus(simd, &from[fewer], undoubling[run as usize % RUN_SLOTS]);
                }
            }
            let least_doubled = length.saturating_sub(max_board).max(1);
            for (doubled, positions) in loosened.iter().enumerate().skip(least_doubled) {
                self.positions[steps + doubled].extend_plus(simd, positions, 0);
            }
        }
    }

    #[inline(always)]
    fn add_hands(&mut self, runs: u32, counts: &mut WinCounts, visit: &mut impl FnMut(Wins)) {
        let (words, max_hand) = (self.hands.words(), self.limits.max_hand());
        let listed: usize = self.positions.iter().map(LaneList::len).sum();
        let most_boards = listed.min(1 << runs) + 1;
        if self.boards.len() < most_boards {
            self.boards.resize(most_boards, 0);
            self.won.resize(most_boards * words, 0);
        }
        let (numbers, boards) = (&mut self.numbers[..1 << MAX_RUNS], &mut self.boards[..]);
        let (won, hands) = (&mut self.won[..], self.hands);
        let mut count = 0;
        for steps in 1..=max_hand {
            let positions: &[Plan] = bytemuck::cast_slice(self.positions[steps].as_slice());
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
                    counts[length][steps % HAND_SLOTS][hand_size % HAND_SLOTS] +=
                        hands.count_ones();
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
