//! What is to be done: phases that follow each other, each in parts that run side by side.

use crate::format::checksum;
use crate::zuma::Rule;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::time::Duration;

/// What a round of tasks costs besides their work, under Slurm and the generated workflow: a wait
/// for the next poll, and the start of Snakemake inside each job.
pub const SCHEDULER_DELAY: Duration = Duration::from_secs(10);

/// A slow shared file system reads so much in a millisecond.
pub const BYTES_A_MILLISECOND: u64 = 140_000;

/// One layer of one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LayerName {
    pub balls: u32,
    pub runs: u32,
}

/// Some slices of a layer. The candidates of a large layer are made and sifted in several sweeps,
/// so that only a part of them is on disk at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub layer: LayerName,
    /// From 0.
    pub number: usize,
    pub of: usize,
}

impl Sweep {
    /// The slices of one of its parts, in a layer that has `slices` in all.
    pub fn slices(self, slices: usize, part: usize, parts: usize) -> Range<usize> {
        let start = |part: usize| (self.number * parts + part) * slices / (self.of * parts);
        start(part)..start(part + 1)
    }

    fn name(self) -> String {
        let LayerName { balls, runs } = self.layer;
        match self.of {
            1 => format!("{balls}-{runs}"),
            _ => format!("{balls}-{runs}-{}", self.number + 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    /// Undoes the moves that lead into a layer.
    Undo(Sweep),
    /// Sifts the candidates that those gave.
    Solve(Sweep),
    /// Copies some solved layers into a draft of the table.
    Place,
    /// Puts the solved layers together.
    Join,
    /// Proves some blocks of the table that has this identity.
    Prove { table: u64 },
    /// Adds up what was proved of it.
    Conclude { table: u64 },
}

impl Work {
    /// What the names of tasks start with.
    pub const NAMES: [&str; 6] = ["undo", "solve", "place", "join", "prove", "conclude"];
}

/// Each part of a phase writes one work file at most.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase {
    pub work: Work,
    pub parts: usize,
    /// The earlier phases whose files each part reads.
    pub reads: Vec<usize>,
    /// The expected processor time of all parts together.
    pub milliseconds: u64,
}

impl Phase {
    pub fn name(&self, part: usize) -> String {
        let name = match self.work {
            Work::Undo(sweep) => format!("undo-{}", sweep.name()),
            Work::Solve(sweep) => format!("solve-{}", sweep.name()),
            Work::Place => "place".into(),
            Work::Join => "join".into(),
            Work::Prove { .. } => "prove".into(),
            Work::Conclude { .. } => "conclude".into(),
        };
        if self.parts == 1 { name } else { format!("{name}.{}", part + 1) }
    }
}

/// Tasks that can run side by side: one for each part of a phase, or one for several short phases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wave {
    pub phases: Range<usize>,
    pub ids: Vec<String>,
    /// The earlier waves that must be done.
    pub needs: Vec<usize>,
    /// The expected processor time of each task.
    pub milliseconds: u64,
}

/// What each task may use, and how many are to run at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resources {
    pub jobs: usize,
    pub threads: usize,
    pub memory: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// Work files are only for the program that planned them.
    pub version: String,
    /// The table's file name.
    pub table: String,
    pub rule: Rule,
    /// Whether plans are wide, which a part of a wide table has too.
    pub is_wide: bool,
    pub resources: Resources,
    /// The expected peak of the work files and the table together, in bytes.
    pub disk: u64,
    /// The milliseconds that each task may wait for the table to be read, whatever its threads.
    pub reading: u64,
    pub phases: Vec<Phase>,
    pub waves: Vec<Wave>,
}

pub fn this_version() -> String {
    let order = if cfg!(target_endian = "big") { ", big-endian" } else { "" };
    format!("{}{order}", env!("CARGO_PKG_VERSION"))
}

/// Makes tasks of phases. A scheduler is slow with short jobs, so phases of one part share a task
/// for as long as that takes at most `milliseconds`. The last phase always has its own.
pub fn waves(phases: &[Phase], milliseconds: u64) -> Vec<Wave> {
    let mut waves: Vec<Wave> = Vec::new();
    for (number, phase) in phases.iter().enumerate() {
        let has_room = |wave: &&mut Wave| {
            let is_short = wave.milliseconds + phase.milliseconds <= milliseconds;
            is_short && wave.ids.len() == 1 && phase.parts == 1 && number + 1 < phases.len()
        };
        if let Some(wave) = waves.last_mut().filter(has_room) {
            wave.phases.end += 1;
            wave.ids = vec![format!("{}-on", phases[wave.phases.start].name(0))];
            wave.milliseconds += phase.milliseconds;
        } else {
            waves.push(Wave {
                phases: number..number + 1,
                ids: (0..phase.parts).map(|part| phase.name(part)).collect(),
                // Running far ahead would fill the disk.
                needs: waves.len().checked_sub(1).into_iter().collect(),
                milliseconds: phase.milliseconds / phase.parts as u64,
            });
        }
        if let [earlier @ .., wave] = &mut waves[..] {
            let is_read =
                |&at: &usize| phase.reads.iter().any(|it| earlier[at].phases.contains(it));
            wave.needs.extend((0..earlier.len()).filter(is_read));
            wave.needs.sort_unstable();
            wave.needs.dedup();
        }
    }
    waves
}

impl Schedule {
    /// Every work file carries this, so that no other plan takes it for its own.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", checksum(&serde_json::to_vec(self).expect("plain data serialises")))
    }

    pub fn wave_of(&self, phase: usize) -> &Wave {
        &self.waves[self.waves.partition_point(|wave| wave.phases.end <= phase)]
    }

    /// The tasks that must be done before those of a wave.
    pub fn needs<'a>(&'a self, wave: &'a Wave) -> impl Iterator<Item = &'a String> {
        wave.needs.iter().flat_map(|&earlier| &self.waves[earlier].ids)
    }

    /// The expected processor time of all tasks.
    pub fn milliseconds(&self) -> u64 {
        self.phases.iter().map(|phase| phase.milliseconds).sum()
    }
}
