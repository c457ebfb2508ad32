//! The symmetries of literal positions: relabelled colours, and the mirror.

use super::colour::COLOURS;
use super::{Board, Colour, Hand, LongPosition, Position};

/// The position with colour `c` replaced by `colours[c]`, and mirrored if asked.
pub fn image(position: &Position, colours: [Colour; COLOURS], mirrored: bool) -> Position {
    let balls = position.board.balls().map(|ball| colours[ball as usize]);
    let board = if mirrored { Board::from_balls(balls.rev()) } else { Board::from_balls(balls) };
    let mut counts = [0; COLOURS];
    for (colour, count) in colours.into_iter().zip(position.hand.counts()) {
        counts[colour as usize] = count;
    }
    Position { board, hand: Hand::from_counts(counts) }
}

/// Image `number` of a position. The lowest digits of the number choose new colours for the
/// first `used` colours, from the first `among`. The others keep their order, and the next digit is the mirror.
pub fn numbered_image(
    position: &Position,
    used: usize,
    among: usize,
    mut number: usize,
) -> Position {
    let mut colours = Colour::ALL;
    for colour in 0..used {
        let choices = among - colour;
        colours[colour..=colour + number % choices].rotate_right(1);
        number /= choices;
    }
    image(position, colours, number % 2 == 1)
}

/// The one position that stands for all that are symmetric to this one. Its colours appear in
/// the order R, Y, B, G, W.
pub fn representative(position: &Position) -> Position {
    let relabelled = |mirrored: bool| {
        let places = position.board.places();
        let first_place =
            |set: u64| if mirrored { set.leading_zeros() } else { set.trailing_zeros() };
        let mut by_appearance = Colour::ALL;
        by_appearance
            .sort_by_key(|&it| (first_place(places[it as usize]), !position.hand.count(it)));
        let mut colours = Colour::ALL;
        for (old, new) in by_appearance.into_iter().zip(Colour::ALL) {
            colours[old as usize] = new;
        }
        image(position, colours, mirrored)
    };
    std::cmp::min_by_key(relabelled(false), relabelled(true), |it| (it.board, it.hand.counts()))
}

/// The same for a long position.
pub fn long_representative(position: &LongPosition) -> LongPosition {
    let relabelled = |board: Vec<Colour>| {
        let in_hand = |colour: Colour| position.hand().iter().filter(|&&it| it == colour).count();
        let first_place = |colour| board.iter().position(|&it| it == colour).unwrap_or(usize::MAX);
        let mut by_appearance = Colour::ALL;
        by_appearance.sort_by_key(|&it| (first_place(it), !in_hand(it)));
        let mut colours = Colour::ALL;
        by_appearance.iter().zip(Colour::ALL).for_each(|(&old, new)| colours[old as usize] = new);
        let [board, mut hand] = [&board[..], position.hand()]
            .map(|balls| balls.iter().map(|&ball| colours[ball as usize]).collect::<Vec<_>>());
        hand.sort_unstable();
        (board, hand)
    };
    let mirrored = position.board().iter().rev().copied().collect();
    let (board, hand) = relabelled(position.board().into()).min(relabelled(mirrored));
    LongPosition::new(board, hand)
}
