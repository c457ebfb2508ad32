//! Solves every position under a pruning rule, and compares the result with the exact table.
//!
//! The enumerator always lets a single be doubled, so `complete-run` is solved as `own-colour`.
//! Theorem 1 of `docs/internals/proofs.md` proves that the two take the same steps everywhere.

use crate::error::{Error, Result};
use crate::support::monitor::Monitor;
use crate::support::simd::vectorised;
use crate::tablebase::zuma::ZumaTable;
use crate::zuma::census::expand::{Expander, Wins};
use crate::zuma::census::hands::Hands;
use crate::zuma::generate::enumerate::Sink;
use crate::zuma::generate::unit::Unit;
use crate::zuma::index::page::Page;
use crate::zuma::index::plan::{PackedHand, Plan};
use crate::zuma::index::skeleton::{Key, Skeleton};
use crate::zuma::index::width::{WIDE, by_width};
use crate::zuma::{BitPosition, Limits, Rule, search, symmetry};
use ahash::HashSet;
use std::sync::{Mutex, PoisonError};

/// How many counterexamples an audit shows, and how many of the shortest it chooses them from.
const EXAMPLES: usize = 10;
const SHORTLIST: usize = 2048;

/// Wrong answers, not reduced by symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Errors {
    pub missed_wins: u64,
    pub extra_steps: u64,
}

impl Errors {
    pub fn total(self) -> u64 {
        self.missed_wins + self.extra_steps
    }

    fn add(&mut self, other: Self) {
        self.missed_wins += other.missed_wins;
        self.extra_steps += other.extra_steps;
    }
}

/// A winnable position, in the terms of its canonical skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CanonicalWin {
    pub length: u8,
    pub hand_size: u8,
    pub steps: u8,
    pub key: Key,
    pub position: Plan<WIDE>,
}

impl CanonicalWin {
    /// `hand` is one of those of `wins`.
    pub fn of<const W: usize>(key: Key, wins: &Wins, hand: PackedHand<W>) -> Self {
        let [length, hand_size, steps] =
            [wins.length, wins.hand_size, wins.steps].map(|it| it as u8);
        Self { length, hand_size, steps, key, position: Plan::new(wins.singles, hand).widened() }
    }

    pub fn literal(&self) -> BitPosition {
        self.key.skeleton().position(self.position)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub position: BitPosition,
    pub steps: usize,
    pub rule_steps: Option<usize>,
}

/// Which failures an audit holds on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Shortest,
    All,
}

#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// Indexed by the length of the board.
    pub by_length: [Errors; Limits::MOST_ON_BOARD + 1],
    /// Shortest board first, and then smallest hand.
    pub failures: Vec<CanonicalWin>,
}

impl Audit {
    pub fn run(
        table: &ZumaTable,
        limits: Limits,
        rule: Rule,
        keep: Keep,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        by_width!(table.width, W => Self::of_width::<W>(table, limits, rule, keep, monitor))
    }

    fn of_width<const W: usize>(
        table: &ZumaTable,
        limits: Limits,
        rule: Rule,
        keep: Keep,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let hands = Hands::<W>::up_to(limits.max_hand());
        let sink =
            Comparison { table, hands: &hands, limits, keep, monitor, audit: Mutex::default() };
        crate::builder::enumerate(limits, rule, table.file.path(), monitor, &sink)?;
        let mut audit = sink.audit.into_inner().unwrap_or_else(PoisonError::into_inner);
        audit.failures.sort_unstable();
        Ok(audit)
    }

    pub fn errors(&self) -> Errors {
        let mut all = Errors::default();
        self.by_length.iter().for_each(|&errors| all.add(errors));
        all
    }

    /// The shortest boards that the rule gets wrong, each with its smallest such hand. The
    /// rule's own answer comes from its forward solver.
    pub fn examples(&self, rule: Rule) -> Result<Vec<Example>> {
        let mut examples: Vec<Example> = Vec::new();
        for failure in self.failures.iter().take(SHORTLIST) {
            let position = symmetry::representative(&failure.literal());
            if examples.len() < EXAMPLES
                && examples.iter().all(|it| it.position.board != position.board)
            {
                let rule_steps = search::under(rule, &position)?.map(|line| line.len());
                examples.push(Example { position, steps: failure.steps.into(), rule_steps });
            }
        }
        Ok(examples)
    }

    fn trim(&mut self, keep: Keep) {
        if keep == Keep::Shortest && self.failures.len() > 2 * SHORTLIST {
            self.failures.select_nth_unstable(SHORTLIST);
            self.failures.truncate(SHORTLIST);
        }
    }
}

/// A rule can be wrong only on the boards of the exact plans that it lacks. These are the plans of
/// each list that may stand for one of those boards, and they are usually a small part.
#[inline(always)]
fn in_dispute<const W: usize>(
    exact: &[Plan<W>],
    pruned: &[Plan<W>],
    max_hand: u32,
) -> [Vec<Plan<W>>; 2] {
    let found: HashSet<Plan<W>> = pruned.iter().copied().collect();
    // A plan's boards have its singles, and as many more as the hand has room to double.
    let reach = |plan: &Plan<W>| (plan.singles(), max_hand.saturating_sub(plan.steps()));
    let mut lacking = Vec::from_iter(exact.iter().filter(|it| !found.contains(it)).map(reach));
    lacking.sort_unstable();
    lacking.dedup();
    let mut kept = [Vec::new(), Vec::new()];
    for (kept, plans) in kept.iter_mut().zip([exact, pruned]) {
        for plan in plans {
            let ((singles, room), mut shares_a_board) = (reach(plan), false);
            for &(other, others_room) in &lacking {
                shares_a_board |= ((other & !singles).count_ones() <= room)
                    & ((singles & !other).count_ones() <= others_room);
            }
            kept.extend(shares_a_board.then_some(plan));
        }
    }
    kept
}

