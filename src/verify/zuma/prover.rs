//! The two halves of the proof, for the plans of one skeleton.

use super::earlier::{Doubled, each_earlier};
use crate::error::Result;
use crate::outcome::Outcome;
use crate::support::monitor::Monitor;
use crate::support::simd::{bits, vectorised};
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::bound::has_three_of_each;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Skeleton;
use crate::zuma::{BitBoard, BitPosition, Colour, Hand, symmetry};

/// How many positions are gathered before they are looked up together.
const BATCH: usize = 4096;

/// The gaps to try a ball in, likeliest first: onto a pair of its colour, inside a pair, and any.
fn gap_choices(board: &BitBoard, ball: Colour) -> [u64; 3] {
    let (onto_a_pair, in_a_pair) =
        (board.places()[ball as usize] & board.pairs(), board.pairs() << 1);
    [onto_a_pair, in_a_pair & !(onto_a_pair << 1), (2 << board.len()) - 1]
}

/// A literal win, and the set of its singles, by place, whose doubling gives another that is checked.
#[derive(Clone, Copy)]
struct Win {
    position: BitPosition,
    loosened: u32,
}

/// One thread's buffers.
pub struct Prover<'a> {
    table: &'a ZumaTable,
    monitor: Monitor<'a>,
    /// Positions that lie one move before a win. Their own hands must clear them.
    earlier: Vec<BitPosition>,
}

fn steps_of(table: &ZumaTable, positions: &[BitPosition]) -> Result<Vec<Option<usize>>> {
    let mut steps = Vec::with_capacity(positions.len());
    table.steps_of_all(positions, |it| steps.push(it)).map(|()| steps)
}

/// Whether the colours of its runs are those of its mirror image, under some relabelling.
fn reads_alike_from_both_ends(board: &BitBoard) -> bool {
    let mut runs = Vec::from_iter(board.balls());
    runs.dedup();
    let facing = || runs.iter().zip(runs.iter().rev());
    facing().all(|(one, ones_image)| {
        facing().all(|(other, image)| (one == other) == (ones_image == image))
    })
}

/// Where some single runs lie on the literal board. The leftmost run is the highest bit, and each
/// run to the left of one takes two places, unless it is a single too.
fn places_of_singles(skeleton: &Skeleton, singles: u32, runs: u32) -> u32 {
    let place = |run: u32| 2 * (skeleton.runs - 1 - run) - (singles >> run >> 1).count_ones();
    bits(runs).map(|run| 1 << place(run)).sum()
}

fn needs_whole_hand(position: &BitPosition, steps: Option<usize>) -> bool {
    steps == Some(position.hand.len())
}

impl<'a> Prover<'a> {
    pub fn new(table: &'a ZumaTable, monitor: Monitor<'a>) -> Self {
        Self { table, monitor, earlier: Vec::new() }
    }

    /// It is won, and no block stores it.
    pub fn check_empty_board(&mut self) -> Result<()> {
        let position = BitPosition { board: BitBoard::EMPTY, hand: Hand::default() };
        self.check_before(&[Win { position, loosened: 0 }])
    }

    pub fn check<const W: usize>(&mut self, skeleton: &Skeleton, plans: &[Plan<W>]) -> Result<()> {
        let entries = self.positions(skeleton, plans.iter().copied());
        self.check_twins(skeleton, &entries)?;
        self.check_moves(entries)?;
        for wins in self.with_a_ball_to_spare(skeleton, plans).chunks(BATCH) {
            let positions = self.positions(skeleton, wins.iter().map(|win| win.0));
            let (steps, mut minimal) = (steps_of(self.table, &positions)?, Vec::new());
            for ((position, steps), &(plan, runs)) in positions.into_iter().zip(steps).zip(wins) {
                if steps.is_none() {
                    let cause = format!("it has a plan for {position}, and gives -1");
                    return Err(self.table.file.damaged(cause));
                }
                // A win with a ball too many follows from the smaller win within it.
                if needs_whole_hand(&position, steps) {
                    let loosened = places_of_singles(skeleton, plan.singles(), runs);
                    minimal.push(Win { position, loosened });
                }
            }
            self.check_before(&minimal)?;
        }
        Ok(())
    }

    fn positions<const W: usize>(
        &self,
        skeleton: &Skeleton,
        plans: impl ExactSizeIterator<Item = Plan<W>>,
    ) -> Vec<BitPosition> {
        let mut positions = Vec::with_capacity(plans.len());
        vectorised!(self.table.instructions, _ => for plan in plans {
            positions.push(skeleton.position(plan));
        });
        positions
    }

    /// An entry uses its whole hand, and the table must say the same of the twins that have its
    /// skeleton. Other twins are brought to this very entry by the lookup.
    fn check_twins(&self, skeleton: &Skeleton, entries: &[BitPosition]) -> Result<()> {
        let swap = |colour: usize| {
            let mut colours = Colour::ALL;
            colours.swap(colour - 1, colour);
            (colours, false)
        };
        let swaps = (skeleton.colours() + 1..Colour::ALL.len()).map(swap);
        let mirror = entries
            .first()
            .filter(|it| reads_alike_from_both_ends(&it.board))
            .map(|_| (Colour::ALL, true));
        for (colours, mirrored) in [(Colour::ALL, false)].into_iter().chain(mirror).chain(swaps) {
            let twins: Vec<BitPosition> =
                entries.iter().map(|it| symmetry::image(it, colours, mirrored)).collect();
            for ((entry, twin), steps) in
                entries.iter().zip(&twins).zip(steps_of(self.table, &twins)?)
            {
                if !needs_whole_hand(twin, steps) {
                    let cause =
                        format!("its entry for {entry} disagrees with its value for {twin}");
                    return Err(self.table.file.damaged(cause));
                }
            }
        }
        Ok(())
    }

