//! The literal positions that are one move before another. This shares nothing with the enumerator.

use crate::support::simd::bits;
use crate::zuma::{BitBoard, BitPosition, Colour};

/// A position, and a move from it.
#[derive(Clone, Copy)]
pub struct Earlier {
    pub position: BitPosition,
    gap: usize,
    ball: Colour,
}

/// A board after one of its singles has been doubled.
#[derive(Clone, Copy)]
pub struct Doubled {
    board: BitBoard,
    place: usize,
    colour: Colour,
}

impl Doubled {
    #[inline(always)]
    pub fn new(board: &BitBoard, place: usize) -> Option<Self> {
        let colour = board.ball(place)?;
        Some(Self { board: board.with_ball(place, colour), place, colour })
    }
}

impl Earlier {
    /// Whether doubling a single of that colour first, and then making the move, leaves that board.
    /// Where the single lay is a guess, which the play bears out or not.
    #[inline(always)]
    pub fn also_leads_to(&self, doubled: &Doubled) -> bool {
        let (board, colour) = (self.position.board, doubled.colour);
        let (place, gap) = if doubled.place < self.gap {
            (doubled.place, self.gap + 1)
        } else {
            ((doubled.place + board.len() + 1).wrapping_sub(doubled.board.len()), self.gap)
        };
        board.ball(place) == Some(colour) && {
            let board = board.with_ball(place, colour);
            !board.has_run_of_three() && board.insert(gap, self.ball) == Some(doubled.board)
        }
    }
}

/// Shows `found` every position with a move to `after`, in which at most `room` balls vanish. It
/// leaves out the moves that only double a single, which a lookup allows for by itself.
///
/// Colours that are in neither the board nor the hand are alike, so the first stands for them all.
#[inline(always)]
pub fn each_earlier(after: &BitPosition, room: usize, mut found: impl FnMut(Earlier)) {
    let BitPosition { board, hand } = *after;
    // The ball stayed, as a single.
    let in_pairs = board.pairs() | board.pairs() << 1;
    for (ball, places) in Colour::ALL.into_iter().zip(board.places()) {
        let hand = hand.with(ball);
        for place in bits((places & !in_pairs) as u32).map(|place| place as usize) {
            let before = board.without(place..place + 1);
            if !before.has_run_of_three() && !before.is_empty() {
                found(Earlier { position: BitPosition { board: before, hand }, gap: place, ball });
            }
        }
    }
    if room >= 3 {
        let in_play = Colour::ALL.map(|it| board.places()[it as usize] != 0 || hand.count(it) > 0);
        let mut inner = Vec::new();
        for gap in 0..=board.len() {
            let mut next = Some(Cascade { after: *after, gap, room, in_play });
            while let Some(cascade) = next {
                cascade.undo_last_group(&mut found, &mut inner);
                next = inner.pop();
            }
        }
    }
}

/// A gap that groups have vanished from, with at most `room` balls.
#[derive(Clone, Copy)]
struct Cascade {
    after: BitPosition,
    gap: usize,
    room: usize,
    in_play: [bool; 5],
}

