//! The options that `export` and `puzzle` share.

use super::values::{Span, range};
use super::{LimitArgs, PlayArg};
use clap::Args;
use flipzuma::Scope;
use flipzuma::analysis::Filter;
use flipzuma::zuma::{Limits, Palette};
use std::ops::Bound;

#[derive(Args)]
pub struct RangeArgs {
    /// The length of the board: a number, or a range such as 12..16
    #[arg(long, value_name = "RANGE", value_parser = range)]
    length: Option<Span>,
    /// The balls in a Zuma hand
    #[arg(long, value_name = "RANGE", value_parser = range)]
    hand_size: Option<Span>,
    /// The steps under best play
    #[arg(long, value_name = "RANGE", value_parser = range, allow_negative_numbers = true)]
    pub steps: Option<Span>,
    /// Keep Zuma's boards and hands to these colours, such as RYB
    #[arg(long, value_name = "LETTERS")]
    colours: Option<Palette>,
    #[command(flatten)]
    pub play: PlayArg,
    #[command(flatten)]
    limits: LimitArgs,
}

impl RangeArgs {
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
        let filter = Filter::default().scope(self.limits.scope()).play(self.play.play());
        let filter = filter.colours(self.colours.unwrap_or_default());
        let filter = self.length.map_or(filter, |range| filter.length(range));
        let filter = self.hand_size.map_or(filter, |range| filter.hand_size(range));
        self.steps.map_or(filter, |range| filter.steps(range))
    }
}
