//! The bounds and the chart together, for one position.

use super::bounds::Bounds;
use super::chart::{Chart, Freedom, Goal};
use super::cost::Cost;
use super::layout::Layout;
use super::scheme::Scheme;
use crate::error::Result;
use crate::support::budget::Budget;
use crate::zuma::{Colour, Hand};

/// Keeps its buffers from one board to the next.
#[derive(Default)]
pub struct Solver {
    layout: Layout,
    bounds: Bounds,
    chart: Chart,
}

/// The games from a position that take at most so many steps.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    /// It is not empty.
    pub board: &'a [Colour],
    pub hand: Hand,
    pub most_steps: usize,
}

impl<'a> Games<'a> {
    pub fn all(board: &'a [Colour], hand: Hand) -> Self {
        Self { board, hand, most_steps: hand.len() }
    }

    /// The balls that can split a pair and still vanish, or `None` if counting shows that the
    /// board cannot be cleared. Each colour that is in play must come to three.
    fn splitters(&self) -> Option<Hand> {
        let on_board =
            Colour::ALL.map(|colour| self.board.iter().filter(|&&it| it == colour).count());
        let lacking = |colour: Colour| 3_usize.saturating_sub(on_board[colour as usize]);
        let present = || Colour::ALL.into_iter().filter(|&it| on_board[it as usize] > 0);
        let spare = self.most_steps.checked_sub(present().map(lacking).sum())?;
        let is_held = |colour: Colour| lacking(colour) <= self.hand.count(colour);
        let can_vanish = |&it: &Colour| is_held(it) && (on_board[it as usize] > 0 || spare >= 3);
        present().all(is_held).then(|| Hand::from_balls(self.hand.colours().filter(can_vanish)))
    }
}

impl Solver {
    /// Takes up a position, and gives the fewest steps that the bounds allow, unless it is lost.
    pub fn bound(&mut self, games: Games<'_>, budget: &mut Budget<'_>) -> Result<Option<usize>> {
        let Some(splitters) = games.splitters() else { return Ok(None) };
        self.bound_with(splitters, games, &|_, _| true, budget)
    }

    fn bound_with(
        &mut self,
        splitters: Hand,
        games: Games<'_>,
        may_be_live: &impl Fn(usize, usize) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>> {
        self.layout.lay_out(games.board, splitters);
        let (layout, limit) = (&self.layout, Cost::limit(games.hand, games.most_steps));
        let by_cuts = |from, to| may_be_live(layout.balls_before(from), layout.balls_before(to));
        self.bounds.find_insides(layout, limit, by_cuts, budget)
    }

    /// A scheme of at most so many steps for that position, with the freedom that it needed.
    fn scheme(
        &mut self,
        hand: Hand,
        steps: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Scheme, Freedom)>> {
        let (layout, limit) = (&self.layout, Cost::limit(hand, steps));
        self.bounds.find_outsides(layout, limit, budget)?;
        for freedom in Freedom::QUICKEST_FIRST {
            let goal = Goal { layout, bounds: &self.bounds, limit, freedom };
            if let Some(list) = self.chart.fill(goal, budget)? {
                return Ok(Some((Scheme::of(&self.chart, list), freedom)));
            }
        }
        Ok(None)
    }

    /// The intervals of its balls that a game of at most so many steps might clear by themselves.
    pub fn live_intervals(
        &mut self,
        hand: Hand,
        steps: usize,
        budget: &mut Budget<'_>,
    ) -> Result<impl Iterator<Item = (usize, usize)>> {
        let (layout, bounds) = (&self.layout, &mut self.bounds);
        bounds.find_outsides(layout, Cost::limit(hand, steps), budget)?;
        let bounds = &*bounds;
        let live =
            (0..layout.cuts()).flat_map(|from| bounds.live_ends(from).map(move |to| (from, to)));
        Ok(live.map(|(from, to)| (layout.balls_before(from), layout.balls_before(to))))
    }

    /// A scheme for any of the games, with the freedom that it needed. `may_be_live` is asked about
    /// intervals of the board's balls, and rules some out.
    pub fn any(
        &mut self,
        games: Games<'_>,
        may_be_live: impl Fn(usize, usize) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Scheme, Freedom)>> {
        let Some(splitters) = games.splitters() else { return Ok(None) };
        let mut with = |splitters| match self.bound_with(splitters, games, &may_be_live, budget)? {
            Some(_) => self.scheme(games.hand, games.most_steps, budget),
            None => Ok(None),
        };
        // Most wins split no pair, and are found in a fraction of the time with no splitters.
        match with(Hand::default())? {
            plain @ Some((_, Freedom::SplittersOnly)) => Ok(plain),
            _ => with(splitters),
        }
    }

    /// The same for a shortest game, if any wins.
    pub fn cheapest(
        &mut self,
        games: Games<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Scheme, Freedom)>> {
        let Some(least) = self.bound(games, budget)? else { return Ok(None) };
        let within = |steps| self.scheme(games.hand, steps, budget).transpose();
        (least..=games.most_steps).find_map(within).transpose()
    }
}
