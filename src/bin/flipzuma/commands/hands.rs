//! `hands`.

use crate::args::Format;
use crate::context::Context;
use crate::output::table;
use crate::status::{Status, Stop};
use flipzuma::TableName;
use flipzuma::zuma::{Board, Limits};
use std::io::{Write, stdout};

pub fn run(
    context: &Context,
    board: &str,
    max_hand: Option<usize>,
    format: Format,
) -> Result<Status, Stop> {
    let board: Board = board.parse()?;
    let tables = context.tables()?;
    let covering = tables.names().into_iter().find_map(|name| match name {
        TableName::Zuma(limits) if limits.max_board() >= board.len() => Some(limits),
        _ => None,
    });
    let max_hand = max_hand.unwrap_or(covering.unwrap_or(Limits::DEFAULT).max_hand());
    let hands = tables.zuma().minimal_hands(&board, max_hand)?;
    match format {
        Format::Text if hands.is_empty() => {
            writeln!(stdout(), "No hand of up to {max_hand} balls clears {board}.")?
        }
        Format::Csv if hands.is_empty() => writeln!(stdout(), "hand,steps")?,
        _ => table::print(format, &hands)?,
    }
    Ok(Status::Done)
}
