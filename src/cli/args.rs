//! The commands and their options.

use crate::flip::Play;
use crate::input::Form;
use crate::zuma::Rule;
use crate::{FlipSolver, ZumaSolver};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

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
    /// The folder of tables
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        env = "FLIPZUMA_TABLES",
        default_value = "tables"
    )]
    pub tables: PathBuf,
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
        after_help = "Examples:\n  flipzuma build\n  flipzuma build zuma --max-board 22 --memory 4G\n  flipzuma build flip --max-len 80"
    )]
    Build {
        /// The game [default: both]
        game: Option<Game>,
        #[command(flatten)]
        limits: LimitArgs,
        #[command(flatten)]
        memory: MemoryArg,
        /// Replace a table that is already there
        #[arg(long)]
        force: bool,
    },
    /// Answer one position, or a file of them
    #[command(
        subcommand,
        after_help = "Examples:\n  flipzuma query zuma WWRRBBWW WRBRW\n  flipzuma query flip --file boards.txt"
    )]
    Query(Query),
    /// Print the census: how many positions have each outcome
    #[command(
        after_help = "Examples:\n  flipzuma stats zuma\n  flipzuma stats flip --max-len 20 --format csv"
    )]
    Stats {
        game: Game,
        #[command(flatten)]
        limits: LimitArgs,
        #[command(flatten)]
        output: FormatArg,
    },
    /// Write the report from existing tables
    #[command(
        after_help = "Examples:\n  flipzuma report\n  flipzuma report --max-board 16 --out leetcode-report"
    )]
    Report(ReportArgs),
    /// Compare a Zuma pruning rule with the exact table, on every position
    #[command(
        after_help = "Examples:\n  flipzuma audit complete-run --max-board 16\n  flipzuma audit split-pair --format jsonl"
    )]
    Audit {
        #[arg(value_parser = rules())]
        rule: Rule,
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
    /// Check every byte of every table
    #[command(
        after_help = "Examples:\n  flipzuma verify\n  flipzuma verify --deep\n  flipzuma verify --deep --exhaustive"
    )]
    Verify {
        /// Check the values too, by playing forwards: all of a small table, a sample of a large one
        #[arg(long)]
        deep: bool,
        /// Check every value, however long it takes
        #[arg(long, requires = "deep")]
        exhaustive: bool,
        /// The seed of the sample
        #[arg(long, value_name = "S", default_value_t = 0, requires = "deep")]
        seed: u64,
    },
    /// Write positions with their answers
    #[command(after_help = "\
Examples:
  flipzuma export zuma --length 7 --hand-size 3 --win --format csv
  flipzuma export zuma --length 12..16 --beats complete-run --sample 50 --seed 1 --format leetcode
  flipzuma export flip --length 60 --lost --sample 100 --format jsonl")]
    Export(ExportArgs),
    /// Test someone's solver, shortest positions first
    #[command(after_help = "\
The program reads one position a line (`BOARD HAND`, or a Flip `BOARD`) until its input ends, and \
prints one answer a line (the steps or -1; true or false). It may be started several times.

