//! Plans a build or a proof in a work folder, and runs one task of it.

use super::proof;
use crate::error::{Error, Result};
use crate::support::monitor::Monitor;
use crate::support::output_folder::OutputFolder;
use crate::support::threads::on_own_threads;
use crate::tablebase::writing::await_turn;
use crate::tablebase::{Scope, Table, TableName, Tablebase};
use crate::tasks::build::{self as build, Machines, Order};
use crate::tasks::workflow::schedule::{Resources, SCHEDULER_DELAY, Schedule, Wave, Work};
use crate::tasks::workflow::{Runner, Subtask, Workflow};
use crate::verify::{Depth, Verification};
use crate::zuma::Limits;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Enough for a task of most tables, and little for any cluster.
const USUAL_MEMORY: u64 = 1 << 30;

/// Plans tasks in a work folder, and writes a Snakefile that runs them.
#[derive(Clone, Debug)]
pub struct Planner {
    work: OutputFolder,
    tables: PathBuf,
    program: PathBuf,
    jobs: usize,
    threads: usize,
    memory: Option<u64>,
}

impl Planner {
    /// The work folder is made if need be. It must not hold another plan, unless it is
    /// [forced](OutputFolder::force), which discards that plan's work.
    pub fn new(work: impl Into<OutputFolder>, tables: impl AsRef<Path>) -> Self {
        let (work, tables) = (work.into(), tables.as_ref().into());
        Self { work, tables, program: "flipzuma".into(), jobs: 1, threads: 1, memory: None }
    }

    /// About how many tasks are to run at a time. The default is one.
    #[must_use]
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.clamp(1, u16::MAX.into()), ..self }
    }

    /// The most bytes of memory for each task. The default is 1 GiB for a build, or more if a
    /// task needs that, and room for the whole table in a proof.
    #[must_use]
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// The threads of each task of a proof. Those of a build have one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, u16::MAX.into()), ..self }
    }

    /// The command that the Snakefile calls. The default is `flipzuma`.
    #[must_use]
    pub fn program(self, program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Plans a build, whose last task puts the table into the tables folder.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if a task would need more memory, [`Error::BadInput`] if the work
    /// folder holds another plan, [`Error::InTheWay`] or [`Error::Io`].
    pub fn build(&self, limits: Limits) -> Result<Tasks> {
        let order = Order::table(limits);
        let memory = self.memory.unwrap_or(USUAL_MEMORY.max(order.least_memory()));
        self.write(build::plan(order, Machines::Many, self.jobs, memory)?)
    }

    /// Plans [`Depth::Exhaustive`] for the whole of the Zuma table that the scope picks.
    ///
    /// # Errors
    /// Those of [`build`](Self::build), and why there is no such table.
    pub fn proof(&self, scope: Scope) -> Result<Tasks> {
        let tables = Tablebase::open(&self.tables)?;
        self.write(proof::plan(tables.zuma_part(scope)?.0, self.jobs, self.threads, self.memory)?)
    }

    fn write(&self, plan: Schedule) -> Result<Tasks> {
        let runner = Runner::Scheduler(&self.program);
        let tasks = Tasks(Workflow::create(&self.work, plan, &self.tables, runner)?);
        tasks.reopen_if_undone(true, Monitor::default()).map(|_| tasks)
    }
}

/// One task of a plan.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Task {
    /// Its name.
    pub id: String,
    /// The tasks that must be done before it. Thousands of tasks may share one list.
    #[serde(serialize_with = "<[String]>::serialize")]
    pub needs: Arc<[String]>,
    /// The threads that it uses.
    pub threads: usize,
    /// The most bytes of memory that it uses.
    pub memory: u64,
    /// Its expected processor time.
    pub seconds: f64,
}

/// What a run of a task has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TaskOutcome {
    /// Another run has done it.
    DoneAlready,
    /// It is done.
    Done,
    /// It was the last of a build, and this is the table's file.
    Built(PathBuf),
    /// It was the last of a proof. The work folder has the same, as `proof.json`.
    Proved(Verification),
}

/// The tasks in a work folder.
pub struct Tasks(Workflow);

impl Tasks {
    /// Reads the plan in a work folder.
    ///
    /// # Errors
    /// [`Error::Io`] if there is none, or [`Error::NotReady`] if it is damaged or of another version.
    pub fn open(work: impl AsRef<Path>) -> Result<Self> {
        Workflow::open(work.as_ref()).map(Self)
    }

    /// Uses another tables folder than the one that was planned for.
    #[must_use]
    pub fn with_tables(mut self, tables: impl AsRef<Path>) -> Self {
        self.0.tables = tables.as_ref().into();
        self
    }

    /// The expected peak of the work files and the new table together, in bytes.
    pub fn disk(&self) -> u64 {
        self.0.plan.disk
    }

    /// How long the plan is expected to take on a cluster that runs its jobs at a time, with the
    /// scheduler's delay before each round of tasks.
    pub fn time_on_a_cluster(&self) -> Duration {
        let Schedule { waves, reading, resources: Resources { jobs, threads, .. }, .. } =
            &self.0.plan;
        let of_wave = |wave: &Wave| {
            let a_round = Duration::from_millis(wave.milliseconds / *threads as u64 + reading)
                + SCHEDULER_DELAY;
            a_round * wave.ids.len().div_ceil(*jobs) as u32
        };
        waves.iter().map(of_wave).sum()
    }

