//! The `flipzuma` command: arguments and printing, on the library's public API alone.
//!
//! `args` parses the command line, and a module of `commands` calls the library. Results go through
//! `output`, and progress through `console`. The library's errors are data, which `advice` words as
//! commands to run, and `status` turns into an exit status.

mod advice;
mod args;
mod building;
mod commands;
mod console;
mod context;
#[cfg(unix)]
mod memory;
mod output;
mod reading;
mod status;

use args::Cli;
use context::Context;
use status::{Status, Stop};
use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    memory::share_one_arena_if_limited();
    let Cli { command, common } = args::parse();
    let context = Context::new(common);
    let console = context.console;
    let status = match Status::Done.or_worse(commands::run(command, &context)) {
        Ok(status) => status,
        Err(Stop::Output(error)) => {
            console.error(format_args!("cannot write the output: {error}"));
            Status::BadTable
        }
        Err(Stop::Failed(error)) => console.failure(&error),
    };
    ExitCode::from(status as u8)
}
