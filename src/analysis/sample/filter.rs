//! What the positions to list or sample have in common.

use crate::error::{Error, Result};
use crate::flip::Play;
use crate::support::as_text::known_by_name;
use crate::tablebase::Scope;
use crate::zuma::{Palette, Rule};
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// A range whose ends are included, and may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub least: Option<usize>,
    pub most: Option<usize>,
}

impl Span {
    fn of(range: impl RangeBounds<usize>) -> Self {
        let least = match range.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(below) => Some(below.saturating_add(1)),
            Bound::Unbounded => None,
        };
        match range.end_bound() {
            Bound::Included(&most) => Self { least, most: Some(most) },
            Bound::Excluded(0) => Self { least: Some(1), most: Some(0) },
            Bound::Excluded(above) => Self { least, most: Some(above - 1) },
            Bound::Unbounded => Self { least, most: None },
        }
    }

    /// Whether it has no end of its own, and starts within `limit`.
    pub fn leaves_end_to(self, limit: usize) -> bool {
        self.most.is_none() && self.least.is_none_or(|least| least <= limit)
    }

    pub fn within(self, least: usize, most: usize) -> RangeInclusive<usize> {
        self.least.unwrap_or(least).max(least)..=self.most.unwrap_or(most).min(most)
    }
}

/// A feature of a Zuma game that solvers often lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Need {
    /// A ball whose colour is not on the board.
    AbsentColour,
    /// A ball between the two of a pair, after the first move.
    LateSplit,
}

known_by_name!(Need, "need");

/// What a filter is split by, so that a sample can take equally many of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Stratum {
    /// The length of the board.
    Length,
    /// The steps under best play.
    Steps,
}

known_by_name!(Stratum, "stratum");

/// Chooses positions. The default takes every position of the table.
///
/// ```
/// use flipzuma::{analysis::Filter, zuma::Rule};
///
/// let hard = Filter::default().length(12..=16).beats(Rule::CompleteRun);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    pub(super) scope: Scope,
    pub(super) length: Span,
    pub(super) hand_size: Option<Span>,
    pub(super) steps: Option<Span>,
    pub(super) win: Option<bool>,
    pub(super) near_miss: bool,
    pub(super) reduced: bool,
    pub(super) beats: Option<Rule>,
    pub(super) play: Play,
    pub(super) palette: Palette,
    pub(super) needs: Option<Need>,
    pub(super) minimal: bool,
    pub(super) subtle: bool,
    pub(super) leetcode: bool,
    pub(super) scramble: Option<u64>,
}

impl Filter {
    /// The table, or the part of one, to choose from.
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// The balls or cells on the board.
    pub fn length(self, range: impl RangeBounds<usize>) -> Self {
        Self { length: Span::of(range), ..self }
    }

    /// The balls in a Zuma hand.
    pub fn hand_size(self, range: impl RangeBounds<usize>) -> Self {
        Self { hand_size: Some(Span::of(range)), ..self }
    }

    /// The steps under best play. In Zuma only wins have any.
    pub fn steps(self, range: impl RangeBounds<usize>) -> Self {
        Self { steps: Some(Span::of(range)), ..self }
    }

    /// Only the won positions, or only the lost ones.
    pub fn win(self, win: impl Into<Option<bool>>) -> Self {
        Self { win: win.into(), ..self }
    }

    /// Only lost positions that one ball or cell of the board sets apart from a won one.
    pub fn near_miss(self, near_miss: bool) -> Self {
        Self { near_miss, ..self }
    }

    /// Only Zuma wins that need their whole hand.
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Only lost Zuma positions that counting does not refute: the board and the hand together
    /// have three of each colour that is on the board.
    pub fn subtle(self, subtle: bool) -> Self {
        Self { subtle, ..self }
    }

    /// Keeps to LeetCode's limits wherever a range does not say otherwise: 16x5 for Zuma, and for
    /// Flip 1 to 60 cells with no run above 20.
    pub fn leetcode(self, leetcode: bool) -> Self {
        Self { leetcode, ..self }
    }

