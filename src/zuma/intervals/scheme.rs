//! A scheme, and the game that plays it. The lemmas are those of `docs/internals/proofs.md`.

use super::chart::Chart;
use super::piece::{Origin, PieceId, Shape};
use crate::zuma::{Colour, Placement};
use std::ops::Range;

/// How a ball comes into the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Board,
    /// It is played before anything vanishes.
    Added,
    /// It replaces the tree that reaches from this place up to it.
    Relay(usize),
}

#[derive(Clone, Copy)]
struct Ball {
    colour: Colour,
    group: usize,
    source: Source,
}

/// The balls of the row and of the relays, left to right, each with its group.
#[derive(Default)]
pub struct Scheme {
    balls: Vec<Ball>,
    groups: usize,
}

impl Scheme {
    /// The scheme that a list for the whole board stands for.
    pub fn of(chart: &Chart, list: PieceId) -> Self {
        let mut scheme = Self::default();
        scheme.spell_out(chart, list, 0);
        scheme
    }

    fn spell_out(&mut self, chart: &Chart, id: PieceId, mut group: usize) {
        let (piece, start) = (chart.piece(id), self.balls.len());
        if let Shape::Tree(_) = piece.shape {
            self.groups += 1;
            group = self.groups;
        }
        let source = match piece.origin {
            Origin::Board => Source::Board,
            Origin::Hand => Source::Added,
            Origin::Relay(tree) => {
                self.spell_out(chart, tree, group);
                Source::Relay(start)
            }
            Origin::Alone(part) => return self.spell_out(chart, part, group),
            Origin::Joined(left, right) => {
                self.spell_out(chart, left, group);
                return self.spell_out(chart, right, group);
            }
        };
        if let Shape::Member { colour, is_pair } = piece.shape {
            self.balls.resize(
                self.balls.len() + 1 + usize::from(is_pair),
                Ball { colour, group, source },
            );
        }
    }

    /// The board's pairs that have a ball added between their halves, each by its left half's place.
    #[cfg(feature = "analysis")]
    pub fn split_pairs(&self) -> Vec<usize> {
        let own =
            Vec::from_iter(self.balls.iter().enumerate().filter(|it| it.1.source == Source::Board));
        let is_split = |&left: &usize| {
            let ((at, ball), (next_at, next)) = (own[left], own[left + 1]);
            ball.colour == next.colour && at + 1 < next_at
        };
        (0..own.len().saturating_sub(1)).filter(is_split).collect()
    }

    /// The gap and the colour of each move of a game that clears the board. Where a lemma says that
    /// something can be found and it is not, the game is cut short, and fails when it is replayed.
    pub fn moves(&self) -> Vec<Placement> {
        let is_in_row = |ball: &Ball| !matches!(ball.source, Source::Relay(_));
        let row = self.balls.iter().copied().filter(is_in_row).collect();
        let is_present = self.balls.iter().map(is_in_row).collect();
        let mut game = Game { balls: &self.balls, is_present, moves: moves_to_build(row) };
        game.play_relays();
        // A tree at the end of the board leaves nothing to touch.
        game.trees_in(0..self.balls.len()).into_iter().for_each(|tree| game.clear_tree(tree));
        game.moves
    }
}

/// The moves that turn the board into the row, and in which nothing vanishes (lemma 3). They are
/// found last first, by taking added balls out.
fn moves_to_build(mut row: Vec<Ball>) -> Vec<Placement> {
    let mut moves = Vec::new();
    let added =
        |row: &[Ball]| Vec::from_iter((0..row.len()).filter(|&at| row[at].source == Source::Added));
    while let added @ &[first, ..] = &added(&row)[..] {
        let gone =
            added.iter().copied().find(|&at| !keeps_three_apart(&row, at)).unwrap_or_else(|| {
                // It lies between a pair of the board and an added single. That single may as well be
                // the board's, in the place of the pair's far ball.
                let (single, far) = match row[first - 1].source {
                    Source::Added => (first - 1, first + 2),
                    _ => (first + 1, first - 2),
                };
                row[single].source = Source::Board;
                far
            });
        moves.push((gone, row.remove(gone).colour));
    }
    moves.reverse();
    moves
}

