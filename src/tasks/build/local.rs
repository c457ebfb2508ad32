//! Runs a build's tasks in this process, for a table that does not fit in memory.

use super::planning::{Machines, Order, plan};
use super::solve::slices_of;
use super::{read_page, work_on_layer};
use crate::error::{Error, Result};
use crate::support::monitor::Monitor;
use crate::support::parallel::in_order;
use crate::support::threads::on_own_threads;
use crate::tasks::workflow::schedule::{Schedule, Work};
use crate::tasks::workflow::{Runner, Scratch, Subtask, Workflow};
use crate::zuma::generate::enumerate::Sink;
use crate::zuma::generate::unit::Unit;
use crate::zuma::index::page::Page;
use crate::zuma::index::width::Width;
use rayon::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Local<'a> {
    folder: &'a Scratch,
    pub plan: Schedule,
    /// How many tasks the memory holds at a time.
    pub threads: usize,
}

impl<'a> Local<'a> {
    /// Plans for `memory` in all, unless the folder has a plan that fits it, from an interrupted run.
    pub fn new(order: Order, folder: &'a Scratch, memory: u64) -> Result<Self> {
        let fitting =
            |each: u64| ((memory / each.max(1)) as usize).clamp(1, rayon::current_num_threads());
        let jobs = fitting(order.least_memory());
        let fresh = plan(order, Machines::One, jobs, memory / jobs as u64)?;
        let serves = |old: &Schedule| {
            (&old.table, old.rule, old.is_wide) == (&fresh.table, fresh.rule, fresh.is_wide)
                && old.resources.memory <= memory
        };
        let old = unfinished_plan(&folder.path).filter(serves);
        let plan = old.unwrap_or(fresh);
        Ok(Self { folder, threads: fitting(plan.resources.memory), plan })
    }

