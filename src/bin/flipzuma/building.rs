//! Builds one table, and shows how that goes.

use crate::console::{Console, Meter};
use bytesize::ByteSize;
use flipzuma::{Builder, Progress, Result, TableName};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

pub fn build(
    folder: &Path,
    name: TableName,
    memory: Option<u64>,
    force: bool,
    console: Console,
) -> Result<()> {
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
    builder.build(name).map(drop)
}