Examples:
  flipzuma judge zuma --max-board 16 -- python3 examples/adapter.py solution.py
  flipzuma judge flip --timeout 2 -- ./my-solver")]
    Judge(JudgeArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  source <(flipzuma completions bash)\n  flipzuma completions fish > ~/.config/fish/completions/flipzuma.fish"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Game {
    Flip,
    Zuma,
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

#[derive(Args)]
pub struct MemoryArg {
    /// The most memory to use, such as 512M or 2G [default: nine tenths of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

#[derive(Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    /// The folder for the report [default: reports, or a folder in it named after other limits]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Jsonl,
}

#[derive(Args)]
pub struct FormatArg {
    /// The form of the output
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(Subcommand)]
pub enum Query {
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
pub struct QueryArgs {
    /// Answer every position in a file; - is standard input
    #[arg(long, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// The form of the file, if the guess is wrong
    #[arg(long, default_value = "auto", requires = "file")]
    pub form: Form,
    /// Add one optimal game
    #[arg(long)]
    pub line: bool,
    /// Add every legal move, with its value
    #[arg(long)]
    pub moves: bool,
    #[command(flatten)]
    pub output: FormatArg,
    /// In CSV, put no apostrophe before text that a spreadsheet would take for a formula
    #[arg(long)]
    pub raw: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ExportFormat {
    Text,
    Csv,
    Jsonl,
    /// The test box of the problem page: one quoted string a line, without answers
    Leetcode,
}

#[derive(Args)]
pub struct ExportArgs {
    pub game: Game,
    /// The length of the board: a number, or a range such as 12..16
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub length: Option<Span>,
    /// The balls in a Zuma hand
    #[arg(long, value_name = "RANGE", value_parser = range)]
    pub hand_size: Option<Span>,
    /// The steps under best play
    #[arg(long, value_name = "RANGE", value_parser = range, allow_negative_numbers = true)]
    pub steps: Option<Span>,
    /// Only winnable positions
    #[arg(long, conflicts_with_all = ["lost", "near_miss"])]
    pub win: bool,
    /// Only lost positions
    #[arg(long)]
    pub lost: bool,
    /// Only lost positions whose board is one ball or cell away from a winnable one
    #[arg(long)]
    pub near_miss: bool,
    /// Only Zuma positions that this rule gets wrong
    #[arg(long, value_name = "RULE", value_parser = rules(), conflicts_with_all = ["lost", "near_miss"])]
    pub beats: Option<Rule>,
    /// One position for each symmetry class; in Flip, for each length and multiset of runs
    #[arg(long)]
    pub reduced: bool,
    /// Draw this many distinct positions, uniformly among the matches
    #[arg(long, value_name = "N")]
    pub sample: Option<u64>,
    /// The seed of the sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    pub seed: u64,
    /// Allow more than ten million rows
    #[arg(long)]
    pub all: bool,
    /// Add one optimal game
    #[arg(long)]
    pub line: bool,
    #[command(flatten)]
    pub play: PlayArg,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// The form of the output
    #[arg(long, default_value = "text")]
    pub format: ExportFormat,
    /// In CSV, put no apostrophe before Flip boards
    #[arg(long)]
    pub raw: bool,
}

#[derive(Args)]
pub struct JudgeArgs {
    pub game: Game,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// About how many positions to test
    #[arg(long, value_name = "POSITIONS", default_value_t = 6000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub budget: u32,
    /// How long the program may take over one position
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    /// The seed of the colours and the samples
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub output: FormatArg,
    /// The program and its arguments, started without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

/// A range whose ends may be left open.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub least: Option<usize>,
    pub most: Option<usize>,
}

impl Span {
    pub fn within(self, least: usize, most: usize) -> RangeInclusive<usize> {
        self.least.unwrap_or(least).max(least)..=self.most.unwrap_or(most).min(most)
    }
}

fn range(text: &str) -> Result<Span, String> {
    let (least, most) =
        text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let end = |end: &str| (!end.trim().is_empty()).then(|| end.trim().parse::<usize>()).transpose();
    match (end(least), end(most)) {
        _ if text == "-1" => Err("lost positions are chosen with --lost".into()),
        (Ok(Some(least)), Ok(Some(most))) if least > most => Err("the range runs backwards".into()),
        (Ok(least), Ok(most)) => Ok(Span { least, most }),
        _ => Err("expected a number, or a range such as 12..16".into()),
    }
}

fn size(text: &str) -> Result<u64, String> {
    let upper = text.trim().to_ascii_uppercase();
    let upper = upper.trim_end_matches("IB").trim_end_matches('B');
    let bytes =
        [('K', 10), ('M', 20), ('G', 30), ('T', 40)].into_iter().find_map(|(unit, bits)| {
            let number: f64 = upper.strip_suffix(unit)?.trim().parse().ok()?;
            (number > 0.0).then_some((number * (1_u64 << bits) as f64) as u64)
        });
    bytes.ok_or_else(|| "expected a number with K, M or G, such as 512M".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|it| Duration::try_from_secs_f64(it).ok())
        .ok_or_else(|| "expected seconds, such as 2.5".into())
}

fn rules() -> impl TypedValueParser<Value = Rule> {
    named(Rule::PRUNING, Rule::name)
}

fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find =
        move |text: String| all.into_iter().find(|&it| name(it) == text).ok_or("no such name");
    PossibleValuesParser::new(all.map(name)).try_map(find)
}
