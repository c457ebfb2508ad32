//! `stats`.

use crate::args::{Format, Game};
use crate::output::table;
use crate::status::{Status, Stop};
use flipzuma::{Scope, Tablebase};

pub fn run(tables: &Tablebase, game: Game, scope: Scope, format: Format) -> Result<Status, Stop> {
    match game {
        Game::Flip => table::print(format, &tables.flip_census(scope)?)?,
        Game::Zuma => table::print(format, &tables.zuma_census(scope)?)?,
    }
    Ok(Status::Done)
}
