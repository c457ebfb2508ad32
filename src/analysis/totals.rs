//! The census, summed over all but some of its columns.

use crate::error::{Error, Limit, Result};
use crate::flip::Play;
use crate::flip::grundy::of_run;
use crate::game::Game;
use crate::outcome::Outcome;
use crate::support::as_text::known_by_name;
use crate::tablebase::{Scope, TableName, Tablebase};
use crate::zuma::census::hands::count_of_size;
use crate::zuma::census::{Cell, boards_with};
use crate::zuma::colour::COLOURS;
use num_bigint::BigUint;
use serde::Serialize;
use std::collections::BTreeMap;

/// The longest Flip boards whose winners are counted from Grundy values.
const MOST_CELLS: usize = 1_000;

/// A column of the census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Column {
    /// Flip's rule of play.
    Rule,
    /// The balls or cells on the board.
    Length,
    /// The balls in a Zuma hand.
    HandSize,
    /// How many different colours a Zuma board has.
    Colours,
    /// Whether the player to move wins.
    Win,
    /// The steps under best play.
    Steps,
}

known_by_name!(Column, "column");

/// How many positions there are of one kind. A column that was summed over is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Total {
    /// Flip's rule of play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Play>,
    /// The balls or cells on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// The balls in a Zuma hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand_size: Option<usize>,
    /// How many different colours a Zuma board has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<usize>,
    /// Whether the player to move wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win: Option<bool>,
    /// The steps under best play, and -1 where Zuma is lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<i32>,
    /// Flip's count, in decimal digits, since it can pass 2^128.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<String>,
    /// Zuma's count, in decimal digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<String>,
}

impl Total {
    fn keeping(self, columns: &[Column]) -> Self {
        let keeps = |column| columns.contains(&column);
        Self {
            rule: self.rule.filter(|_| keeps(Column::Rule)),
            length: self.length.filter(|_| keeps(Column::Length)),
            hand_size: self.hand_size.filter(|_| keeps(Column::HandSize)),
            colours: self.colours.filter(|_| keeps(Column::Colours)),
            win: self.win.filter(|_| keeps(Column::Win)),
            steps: self.steps.filter(|_| keeps(Column::Steps)),
            ..self
        }
    }
}

/// Kinds of position with their counts, which are not yet in the kinds.
type Counts = Vec<(Total, BigUint)>;

impl Column {
    /// Whether totals by these columns take a table. Under normal play Flip's winners do not.
    pub fn need_a_table(columns: &[Self], game: Game, play: Play) -> bool {
        let is_known = |column: &Self| matches!(column, Self::Length | Self::Win);
        game == Game::Zuma || play == Play::Misere || !columns.iter().all(is_known)
    }
}

