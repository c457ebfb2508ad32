//! The dynamic programme that finds a cheapest grouping.
//!
//! A *ball* here is one of the board, or one that a slot could hold. For each first ball, from
//! right to left, it finds the *ways* to group all up to each later ball: as one group that is
//! still open, or as a row of whole groups. A cell keeps the ways whose cost contains no other's.

use super::grouping::{Grouping, Member};
use super::part::Part;
use crate::error::Result;
use crate::support::budget::Budget;
use crate::zuma::Colour;
use crate::zuma::colour::COLOURS;
use std::ops::Range;

/// Which gaps may hold a ball from the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slots {
    Nowhere,
    InPairs,
    Everywhere,
}

impl Slots {
    /// Each allows more groupings than the one before, and takes longer.
    const QUICKEST_FIRST: [Self; 3] = [Self::Nowhere, Self::InPairs, Self::Everywhere];
}

struct Ball {
    colour: Colour,
    is_in_slot: bool,
    /// The balls that can come straight after it.
    next: Range<usize>,
}

impl Ball {
    fn cost(&self) -> Part {
        Part::of(self.colour, self.is_in_slot.into())
    }
}

/// A way to group an interval: an earlier way, then another, and then perhaps a ball that joins the
/// group of the earlier one.
#[derive(Clone, Copy)]
struct Way {
    cost: Part,
    earlier: Option<WayId>,
    then: Option<WayId>,
    joined_by: Option<u16>,
}

type WayId = u32;

/// What the ways of a cell have made of their interval.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A group of one to three balls so far. The third is apart from the second.
    Open(usize),
    /// One whole group.
    Whole,
    /// Whole groups, in the first one's colour and this other.
    TwoColours(Colour),
    /// Whole groups of three or more colours.
    ManyColours,
}

const SHAPES: usize = 5 + COLOURS;

impl Shape {
    fn index(self) -> usize {
        match self {
            Self::Open(balls) => balls - 1,
            Self::Whole => 3,
            Self::ManyColours => 4,
            Self::TwoColours(other) => 5 + other as usize,
        }
    }

    /// The row that starts with colour `first`, after one more group.
    fn with_group(self, first: Colour, colour: Colour) -> Self {
        match self {
            Self::Whole => Self::TwoColours(colour),
            Self::TwoColours(other) if colour == first || colour == other => self,
            _ => Self::ManyColours,
        }
    }
}

/// A finished cell: the ways of one shape from some first ball to `last`.
#[derive(Clone)]
struct Cell {
    last: usize,
    shape: Shape,
    ways: Range<WayId>,
}

/// What is known of the intervals that start with one ball.
#[derive(Default)]
struct Starting {
    groups: Vec<Cell>,
    rows: Vec<Cell>,
    /// The rows that can lie between this ball and `last`, a later one of its group.
    bridges: Vec<Cell>,
}

/// Keeps its buffers from one board to the next.
#[derive(Default)]
pub struct Solver {
    hand: Part,
    /// Whether any row may lie within a group, even one that cannot be played.
    allows_merges: bool,
    balls: Vec<Ball>,
    ways: Vec<Way>,
    starting: Vec<Starting>,
    /// The unfinished cells of the present first ball, by last ball and shape.
    pending: Vec<[Vec<Way>; SHAPES]>,
    /// For each last ball, the bit set of the shapes that are pending.
    pending_shapes: Vec<u16>,
}

impl Solver {
    /// A cheapest grouping that the hand can pay for, if there is one.
    pub fn cheapest(
        &mut self,
        board: &[Colour],
        hand: &[Colour],
        budget: &mut Budget<'_>,
    ) -> Result<Option<Grouping>> {
        let Some(least) = self.lower_bound(board, hand, budget)? else { return Ok(None) };
        let (mut best, mut most_balls) = (None, hand.len());
        // A grouping that is found quickly caps what the slower passes have to keep.
        for slots in Slots::QUICKEST_FIRST {
            let hand = Part::of_hand(hand.iter().copied()).capped(most_balls);
            let Some((cost, grouping)) = self.solve(board, hand, slots, budget)? else { continue };
            if cost.size() == least {
                return Ok(Some(grouping));
            }
            (best, most_balls) = (Some(grouping), cost.size() - 1);
        }
        Ok(best)
    }

