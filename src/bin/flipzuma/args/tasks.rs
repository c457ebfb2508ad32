//! The options of `tasks`.

use super::values::size;
use super::{ForceArg, FormatArg};
use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum TasksCommand {
    /// Cut a Zuma build or its proof into tasks, print them, and write a Snakefile that runs them
    #[command(after_help = "\
Examples:
  flipzuma tasks plan --max-board 25 --jobs 64 --memory 1G --work work
  flipzuma tasks plan --proof --jobs 16 --threads 4 --work proof")]
    Plan(PlanArgs),
    /// Do one task. Doing it again does no harm
    #[command(after_help = "Examples:\n  flipzuma tasks run join --work work")]
    Run {
        /// The task, as `tasks plan` prints it
        id: String,
        /// The folder that the tasks were planned in
        #[arg(long, value_name = "DIR")]
        work: PathBuf,
    },
}

#[derive(Args)]
pub struct PlanArgs {
    /// A folder that every task can reach
    #[arg(long, value_name = "DIR")]
    pub work: PathBuf,
    /// The longest board [default: 20 to build, else the table's own]
    #[arg(long, value_name = "BALLS")]
    pub max_board: Option<usize>,
    /// The largest hand [default: 5 to build, else the table's own]
    #[arg(long, value_name = "BALLS")]
    pub max_hand: Option<usize>,
    /// About how many tasks are to run at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub jobs: Option<u16>,
    /// The most memory for each task, such as 512M [default: 1G, or for a proof the table's size]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// Prove a table that is there, as `verify --deep --exhaustive` does, with --threads for each task
    #[arg(long)]
    pub proof: bool,
    #[command(flatten)]
    pub overwrite: ForceArg,
    #[command(flatten)]
    pub output: FormatArg,
}
