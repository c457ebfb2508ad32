//! One module for each command, or for a few that belong together.

mod audit;
mod build;
mod export;
mod hands;
mod judge;
mod puzzle;
mod query;
mod replay;
mod serve;
mod stats;
mod suite;
mod tables;
mod tasks;

use crate::args::{Cli, Command};
use crate::context::Context;
use crate::status::{Status, Stop};
use clap::CommandFactory;
use flipzuma::Game;
use flipzuma::TablesFolder;
use std::io::{self, Write};

pub fn run(command: Command, context: &Context) -> Result<Status, Stop> {
    flipzuma::check_instruction_set()?;
    let console = context.console;
    if !matches!(
        command,
        Command::Query(_)
            | Command::Replay(_)
            | Command::Hands { .. }
            | Command::Stats(_)
            | Command::Info(_)
            | Command::Completions { .. }
    ) {
        context.start_threads(usize::MAX)?;
    }
    match command {
        Command::Analyze { report, memory } => build::analyze(context, &report, memory.memory),
        Command::Build { game, limits, memory, force, user } => {
            let folder = if user { TablesFolder::user()? } else { context.folder_to_write() };
            build::build(&folder, game, limits.scope(), memory.memory, force, console)
        }
        Command::Tasks(command) => tasks::run(context, command),
        Command::Report { game, report } => build::report(context, game, &report),
        Command::Query(query) => query::run(context, query),
        Command::Stats(stats) => stats::run(context, &stats),
        Command::Audit { rule, limits, output } => {
            let tables = context.tables_for(&[Game::Zuma], limits.scope())?;
            audit::run(&tables, rule, limits.scope(), output.format, console)
        }
        Command::Replay(replay) => replay::run(context, replay),
        Command::Hands { board, max_hand, output } => {
            hands::run(context, &board, max_hand, output.format)
        }
        Command::Info(output) => tables::info(&context.tables()?, output.format, console),
        Command::Verify(verify) => tables::verify(context, &verify),
        Command::Export(export) => export::run(context, &export),
        Command::Puzzle(puzzle) => puzzle::run(context, &puzzle),
        Command::Judge(judge) => judge::run(context, judge),
        Command::Suite(suite) => suite::run(context, suite),
        Command::Serve(serve) => serve::run(context, &serve),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "flipzuma", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}
