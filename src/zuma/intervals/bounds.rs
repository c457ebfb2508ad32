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
    /// The rest of a game that clears it takes at least this. The span is *live* unless this is
    /// hopeless, as it is when the two together pass the limit.
    outside: Cost,
}

/// A span, and a run after it by which a group goes on.
#[derive(Clone, Copy)]
struct Bridge {
    span: usize,
    run: Run,
}

#[derive(Default)]
pub struct Bounds {
    spans: Vec<Span>,
    /// For each cut, its spans from the shortest up.
    spans_from: Vec<Range<usize>>,
    bridges: Vec<Bridge>,
    bridges_from: Vec<[Range<usize>; COLOURS]>,
    /// For the start that is being worked on, a cost for each end.
    by_end: Vec<Cost>,
    /// The same for a group of one colour, from its first ball up to each end.
    groups: Vec<BySize>,
    /// And for all that lies outside that group.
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
        self.bridges.clear();
        self.spans_from.resize(cuts, 0..0);
        self.bridges_from.resize(cuts, Default::default());
        self.by_end.clear();
        self.by_end.resize(cuts, Cost::HOPELESS);
        self.groups.clear();
        self.groups.resize(cuts, NO_GROUP);
        for from in (0..cuts).rev() {
            for colour in layout.colours_from(from) {
                self.grow_groups(layout, from, colour, limit, |bounds, to, group| {
                    let tree = completed(group, colour);
                    if tree.is_within(limit) && may_be_live(from, to) {
                        for rest in &bounds.spans[bounds.spans_from[to].clone()] {
                            bounds.by_end[rest.to].lower_to(tree + rest.inside);
                        }
                    }
                });
            }
            self.by_end[from] = Cost::FREE;
            self.keep_spans(from, limit, &may_be_live);
            self.keep_bridges(layout, from);
            budget.spend(self.spans_from[from].len() as u64)?;
        }
        Ok(self.span(0, cuts - 1).map(|whole| self.spans[whole].inside.balls()))
    }

    /// Shows `found` each end that a group can reach from a cut, left to right, with its costs.
    #[inline]
    fn grow_groups(
        &mut self,
        layout: &Layout,
        from: Cut,
        colour: Colour,
        limit: Cost,
        mut found: impl FnMut(&mut Self, Cut, &BySize),
    ) {
        let (mut end, mut furthest) = (from, from);
        for run in layout.runs_from(from).iter().filter(|run| run.colour == colour) {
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
            for bridge in &self.bridges[self.bridges_from[end][colour as usize].clone()] {
                let (run, further) = (bridge.run, &mut self.groups[bridge.run.to]);
                let across = self.spans[bridge.span].inside + run.cost();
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

    fn keep_bridges(&mut self, layout: &Layout, from: Cut) {
        let first = self.bridges.len();
        for span in self.spans_from[from].clone() {
            let runs = layout.runs_from(self.spans[span].to);
            self.bridges.extend(runs.iter().map(|&run| Bridge { span, run }));
        }
        let bridges = &mut self.bridges[first..];
        bridges.sort_unstable_by_key(|it| it.run.colour);
        let before =
            |colour| first + bridges.partition_point(|it| (it.run.colour as usize) < colour);
        self.bridges_from[from] = std::array::from_fn(|colour| before(colour)..before(colour + 1));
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
        // What lies around a span starts no later, so it has been dealt with.
        for from in 0..layout.cuts() {
            if self.split_spans(from, limit) {
                for colour in layout.colours_from(from) {
                    self.open_groups(layout, from, colour, limit);
                }
            }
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
        self.find_around_groups(from, colour, &mut around);
        self.grow_groups(layout, from, colour, limit, |bounds, end, group| {
            let is_live = |around: &BySize| {
                group.iter().zip(around).any(|(&group, &around)| (group + around).is_within(limit))
            };
            if around.get(end - from).is_some_and(is_live) {
                for bridge in &bounds.bridges[bounds.bridges_from[end][colour as usize].clone()] {
                    let beyond = beyond_bridge(bridge.run, around.get(bridge.run.to - from));
                    let outsides = group.iter().zip(beyond).map(|(&group, beyond)| group + beyond);
                    outsides.for_each(|it| bounds.spans[bridge.span].outside.lower_to(it));
                }
            }
        });
        self.around_groups = around;
    }

    /// For a group that starts at a cut, what all else takes at least, by how many cuts further it
    /// has got and its size there. Past the last entry it is hopeless. Its balls may be any of the
    /// hand's, so `colour` need not be one that the board has at the cut.
    pub fn find_around_groups(&self, from: Cut, colour: Colour, around: &mut Vec<BySize>) {
        around.clear();
        for span in self.live_spans(from) {
            around.resize(span.to - from, NO_GROUP);
            around.push(Size::ALL.map(|size| span.outside + size.shortfall(colour)));
        }
        for end in (from..from + around.len()).rev() {
            let mut least = around[end - from];
            for bridge in &self.bridges[self.bridges_from[end][colour as usize].clone()] {
                let beyond = beyond_bridge(bridge.run, around.get(bridge.run.to - from));
                for (least, beyond) in least.iter_mut().zip(beyond) {
                    least.lower_to(self.spans[bridge.span].inside + beyond);
                }
            }
            around[end - from] = least;
        }
    }

    fn span(&self, from: Cut, to: Cut) -> Option<usize> {
        let spans = self.spans_from[from].clone();
        Some(spans.start + self.spans[spans].binary_search_by_key(&to, |it| it.to).ok()?)
    }

    fn live_spans(&self, from: Cut) -> impl Iterator<Item = &Span> {
        self.spans[self.spans_from[from].clone()].iter().filter(|it| !it.outside.is_hopeless())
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

/// What a group costs at least, once it is made up to three.
#[inline]
fn completed(group: &BySize, colour: Colour) -> Cost {
    let made_up = Size::ALL.map(|size| group[size as usize] + size.shortfall(colour));
    made_up.into_iter().fold(Cost::HOPELESS, Cost::least)
}

/// By a group's size before a run, the cost of that run and of what lies `around` the two.
#[inline]
fn beyond_bridge(run: Run, around: Option<&BySize>) -> BySize {
    let around = around.unwrap_or(&NO_GROUP);
    let with_run = |size: Size| Some(run.cost() + around[size.with_run(run.is_pair())? as usize]);
    Size::ALL.map(|size| with_run(size).unwrap_or(Cost::HOPELESS))
}
