//! `info` and `verify`. Both go on past a damaged table.

use crate::advice;
use crate::args::{Format, VerifyArgs};
use crate::console::Console;
use crate::context::Context;
use crate::output::table;
use crate::status::{Status, Stop};
use flipzuma::analysis::{Coverage, Depth, TableInfo, Verification};
use flipzuma::numbers::grouped;
use flipzuma::{Scope, Tablebase};
use std::io::{self, Write, stdout};
use std::path::Path;

pub fn info(tables: &Tablebase, format: Format, console: Console) -> Result<Status, Stop> {
    let (mut rows, mut status) = (Vec::new(), Status::Done);
    for name in tables.names() {
        match tables.info(name) {
            Ok(row) => rows.push(row),
            Err(error) => status = console.failure(&error),
        }
    }
    for path in tables.other_files() {
        match Tablebase::open_file(path).and_then(|copy| copy.info(copy.names()[0])) {
            Ok(row) => rows.push(row),
            Err(error) => status = console.failure(&error),
        }
    }
    let folder = tables.folder().unwrap_or(Path::new(".")).display();
    if tables.names().is_empty() {
        console.note(format_args!("{folder} has no tables; {}", advice::how_to_build(tables)));
    }
    status.after(match format {
        Format::Text => rows.iter().try_for_each(|row| describe(tables, row)),
        Format::Csv if rows.is_empty() => {
            writeln!(stdout(), "file,game,limits,entries,bytes,format_version,sha256")
        }
        _ => table::print(format, &rows),
    })
}

fn describe(tables: &Tablebase, info: &TableInfo) -> io::Result<()> {
    let TableInfo { file, game, limits, format_version, sha256, .. } = info;
    let path = tables.folder().unwrap_or(Path::new("")).join(file);
    let (entries, bytes) = (grouped(info.entries), grouped(info.bytes));
    writeln!(stdout(), "{}", path.display())?;
    writeln!(
        stdout(),
        "  {game} {limits}: {entries} entries, {bytes} bytes, format {format_version}"
    )?;
    writeln!(stdout(), "  sha256 {sha256}")
}

pub fn verify(context: &Context, options: &VerifyArgs) -> Result<Status, Stop> {
    let (depth, console) = (options.depth(), context.console);
    let tables = match &options.file {
        Some(folder) if folder.is_dir() => Tablebase::open(folder)?,
        Some(file) => Tablebase::open_file(file)?,
        None => context.tables()?,
    };
    let mut status = verify_each(&tables, depth, console)?;
    for path in tables.other_files() {
        status = status.max(match Tablebase::open_file(path) {
            Ok(copy) => verify_each(&copy, depth, console)?,
            Err(error) => console.failure(&error),
        });
    }
    Ok(status)
}

fn verify_each(tables: &Tablebase, depth: Depth, console: Console) -> Result<Status, Stop> {
    let (mut names, mut status) = (tables.names(), Status::Done);
    if names.is_empty() {
        // Nothing to check is no pass, and asking for the usual table says how to make it.
        names.push(Scope::default().zuma_table()?);
    }
    for name in names {
        let meter = console.meter(format_args!("checking {}", name.file_name()));
        match meter.follow(|monitor| tables.verify(name, depth, monitor)) {
            Ok(verification) => status = status.after(print_verification(&verification, depth))?,
            Err(error) => status = console.failure(&error),
        }
    }
    Ok(status)
}

pub fn print_verification(
    Verification { file, published, checks, resumed, version, sha256, .. }: &Verification,
    depth: Depth,
) -> io::Result<()> {
    let published = if *published { ", and the published SHA-256" } else { "" };
    writeln!(stdout(), "{file}: ok: every byte matches its checksum{published}")?;
    writeln!(stdout(), "  flipzuma {version}, sha256 {sha256}")?;
    if *resumed > 0 {
        writeln!(
            stdout(),
            "  an interrupted run had proved the first {} entries",
            grouped(*resumed)
        )?;
    }
    for &Coverage { check, checked, entries, .. } in checks {
        let extent = match depth {
            Depth::Sample { seed } if checked < entries => {
                format!("sampled with seed {seed}, {} of", grouped(checked))
            }
            _ => "exhaustive, all".into(),
        };
        writeln!(stdout(), "  {check}: {extent} {} entries", grouped(entries))?;
    }
    Ok(())
}
