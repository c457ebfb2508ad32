//! One module for each command, or for a few that belong together.

mod audit;
mod build;
mod export;
mod judge;
mod query;
mod stats;
mod tables;

use crate::args::{Cli, Command, Common};
use crate::console::Console;
use crate::status::{Status, Stop};
use clap::CommandFactory;
use flipzuma::{Limit, Tablebase};
use std::io::{self, Write};

pub fn run(command: Command, common: &Common, console: Console) -> Result<Status, Stop> {
    if let Some(threads) = common.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| {
            Limit::Memory.passed(format_args!("cannot start {threads} threads: {error}"))
        })?;
    }
    let (folder, open) = (&*common.tables, || Tablebase::open(&common.tables));
    match command {
        Command::Analyze { report, memory } => {
            build::analyze(folder, report, memory.memory, console)
        }
        Command::Build { game, limits, memory, force } => {
            build::build(folder, game, limits.scope(), memory.memory, force, console)
        }
        Command::Report(report) => {
            build::report(&open()?, report.limits.scope(), report.out, console)
        }
        Command::Query(query) => query::run(open()?, query, console),
        Command::Stats { game, limits, output } => {
            stats::run(&open()?, game, limits.scope(), output.format)
        }
        Command::Audit { rule, limits, output } => {
            audit::run(&open()?, rule, limits.scope(), output.format, console)
        }
        Command::Info(output) => tables::info(&open()?, output.format, console),
        Command::Verify(verify) => tables::verify(&open()?, verify.depth(), console),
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
