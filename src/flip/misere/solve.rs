//! Works out the patterns of families from those of the lighter layers.

use super::equalities::{Heaps, Reduced, is_wild, moves_in};
use super::multisets::{NO_RUN, Place};
use super::numbering::{LONG, Numbering};
use super::pattern::{Dictionary, Pattern};
use crate::support::simd::prefetch;
use std::ops::Range;

/// The heaps that one move can leave: up to two of two, and perhaps one of one.
const LEFT_HEAPS: usize = 6;

fn heaps_at(index: usize) -> Heaps {
    Heaps { twos: index / 2, one: index % 2 == 1 }
}

fn index_of(heaps: Heaps) -> usize {
    2 * heaps.twos + usize::from(heaps.one)
}

/// The entries that are solved at a time, as a rule.
const ENTRIES_A_BATCH: u64 = 1 << 16;

/// What a move in a long run leaves. Each pair has `NO_RUN` first where it is not full.
struct LongMove {
    short: [usize; 2],
    long: [usize; 2],
    heaps: usize,
}

impl LongMove {
    fn new(Reduced { wild, heaps }: Reduced) -> Self {
        let (short, long) = wild.split_at(wild.partition_point(|&run| run < LONG));
        let pair = |runs: &[usize]| {
            let mut pair = [NO_RUN; 2];
            pair[2 - runs.len()..].copy_from_slice(runs);
            pair
        };
        Self { short: pair(short), long: pair(long), heaps: index_of(heaps) }
    }
}

/// The layers that are solved.
pub struct Lighter<'a> {
    codes: &'a [u8],
    /// For each lot of heaps, the pattern of each code together with them.
    patterns: [[Pattern; Dictionary::MOST_PATTERNS]; LEFT_HEAPS],
}

impl<'a> Lighter<'a> {
    pub fn new(codes: &'a [u8], dictionary: &Dictionary) -> Self {
        let pattern = |code: usize| dictionary.pattern(code as u8).unwrap_or_default();
        let with = |heaps: usize| std::array::from_fn(|code| pattern(code).with(heaps_at(heaps)));
        Self { codes, patterns: std::array::from_fn(with) }
    }
}

/// The moves, worked out once for all families.
pub struct Solver<'a> {
    numbering: &'a Numbering,
    /// By the length of the run.
    long_moves: Vec<Vec<LongMove>>,
    /// For each short run, the member that each member becomes with one more such run.
    with_short: Vec<Vec<u32>>,
    /// For each member, where its moves in short runs lead: `LEFT_HEAPS * member + heaps`.
    short_moves: Vec<Box<[u32]>>,
}

impl<'a> Solver<'a> {
    pub fn new(numbering: &'a Numbering) -> Self {
        let moves: Vec<Vec<Reduced>> = (0..numbering.max_weight.max(LONG)).map(moves_in).collect();
        let members = || (0..numbering.family_size(0)).map(|member| numbering.short_runs(member));
        let member_with =
            |runs: &[usize], more| numbering.member(numbering.short.place_with(runs, more)) as u32;
        let with_short = |run: usize| {
            let room = numbering.max_weight.checked_sub(run).filter(|&it| it > 0 && is_wild(run));
            let fitting = room.map_or(0, |_| numbering.family_size(run + 1));
            members().take(fitting as usize).map(|it| member_with(&it, [NO_RUN, run])).collect()
        };
        let ordered = |moves: &Vec<Reduced>| {
            let mut moves: Vec<LongMove> = moves.iter().cloned().map(LongMove::new).collect();
            // Moves that take the same loop come together, which the processor predicts.
            moves.sort_by_key(|it| it.short);
            moves
        };
        let long_moves: Vec<Vec<LongMove>> = moves.iter().map(ordered).collect();
        let short_moves = |runs: Vec<usize>| {
            let mut targets = Vec::new();
            each_choice(&runs, &mut Vec::new(), |run, rest| {
                let target = |it: &LongMove| {
                    LEFT_HEAPS as u32 * member_with(rest, it.short) + it.heaps as u32
                };
                targets.extend(long_moves[run].iter().map(target));
            });
            targets.into()
        };
        let short_moves = members().map(short_moves).collect();
        Self { numbering, long_moves, with_short: (0..LONG).map(with_short).collect(), short_moves }
    }

