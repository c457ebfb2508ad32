//! Small tables of results, in each output format.

use super::args::Format;
use serde_json::Value;
use std::io::{self, BufWriter, Write};

/// A CSV cell for text. `guard` puts an apostrophe before what a spreadsheet would take for a formula.
pub fn csv_text(text: &str, guard: bool) -> String {
    let guard = if guard && text.starts_with(['+', '-', '=', '@', '\t', '\r']) { "'" } else { "" };
    if text.is_empty() || text.contains([',', '"', '\n', '\r', ';']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// A JSON object whose members keep their order.
pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let members: Vec<String> =
        members.into_iter().map(|(name, json)| format!("\"{name}\":{json}")).collect();
    format!("{{{}}}", members.join(","))
}

pub fn print<const N: usize>(
    format: Format,
    header: [&str; N],
    rows: &[[Value; N]],
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let plain = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) if format == Format::Csv => {
            csv_text(text, text.parse::<i64>().is_err())
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let cells = std::iter::once(header.map(str::to_owned))
        .chain(rows.iter().map(|row| row.each_ref().map(plain)));
    match format {
        Format::Jsonl => {
            for row in rows {
                writeln!(
                    out,
                    "{}",
                    object(header.into_iter().zip(row.iter().map(Value::to_string)))
                )?;
            }
        }
        Format::Csv => cells.into_iter().try_for_each(|row| writeln!(out, "{}", row.join(",")))?,
        Format::Text => {
            let cells: Vec<[String; N]> = cells.collect();
            let widths: [usize; N] =
                std::array::from_fn(|at| cells.iter().map(|row| row[at].len()).max().unwrap_or(0));
            for row in &cells {
                let padded: Vec<String> =
                    row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
                writeln!(out, "{}", padded.join("  "))?;
            }
        }
    }
    out.flush()
}
