//! `stats`. As text it is a summary, and CSV and JSON have every row.

use crate::args::{Format, StatsArgs};
use crate::context::Context;
use crate::output::table;
use crate::status::{Status, Stop};
use flipzuma::Game;
use flipzuma::analysis::Column;
use flipzuma::flip::Play;
use flipzuma::numbers::grouped;
use flipzuma::rows::{FlipCount, ZumaCount};
use serde::Serialize;
use std::io::{self, Write, stdout};

pub fn run(context: &Context, options: &StatsArgs) -> Result<Status, Stop> {
    let (game, by, scope, format) =
        (options.game, &options.by, options.limits.scope(), options.output.format);
    let play = if options.misere { Play::Misere } else { Play::Normal };
    let needs_a_table = by.is_empty() || Column::need_a_table(by, game, play);
    let tables = context.tables_for(needs_a_table.then_some(game).as_slice(), scope)?;
    match (game, format) {
        _ if !by.is_empty() => table::print(format, &tables.totals(game, scope, play, by)?)?,
        (Game::Flip, Format::Text) => summarise_flip(&tables.flip_census(scope)?)?,
        (Game::Zuma, Format::Text) => summarise_zuma(&tables.zuma_census(scope)?)?,
        (Game::Flip, _) => table::print(format, &tables.flip_census(scope)?)?,
        (Game::Zuma, _) => table::print(format, &tables.zuma_census(scope)?)?,
    }
    Ok(Status::Done)
}

#[derive(Serialize)]
struct FlipLength {
    length: usize,
    boards: u128,
    normal_wins: String,
    misere_wins: String,
    most_steps: usize,
}

fn summarise_flip(census: &[FlipCount]) -> io::Result<()> {
    let longest = census.iter().map(|row| row.length).max().unwrap_or(0);
    let of_length = |length: usize| {
        let (rows, boards) = (census.iter().filter(|row| row.length == length), 1_u128 << length);
        let wins = |rule: Play| {
            let won = rows.clone().filter(|row| row.rule == rule && row.win).map(|row| row.boards);
            format!("{:.2}%", 100.0 * won.sum::<u128>() as f64 / boards as f64)
        };
        let most_steps = rows.clone().map(|row| row.steps).max().unwrap_or(0);
        FlipLength {
            length,
            boards,
            normal_wins: wins(Play::Normal),
            misere_wins: wins(Play::Misere),
            most_steps,
        }
    };
    let FlipLength { normal_wins, misere_wins, .. } = of_length(longest);
    writeln!(
        stdout(),
        "Flip to {longest} cells has {} boards.\nOf the longest, the first player wins \
         {normal_wins}, and {misere_wins} under misère play.\n",
        grouped((2_u128 << longest) - 1)
    )?;
    let shown = (1..=longest).filter(|&length| length <= 8 || length % 4 == 0 || length == longest);
    table::print(Format::Text, &shown.map(of_length).collect::<Vec<_>>())?;
    writeln!(stdout(), "\n--format csv has the counts for every length and number of steps.")
}

#[derive(Serialize)]
struct ZumaLength {
    length: usize,
    positions: u128,
    winnable: u128,
    one_in: Option<u128>,
}

fn summarise_zuma(census: &[ZumaCount]) -> io::Result<()> {
    let of_length = |rows: &[ZumaCount]| {
        let positions: u128 = rows.iter().map(|row| row.positions).sum();
        let winnable: u128 =
            rows.iter().filter(|row| row.steps.is_some()).map(|row| row.positions).sum();
        let one_in = (positions + winnable / 2).checked_div(winnable);
        ZumaLength { length: rows.last().map_or(0, |row| row.length), positions, winnable, one_in }
    };
    let (all, max_hand) = (of_length(census), census.last().map_or(0, |row| row.hand_size));
    let rarity =
        all.one_in.map_or(String::new(), |it| format!(", or about one in {}", grouped(it)));
    writeln!(
        stdout(),
        "Zuma {}x{max_hand} has {} positions.\n{} can be won{rarity}.\n",
        all.length,
        grouped(all.positions),
        grouped(all.winnable)
    )?;
    let by_length = census.chunk_by(|one, next| one.length == next.length).map(of_length);
    table::print(Format::Text, &by_length.collect::<Vec<_>>())?;
    writeln!(stdout(), "\n--format csv has the counts for every hand size and number of steps.")
}
