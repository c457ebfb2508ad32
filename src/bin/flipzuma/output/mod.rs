//! Results on standard output, in each format.

pub mod answers;
mod answers_csv;
pub mod drawing;
pub mod table;

use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, Write};

pub fn write_json(out: &mut impl Write, row: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, row)?;
    out.write_all(b"\n")
}

/// Text for a CSV cell, with an apostrophe before what a spreadsheet would take for a formula.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if text.starts_with(['+', '-', '=', '@', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
