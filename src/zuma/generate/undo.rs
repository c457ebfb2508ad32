//! The moves that can be undone from a skeleton, and the skeletons that they lead back to.
//!
//! Doubling a single is never undone: a plan already stands for those positions. Each other
//! move is undone together with the doublings that had to follow it.

use super::layer::SolvedSkeleton;
use crate::support::simd::{LANES, bits};
use crate::zuma::colour::COLOURS;
use crate::zuma::index::plan::PackedHand;
use crate::zuma::index::skeleton::{Key, MAX_RUNS, RunSets, Skeleton, Symmetry, canonical};
use crate::zuma::index::width::Width;

/// The fewest balls that vanish together.
pub const SMALLEST_GROUP: u32 = 3;

/// What the undone move did to the skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It started a run between two others, or at an end.
    NewRun,
    /// It started a run between the two balls of a pair.
    SplitPair,
    /// It set off a cascade between two runs, or at an end.
    Cascade,
    /// It set off a cascade that left two singles as a pair.
    CascadeInPair,
}

/// A kind of move, with the number of groups that vanish in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub kind: Kind,
    pub depth: u32,
}

impl Shape {
    /// How many runs of the later board give way, and how many the earlier one has there.
    #[inline(always)]
    pub fn runs_out_and_in(self) -> (u32, u32) {
        match self.kind {
            Kind::NewRun => (1, 0),
            Kind::SplitPair => (3, 1),
            Kind::Cascade => (0, 2 * self.depth - 1),
            Kind::CascadeInPair => (1, 2 * self.depth + 1),
        }
    }
}

/// Where a move was made: the lowest run that changes, the ball's colour, and that run's colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site(u16);

const _: () = assert!(COLOURS <= 1 << Site::COLOUR_BITS);
// A gap may lie above the highest run.
const _: () = assert!(MAX_RUNS < 1 << (u16::BITS - Site::RUN_SHIFT));

impl Site {
    const COLOUR_BITS: u32 = 3;
    const COLOUR_MASK: u16 = (1 << Self::COLOUR_BITS) - 1;
    const RUN_SHIFT: u32 = 2 * Self::COLOUR_BITS;

    #[inline(always)]
    fn new(run: u32, ball: usize, neighbour: usize) -> Self {
        Self((run << Self::RUN_SHIFT) as u16 | (neighbour << Self::COLOUR_BITS | ball) as u16)
    }

    #[inline(always)]
    pub fn run(self) -> u32 {
        u32::from(self.0 >> Self::RUN_SHIFT)
    }

    /// The played ball, as a packed hand.
    #[inline(always)]
    pub fn ball<const W: usize>(self) -> u32 {
        PackedHand::<W>::ball(usize::from(self.0 & Self::COLOUR_MASK))
    }

    /// A ball of the split pair's colour, as a packed hand.
    #[inline(always)]
    pub fn neighbour<const W: usize>(self) -> u32 {
        PackedHand::<W>::ball(usize::from(self.0 >> Self::COLOUR_BITS & Self::COLOUR_MASK))
    }
}

/// One move undone from one skeleton, for all of that skeleton's plans at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Undo {
    /// The skeleton before the move.
    pub target: Key,
    /// The plans of the skeleton after the move, in their `PlanLists`.
    pub list: u32,
    pub site: Site,
    /// Takes the earlier skeleton to its canonical form.
    pub symmetry: Symmetry,
}

// Undone moves fill much of a build's memory, and are fetched four to a cache line.
const _: () = assert!(size_of::<Undo>() == 16);

/// Replaces `out` runs, from bit `at` upwards, by room for `into` runs.
#[inline(always)]
fn splice(set: u32, at: u32, out: u32, into: u32) -> u32 {
    set & ((1 << at) - 1) | set >> (at + out) << (at + into)
}