    /// A layer's families, cut into batches. The cuts depend on the limit alone.
    pub fn batches(&self, layer: usize) -> Vec<Range<u64>> {
        let families = self.numbering.long.count(layer);
        let step = ENTRIES_A_BATCH.div_ceil(self.numbering.family_size(layer));
        (0..families).step_by(step as usize).map(|it| it..families.min(it + step)).collect()
    }

    /// The patterns of some families of a layer, in order of rank.
    pub fn solve(&self, lighter: &Lighter<'_>, layer: usize, families: Range<u64>) -> Vec<Pattern> {
        let size = self.numbering.family_size(layer) as usize;
        let mut patterns =
            vec![Pattern::default(); (families.end - families.start) as usize * size];
        // Whoever has no move wins.
        patterns[0] = if layer == 0 { Pattern::ALONE } else { Pattern::default() };
        let (mut runs, mut rest, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        let mut beside = vec![[Pattern::default(); LEFT_HEAPS]; size];
        for (number, family) in families.zip(patterns.chunks_mut(size)) {
            self.numbering.long.runs_at(Place { weight: layer, number }, &mut runs);
            targets.clear();
            each_choice(&runs, &mut rest, |run, rest| {
                targets.extend(self.long_moves[run].iter().map(|played| {
                    let after = self.numbering.long.place_with(rest, played.long);
                    let codes = &lighter.codes[self.numbering.family_start(after) as usize..];
                    prefetch(&codes[0]);
                    (played, codes)
                }));
            });
            for &(played, codes) in &targets {
                self.add_wins(family, played.short, codes, &lighter.patterns[played.heaps]);
            }
            self.settle(family, &mut beside);
        }
        patterns
    }

    /// Marks where one move in a long run wins. It leads into the family that `codes` starts with.
    #[inline(always)]
    fn add_wins(
        &self,
        family: &mut [Pattern],
        short: [usize; 2],
        codes: &[u8],
        patterns: &[Pattern; Dictionary::MOST_PATTERNS],
    ) {
        let add = |won: &mut Pattern, code: u8| *won = *won | patterns[usize::from(code)];
        let [with_one, with_other] = short.map(|run| &self.with_short[run]);
        let family = family.iter_mut();
        match short {
            [_, NO_RUN] => family.zip(codes).for_each(|(won, &code)| add(won, code)),
            [NO_RUN, _] => {
                family.zip(with_other).for_each(|(won, &to)| add(won, codes[to as usize]))
            }
            _ => family
                .zip(with_other)
                .for_each(|(won, &to)| add(won, codes[with_one[to as usize] as usize])),
        }
    }

    /// Adds the moves in short runs, which lead to earlier members, and turns wins into patterns.
    #[inline(always)]
    fn settle(&self, family: &mut [Pattern], beside: &mut [[Pattern; LEFT_HEAPS]]) {
        for (member, (entry, moves)) in family.iter_mut().zip(&self.short_moves).enumerate() {
            let earlier = beside.as_flattened();
            let won = moves.iter().fold(*entry, |won, &target| won | earlier[target as usize]);
            *entry = Pattern::from_wins(won);
            beside[member] = std::array::from_fn(|heaps| entry.with(heaps_at(heaps)));
        }
    }
}

/// Shows `chosen` each different run, with the runs that are left without one such.
#[inline(always)]
fn each_choice(runs: &[usize], rest: &mut Vec<usize>, mut chosen: impl FnMut(usize, &[usize])) {
    rest.clear();
    rest.extend(runs.iter().skip(1));
    for (at, &run) in runs.iter().enumerate() {
        if at > 0 {
            rest[at - 1] = runs[at - 1];
        }
        if at == 0 || runs[at - 1] != run {
            chosen(run, rest);
        }
    }
}