impl Cascade {
    /// The last group to vanish was a pair and the ball that was played, or else three or four
    /// balls around an `inner` gap that an earlier group had vanished from.
    #[inline(always)]
    fn undo_last_group(self, found: &mut impl FnMut(Earlier), inner: &mut Vec<Self>) {
        let Self { after, gap, room, in_play } = self;
        let beside = [after.board.ball(gap.wrapping_sub(1)), after.board.ball(gap)];
        let first_absent = Colour::ALL.into_iter().find(|&it| !in_play[it as usize]);
        for colour in Colour::ALL {
            if beside.contains(&Some(colour))
                || !in_play[colour as usize] && Some(colour) != first_absent
            {
                continue;
            }
            let pair = after.board.with_ball(gap, colour).with_ball(gap, colour);
            let position = BitPosition { board: pair, hand: after.hand.with(colour) };
            found(Earlier { position, gap, ball: colour });

            let mut in_play = in_play;
            in_play[colour as usize] = true;
            for (left, size) in [(1, 3), (2, 3), (2, 4)] {
                if room >= size + 3 {
                    let board = (2..size).fold(pair, |board, _| board.with_ball(gap, colour));
                    let after = BitPosition { board, ..after };
                    inner.push(Self { after, gap: gap + left, room: room - size, in_play });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zuma::{Hand, symmetry};
    use std::collections::{HashMap, HashSet};

    /// Every board of up to `longest` balls whose colours first appear in order.
    fn boards(longest: usize) -> Vec<BitBoard> {
        let (mut all, mut next) = (vec![BitBoard::EMPTY], 0);
        while let Some(&board) = all.get(next).filter(|it| it.len() < longest) {
            let used = board.places().iter().filter(|&&places| places != 0).count();
            let longer =
                Colour::ALL.into_iter().take(used + 1).map(|it| board.with_ball(board.len(), it));
            all.extend(longer.filter(|it| !it.has_run_of_three()));
            next += 1;
        }
        all
    }

    #[test]
    fn a_position_is_passed_over_only_if_doubling_it_gives_one_before_the_doubled_win() {
        let doublings = |board: BitBoard, colour: Colour| {
            let own = (0..board.len()).filter(move |&it| board.ball(it) == Some(colour));
            own.map(move |it| board.with_ball(it, colour)).filter(|it| !it.has_run_of_three())
        };
        let (mut passed_over, mut kept) = (0, 0);
        for board in boards(6) {
            let singles = (0..board.len()).filter_map(|place| Doubled::new(&board, place));
            for doubled in singles.filter(|it| !it.board.has_run_of_three()) {
                each_earlier(&BitPosition { board, hand: Hand::default() }, 7, |it| {
                    let leads_there = |board: BitBoard| {
                        (0..=board.len())
                            .any(|gap| board.insert(gap, it.ball) == Some(doubled.board))
                    };
                    if it.also_leads_to(&doubled) {
                        assert!(doublings(it.position.board, doubled.colour).any(leads_there));
                        passed_over += 1;
                    } else {
                        kept += 1;
                    }
                });
            }
        }
        assert!(passed_over > 10_000 && kept > 100, "{passed_over} {kept}");
    }

    /// A ball that stays in the hand makes no difference to a move, so one spare ball is enough.
    #[test]
    fn undoing_gives_just_what_playing_forwards_does_on_every_small_position() {
        const BALLS: usize = 11;
        let class = |it: BitPosition| symmetry::representative(&it);
        let mut played: HashMap<BitPosition, HashSet<BitPosition>> = HashMap::new();
        for board in boards(BALLS - 1).into_iter().skip(1) {
            let spares = Colour::ALL.map(|it| Hand::default().with(it));
            let spares =
                spares.into_iter().filter(|_| board.len() + 3 < BALLS).chain([Hand::default()]);
            for (spare, ball) in spares.flat_map(|spare| Colour::ALL.map(|ball| (spare, ball))) {
                let before = BitPosition { board, hand: spare.with(ball) };
                for gap in 0..=board.len() {
                    let after = before.play(gap, ball).unwrap();
                    let only_doubles = after.board.len() > board.len()
                        && after.board.pairs().count_ones() > board.pairs().count_ones();
                    played
                        .entry(class(after))
                        .or_default()
                        .extend((!only_doubles).then(|| class(before)));
                }
            }
        }
        assert!(played.len() > 100_000);
        for (after, befores) in played {
            let most = if after.hand.is_empty() { BALLS } else { BALLS - 2 };
            let mut undone = HashSet::new();
            each_earlier(&after, most - after.board.len() - after.hand.len(), |it| {
                assert_eq!(it.position.play(it.gap, it.ball), Some(after));
                undone.insert(class(it.position));
            });
            assert_eq!(undone, befores, "{after}");
        }
    }
}
