//! The entry of the Flip table.

use super::Play;
use crate::outcome::Outcome;
use bytemuck::{Pod, Zeroable};

/// A class's outcome under normal and misère play. In each byte the top bit is a win, and the
/// others are the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Entry(pub [u8; 2]);

impl Entry {
    pub fn new(outcomes: [Outcome; 2]) -> Self {
        Self(outcomes.map(|it| u8::from(it.win()) << 7 | it.steps().unwrap_or(0) as u8))
    }

    #[inline]
    pub fn outcome(self, play: Play) -> Outcome {
        let byte = self.0[play as usize];
        Outcome::new(byte >> 7 == 1, usize::from(byte & 127))
    }
}
