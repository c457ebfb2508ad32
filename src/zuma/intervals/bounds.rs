//! Lower bounds on what each interval costs, and on what the rest of the board costs.
//!
//! They are the costs in an easier game, where any groups may lie side by side and a group can take
//! a ball from the hand without finding it a place. Every scheme gives a way to win that game at
//! no greater cost. The bounds are nearly always met, so few intervals are left for the chart.

use super::cost::Cost;
use super::layout::{Cut, Layout, Run, Size};
use crate::error::Result;
use crate::support::budget::Budget;
use crate::zuma::Colour;
use crate::zuma::colour::COLOURS;
use std::array::from_fn;
use std::ops::Range;

/// A cost for each [`Size`] of a group.
pub type BySize = [Cost; Size::ALL.len()];
const NO_GROUP: BySize = [Cost::HOPELESS; Size::ALL.len()];

/// An interval that the hand might clear. It may be empty.
#[derive(Clone, Copy)]
struct Span {
    to: Cut,
    /// To clear it takes at least this.
    inside: Cost,
    /// The rest of a game that clears it takes at least this.
    outside: Cost,
}

impl Span {
    /// Whether a game within the limit might clear it.
    fn is_live(&self) -> bool {
        !self.outside.is_hopeless()
    }
}

/// A span, and a run after it by which a group goes on.
#[derive(Clone, Copy)]
struct Crossing {
    span: usize,
    run: Run,
}

impl Crossing {
    /// By the size of a group before the crossing, the cost of the run and of all that lies around
    /// the group after it, unless that is hopeless. The group starts at `from`.
    #[inline(always)]
    fn beyond(&self, from: Cut, around: &[BySize]) -> Option<BySize> {
        let (run, one) = (self.run, Size::One as usize);
        // A group of one can go on in every way that another can.
        let around = around.get(run.to - from).filter(|it| !it[one].is_hopeless())?;
        let mut beyond = NO_GROUP;
        for size in Size::ALL {
            if let Some(grown) = size.with_run(run.is_pair()) {
                beyond[size as usize] = run.cost() + around[grown as usize];
            }
        }
        Some(beyond)
    }
}

/// Crossings by the cut that they start from and the colour of their run.
#[derive(Default)]
struct Crossings {
    all: Vec<Crossing>,
    places: Vec<[Range<usize>; COLOURS]>,
}

impl Crossings {
    fn clear(&mut self, cuts: usize) {
        self.all.clear();
        self.places.resize(cuts, Default::default());
    }

    /// Adds those over some spans, which are given with their ends and start from one cut.
    fn add(&mut self, layout: &Layout, from: Cut, spans: impl Iterator<Item = (usize, Cut)>) {
        let first = self.all.len();
        for (span, to) in spans {
            self.all.extend(layout.runs_from(to).iter().map(|&run| Crossing { span, run }));
        }
        let added = &mut self.all[first..];
        added.sort_unstable_by_key(|it| it.run.colour);
        let before = |colour| first + added.partition_point(|it| (it.run.colour as usize) < colour);
        self.places[from] = from_fn(|colour| before(colour)..before(colour + 1));
    }

    #[inline]
    fn from(&self, cut: Cut, colour: Colour) -> &[Crossing] {
        &self.all[self.places[cut][colour as usize].clone()]
    }
}

#[derive(Default)]
pub struct Bounds {
    spans: Vec<Span>,
    /// For each cut, its spans from the shortest up.
    spans_from: Vec<Range<usize>>,
    crossings: Crossings,
    live_crossings: Crossings,
    /// For the start that is being worked on, a cost for each end.
    by_end: Vec<Cost>,
    /// The same for a group of one colour, from its first ball up to each end.
    groups: Vec<BySize>,
    /// The ends that it has reached, with those costs.
    reached: Vec<(Cut, BySize)>,
    /// And the costs of all that lies outside that group.
    around_groups: Vec<BySize>,
}

