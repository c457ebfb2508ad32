//! The commands and their options.

mod export;
mod judge;
mod misplaced;
mod puzzle;
mod query;
mod ranges;
mod replay;
mod serve;
mod tasks;
mod values;

pub use export::{AnswerFormat, ExportArgs};
pub use judge::{JudgeArgs, SuiteArgs};
pub use misplaced::parse;
pub use puzzle::PuzzleArgs;
pub use query::{QueryArgs, QueryCommand};
pub use replay::{ReplayArgs, ReplayCommand};
pub use serve::ServeArgs;
pub use tasks::{PlanArgs, TasksCommand};

use clap::{Args, Parser, Subcommand, ValueEnum};
use flipzuma::analysis::{Column, Depth};
use flipzuma::flip::Play;
use flipzuma::zuma::Rule;
use flipzuma::{Game, OutputFolder, Scope, ZumaSolver};
use std::path::{Path, PathBuf};
use values::{named, size};

/// Solves Flip (LeetCode 293, 294) and Zuma (LeetCode 488) completely, and answers by lookup
#[derive(Parser)]
#[command(
    name = "flipzuma",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  flipzuma analyze
  flipzuma query zuma RRWWRRBBRR WB --line
  flipzuma query flip ++++ --moves

Exit status: 0 done; 1 a judged program or an expected answer is wrong; 2 bad input, or past a \
limit; 3 a table is missing or damaged, or a file cannot be written."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// The folder of tables [default: $FLIPZUMA_TABLES, else ./tables, else your data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print no progress or notes, only results and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build the tables that are missing, then write the report
    #[command(
        after_help = "Examples:\n  flipzuma analyze\n  flipzuma analyze --max-board 12 --out small-report"
    )]
    Analyze {
        #[command(flatten)]
        report: ReportArgs,
        #[command(flatten)]
        memory: MemoryArg,
    },
    /// Build tables, or resume an interrupted build
    #[command(
        after_help = "Examples:\n  flipzuma build --user\n  flipzuma build zuma --max-board 22 --memory 4G\n  flipzuma build flip --max-len 80 --max-misere 250"
    )]
    Build {
        /// The game [default: both]
        #[arg(value_parser = named(Game::ALL, Game::name))]
        game: Option<Game>,
        #[command(flatten)]
        limits: TableLimitArgs,
        #[command(flatten)]
        memory: MemoryArg,
        /// Replace a table that is already there
        #[arg(long)]
        force: bool,
        /// Write to your data folder, which commands use wherever ./tables has no table
        #[arg(long, conflicts_with = "tables")]
        user: bool,
    },
    /// Spread a Zuma build, or its proof, over a cluster
    #[command(
        subcommand,
        after_help = "Examples:\n  flipzuma tasks plan --max-board 25 --jobs 64 --work work\n  cd work && snakemake --executor slurm --jobs 64"
    )]
    Tasks(TasksCommand),
    /// Answer one position, or a file of them
    #[command(
        subcommand,
        after_help = "Examples:\n  flipzuma query zuma WWRRBBWW WRBRW\n  flipzuma query flip --file boards.txt"
    )]
    Query(QueryCommand),
    /// Check your own moves: are they legal, do they end the game, and are they the best?
    #[command(
        subcommand,
        after_help = "Examples:\n  flipzuma replay zuma RRWWRRBBRR WB W9 B6\n  flipzuma replay flip ++++ 0 2"
    )]
    Replay(ReplayCommand),
    /// List each hand that clears a Zuma board while no part of it does
    #[command(
        after_help = "Examples:\n  flipzuma hands RRWWRRBBRR\n  flipzuma hands RRYGGYYRRYYGGYRR --format csv"
    )]
    Hands {
        /// The board, in the letters R, Y, B, G and W
        board: String,
        /// The largest hand [default: the table's own, else 5]
        #[arg(long, value_name = "BALLS")]
        max_hand: Option<usize>,
        #[command(flatten)]
        output: FormatArg,
    },
    /// Print the census: how many positions have each outcome
    #[command(
        after_help = "Examples:\n  flipzuma stats zuma\n  flipzuma stats flip --max-len 20 --format csv\n  flipzuma stats flip --by length,win --max-len 1000"
    )]
    Stats(StatsArgs),
    /// Write the report from existing tables
    #[command(
        after_help = "Examples:\n  flipzuma report\n  flipzuma report zuma --max-board 16 --out leetcode-report"
    )]
    Report {
        /// The game, whose tables alone are then needed [default: both]
        #[arg(value_parser = named(Game::ALL, Game::name))]
        game: Option<Game>,
        #[command(flatten)]
        report: ReportArgs,
    },
    /// Compare a Zuma pruning rule, or the `intervals` solver, with the exact table, on every position
    #[command(
        after_help = "Examples:\n  flipzuma audit complete-run --max-board 16\n  flipzuma audit intervals --max-board 16 --format jsonl"
    )]
    Audit {
        #[arg(value_parser = named(&Audited::ALL, Audited::name))]
        rule: Audited,
        #[command(flatten)]
        limits: LimitArgs,
        #[command(flatten)]
        output: FormatArg,
    },
    /// List the tables, with their limits, entries, sizes and checksums
    #[command(
        after_help = "Examples:\n  flipzuma info\n  flipzuma info --tables /data/tables --format jsonl"
    )]
    Info(FormatArg),
    /// Check every byte of every table, or of one file
    #[command(
        after_help = "Examples:\n  flipzuma verify\n  flipzuma verify downloads/zuma-20x5.fzt --deep\n  flipzuma verify --deep --exhaustive"
    )]
    Verify(VerifyArgs),
    /// Write positions with their answers
    #[command(after_help = "\
