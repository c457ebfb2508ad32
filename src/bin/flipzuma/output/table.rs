//! Small tables of results, whose columns are the fields of a serde type.

use super::write_json;
use crate::args::Format;
use flipzuma::numbers::grouped;
use serde::Serialize;
use std::io::{self, Write};
use tabwriter::{Alignment, TabWriter};

pub fn print(format: Format, rows: &[impl Serialize]) -> io::Result<()> {
    let mut out = Vec::new();
    match format {
        Format::Jsonl => rows.iter().try_for_each(|row| write_json(&mut out, row))?,
        Format::Csv => out = to_csv(rows)?,
        Format::Text => write_columns(&mut out, &to_csv(rows)?)?,
    }
    io::stdout().write_all(&out)
}

fn to_csv(rows: &[impl Serialize]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn write_columns(out: &mut Vec<u8>, csv: &[u8]) -> io::Result<()> {
    let mut columns = TabWriter::new(Vec::new()).padding(2).alignment(Alignment::Right);
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(csv).records() {
        for cell in &row? {
            write!(columns, "{}\t", cell.parse::<u128>().map_or_else(|_| cell.into(), grouped))?;
        }
        writeln!(columns)?;
    }
    let text = columns.into_inner().map_err(|error| error.error().kind())?;
    String::from_utf8_lossy(&text).lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
