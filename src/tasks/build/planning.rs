//! Cuts a build into phases, and foresees what they take.

use super::solve::slices_of;
use crate::error::{Limit, Result};
use crate::support::machine::size;
use crate::tablebase::TableName;
use crate::tablebase::estimate::{Estimate, FIXED_MEMORY, MIB, zuma_plans};
use crate::tablebase::writing::words_a_block;
use crate::tasks::workflow::schedule::{
    BYTES_A_MILLISECOND, LayerName, Phase, Resources, SCHEDULER_DELAY, Schedule, Sweep, Work,
    this_version, waves,
};
use crate::zuma::generate::unit::slice_count;
use crate::zuma::generate::{Bounds, SMALLEST_GROUP, Source};
use crate::zuma::index::width::{Width, most_runs};
use crate::zuma::{Limits, Rule};

/// A phase gets a task for every job once it is this share of the whole. Smaller ones would
/// otherwise keep all other jobs waiting for long.
const SHARE_FOR_ALL_JOBS: f64 = 1.0 / 64.0;
/// No task is planned to take longer, so that little is lost with one.
const MOST_SECONDS: f64 = 600.0;

// Fits to measured builds, for each narrow plan that is stored.
const UNDO_SECONDS: f64 = 0.12e-6;
const SOLVE_SECONDS: f64 = 0.2e-6;
const PLACE_SECONDS: f64 = 0.008e-6;
const CANDIDATE_BYTES: f64 = 70.0;
const STORED_BYTES: f64 = 2.8;
/// The processor time of a build in memory, as a share of that of its tasks.
pub const SHARE_OF_A_LOCAL_BUILD: f64 = 0.7;

/// The work files are planned to stay within so many times the table.
const TABLES_OF_DISK: f64 = 2.7;
/// Candidates that take less than this are not worth the rounds of another sweep.
const LEAST_SWEEP_BYTES: u64 = 8 * MIB;
/// The share of the time to undo a layer's moves that each further sweep spends again.
const SHARE_REPEATED: f64 = 0.25;

/// What a parcel's line in a work file's index takes in memory.
const BYTES_A_PARCEL: u64 = 64;

/// What to enumerate.
#[derive(Clone, Copy)]
pub struct Order {
    pub limits: Limits,
    pub rule: Rule,
    pub width: Width,
}

impl Order {
    pub fn table(limits: Limits) -> Self {
        Self { limits, rule: Rule::Exact, width: Width::of_limits(limits) }
    }

    /// The layers in the order that they are solved, each with its expected plans.
    fn layers(self) -> Vec<(LayerName, f64)> {
        let (last, max_hand) = (self.limits.balls() as u32, self.limits.max_hand());
        let stages =
            (SMALLEST_GROUP + last % SMALLEST_GROUP..=last).step_by(SMALLEST_GROUP as usize);
        let of_stage = |balls: u32| {
            // The layers' sizes lie on a bell curve. A small hand leaves a longer board.
            let middle =
                0.55 * f64::from(balls) - 0.7 + 0.7 * 5_usize.saturating_sub(max_hand) as f64;
            let weight = move |runs: u32| (-(f64::from(runs) - middle).powi(2) / 4.5).exp();
            let all = 1..=most_runs(balls as usize);
            let scale = zuma_plans(balls as usize, max_hand) / all.clone().map(weight).sum::<f64>();
            all.rev().map(move |runs| (LayerName { balls, runs }, scale * weight(runs)))
        };
        stages.flat_map(of_stage).collect()
    }

    fn words(self) -> f64 {
        if self.width == Width::Wide { 2.0 } else { 1.0 }
    }

    /// For each plan that is stored. A larger hand reaches a plan by more first moves.
    fn candidate_bytes(self) -> f64 {
        let beyond_five = self.limits.max_hand().saturating_sub(5) as f64;
        CANDIDATE_BYTES * self.words() * (1.0 + 0.15 * beyond_five)
    }

    /// The sweeps over each layer, each with its expected plans.
    fn sweeps(self) -> Vec<(Sweep, f64)> {
        let all_plans = zuma_plans(self.limits.balls(), self.limits.max_hand());
        let (mut sweeps, mut room) = (Vec::new(), TABLES_OF_DISK * all_plans * STORED_BYTES);
        for (layer, plans) in self.layers() {
            room -= plans * STORED_BYTES;
            let needed = (plans * self.candidate_bytes() / room.max(LEAST_SWEEP_BYTES as f64))
                .ceil() as usize;
            let of = needed.clamp(1, slice_count(self.width, layer.runs));
            sweeps.extend((0..of).map(|number| (Sweep { layer, number, of }, plans / of as f64)));
        }
        sweeps
    }