Examples:
  flipzuma export zuma --length 7 --hand-size 3 --win --format csv
  flipzuma export zuma --length 12..16 --beats complete-run --sample 50 --seed 1 --format leetcode
  flipzuma export zuma --steps 5 --colours RY --limit 1
  flipzuma export zuma --win --reduced --length 1..12 --count --each length
  flipzuma export flip --length 60 --lost --sample 100 --format jsonl")]
    Export(ExportArgs),
    /// Choose graded puzzles, from the easiest to the hardest
    #[command(after_help = "\
Examples:
  flipzuma puzzle zuma --count 50 --unique --format csv
  flipzuma puzzle flip --length 10..20 --seed 3")]
    Puzzle(PuzzleArgs),
    /// Test someone's solver, shortest positions first
    #[command(after_help = "\
The program reads one position a line (`BOARD HAND`, or a Flip `BOARD`) until its input ends, and \
prints one answer a line (the steps or -1; true or false; for problem 293, a JSON list of boards). \
It may be started several times.

Examples:
  flipzuma judge zuma --leetcode --solution solution.py
  flipzuma judge flip --leetcode --solution Solution.java
  flipzuma judge flip --timeout 2 -- ./my-solver")]
    Judge(JudgeArgs),
    /// Choose a small set of test cases that catches as much as it can, each with its reason
    #[command(after_help = "\
Examples:
  flipzuma suite zuma --leetcode --cases 60 --out tests
  flipzuma suite flip --leetcode --cases 8 --format leetcode")]
    Suite(SuiteArgs),
    /// Serve the explorer, in which both games can be played, and an HTTP API
    #[command(
        after_help = "Examples:\n  flipzuma serve --open\n  flipzuma serve --listen 127.0.0.1:0 --allow-origin https://example.org"
    )]
    Serve(ServeArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  source <(flipzuma completions bash)\n  flipzuma completions fish > ~/.config/fish/completions/flipzuma.fish"
    )]
    Completions { shell: clap_complete::Shell },
}

/// What `audit` compares with the table.
#[derive(Clone, Copy)]
pub enum Audited {
    Rule(Rule),
    Intervals,
}

impl Audited {
    const ALL: [Self; 4] = {
        let [mildest, middle, strictest] = Rule::PRUNING;
        [Self::Rule(mildest), Self::Rule(middle), Self::Rule(strictest), Self::Intervals]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.name(),
            Self::Intervals => ZumaSolver::Intervals.name(),
        }
    }
}

