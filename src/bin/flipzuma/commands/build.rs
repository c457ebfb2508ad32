//! `build`, `report` and `analyze`.

use crate::args::{Game, ReportArgs};
use crate::building;
use crate::console::Console;
use crate::context::Context;
use crate::status::{Status, Stop};
use flipzuma::{Monitor, Report, Scope, Tablebase, TablesFolder};
use std::path::{Path, PathBuf};

pub fn build(
    folder: &TablesFolder,
    game: Option<Game>,
    scope: Scope,
    memory: Option<u64>,
    force: bool,
    console: Console,
) -> Result<Status, Stop> {
    let games = Game::BOTH.into_iter().filter(|&it| game.is_none_or(|game| game == it));
    // Both are checked before either is started.
    for name in games.map(|game| game.table(scope)).collect::<Result<Vec<_>, _>>()? {
        building::build(folder.path(), name, memory, force, console)?;
    }
    Ok(Status::Done)
}

pub fn report(context: &Context, ReportArgs { limits, out }: ReportArgs) -> Result<Status, Stop> {
    write_report(
        &context.tables_for(&Game::BOTH, limits.scope())?,
        limits.scope(),
        out,
        context.console,
    )
}

pub fn analyze(
    context: &Context,
    ReportArgs { limits, out }: ReportArgs,
    memory: Option<u64>,
) -> Result<Status, Stop> {
    let (folder, scope) = (context.folder_to_write(), limits.scope().or_default_tables());
    build(&folder, None, scope, memory, false, context.console)?;
    write_report(&Tablebase::open(folder.path())?, scope, out, context.console)
}

fn write_report(
    tables: &Tablebase,
    scope: Scope,
    out: Option<PathBuf>,
    console: Console,
) -> Result<Status, Stop> {
    let report = Report::new(tables, scope, Monitor::default())?;
    let out: &Path = out.as_deref().unwrap_or(report.usual_folder());
    report.write(out)?;
    let [markdown, page] = ["README.md", "report.html"].map(|name| out.join(name));
    console.note(format_args!("wrote the report: {} and {}", markdown.display(), page.display()));
    Ok(Status::Done)
}