/// Shows `found` every move of one shape that can have led to `after`, with the skeleton before.
#[inline(always)]
pub fn each_move(after: &Skeleton, shape: Shape, mut found: impl FnMut(RunSets, Site)) {
    let (out, into) = shape.runs_out_and_in();
    let opened = |at: u32| {
        let mut sets = after.sets;
        for set in &mut sets {
            *set = splice(*set, at, out, into);
        }
        sets
    };
    let between_alike = after.sets.iter().fold(0, |all, set| all | set << 1 & set >> 1);
    match shape.kind {
        Kind::NewRun => {
            for run in bits(!between_alike & ((1 << after.runs) - 1)) {
                found(opened(run), Site::new(run, after.colour_at(run), 0));
            }
        }
        Kind::SplitPair => {
            for run in bits(between_alike >> 1) {
                let (mut sets, pair) = (opened(run), after.colour_at(run));
                paint(&mut sets, pair, 1 << run);
                found(sets, Site::new(run, after.colour_at(run + 1), pair));
            }
        }
        Kind::Cascade => {
            for gap in 0..=after.runs {
                let right = (gap > 0).then(|| after.colour_at(gap - 1));
                let left = (gap < after.runs).then(|| after.colour_at(gap));
                let outside = [left, right].map(|colour| colour.unwrap_or(COLOURS));
                nest(opened(gap), gap, shape.depth, outside, &mut |sets, ball| {
                    found(sets, Site::new(gap, ball, 0));
                });
            }
        }
        Kind::CascadeInPair => {
            for run in 0..after.runs {
                let (mut sets, pair) = (opened(run), after.colour_at(run));
                paint(&mut sets, pair, 1 << run | 1 << (run + into - 1));
                nest(sets, run + 1, shape.depth, [pair; 2], &mut |sets, ball| {
                    found(sets, Site::new(run, ball, 0));
                });
            }
        }
    }
}

#[inline(always)]
fn paint(sets: &mut RunSets, colour: usize, runs: u32) {
    for (index, set) in sets.iter_mut().enumerate() {
        *set |= if index == colour { runs } else { 0 };
    }
}

/// Colours the `2 * depth - 1` runs from `at` as nested groups, in every way, and names the
/// innermost colour. One absent colour stands for all, as plans are closed under swapping them.
fn nest(
    sets: RunSets,
    at: u32,
    depth: u32,
    outside: [usize; 2],
    found: &mut impl FnMut(RunSets, usize),
) {
    let used = sets.iter().filter(|&&set| set != 0).count();
    for colour in (0..COLOURS.min(used + 1)).filter(|colour| !outside.contains(colour)) {
        let mut painted = sets;
        paint(&mut painted, colour, 1 << at | 1 << (at + 2 * depth - 2));
        if depth == 1 {
            found(painted, colour);
        } else {
            nest(painted, at + 1, depth - 1, [colour; 2], found);
        }
    }
}

/// Undone moves whose skeletons await their canonical form, one array a colour.
pub struct EarlierSkeletons {
    sets: [[u32; Self::SIZE]; COLOURS],
    moves: [(u32, Site); Self::SIZE],
    len: usize,
}

impl EarlierSkeletons {
    const SIZE: usize = 16 * LANES;

    pub fn new() -> Self {
        let moves = [(0, Site::default()); Self::SIZE];
        Self { sets: [[0; Self::SIZE]; COLOURS], moves, len: 0 }
    }

    /// Adds a move, and says whether there is now no room for another.
    #[inline(always)]
    pub fn push(&mut self, later: &SolvedSkeleton, sets: RunSets, site: Site) -> bool {
        let at = self.len % Self::SIZE;
        for (column, set) in self.sets.iter_mut().zip(sets) {
            column[at] = set;
        }
        self.moves[at] = (later.list, site);
        self.len += 1;
        self.len == Self::SIZE
    }

    /// Empties itself into `undos`. The skeletons have `runs` runs.
    #[inline(always)]
    pub fn drain<const W: usize>(&mut self, runs: u32, undos: &mut Vec<Undo>) {
        let mut targets = [Key::default(); Self::SIZE];
        let mut symmetries = [Symmetry::default(); Self::SIZE];
        let [a, b, c, d, e] = &self.sets;
        for at in 0..Self::SIZE.min(self.len.next_multiple_of(LANES)) {
            (targets[at], symmetries[at]) =
                canonical([a[at], b[at], c[at], d[at], e[at]], runs, Width::of_words(W));
        }
        undos.extend((0..self.len.min(Self::SIZE)).map(|at| {
            let (list, site) = self.moves[at];
            Undo { target: targets[at], list, site, symmetry: symmetries[at] }
        }));
        self.len = 0;
    }
}