    /// Puts a seeded member of its class in each match's place. Distinct matches stay distinct. A
    /// [`reduced`](Self::reduced) list otherwise has only the plainest member of each class.
    pub fn scramble(self, seed: impl Into<Option<u64>>) -> Self {
        Self { scramble: seed.into(), ..self }
    }

    /// One position for each symmetry class, or in Flip for each length and multiset of runs.
    pub fn reduced(self, reduced: bool) -> Self {
        Self { reduced, ..self }
    }

    /// Only Zuma positions that this rule gets wrong.
    pub fn beats(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { beats: rule.into(), ..self }
    }

    /// Only Zuma wins whose best games all have this feature.
    pub fn needs(self, need: impl Into<Option<Need>>) -> Self {
        Self { needs: need.into(), ..self }
    }

    /// Only Zuma positions whose board and hand keep to these colours.
    pub fn colours(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// One filter for each length or number of steps, up to `most`.
    pub(super) fn split(self, by: Stratum, least: usize, most: usize) -> Vec<(usize, Self)> {
        match by {
            Stratum::Length => {
                self.length.within(least, most).map(|it| (it, self.length(it..=it))).collect()
            }
            Stratum::Steps => {
                let steps = self.steps.unwrap_or_default().within(least, most);
                steps.map(|it| (it, self.steps(it..=it))).collect()
            }
        }
    }

    /// Flip's rule of play.
    pub fn play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// The matches that can be puzzles. Under misère play a board with no move is a win, and no puzzle.
    pub(crate) fn wins_with_a_move(self) -> Result<Self> {
        let steps = self.steps.unwrap_or_default().within(1, usize::MAX);
        match self.win {
            Some(false) => Err(Error::bad_input("a puzzle is always a win")),
            _ => Ok(self.win(true).steps(steps)),
        }
    }

    pub(crate) fn rule_of_play(&self) -> Play {
        self.play
    }

    /// Where a range ends at the latest, given LeetCode's limit for it.
    pub(super) fn end_of(&self, span: Span, on_leetcode: usize) -> usize {
        if self.leetcode && span.leaves_end_to(on_leetcode) { on_leetcode } else { usize::MAX }
    }

    /// LeetCode has no empty Flip board.
    pub(super) fn fewest_cells(&self) -> usize {
        usize::from(self.leetcode && self.length.least.is_none())
    }

    pub(super) fn within(
        &self,
        length: RangeInclusive<usize>,
        hand_size: RangeInclusive<usize>,
    ) -> Criteria {
        let Self { near_miss, reduced, minimal, .. } = *self;
        let win = self.win.or((minimal || self.subtle).then_some(minimal));
        let steps = self.steps.map(|steps| steps.within(0, usize::MAX));
        Criteria {
            length,
            hand_size,
            steps,
            win,
            near_miss,
            reduced,
            minimal,
            colours: self.palette.colours().len(),
        }
    }
}

/// A filter whose ranges are closed, and lie within a table.
#[derive(Clone, Debug)]
pub(super) struct Criteria {
    pub length: RangeInclusive<usize>,
    pub hand_size: RangeInclusive<usize>,
    pub steps: Option<RangeInclusive<usize>>,
    pub win: Option<bool>,
    pub near_miss: bool,
    pub reduced: bool,
    pub minimal: bool,
    /// Positions keep to this many of the first colours.
    pub colours: usize,
}

impl Criteria {
    pub fn takes_steps(&self, steps: usize) -> bool {
        self.steps.as_ref().is_none_or(|wanted| wanted.contains(&steps))
    }

    pub fn takes_zuma_win(&self, length: usize, hand_size: usize, steps: usize) -> bool {
        self.length.contains(&length)
            && self.hand_size.contains(&hand_size)
            && self.takes_steps(steps)
            && (steps == hand_size || !self.minimal)
    }
}
