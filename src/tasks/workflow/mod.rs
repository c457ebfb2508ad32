//! Work that is cut into tasks over a shared folder. It has no scheduler, and takes no lock.
//!
//! A task publishes each file by renaming it, and then leaves a mark. Whatever it writes depends
//! on the plan alone, so one that runs twice only writes the same again. `docs/guide/cluster.md` has the
//! folder's contents.

pub mod schedule;
mod scratch;
mod subtask;

pub use scratch::Scratch;
pub use subtask::{Input, Subtask};

use crate::error::{Error, Result};
use crate::support::files::{UNFINISHED, write_whole};
use crate::support::monitor::Monitor;
use crate::support::output_folder::OutputFolder;
use schedule::{Schedule, Wave};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const PLAN: &str = "plan.json";
const FILES: &str = "files";
/// The one file that several tasks write to.
const DRAFT: &str = "draft";
const DONE: &str = "done";
/// Snakemake deletes its marks when it doubts them, so it has its own.
const SNAKEMAKE_MARKS: &str = "marks";
/// These are the same for every plan.
const SNAKEMAKE_FILES: [(&str, &str); 2] = [
    ("Snakefile", include_str!("Snakefile")),
    ("profiles/default/config.yaml", include_str!("config.yaml")),
];
/// What the last task's file is listed as, among the folder's output.
const RESULT: &str = "result";

/// The `latency-wait` of the profile.
const LATENCY: Duration = Duration::from_secs(60);

/// The plan as it is kept, with what may change between one planning and the next.
#[derive(Serialize, Deserialize)]
struct Stored {
    program: PathBuf,
    tables: PathBuf,
    fingerprint: String,
    plan: Schedule,
}

pub struct Workflow {
    pub folder: PathBuf,
    /// The tables folder that was planned for.
    pub tables: PathBuf,
    pub plan: Schedule,
    fingerprint: String,
}

/// A phase, and one of its parts.
type FileName = (usize, usize);

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).map_err(Error::io("list", folder))?;
    Ok(entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect())
}

fn is_finished(folder: &Path, plan: &Schedule) -> bool {
    let mut last = plan.waves.last().into_iter().flat_map(|wave| &wave.ids);
    last.all(|id| folder.join(DONE).join(id).exists())
}

/// Who runs a plan's tasks.
#[derive(Clone, Copy)]
pub enum Runner<'a> {
    /// The process that planned them.
    Itself,
    /// Snakemake or another scheduler, through this program.
    Scheduler(&'a Path),
}

impl Runner<'_> {
    /// What the plan's files are listed as, among the folder's output.
    const fn kind(self) -> &'static str {
        match self {
            Self::Itself => "work",
            Self::Scheduler(_) => "tasks",
        }
    }
}

/// Removes the marks and the work files of whatever plan is in a folder.
fn discard_work(folder: &Path) {
    for inner in [SNAKEMAKE_MARKS, DONE, FILES].map(|name| folder.join(name)) {
        for name in names_in(&inner).unwrap_or_default().iter().filter(|it| is_work_name(it)) {
            // One that stays is found out by its fingerprint, or by a task that lacks it.
            let _ = fs::remove_file(inner.join(name));
        }
        let _ = fs::remove_dir(inner);
    }
}

/// Whether a task, or its file, can have this name.
fn is_work_name(name: &str) -> bool {
    let stem = name.split(['.', '-']).next().unwrap_or(name);
    let rest = name.split(UNFINISHED).next().unwrap_or(name)[stem.len()..].trim_end_matches("-on");
    (stem == DRAFT || schedule::Work::NAMES.contains(&stem))
        && rest.chars().all(|it| it.is_ascii_digit() || ".-".contains(it))
}

impl Workflow {
    /// Puts a plan into a folder. If that has the same plan already, its work is kept.
    pub fn create(
        output: &OutputFolder,
        plan: Schedule,
        tables: &Path,
        runner: Runner<'_>,
    ) -> Result<Self> {
        let (folder, fingerprint) = (output.path(), plan.fingerprint());
        let tables = std::path::absolute(tables).map_err(Error::io("find", tables))?;
        let earlier = Self::stored(folder).ok();
        // A finished plan's marks say nothing about another tables folder.
        let is_resumed = earlier.as_ref().is_some_and(|it| {
            it.fingerprint == fingerprint && (it.tables == tables || !is_finished(folder, &plan))
        });
        if !is_resumed && !output.is_forced() {
            Self::refuse_other_work(folder, earlier.is_some())?;
        }

        let (program, mut files) = match runner {
            Runner::Itself => (PathBuf::new(), Vec::new()),
            Runner::Scheduler(program) => {
                (program.into(), SNAKEMAKE_FILES.map(|(it, text)| (it.into(), text.into())).into())
            }
        };
        let stored = serde_json::to_string(&Stored { program, tables, fingerprint, plan });
        files.push((PLAN.into(), stored.map_err(|error| Error::bad_input(error.to_string()))?));
        output.replace(runner.kind(), &files)?;
        if !is_resumed {
            discard_work(folder);
            output.remove(RESULT)?;
        }
        for inner in [FILES, DONE].map(|name| folder.join(name)) {
            fs::create_dir_all(&inner).map_err(Error::io("create the folder", &inner))?;
        }
        Self::open(folder)
    }

