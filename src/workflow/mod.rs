//! Work that is cut into tasks over a shared folder. It has no scheduler, and takes no lock.
//!
//! A task publishes each file by renaming it, and then leaves a mark. Whatever it writes depends
//! on the plan alone, so one that runs twice only writes the same again. `docs/cluster.md` has the
//! folder's contents.

pub mod plan;
mod step;

pub use step::{Input, Step};

use crate::error::{Error, Result};
use crate::format::unique_id;
use crate::monitor::Monitor;
use plan::{Plan, Wave};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

const PLAN: &str = "plan.json";
const FILES: &str = "files";
/// The one file that several tasks write to.
const DRAFT: &str = "draft";
const DONE: &str = "done";
/// Snakemake deletes its marks when it doubts them, so it has its own.
const SNAKEMAKE_MARKS: &str = "marks";

/// The plan as it is kept, with what may change between one planning and the next.
#[derive(Serialize, Deserialize)]
struct Stored {
    program: PathBuf,
    tables: PathBuf,
    fingerprint: String,
    plan: Plan,
}

pub struct Workflow {
    pub folder: PathBuf,
    /// The tables folder that was planned for.
    pub tables: PathBuf,
    pub plan: Plan,
    fingerprint: String,
}

/// A phase, and one of its parts.
type FileName = (usize, usize);

/// Writes a small file so that nobody ever sees a part of it.
pub fn publish(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let unfinished = path.with_file_name(format!(".{}", unique_id()));
    let written = fs::write(&unfinished, contents).and_then(|()| fs::rename(&unfinished, path));
    written.map_err(Error::io("write", path))
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).map_err(Error::io("list", folder))?;
    Ok(entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect())
}

fn is_finished(folder: &Path, plan: &Plan) -> bool {
    let mut last = plan.waves.last().into_iter().flat_map(|wave| &wave.ids);
    last.all(|id| folder.join(DONE).join(id).exists())
}

impl Workflow {
    /// Puts a plan into a folder that is empty, or that has the same one already.
    pub fn create(folder: &Path, plan: Plan, tables: &Path, program: &Path) -> Result<Self> {
        let fingerprint = plan.fingerprint();
        let tables = std::path::absolute(tables).map_err(Error::io("find", tables))?;
        fs::create_dir_all(folder).map_err(Error::io("create the folder", folder))?;
        let is_free = match Self::stored(folder) {
            // A finished plan's marks say nothing about another tables folder.
            Ok(stored) => {
                stored.fingerprint == fingerprint
                    && (stored.tables == tables || !is_finished(folder, &plan))
            }
            Err(_) => names_in(folder)?.iter().all(|name| name.starts_with('.')),
        };
        if !is_free {
            let folder = folder.display();
            return Err(Error::bad_input(format!(
                "{folder} holds other work; name an empty folder"
            )));
        }

        let stored = Stored { program: program.into(), tables, fingerprint, plan };
        let text =
            serde_json::to_vec(&stored).map_err(|error| Error::bad_input(error.to_string()))?;
        publish(&folder.join(PLAN), text)?;
        for inner in [FILES, DONE].map(|name| folder.join(name)) {
            fs::create_dir_all(&inner).map_err(Error::io("create the folder", &inner))?;
        }
        Self::open(folder)
    }

    /// Adds what Snakemake needs. These files are the same for every plan.
    pub fn add_snakefile(&self) -> Result<()> {
        let profile = self.folder.join("profiles").join("default");
        fs::create_dir_all(&profile).map_err(Error::io("create the folder", &profile))?;
        publish(&profile.join("config.yaml"), include_str!("config.yaml"))?;
        publish(&self.folder.join("Snakefile"), include_str!("Snakefile"))
    }

    fn stored(folder: &Path) -> Result<Stored> {
        let path = folder.join(PLAN);
        let text = fs::read(&path).map_err(Error::io("read", &path))?;
        let stored = serde_json::from_slice(&text).ok();
        (stored.filter(|it: &Stored| it.fingerprint == it.plan.fingerprint())).ok_or_else(|| {
            Error::NotReady(format!(
                "{} is damaged; plan again, in an empty folder",
                path.display()
            ))
        })
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let Stored { tables, fingerprint, plan, .. } = Self::stored(folder)?;
        if plan.version != plan::this_version() {
            return Err(Error::NotReady(format!(
                "the tasks in {} were planned by flipzuma {}, and this is {}",
                folder.display(),
                plan.version,
                plan::this_version()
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

    fn path_of(&self, (phase, part): FileName) -> PathBuf {
        self.folder.join(FILES).join(self.plan.phases[phase].name(part))
    }

    /// The size of the work files.
    pub fn bytes(&self) -> u64 {
        let files = fs::read_dir(self.folder.join(FILES)).into_iter().flatten().flatten();
        files.filter_map(|file| file.metadata().ok()).map(|it| it.len()).sum()
    }

    /// Does each step of a task and marks it, unless it is done. Says whether this run did it.
    pub fn run(
        &self,
        id: &str,
        monitor: Monitor<'_>,
        work: impl FnMut(&Step<'_>) -> Result<()>,
    ) -> Result<bool> {
        let started = Instant::now();
        let was_due = self.run_unmarked(id, monitor, work)?;
        if was_due {
            let seconds = started.elapsed().as_secs_f64();
            publish(&self.folder.join(DONE).join(id), format!("{seconds:.3}\n"))?;
        }
        self.clear_up().map(|()| was_due)
    }

    /// The same, but the task stays due, and its files stay.
    pub fn run_unmarked(
        &self,
        id: &str,
        monitor: Monitor<'_>,
        mut work: impl FnMut(&Step<'_>) -> Result<()>,
    ) -> Result<bool> {
        let place = |wave: &Wave| wave.ids.iter().position(|it| it == id);
        let found = self.plan.waves.iter().find_map(|wave| Some((wave, place(wave)?)));
        let (wave, part) =
            found.ok_or_else(|| Error::bad_input(format!("the plan has no task {id:?}")))?;
        let done = self.done()?;
        if done.contains(id) {
            return Ok(false);
        } else if let Some(waiting) = self.plan.needs(wave).find(|&need| !done.contains(need)) {
            // Snakemake would otherwise never run it again.
            let _ = fs::remove_file(self.folder.join(SNAKEMAKE_MARKS).join(waiting));
            return Err(Error::NotReady(format!("task {id} needs {waiting}, which is not done")));
        }
        for phase in wave.phases.clone() {
            let step = Step::new(self, (phase, part), monitor);
            match (work(&step), step.unreadable()) {
                (Ok(()), _) => {}
                // Another run of this task has finished, and cleared its files away.
                (Err(_), _) if self.folder.join(DONE).join(id).exists() => return Ok(false),
                (Err(error), Some(file)) => return Err(self.ask_again_for(file, &error)),
                (Err(error), None) => return Err(error),
            }
        }
        Ok(true)
    }

    /// Takes the mark from a file's task, and from those whose files that one needs and are gone.
    fn ask_again_for(&self, file: FileName, cause: &Error) -> Error {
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
        Error::NotReady(format!(
            "{cause}. Run the build or the workflow again, or these tasks: {}",
            ids.join(" ")
        ))
    }

    /// Deletes the files whose readers are all done, and what killed runs of a done task have left.
    fn clear_up(&self) -> Result<()> {
        let (plan, done) = (&self.plan, self.done()?);
        let is_done = |phase: usize| plan.wave_of(phase).ids.iter().all(|id| done.contains(id));
        let mut is_needed = vec![false; plan.phases.len()];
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
            let is_litter = match name.split_once(step::UNFINISHED) {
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
