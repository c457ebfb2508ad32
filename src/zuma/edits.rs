//! Boards that differ from a given one by a single ball.

use super::colour::COLOURS;
use super::{BitBoard, Colour};

/// At each place: add one of five colours, change to one of five, or remove.
const EDITS_A_PLACE: usize = 2 * COLOURS + 1;

/// How many edits are numbered for boards of up to `longest` balls.
pub const fn count(longest: usize) -> usize {
    (longest + 1) * EDITS_A_PLACE
}

/// The board after edit `number`, if that gives another board, with no run of three. Of the
/// edits that give the same board, only the first does.
pub fn apply(board: &BitBoard, number: usize) -> Option<BitBoard> {
    let (place, edit) = (number / EDITS_A_PLACE, number % EDITS_A_PLACE);
    let (colour, here) = (Colour::ALL[edit % COLOURS], board.ball(place));
    let left = place.checked_sub(1).and_then(|left| board.ball(left));
    let edited = match edit / COLOURS {
        0 if place <= board.len() && left != Some(colour) => board.with_ball(place, colour),
        1 if here? != colour => board.without(place..place + 1).with_ball(place, colour),
        2 if Some(here?) != left => board.without(place..place + 1),
        _ => return None,
    };
    (!edited.has_run_of_three()).then_some(edited)
}

/// Every board with one ball changed, added or removed, once.
pub fn neighbours(board: BitBoard) -> impl Iterator<Item = BitBoard> {
    (0..count(board.len())).filter_map(move |number| apply(&board, number))
}
