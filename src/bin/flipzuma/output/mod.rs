//! Results on standard output, in each format.
//!
//! Every row of every command goes into one sink. JSON is the row's serde form, `cells` gives its CSV
//! columns, and `drawing` its text.

mod cells;
pub mod drawing;
pub mod layout;
pub mod sink;
pub mod table;

use crate::status::Stop;
use flipzuma::{Error, Question};
use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, BufWriter, Write, stdout};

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

/// Prints positions as the problem page's test box takes them.
pub fn test_box(questions: impl Iterator<Item = Result<Question, Error>>) -> Result<(), Stop> {
    let mut out = BufWriter::new(stdout());
    for question in questions {
        let (board, hand) = question?.written();
        [board].into_iter().chain(hand).try_for_each(|line| writeln!(out, "\"{line}\""))?;
    }
    Ok(out.flush()?)
}
