//! Random won positions to play, with or without a table.

use super::flip::FlipQuery;
use super::zuma::ZumaQuery;
use crate::error::{Error, Limit, Result};
use crate::grade::Grade;
use crate::support::as_text::known_by_name;
use crate::support::random::SeededRng;
use crate::{flip, zuma};
use std::ops::RangeInclusive;

/// Most candidates fail at once, and cost no lookup.
const TRIES: usize = 20_000;

/// A puzzle is the easiest or the hardest of so many wins, or one between them, by its grade's chance.
const CHOICES: usize = 9;

/// Longer Flip boards have more minuses, and no more pluses, or they would take seconds to grade.
const MOST_CELLS_AT_FULL_DENSITY: usize = 64;

/// How hard a puzzle is. Below ten balls, a Zuma puzzle may take one move more or fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Random moves have a good chance. In Zuma it takes two moves.
    Easy,
    /// In Zuma it takes three moves, with a ball to spare.
    Medium,
    /// Random moves have little chance, and it is unique if any choice is. In Zuma it takes five moves.
    Hard,
}

known_by_name!(Difficulty, "difficulty");

impl Difficulty {
    /// Grades the first few candidates, and takes one.
    fn choose<P>(
        self,
        candidates: impl Iterator<Item = Result<P>>,
        grade: impl Fn(&P) -> Result<Grade>,
    ) -> Result<Option<P>> {
        let graded = candidates.take(CHOICES).map(|it| it.and_then(|it| Ok((grade(&it)?, it))));
        let mut choices: Vec<(Grade, P)> = graded.collect::<Result<_>>()?;
        if self == Self::Hard && choices.iter().any(|it| it.0.is_unique) {
            choices.retain(|it| it.0.is_unique);
        }
        let chances = choices.iter().map(|it| it.0.chance);
        let (least, most) =
            (chances.clone().fold(1.0, f64::min), chances.clone().fold(0.0, f64::max));
        let fits = |chance: f64| match self {
            Self::Easy => chance == most,
            Self::Medium => least < chance && chance < most,
            Self::Hard => chance == least,
        };
        let place = chances.clone().position(fits).unwrap_or(0);
        Ok(choices.into_iter().nth(place).map(|it| it.1))
    }
}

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
            let if_fitting =
                |it| Ok((self.answer(&it)?.outcome.steps() == Some(moves)).then_some(it));
            let fitting =
                (0..TRIES).filter_map(candidate).map(if_fitting).filter_map(Result::transpose);
            if let Some(position) = difficulty.choose(fitting, |it| self.grade(it))? {
                return Ok(position);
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
        let (mut random, spread) = (SeededRng::new(seed), length.max(MOST_CELLS_AT_FULL_DENSITY));
        let mut is_plus =
            || random.below(5 * spread) >= 5 * spread - 4 * MOST_CELLS_AT_FULL_DENSITY;
        let if_fitting = |board: flip::Board| {
            let moves = self.moves(&board)?;
            let winning = moves.iter().filter(|(_, outcome)| outcome.win()).count();
            // Where every move wins, there is nothing to find.
            Ok((1..moves.len()).contains(&winning).then_some(board))
        };
        let boards = (0..TRIES).map(|_| flip::Board::from_cells((0..length).map(|_| is_plus())));
        let fitting = boards.map(if_fitting).filter_map(Result::transpose);
        difficulty.choose(fitting, |it| self.grade(it))?.ok_or_else(none_found)
    }
}
