//! The options of `puzzle`.

use super::FormatArg;
use super::ranges::RangeArgs;
use super::values::named;
use clap::Args;
use flipzuma::Game;

#[derive(Args)]
pub struct PuzzleArgs {
    #[arg(value_parser = named(Game::ALL, Game::name))]
    pub game: Game,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub count: usize,
    /// Only Zuma positions with one solution, or Flip boards with one best move up to the mirror
    #[arg(long)]
    pub unique: bool,
    /// Chooses the puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Add one optimal game
    #[arg(long)]
    pub line: bool,
    #[command(flatten)]
    pub ranges: RangeArgs,
    #[command(flatten)]
    pub output: FormatArg,
    /// In CSV, put no apostrophe before Flip boards
    #[arg(long)]
    pub raw: bool,
}
