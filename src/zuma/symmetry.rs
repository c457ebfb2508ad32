//! The symmetries of literal positions: relabelled colours, and the mirror.

use super::colour::COLOURS;
use super::{BitBoard, BitPosition, Board, Colour, Hand, Position};

/// The position with colour `c` replaced by `colours[c]`, and mirrored if asked.
pub fn image(position: &BitPosition, colours: [Colour; COLOURS], mirrored: bool) -> BitPosition {
    let balls = position.board.balls().map(|ball| colours[ball as usize]);
    let board =
        if mirrored { BitBoard::from_balls(balls.rev()) } else { BitBoard::from_balls(balls) };
    let mut counts = [0; COLOURS];
    for (colour, count) in colours.into_iter().zip(position.hand.counts()) {
        counts[colour as usize] = count;
    }
    BitPosition { board, hand: Hand::from_counts(counts) }
}

/// Image `number` of a position. The lowest digits of the number choose new colours for the
/// first `used` colours, from the first `among`. The others keep their order, and the next digit is the mirror.
pub fn numbered_image(
    position: &BitPosition,
    used: usize,
    among: usize,
    mut number: usize,
) -> BitPosition {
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
pub fn representative(position: &BitPosition) -> BitPosition {
    let relabelled = |mirrored: bool| {
        let places = position.board.places();
        let first_place =
            |set: u64| if mirrored { set.leading_zeros() } else { set.trailing_zeros() };
        let colours = by_appearance(position.hand, |it| first_place(places[it as usize]) as usize);
        image(position, colours, mirrored)
    };
    std::cmp::min_by_key(relabelled(false), relabelled(true), |it| (it.board, it.hand.counts()))
}

/// The same at any size.
pub fn class_of(position: &Position) -> Position {
    if let Some(small) = super::search::small(position) {
        return representative(&small).full();
    }
    let relabelled = |board: Vec<Colour>| {
        let first_place = |colour| board.iter().position(|&it| it == colour).unwrap_or(usize::MAX);
        let colours = by_appearance(position.hand, first_place);
        let renamed = |balls: &mut dyn Iterator<Item = Colour>| {
            balls.map(|ball| colours[ball as usize]).collect::<Vec<_>>()
        };
        let mut hand = renamed(&mut position.hand.balls());
        hand.sort_unstable();
        (renamed(&mut board.iter().copied()), hand)
    };
    let (board, hand) = relabelled(position.board.balls().collect())
        .min(relabelled(position.board.balls().rev().collect()));
    Position { board: Board::from_balls(board), hand: Hand::from_balls(hand) }
}

/// The new colour for each old one that makes them appear in order, those of the hand alone last.
#[inline]
fn by_appearance(hand: Hand, first_place: impl Fn(Colour) -> usize) -> [Colour; COLOURS] {
    let (mut in_order, mut colours) = (Colour::ALL, Colour::ALL);
    in_order.sort_by_key(|&it| (first_place(it), !hand.count(it)));
    in_order.into_iter().zip(Colour::ALL).for_each(|(old, new)| colours[old as usize] = new);
    colours
}