struct Comparison<'a, const W: usize> {
    table: &'a ZumaTable,
    hands: &'a Hands<W>,
    limits: Limits,
    keep: Keep,
    monitor: Monitor<'a>,
    audit: Mutex<Audit>,
}

struct Scratch<'a, const W: usize> {
    exact: Expander<'a, W>,
    pruned: Expander<'a, W>,
    /// The rule's wins as (steps, place in `won`, hands), fewest steps first.
    pruned_wins: Vec<(usize, usize, u64)>,
    /// For each board of the skeleton, the set of hands that the rule wins with so far.
    won: Vec<u64>,
}

impl<const W: usize> Comparison<'_, W> {
    /// For a skeleton that the rule wins, and that the table has no plan for.
    fn lacking(&self, key: Key) -> Error {
        let board = key.skeleton().position(Plan::<W>::CLEARED).board;
        self.table.file.damaged(format!("it lacks the winnable boards like {board}"))
    }

    fn compare(
        &self,
        scratch: &mut Scratch<'_, W>,
        key: Key,
        exact: &[Plan<W>],
        pruned: &[Plan<W>],
        audit: &mut Audit,
    ) {
        let (skeleton, words): (Skeleton, usize) = (key.skeleton(), self.hands.words());
        let Scratch { pruned_wins, won, .. } = scratch;
        let place = |wins: &Wins| wins.singles as usize * words + wins.word;
        won.resize(won.len().max(words << skeleton.runs), 0);
        pruned_wins.clear();
        scratch.pruned.expand(&skeleton, pruned, |wins| {
            pruned_wins.push((wins.steps, place(&wins), wins.hands))
        });

        // Both come in order of steps, so `won` holds just the wins that are as quick.
        let (mut quick_enough, mut wrong) = (pruned_wins.iter().peekable(), Vec::new());
        scratch.exact.expand(&skeleton, exact, |wins| {
            while let Some(&(_, place, hands)) = quick_enough.next_if(|it| it.0 <= wins.steps) {
                won[place] |= hands;
            }
            let hands = wins.hands & !won[place(&wins)];
            if hands != 0 {
                wrong.push(Wins { hands, ..wins });
            }
        });
        quick_enough.for_each(|&(_, place, hands)| won[place] |= hands);

        let orbit = u64::from(skeleton.orbit());
        for wins in wrong {
            let count = |hands: u64| orbit * u64::from(hands.count_ones());
            let slower = wins.hands & won[place(&wins)];
            audit.by_length[wins.length].add(Errors {
                missed_wins: count(wins.hands ^ slower),
                extra_steps: count(slower),
            });
            let failure = |hand| CanonicalWin::of(key, &wins, hand);
            audit.failures.extend(self.hands.members(wins.word, wins.hands).map(failure));
        }
        pruned_wins.iter().for_each(|&(_, place, _)| won[place] = 0);
    }
}

impl<'a, const W: usize> Sink<W> for Comparison<'a, W> {
    type Prepared = Audit;
    type Scratch = Scratch<'a, W>;

    fn scratch(&self) -> Scratch<'a, W> {
        let expander = || Expander::new(self.hands, self.limits, self.table.instructions);
        Scratch { exact: expander(), pruned: expander(), pruned_wins: Vec::new(), won: Vec::new() }
    }

    /// A rule wins nothing that exact play does not, so the exact skeletons are all that matter.
    fn prepare(&self, scratch: &mut Scratch<'a, W>, unit: Unit, page: Page<W>) -> Result<Audit> {
        let keys = unit.keys(self.table.width);
        let (mut audit, mut pruned) = (Audit::default(), page.skeletons().peekable());
        for block in self.table.blocks_of(keys.clone()) {
            for (key, exact) in self
                .table
                .read_within::<W>(block, self.limits)?
                .skeletons()
                .filter(|it| keys.contains(&it.0))
            {
                if let Some((unknown, _)) = pruned.next_if(|it| it.0 < key) {
                    return Err(self.lacking(unknown));
                }
                let plans = pruned.next_if(|it| it.0 == key).map_or(&[][..], |it| it.1);
                if exact != plans {
                    let max_hand = self.limits.max_hand() as u32;
                    let [exact, plans] = vectorised!(self.table.instructions, _ => in_dispute(exact, plans, max_hand));
                    self.compare(scratch, key, &exact, &plans, &mut audit);
                    audit.trim(self.keep);
                }
            }
        }
        pruned.next().map_or(Ok(audit), |(unknown, _)| Err(self.lacking(unknown)))
    }

    fn check(&self) -> Result<()> {
        self.monitor.check()
    }

    fn accept(&self, unit: Audit, done: f64) -> Result<()> {
        let mut audit = self.audit.lock().unwrap_or_else(PoisonError::into_inner);
        audit.by_length.iter_mut().zip(unit.by_length).for_each(|(all, errors)| all.add(errors));
        audit.failures.extend(unit.failures);
        audit.trim(self.keep);
        self.monitor.advance(done)
    }
}
