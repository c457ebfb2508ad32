//! The two halves of the proof, for the plans of one skeleton.

use super::earlier::each_earlier;
use crate::error::Result;
use crate::outcome::Outcome;
use crate::support::monitor::Monitor;
use crate::support::simd::bits;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::index::plan::Plan;
use crate::zuma::index::skeleton::Skeleton;
use crate::zuma::{BitBoard, BitPosition, Colour, Hand, symmetry};

/// How many positions are gathered before they are looked up together.
const BATCH: usize = 4096;

/// Which gaps to try a ball in, likeliest first: onto a pair of its colour, inside a pair, and any.
const GAP_CHOICES: [fn(&BitBoard, Colour) -> u64; 3] = [
    |board, ball| board.places()[ball as usize] & board.pairs(),
    |board, _| board.pairs() << 1,
    |board, _| (2 << board.len()) - 1,
];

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

fn needs_whole_hand(position: &BitPosition, steps: Option<usize>) -> bool {
    steps == Some(position.hand.len())
}

impl<'a> Prover<'a> {
    pub fn new(table: &'a ZumaTable, monitor: Monitor<'a>) -> Self {
        Self { table, monitor, earlier: Vec::new() }
    }

    /// It is won, and no block stores it.
    pub fn check_empty_board(&mut self) -> Result<()> {
        self.check_before(&[BitPosition { board: BitBoard::EMPTY, hand: Hand::default() }])
    }

    pub fn check<const W: usize>(&mut self, skeleton: &Skeleton, plans: &[Plan<W>]) -> Result<()> {
        let entries: Vec<BitPosition> = plans.iter().map(|&plan| skeleton.position(plan)).collect();
        self.check_twins(skeleton, &entries)?;
        self.check_moves(entries)?;
        for wins in self.with_a_ball_to_spare(skeleton, plans).chunks(BATCH) {
            let wins: Vec<BitPosition> = wins.iter().map(|&win| skeleton.position(win)).collect();
            // A win with a ball too many follows from the smaller win within it.
            let steps = steps_of(self.table, &wins)?;
            if let Some((lost, _)) = wins.iter().zip(&steps).find(|it| it.1.is_none()) {
                return Err(self
                    .table
                    .file
                    .damaged(format!("it has a plan for {lost}, and gives -1")));
            }
            let minimal = wins.iter().zip(steps).filter(|it| needs_whole_hand(it.0, it.1));
            self.check_before(&minimal.map(|it| *it.0).collect::<Vec<_>>())?;
        }
        Ok(())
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
        for (colours, mirrored) in
            [(Colour::ALL, false), (Colour::ALL, true)].into_iter().chain(swaps)
        {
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
        for gaps in GAP_CHOICES {
            let (mut afters, mut owners) = (Vec::new(), Vec::new());
            for (owner, entry) in unproved.iter().enumerate() {
                for ball in entry.hand.colours() {
                    let moves = bits(gaps(&entry.board, ball) as u32)
                        .filter_map(|gap| entry.play(gap as usize, ball));
                    afters.extend(moves);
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

    /// The literal wins that the plans stand for and whose hand has room for one more ball, each once.
    fn with_a_ball_to_spare<const W: usize>(
        &self,
        skeleton: &Skeleton,
        plans: &[Plan<W>],
    ) -> Vec<Plan<W>> {
        let max_hand = self.table.limits.max_hand() as u32;
        let (mut all, mut level) = (Vec::new(), Vec::<Plan<W>>::new());
        for steps in 1..max_hand {
            let with_one_more_single = |plan: &Plan<W>| {
                let (plan, pairs) = (*plan, !plan.singles() & ((1 << skeleton.runs) - 1));
                bits(pairs).map(move |run| plan.loosened(run, skeleton.colour_at(run)))
            };
            let stored = plans.iter().copied().filter(|plan| plan.steps() == steps);
            level = level.iter().flat_map(with_one_more_single).chain(stored).collect();
            level.sort_unstable();
            level.dedup();
            all.extend(&level);
        }
        all
    }

    /// Each position one move before these wins must be won too, with just one more ball.
    fn check_before(&mut self, wins: &[BitPosition]) -> Result<()> {
        let (table, monitor, earlier) = (self.table, self.monitor, &mut self.earlier);
        let check = |earlier: &mut Vec<BitPosition>| {
            monitor.check()?;
            let is_wrong = |it: &(&BitPosition, Option<usize>)| {
                it.1.is_none_or(|steps| steps > it.0.hand.len())
            };
            let wrong = earlier.iter().zip(steps_of(table, earlier)?).find(is_wrong).map(
                |(position, steps)| {
                    let (stored, most) =
                        (Outcome::cleared_in(steps).signed_steps(), position.hand.len());
                    table.file.damaged(format!(
                        "it gives {stored} for {position}, which {most} moves clear"
                    ))
                },
            );
            earlier.clear();
            wrong.map_or(Ok(()), Err)
        };
        let mut result = Ok(());
        for win in wins {
            let room = table.limits.balls() - win.board.len() - win.hand.len();
            each_earlier(win, room, &mut |position| {
                earlier.push(position);
                if earlier.len() == BATCH {
                    result = std::mem::replace(&mut result, Ok(())).and_then(|()| check(earlier));
                    earlier.clear();
                }
            });
        }
        result.and_then(|()| check(earlier))
    }
}
