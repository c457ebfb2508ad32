//! The balls that a text spells, for boards and hands of any size.

use super::Colour;
use crate::error::{Error, Limit, Mistake, Result};

/// A board's balls, with no three alike in a row.
pub fn balls_of(text: &str) -> Result<Vec<Colour>> {
    let balls: Vec<Colour> = Colour::parse_all(text, "board").collect::<Result<_>>()?;
    let Some(start) = balls.windows(3).position(|run| run[0] == run[1] && run[1] == run[2]) else {
        return Ok(balls);
    };
    let cause = format!(
        "the board starts with a run of three {} at ball {}, which the rules forbid",
        balls[start],
        start + 1
    );
    let mut letters = text.chars().enumerate().filter(|(_, it)| !it.is_whitespace());
    let offset = letters.nth(start).map_or(0, |(at, _)| at);
    Err(Error::bad_character(offset, cause, Some(Mistake::RunOfThree)))
}

/// The same once runs of three or more are removed, leftmost first.
pub fn collapsed_balls(text: &str) -> Result<Vec<Colour>> {
    let balls: Vec<Colour> = Colour::parse_all(text, "board").collect::<Result<_>>()?;
    let mut kept = Vec::new();
    for run in balls.chunk_by(|left, right| left == right) {
        kept.extend_from_slice(run);
        let alike = kept.iter().rev().take_while(|&&ball| ball == run[0]).count();
        if alike >= 3 {
            kept.truncate(kept.len() - alike);
        }
    }
    Ok(kept)
}

pub fn check_size(whose: &str, balls: usize, limit: usize) -> Result<()> {
    let cause = || format!("the {whose} has {balls} balls, past the limit of {limit}");
    (balls <= limit).then_some(()).ok_or_else(|| Limit::Size.passed(cause()))
}
