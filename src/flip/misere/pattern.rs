//! The outcomes of some wild runs beside any heaps, and their codes of one byte.

use super::equalities::Heaps;
use crate::error::{Limit, Result};
use std::ops::BitOr;

/// The heaps beside which the player to move loses. Bit `k` is for `k` heaps of two, and bit
/// `16 + k` for those and a heap of one. Past 15 heaps of two, each bit is that for two fewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern(pub u32);

const HALF: u32 = 16;
const LOW_HALF: u32 = (1 << HALF) - 1;
/// A product with it copies the low half into both.
const BOTH_HALVES: u32 = 1 | 1 << HALF;

impl BitOr for Pattern {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Pattern {
    /// Only the position with no heaps.
    pub const ALONE: Self = Self(1);

    pub fn loses_beside(self, Heaps { twos, one }: Heaps) -> bool {
        let twos = twos.min(HALF as usize - 2 + twos % 2) as u32;
        self.0 >> (twos + HALF * u32::from(one)) & 1 == 1
    }

    /// The pattern of the same runs together with some heaps.
    #[inline(always)]
    pub fn with(self, Heaps { twos, one }: Heaps) -> Self {
        const LAST: u32 = BOTH_HALVES << (HALF - 1);
        let one_more_two = |bits: u32, _| bits >> 1 & !LAST | bits << 1 & LAST;
        Self((0..twos).fold(self.0, one_more_two).rotate_left(HALF * u32::from(one)))
    }

    /// The losses, given the heaps beside which a move in the runs wins.
    ///
    /// A heap of two can be cut to one or none, so no loss has one with a heap of two fewer. The
    /// heap of one can be taken, so it loses only where its absence wins.
    #[inline(always)]
    pub fn from_wins(Self(won): Self) -> Self {
        const EVEN: u32 = 0x5555;
        let open = !(won & won >> HALF) & LOW_HALF;
        // Each stretch of open counts loses at its first, third and so on. A carry clears those
        // stretches that start on an even count.
        let from_even = open & !(open + (open & !(open << 1) & EVEN));
        let lost = from_even & EVEN | open & !from_even & !EVEN;
        Self(lost & !won | (lost & won) << HALF)
    }

    /// Whether the last four counts have period 2. If they have in every entry, they have for ever.
    fn has_settled(self) -> bool {
        (self.0 ^ self.0 >> 2) & (3 * BOTH_HALVES) << (HALF - 4) == 0
    }
}

/// A table's patterns in order of first appearance, which gives each its code, with their entries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dictionary(pub Vec<(Pattern, u64)>);

impl Dictionary {
    pub const MOST_PATTERNS: usize = 1 << u8::BITS;

    pub fn pattern(&self, code: u8) -> Option<Pattern> {
        self.0.get(usize::from(code)).map(|&(pattern, _)| pattern)
    }

    pub fn entries(&self) -> u64 {
        self.0.iter().map(|&(_, entries)| entries).sum()
    }

    /// Counts some more entries, and writes their codes.
    pub fn encode(&mut self, patterns: &[Pattern], codes: &mut [u8]) -> Result<()> {
        const SLOT_BITS: u32 = 10;
        // A search of the list for each entry would take a tenth of a build.
        let mut recent = [None; 1 << SLOT_BITS];
        for (&pattern, code) in patterns.iter().zip(codes) {
            let slot = pattern.0.wrapping_mul(0x9E37_79B1) >> (u32::BITS - SLOT_BITS);
            *code = match &mut recent[slot as usize] {
                Some((known, code)) if *known == pattern => *code,
                slot => slot.insert((pattern, self.code_of(pattern)?)).1,
            };
            self.0[usize::from(*code)].1 += 1;
        }
        Ok(())
    }

    #[cold]
    fn code_of(&mut self, pattern: Pattern) -> Result<u8> {
        let code = self.0.iter().position(|it| it.0 == pattern).unwrap_or(self.0.len());
        if code == Self::MOST_PATTERNS || !pattern.has_settled() {
            return Err(Limit::Size.passed("so many cells have outcomes that a byte cannot hold"));
        }
        self.0.resize(self.0.len().max(code + 1), (pattern, 0));
        Ok(code as u8)
    }
}
