//! `tasks plan` and `tasks run`.

use super::tables::print_verification;
use crate::args::{Format, PlanArgs, TasksCommand};
use crate::context::Context;
use crate::output::table;
use crate::status::{Status, Stop};
use bytesize::ByteSize;
use flipzuma::analysis::Depth;
use flipzuma::numbers::counted;
use flipzuma::tasks::{Planner, Task, TaskOutcome, Tasks};
use flipzuma::{Monitor, Scope, TableName};
use indicatif::HumanDuration;
use serde::Serialize;
use std::path::Path;
use std::time::Duration;

pub fn run(context: &Context, command: TasksCommand) -> Result<Status, Stop> {
    match command {
        TasksCommand::Plan(args) => plan(context, &args)?,
        TasksCommand::Run { id, work } => run_one(context, &id, &work)?,
    }
    Ok(Status::Done)
}

fn plan(context: &Context, args: &PlanArgs) -> Result<(), Stop> {
    let scope = Scope::default().max_board(args.max_board).max_hand(args.max_hand);
    let folder = if args.proof { context.folder_to_read() } else { context.folder_to_write() };
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let planner = Planner::new(args.overwrite.folder(&args.work), folder.path())
        .jobs(args.jobs.map_or_else(cores, usize::from))
        .threads(context.threads().map_or(1, usize::from))
        .memory(args.memory)
        .program(std::env::current_exe().unwrap_or_else(|_| "flipzuma".into()));
    let tasks = match (!args.proof).then(|| scope.zuma_table()).transpose()? {
        Some(TableName::Zuma(limits)) => planner.build(limits)?,
        _ => planner.proof(scope)?,
    };
    let list = tasks.list();
    context.console.note(format_args!(
        "{}: they expect up to {} of disk, {} of memory each, and {} of processor time in all",
        counted(list.len(), "task"),
        ByteSize(tasks.disk()),
        ByteSize(list.iter().map(|task| task.memory).max().unwrap_or(0)),
        HumanDuration(Duration::from_secs_f64(list.iter().map(|task| task.seconds).sum()))
    ));
    let (together, alone) = (tasks.time_on_a_cluster(), tasks.time_on_one_machine(cores()));
    context.console.note(format_args!(
        "on a cluster that is about {}, with a scheduler's delays",
        HumanDuration(together)
    ));
    if alone < together {
        let command = if args.proof { "verify --deep --exhaustive" } else { "build" };
        let alone = HumanDuration(alone.max(Duration::from_secs(1)));
        context.console.note(format_args!("one machine would be faster: `{command}` takes about {alone} here, if it fits in memory"));
    }
    if let Some(free) = fs4::available_space(&args.work).ok().filter(|&free| free < tasks.disk()) {
        context.console.warn(format_args!(
            "{} has only {} free",
            args.work.display(),
            ByteSize(free)
        ));
    }
    match args.output.format {
        Format::Jsonl => table::print(Format::Jsonl, &list)?,
        format => table::print(
            format,
            &list.iter().map(|it| FlatTask::of(it, format)).collect::<Vec<_>>(),
        )?,
    }
    context.console.note(format_args!(
        "to run them, go to {} and call `snakemake --cores N`",
        args.work.display()
    ));
    Ok(())
}

#[derive(Serialize)]
struct FlatTask<'a> {
    id: &'a str,
    needs: String,
    threads: usize,
    memory: u64,
    seconds: f64,
}

impl<'a> FlatTask<'a> {
    /// A person is spared the hundreds of needs that a task can have.
    fn of(task: &'a Task, format: Format) -> Self {
        let needs = match &task.needs[..] {
            [earlier @ .., last] if format == Format::Text && earlier.len() > 1 => {
                format!("{last} and {} more", earlier.len())
            }
            all => all.join(" "),
        };
        Self {
            id: &task.id,
            needs,
            threads: task.threads,
            memory: task.memory,
            seconds: task.seconds,
        }
    }
}

fn run_one(context: &Context, id: &str, work: &Path) -> Result<(), Stop> {
    let mut tasks = Tasks::open(work)?;
    if let Some(folder) = context.named_folder() {
        tasks = tasks.with_tables(folder);
    }
    match tasks.run(id, Monitor::default())? {
        TaskOutcome::DoneAlready => context.console.note(format_args!("{id} is done already")),
        TaskOutcome::Built(path) => context.console.note(format_args!("wrote {}", path.display())),
        TaskOutcome::Proved(verification) => print_verification(&verification, Depth::Exhaustive)?,
        _ => {}
    }
    Ok(())
}
