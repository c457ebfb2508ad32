//! A grouping, and the game that plays it.

use crate::zuma::Colour;
use std::ops::Range;

/// A ball of the board or of a slot.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub colour: Colour,
    pub is_in_slot: bool,
    /// The place of its group's first ball.
    pub group: usize,
}

/// The board's and the slots' balls, left to right, each with its group.
#[derive(Clone, Debug, Default)]
pub struct Grouping(pub Vec<Member>);

impl Grouping {
    /// The gap and the colour of each move of a game that clears the board.
    pub fn moves(&self) -> Vec<(usize, Colour)> {
        let slots = self.0.iter().enumerate().filter(|(_, ball)| ball.is_in_slot);
        let moves = slots.map(|(gap, ball)| (gap, ball.colour)).collect();
        let mut game = Game { balls: &self.0, is_gone: vec![false; self.0.len()], moves };
        // A group at the end of the board leaves nothing to touch.
        for group in game.groups_in(0..self.0.len()) {
            game.clear_group(group);
        }
        game.moves
    }

    /// The board's pairs that have a ball in their slot, each by the place of its left ball.
    pub fn split_pairs(&self) -> impl Iterator<Item = usize> {
        let slots = (0..self.0.len()).filter(|&at| self.0[at].is_in_slot).enumerate();
        let splits = slots.filter(|&(_, at)| self.0[at - 1].colour == self.0[at + 1].colour);
        splits.map(|(slots_before, at)| at - slots_before - 1)
    }
}

/// A game from the moment that the slots are filled.
struct Game<'a> {
    balls: &'a [Member],
    is_gone: Vec<bool>,
    moves: Vec<(usize, Colour)>,
}

impl Game<'_> {
    fn places_of(&self, group: usize) -> Vec<usize> {
        (group..self.balls.len()).filter(|&at| self.balls[at].group == group).collect()
    }

    /// The groups that lie side by side in a stretch.
    fn groups_in(&self, stretch: Range<usize>) -> Vec<usize> {
        let next = |&group: &usize| self.places_of(group).last().map(|last| last + 1);
        let groups = std::iter::successors(Some(stretch.start), next);
        groups.take_while(|&group| group < stretch.end).collect()
    }

    /// The balls on either side of the group have other colours than its own.
    fn clear_group(&mut self, group: usize) {
        let (places, colour) = (self.places_of(group), self.balls[group].colour);
        let mut stretches: Vec<_> = places.windows(2).map(|it| it[0] + 1..it[1]).collect();
        // Three of a four must not meet, so its middle goes last.
        if stretches.len() == 3 {
            stretches.swap(1, 2);
        }
        stretches.into_iter().for_each(|stretch| self.clear_stretch(stretch, colour));
        let gap = self.is_gone[..group].iter().filter(|&&is_gone| !is_gone).count();
        self.moves.extend((places.len()..3).map(|_| (gap, colour)));
        places.into_iter().for_each(|at| self.is_gone[at] = true);
    }

    /// Clears the groups between two balls of one colour, so that no two of them ever merge.
    fn clear_stretch(&mut self, stretch: Range<usize>, around: Colour) {
        let mut groups = self.groups_in(stretch);
        while !groups.is_empty() {
            let colours: Vec<Colour> = groups.iter().map(|&it| self.balls[it].colour).collect();
            let stays_clearable = |&gone: &usize| {
                can_lie_between(&[&colours[..gone], &colours[gone + 1..]].concat(), around)
            };
            // There always is one. The caller replays the game, and would notice.
            let next = (0..groups.len()).find(stays_clearable).unwrap_or(0);
            self.clear_group(groups.remove(next));
        }
    }
}

/// Whether groups of these colours may lie between two balls of one group.
fn can_lie_between(colours: &[Colour], around: Colour) -> bool {
    let cycle = [&[around], colours, &[around]].concat();
    let has_two_others = || colours.iter().any(|&it| it != around && it != colours[0]);
    colours.is_empty()
        || cycle.windows(2).all(|it| it[0] != it[1]) && (colours.len() == 1 || has_two_others())
}