    /// Another plan may have hours of work behind it, and a file with a task's name is no mark.
    fn refuse_other_work(folder: &Path, has_plan: bool) -> Result<()> {
        if has_plan {
            let folder = folder.display();
            return Err(Error::bad_input(format!("{folder} holds other work; name a new folder")));
        }
        for inner in [SNAKEMAKE_MARKS, DONE, FILES].map(|name| folder.join(name)) {
            if let Some(name) = names_in(&inner).into_iter().flatten().find(|it| is_work_name(it)) {
                return Err(Error::InTheWay { path: inner.join(name) });
            }
        }
        Ok(())
    }

    /// Keeps what the last task has found, as a file for the user.
    pub fn keep_result(&self, name: &str, text: String) -> Result<()> {
        OutputFolder::from(&self.folder).replace(RESULT, &[(name.into(), text)])
    }

    /// Makes the last task due again, as what it made or found is gone. So are the tasks whose
    /// files it would lack.
    pub fn reopen(&self) -> Result<()> {
        self.unmark_back_from((self.plan.phases.len() - 1, 0));
        OutputFolder::from(&self.folder).remove(RESULT)
    }

    fn stored(folder: &Path) -> Result<Stored> {
        let path = folder.join(PLAN);
        let text = fs::read(&path).map_err(Error::io("read", &path))?;
        let stored = serde_json::from_slice(&text).ok();
        (stored.filter(|it: &Stored| it.fingerprint == it.plan.fingerprint())).ok_or_else(|| {
            Error::NotReady(format!(
                "{} is damaged, or of another release; plan again, by force or in an empty folder",
                path.display()
            ))
        })
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let Stored { tables, fingerprint, plan, .. } = Self::stored(folder)?;
        if plan.version != schedule::this_version() {
            return Err(Error::NotReady(format!(
                "the tasks in {} were planned by flipzuma {}, and this is {}",
                folder.display(),
                plan.version,
                schedule::this_version()
            )));
        }
        Ok(Self { folder: folder.into(), tables, plan, fingerprint })
    }

    pub fn is_finished(&self) -> bool {
        is_finished(&self.folder, &self.plan)
    }

    /// Snakemake's mark goes first, as it never runs a task whose own mark is there.
    fn unmark(&self, id: &str) {
        for marks in [SNAKEMAKE_MARKS, DONE] {
            // It may never have been there.
            let _ = fs::remove_file(self.folder.join(marks).join(id));
        }
    }

    fn done(&self) -> Result<HashSet<String>> {
        Ok(names_in(&self.folder.join(DONE))?.into_iter().collect())
    }

    /// A shared file system's listing can be stale, so this asks for the mark itself. If Snakemake
    /// has seen the task end, the mark gets as long to show as Snakemake gives its own.
    fn is_done_after_all(&self, id: &str, monitor: Monitor<'_>) -> bool {
        let open = |marks: &str| fs::File::open(self.folder.join(marks).join(id));
        let patience = open(SNAKEMAKE_MARKS)
            .and_then(|it| it.metadata()?.modified())
            .map_or(Duration::ZERO, |ended| {
                LATENCY.saturating_sub(ended.elapsed().unwrap_or_default())
            });
        let started = Instant::now();
        while open(DONE).is_err() {
            if started.elapsed() >= patience || monitor.check().is_err() {
                return false;
            }
            std::thread::sleep(Duration::from_millis(250));
        }
        true
    }

    fn path_of(&self, (phase, part): FileName) -> PathBuf {
        self.folder.join(FILES).join(self.plan.phases[phase].name(part))
    }

    /// The size of the work files.
    pub fn bytes(&self) -> u64 {
        let files = fs::read_dir(self.folder.join(FILES)).into_iter().flatten().flatten();
        files.filter_map(|file| file.metadata().ok()).map(|it| it.len()).sum()
    }

