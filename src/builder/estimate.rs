//! What a build will need, known before it starts.

use crate::error::{Limit, Result};
use crate::flip::class::Ranking;
use crate::flip::misere::numbering::Numbering;
use crate::machine::size;
use crate::tablebase::TableName;
use crate::zuma::Limits;

const MIB: u64 = 1 << 20;
/// The program itself, and the buffers that do not grow with the table.
const FIXED_MEMORY: u64 = 24 * MIB;

/// Upper estimates, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub disk: u64,
    /// What the enumerator holds when it makes as many passes as it can, and when it makes one.
    least_held: u64,
    most_held: u64,
    per_thread: u64,
}

/// How a build will use its memory.
#[derive(Clone, Copy, Debug)]
pub struct Allotment {
    pub threads: usize,
    /// What the enumerator may hold.
    pub held: u64,
    pub peak: u64,
}

/// A fit to measured tables. Plans grow with the balls in play, by a factor for every three,
/// and hardly at all with hands beyond five.
fn zuma_plans(limits: Limits) -> f64 {
    let from_24_balls = [12.5e6, 42e6, 78e6][limits.balls() % 3];
    let threes = (limits.balls() / 3) as i32 - 8;
    let growth: f64 = if threes > 0 { 24.0 } else { 18.0 };
    let share = [0.02, 0.15, 0.52, 0.88].get(limits.max_hand() - 1).unwrap_or(&1.0);
    from_24_balls * growth.powi(threes) * share
}

impl Estimate {
    pub fn of(name: TableName) -> Self {
        match name {
            TableName::Flip(max_len) => {
                let classes = Ranking::new(max_len).count() as u64;
                let held = 5 * classes;
                Self { disk: 2 * classes + MIB, least_held: held, most_held: held, per_thread: MIB }
            }
            TableName::Misere(max_len) => {
                let numbering = Numbering::new(max_len);
                // Each member of the largest family has its moves listed, and a thread's buffers.
                let (entries, members) = (numbering.count(), numbering.family_size(0));
                let (disk, held) = (entries + entries / 1000 + MIB, entries + 350 * members);
                Self { disk, least_held: held, most_held: held, per_thread: 4 * MIB + 28 * members }
            }
            TableName::Zuma(limits) => {
                let plans = zuma_plans(limits);
                let bytes = |each: f64| (plans * each) as u64;
                Self {
                    disk: bytes(2.8) + 2 * MIB,
                    least_held: bytes(4.6),
                    most_held: bytes(8.0),
                    per_thread: 5 * MIB + bytes(0.03),
                }
            }
        }
    }

    fn least_memory(self) -> u64 {
        FIXED_MEMORY + self.least_held + self.per_thread
    }

    /// Shares `memory` out. Threads are given up before the build is.
    pub fn allot(self, memory: u64, threads: usize) -> Allotment {
        let spare = memory.saturating_sub(self.least_memory());
        let threads = (threads as u64).min(1 + spare / 2 / self.per_thread);
        let overhead = FIXED_MEMORY + threads * self.per_thread;
        let left = memory.saturating_sub(overhead);
        // The allocator keeps some of what is freed, so a tenth is not handed out.
        Allotment {
            threads: threads as usize,
            held: left / 10 * 9,
            peak: overhead + left.min(self.most_held),
        }
    }

    /// Refuses a build that does not fit, and names the largest that would.
    pub fn check(name: TableName, memory: u64, disk: u64) -> Result<Self> {
        let fits = |name| Self::of(name).least_memory() <= memory && Self::of(name).disk <= disk;
        let estimate = Self::of(name);
        if fits(name) {
            return Ok(estimate);
        }
        let smaller: Vec<TableName> = match name {
            TableName::Flip(max_len) => (1..max_len).map(TableName::Flip).collect(),
            TableName::Misere(max_len) => (1..max_len).map(TableName::Misere).collect(),
            TableName::Zuma(limits) => (1..limits.max_board())
                .map(|max_board| TableName::Zuma(limits.at_most(max_board, usize::MAX)))
                .collect(),
        };
        let advice = match smaller.into_iter().rfind(|&name| fits(name)) {
            Some(largest) => format!("the largest table that would fit is {largest}"),
            None => "no table would fit".into(),
        };
        let short = if estimate.least_memory() > memory { Limit::Memory } else { Limit::Disk };
        Err(short.passed(format!(
            "{name} does not fit: it needs about {} of memory and {} of disk, \
             and the limits here are {} and {}; {advice}",
            size(estimate.least_memory()),
            size(estimate.disk),
            size(memory),
            size(disk),
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_refused_with_a_smaller_table() {
        let refusal =
            Estimate::check(TableName::Zuma(Limits::DEFAULT), 8 << 30, 100 * MIB).unwrap_err();
        assert!(refusal.to_string().ends_with("would fit is Zuma 19x5"), "{refusal}");
    }

    #[test]
    fn any_thread_count_stays_within_the_memory() {
        for threads in [1, 2, 16, 1000] {
            let allotment =
                Estimate::of(TableName::Zuma(Limits::DEFAULT)).allot(300 * MIB, threads);
            assert!(allotment.peak <= 300 * MIB && (1..=threads).contains(&allotment.threads));
        }
    }

    #[test]
    fn a_refusal_names_what_is_short() {
        let short =
            |memory, disk| Estimate::check(TableName::Flip(64), memory, disk).unwrap_err().limit();
        assert_eq!(short(MIB, u64::MAX), Some(Limit::Memory));
        assert_eq!(short(u64::MAX, MIB), Some(Limit::Disk));
    }
}