/// Whether a run of three would form if the ball were taken out.
fn keeps_three_apart(row: &[Ball], at: usize) -> bool {
    let Some(Ball { colour, .. }) = row.get(at + 1) else { return false };
    let left = row[..at].iter().rev().take_while(|it| it.colour == *colour).count();
    left + row[at + 1..].iter().take_while(|it| it.colour == *colour).count() > 2
}

/// A game from the moment that the row is built. A tree goes by the place of its first ball.
struct Game<'a> {
    balls: &'a [Ball],
    is_present: Vec<bool>,
    moves: Vec<Placement>,
}

impl Game<'_> {
    fn present(&self, stretch: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        stretch.filter(|&at| self.is_present[at])
    }

    /// The places of the balls in a tree's outer group.
    fn members(&self, tree: usize) -> impl DoubleEndedIterator<Item = usize> {
        let group = self.balls[tree].group;
        (tree..self.balls.len()).filter(move |&at| self.balls[at].group == group)
    }

    fn trees_in(&self, stretch: Range<usize>) -> Vec<usize> {
        let first_from = |start| self.present(start..stretch.end).next();
        let next = |&tree: &usize| first_from(self.members(tree).next_back()? + 1);
        std::iter::successors(first_from(stretch.start), next).collect()
    }

    fn play(&mut self, at: usize) {
        self.moves.push((self.present(0..at).count(), self.balls[at].colour));
    }

    /// Inner relays go first, and none goes beside a pair (lemma 6).
    fn play_relays(&mut self) {
        let stretch = |(at, ball): (usize, &Ball)| match ball.source {
            Source::Relay(start) => Some(start..at),
            _ => None,
        };
        let mut relays: Vec<_> = self.balls.iter().enumerate().filter_map(stretch).collect();
        while let Some(next) = relays.iter().position(|it| self.is_ready(it, &relays)) {
            let stretch = relays.remove(next);
            self.trees_in(stretch.clone()).into_iter().for_each(|tree| self.clear_tree(tree));
            self.play(stretch.end);
            self.is_present[stretch.end] = true;
        }
    }

    fn is_ready(&self, stretch: &Range<usize>, relays: &[Range<usize>]) -> bool {
        let is_pair = |side: &mut dyn Iterator<Item = usize>| {
            let mut colours = side.map(|at| self.balls[at].colour);
            colours.next().is_some_and(|nearest| colours.next() == Some(nearest))
        };
        !relays.iter().any(|inner| stretch.contains(&inner.end))
            && !is_pair(&mut self.present(0..stretch.start).rev())
            && !is_pair(&mut self.present(stretch.end..self.balls.len()))
    }

    /// The balls on either side of the tree have other colours than its own (lemma 2).
    fn clear_tree(&mut self, tree: usize) {
        let members = Vec::from_iter(self.members(tree));
        let mut lists: Vec<_> = members.windows(2).map(|it| it[0] + 1..it[1]).collect();
        // Three of a four must not meet, so its middle goes last.
        if lists.len() == 3 {
            lists.swap(1, 2);
        }
        lists.into_iter().for_each(|list| self.clear_list(list, self.balls[tree].colour));
        (members.len()..3).for_each(|_| self.play(tree));
        members.into_iter().for_each(|at| self.is_present[at] = false);
    }

    /// Clears the trees between two balls of one colour, so that no two of them merge (lemma 1).
    fn clear_list(&mut self, stretch: Range<usize>, flanks: Colour) {
        let mut trees = self.trees_in(stretch);
        while trees.len() > 1 {
            let colours: Vec<Colour> = trees.iter().map(|&it| self.balls[it].colour).collect();
            let can_go = |&gone: &usize| {
                can_lie_between(&[&colours[..gone], &colours[gone + 1..]].concat(), flanks)
            };
            let Some(next) = (0..trees.len()).find(can_go) else { return };
            self.clear_tree(trees.remove(next));
        }
        trees.into_iter().for_each(|last| self.clear_tree(last));
    }
}

/// Whether one or more trees of these colours make a list between two balls of one group.
fn can_lie_between(colours: &[Colour], flanks: Colour) -> bool {
    let cycle = [&[flanks], colours, &[flanks]].concat();
    let has_a_third = colours.iter().any(|&it| it != flanks && it != colours[0]);
    cycle.windows(2).all(|it| it[0] != it[1]) && (colours.len() == 1 || has_a_third)
}
