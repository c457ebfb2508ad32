//! The options of `export`.

use super::values::{Span, range, rules};
use super::{Format, Game, LimitArgs, PlayArg};
use clap::{Args, ValueEnum};
use flipzuma::analysis::Filter;
use flipzuma::zuma::{Limits, Rule};
use flipzuma::{Error, Scope};
use std::ops::Bound;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AnswerFormat {
    Text,
    Csv,
    Jsonl,
    /// The test box of the problem page: one quoted string a line, without answers
    Leetcode,
}

impl AnswerFormat {
    /// `None` for the test box, which has no answers.
    pub fn of_answers(self) -> Option<Format> {
        match self {
            Self::Text => Some(Format::Text),
            Self::Csv => Some(Format::Csv),
            Self::Jsonl => Some(Format::Jsonl),
            Self::Leetcode => None,
        }
    }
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
            .play(self.play.play());
        let filter = self.length.map_or(filter, |range| filter.length(range));
        let filter = self.hand_size.map_or(filter, |range| filter.hand_size(range));
        self.steps.map_or(filter, |range| filter.steps(range))
    }
}