impl Bounds {
    /// Bounds the intervals that `may_be_live` lets through, and gives the fewest balls that might
    /// clear the board within `limit`.
    pub fn find_insides(
        &mut self,
        layout: &Layout,
        limit: Cost,
        may_be_live: impl Fn(Cut, Cut) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>> {
        let cuts = layout.cuts();
        self.spans.clear();
        self.crossings.clear(cuts);
        self.spans_from.resize(cuts, 0..0);
        self.by_end.clear();
        self.by_end.resize(cuts, Cost::HOPELESS);
        self.groups.clear();
        self.groups.resize(cuts, NO_GROUP);
        for from in (0..cuts).rev() {
            for colour in layout.colours_from(from) {
                let shortfalls = Size::ALL.map(|size| size.shortfall(colour));
                self.grow_groups(layout, from..cuts, colour, limit, |bounds, to, group| {
                    let tree = least_sum(group, &shortfalls);
                    if tree.is_within(limit) && may_be_live(from, to) {
                        for rest in &bounds.spans[bounds.spans_from[to].clone()] {
                            bounds.by_end[rest.to].lower_to(tree + rest.inside);
                        }
                    }
                });
            }
            self.by_end[from] = Cost::FREE;
            self.keep_spans(from, limit, &may_be_live);
            let spans = self.spans_from[from].clone();
            self.crossings.add(layout, from, spans.map(|span| (span, self.spans[span].to)));
            budget.spend(self.spans_from[from].len() as u64)?;
        }
        Ok(self.span(0, cuts - 1).map(|whole| self.spans[whole].inside.balls()))
    }

    /// Shows `found` each end that a group can reach from the first of some cuts, left to right,
    /// with its costs.
    #[inline]
    fn grow_groups(
        &mut self,
        layout: &Layout,
        cuts: Range<Cut>,
        colour: Colour,
        limit: Cost,
        mut found: impl FnMut(&mut Self, Cut, &BySize),
    ) {
        let (mut end, mut furthest) = (cuts.start, cuts.start);
        for run in layout.runs_from(end).iter().filter(|it| it.colour == colour && it.to < cuts.end)
        {
            self.groups[run.to][Size::of_run(run.is_pair()) as usize] = run.cost();
            furthest = furthest.max(run.to);
        }
        while end < furthest {
            end += 1;
            if self.groups[end].iter().all(Cost::is_hopeless) {
                continue;
            }
            let group = std::mem::replace(&mut self.groups[end], NO_GROUP);
            found(self, end, &group);
            let [one, two, three, _] = group;
            if !one.least(two).least(three).is_within(limit) {
                continue;
            }
            for crossing in
                self.crossings.from(end, colour).iter().filter(|it| it.run.to < cuts.end)
            {
                let (run, further) = (crossing.run, &mut self.groups[crossing.run.to]);
                let across = self.spans[crossing.span].inside + run.cost();
                for size in Size::ALL {
                    if let Some(grown) = size.with_run(run.is_pair()) {
                        further[grown as usize].lower_to(group[size as usize] + across);
                    }
                }
                furthest = furthest.max(run.to);
            }
        }
    }

    fn keep_spans(&mut self, from: Cut, limit: Cost, may_be_live: impl Fn(Cut, Cut) -> bool) {
        let first = self.spans.len();
        for (to, cost) in self.by_end.iter_mut().enumerate().skip(from) {
            if !cost.is_hopeless() {
                let inside = std::mem::replace(cost, Cost::HOPELESS);
                if inside.is_within(limit) && (to == from || may_be_live(from, to)) {
                    self.spans.push(Span { to, inside, outside: Cost::HOPELESS });
                }
            }
        }
        self.spans_from[from] = first..self.spans.len();
    }

    /// Finds the spans that are live within `limit`, which is at most that of the insides.
    pub fn find_outsides(
        &mut self,
        layout: &Layout,
        limit: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<()> {
        self.spans.iter_mut().for_each(|span| span.outside = Cost::HOPELESS);
        let Some(whole) = self.span(0, layout.cuts() - 1) else { return Ok(()) };
        self.spans[whole].outside = Cost::FREE;
        self.live_crossings.clear(layout.cuts());
        // What lies around a span starts no later, so it has been dealt with.
        for from in 0..layout.cuts() {
            if self.split_spans(from, limit) {
                for colour in layout.colours_from(from) {
                    self.open_groups(layout, from, colour, limit);
                }
            }
            let live = self.spans_from[from].clone().filter(|&span| self.spans[span].is_live());
            self.live_crossings.add(layout, from, live.map(|span| (span, self.spans[span].to)));
            budget.spend(1)?;
        }
        Ok(())
    }

    /// Hands the outsides of a cut's spans down to their two halves, and says whether any is live.
    fn split_spans(&mut self, from: Cut, limit: Cost) -> bool {
        let mut furthest = None;
        for left in self.spans_from[from].clone().rev() {
            let Span { to, inside, mut outside } = self.spans[left];
            if let Some(furthest) = furthest {
                let rights = self.spans[self.spans_from[to].clone()].iter_mut();
                for right in rights.take_while(|right| right.to <= furthest) {
                    outside.lower_to(self.by_end[right.to] + right.inside);
                    right.outside.lower_to(self.by_end[right.to] + inside);
                }
            }
            if (inside + outside).is_within(limit) {
                furthest = furthest.or(Some(to));
                // Balls of the hand alone can make a tree after it.
                self.spans[self.spans_from[to].start].outside.lower_to(inside + outside);
            } else {
                outside = Cost::HOPELESS;
            }
            (self.spans[left].outside, self.by_end[to]) = (outside, outside);
        }
        self.by_end[from..=furthest.unwrap_or(from)].fill(Cost::HOPELESS);
        furthest.is_some_and(|to| to > from)
    }

    /// Hands them down to the spans that lie between the balls of a group from that cut.
    fn open_groups(&mut self, layout: &Layout, from: Cut, colour: Colour, limit: Cost) {
        let mut around = std::mem::take(&mut self.around_groups);
        self.close_groups(from, colour, &mut around);
        let reach = from..from + around.len();
        self.grow_groups(layout, reach, colour, limit, |bounds, end, group| {
            bounds.reached.push((end, *group))
        });
        while let Some((end, group)) = self.reached.pop() {
            let mut least = around[end - from];
            for crossing in self.crossings.from(end, colour) {
                let Some(beyond) = crossing.beyond(from, &around) else { continue };
                let span = &mut self.spans[crossing.span];
                span.outside.lower_to(least_sum(&group, &beyond));
                least = from_fn(|size| least[size].least(span.inside + beyond[size]));
            }
            let is_live = least_sum(&group, &least).is_within(limit);
            around[end - from] = if is_live { least } else { NO_GROUP };
        }
        self.around_groups = around;
    }

    /// For a group that starts at a cut, what all else takes at least, by how many cuts further it
    /// has got and its size there. Past the last entry it is hopeless. Its balls may be any of the
    /// hand's, so `colour` need not be one that the board has at the cut.
    pub fn find_around_groups(&self, from: Cut, colour: Colour, around: &mut Vec<BySize>) {
        self.close_groups(from, colour, around);
        for end in (from..from + around.len()).rev() {
            let mut least = around[end - from];
            for crossing in self.live_crossings.from(end, colour) {
                let Some(beyond) = crossing.beyond(from, around) else { continue };
                let inside = self.spans[crossing.span].inside;
                least = from_fn(|size| least[size].least(inside + beyond[size]));
            }
            around[end - from] = least;
        }
    }

    /// The same, if the group takes no more balls of the board.
    fn close_groups(&self, from: Cut, colour: Colour, around: &mut Vec<BySize>) {
        around.clear();
        for span in self.live_spans(from) {
            around.resize(span.to - from, NO_GROUP);
            around.push(Size::ALL.map(|size| span.outside + size.shortfall(colour)));
        }
    }

    fn span(&self, from: Cut, to: Cut) -> Option<usize> {
        let spans = self.spans_from[from].clone();
        Some(spans.start + self.spans[spans].binary_search_by_key(&to, |it| it.to).ok()?)
    }

    fn live_spans(&self, from: Cut) -> impl Iterator<Item = &Span> {
        self.spans[self.spans_from[from].clone()].iter().filter(|it| it.is_live())
    }

    /// The ends of the live intervals that start from a cut.
    pub fn live_ends(&self, from: Cut) -> impl Iterator<Item = Cut> {
        self.live_spans(from).map(|span| span.to)
    }

    /// What the rest of a game takes at least, if it clears this interval by itself.
    pub fn outside(&self, from: Cut, to: Cut) -> Cost {
        self.span(from, to).map_or(Cost::HOPELESS, |span| self.spans[span].outside)
    }
}

/// The least that two costs come to at any one size.
#[inline]
fn least_sum(one: &BySize, other: &BySize) -> Cost {
    (0..one.len()).fold(Cost::HOPELESS, |least, size| least.least(one[size] + other[size]))
}
