//! The options of `judge` and `suite`.

use super::values::{named, seconds};
use super::{AnswerFormat, ForceArg, FormatArg, LimitArgs};
use clap::Args;
use flipzuma::Error;
use flipzuma::Game;
use flipzuma::judge::{Choice, Problem};
use flipzuma::zuma::Palette;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// Which cases to choose.
#[derive(Args)]
pub struct CaseArgs {
    #[arg(value_parser = named(Game::ALL, Game::name))]
    pub game: Game,
    /// The LeetCode problem [default: 294 for Flip, 488 for Zuma]
    #[arg(long, value_parser = named(Problem::ALL, Problem::name))]
    pub problem: Option<Problem>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Keep to LeetCode's limits: 16x5; for 294, 60 cells and no run above 20; for 293, 500 cells
    #[arg(long)]
    pub leetcode: bool,
    /// Keep Zuma's boards and hands to these colours, such as RYB
    #[arg(long, value_name = "LETTERS")]
    pub colours: Option<Palette>,
    /// The seed of the colours and the samples
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

impl CaseArgs {
    /// The problems that the game and `--problem` leave open, the usual one first.
    pub fn problems(&self) -> Result<Vec<Problem>, Error> {
        let of_game: &[Problem] = match self.game {
            Game::Flip => &[Problem::CanWin, Problem::NextBoards],
            Game::Zuma => &[Problem::FewestSteps],
        };
        match self.problem {
            None => Ok(of_game.to_vec()),
            Some(problem) if of_game.contains(&problem) => Ok(vec![problem]),
            Some(problem) => {
                Err(Error::bad_input(format!("problem {problem} is about the other game")))
            }
        }
    }

    pub fn choice(&self, problem: Problem) -> Choice {
        let choice = Choice::new(problem).scope(self.limits.scope()).leetcode(self.leetcode);
        choice.colours(self.colours.unwrap_or_default()).seed(self.seed)
    }
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("solver").args(["solution", "program"]).required(true))]
pub struct JudgeArgs {
    #[command(flatten)]
    pub cases: CaseArgs,
    /// About how many positions to test
    #[arg(long, value_name = "POSITIONS", default_value_t = 6000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub budget: u32,
    /// How long the program may take over one position
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub timeout: Duration,
    #[command(flatten)]
    pub output: FormatArg,
    /// A solution as it is pasted into LeetCode: .py, .cpp, .c, .cs, .java, .js, .ts, .go or .rs. It runs with your
    /// rights. Several files, or a folder, give one row each
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub solution: Vec<PathBuf>,
    /// Go on past a failure, and give a score by kind of case
    #[arg(long)]
    pub keep_going: bool,
    /// Judge on the positions of this file, in any form that `query --file` reads
    #[arg(long, value_name = "CASES", conflicts_with_all = ["budget", "leetcode", "colours", "seed", "max_len", "max_board", "max_hand"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub form: super::FileArgs,
    /// The program and its arguments, started without a shell
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

#[derive(Args)]
pub struct SuiteArgs {
    #[command(flatten)]
    pub choice: CaseArgs,
    /// How many cases to choose
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub cases: u32,
    /// The folder for each case's NAME.in, NAME.ans, NAME.yaml and NAME.desc
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub overwrite: ForceArg,
    /// The form in which the cases are printed [default: text, or nothing with --out]
    #[arg(long)]
    pub format: Option<AnswerFormat>,
}
