//! A board as runs between cuts, with every way to split its pairs.

use super::cost::Cost;
use crate::zuma::{Colour, Hand};

/// A place between runs. They are numbered from the left.
pub type Cut = usize;

/// What a run is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Balls {
    Single,
    Pair,
    /// The first ball of the hand to stand between the halves of a pair.
    Splitter,
}

/// A run that leads from one cut to a later one.
#[derive(Clone, Copy)]
pub struct Run {
    pub to: Cut,
    pub colour: Colour,
    pub balls: Balls,
}

impl Run {
    #[inline]
    pub fn is_pair(self) -> bool {
        self.balls == Balls::Pair
    }

    #[inline]
    pub fn cost(self) -> Cost {
        Cost::of(self.colour, usize::from(self.balls == Balls::Splitter))
    }
}

/// How far a group has got.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Size {
    One,
    Two,
    /// Three balls, the last apart from the others, so a single can still join them.
    Three,
    Full,
}

impl Size {
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Full];

    #[inline]
    pub fn of_run(is_pair: bool) -> Self {
        if is_pair { Self::Two } else { Self::One }
    }

    /// With one more run, if the group has room. A four is two and two, so a pair ends a group.
    #[inline]
    pub fn with_run(self, is_pair: bool) -> Option<Self> {
        match (self, is_pair) {
            (Self::One, false) => Some(Self::Two),
            (Self::Two, false) => Some(Self::Three),
            (Self::One | Self::Two, true) | (Self::Three, false) => Some(Self::Full),
            (Self::Three, true) | (Self::Full, _) => None,
        }
    }

    /// The balls from the hand that make the group up to three.
    #[inline]
    pub fn shortfall(self, colour: Colour) -> Cost {
        Cost::of(colour, 2_usize.saturating_sub(self as usize))
    }
}

/// A pair is one run, or else a single, a splitter and a single. So each path from the first cut
/// to the last is the board with some of its pairs split.
#[derive(Default)]
pub struct Layout {
    /// In the order of the cuts that they start from.
    runs: Vec<Run>,
    /// For each cut and one more, where its runs begin.
    first_run: Vec<usize>,
    balls_before: Vec<usize>,
}

impl Layout {
    pub fn lay_out(&mut self, board: &[Colour], splitters: Hand) {
        self.runs.clear();
        self.balls_before.clear();
        self.first_run.clear();
        self.first_run.push(0);
        let mut balls_before = 0;
        for alike in board.chunk_by(|left, right| left == right) {
            let (colour, from) = (alike[0], self.balls_before.len());
            let run = |cuts, balls| Run { to: from + cuts, colour, balls };
            if alike.len() == 1 {
                self.add_cut(balls_before, [run(1, Balls::Single)]);
            } else if splitters.count(colour) == splitters.len() {
                self.add_cut(balls_before, [run(1, Balls::Pair)]);
            } else {
                let others = splitters.colours().filter(|&it| it != colour);
                let splitter = |colour| Run { colour, ..run(2, Balls::Splitter) };
                self.add_cut(balls_before, [run(1, Balls::Single), run(3, Balls::Pair)]);
                self.add_cut(balls_before + 1, others.map(splitter));
                self.add_cut(balls_before + 1, [run(3, Balls::Single)]);
            }
            balls_before += alike.len();
        }
        self.add_cut(balls_before, []);
    }

    fn add_cut(&mut self, balls_before: usize, runs: impl IntoIterator<Item = Run>) {
        self.runs.extend(runs);
        self.first_run.push(self.runs.len());
        self.balls_before.push(balls_before);
    }

    #[inline]
    pub fn cuts(&self) -> usize {
        self.balls_before.len()
    }

    #[inline]
    pub fn runs_from(&self, cut: Cut) -> &[Run] {
        &self.runs[self.first_run[cut]..self.first_run[cut + 1]]
    }

    /// The colours of the runs that start from a cut, once each.
    pub fn colours_from(&self, cut: Cut) -> impl Iterator<Item = Colour> {
        self.runs_from(cut).chunk_by(|one, other| one.colour == other.colour).map(|it| it[0].colour)
    }

    /// The balls of the board that lie to the left of a cut.
    #[inline]
    pub fn balls_before(&self, cut: Cut) -> usize {
        self.balls_before[cut]
    }
}
