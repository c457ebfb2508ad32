//! What a record states beyond its answer: its `line`, and a Flip board's `steps` and `grundy`.

use super::Game;
use super::field::{Field, stated_number};
use super::record::{Asked, BadRecord};
use crate::query::attempt::Attempt;
use crate::query::step::Step;

/// Adds what the column or member of this name states, if anything.
pub fn add(game: Game, asked: Asked, name: &str, text: &str) -> Result<Asked, BadRecord> {
    if name.eq_ignore_ascii_case("line") {
        return Ok(with_line(game, asked, text));
    }
    let Some(kind) = game.number_named(name) else { return Ok(asked) };
    let number = stated_number(&Field::whole(text))
        .map_err(|bad| BadRecord::new(format!("under `{name}`, {}", bad.cause)))?;
    Ok(asked.expecting(number.map(kind)))
}

/// Adds a `line`. Many files have some other `line`, so only one that starts as a game does is sure.
fn with_line(game: Game, asked: Asked, text: &str) -> Asked {
    let (text, own_game) = (text.trim(), asked.question.game());
    let fits = |step: Step| step.colour.is_some() == game.has_hand();
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let moves = words.take_while(|word| word.parse().is_ok_and(fits)).count();
    let is_claim = text == "-1" || text.eq_ignore_ascii_case("impossible");
    // One number may start any text.
    let is_sure = text.starts_with('[') || is_claim || moves > usize::from(!game.has_hand());
    let line =
        serde_json::from_str(text).map_or_else(|_| Attempt::read(own_game, text), Attempt::Moves);
    Asked { line: Some(line), line_is_in_doubt: !is_sure, ..asked }
}