    /// Any grouping that takes at most so many balls of the hand, which is quicker to find.
    pub fn any(
        &mut self,
        board: &[Colour],
        hand: &[Colour],
        most_balls: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Grouping>> {
        let hand = Part::of_hand(hand.iter().copied()).capped(most_balls);
        let mut passes = Slots::QUICKEST_FIRST.into_iter();
        let found = passes.find_map(|slots| self.solve(board, hand, slots, budget).transpose());
        Ok(found.transpose()?.map(|(_, grouping)| grouping))
    }

    /// No game takes fewer moves, and with `None` no game wins. This is the search's close bound.
    pub fn lower_bound(
        &mut self,
        board: &[Colour],
        hand: &[Colour],
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>> {
        self.allows_merges = true;
        let found = self.solve(board, Part::of_hand(hand.iter().copied()), Slots::InPairs, budget);
        self.allows_merges = false;
        Ok(found?.map(|(cost, _)| cost.size()))
    }

    fn solve(
        &mut self,
        board: &[Colour],
        hand: Part,
        slots: Slots,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Part, Grouping)>> {
        if board.is_empty() {
            return Ok(Some(Default::default()));
        }
        self.lay_out(board, hand, slots);
        for first in (0..self.balls.len()).rev() {
            let known = self.ways.len();
            self.find_bridges(first);
            self.find_ways(first);
            budget.spend((self.ways.len() - known) as u64)?;
        }
        let to_the_end = self.starting[0].rows.iter().filter(|it| it.last == self.balls.len() - 1);
        let ways = to_the_end.flat_map(|cell| cell.ways.clone());
        Ok(ways.min_by_key(|&way| self.way(way).cost.size()).map(|way| {
            let mut grouping = Grouping::default();
            self.spell_out(way, &mut grouping.0);
            (self.way(way).cost, grouping)
        }))
    }

    /// Lists the balls. No slot needs a ball of a neighbour's colour, and no end needs a slot.
    fn lay_out(&mut self, board: &[Colour], hand: Part, slots: Slots) {
        self.balls.clear();
        for (at, &colour) in board.iter().enumerate() {
            let following = board.get(at + 1).copied();
            let has_slot = match slots {
                Slots::Nowhere => false,
                Slots::InPairs => following == Some(colour),
                Slots::Everywhere => following.is_some(),
            };
            let fits = |&ball: &Colour| {
                has_slot
                    && ball != colour
                    && Some(ball) != following
                    && hand.contains(Part::of(ball, 1))
            };
            let (in_slot, start) = (Colour::ALL.into_iter().filter(fits), self.balls.len() + 1);
            let after = start + in_slot.clone().count();
            let next = start..after + usize::from(following.is_some());
            self.balls.push(Ball { colour, is_in_slot: false, next });
            self.balls.extend(in_slot.map(|colour| Ball {
                colour,
                is_in_slot: true,
                next: after..after + 1,
            }));
        }
        let balls = self.balls.len().max(self.starting.len());
        self.starting.resize_with(balls, Default::default);
        self.pending.resize_with(balls, Default::default);
        self.pending_shapes.resize(balls, 0);
        self.ways.clear();
        self.hand = hand;
    }

    fn way(&self, way: WayId) -> Way {
        self.ways[way as usize]
    }

    /// Adds a way to a pending cell, unless it is too dear or a cheaper one is there.
    #[inline(always)]
    fn offer(&mut self, last: usize, shape: Shape, way: Way) {
        let is_cheaper = |known: &Way| way.cost.contains(known.cost);
        if self.hand.contains(way.cost) && !self.pending[last][shape.index()].iter().any(is_cheaper)
        {
            self.keep(last, shape, way);
        }
    }

    #[inline(never)]
    fn keep(&mut self, last: usize, shape: Shape, way: Way) {
        let cell = &mut self.pending[last][shape.index()];
        cell.retain(|it| !it.cost.contains(way.cost));
        cell.push(way);
        self.pending_shapes[last] |= 1 << shape.index();
    }

    #[inline]
    fn finish(&mut self, last: usize, shape: Shape) -> Option<Cell> {
        (self.pending_shapes[last] >> shape.index() & 1 == 1).then(|| {
            let start = self.ways.len() as WayId;
            self.ways.append(&mut self.pending[last][shape.index()]);
            self.pending_shapes[last] ^= 1 << shape.index();
            Cell { last, shape, ways: start..self.ways.len() as WayId }
        })
    }

    fn find_bridges(&mut self, from: usize) {
        let (around, starting) = (self.balls[from].colour, std::mem::take(&mut self.starting));
        for first in self.balls[from].next.clone() {
            // A row that alternates with the colour around it cannot be cleared without a merge.
            let allows_merges = self.allows_merges;
            let fits = |row: &&Cell| allows_merges || row.shape != Shape::TwoColours(around);
            let rows =
                if self.balls[first].colour == around { &[] } else { &starting[first].rows[..] };
            for row in rows.iter().filter(fits) {
                let last = &self.balls[row.last];
                let to = last.next.clone().find(|&to| self.balls[to].colour == around);
                if let Some(to) = to.filter(|_| last.colour != around) {
                    row.ways.clone().for_each(|way| self.offer(to, Shape::Whole, self.way(way)));
                }
            }
        }
        self.starting = starting;
        let mut bridges = std::mem::take(&mut self.starting[from].bridges);
        bridges.clear();
        bridges.extend((from..self.balls.len()).filter_map(|to| self.finish(to, Shape::Whole)));
        self.starting[from].bridges = bridges;
    }

    fn find_ways(&mut self, first: usize) {
        let mut starting = std::mem::take(&mut self.starting);
        starting[first].groups.clear();
        starting[first].rows.clear();
        let (cost, joined_by) = (self.balls[first].cost(), Some(first as u16));
        self.offer(first, Shape::Open(1), Way { cost, earlier: None, then: None, joined_by });
        for last in first..self.balls.len() {
            if self.pending_shapes[last] == 0 {
                continue;
            }
            for balls in 1..=3 {
                if let Some(group) = self.finish(last, Shape::Open(balls)) {
                    self.grow_group(&group, balls, &starting[last].bridges);
                }
            }
            let rows = [Shape::Whole, Shape::ManyColours].into_iter();
            for shape in rows.chain(Colour::ALL.map(Shape::TwoColours)) {
                let Some(row) = self.finish(last, shape) else { continue };
                self.grow_row(self.balls[first].colour, &row, &starting);
                starting[first].groups.extend((shape == Shape::Whole).then(|| row.clone()));
                starting[first].rows.push(row);
            }
        }
        self.starting = starting;
    }

    /// An open group of so many balls is made up from the hand, or gets one more ball.
    fn grow_group(&mut self, group: &Cell, balls: usize, bridges: &[Cell]) {
        let Ball { colour, ref next, .. } = self.balls[group.last];
        let touching = next.clone().find(|&it| self.balls[it].colour == colour);
        // Only a group whose second and third balls are apart can become a four.
        let if_touching = if balls == 1 { Shape::Open(2) } else { Shape::Whole };
        let if_apart = if balls < 3 { Shape::Open(balls + 1) } else { Shape::Whole };
        for earlier in group.ways.clone() {
            let way = self.way(earlier);
            let made_up = Way { cost: way.cost + Part::of(colour, 3 - balls), ..way };
            self.offer(group.last, Shape::Whole, made_up);
            let joined = |solver: &Self, ball: usize, then: Option<WayId>| Way {
                cost: way.cost
                    + then.map_or(Part::default(), |it| solver.way(it).cost)
                    + solver.balls[ball].cost(),
                earlier: Some(earlier),
                then,
                joined_by: Some(ball as u16),
            };
            if let Some(ball) = touching {
                self.offer(ball, if_touching, joined(self, ball, None));
            }
            for bridge in bridges {
                for then in bridge.ways.clone() {
                    self.offer(bridge.last, if_apart, joined(self, bridge.last, Some(then)));
                }
            }
        }
    }

    /// A row that starts with colour `first` gets one more group, of another colour than its last.
    fn grow_row(&mut self, first: Colour, row: &Cell, starting: &[Starting]) {
        for next in self.balls[row.last].next.clone() {
            let colour = self.balls[next].colour;
            if colour == self.balls[row.last].colour {
                continue;
            }
            let shape = row.shape.with_group(first, colour);
            for earlier in row.ways.clone() {
                let paid = self.way(earlier).cost;
                for group in &starting[next].groups {
                    for then in group.ways.clone() {
                        let cost = paid + self.way(then).cost;
                        let way =
                            Way { cost, earlier: Some(earlier), then: Some(then), joined_by: None };
                        self.offer(group.last, shape, way);
                    }
                }
            }
        }
    }

    /// Appends the balls of a way.
    fn spell_out(&self, way: WayId, members: &mut Vec<Member>) {
        let (Way { earlier, then, joined_by, .. }, group) = (self.way(way), members.len());
        earlier.into_iter().chain(then).for_each(|part| self.spell_out(part, members));
        members.extend(joined_by.map(|ball| {
            let Ball { colour, is_in_slot, .. } = self.balls[usize::from(ball)];
            Member { colour, is_in_slot, group }
        }));
    }
}
