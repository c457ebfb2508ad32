//! Tables are named after their game and limits.

use crate::error::{Limit, Result};
use crate::flip::{class, misere};
use crate::format::Header;
use crate::game::{Game, TableName};
use crate::zuma::census::positions_within;
use crate::zuma::{Limits, Rule};
use std::fmt;
use std::path::{Path, PathBuf};

impl TableName {
    pub(crate) const DEFAULT_FLIP_LEN: usize = 64;
    pub(crate) const DEFAULT_MISERE_LEN: usize = 200;

    /// The name of the table's file, such as `zuma-20x5.fzt`.
    pub fn file_name(self) -> String {
        format!("{}-{}.fzt", self.kind(), self.limits())
    }

    /// The table that a file's name says, if it is the usual name of one.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let file_name = path.file_name()?.to_str()?;
        let name = match file_name.strip_suffix(".fzt")?.split_once('-')? {
            ("flip", max_len) => Self::Flip(max_len.parse().ok()?),
            ("misere", max_len) => Self::Misere(max_len.parse().ok()?),
            ("zuma", limits) => {
                let (board, hand) = limits.split_once('x')?;
                Self::Zuma(Limits::new(board.parse().ok()?, hand.parse().ok()?).ok()?)
            }
            _ => return None,
        };
        (name.check().is_ok() && name.file_name() == file_name).then_some(name)
    }

    pub(crate) fn of_header(header: &Header) -> Option<Self> {
        let (length, hand): (usize, usize) = (header.max_length.into(), header.max_hand.into());
        let name = match &*header.game {
            "flip" => Self::Flip(length),
            "misere" => Self::Misere(hand << u8::BITS | length),
            _ => Self::Zuma(Limits::new(length, hand).ok()?),
        };
        (name.check().is_ok() && name.matches(header)).then_some(name)
    }

    pub(crate) fn path(self, folder: &Path) -> PathBuf {
        folder.join(self.file_name())
    }

    /// The game that it is for.
    pub fn game(self) -> Game {
        if let Self::Zuma(_) = self { Game::Zuma } else { Game::Flip }
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Flip(_) => "flip",
            Self::Misere(_) => "misere",
            Self::Zuma(_) => "zuma",
        }
    }

    pub(crate) fn limits(self) -> String {
        match self {
            Self::Flip(max_len) | Self::Misere(max_len) => max_len.to_string(),
            Self::Zuma(limits) => limits.to_string(),
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        let (max_len, most, kind) = match self {
            Self::Flip(max_len) => (max_len, class::MAX_LEN, "a Flip table"),
            Self::Misere(max_len) => (max_len, misere::MAX_LEN, "a table of misère outcomes"),
            Self::Zuma(_) => return Ok(()),
        };
        let cause = || format!("{max_len} is past the limits of {kind}: 1 to {most} cells");
        (1..=most).contains(&max_len).then_some(()).ok_or_else(|| Limit::Size.passed(cause()))
    }

    /// Whether it is one of the tables that are built when no limits are given.
    pub fn is_default(self) -> bool {
        matches!(
            self,
            Self::Flip(Self::DEFAULT_FLIP_LEN)
                | Self::Misere(Self::DEFAULT_MISERE_LEN)
                | Self::Zuma(Limits::DEFAULT)
        )
    }

    /// Of two tables of one kind, the one that covers more positions has the greater extent.
    pub(crate) fn extent(self) -> u128 {
        match self {
            Self::Flip(max_len) | Self::Misere(max_len) => max_len as u128,
            Self::Zuma(limits) => positions_within(limits),
        }
    }

    /// The table's header, before anything is counted.
    pub(crate) fn header(self) -> Header {
        let (max_length, max_hand) = match self {
            // Flip has no hand, so that byte holds the high bits of the length.
            Self::Flip(max_len) | Self::Misere(max_len) => {
                (max_len as u8, (max_len >> u8::BITS) as u8)
            }
            Self::Zuma(limits) => (limits.max_board() as u8, limits.max_hand() as u8),
        };
        let (game, rule) = (self.kind().into(), Rule::Exact.name().into());
        Header { game, rule, max_length, max_hand, ..Header::default() }
    }

    pub(crate) fn matches(self, header: &Header) -> bool {
        let own = self.header();
        (&own.game, &own.rule, own.max_length, own.max_hand)
            == (&header.game, &header.rule, header.max_length, header.max_hand)
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flip(max_len) => write!(out, "Flip to {max_len} cells"),
            Self::Misere(max_len) => write!(out, "misère Flip to {max_len} cells"),
            Self::Zuma(limits) => write!(out, "Zuma {limits}"),
        }
    }
}