    /// How long the same work is expected to take without tasks, on a machine that has the memory.
    pub fn time_on_one_machine(&self, cores: usize) -> Duration {
        let is_proof = matches!(self.0.plan.phases[0].work, Work::Prove { .. });
        let share = if is_proof { 1.0 } else { build::SHARE_OF_A_LOCAL_BUILD };
        Duration::from_millis(self.0.plan.milliseconds()).mul_f64(share / cores.max(1) as f64)
    }

    /// Every task, each after those that it needs.
    pub fn list(&self) -> Vec<Task> {
        let plan = &self.0.plan;
        let tasks = plan.waves.iter().flat_map(|wave| {
            let needs: Arc<[String]> = plan.needs(wave).cloned().collect();
            wave.ids.iter().map(move |id| Task {
                id: id.clone(),
                needs: Arc::clone(&needs),
                threads: plan.resources.threads,
                memory: plan.resources.memory,
                seconds: wave.milliseconds as f64 / 1e3,
            })
        });
        tasks.collect()
    }

    /// Does one task. Doing it again, at once or later, does no harm.
    ///
    /// A finished plan is done only for as long as its table is there and whole. Each task looks
    /// for the table, and the last one reads all of it.
    ///
    /// # Errors
    /// [`Error::NotReady`] if something that it needs is not done, missing or damaged, and
    /// [`Error::BadInput`] if there is no such task. A proof fails as [`Tablebase::verify`] does.
    pub fn run(&self, id: &str, monitor: Monitor<'_>) -> Result<TaskOutcome> {
        let mut outcome = TaskOutcome::Done;
        // The planned memory is for the planned threads.
        let threads = self.0.plan.resources.threads.min(rayon::current_num_threads());
        let is_last = self.0.plan.waves.last().is_some_and(|wave| wave.ids == [id]);
        let was_due = on_own_threads(threads, || {
            let undone = self.reopen_if_undone(is_last, monitor)?;
            match (
                self.0.run(id, monitor, |subtask| self.work(subtask).map(|it| outcome = it)),
                undone,
            ) {
                (Err(Error::NotReady(_)) | Ok(false), Some(cause)) => {
                    Err(Error::NotReady(format!(
                        "{cause}, so the work in {} is not finished; run the workflow again",
                        self.0.folder.display()
                    )))
                }
                (was_due, _) => was_due,
            }
        })?;
        Ok(if was_due { outcome } else { TaskOutcome::DoneAlready })
    }

    /// Holds a finished plan against its table, and gives the cause if that makes it unfinished.
    fn reopen_if_undone(&self, reads_all: bool, monitor: Monitor<'_>) -> Result<Option<Error>> {
        let check = || {
            let tables = Tablebase::open(&self.0.tables)?;
            let table = tables.table(TableName::Zuma(build::limits_of(&self.0.plan)?))?;
            if let Some(Work::Conclude { table: planned }) =
                self.0.plan.phases.last().map(|it| it.work)
            {
                proof::check_identity(table.file(), planned)?;
            }
            if reads_all { table.check_blocks(monitor) } else { Ok(()) }
        };
        match self.0.is_finished().then(check) {
            // A table that cannot be read just now may be sound.
            Some(Err(error @ (Error::Io { .. } | Error::Cancelled))) => Err(error),
            Some(Err(cause)) => self.0.reopen().map(|()| Some(cause)),
            _ => Ok(None),
        }
    }

    fn work(&self, subtask: &Subtask<'_>) -> Result<TaskOutcome> {
        let name = TableName::Zuma(build::limits_of(subtask.plan())?);
        match subtask.phase().work {
            Work::Undo(_) | Work::Solve(_) => {
                build::work_on_layer(subtask).map(|()| TaskOutcome::Done)
            }
            Work::Place => build::place(subtask).map(|()| TaskOutcome::Done),
            Work::Join => self.join(subtask, name).map(TaskOutcome::Built),
            Work::Prove { table } | Work::Conclude { table } => self.prove(subtask, name, table),
        }
    }

    fn join(&self, subtask: &Subtask<'_>, name: TableName) -> Result<PathBuf> {
        let (folder, path) = (&self.0.tables, name.path(&self.0.tables));
        let mut writer = await_turn(folder, name, subtask.monitor, || {})?;
        writer.resume(|_| false).map_err(Error::io("write", &path))?;
        let header = build::join(subtask, &mut writer, &path)?;
        writer.finish(&header).map_err(Error::io("write", &path))?;
        // The draft is now another name of the table, by which nothing must write to it.
        let _ = std::fs::remove_file(subtask.draft());
        Ok(path)
    }

    fn prove(&self, subtask: &Subtask<'_>, name: TableName, planned: u64) -> Result<TaskOutcome> {
        let (tables, resources) = (Tablebase::open(&self.0.tables)?, subtask.plan().resources);
        let Table::Zuma(table) = tables.table(name)? else { unreachable!("the name is Zuma's") };
        proof::check_identity(&table.file, planned)?;
        let beside = proof::memory_beside_blocks(table, resources.threads);
        tables.set_cache_size(resources.memory.saturating_sub(beside));
        if let Work::Prove { .. } = subtask.phase().work {
            return proof::prove_part(subtask, table).map(|()| TaskOutcome::Done);
        }
        let checks = proof::conclude(subtask, table)?;
        let verification =
            Verification { checks, ..tables.verify(name, Depth::Bytes, subtask.monitor)? };
        let text = serde_json::to_string(&verification).expect("plain data serialises");
        self.0.keep_result("proof.json", text + "\n")?;
        Ok(TaskOutcome::Proved(verification))
    }
}

impl std::fmt::Debug for Tasks {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tasks").field("folder", &self.0.folder).finish_non_exhaustive()
    }
}