#[derive(Clone, Copy, Args)]
pub struct LimitArgs {
    /// The longest Flip board [default: 64 to build, else the table's own]
    #[arg(long, value_name = "CELLS")]
    pub max_len: Option<usize>,
    /// The longest Zuma board [default: 20 to build, else the table's own]
    #[arg(long, value_name = "BALLS")]
    pub max_board: Option<usize>,
    /// The largest Zuma hand [default: 5 to build, else the table's own]
    #[arg(long, value_name = "BALLS")]
    pub max_hand: Option<usize>,
}

impl LimitArgs {
    pub fn scope(self) -> Scope {
        Scope::default().max_len(self.max_len).max_board(self.max_board).max_hand(self.max_hand)
    }
}

/// The limits of every kind of table.
#[derive(Clone, Copy, Args)]
pub struct TableLimitArgs {
    #[command(flatten)]
    limits: LimitArgs,
    /// The longest Flip board for misère outcomes without steps, or 0 for no such table
    /// [default: 200 to build, but 0 with --max-len under 64; else the table's own]
    #[arg(long, value_name = "CELLS")]
    max_misere: Option<usize>,
}

impl TableLimitArgs {
    pub fn scope(self) -> Scope {
        self.limits.scope().max_misere(self.max_misere)
    }
}

#[derive(Args)]
pub struct StatsArgs {
    #[arg(value_parser = named(Game::ALL, Game::name))]
    pub game: Game,
    /// Keep these columns, such as length,win, and sum over the rest
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', value_parser = named(Column::ALL, Column::name))]
    pub by: Vec<Column>,
    /// Count Flip boards under misère play, where `rule` is not among the columns
    #[arg(long, requires = "by")]
    pub misere: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub output: FormatArg,
}

#[derive(Args)]
pub struct MemoryArg {
    /// The most memory to use, such as 512M or 2G [default: nine tenths of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

#[derive(Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub limits: TableLimitArgs,
    /// The folder for the report [default: reports, or a folder in it named after other limits]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: ForceArg,
}

#[derive(Args)]
pub struct ForceArg {
    /// Overwrite files in the output folder that flipzuma did not write, or that were edited
    #[arg(long)]
    force: bool,
}

impl ForceArg {
    pub fn folder(&self, path: &Path) -> OutputFolder {
        OutputFolder::from(path).force(self.force)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Jsonl,
}

impl From<Format> for AnswerFormat {
    fn from(format: Format) -> Self {
        [Self::Text, Self::Csv, Self::Jsonl][format as usize]
    }
}

#[derive(Args)]
pub struct FormatArg {
    /// The form of the output
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct PlayArg {
    /// Play Flip so that the player who cannot move wins
    #[arg(long)]
    pub misere: bool,
}

impl PlayArg {
    pub fn play(&self) -> Play {
        if self.misere { Play::Misere } else { Play::Normal }
    }
}

#[derive(Args)]
pub struct VerifyArgs {
    /// One table to check [default: all in the folder of tables]
    pub file: Option<PathBuf>,
    /// Check the values too, by playing: all of a small table, a sample of a large one
    #[arg(long)]
    deep: bool,
    /// Prove every value. It takes minutes for Zuma 20x5, and resumes if it is interrupted
    #[arg(long, requires = "deep")]
    exhaustive: bool,
    /// The seed of the sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "deep")]
    seed: u64,
}

impl VerifyArgs {
    pub fn depth(&self) -> Depth {
        match (self.deep, self.exhaustive) {
            (false, _) => Depth::Bytes,
            (true, false) => Depth::Sample { seed: self.seed },
            (true, true) => Depth::Exhaustive,
        }
    }
}

/// How a file of positions is read.
#[derive(Args, Clone, Copy)]
pub struct FileArgs {
    /// The form of the file, if the guess is wrong
    #[arg(long, default_value = "auto", requires = "file", value_parser = values::forms())]
    pub form: flipzuma::input::Form,
    /// The encoding of a file that has no byte order mark, such as windows-1252
    #[arg(long, value_name = "LABEL", default_value = "utf-8", requires = "file")]
    pub encoding: flipzuma::input::Encoding,
}
