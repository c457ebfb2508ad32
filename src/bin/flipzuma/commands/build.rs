//! `build`, `report` and `analyze`.

use crate::args::ReportArgs;
use crate::building;
use crate::console::Console;
use crate::context::Context;
use crate::status::{Status, Stop};
use flipzuma::Game;
use flipzuma::{Limit, Monitor, Report, Scope, TableName, Tablebase, TablesFolder};

pub fn build(
    folder: &TablesFolder,
    game: Option<Game>,
    scope: Scope,
    memory: Option<u64>,
    force: bool,
    console: Console,
) -> Result<Status, Stop> {
    for name in scope.tables(game)? {
        let is_unasked = matches!(name, TableName::Misere(_)) && scope == scope.max_misere(None);
        match building::build(folder.path(), name, memory, force, console) {
            Err(error)
                if is_unasked && matches!(error.limit(), Some(Limit::Memory | Limit::Disk)) =>
            {
                console.warn(format_args!("{error}; it is left out"));
            }
            built => built?,
        }
    }
    Ok(Status::Done)
}

pub fn report(context: &Context, game: Option<Game>, args: &ReportArgs) -> Result<Status, Stop> {
    let (scope, games) =
        (args.limits.scope(), game.as_ref().map_or(Game::ALL, std::slice::from_ref));
    write_report(&context.tables_for(games, scope)?, game, scope, args, context.console)
}

pub fn analyze(context: &Context, args: &ReportArgs, memory: Option<u64>) -> Result<Status, Stop> {
    let (folder, scope) = (context.folder_to_write(), args.limits.scope().or_default_tables());
    build(&folder, None, scope, memory, false, context.console)?;
    write_report(&Tablebase::open(folder.path())?, None, scope, args, context.console)
}

fn write_report(
    tables: &Tablebase,
    game: Option<Game>,
    scope: Scope,
    args: &ReportArgs,
    console: Console,
) -> Result<Status, Stop> {
    let report = Report::of(game, tables, scope, Monitor::default())?;
    let out = args.out.as_deref().unwrap_or(report.usual_folder());
    report.write(args.overwrite.folder(out))?;
    let [markdown, page] = ["README.md", "report.html"].map(|name| out.join(name));
    console.note(format_args!("wrote the report: {} and {}", markdown.display(), page.display()));
    Ok(Status::Done)
}
