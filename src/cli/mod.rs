//! The command line. Nothing else in the crate prints.

mod answers;
mod args;
mod asker;
mod audit;
mod build;
mod console;
mod drawing;
mod export;
mod grid;
mod judge;
mod query;
mod stats;
mod tables;

use crate::Error;
use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use console::Console;
use std::io::{self, Write};
use std::process::ExitCode;

/// The exit status. Where several apply, the highest is returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    Disagreed = 1,
    BadInput = 2,
    BadTable = 3,
}

impl Status {
    fn of(error: &Error) -> Self {
        match error {
            Error::BadInput { .. } | Error::OutOfRange(_) => Self::BadInput,
            _ => Self::BadTable,
        }
    }
}

/// Why a command ends early.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Failed(#[from] Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs the command in this process's arguments.
pub fn run() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let console = Console { quiet: common.quiet };
    let status = match dispatch(command, &common, console) {
        Ok(status) => status,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        Err(stop) => {
            console.error(&stop);
            if let Stop::Failed(error) = stop { Status::of(&error) } else { Status::BadTable }
        }
    };
    ExitCode::from(status as u8)
}

fn dispatch(command: Command, common: &args::Common, console: Console) -> Result<Status, Stop> {
    if let Some(threads) = common.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| {
            Error::OutOfRange(format!("cannot start {threads} threads: {error}"))
        })?;
    }
    let (folder, open) = (&*common.tables, || crate::Tablebase::open(&common.tables));
    match command {
        Command::Analyze { report, memory } => {
            build::analyze(folder, report, memory.memory, console)
        }
        Command::Build { game, limits, memory, force } => {
            build::build(folder, game, limits, memory.memory, force, console)
        }
        Command::Report(report) => build::report(&open()?, report, console),
        Command::Query(query) => query::run(open()?, query, console),
        Command::Stats { game, limits, output } => {
            stats::run(&open()?, game, limits, output.format)
        }
        Command::Audit { rule, limits, output } => {
            audit::run(&open()?, rule, limits, output.format, console)
        }
        Command::Info(output) => tables::info(&open()?, output.format, console),
        Command::Verify { deep, exhaustive, seed } => tables::verify(
            &open()?,
            deep.then_some(crate::analysis::verify::Effort { exhaustive, seed }),
            console,
        ),
        Command::Export(export) => export::run(&open()?, &export, console),
        Command::Judge(judge) => judge::run(&open()?, judge, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "flipzuma", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}
