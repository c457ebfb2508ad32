//! `build`, `report` and `analyze`.

use super::args::{Game, LimitArgs, ReportArgs};
use super::console::{Console, Meter};
use super::{Status, Stop};
use crate::machine::size;
use crate::zuma::Limits;
use crate::{Builder, Progress, Result, TableName, Tablebase, report};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// The tables to build, all checked before any is started.
fn names(game: Option<Game>, limits: LimitArgs) -> Result<Vec<TableName>> {
    let flip = TableName::Flip(limits.max_len.unwrap_or(TableName::DEFAULT_FLIP_LEN));
    flip.check()?;
    let zuma = TableName::Zuma(Limits::new(
        limits.max_board.unwrap_or(Limits::DEFAULT.max_board()),
        limits.max_hand.unwrap_or(Limits::DEFAULT.max_hand()),
    )?);
    let wanted = [(Game::Flip, flip), (Game::Zuma, zuma)].into_iter();
    Ok(wanted
        .filter(|&(its, _)| game.is_none_or(|game| game == its))
        .map(|(_, name)| name)
        .collect())
}

pub fn build(
    folder: &Path,
    game: Option<Game>,
    limits: LimitArgs,
    memory: Option<u64>,
    force: bool,
    console: Console,
) -> Result<Status, Stop> {
    let running: Mutex<Option<(Meter, Instant)>> = Mutex::new(None);
    let show = |name: TableName, progress: Progress| {
        let mut running = running.lock().unwrap_or_else(PoisonError::into_inner);
        let path = name.path(folder);
        match progress {
            Progress::Reused => {
                console.note(format_args!("{name}: {} is there already", path.display()))
            }
            Progress::Waiting => {
                console.note(format_args!("{name}: waiting for another build of this table"))
            }
            Progress::Started { memory, disk, resumed } => {
                let resuming = if resumed > 0 {
                    format!("; resuming after {}", size(resumed))
                } else {
                    String::new()
                };
                console.note(format_args!(
                    "{name}: expects up to {} of memory and {} of disk{resuming}",
                    size(memory),
                    size(disk)
                ));
                *running = Some((console.meter(name), Instant::now()));
            }
            Progress::Advanced { done } => running.iter().for_each(|(meter, _)| meter.show(done)),
            Progress::Finished { bytes } => {
                let seconds =
                    running.take().map_or(0.0, |(_, started)| started.elapsed().as_secs_f64());
                console.note(format_args!(
                    "{name}: wrote {} ({}) in {seconds:.1} s",
                    path.display(),
                    size(bytes)
                ));
            }
        }
    };
    let builder = Builder::new(folder).force(force).on_progress(show);
    let builder = match memory {
        Some(bytes) => builder.memory(bytes),
        None => builder,
    };
    for name in names(game, limits)? {
        builder.build(name)?;
    }
    Ok(Status::Done)
}

pub fn report(
    tables: &Tablebase,
    ReportArgs { limits, out }: ReportArgs,
    console: Console,
) -> Result<Status, Stop> {
    let (flip, zuma) =
        (tables.flip_part(limits.max_len)?, tables.zuma_part(limits.max_board, limits.max_hand)?);
    let out = out.unwrap_or_else(|| {
        match TableName::Flip(flip.1).is_default() && TableName::Zuma(zuma.1).is_default() {
            true => PathBuf::from("reports"),
            false => Path::new("reports").join(format!("zuma-{}-flip-{}", zuma.1, flip.1)),
        }
    });
    report::write(tables, flip, zuma, &out)?;
    console.note(format_args!(
        "wrote the report: {} and {}",
        out.join("README.md").display(),
        out.join("report.html").display()
    ));
    Ok(Status::Done)
}

pub fn analyze(
    folder: &Path,
    mut arguments: ReportArgs,
    memory: Option<u64>,
    console: Console,
) -> Result<Status, Stop> {
    let limits = &mut arguments.limits;
    limits.max_len.get_or_insert(TableName::DEFAULT_FLIP_LEN);
    limits.max_board.get_or_insert(Limits::DEFAULT.max_board());
    limits.max_hand.get_or_insert(Limits::DEFAULT.max_hand());
    build(folder, None, *limits, memory, false, console)?;
    report(&Tablebase::open(folder)?, arguments, console)
}
