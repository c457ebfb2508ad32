//! Skeletons with their plans, in one list of words.

use super::plan::Plan;
use super::skeleton::Key;
use crate::zuma::Limits;
use crate::zuma::colour::COLOURS;
use std::ops::Range;

/// Skeletons in order of key, each as its key's two halves, its number of plans, and those.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page<const W: usize>(Vec<u32>);

impl<const W: usize> Page<W> {
    /// The one plan that every game ends on. No table stores it.
    pub fn of_empty_board() -> Self {
        let mut page = Self::default();
        page.push(Key::first_of(Plan::<W>::WIDTH, 0), &[Plan::CLEARED]);
        page
    }

    pub fn from_words(words: Vec<u32>) -> Self {
        Self(words)
    }

    pub fn into_words(self) -> Vec<u32> {
        self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Appends the skeleton that starts at a word of another page.
    #[inline]
    pub fn copy_skeleton(&mut self, from: &Self, start: usize) {
        let from = &from.0[start..];
        self.0.extend_from_slice(&from[..3 + W * from[2] as usize]);
    }

    pub fn words(&self) -> &[u32] {
        &self.0
    }

    #[inline]
    pub fn push(&mut self, key: Key, plans: &[Plan<W>]) {
        self.0.extend([key.0 as u32, (key.0 >> 32) as u32, plans.len() as u32]);
        self.0.extend_from_slice(bytemuck::cast_slice(plans));
    }

    pub fn skeletons(&self) -> impl Iterator<Item = (Key, &[Plan<W>])> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (&[low, high, count], tail) = rest.split_first_chunk()?;
            let (plans, tail) = tail.split_at_checked((count as usize).checked_mul(W)?)?;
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
            if !((least_key..keys.end).contains(&key.0)
                && key.is_canonical()
                && key.width() == Plan::<W>::WIDTH
                && !plans.is_empty())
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
}
