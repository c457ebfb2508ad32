//! The literal positions that are one move before another. This shares nothing with the enumerator.

use crate::zuma::{BitBoard, BitPosition, Colour};

/// Shows `found` every position with a move to `after`, in which at most `room` balls vanish.
///
/// Colours that are in neither the board nor the hand are alike, so the first stands for them all.
pub fn each_earlier(after: &BitPosition, room: usize, found: &mut impl FnMut(BitPosition)) {
    let BitPosition { board, hand } = *after;
    // The ball stayed. Either ball of a pair gives the same board.
    for place in (0..board.len()).filter(|&place| board.pairs() >> place & 1 == 0) {
        let before = board.without(place..place + 1);
        if let Some(ball) =
            board.ball(place).filter(|_| !before.has_run_of_three() && !before.is_empty())
        {
            found(BitPosition { board: before, hand: hand.with(ball) });
        }
    }
    if room >= 3 {
        let in_play = Colour::ALL.map(|it| board.places()[it as usize] != 0 || hand.count(it) > 0);
        (0..=board.len()).for_each(|gap| each_cascade(*after, gap, room, in_play, found));
    }
}

/// The last group to vanish from `gap` was a pair and the ball that was played, or else three or
/// four balls around a gap that an earlier group had vanished from.
fn each_cascade(
    after: BitPosition,
    gap: usize,
    room: usize,
    in_play: [bool; 5],
    found: &mut impl FnMut(BitPosition),
) {
    let beside =
        [gap.checked_sub(1).and_then(|left| after.board.ball(left)), after.board.ball(gap)];
    let first_absent = Colour::ALL.into_iter().find(|&it| !in_play[it as usize]);
    for colour in Colour::ALL {
        if beside.contains(&Some(colour))
            || !in_play[colour as usize] && Some(colour) != first_absent
        {
            continue;
        }
        let one_more = |board: BitBoard| board.with_ball(gap, colour);
        let pair = one_more(one_more(after.board));
        found(BitPosition { board: pair, hand: after.hand.with(colour) });

        let mut in_play = in_play;
        in_play[colour as usize] = true;
        let (three, four) = (one_more(pair), one_more(one_more(pair)));
        for (board, left, size) in [(three, 1, 3), (three, 2, 3), (four, 2, 4)] {
            if room >= size + 3 {
                each_cascade(
                    BitPosition { board, ..after },
                    gap + left,
                    room - size,
                    in_play,
                    found,
                );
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
                    played.entry(class(after)).or_default().insert(class(before));
                }
            }
        }
        assert!(played.len() > 100_000);
        for (after, befores) in played {
            let most = if after.hand.is_empty() { BALLS } else { BALLS - 2 };
            let mut undone = HashSet::new();
            each_earlier(&after, most - after.board.len() - after.hand.len(), &mut |it| {
                undone.insert(class(it));
            });
            assert_eq!(undone, befores, "{after}");
        }
    }
}