    pub fn disk(self) -> u64 {
        3 * Estimate::of_zuma(self.limits, self.width).disk + LEAST_SWEEP_BYTES
    }

    /// What the largest slice takes, or the index of the table if that is more.
    pub fn least_memory(self) -> u64 {
        let a_slice =
            |(layer, plans): (LayerName, f64)| plans / slice_count(self.width, layer.runs) as f64;
        let plans = self.layers().into_iter().map(a_slice).fold(0.0, f64::max);
        let blocks = Estimate::of_zuma(self.limits, self.width).disk
            / (4 * words_a_block(self.width) as u64);
        let summary = (30 * self.limits.max_hand().pow(2)) as u64;
        FIXED_MEMORY
            + 8 * MIB
            + ((plans * 4.0 * self.candidate_bytes()) as u64).max(2 * blocks * summary)
    }
}

/// The bytes of candidates that a task holds before it writes them. Their list takes half as much again.
pub fn held_candidates(memory: u64, width: Width) -> u64 {
    let worthwhile = slice_count(width, width.max_runs()) as u64 * (32 << 10);
    (memory.saturating_sub(FIXED_MEMORY) / 3).clamp(MIB, worthwhile)
}

/// The fewest parts among which a sweep's parcels fit both a task's memory and a work file's index.
fn parts_for_parcels(order: Order, sweep: Sweep, plans: f64, memory: u64) -> f64 {
    let held = held_candidates(memory, order.width) as f64;
    let postings = plans * order.candidate_bytes() / held;
    let room = (memory / 16).clamp(8 * MIB, 64 * MIB) / BYTES_A_PARCEL;
    postings * slices_of(order.width, sweep, 0, 1).len() as f64 / room as f64
}

/// Where the tasks are to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machines {
    /// Its disk gains nothing from several tasks that write the table.
    One,
    Many,
}

