//! Options that are accepted where they do nothing. They get a warning there, and no help.

use super::Cli;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use std::ffi::OsString;

/// The options that do nothing for a command, or for one game of it.
fn idle_options(command: &str, game: Option<&str>) -> &'static [&'static str] {
    match (command, game) {
        ("completions", _) => &["tables", "threads"],
        ("info" | "hands" | "replay", _) => &["threads"],
        ("audit", _) => &["max_len"],
        ("stats", Some("flip")) => &["max_board", "max_hand", "threads"],
        ("stats", Some("zuma")) => &["max_len", "threads"],
        ("export", Some("flip")) => {
            &["max_board", "max_hand", "hand_size", "beats", "needs", "colours"]
        }
        ("export", Some("zuma")) => &["max_len", "raw", "misere"],
        ("build", Some("flip")) => &["max_board", "max_hand"],
        ("judge" | "suite", Some("flip")) => &["max_board", "max_hand", "colours"],
        ("build", Some("zuma")) => &["max_len", "max_misere"],
        ("judge" | "suite", Some("zuma")) => &["max_len"],
        _ => &[],
    }
}

/// The command line, and a warning for each option in it that does nothing.
pub fn parse() -> (Cli, Vec<String>) {
    let words: Vec<OsString> = std::env::args_os().collect();
    // Help is printed before the game is parsed, so its word is looked for here.
    let own_words = || words.iter().take_while(|&word| word != "--").filter_map(|it| it.to_str());
    let mut parser = Cli::command();
    if own_words().any(|word| ["-h", "--help", "help"].contains(&word)) {
        let game = own_words().find(|word| ["flip", "zuma"].contains(word));
        parser.build();
        parser = parser.mut_subcommands(|command| {
            let idle = idle_options(command.get_name(), game);
            command.mut_args(
                |it| if idle.contains(&it.get_id().as_str()) { it.hide(true) } else { it },
            )
        });
    }
    let matches = parser.get_matches_from(&words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    (cli, matches.subcommand().map_or_else(Vec::new, |(name, options)| warnings(name, options)))
}

fn warnings(command: &str, options: &ArgMatches) -> Vec<String> {
    let game = options.try_get_raw("game").ok().flatten().and_then(|mut it| it.next()?.to_str());
    let is_given = |id: &&&str| options.value_source(id) == Some(ValueSource::CommandLine);
    let whole = [Some(command), game].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let warning = |id: &&str| format!("--{} does nothing for `{whole}`", id.replace('_', "-"));
    idle_options(command, game).iter().filter(is_given).map(warning).collect()
}
