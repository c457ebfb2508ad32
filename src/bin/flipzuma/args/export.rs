//! The options of `export`.

use super::values::{Span, named, range, rules};
use super::{LimitArgs, PlayArg};
use clap::{Args, ValueEnum};
use flipzuma::Game;
use flipzuma::analysis::{Filter, Need, Stratum};
use flipzuma::zuma::{Limits, Palette, Rule};
use flipzuma::{Error, Scope};
use std::ops::Bound;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AnswerFormat {
    Text,
    Csv,
    Jsonl,
    /// As the problem page has it: a test box of positions, or for `query` the answers alone
    Leetcode,
}

#[derive(Args)]
pub struct ExportArgs {
    #[arg(value_parser = named(Game::ALL, Game::name))]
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
    /// Only Zuma wins whose best games play a colour that is not on the board, or split a pair late
    #[arg(long, value_name = "NEED", value_parser = named(Need::ALL, Need::name), conflicts_with_all = ["lost", "near_miss", "beats"])]
    pub needs: Option<Need>,
    /// Keep Zuma's boards and hands to these colours, such as RYB
    #[arg(long, value_name = "LETTERS")]
    pub colours: Option<Palette>,
    /// One position for each symmetry class; in Flip, for each length and multiset of runs
    #[arg(long)]
    pub reduced: bool,
    /// Draw this many distinct positions, uniformly among the matches
    #[arg(long, value_name = "N")]
    pub sample: Option<u64>,
    /// Draw that many for each length, or for each number of steps
    #[arg(long, value_name = "WHAT", value_parser = named(Stratum::ALL, Stratum::name), requires = "sample")]
    pub each: Option<Stratum>,
    /// The seed of the sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    pub seed: u64,
    /// Allow more than ten million rows
    #[arg(long)]
    pub all: bool,
    /// Add one optimal game
    #[arg(long)]
    pub line: bool,
    /// Add the class, which symmetric positions share. Split a data set by it, or the parts will overlap
    #[arg(long)]
    pub class: bool,
    #[command(flatten)]
    pub play: PlayArg,
    #[command(flatten)]
    pub limits: LimitArgs,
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
        let (flip, lost) = (self.game == Game::Flip, self.lost || self.near_miss);
        let conflicts = [
            (flip && self.hand_size.is_some(), "--hand-size is for Zuma: Flip has no hand"),
            (flip && self.beats.is_some(), "--beats is for Zuma: Flip has no pruning rules"),
            (
                flip && (self.needs.is_some() || self.colours.is_some()),
                "--needs and --colours are for Zuma",
            ),
            (self.class && self.format == AnswerFormat::Leetcode, "the test box has no --class"),
            (!flip && self.play.misere, "--misere is for Flip"),
            (!flip && lost && self.steps.is_some(), "a lost Zuma position has no --steps"),
            (self.line && self.format == AnswerFormat::Leetcode, "the test box has no --line"),
        ];
        let found = conflicts.into_iter().find(|&(found, _)| found);
        found.map_or(Ok(()), |(_, cause)| Err(Error::bad_input(cause)))
    }

    /// The table that holds every match, with the ball to spare that near misses look at.
    pub fn needed_scope(&self) -> Scope {
        let end = |span: Option<Span>| match span?.1 {
            Bound::Included(most) => Some(most.max(1)),
            _ => None,
        };
        let LimitArgs { max_len, max_board, max_hand } = self.limits;
        let with_spare =
            |most: usize| if most < Limits::DEFAULT.max_board() { most + 1 } else { most };
        (Scope::default().max_len(max_len.or(end(self.length))))
            .max_board(max_board.or(end(self.length).map(with_spare)))
            .max_hand(max_hand.or(end(self.hand_size)))
    }

    pub fn filter(&self) -> Filter {
        let filter = (Filter::default().scope(self.limits.scope()))
            .win((self.win || self.lost).then_some(self.win))
            .near_miss(self.near_miss)
            .reduced(self.reduced)
            .beats(self.beats)
            .needs(self.needs)
            .colours(self.colours.unwrap_or_default())
            .play(self.play.play());
        let filter = self.length.map_or(filter, |range| filter.length(range));
        let filter = self.hand_size.map_or(filter, |range| filter.hand_size(range));
        self.steps.map_or(filter, |range| filter.steps(range))
    }
}
