//! The options of `export`.

use super::ranges::RangeArgs;
use super::values::{named, rules};
use clap::{ArgGroup, Args, ValueEnum};
use flipzuma::analysis::{Amount, Filter, Need, Stratum};
use flipzuma::rows::Detail;
use flipzuma::zuma::Rule;
use flipzuma::{Error, Game, Split};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AnswerFormat {
    Text,
    Csv,
    Jsonl,
    /// The problem page's test box, within its limits
    Leetcode,
}

#[derive(Args)]
#[command(group = ArgGroup::new("amount").args(["sample", "limit", "count"]))]
#[command(group = ArgGroup::new("seeded").args(["sample", "scramble", "split"]).multiple(true))]
pub struct ExportArgs {
    #[arg(value_parser = named(Game::ALL, Game::name))]
    pub game: Game,
    #[command(flatten)]
    pub ranges: RangeArgs,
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
    /// Only Zuma wins whose best games play a colour that is not on the board, or split a pair late
    #[arg(long, value_name = "NEED", value_parser = named(Need::ALL, Need::name), conflicts_with_all = ["lost", "near_miss", "beats"])]
    pub needs: Option<Need>,
    /// Only Zuma wins that need their whole hand
    #[arg(long, conflicts_with_all = ["lost", "near_miss", "subtle"])]
    pub minimal: bool,
    /// Only lost Zuma positions whose board and hand have three of each colour on the board
    #[arg(long, conflicts_with_all = ["win", "beats", "needs"])]
    pub subtle: bool,
    /// One position for each symmetry class; in Flip, for each length and multiset of runs
    #[arg(long)]
    pub reduced: bool,
    /// Draw this many distinct positions, uniformly among the matches
    #[arg(long, value_name = "N")]
    pub sample: Option<u64>,
    /// Take this many with the shortest boards, shortest first
    #[arg(long, value_name = "N")]
    pub limit: Option<u64>,
    /// Print the number of matches, and nothing else
    #[arg(long, conflicts_with_all = ["line", "moves", "grade", "class", "split", "scramble", "all"])]
    pub count: bool,
    /// Sample, limit or count for each length, for each number of steps, or given twice for each pair
    #[arg(long, value_name = "WHAT", value_parser = named(Stratum::ALL, Stratum::name), value_delimiter = ',', requires = "amount")]
    pub each: Vec<Stratum>,
    /// Give each row seeded colours and a seeded mirror; in Flip, a seeded board of its class
    #[arg(long)]
    pub scramble: bool,
    /// Add a side, train, validation or test, by shares such as 80,10,10. No board is on two sides
    #[arg(long, value_name = "SHARES", value_delimiter = ',')]
    pub split: Option<Vec<f64>>,
    /// The seed of the sample, the scramble and the split
    #[arg(long, value_name = "S", default_value_t = 0, requires = "seeded")]
    pub seed: u64,
    /// Allow more than ten million rows
    #[arg(long)]
    pub all: bool,
    /// Add one optimal game
    #[arg(long)]
    pub line: bool,
    /// Add every legal move, with its value
    #[arg(long)]
    pub moves: bool,
    /// Add best_moves, solutions and chance, which tell how hard a position is
    #[arg(long)]
    pub grade: bool,
    /// Add the class, which symmetric positions share
    #[arg(long)]
    pub class: bool,
    /// The form of the output
    #[arg(long, default_value = "text")]
    pub format: AnswerFormat,
    /// In CSV, put no apostrophe before Flip boards
    #[arg(long)]
    pub raw: bool,
}

impl ExportArgs {
    /// The conflicts that depend on the game or the format, which the parser cannot state.
    pub fn check(&self) -> Result<(), Error> {
        let is_lost = self.game == Game::Zuma && (self.lost || self.near_miss || self.subtle);
        if is_lost && self.ranges.steps.is_some() {
            return Err(Error::bad_input("a lost Zuma position has no --steps"));
        }
        let extras = [
            ("class", self.class),
            ("line", self.line),
            ("moves", self.moves),
            ("grade", self.grade),
            ("split", self.split.is_some()),
        ];
        match extras.into_iter().find(|it| it.1 && self.format == AnswerFormat::Leetcode) {
            Some((name, _)) => Err(Error::bad_input(format!("the test box has no --{name}"))),
            None => Ok(()),
        }
    }

    pub fn filter(&self) -> Filter {
        (self.ranges.filter().win((self.win || self.lost).then_some(self.win)))
            .near_miss(self.near_miss)
            .minimal(self.minimal)
            .subtle(self.subtle)
            .reduced(self.reduced)
            .beats(self.beats)
            .needs(self.needs)
            .leetcode(self.format == AnswerFormat::Leetcode)
            .scramble(self.scramble.then_some(self.seed))
    }

    pub fn amount(&self) -> Amount {
        let sample = self.sample.map(|count| Amount::Sample { count, seed: self.seed });
        sample.or(self.limit.map(Amount::Shortest)).unwrap_or(Amount::All)
    }

    pub fn detail(&self) -> Result<Detail, Error> {
        let split = self.split.as_ref().map(|shares| Split::new(shares, self.seed)).transpose()?;
        let detail = Detail::default().line(self.line).moves(self.moves).grade(self.grade);
        Ok(detail.class(self.class).split(split))
    }
}
