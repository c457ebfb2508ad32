//! The solver against the search, on seeded boards that are built to need relays.

use super::chart::Freedom;
use super::solver::{Games, Solver};
use super::*;
use crate::support::random::SeededRng;
use crate::zuma::{Board, Colour, Hand, Rule, search};

/// Some balls, and the balls of a hand that are meant to clear them.
#[derive(Clone, Default)]
struct Stretch {
    balls: Vec<Colour>,
    hand: Vec<Colour>,
}

impl Stretch {
    fn of(balls: &[Colour], hand: &[Colour]) -> Self {
        Self { balls: balls.into(), hand: hand.into() }
    }

    fn then(mut self, other: Self) -> Self {
        self.balls.extend(other.balls);
        self.hand.extend(other.hand);
        self
    }
}

struct Maker(SeededRng);

impl Maker {
    fn colour_but(&mut self, others: &[Colour]) -> Colour {
        let free = Vec::from_iter(Colour::ALL.into_iter().filter(|it| !others.contains(it)));
        free[self.0.below(free.len())]
    }

    /// Puts a group around a stretch, which vanishes in the same cascade.
    fn nest(&mut self, colour: Colour, inner: Stretch) -> Stretch {
        let (left, right) = [(1, 2), (2, 1), (1, 2), (2, 1), (2, 2)][self.0.below(5)];
        let half = |balls| Stretch::of(&vec![colour; balls], &[]);
        half(left).then(inner).then(half(right))
    }

    /// A pair that one ball clears, or else a whole relay.
    fn core(&mut self, around: Colour, depth: usize) -> Stretch {
        let colour = self.colour_but(&[around]);
        match depth {
            0 => Stretch::of(&[colour; 2], &[colour]),
            _ => self.relay(colour, depth - 1),
        }
    }

    /// A cascade in two colours that lacks one single, and has a tree of that colour in its place.
    fn relay(&mut self, outer: Colour, depth: usize) -> Stretch {
        let relayed = self.colour_but(&[outer]);
        let between = if self.0.below(3) == 0 { self.colour_but(&[relayed]) } else { outer };
        let depths = self.0.shuffled(vec![0, depth]);
        let [tree, core] = [depths[0], depths[1]].map(|depth| self.core(relayed, depth));
        let tree =
            [relayed, between, relayed].into_iter().fold(tree, |it, colour| self.nest(colour, it));
        let (single, cascade) = (Stretch::of(&[outer], &[]), self.nest(relayed, core));
        let end = Stretch::of(&[outer, outer, relayed, relayed, outer, outer], &[relayed]);
        let mut whole = single.clone().then(tree).then(single).then(cascade).then(end);
        if self.0.below(2) == 0 {
            whole.balls.reverse();
        }
        whole
    }

    /// Doubles a ball, moves one to the hand, or changes the hand, so that near misses come too.
    fn disturb(&mut self, Stretch { balls, hand }: &mut Stretch) {
        let at = self.0.below(balls.len());
        match self.0.below(6) {
            0 => balls.insert(at, balls[at]),
            1 => hand.push(balls.remove(at)),
            2 => hand.push(balls[at]),
            3 => hand[0] = balls[at],
            _ => {}
        }
    }

    fn position(&mut self, side_by_side: usize, depth: usize) -> Position {
        loop {
            let mut whole = Stretch::default();
            for _ in 0..side_by_side {
                let outer = self.colour_but(whole.balls.last().copied().as_slice());
                whole = whole.then(self.relay(outer, depth));
            }
            (0..3).for_each(|_| self.disturb(&mut whole));
            if let Ok(board) = Colour::letters(&whole.balls).parse::<Board>() {
                return Position { board, hand: Hand::from_balls(whole.hand) };
            }
        }
    }
}

fn steps(position: &Position) -> Option<usize> {
    shortest_game(position, &mut Budget::default()).unwrap().map(|line| line.len())
}

fn needs_a_relay(position: &Position) -> bool {
    let (board, budget) = (Vec::from_iter(position.board.balls()), &mut Budget::default());
    budget.begin("intervals", u64::MAX);
    let found = Solver::default().cheapest(Games::all(&board, position.hand), budget).unwrap();
    found.is_some_and(|(_, freedom)| freedom == Freedom::Relays)
}

/// Asserts that the search agrees on so many positions, and counts those that need a relay.
fn compare(positions: usize, side_by_side: usize, depth: usize, rule: Rule) -> usize {
    let mut maker = Maker(SeededRng::new(488));
    let compare = |position: &Position| {
        let mut budget = Budget::default();
        budget.stated = Some(u64::MAX);
        let searched = search::within(&mut budget, rule, &position.bits().unwrap()).unwrap();
        assert_eq!(steps(position), searched.map(|line| line.len()), "{position}");
        needs_a_relay(position)
    };
    let made = std::iter::repeat_with(|| maker.position(side_by_side, depth));
    let fits = |it: &Position| it.board.len() + it.hand.len() < 62 && it.hand.len() <= 6;
    made.filter(fits).take(positions).filter(compare).count()
}

#[test]
fn it_agrees_with_the_search_around_one_relay() {
    let relays = compare(1500, 1, 0, Rule::Exact);
    assert!(relays > 40, "{relays}");
}

#[test]
fn it_agrees_with_the_search_on_nested_relays() {
    let relays = compare(100, 1, 1, Rule::SplitPair);
    assert!(relays > 5, "{relays}");
}

#[test]
fn it_agrees_with_the_search_on_relays_side_by_side() {
    let relays = compare(40, 2, 0, Rule::SplitPair);
    assert!(relays > 2, "{relays}");
}

#[test]
fn moves_have_the_same_values_together_as_alone() {
    let mut maker = Maker(SeededRng::new(294));
    let mut values = std::collections::BTreeSet::new();
    for round in 0..60 {
        let mut position = maker.position(1 + usize::from(round % 10 == 0), 0);
        // With balls to spare, poor moves win too.
        (0..round % 5).for_each(|_| position.hand = position.hand.with(maker.colour_but(&[])));
        let moves = position.moves();
        let together = steps_after(&position, &moves, &mut Budget::default()).unwrap();
        assert_eq!(together, Vec::from_iter(moves.iter().map(|it| steps(&it.after))), "{position}");
        values.extend(together);
    }
    assert!(values.len() > 6, "{values:?}");
}
