//! `build`, `report` and `analyze`.

use crate::args::{Game, ReportArgs};
use crate::console::{Console, Meter};
use crate::status::{Status, Stop};
use bytesize::ByteSize;
use flipzuma::{Builder, Monitor, Progress, Report, Scope, TableName, Tablebase};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

pub fn build(
    folder: &Path,
    game: Option<Game>,
    scope: Scope,
    memory: Option<u64>,
    force: bool,
    console: Console,
) -> Result<Status, Stop> {
    // Both are checked before either is started.
    let names = [(Game::Flip, scope.flip_table()?), (Game::Zuma, scope.zuma_table()?)];
    let running: Mutex<Option<(Meter, Instant)>> = Mutex::new(None);
    let show = |name: TableName, progress: Progress| {
        let mut running = running.lock().unwrap_or_else(PoisonError::into_inner);
        let path = folder.join(name.file_name());
        match progress {
            Progress::Reused => {
                console.note(format_args!("{name}: {} is there already", path.display()))
            }
            Progress::Waiting => {
                console.note(format_args!("{name}: waiting for another build of this table"))
            }
            Progress::Started { memory, disk, resumed, .. } => {
                let resuming = if resumed > 0 {
                    format!("; resuming after {}", ByteSize(resumed))
                } else {
                    String::new()
                };
                console.note(format_args!(
                    "{name}: expects up to {} of memory and {} of disk{resuming}",
                    ByteSize(memory),
                    ByteSize(disk)
                ));
                *running = Some((console.meter(name), Instant::now()));
            }
            Progress::Advanced { done, .. } => {
                running.iter().for_each(|(meter, _)| meter.show(done))
            }
            Progress::Finished { bytes, .. } => {
                let seconds =
                    running.take().map_or(0.0, |(_, started)| started.elapsed().as_secs_f64());
                console.note(format_args!(
                    "{name}: wrote {} ({}) in {seconds:.1} s",
                    path.display(),
                    ByteSize(bytes)
                ));
            }
            _ => {}
        }
    };
    let builder = Builder::new(folder).force(force).on_progress(show);
    let builder = match memory {
        Some(bytes) => builder.memory(bytes),
        None => builder,
    };
    for (_, name) in names.into_iter().filter(|&(its, _)| game.is_none_or(|game| game == its)) {
        builder.build(name)?;
    }
    Ok(Status::Done)
}

pub fn report(
    tables: &Tablebase,
    scope: Scope,
    out: Option<PathBuf>,
    console: Console,
) -> Result<Status, Stop> {
    let report = Report::new(tables, scope, Monitor::default())?;
    let out = out.as_deref().unwrap_or(report.usual_folder());
    report.write(out)?;
    console.note(format_args!(
        "wrote the report: {} and {}",
        out.join("README.md").display(),
        out.join("report.html").display()
    ));
    Ok(Status::Done)
}

pub fn analyze(
    folder: &Path,
    arguments: ReportArgs,
    memory: Option<u64>,
    console: Console,
) -> Result<Status, Stop> {
    let scope = arguments.limits.scope().or_default_tables();
    build(folder, None, scope, memory, false, console)?;
    report(&Tablebase::open(folder)?, scope, arguments.out, console)
}
