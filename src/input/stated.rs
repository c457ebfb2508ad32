//! What a record states beyond its answer: its `line`, and a Flip board's `steps` and `grundy`.

use super::Game;
use super::field::{Field, stated_number};
use super::record::{Asked, BadRecord};
use crate::query::step::Step;

/// Adds what the column or member of this name states, if anything.
pub fn add(game: Game, asked: Asked, name: &str, text: &str) -> Result<Asked, BadRecord> {
    if name.eq_ignore_ascii_case("line") {
        return add_line(game, asked, text);
    }
    let Some(kind) = game.number_named(name) else { return Ok(asked) };
    let number = stated_number(&Field::whole(text))
        .map_err(|bad| BadRecord::new(format!("under `{name}`, {}", bad.cause)))?;
    Ok(asked.expecting(number.map(kind)))
}

/// Adds the moves in a JSON array, or in text such as `W9 B6`. Other text is some other `line`.
fn add_line(game: Game, asked: Asked, text: &str) -> Result<Asked, BadRecord> {
    if text.trim_start().starts_with('[') {
        let line = serde_json::from_str(text);
        let line = line.map_err(|_| BadRecord::new("its `line` is not a list of moves"))?;
        return Ok(Asked { line: Some(line), ..asked });
    }
    let fits = |step: &Step| step.colour.is_some() == game.has_hand();
    let line = Step::parse_all(text).ok().filter(|steps| steps.iter().all(fits));
    let moves = text.split([' ', ',']).take_while(|word| word.parse().is_ok_and(|it| fits(&it)));
    // One number may start any text.
    if line.is_none() && moves.count() > usize::from(!game.has_hand()) {
        return Err(BadRecord::new(
            "its `line` starts with moves, and goes on with something else",
        ));
    }
    Ok(Asked { line, line_is_in_doubt: text.trim().bytes().all(|it| it.is_ascii_digit()), ..asked })
}
