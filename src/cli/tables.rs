//! `info` and `verify`. Both go on past a damaged table.

use super::args::Format;
use super::console::Console;
use super::{Status, Stop, grid};
use crate::analysis::verify::{self, Coverage, Effort};
use crate::format::FORMAT_VERSION;
use crate::numbers::grouped;
use crate::tablebase::TableFile;
use crate::zuma::Limits;
use crate::{Result, TableName, Tablebase};
use serde_json::json;
use std::io::{Write, stdout};

pub fn info(tables: &Tablebase, format: Format, console: Console) -> Result<Status, Stop> {
    let describe = |name: TableName| -> Result<_> {
        let file = TableFile::open(tables.folder(), name)?;
        let (entries, bytes) = (file.reader.header.entries, file.reader.file_bytes);
        let [entries, bytes] = [entries, bytes]
            .map(|it| if format == Format::Text { json!(grouped(it)) } else { json!(it) });
        Ok([
            json!(name.file_name()),
            json!(name.game()),
            json!(name.limits()),
            entries,
            bytes,
            json!(FORMAT_VERSION),
            json!(file.sha256()?),
        ])
    };
    let (mut rows, mut status) = (Vec::new(), Status::Done);
    for name in tables.names() {
        match describe(name) {
            Ok(row) => rows.push(row),
            Err(error) => {
                console.error(&error);
                status = Status::BadTable;
            }
        }
    }
    if tables.names().is_empty() {
        console.note(format_args!(
            "{} has no tables; `flipzuma build` makes them",
            tables.folder().display()
        ));
    }
    grid::print(
        format,
        ["file", "game", "limits", "entries", "bytes", "format_version", "sha256"],
        &rows,
    )?;
    Ok(status)
}

pub fn verify(tables: &Tablebase, deep: Option<Effort>, console: Console) -> Result<Status, Stop> {
    if tables.names().is_empty() {
        return Err(tables.missing("any position".into(), TableName::Zuma(Limits::DEFAULT)).into());
    }
    let check = |name: TableName| -> Result<String> {
        let published =
            if verify::bytes(tables.folder(), name)? { ", and the published SHA-256" } else { "" };
        let mut findings =
            format!("{}: ok: every byte matches its checksum{published}", name.file_name());
        let Some(effort) = deep else { return Ok(findings) };
        console.note(format_args!("{}: checking the values", name.file_name()));
        for Coverage { check, checked, entries } in verify::values(tables.folder(), name, effort)? {
            findings += &match checked == entries {
                true => format!("\n  {check}: exhaustive, all {} entries", grouped(entries)),
                false => format!(
                    "\n  {check}: sampled with seed {}, {} of {} entries",
                    effort.seed,
                    grouped(checked),
                    grouped(entries)
                ),
            };
        }
        Ok(findings)
    };
    let mut status = Status::Done;
    for name in tables.names() {
        match check(name) {
            Ok(findings) => writeln!(stdout(), "{findings}")?,
            Err(error) => {
                console.error(&error);
                status = Status::BadTable;
            }
        }
    }
    Ok(status)
}
