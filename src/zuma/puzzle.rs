//! Makes winnable positions by playing backwards from the empty board.

use super::{Colour, Position};
use crate::support::random::SeededRng;

/// A position of `length` balls that is likely to be cleared by `moves` of its hand, which has
/// `spare` more. `None` if this try came to nothing.
pub fn candidate(
    length: usize,
    moves: usize,
    spare: usize,
    random: &mut SeededRng,
) -> Option<Position> {
    let (mut board, mut hand) = (Vec::new(), Vec::new());
    for left in (0..moves).rev() {
        // The balls to bring back: this move and each earlier one also takes one off the board.
        let missing = (length + left + 1).saturating_sub(board.len());
        // On average each move brings back an equal share, and the first of the game all the rest.
        let share = random.below(2 * missing / (left + 1) + 1).min(missing);
        let vanished = if left == 0 { missing } else { share };
        let played = match undo_cascade(&mut board, vanished, random) {
            Some(innermost) => innermost,
            None if board.is_empty() => return None,
            None => random.below(board.len()),
        };
        hand.push(board.remove(played));
        if board.windows(3).any(|balls| balls[0] == balls[1] && balls[1] == balls[2]) {
            return None;
        }
    }
    hand.extend((0..spare).map(|_| any_colour(random)));
    hand.sort();
    let letters = |balls: &[Colour]| balls.iter().map(|it| it.letter()).collect::<String>();
    Position::parse(&letters(&board), &letters(&hand)).ok().filter(|_| board.len() == length)
}

/// Puts back up to `balls` as runs, each inside the one before. Gives a place in the innermost.
fn undo_cascade(
    board: &mut Vec<Colour>,
    mut balls: usize,
    random: &mut SeededRng,
) -> Option<usize> {
    let (mut gap, mut innermost) = (random.below(board.len() + 1), None);
    while balls >= 3 {
        let beside = &board[gap.saturating_sub(1)..board.len().min(gap + 1)];
        let colour =
            std::iter::repeat_with(|| any_colour(random)).find(|it| !beside.contains(it))?;
        // Only two pairs make a run of four, so it is never the innermost.
        let run = if balls >= 7 && !balls.is_multiple_of(3) { 4 } else { 3 };
        board.splice(gap..gap, vec![colour; run]);
        (innermost, balls) = (Some(gap), balls - run);
        // The next run goes inside this one, and leaves no three together.
        gap += if run == 4 { 2 } else { 1 + random.below(2) };
    }
    innermost
}

fn any_colour(random: &mut SeededRng) -> Colour {
    Colour::ALL[random.below(Colour::ALL.len())]
}
