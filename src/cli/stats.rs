//! `stats`.

use super::args::{Format, Game, LimitArgs};
use super::{Status, Stop, grid};
use crate::Tablebase;
use crate::flip::Play;
use crate::numbers::grouped;
use serde_json::{Value, json};

pub fn run(
    tables: &Tablebase,
    game: Game,
    limits: LimitArgs,
    format: Format,
) -> Result<Status, Stop> {
    // Counts pass 2^53, so JSON gets them as strings.
    let count = |count: u128| {
        Value::from(if format == Format::Text { grouped(count) } else { count.to_string() })
    };
    match game {
        Game::Flip => {
            let (table, max_len) = tables.flip_part(limits.max_len)?;
            let rows: Vec<_> = (table.census(max_len).into_iter())
                .map(|(cell, boards)| {
                    let rule = Play::BOTH[usize::from(cell.misere)].name();
                    [
                        json!(rule),
                        json!(cell.length),
                        json!(cell.win),
                        json!(cell.steps),
                        count(boards),
                    ]
                })
                .collect();
            grid::print(format, ["rule", "length", "win", "steps", "boards"], &rows)?;
        }
        Game::Zuma => {
            let (table, limits) = tables.zuma_part(limits.max_board, limits.max_hand)?;
            let rows: Vec<_> = (table.census(limits).rows(limits).into_iter())
                .map(|row| {
                    let steps = row.steps.map_or(json!(-1), Value::from);
                    [json!(row.length), json!(row.hand_size), steps, count(row.positions)]
                })
                .collect();
            grid::print(format, ["length", "hand_size", "steps", "positions"], &rows)?;
        }
    }
    Ok(Status::Done)
}
