//! The symmetries of literal positions: relabelled colours, and the mirror.

use super::colour::COLOURS;
use super::{BitBoard, BitPosition, Board, Colour, Hand, Position};

/// The position with colour `c` replaced by `colours[c]`, and mirrored if asked.
pub fn image(position: &BitPosition, colours: [Colour; COLOURS], mirrored: bool) -> BitPosition {
    let board = position.board.painted(colours);
    let board = if mirrored { board.mirrored() } else { board };
    BitPosition { board, hand: Hand::from_counts(painted_counts(position.hand, colours)) }
}

#[inline]
fn painted_counts(hand: Hand, colours: [Colour; COLOURS]) -> [u8; COLOURS] {
    let mut counts = [0; COLOURS];
    for (old, new) in Colour::ALL.into_iter().zip(colours) {
        counts[new as usize] = hand.count(old) as u8;
    }
    counts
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
    let relabelled = |board: BitBoard| {
        let places = board.places();
        let colours =
            by_appearance(position.hand, |it| places[it as usize].trailing_zeros() as usize);
        (board.painted(colours), painted_counts(position.hand, colours))
    };
    let (board, counts) = relabelled(position.board).min(relabelled(position.board.mirrored()));
    BitPosition { board, hand: Hand::from_counts(counts) }
}

/// The same at any size.
pub fn class_of(position: &Position) -> Position {
    if let Some(small) = super::search::small(position) {
        return representative(&small).full();
    }
    let relabelled = |board: Vec<Colour>| {
        let first_place = |colour| board.iter().position(|&it| it == colour).unwrap_or(board.len());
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
    let (mut keys, mut colours) = ([0_u16; COLOURS], Colour::ALL);
    for (key, it) in keys.iter_mut().zip(Colour::ALL) {
        *key = (first_place(it) << 8 | (Hand::MAX_LEN - hand.count(it)) << 3 | it as usize) as u16;
    }
    // Counting the smaller keys takes no branch, where sorting them would.
    for (colour, key) in colours.iter_mut().zip(keys) {
        *colour = Colour::ALL[keys.iter().filter(|&&other| other < key).count()];
    }
    colours
}
