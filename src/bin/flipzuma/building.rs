//! Builds one table, and shows how that goes.

use crate::console::{Console, Meter};
use bytesize::ByteSize;
use flipzuma::{Builder, Monitor, Result, Stage, TableName};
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
    let show = |stage: Stage| {
        let mut running = running.lock().unwrap_or_else(PoisonError::into_inner);
        let path = folder.join(name.file_name());
        match stage {
            Stage::Reused => {
                console.note(format_args!("{name}: {} is there already", path.display()))
            }
            Stage::Waiting => {
                console.note(format_args!("{name}: waiting for another build of this table"))
            }
            Stage::Started { memory, disk, resumed, .. } => {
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
            Stage::Finished { bytes, .. } => {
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
    let advance = |done| {
        let running = running.lock().unwrap_or_else(PoisonError::into_inner);
        running.iter().for_each(|(meter, _)| meter.show(done));
    };
    let monitor = Monitor::default().on_stage(&show).on_progress(&advance);
    let builder = Builder::new(folder).force(force).monitor(monitor);
    builder.memory(memory).build(name).map(drop)
}
