//! The research report. Every number and example in it comes from the tables or from a run, and
//! the same tables give the same bytes.

mod audit;
mod axis;
mod chart;
mod document;
mod flip;
mod flip_theory;
mod picture;
mod records;
mod zuma;

use crate::error::{Error, Result};
use crate::format::FORMAT_VERSION;
use crate::tablebase::flip::FlipTable;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{TableFile, Tablebase};
use crate::zuma::Limits;
use document::{Data, Document, Element, row};
use std::path::Path;

const TITLE: &str = "Zuma and Flip, solved completely";

/// Writes the report on a part of each table into `out`.
pub fn write(
    tables: &Tablebase,
    (flip, max_len): (&FlipTable, usize),
    (zuma, limits): (&ZumaTable, Limits),
    out: &Path,
) -> Result<()> {
    std::fs::create_dir_all(out).map_err(Error::io("create the folder", out))?;
    let mut document = Document::default();
    terms(&mut document, max_len, limits);
    let source = |file: &TableFile| {
        Ok(row![file.name.file_name(), file.reader.header.entries, FORMAT_VERSION, file.sha256()?])
    };
    let sources =
        [source(&zuma.file), source(&flip.file)].into_iter().collect::<Result<Vec<_>>>()?;
    document.table(Data::new("tables", &["table", "entries", "format", "sha256"], sources));

    document.heading(2, "Zuma");
    zuma::census(&mut document, &zuma.census(limits), limits);
    let audits = audit::run(zuma, limits)?;
    records::section(&mut document, tables, zuma, limits, &audits)?;
    audit::section(&mut document, zuma, &audits)?;

    document.heading(2, "Flip");
    flip::census(&mut document, flip, max_len);
    flip_theory::sections(&mut document, flip, max_len)?;

    for (name, contents) in document.files(TITLE) {
        std::fs::write(out.join(&name), contents).map_err(Error::io("write", &out.join(&name)))?;
    }
    Ok(())
}

fn terms(document: &mut Document, max_len: usize, limits: Limits) {
    document.heading(2, "Terms and sources");
    let terms = [
        "Zuma (LeetCode 488). A board is a row of balls in five colours, with no three alike in a row. A move puts any \
         ball of the hand into any gap. A run of three or more then vanishes, and so does each such run that the closing \
         gap forms: a cascade. A position is a board and a hand, neither empty, the hand's order ignored. It is winnable \
         if some moves empty the board, and its steps are the fewest that do. Limits such as 20x5 give the longest \
         starting board and the largest hand.",
        "Flip (LeetCode 293 and 294). A board is a row of `+` and `-`, and two players take turns to change a `++` into \
         `--`. Whoever cannot move loses under normal play, and wins under misère play. Steps are the moves of both \
         players, when the winner ends the game as soon as possible and the loser holds out.",
        "Counts are of literal positions. None is reduced by symmetry, sampled or estimated.",
    ];
    document.elements.push(Element::List(terms.map(String::from).into()));
    document.text(format!(
        "This report covers Zuma within {limits} and Flip boards of length up to {max_len}. `flipzuma report` computed it \
         from these tables:"
    ));
}

/// `part` of `whole`, or 0 of nothing.
fn share(part: u128, whole: u128) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// `1, 2 and 3`, or `none`.
fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}
