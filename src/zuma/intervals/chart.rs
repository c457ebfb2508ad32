//! Finds every piece that the bounds leave room for, until one is a scheme for the whole board.

use super::bounds::{Bounds, BySize};
use super::cost::Cost;
use super::layout::{Balls, Cut, Layout, Size};
use super::piece::{Colours, End, Origin, Piece, PieceId, Shape};
use crate::error::Result;
use crate::support::budget::Budget;
use crate::zuma::Colour;
use crate::zuma::colour::COLOURS;
use ahash::HashMap;
use std::iter::successors;

/// What a scheme may do with the hand, besides making up groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    SplittersOnly,
    BallsAnywhere,
    /// All that any game can do.
    Relays,
}

impl Freedom {
    /// Each allows more than the one before, takes longer, and is needed far less often.
    pub const QUICKEST_FIRST: [Self; 3] = [Self::SplittersOnly, Self::BallsAnywhere, Self::Relays];
}

/// The board that a chart is for, and how much a scheme may take.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub layout: &'a Layout,
    pub bounds: &'a Bounds,
    pub limit: Cost,
    pub freedom: Freedom,
}

#[derive(Default)]
pub struct Chart {
    /// Each with the piece before it of the same shape and interval.
    pieces: Vec<(Piece, Option<PieceId>)>,
    latest: HashMap<(Shape, u32), PieceId>,
    /// The pieces that have not yet been joined to their neighbours.
    agenda: Vec<PieceId>,
    /// By cut, the other pieces: those that look right from it, and those that look left.
    ending: Vec<Vec<PieceId>>,
    starting: Vec<Vec<PieceId>>,
    /// By cut and colour, the bounds for groups that start there. Empty until they are needed.
    around_groups: Vec<[Vec<BySize>; COLOURS]>,
}

impl Chart {
    /// A list that spans the board, if the goal allows one.
    pub fn fill(&mut self, goal: Goal<'_>, budget: &mut Budget<'_>) -> Result<Option<PieceId>> {
        self.clear(goal.layout.cuts());
        (0..goal.layout.cuts()).for_each(|cut| self.offer_members(goal, cut));
        while let Some(id) = self.agenda.pop() {
            budget.spend(1)?;
            let Piece { shape, from, to, .. } = *self.piece(id);
            if matches!(shape, Shape::List { .. }) && (from, to + 1) == (0, goal.layout.cuts()) {
                return Ok(Some(id));
            }
            self.promote(goal, id);
            self.join_to_neighbours(goal, id);
        }
        Ok(None)
    }

    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id as usize].0
    }

    fn clear(&mut self, cuts: usize) {
        self.pieces.clear();
        self.latest.clear();
        self.agenda.clear();
        for by_cut in [&mut self.ending, &mut self.starting] {
            by_cut.resize_with(cuts.max(by_cut.len()), Vec::new);
            by_cut.iter_mut().for_each(Vec::clear);
        }
        self.around_groups.resize_with(cuts.max(self.around_groups.len()), Default::default);
        self.around_groups.iter_mut().flatten().for_each(Vec::clear);
    }

    fn offer_members(&mut self, goal: Goal<'_>, from: Cut) {
        let member = |colour, is_pair, to, cost, origin| {
            let (shape, ends) = (Shape::Member { colour, is_pair }, End::of_run(is_pair));
            Piece { shape, from, to, cost, ends, origin }
        };
        for run in goal.layout.runs_from(from) {
            let origin = if run.balls == Balls::Splitter { Origin::Hand } else { Origin::Board };
            self.offer(goal, member(run.colour, run.is_pair(), run.to, run.cost(), origin));
        }
        if goal.freedom >= Freedom::BallsAnywhere {
            for colour in Colour::ALL {
                self.offer(goal, member(colour, false, from, Cost::of(colour, 1), Origin::Hand));
            }
        }
    }

    /// Offers what a piece can become by itself.
    fn promote(&mut self, goal: Goal<'_>, id: PieceId) {
        let piece = Piece { origin: Origin::Alone(id), ..*self.piece(id) };
        match piece.shape {
            Shape::Member { colour, is_pair } => {
                let shape = Shape::Group { colour, size: Size::of_run(is_pair) };
                self.offer(goal, Piece { shape, ..piece });
            }
            Shape::Group { colour, size } => {
                let cost = piece.cost + size.shortfall(colour);
                self.offer(goal, Piece { shape: Shape::Tree(colour), cost, ..piece });
            }
            Shape::Tree(colour) => {
                let shape =
                    Shape::List { first: colour, last: colour, colours: Colours::of(colour) };
                self.offer(goal, Piece { shape, ..piece });
                if goal.freedom == Freedom::Relays {
                    let shape = Shape::Member { colour, is_pair: false };
                    let (cost, ends) = (piece.cost + Cost::of(colour, 1), End::relayed(piece.ends));
                    self.offer(
                        goal,
                        Piece { shape, cost, ends, origin: Origin::Relay(id), ..piece },
                    );
                }
            }
            Shape::Bridge { .. } | Shape::List { .. } => {}
        }
    }

    fn join_to_neighbours(&mut self, goal: Goal<'_>, id: PieceId) {
        let Piece { shape, from, to, .. } = *self.piece(id);
        if shape.looks_right() {
            self.ending[to].push(id);
            (0..self.starting[to].len()).for_each(|at| self.join(goal, id, self.starting[to][at]));
        } else {
            self.starting[from].push(id);
            (0..self.ending[from].len()).for_each(|at| self.join(goal, self.ending[from][at], id));
        }
    }

    #[inline]
    fn join(&mut self, goal: Goal<'_>, left: PieceId, right: PieceId) {
        if let Some(piece) = self.piece(left).then(self.piece(right), Origin::Joined(left, right)) {
            self.offer(goal, piece);
        }
    }

    /// Keeps a piece, unless the rest of the board cannot be paid for or a known piece covers it.
    fn offer(&mut self, goal: Goal<'_>, piece: Piece) {
        if !piece.cost.is_within(goal.limit)
            || !(piece.cost + self.outside(goal.bounds, &piece)).is_within(goal.limit)
        {
            return;
        }
        let cell = (piece.shape, (piece.from << u16::BITS | piece.to) as u32);
        let latest = self.latest.get(&cell).copied();
        let mut rivals = successors(latest, |&id| self.pieces[id as usize].1);
        if !rivals.any(|rival| self.piece(rival).covers(&piece)) {
            let id = self.pieces.len() as PieceId;
            self.pieces.push((piece, latest));
            self.latest.insert(cell, id);
            self.agenda.push(id);
        }
    }

    /// What the rest of a scheme with this piece takes at least.
    fn outside(&mut self, bounds: &Bounds, &Piece { shape, from, to, .. }: &Piece) -> Cost {
        match shape {
            Shape::Member { .. } | Shape::Bridge { .. } => Cost::FREE,
            Shape::Tree(_) | Shape::List { .. } => bounds.outside(from, to),
            Shape::Group { colour, size } => {
                let around = &mut self.around_groups[from][colour as usize];
                if around.is_empty() {
                    bounds.find_around_groups(from, colour, around);
                }
                around.get(to - from).map_or(Cost::HOPELESS, |it| it[size as usize])
            }
        }
    }
}
