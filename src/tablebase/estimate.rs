//! What a build will need, known before it starts.

use crate::flip::class::Ranking;
use crate::flip::misere::numbering::Numbering;
use crate::tablebase::TableName;
use crate::zuma::Limits;
use crate::zuma::index::width::Width;

pub const MIB: u64 = 1 << 20;
/// The program itself, and the buffers that do not grow with the table.
pub const FIXED_MEMORY: u64 = 24 * MIB;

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
pub fn zuma_plans(balls: usize, max_hand: usize) -> f64 {
    let from_24_balls = [12.5e6, 42e6, 78e6][balls % 3];
    let threes = (balls / 3) as i32 - 8;
    let by_hand: [(f64, f64); 6] =
        [(0.0, 1.0), (0.02, 8.0), (0.15, 12.0), (0.52, 17.0), (0.88, 21.0), (1.0, 24.0)];
    let (share, growth) = by_hand[max_hand.min(5)];
    from_24_balls * share * if threes > 0 { growth } else { growth.min(18.0) }.powi(threes)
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
            TableName::Zuma(limits) => Self::of_zuma(limits, Width::of_limits(limits)),
        }
    }

    /// A part of a wide table is enumerated in that width too.
    pub fn of_zuma(limits: Limits, width: Width) -> Self {
        let plans = zuma_plans(limits.balls(), limits.max_hand());
        let [on_disk, in_memory] = if width == Width::Wide { [3.2, 2.0] } else { [2.8, 1.0] };
        // Only plans with a ball to spare are kept for later layers.
        let kept = zuma_plans(limits.balls(), limits.max_hand() - 1).max(plans / 20.0);
        let held = |each: f64| (kept * each * in_memory) as u64;
        Self {
            disk: (plans * on_disk) as u64 + 2 * MIB,
            least_held: held(5.3),
            most_held: held(9.1),
            per_thread: (5.0 * in_memory) as u64 * MIB + held(0.035),
        }
    }

    pub fn least_memory(self) -> u64 {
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_thread_count_stays_within_the_memory() {
        for threads in [1, 2, 16, 1000] {
            let allotment =
                Estimate::of(TableName::Zuma(Limits::DEFAULT)).allot(300 * MIB, threads);
            assert!(allotment.peak <= 300 * MIB && (1..=threads).contains(&allotment.threads));
        }
    }
}
