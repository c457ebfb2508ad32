//! The options of `query`.

use super::values::named;
use super::{AnswerFormat, PlayArg};
use clap::{Args, Subcommand, ValueEnum};
use flipzuma::{FlipSolver, ZumaSolver};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum QueryCommand {
    /// Who wins a Flip board, and in how many moves
    #[command(after_help = "\
Examples:
  flipzuma query flip ++++ --moves
  flipzuma query flip --++-+++ --misere --line
  flipzuma query flip -- --
  flipzuma query flip --file boards.csv --format jsonl")]
    Flip {
        /// A row of + and -
        #[arg(
            allow_hyphen_values = true,
            required_unless_present = "file",
            conflicts_with = "file"
        )]
        board: Option<String>,
        #[command(flatten)]
        play: PlayArg,
        /// The method
        #[arg(long, default_value = "auto", value_parser = named(FlipSolver::ALL, FlipSolver::name))]
        solver: FlipSolver,
        #[command(flatten)]
        query: QueryArgs,
        /// Only there to explain the mistake.
        #[arg(hide = true)]
        hand: Option<String>,
    },
    /// The fewest balls that clear a Zuma board
    #[command(after_help = "\
Examples:
  flipzuma query zuma RRWWRRBBRR WB --line
  flipzuma query zuma 'board = \"WRRBBW\", hand = \"RB\"' --moves
  flipzuma query zuma RRWWRRBBRR WB --solver complete-run
  flipzuma query zuma --file cases.csv --format csv")]
    Zuma {
        /// The board and the hand, in the letters R, Y, B, G and W
        #[arg(
            value_name = "BOARD HAND",
            required_unless_present = "file",
            conflicts_with = "file"
        )]
        position: Vec<String>,
        /// Remove runs of three from the starting board, leftmost first
        #[arg(long)]
        collapse: bool,
        /// The method
        #[arg(long, default_value = "auto", value_parser = named(ZumaSolver::ALL, ZumaSolver::name))]
        solver: ZumaSolver,
        #[command(flatten)]
        query: QueryArgs,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum QueryFormat {
    Text,
    Csv,
    Jsonl,
    /// The answers alone, as the problems return them
    Leetcode,
    /// A picture of one position, and with --line of its game
    Svg,
}

impl QueryFormat {
    /// `None` for a picture.
    pub fn of_rows(self) -> Option<AnswerFormat> {
        use AnswerFormat::{Csv, Jsonl, Leetcode, Text};
        [Text, Csv, Jsonl, Leetcode].get(self as usize).copied()
    }
}

#[derive(Args)]
pub struct QueryArgs {
    /// Answer every position in a file; - is standard input
    #[arg(long, value_name = "FILE")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub form: super::FileArgs,
    /// Pass a record's other columns, such as its id, through to the output
    #[arg(long, requires = "file")]
    pub keep_columns: bool,
    /// Add one optimal game
    #[arg(long)]
    pub line: bool,
    /// Add every legal move, with its value. Zuma moves with the same ball and result are merged
    #[arg(long)]
    pub moves: bool,
    /// Add best_moves, solutions and chance, which tell how hard the position is
    #[arg(long)]
    pub grade: bool,
    /// Add the class, which symmetric positions share
    #[arg(long)]
    pub class: bool,
    /// The form of the output. With --moves, `leetcode` gives problem 293's list
    #[arg(long, default_value = "text")]
    pub format: QueryFormat,
    /// In CSV, put no apostrophe before text that a spreadsheet would take for a formula
    #[arg(long)]
    pub raw: bool,
}
