//! Refuses an option that belongs to the other game.

use super::Cli;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

const FOR_FLIP: [&str; 4] = ["max_len", "max_misere", "raw", "misere"];
const FOR_ZUMA: [&str; 8] =
    ["max_board", "max_hand", "hand_size", "beats", "needs", "colours", "minimal", "subtle"];

/// The command line. A mistake in it ends the program.
pub fn parse() -> Cli {
    let matches = Cli::command().get_matches();
    if let Some(cause) = matches.subcommand().and_then(|(name, options)| misplaced(name, options)) {
        Cli::command().error(ErrorKind::ArgumentConflict, cause).exit();
    }
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn misplaced(command: &str, options: &ArgMatches) -> Option<String> {
    let named = options.try_get_raw("game").ok().flatten().and_then(|mut it| it.next()?.to_str());
    let game = named.or((command == "audit").then_some("zuma"))?;
    let (others, other) =
        if game == "flip" { (&FOR_ZUMA[..], "Zuma") } else { (&FOR_FLIP[..], "Flip") };
    let is_given = |id: &str| options.value_source(id) == Some(ValueSource::CommandLine);
    let id = options.ids().map(|it| it.as_str()).find(|id| others.contains(id) && is_given(id))?;
    Some(format!("--{} is for {other}", id.replace('_', "-")))
}