/// Tasks of one thread and at most `memory` each, for about `jobs` at a time.
pub fn plan(order: Order, machines: Machines, jobs: usize, memory: u64) -> Result<Schedule> {
    let (Order { limits, rule, width }, name) = (order, TableName::Zuma(order.limits));
    if memory < order.least_memory() {
        let (least, memory) = (size(order.least_memory()), size(memory));
        return Err(
            Limit::Memory.passed(format!("a task of {name} needs {least}, and may have {memory}"))
        );
    }
    let (sweeps, slowdown) = (order.sweeps(), order.words().sqrt());
    let all_plans: f64 = sweeps.iter().map(|(_, plans)| plans).sum();
    let whole = all_plans * (UNDO_SECONDS + SOLVE_SECONDS) * slowdown;
    // A phase with several parts takes a round of its own, and a shorter one gains less than that costs.
    let worth_sharing = match machines {
        Machines::One => 0.0,
        Machines::Many => SCHEDULER_DELAY.as_secs_f64().min(whole * SHARE_FOR_ALL_JOBS),
    };
    let phase = |work, reads, seconds: f64, least_parts: f64, most_parts: usize| {
        let share_of_jobs = if seconds < worth_sharing {
            0.0
        } else {
            (seconds / whole / SHARE_FOR_ALL_JOBS).min(1.0)
        };
        let for_jobs = (jobs as f64 * share_of_jobs).ceil().max(1.0);
        // A whole number of rounds leaves no job idle.
        let rounds = (seconds / jobs as f64 / MOST_SECONDS).max(least_parts / for_jobs);
        let parts = for_jobs * rounds.ceil().max(1.0);
        Phase {
            work,
            parts: (parts as usize).min(most_parts),
            reads,
            milliseconds: (seconds * 1e3) as u64,
        }
    };
    let mut phases: Vec<Phase> = Vec::new();
    let solving = |phases: &[Phase], is_read: &dyn Fn(LayerName) -> bool| {
        let is_read = |&at: &usize| matches!(phases[at].work, Work::Solve(it) if is_read(it.layer));
        (0..phases.len()).filter(is_read).collect()
    };
    for (sweep @ Sweep { layer, .. }, plans) in sweeps {
        let bounds = Bounds { rule, balls: layer.balls, max_hand: limits.max_hand() as u32 };
        let is_source = |later: LayerName| {
            Source::all(layer.runs, bounds).any(|it| {
                let balls = layer.balls - SMALLEST_GROUP * u32::from(it.is_a_stage_down());
                later == LayerName { balls, runs: it.later_runs }
            })
        };
        let [undo, solve] = [UNDO_SECONDS, SOLVE_SECONDS].map(|each| plans * each * slowdown);
        let least = parts_for_parcels(order, sweep, plans, memory);
        phases.push(phase(
            Work::Undo(sweep),
            solving(&phases, &is_source),
            undo * (1.0 + SHARE_REPEATED * (sweep.of - 1) as f64),
            least,
            usize::MAX,
        ));
        phases.push(phase(
            Work::Solve(sweep),
            vec![phases.len() - 1],
            solve,
            least,
            slice_count(width, layer.runs) / sweep.of,
        ));
    }
    let table = solving(&phases, &|layer| layer.balls as usize == limits.balls());
    if machines == Machines::Many {
        let place =
            phase(Work::Place, Vec::clone(&table), all_plans * PLACE_SECONDS, 1.0, usize::MAX);
        phases.push(Phase { parts: jobs, ..place });
    }
    // It reads the whole draft.
    let milliseconds = Estimate::of_zuma(limits, width).disk / BYTES_A_MILLISECOND;
    let join = phase(Work::Join, table, 0.0, 1.0, 1);
    phases.push(Phase {
        milliseconds: if machines == Machines::Many { milliseconds } else { milliseconds / 10 },
        ..join
    });

    let a_short_task =
        (whole * SHARE_FOR_ALL_JOBS * 4.0 / jobs as f64).max(4.0 * worth_sharing).min(MOST_SECONDS);
    Ok(Schedule {
        version: this_version(),
        table: name.file_name(),
        rule,
        is_wide: width == Width::Wide,
        resources: Resources { jobs, threads: 1, memory },
        disk: order.disk(),
        reading: 0,
        waves: waves(&phases, (a_short_task * 1e3) as u64),
        phases,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_layers_sweeps_have_each_slice_once_and_in_order() {
        for (board, hand, jobs) in [(18, 5, 3), (22, 5, 7), (27, 5, 64), (20, 8, 5)] {
            let order = Order::table(Limits::new(board, hand).unwrap());
            let phases = plan(order, Machines::Many, jobs, 8192 * MIB).unwrap().phases;
            assert!(order.sweeps().len() > order.layers().len());
            for (layer, _) in order.layers() {
                let mut slices = Vec::new();
                for phase in &phases {
                    if let Work::Solve(sweep) = phase.work
                        && sweep.layer == layer
                    {
                        let of_part = |part| slices_of(order.width, sweep, part, phase.parts);
                        let own = Vec::from_iter((0..phase.parts).flat_map(of_part));
                        assert_eq!(own, Vec::from_iter(slices_of(order.width, sweep, 0, 1)));
                        slices.extend(own);
                    }
                }
                assert_eq!(slices, Vec::from_iter(0..slice_count(order.width, layer.runs)));
            }
        }
    }

    #[test]
    fn few_jobs_do_not_make_a_work_file_with_more_parcels_than_its_index_holds() {
        // An index of 64 MiB has 20 bytes for each.
        const MOST_PARCELS: f64 = 3.3e6;
        for (board, jobs, memory) in [(25, 2, 1024), (25, 8, 200), (27, 8, 2048)] {
            let order = Order::table(Limits::new(board, 5).unwrap());
            let memory = order.least_memory().max(memory * MIB);
            let phases = plan(order, Machines::One, jobs, memory).unwrap().phases;
            for (sweep, plans) in order.sweeps() {
                let undo = phases.iter().find(|phase| phase.work == Work::Undo(sweep)).unwrap();
                let bytes = plans * order.candidate_bytes() / undo.parts as f64;
                let postings = bytes / held_candidates(memory, order.width) as f64;
                assert!(
                    postings * (slices_of(order.width, sweep, 0, 1).len() as f64)
                        < MOST_PARCELS / 2.0
                );
            }
        }
    }
}
