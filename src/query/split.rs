//! Divides a data set so that no board is on two sides, in any colours or with any hand.

use super::question::Question;
use crate::error::{Error, Result};
use crate::support::as_text::known_by_name;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A side of a data set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Side {
    /// To learn from.
    Train,
    /// To tune on.
    Validation,
    /// To measure on.
    Test,
}

known_by_name!(Side, "side");

/// Gives each board its [`Side`]. Only the board's class and the seed decide it, so sets that are
/// drawn separately can be joined.
///
/// ```
/// use flipzuma::{Question, Split};
///
/// let split = Split::new(&[80.0, 10.0, 10.0], 7)?;
/// assert_eq!(split.side(&Question::zuma("RRY", "RYY")?), split.side(&Question::zuma("WBB", "G")?));
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// The hashes, of 32 bits, at which validation and test start.
    starts: [u64; 2],
    seed: u64,
}

impl Split {
    /// The shares of train, validation and test, or of train and test, in any unit.
    ///
    /// # Errors
    /// [`Error::BadInput`] unless they are two or three, none is negative, and not all are 0.
    pub fn new(shares: &[f64], seed: u64) -> Result<Self> {
        let whole: f64 = shares.iter().sum();
        let are_shares = whole.is_normal() && shares.iter().all(|&it| it >= 0.0);
        let ends = match *shares {
            [train, _] if are_shares => [train, train],
            [train, validation, _] if are_shares => [train, train + validation],
            _ => {
                return Err(Error::bad_input(
                    "a split takes two or three shares, such as 80,10,10: none negative, and not all 0",
                ));
            }
        };
        Ok(Self { starts: ends.map(|end| (end / whole * 2_f64.powi(32)) as u64), seed })
    }

    /// The side that a position is on.
    pub fn side(&self, question: &Question) -> Side {
        let hash = xxh3_64_with_seed(question.board_class().as_bytes(), self.seed) >> 32;
        Side::ALL[self.starts.iter().filter(|&&start| start <= hash).count()]
    }
}
