//! The names of the games and of their tables, as plain data. Even an error can hold one.

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Game {
    /// LeetCode 293 and 294.
    Flip,
    /// LeetCode 488.
    Zuma,
}

/// The longest starting board and the largest hand that a table covers, written `20x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub(crate) max_board: u8,
    pub(crate) max_hand: u8,
}

/// Which table: its game and its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableName {
    /// Every Flip board of up to this many cells, 100 at most, under both rules.
    Flip(usize),
    /// Every Zuma position within these limits.
    Zuma(Limits),
    /// Who wins under misère play, without the steps: every Flip board of up to this many cells,
    /// 400 at most, and any longer one whose runs reduce to such a board's.
    Misere(usize),
}