    /// Does each subtask of a task and marks it, unless it is done. Says whether this run did it.
    pub fn run(
        &self,
        id: &str,
        monitor: Monitor<'_>,
        work: impl FnMut(&Subtask<'_>) -> Result<()>,
    ) -> Result<bool> {
        let started = Instant::now();
        let was_due = self.run_unmarked(id, monitor, work)?;
        if was_due {
            let seconds = started.elapsed().as_secs_f64();
            write_whole(&self.folder.join(DONE).join(id), format!("{seconds:.3}\n"))?;
        }
        self.clear_up().map(|()| was_due)
    }

    /// The same, but the task stays due, and its files stay.
    pub fn run_unmarked(
        &self,
        id: &str,
        monitor: Monitor<'_>,
        mut work: impl FnMut(&Subtask<'_>) -> Result<()>,
    ) -> Result<bool> {
        let place = |wave: &Wave| wave.ids.iter().position(|it| it == id);
        let found = self.plan.waves.iter().find_map(|wave| Some((wave, place(wave)?)));
        let (wave, part) =
            found.ok_or_else(|| Error::bad_input(format!("the plan has no task {id:?}")))?;
        let done = self.done()?;
        if done.contains(id) {
            return Ok(false);
        } else if let Some(waiting) = self
            .plan
            .needs(wave)
            .find(|&need| !done.contains(need) && !self.is_done_after_all(need, monitor))
        {
            // Snakemake would otherwise never run it again.
            monitor.check()?;
            let _ = fs::remove_file(self.folder.join(SNAKEMAKE_MARKS).join(waiting));
            return Err(Error::NotReady(format!("task {id} needs {waiting}, which is not done")));
        }
        // Finished work leaves this folder empty, and people delete it.
        let files = self.folder.join(FILES);
        fs::create_dir_all(&files).map_err(Error::io("create the folder", &files))?;
        for phase in wave.phases.clone() {
            let subtask = Subtask::new(self, (phase, part), monitor);
            match (work(&subtask), subtask.unreadable()) {
                (Ok(()), _) => {}
                // Another run of this task has finished, and cleared its files away.
                (Err(_), _) if self.folder.join(DONE).join(id).exists() => return Ok(false),
                (Err(error), Some(file)) => return Err(self.ask_again_for(file, &error)),
                (Err(error), None) => return Err(error),
            }
        }
        Ok(true)
    }

    fn ask_again_for(&self, file: FileName, cause: &Error) -> Error {
        let ids = self.unmark_back_from(file).join(" ");
        Error::NotReady(format!(
            "{cause}. Run the build or the workflow again, or these tasks: {ids}"
        ))
    }

    /// Takes the mark from a file's task, and from those whose files that one needs and are gone.
    fn unmark_back_from(&self, file: FileName) -> Vec<&str> {
        let (mut lost, mut again) = (vec![file], BTreeSet::new());
        while let Some((phase, part)) = lost.pop() {
            let wave = self.plan.wave_of(phase);
            if again.insert((wave.phases.start, part, &wave.ids[part])) {
                let read = wave.phases.clone().flat_map(|phase| &self.plan.phases[phase].reads);
                let files = read
                    .flat_map(|&it| (0..self.plan.phases[it].parts).map(move |part| (it, part)));
                lost.extend(files.filter(|&file| !self.path_of(file).exists()));
            }
        }
        let ids: Vec<&str> = again.into_iter().map(|(_, _, id)| id.as_str()).collect();
        ids.iter().for_each(|id| self.unmark(id));
        ids
    }

    /// Deletes the files whose readers are all done, and what killed runs of a done task have left.
    fn clear_up(&self) -> Result<()> {
        let (plan, done) = (&self.plan, self.done()?);
        let is_done = |phase: usize| plan.wave_of(phase).ids.iter().all(|id| done.contains(id));
        // The parts of a proof are small, and stay true of the bytes that they were made from.
        let is_proof = |phase: &schedule::Phase| matches!(phase.work, schedule::Work::Prove { .. });
        let mut is_needed: Vec<bool> = plan.phases.iter().map(is_proof).collect();
        for (_, reader) in plan.phases.iter().enumerate().filter(|&(phase, _)| !is_done(phase)) {
            reader.reads.iter().for_each(|&phase| is_needed[phase] = true);
        }
        let (mut unneeded, mut finished) = (HashSet::new(), HashSet::new());
        for (number, phase) in plan.phases.iter().enumerate() {
            for (part, id) in plan.wave_of(number).ids.iter().enumerate() {
                unneeded.extend((!is_needed[number]).then(|| phase.name(part)));
                finished.extend(done.contains(id).then(|| phase.name(part)));
            }
        }
        unneeded.extend(is_done(plan.phases.len() - 1).then(|| DRAFT.into()));
        for name in names_in(&self.folder.join(FILES))? {
            let is_litter = match name.split_once(UNFINISHED) {
                Some((name, _)) => finished.contains(name),
                None => unneeded.contains(&name),
            };
            if is_litter {
                // Another task may be clearing up too.
                let _ = fs::remove_file(self.folder.join(FILES).join(name));
            }
        }
        Ok(())
    }
}