impl Tablebase {
    /// The census by some columns alone. No row counts zero. Flip's boards are counted under
    /// `play`, unless the rule is one of the columns.
    ///
    /// ```
    /// use flipzuma::{Game, Scope, Tablebase, analysis::Column, flip::Play};
    ///
    /// let scope = Scope::default().max_len(4);
    /// let totals = Tablebase::empty().totals(Game::Flip, scope, Play::Normal, &[Column::Win])?;
    /// assert_eq!((totals[1].win, totals[1].boards.as_deref()), (Some(true), Some("12")));
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadInput`] for a column of the other game, or those of the census.
    pub fn totals(
        &self,
        game: Game,
        scope: Scope,
        play: Play,
        by: &[Column],
    ) -> Result<Vec<Total>> {
        let others: &[Column] = match game {
            Game::Flip => &[Column::HandSize, Column::Colours],
            Game::Zuma => &[Column::Rule],
        };
        if let Some(column) = by.iter().find(|it| others.contains(it)) {
            return Err(Error::bad_input(format!("the {game} census has no column `{column}`")));
        }
        let counts = match game {
            Game::Zuma => self.zuma_counts(scope)?,
            _ if Column::need_a_table(by, game, play) => {
                self.flip_counts(scope, (!by.contains(&Column::Rule)).then_some(play))?
            }
            _ => {
                let own = || self.flip_part(scope).map_or(TableName::DEFAULT_FLIP_LEN, |it| it.1);
                flip_winners(scope.max_len.unwrap_or_else(own))?
            }
        };
        let mut sums: BTreeMap<Total, BigUint> = BTreeMap::new();
        for (kind, count) in counts.into_iter().filter(|it| it.1 != BigUint::ZERO) {
            *sums.entry(kind.keeping(by)).or_default() += count;
        }
        let with_count = |(kind, count): (Total, BigUint)| match game {
            Game::Flip => Total { boards: Some(count.to_string()), ..kind },
            Game::Zuma => Total { positions: Some(count.to_string()), ..kind },
        };
        Ok(sums.into_iter().map(with_count).collect())
    }

    fn flip_counts(&self, scope: Scope, only: Option<Play>) -> Result<Counts> {
        let rows = self.flip_census(scope)?.into_iter();
        let counts = rows.filter(|row| only.is_none_or(|play| play == row.rule)).map(|row| {
            let (rule, steps) = (Some(row.rule), Some(row.steps as i32));
            let kind = Total {
                rule,
                length: Some(row.length),
                win: Some(row.win),
                steps,
                ..Total::default()
            };
            (kind, row.boards.into())
        });
        Ok(counts.collect())
    }

    fn zuma_counts(&self, scope: Scope) -> Result<Counts> {
        let (table, limits) = self.zuma_part(scope)?;
        let (census, mut counts) = (table.census(limits), Counts::new());
        let sizes = (1..=limits.max_board())
            .flat_map(|length| (1..=limits.max_hand()).map(move |it| (length, it)));
        for ((length, hand_size), colours) in
            sizes.flat_map(|size| (1..=COLOURS).map(move |it| (size, it)))
        {
            let kind = |steps: Option<usize>| Total {
                length: Some(length),
                hand_size: Some(hand_size),
                colours: Some(colours),
                win: Some(steps.is_some()),
                steps: Outcome::cleared_in(steps).written_steps(),
                ..Total::default()
            };
            let mut lost = boards_with(colours, length) * u128::from(count_of_size(hand_size));
            for steps in 1..=hand_size {
                let is_it = |it: Cell| {
                    [it.length, it.hand_size, it.colours, it.steps].map(usize::from)
                        == [length, hand_size, colours, steps]
                };
                let won = census.positions(is_it);
                lost = lost.saturating_sub(won);
                counts.push((kind(Some(steps)), won.into()));
            }
            counts.push((kind(None), lost.into()));
        }
        Ok(counts)
    }
}

/// The lost and the won boards of each length under normal play. A board is all pluses, or else a
/// shorter board, a minus and a last run, and its Grundy value is the sum of theirs.
fn flip_winners(max_len: usize) -> Result<Counts> {
    if max_len > MOST_CELLS {
        let cause =
            format!("{max_len} cells are past the limit of {MOST_CELLS} for counting winners");
        return Err(Limit::Size.passed(cause));
    }
    let value = |run: usize| usize::from(of_run(run).get());
    let values = ((0..=max_len).map(value).max().unwrap_or(0) + 1).next_power_of_two();
    let (mut by_length, mut counts): (Vec<Vec<BigUint>>, _) = (Vec::new(), Counts::new());
    for length in 0..=max_len {
        let mut by_value = vec![BigUint::ZERO; values];
        by_value[value(length)] += 1_u8;
        for (last_run, shorter) in by_length.iter().rev().enumerate() {
            let last = value(last_run);
            shorter.iter().enumerate().for_each(|(rest, boards)| by_value[rest ^ last] += boards);
        }
        let kind =
            |value| Total { length: Some(length), win: Some(value != 0), ..Total::default() };
        counts.extend(
            by_value.iter().enumerate().map(|(value, boards)| (kind(value), boards.clone())),
        );
        by_length.push(by_value);
    }
    Ok(counts)
}
