//! Sprague-Grundy values of runs, with the period that carries them to every length.

use std::fmt;
use std::ops::BitXor;
use std::sync::LazyLock;

/// A Sprague-Grundy value: the size of the Nim heap that plays like a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Nimber(u8);

impl Nimber {
    pub(crate) const ZERO: Self = Self(0);

    /// The value as a number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Whether the player to move wins under normal play.
    pub const fn wins(self) -> bool {
        self.0 != 0
    }
}

impl BitXor for Nimber {
    type Output = Self;

    /// The value of two positions side by side.
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The values of runs of up to `longest` pluses, from the definition, and the splits looked at.
pub fn sequence(longest: usize) -> (Vec<Nimber>, u64) {
    let (mut values, mut splits): (Vec<Nimber>, u64) = (Vec::new(), 0);
    for run in 0..=longest {
        let mut reachable = 0_u64;
        for left in 0..run / 2 {
            reachable |= 1 << (values[left] ^ values[run - 2 - left]).0;
            splits += 1;
        }
        values.push(Nimber(reachable.trailing_ones() as u8));
    }
    (values, splits)
}

/// The sequence as far as it takes to prove that it repeats for ever.
pub struct Periodic {
    pub values: Vec<Nimber>,
    /// The first length from which the values repeat.
    pub preperiod: usize,
    pub period: usize,
}

impl Periodic {
    /// By Guy and Smith's theorem, if `G(n + period) = G(n)` from the preperiod up to and not
    /// including this `n`, it holds for all larger `n`. The 2 is the cells that a move takes.
    pub fn proof_end(&self) -> usize {
        2 * self.preperiod + self.period + 2
    }

    fn find() -> Self {
        let mut longest = 256;
        loop {
            let (values, _) = sequence(longest);
            for period in 1..longest / 2 {
                let differs = |&run: &usize| values[run] != values[run + period];
                let preperiod = (0..=longest - period).rfind(differs).map_or(1, |run| run + 1);
                let found = Self { values: Vec::new(), preperiod, period };
                if found.proof_end() + period <= longest {
                    return Self { values, ..found };
                }
            }
            longest *= 2;
        }
    }
}

pub static PERIODIC: LazyLock<Periodic> = LazyLock::new(Periodic::find);

/// The value of a run of any length.
#[inline]
pub fn of_run(len: usize) -> Nimber {
    let Periodic { values, preperiod, period } = &*PERIODIC;
    *values.get(len).unwrap_or_else(|| &values[preperiod + (len - preperiod) % period])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_period_is_that_of_dawsons_kayles() {
        assert_eq!((PERIODIC.preperiod, PERIODIC.period), (53, 34));
        let first: Vec<u8> = (0..16).map(|run| of_run(run).get()).collect();
        assert_eq!(first, [0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0]);
        let (defined, _) = sequence(3000);
        assert!(defined.iter().enumerate().all(|(run, &value)| value == of_run(run)));
    }
}
