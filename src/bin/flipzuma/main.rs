//! The `flipzuma` command: arguments and printing, on the library's public API alone.

mod advice;
mod args;
mod commands;
mod console;
mod output;
mod status;

use args::Cli;
use clap::Parser;
use console::Console;
use status::{Status, Stop};
use std::io::ErrorKind;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let console = Console { quiet: common.quiet };
    let status = match commands::run(command, &common, console) {
        Ok(status) => status,
        Err(Stop::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Status::Done,
        Err(Stop::Output(error)) => {
            console.error(format_args!("cannot write the output: {error}"));
            Status::BadTable
        }
        Err(Stop::Failed(error)) => console.failure(&error),
    };
    ExitCode::from(status as u8)
}
