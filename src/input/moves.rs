//! The game that a record states in its `line`.

use super::Game;
use super::record::{Asked, BadRecord};
use crate::step::Step;

pub fn is_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("line")
}

/// Adds the moves in a JSON array, or in text such as `W9 B6`. Other text is some other `line`.
pub fn add(game: Game, asked: Asked, text: &str) -> Result<Asked, BadRecord> {
    let fits = |steps: &Vec<Step>| steps.iter().all(|it| it.colour.is_some() == game.has_hand());
    let line = match text.trim_start().starts_with('[') {
        true => Some(
            serde_json::from_str(text)
                .map_err(|_| BadRecord::new("its `line` is not a list of moves"))?,
        ),
        false => Step::parse_all(text).ok().filter(fits),
    };
    Ok(Asked { line, ..asked })
}
