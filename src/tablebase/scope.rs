//! Which table a question about many positions uses, and how much of it.

use super::flip::FlipTable;
use super::misere::MisereTable;
use super::zuma::ZumaTable;
use super::{TableName, Tablebase};
use crate::error::Result;
use crate::game::Game;
use crate::zuma::Limits;
use std::sync::Arc;

/// The part of a table to work on. A limit that is not given is the table's own, and the table
/// is that of the default limits, or else the largest.
///
/// ```
/// let leetcode = flipzuma::Scope::default().max_board(16).max_len(60);
/// assert_eq!(leetcode.zuma_table()?.file_name(), "zuma-16x5.fzt");
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    pub(crate) max_len: Option<usize>,
    pub(crate) max_misere: Option<usize>,
    pub(crate) max_board: Option<usize>,
    pub(crate) max_hand: Option<usize>,
}

impl Scope {
    /// The longest Flip board.
    #[must_use]
    pub fn max_len(self, cells: impl Into<Option<usize>>) -> Self {
        Self { max_len: cells.into(), ..self }
    }

    /// The longest Flip board for misère outcomes without steps. With 0 no such table is used.
    #[must_use]
    pub fn max_misere(self, cells: impl Into<Option<usize>>) -> Self {
        Self { max_misere: cells.into(), ..self }
    }

    /// The longest Zuma board.
    #[must_use]
    pub fn max_board(self, balls: impl Into<Option<usize>>) -> Self {
        Self { max_board: balls.into(), ..self }
    }

    /// The largest Zuma hand.
    #[must_use]
    pub fn max_hand(self, balls: impl Into<Option<usize>>) -> Self {
        Self { max_hand: balls.into(), ..self }
    }

    /// Fills the limits that are not given from the default tables: 64 cells, and 20x5.
    #[must_use]
    pub fn or_default_tables(self) -> Self {
        Self {
            max_len: self.max_len.or(Some(TableName::DEFAULT_FLIP_LEN)),
            max_board: self.max_board.or(Some(Limits::DEFAULT.max_board())),
            max_hand: self.max_hand.or(Some(Limits::DEFAULT.max_hand())),
            ..self
        }
    }

    /// The table to build for one game in this scope.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) if no such table can exist.
    pub fn table(self, game: Game) -> Result<TableName> {
        if game == Game::Flip { self.flip_table() } else { self.zuma_table() }
    }

    /// Every table to build for a game, or for both. They are all checked before any is built.
    ///
    /// # Errors
    /// As for [`table`](Self::table).
    pub fn tables(self, game: Option<Game>) -> Result<Vec<TableName>> {
        let mut names = Vec::new();
        if game != Some(Game::Zuma) {
            names.push(self.flip_table()?);
            names.extend(self.misere_table()?);
        }
        if game != Some(Game::Flip) {
            names.push(self.zuma_table()?);
        }
        Ok(names)
    }

    /// The Flip table to build for this scope: to 64 cells, unless it says otherwise.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) if no such table can exist.
    pub fn flip_table(self) -> Result<TableName> {
        let name = TableName::Flip(self.max_len.unwrap_or(TableName::DEFAULT_FLIP_LEN));
        name.check().map(|()| name)
    }

    /// The table of misère outcomes to build for this scope: to 200 cells, unless it says
    /// otherwise. There is none by default beside a Flip table of fewer than 64 cells.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) if no such table can exist.
    pub fn misere_table(self) -> Result<Option<TableName>> {
        let is_usual = self.max_len.is_none_or(|cells| cells >= TableName::DEFAULT_FLIP_LEN);
        let max_len = self.max_misere.or(is_usual.then_some(TableName::DEFAULT_MISERE_LEN));
        let name = max_len.filter(|&cells| cells > 0).map(TableName::Misere);
        name.map(|name| name.check().map(|()| name)).transpose()
    }

    /// The Zuma table to build for this scope: 20x5, unless it says otherwise.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) if no such table can exist.
    pub fn zuma_table(self) -> Result<TableName> {
        let board = self.max_board.unwrap_or(Limits::DEFAULT.max_board());
        let hand = self.max_hand.unwrap_or(Limits::DEFAULT.max_hand());
        Limits::new(board, hand).map(TableName::Zuma)
    }
}

impl Tablebase {
    /// A Flip table, and the longest board of the part to use.
    pub(crate) fn flip_part(&self, scope: Scope) -> Result<(&Arc<FlipTable>, usize)> {
        let wanted = scope.flip_table()?;
        let table = self.preferred::<FlipTable>(|longest| longest >= scope.max_len.unwrap_or(0))?;
        let table = table.ok_or_else(|| self.missing(wanted.to_string(), wanted))?;
        Ok((table, scope.max_len.unwrap_or(table.max_len)))
    }

    /// A table of misère outcomes and the longest board of the part to use, if the scope has a
    /// use for one. Only a stated limit makes it an error that there is none.
    pub(crate) fn misere_part(&self, scope: Scope) -> Result<Option<(&Arc<MisereTable>, usize)>> {
        let Some(wanted) = scope.misere_table()? else { return Ok(None) };
        let covers = |longest| longest >= scope.max_misere.unwrap_or(0);
        match self.preferred::<MisereTable>(covers)? {
            Some(table) => Ok(Some((table, scope.max_misere.unwrap_or(table.max_len)))),
            None if scope.max_misere.is_some() => Err(self.missing(wanted.to_string(), wanted)),
            None => Ok(None),
        }
    }

    /// A Zuma table, and the limits of the part to use.
    pub(crate) fn zuma_part(&self, scope: Scope) -> Result<(&Arc<ZumaTable>, Limits)> {
        let Scope { max_board, max_hand, .. } = scope;
        let least = Limits::new(max_board.unwrap_or(1), max_hand.unwrap_or(1))?;
        let Some(table) = self.preferred::<ZumaTable>(|limits| limits.contains(least))? else {
            let wanted = scope.zuma_table().unwrap_or(TableName::Zuma(least));
            return Err(self.missing(wanted.to_string(), wanted));
        };
        let all = usize::MAX;
        Ok((table, table.limits.at_most(max_board.unwrap_or(all), max_hand.unwrap_or(all))))
    }
}
