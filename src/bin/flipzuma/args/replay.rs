//! The options of `replay`.

use super::{FormatArg, PlayArg};
use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Check a game of Flip
    #[command(after_help = "\
Examples:
  flipzuma replay flip ++++ 0 2
  flipzuma replay flip --file games.jsonl --misere")]
    Flip {
        /// A row of + and -
        #[arg(
            allow_hyphen_values = true,
            required_unless_present = "file",
            conflicts_with = "file"
        )]
        board: Option<String>,
        /// Both players' moves: the left cell of each pair, counted from 0
        #[arg(value_name = "INDEX", allow_negative_numbers = true)]
        moves: Vec<String>,
        #[command(flatten)]
        play: PlayArg,
        #[command(flatten)]
        replay: ReplayArgs,
    },
    /// Check a game of Zuma
    #[command(after_help = "\
Any gap is accepted, and not only the one that `query --moves` lists for each result.

Examples:
  flipzuma replay zuma RRWWRRBBRR WB W9 B6
  flipzuma replay zuma --file games.csv --format csv")]
    Zuma {
        /// The board, in the letters R, Y, B, G and W
        #[arg(required_unless_present = "file", conflicts_with = "file")]
        board: Option<String>,
        /// The hand
        #[arg(required_unless_present = "file")]
        hand: Option<String>,
        /// A colour, and the number of balls to the left of its gap, such as W9
        #[arg(value_name = "MOVE", allow_negative_numbers = true)]
        moves: Vec<String>,
        #[command(flatten)]
        replay: ReplayArgs,
    },
}

#[derive(Args)]
pub struct ReplayArgs {
    /// Check the `line` of every record in a file; - is standard input
    #[arg(long, value_name = "FILE")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub form: super::FileArgs,
    /// Pass a record's other columns, such as its id, through to the output
    #[arg(long, requires = "file")]
    pub keep_columns: bool,
    #[command(flatten)]
    pub output: FormatArg,
}
