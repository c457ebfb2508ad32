//! Checks a table of misère outcomes against the definition, one position and one move at a time.

use super::{CENSUS, CENSUS_DIFFERS, Coverage, Depth, SUCCESSORS};
use crate::error::{Limit, Result};
use crate::flip::misere::equalities::{Heaps, of_run};
use crate::flip::misere::numbering::Numbering;
use crate::flip::misere::outcomes::Outcomes;
use crate::flip::misere::pattern::{Dictionary, Pattern};
use crate::support::machine::{available_memory, size};
use crate::support::monitor::Monitor;
use crate::tablebase::misere::MisereTable;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// The entries that take a few seconds.
const AFFORDABLE: u64 = 2_000_000;
const RANKS_AT_A_TIME: usize = 1 << 20;
/// Past this many heaps of two, every pattern that is compared repeats.
const MOST_TWOS: usize = 18;

pub fn check(table: &MisereTable, depth: Depth, monitor: Monitor<'_>) -> Result<Vec<Coverage>> {
    let (outcomes, entries) = (load(table, monitor)?, table.numbering.count());
    let is_chosen = depth.sampler(AFFORDABLE, entries);
    let (moves, mut checked) = (Moves::new(&outcomes), 0);
    for start in (0..entries).step_by(RANKS_AT_A_TIME) {
        let ranks = start..entries.min(start + RANKS_AT_A_TIME as u64);
        monitor.advance(ranks.start as f64 / entries as f64)?;
        let check_rank = |replies: &mut Vec<Reply>, rank: u64| {
            let runs = outcomes.numbering.runs(rank);
            let cause =
                || format!("its outcomes for runs of {runs:?} do not follow from their moves");
            moves.bear_out(&runs, replies).then_some(1).ok_or_else(|| table.file.damaged(cause()))
        };
        let chosen = ranks.into_par_iter().filter(|&rank| is_chosen(rank));
        checked += chosen.map_init(Vec::new, check_rank).sum::<Result<u64>>()?;
    }
    Ok(vec![
        Coverage { check: CENSUS, checked: entries, entries },
        Coverage { check: SUCCESSORS, checked, entries },
    ])
}

/// Reads the whole table, and counts its codes.
fn load(table: &MisereTable, monitor: Monitor<'_>) -> Result<Outcomes> {
    let entries = table.numbering.count();
    if entries > available_memory() {
        let (name, bytes) = (table.file.name, size(entries));
        return Err(Limit::Memory.passed(format!("checking the values of {name} takes {bytes}")));
    }
    let mut codes = Vec::with_capacity(entries as usize);
    for block in 0..table.file.reader.blocks() {
        monitor.check()?;
        codes.extend(table.read(block)?);
    }
    let mut dictionary = Dictionary(table.dictionary.0.iter().map(|it| (it.0, 0)).collect());
    codes.iter().for_each(|&code| dictionary.0[usize::from(code)].1 += 1);
    if dictionary != table.dictionary || table.file.reader.header.entries != entries {
        return Err(table.file.damaged(CENSUS_DIFFERS));
    }
    Ok(Outcomes { numbering: Numbering::new(table.max_len), dictionary, codes })
}

fn all_heaps() -> impl Iterator<Item = Heaps> {
    (0..=MOST_TWOS).flat_map(|twos| [Heaps { twos, one: false }, Heaps { twos, one: true }])
}

/// What a move leaves of a run: wild runs, the shorter first, and heaps, by their place in [`all_heaps`].
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    wild: [Option<usize>; 2],
    heaps: usize,
}

/// The rank that a move leads to, and the heaps that it leaves.
type Reply = (u64, usize);

struct Moves<'a> {
    outcomes: &'a Outcomes,
    /// By the length of the run.
    cuts: Vec<Vec<Cut>>,
    /// By code and by the heaps that a move leaves: a bit for each further heaps that it loses beside.
    losses: Vec<Vec<u64>>,
}

impl<'a> Moves<'a> {
    fn new(outcomes: &'a Outcomes) -> Self {
        let cuts_of = |run: usize| {
            let cut = |left: usize| {
                let [one, other] = [of_run(left), of_run(run - 2 - left)];
                let Heaps { twos, one: has_one } = one.heaps + other.heaps;
                let wild = [one.wild.min(other.wild), one.wild.max(other.wild)];
                Cut { wild, heaps: 2 * twos + usize::from(has_one) }
            };
            Vec::from_iter(BTreeSet::from_iter((0..run / 2).map(cut)))
        };
        let losses_of = |pattern: Pattern| {
            let beside = |left: Heaps| {
                let loses = |(heaps, bit)| u64::from(pattern.loses_beside(heaps + left)) << bit;
                all_heaps().zip(0..u64::BITS).map(loses).sum()
            };
            all_heaps().map(beside).collect()
        };
        Self {
            outcomes,
            cuts: (0..=outcomes.max_len()).map(cuts_of).collect(),
            losses: outcomes.dictionary.0.iter().map(|it| losses_of(it.0)).collect(),
        }
    }

    /// Whether, beside any heaps, these runs lose just where there is a move and none leads to a loss.
    fn bear_out(&self, runs: &[usize], replies: &mut Vec<Reply>) -> bool {
        // Listing them first lets the waits for their codes overlap.
        self.list_replies(runs, replies);
        let losses = |&(rank, heaps): &Reply| {
            self.losses[usize::from(self.outcomes.codes[rank as usize])][heaps]
        };
        let winning_replies = replies.iter().map(losses).fold(0, |all, some| all | some);
        let own = self.outcomes.pattern(runs);
        all_heaps().zip(0..u64::BITS).all(|(heaps, bit)| {
            let cut_two =
                |one| heaps.twos > 0 && own.loses_beside(Heaps { twos: heaps.twos - 1, one });
            let took_one = heaps.one && own.loses_beside(Heaps { one: false, ..heaps });
            let is_over = runs.is_empty() && heaps == Heaps::default();
            let wins = is_over
                || cut_two(false)
                || cut_two(true)
                || took_one
                || winning_replies >> bit & 1 == 1;
            own.loses_beside(heaps) != wins
        })
    }

    fn list_replies(&self, runs: &[usize], replies: &mut Vec<Reply>) {
        replies.clear();
        let mut after = Vec::with_capacity(runs.len() + 1);
        for (at, &run) in
            runs.iter().enumerate().filter(|&(at, run)| !runs[..at].ends_with(&[*run]))
        {
            for cut in &self.cuts[run] {
                after.clear();
                let mut shorter = runs[..at].iter().copied().peekable();
                for &part in cut.wild.iter().flatten() {
                    after.extend(std::iter::from_fn(|| shorter.next_if(|&it| it < part)));
                    after.push(part);
                }
                after.extend(shorter.chain(runs[at + 1..].iter().copied()));
                replies.push((self.outcomes.numbering.rank(&after), cut.heaps));
            }
        }
    }
}