    /// Runs the tasks, with `last` as the work of the last one. The caller clears their folder.
    pub fn run(
        self,
        monitor: Monitor<'_>,
        mut last: impl FnMut(&Subtask<'_>) -> Result<()> + Send,
    ) -> Result<()> {
        let folder = &self.folder.path;
        if unfinished_plan(folder).is_none_or(|old| old != self.plan) {
            self.folder.clear()?;
        }
        let workflow = Workflow::create(&folder.into(), self.plan, folder, Runner::Itself)?;
        let mut causes = Vec::new();
        loop {
            // The tasks that make a damaged file are due again by now. The same cause twice is no accident.
            match on_own_threads(self.threads, || run_all(&workflow, monitor, &mut last)) {
                Err(Error::NotReady(cause)) if !causes.contains(&cause) => causes.push(cause),
                result => return result,
            }
        }
    }
}

/// A finished plan has no work files left to resume from.
fn unfinished_plan(folder: &Path) -> Option<Schedule> {
    Workflow::open(folder).ok().filter(|old| !old.is_finished()).map(|old| old.plan)
}

fn run_all(
    workflow: &Workflow,
    monitor: Monitor<'_>,
    last: &mut impl FnMut(&Subtask<'_>) -> Result<()>,
) -> Result<()> {
    let (plan, done) = (&workflow.plan, AtomicU64::new(0));
    let Some((ending, waves)) = plan.waves.split_last() else { return Ok(()) };
    for wave in waves {
        wave.ids.par_iter().with_max_len(1).try_for_each(|id| {
            workflow.run(id, monitor, work_on_layer)?;
            let done = done.fetch_add(wave.milliseconds, Relaxed) + wave.milliseconds;
            monitor.advance(done as f64 / plan.milliseconds().max(1) as f64)
        })?;
    }
    // What the last task makes does not outlast this run, so the next would have to do it again.
    let taken = || {
        Error::NotReady(format!(
            "another program has run the tasks in {}; try again",
            workflow.folder.display()
        ))
    };
    workflow.run_unmarked(&ending.ids[0], monitor, last)?.then_some(()).ok_or_else(taken)
}

/// The last task's work: to hand the units of the last stage to a sink, as the enumerator would
/// have. If it is run again after a failure, it goes on from the first unit that the sink lacks.
pub fn feed<const W: usize>(sink: &impl Sink<W>) -> impl FnMut(&Subtask<'_>) -> Result<()> {
    let mut accepted = 0;
    move |subtask| feed_from(subtask, sink, &mut accepted)
}

fn feed_from<const W: usize>(
    subtask: &Subtask<'_>,
    sink: &impl Sink<W>,
    accepted: &mut usize,
) -> Result<()> {
    let (width, phases, mut known) = (Width::of_words(W), &subtask.phase().reads, *accepted);
    for (sweeps_before, &phase) in phases.iter().enumerate() {
        let Work::Solve(sweep) = subtask.plan().phases[phase].work else { continue };
        for (part, solved) in subtask.inputs(phase).enumerate() {
            let solved = solved?;
            let prepare = |scratch: &mut _, slice: usize| {
                let (unit, mut words) = (Unit { runs: sweep.layer.runs, slice }, Vec::new());
                let first_from = |key: u64| {
                    key.checked_sub(1)
                        .and_then(|it| solved.reader.block_of(it))
                        .map_or(0, |it| it + 1)
                };
                for block in
                    first_from(unit.keys(width).start.0)..first_from(unit.keys(width).end.0)
                {
                    words.extend(read_page::<W>(&solved, block)?.into_words());
                }
                sink.prepare(scratch, unit, Page::from_words(words))
            };
            let slices = slices_of(width, sweep, part, subtask.plan().phases[phase].parts);
            let skipped = known.min(slices.len());
            known -= skipped;
            let done = sweeps_before as f64 / phases.len() as f64;
            in_order(
                slices.start + skipped..slices.end,
                || sink.scratch(),
                prepare,
                |_, prepared| sink.accept(prepared?, done).map(|()| *accepted += 1),
            )?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hooks::AllPlans;
    use crate::support::simd::InstructionSet;
    use crate::zuma::generate::enumerate::Enumerator;
    use crate::zuma::{Limits, Rule};

    #[test]
    fn a_finished_plan_in_the_folder_is_run_afresh() {
        let (order, folder) =
            (Order::table(Limits::new(8, 3).unwrap()), tempfile::tempdir().unwrap());
        let work = Scratch::claim(&folder.path().join("work"));
        let local = || Local::new(order, &work, 1 << 30).unwrap();
        local().run(Monitor::default(), |_| Ok(())).unwrap();
        let old = Workflow::open(&folder.path().join("work")).unwrap();
        old.run(&old.plan.waves.last().unwrap().ids[0], Monitor::default(), |_| Ok(())).unwrap();
        let fed = AllPlans::default();
        local().run(Monitor::default(), feed(&fed)).unwrap();
        assert!(!fed.words().is_empty());
    }

    #[test]
    fn one_run_mends_damaged_work_files_and_feeds_each_unit_once() {
        let (limits, instructions) = (Limits::new(14, 5).unwrap(), InstructionSet::best());
        let (direct, fed, folder) =
            (AllPlans::default(), AllPlans::default(), tempfile::tempdir().unwrap());
        Enumerator { limits, rule: Rule::Exact, instructions, memory: 1 << 30 }
            .run(&direct)
            .unwrap();
        let work = Scratch::claim(&folder.path().join("work"));
        let (mut feed, mut attempts) = (feed(&fed), 0);
        let last = |subtask: &Subtask<'_>| {
            attempts += 1;
            if let Some(name) = ["solve-19-8", "solve-19-4"].get(attempts - 1) {
                let files =
                    std::fs::read_dir(work.path.join("files")).unwrap().map(|it| it.unwrap());
                let mut named =
                    files.filter(|it| it.file_name().to_str().unwrap().starts_with(name));
                std::fs::write(named.next().unwrap().path(), "damaged").unwrap();
            }
            feed(subtask)
        };
        Local::new(Order::table(limits), &work, 1 << 30)
            .unwrap()
            .run(Monitor::default(), last)
            .unwrap();
        assert!(attempts == 3 && fed.words() == direct.words());
    }

    #[test]
    fn two_runs_never_share_a_folder() {
        let (order, folder) =
            (Order::table(Limits::new(8, 3).unwrap()), tempfile::tempdir().unwrap());
        let claim = || Scratch::claim(&folder.path().join("work"));
        let (first, fed) = (claim(), AllPlans::default());
        let last = |subtask: &Subtask<'_>| {
            let second = claim();
            Local::new(order, &second, 1 << 30)?.run(Monitor::default(), |_| Ok(()))?;
            second.clear()?;
            feed(&fed)(subtask)
        };
        Local::new(order, &first, 1 << 30).unwrap().run(Monitor::default(), last).unwrap();
        assert!(!fed.words().is_empty());
    }

    #[test]
    fn a_sink_is_fed_what_the_enumerator_gives_it_under_every_rule() {
        let (limits, instructions) = (Limits::new(14, 5).unwrap(), InstructionSet::best());
        for rule in Rule::PRUNING {
            let (direct, fed, folder) =
                (AllPlans::default(), AllPlans::default(), tempfile::tempdir().unwrap());
            Enumerator { limits, rule, instructions, memory: 1 << 30 }.run(&direct).unwrap();
            let work = Scratch::claim(&folder.path().join("work"));
            let tasks = Local::new(Order { limits, rule, width: Width::Narrow }, &work, 1 << 30);
            tasks.unwrap().run(Monitor::default(), feed(&fed)).unwrap();
            assert!(direct.words().len() > 1000 && fed.words() == direct.words(), "{rule}");
        }
    }
}