    /// Each entry must have a move to a position that the rest of its hand clears.
    fn check_moves(&self, mut unproved: Vec<BitPosition>) -> Result<()> {
        for choice in 0..3 {
            let (mut afters, mut owners) = (Vec::new(), Vec::new());
            for (owner, BitPosition { board, hand }) in unproved.iter().enumerate() {
                for (ball, hand) in hand.colours().filter_map(|it| Some((it, hand.without(it)?))) {
                    let gaps = bits(gap_choices(board, ball)[choice] as u32);
                    let moves = gaps.filter_map(|gap| {
                        Some(BitPosition { board: board.insert(gap as usize, ball)?, hand })
                    });
                    // A move that is passed over can only fail the proof.
                    afters.extend(moves.filter(has_three_of_each));
                }
                owners.resize(afters.len(), owner);
            }
            let mut is_proved = vec![false; unproved.len()];
            for ((after, owner), steps) in
                afters.iter().zip(owners).zip(steps_of(self.table, &afters)?)
            {
                is_proved[owner] |= needs_whole_hand(after, steps);
            }
            let mut is_proved = is_proved.into_iter();
            unproved.retain(|_| is_proved.next() == Some(false));
        }
        unproved.first().map_or(Ok(()), |entry| {
            let steps = entry.hand.len();
            Err(self
                .table
                .file
                .damaged(format!("it gives {steps} for {entry}, and no move bears that out")))
        })
    }

    /// The literal wins that the plans stand for and whose hand has room for one more ball, each
    /// once. Each comes with the runs whose doubling gives another of them.
    fn with_a_ball_to_spare<const W: usize>(
        &self,
        skeleton: &Skeleton,
        plans: &[Plan<W>],
    ) -> Vec<(Plan<W>, u32)> {
        let max_hand = self.table.limits.max_hand() as u32;
        let (mut all, mut shorter, mut level) = (Vec::<(Plan<W>, u32)>::new(), 0, Vec::new());
        for steps in 1..max_hand {
            for &(plan, _) in &all[shorter..] {
                let pairs = bits(!plan.singles() & ((1 << skeleton.runs) - 1));
                level.extend(
                    pairs.map(|run| (plan.loosened(run, skeleton.colour_at(run)), 1 << run)),
                );
            }
            level.extend(plans.iter().filter(|plan| plan.steps() == steps).map(|&plan| (plan, 0)));
            level.sort_unstable_by_key(|&(plan, _)| plan);
            shorter = all.len();
            let merged =
                |alike: &[(Plan<W>, u32)]| (alike[0].0, alike.iter().fold(0, |all, it| all | it.1));
            all.extend(level.chunk_by(|one, next| one.0 == next.0).map(merged));
            level.clear();
        }
        all
    }

    /// Each position one move before these wins must be won too, with just one more ball.
    fn check_before(&mut self, mut wins: &[Win]) -> Result<()> {
        while !wins.is_empty() {
            self.monitor.check()?;
            wins = vectorised!(self.table.instructions, _ => self.gather_earlier(wins));
            let steps = steps_of(self.table, &self.earlier)?;
            for (position, steps) in self.earlier.iter().zip(steps) {
                let most = position.hand.len();
                if steps.is_none_or(|steps| steps > most) {
                    let stored = Outcome::cleared_in(steps).signed_steps();
                    let cause =
                        format!("it gives {stored} for {position}, which {most} moves clear");
                    return Err(self.table.file.damaged(cause));
                }
            }
        }
        Ok(())
    }

    /// Gathers a batch of the positions to look up, and returns the wins that are left.
    ///
    /// It passes over a position that doubles a single to become one before another checked win.
    /// That one is won, and a lookup allows for the doubling.
    #[inline(always)]
    fn gather_earlier<'w>(&mut self, mut wins: &'w [Win]) -> &'w [Win] {
        self.earlier.clear();
        while self.earlier.len() < BATCH
            && let Some(&Win { position, loosened }) = wins.split_off_first()
        {
            // A move seldom touches both.
            let doubled = |place: u32| Doubled::new(&position.board, place as usize);
            let first = bits(loosened).next().and_then(doubled);
            let last = loosened.checked_ilog2().and_then(doubled);
            let room = self.table.limits.balls() - position.board.len() - position.hand.len();
            each_earlier(
                &position,
                room,
                #[inline(always)]
                |earlier| {
                    if !(first.is_some_and(|it| earlier.also_leads_to(&it))
                        || last.is_some_and(|it| earlier.also_leads_to(&it)))
                    {
                        self.earlier.push(earlier.position);
                    }
                },
            );
        }
        wins
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zuma::index::plan::PackedHand;
    use crate::zuma::index::width::NARROW;

    #[test]
    fn doubling_the_ball_at_a_singles_place_makes_just_that_run_a_pair() {
        let skeleton = Skeleton { runs: 7, sets: [0b100_0101, 0b010_1000, 0b001_0010, 0, 0] };
        let board = |singles| skeleton.position(Plan::<NARROW>::new(singles, PackedHand(0))).board;
        for singles in 0..1 << skeleton.runs {
            for run in bits(singles) {
                let place = places_of_singles(&skeleton, singles, 1 << run).ilog2() as usize;
                let doubled = board(singles).with_ball(place, board(singles).ball(place).unwrap());
                assert_eq!(doubled, board(singles & !(1 << run)));
            }
        }
    }
}
