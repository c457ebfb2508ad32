//! The research report. Every number and example in it comes from the tables or from a run, and
//! the same tables give the same bytes.
//!
//! Each section computes its figures, and adds text, tables and charts to one `Document`. That is
//! then written out three ways: as Markdown with SVG files, as a page that stands alone, and as a CSV
//! for each chart and table.

mod audit;
mod axis;
mod chart;
mod document;
mod flip;
mod flip_theory;
mod intervals;
mod misere;
mod picture;
mod records;
mod zuma;

#[cfg(doc)]
use crate::error::Error;
use crate::error::Result;
use crate::support::monitor::Monitor;
use crate::support::output_folder::OutputFolder;
use crate::tablebase::{Scope, TableFile, TableName, Tablebase};
use crate::verify::VERSION;
use crate::zuma::Limits;
use document::{Data, Document, Element, row};
use std::path::{Path, PathBuf};

const TITLE: &str = "Zuma and Flip, solved completely";

/// The research report: Markdown with SVG charts, a CSV for each chart and table, and one HTML
/// page that stands alone.
#[derive(Clone, Debug)]
pub struct Report {
    files: Vec<(String, String)>,
    folder: PathBuf,
}

impl Report {
    /// Studies a part of each game's table. It takes a few seconds.
    ///
    /// # Errors
    /// [`Error::Missing`] unless tables of both games cover the scope, or why one is unreadable.
    pub fn new(tables: &Tablebase, scope: Scope, monitor: Monitor<'_>) -> Result<Self> {
        let ((flip, max_len), (zuma, limits)) =
            (tables.flip_part(scope)?, tables.zuma_part(scope)?);
        let outcomes = tables.misere_part(scope)?.map(|(table, longest)| (&**table, longest));
        let mut document = Document::default();
        terms(&mut document, max_len, limits);
        let source = |file: &TableFile| {
            tables.info(file.name).map(|it| row![it.file, it.entries, it.format_version, it.sha256])
        };
        let files = [&zuma.file, &flip.file].into_iter().chain(outcomes.map(|it| &it.0.file));
        let sources = files.map(source).collect::<Result<Vec<_>>>()?;
        document.table(Data::new("tables", &["table", "entries", "format", "sha256"], sources));

        document.heading(2, "Zuma");
        zuma::census(&mut document, &zuma.census(limits), limits);
        let audits = audit::run(zuma, limits, monitor.silent())?;
        monitor.advance(0.3)?;
        records::section(&mut document, tables, zuma, limits, &audits)?;
        audit::section(&mut document, zuma, &audits)?;
        intervals::section(&mut document, zuma, limits, monitor.silent())?;
        monitor.advance(0.6)?;

        document.heading(2, "Flip");
        flip::census(&mut document, flip, max_len);
        flip_theory::sections(&mut document, flip, max_len)?;
        misere::section(&mut document, (flip, max_len), outcomes, monitor.silent())?;

        let unusual = outcomes.map(|it| it.1).filter(|&it| !TableName::Misere(it).is_default());
        let misere = unusual.map_or(String::new(), |longest| format!("-misere-{longest}"));
        let is_usual = TableName::Flip(max_len).is_default() && limits == Limits::DEFAULT;
        let folder = match is_usual && unusual.is_none() {
            true => PathBuf::from("reports"),
            false => Path::new("reports").join(format!("zuma-{limits}-flip-{max_len}{misere}")),
        };
        Ok(Self { files: document.files(TITLE), folder })
    }

    /// Each file's name and contents. `README.md` and `report.html` are the two to open.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, contents)| (&**name, &**contents))
    }

    /// `report.html`, the page that stands alone.
    pub fn html(&self) -> &str {
        self.files().find(|&(name, _)| name == "report.html").map_or("", |(_, page)| page)
    }

    /// `reports` for the default limits, and for any others a folder in it named after them.
    pub fn usual_folder(&self) -> &Path {
        &self.folder
    }

    /// Writes the files into a folder, in the place of any earlier report's.
    ///
    /// # Errors
    /// [`Error::InTheWay`] or [`Error::Io`], after which the folder is as it was.
    pub fn write(&self, folder: impl Into<OutputFolder>) -> Result<()> {
        folder.into().replace("report", &self.files)
    }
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
        "This report covers Zuma within {limits} and Flip boards of length up to {max_len}. Version {VERSION} of flipzuma \
         computed it from these tables, which it can be cited by:"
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
