//! How much work the search on run classes has at least, known without running it.

use super::Board;

/// Longer parts add little to the count, and time.
const LONGEST_PART: usize = 30;

/// Some classes, and the moves that a search tries in them all.
#[derive(Clone, Copy, Default)]
struct Tally {
    classes: u64,
    moves: u64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.classes = self.classes.saturating_add(other.classes);
        self.moves = self.moves.saturating_add(other.moves);
    }
}

/// The search visits no fewer positions, as it tries every move in every class that play reaches.
///
/// Give a run of `n` room for `n + 2`, and let a part of `k` take `k + 2`. Play can cut the run into
/// any parts that fit and do not leave just 1. This counts the classes whose parts, longest first,
/// each fit the run that is being filled or the next. A class fits in one such way at most.
pub fn least_work(board: &Board) -> u64 {
    let mut rooms: Vec<usize> = board.runs().map(|(_, run)| run + 2).collect();
    rooms.sort_unstable_by(|one, other| other.cmp(one));
    // For each run and the room that is left in it, the classes that have come so far.
    let empty: Vec<Vec<Tally>> =
        rooms.iter().map(|room| vec![Tally::default(); room + 1]).collect();
    let mut reached = empty.clone();
    let Some(&first) = rooms.first() else { return 0 };
    reached[0][first].classes = 1;
    for part in (2..=LONGEST_PART).rev() {
        let left_of = |room: usize| room.checked_sub(part + 2).filter(|&left| left != 1);
        let mut with_part = empty.clone();
        for run in 0..rooms.len() {
            for room in (0..=rooms[run]).rev() {
                let (Tally { classes, moves }, mut all) =
                    (reached[run][room], with_part[run][room]);
                reached[run][room].add(all);
                let moves = moves.saturating_add(classes.saturating_mul(part as u64 / 2));
                all.add(Tally { classes, moves });
                if let Some(left) = left_of(room) {
                    with_part[run][left].add(all);
                } else if let Some(left) = rooms.get(run + 1).copied().and_then(left_of) {
                    with_part[run + 1][left].add(all);
                }
            }
        }
    }
    reached.iter().flatten().fold(0, |moves, tally| tally.moves.saturating_add(moves))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flip::Play;
    use crate::flip::search::{Method, Search};
    use crate::support::budget::Budget;
    use crate::support::random::SeededRng;

    fn work(board: &Board) -> u64 {
        let mut search = Search::new(Method::Classes, Play::Misere, Budget::default());
        search.solve(board).unwrap();
        search.budget.spent()
    }

    #[test]
    fn it_is_never_too_high_and_exact_on_short_rows() {
        let mut rng = SeededRng::new(7);
        for _ in 0..300 {
            let board = Board::from_cells((0..rng.below(45)).map(|_| rng.below(8) > 0));
            assert!(least_work(&board) < work(&board), "{board}");
        }
        for row in (0..=LONGEST_PART).map(|cells| Board::from_runs([cells])) {
            assert_eq!(least_work(&row) + 1, work(&row), "{row}");
        }
    }
}
