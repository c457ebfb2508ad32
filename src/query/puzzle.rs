//! Random won positions to play, with or without a table.

use super::flip::FlipQuery;
use super::zuma::ZumaQuery;
use crate::error::{Error, Limit, Result};
use crate::support::as_text::known_by_name;
use crate::support::random::SeededRng;
use crate::{flip, zuma};
use std::ops::RangeInclusive;

/// Most candidates fail at once, and cost no lookup.
const TRIES: usize = 20_000;

/// The won Flip boards among which the easiest, the middle or the hardest is taken.
const FLIP_CHOICES: usize = 9;

/// How hard a puzzle is. Below ten balls, a Zuma puzzle may take one move more or fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Two Zuma moves, or a Flip board on which many moves win.
    Easy,
    /// Three Zuma moves with a ball to spare.
    Medium,
    /// Five Zuma moves, or a Flip board on which few moves win.
    Hard,
}

known_by_name!(Difficulty, "difficulty");

fn check_length(length: usize, lengths: RangeInclusive<usize>) -> Result<()> {
    let (least, most) = (lengths.start(), lengths.end());
    let cause = || format!("a puzzle's length is {length}, past the limits of {least} to {most}");
    lengths.contains(&length).then_some(()).ok_or_else(|| Limit::Size.passed(cause()))
}

fn none_found() -> Error {
    Limit::Size.passed("no puzzle of that length and difficulty was found; try another length")
}

impl ZumaQuery<'_> {
    /// A winnable position of 4 to 32 balls. A seed gives the same one, whatever the tables.
    ///
    /// ```
    /// # let tables = flipzuma::Tablebase::empty();
    /// let puzzle = tables.zuma().puzzle(12, flipzuma::Difficulty::Hard, 1)?;
    /// assert_eq!(tables.zuma().answer(&puzzle)?.outcome.steps(), Some(5));
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn puzzle(
        &self,
        length: usize,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<zuma::Position> {
        check_length(length, 4..=32)?;
        let (moves, spare) = match difficulty {
            Difficulty::Easy => (2, 0),
            Difficulty::Medium => (3, 1),
            Difficulty::Hard => (5, 0),
        };
        let mut random = SeededRng::new(seed);
        // Some short lengths leave no way to take just that many moves.
        for moves in [moves, moves + 1, moves - 1].into_iter().filter(|&moves| moves <= 5) {
            let candidate = |_| zuma::puzzle::candidate(length, moves, spare, &mut random);
            for position in (0..TRIES).filter_map(candidate) {
                if self.answer(&position)?.outcome.steps() == Some(moves) {
                    return Ok(position);
                }
            }
        }
        Err(none_found())
    }
}

impl FlipQuery<'_> {
    /// A board of 4 to 100 cells that the first player wins. A seed gives the same one, whatever
    /// the tables.
    pub fn puzzle(&self, length: usize, difficulty: Difficulty, seed: u64) -> Result<flip::Board> {
        check_length(length, 4..=100)?;
        let (mut random, mut choices) = (SeededRng::new(seed), Vec::new());
        for _ in 0..TRIES {
            let board = flip::Board::from_cells((0..length).map(|_| random.below(5) > 0));
            let moves = self.moves(&board)?;
            let winning = moves.iter().filter(|(_, outcome)| outcome.win()).count();
            // Where every move wins, there is nothing to find.
            if (1..moves.len()).contains(&winning) {
                choices.push((1000 * winning / moves.len(), board));
            }
            if choices.len() == FLIP_CHOICES {
                choices.sort_by_key(|&(winning_share, _)| winning_share);
                let place = match difficulty {
                    Difficulty::Easy => FLIP_CHOICES - 1,
                    Difficulty::Medium => FLIP_CHOICES / 2,
                    Difficulty::Hard => 0,
                };
                return Ok(choices.swap_remove(place).1);
            }
        }
        Err(none_found())
    }
}
