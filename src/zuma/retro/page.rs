//! Skeletons with their plans, packed into words.

use super::plan::Plan;
use super::skeleton::Key;
use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;
use std::ops::Range;

/// The words before a skeleton's plans: the key's low and high half, and the number of plans.
pub const HEAD_WORDS: usize = 3;

/// Skeletons in order of key, each followed by its plans. A table's block is one page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page(Vec<u32>);

impl Page {
    /// Takes words whose counts of plans fit their length.
    pub fn from_words(words: Vec<u32>) -> Option<Self> {
        let mut rest = &words[..];
        while !rest.is_empty() {
            rest = rest.get(HEAD_WORDS.checked_add(*rest.get(2)? as usize)?..)?;
        }
        Some(Self(words))
    }

    pub fn words(&self) -> &[u32] {
        &self.0
    }

    pub fn into_words(self) -> Vec<u32> {
        self.0
    }

    #[inline]
    pub fn push(&mut self, key: Key, plans: &[Plan]) {
        self.0.extend([key.0 as u32, (key.0 >> 32) as u32, plans.len() as u32]);
        self.0.extend_from_slice(bytemuck::cast_slice(plans));
    }

    pub fn skeletons(&self) -> impl Iterator<Item = (Key, &[Plan])> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (&[low, high, count], tail) = rest.split_first_chunk()?;
            let (plans, tail) = tail.split_at(count as usize);
            rest = tail;
            Some((Key(u64::from(high) << 32 | u64::from(low)), bytemuck::cast_slice(plans)))
        })
    }

    /// The number of plans.
    pub fn plans(&self) -> u64 {
        self.skeletons().map(|(_, plans)| plans.len() as u64).sum()
    }

    /// Whether a build within `limits` could have written this page for these keys.
    #[inline(always)]
    pub fn is_sound(&self, keys: &Range<u64>, limits: Limits) -> bool {
        let (mut sound, mut least_key) = (true, keys.start);
        for (key, plans) in self.skeletons() {
            if !((least_key..keys.end).contains(&key.0) && key.is_canonical() && !plans.is_empty())
            {
                return false;
            }
            least_key = key.0 + 1;
            let runs = key.runs();
            for plan in plans {
                let steps: u32 = (0..COLOURS).map(|colour| plan.hand().count(colour)).sum();
                sound &= (plan.singles() >> runs == 0)
                    & (steps.wrapping_sub(1) < limits.max_hand() as u32)
                    & (plan.balls(runs) <= limits.balls() as u32);
            }
            for (plan, next) in plans.iter().zip(&plans[1..]) {
                sound &= plan.balls(runs) <= next.balls(runs);
            }
        }
        sound
    }

    /// Cuts the page between skeletons, each time that a piece reaches `enough` words.
    pub fn pieces(&self, enough: usize) -> Vec<(Key, &[u32])> {
        let (mut pieces, mut first, mut start, mut end) = (Vec::new(), None, 0, 0);
        for (key, plans) in self.skeletons() {
            let first_key = *first.get_or_insert(key);
            end += HEAD_WORDS + plans.len();
            if end - start >= enough || end == self.0.len() {
                pieces.push((first_key, &self.0[start..end]));
                (first, start) = (None, end);
            }
        }
        pieces
    }
}
