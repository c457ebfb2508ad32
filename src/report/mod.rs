//! The research report. Every number and example in it comes from the tables or from a run, and
//! the same tables give the same bytes.
//!
//! Each section computes its figures, and adds text, tables and charts to one `Document`. That is
//! then written out three ways: as Markdown with SVG files, as a page that stands alone, and as a CSV
//! for each chart and table.

mod audit;
mod axis;
mod chart;
mod difficulty;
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
use crate::game::Game;
use crate::support::monitor::Monitor;
use crate::support::output_folder::OutputFolder;
use crate::tablebase::{Scope, TableFile, TableName, Tablebase};
use crate::verify::VERSION;
use crate::zuma::Limits;
use document::{Data, Document, Element, row};
use std::path::{Path, PathBuf};

/// The research report: Markdown with SVG charts, a CSV for each chart and table, and one HTML
/// page that stands alone.
#[derive(Clone, Debug)]
pub struct Report {
    files: Vec<(String, String)>,
    folder: PathBuf,
}

impl Report {
    /// Studies a part of each game's table. It takes about a quarter of a minute.
    ///
    /// # Errors
    /// [`Error::Missing`] unless tables of both games cover the scope, or why one is unreadable.
    pub fn new(tables: &Tablebase, scope: Scope, monitor: Monitor<'_>) -> Result<Self> {
        Self::of(None, tables, scope, monitor)
    }

    /// The same for one game, which needs only its own tables, or with `None` for both.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn of(
        game: Option<Game>,
        tables: &Tablebase,
        scope: Scope,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let flip = (game != Some(Game::Zuma)).then(|| tables.flip_part(scope)).transpose()?;
        let zuma = (game != Some(Game::Flip)).then(|| tables.zuma_part(scope)).transpose()?;
        let outcomes = flip.map_or(Ok(None), |_| tables.misere_part(scope))?;
        let outcomes = outcomes.map(|(table, longest)| (&**table, longest));
        let (max_len, limits) = (flip.map(|it| it.1), zuma.map(|it| it.1));

        let mut document = Document::default();
        terms(&mut document, max_len, limits);
        // A copy under another name gives the same report.
        let source = |file: &TableFile| {
            tables
                .info(file.name)
                .map(|it| row![file.name.file_name(), it.entries, it.format_version, it.sha256])
        };
        let files =
            [zuma.map(|it| &it.0.file), flip.map(|it| &it.0.file), outcomes.map(|it| &it.0.file)];
        let sources = files.into_iter().flatten().map(source).collect::<Result<Vec<_>>>()?;
        document.table(Data::new("tables", &["table", "entries", "format", "sha256"], sources));

        if let Some((zuma, limits)) = zuma {
            document.heading(2, "Zuma");
            zuma::census(&mut document, &zuma.census(limits), limits);
            let audits = audit::run(zuma, limits, monitor.silent())?;
            monitor.advance(0.6)?;
            records::section(&mut document, tables, zuma, limits, &audits)?;
            monitor.advance(0.65)?;
            difficulty::section(&mut document, tables, limits, monitor.silent())?;
            monitor.advance(0.85)?;
            audit::section(&mut document, zuma, &audits)?;
            intervals::section(&mut document, zuma, limits, monitor.silent())?;
            monitor.advance(0.9)?;
        }
        if let Some((flip, max_len)) = flip {
            document.heading(2, "Flip");
            flip::census(&mut document, flip, max_len);
            flip_theory::sections(&mut document, flip, max_len)?;
            misere::section(&mut document, (flip, max_len), outcomes, monitor.silent())?;
        }
        let games = [zuma.map(|_| "Zuma"), flip.map(|_| "Flip")];
        let title = format!("{}, solved completely", listed(games.into_iter().flatten()));
        let folder = usual_folder(max_len, limits, outcomes.map(|it| it.1));
        Ok(Self { files: document.files(&title), folder })
    }

    /// Each file's name and contents. `README.md` and `report.html` are the two to open.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, contents)| (&**name, &**contents))
    }

    /// `report.html`, the page that stands alone.
    pub fn html(&self) -> &str {
        self.files().find(|&(name, _)| name == "report.html").map_or("", |(_, page)| page)
    }

    /// The same page for a place beside the explorer's `index.html`. It links back there, and so do
    /// its positions.
    pub fn html_beside_explorer(&self) -> String {
        self.html().replace(" data-href=", " href=")
    }

    /// `reports` for both games at the default limits, and for any others a folder in it named after them.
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

fn usual_folder(max_len: Option<usize>, limits: Option<Limits>, misere: Option<usize>) -> PathBuf {
    let unusual = misere.filter(|&it| !TableName::Misere(it).is_default());
    if (max_len, limits, unusual)
        == (Some(TableName::DEFAULT_FLIP_LEN), Some(Limits::DEFAULT), None)
    {
        return "reports".into();
    }
    let parts = [
        limits.map(|it| format!("zuma-{it}")),
        max_len.map(|it| format!("flip-{it}")),
        unusual.map(|it| format!("misere-{it}")),
    ];
    Path::new("reports").join(Vec::from_iter(parts.into_iter().flatten()).join("-"))
}

fn terms(document: &mut Document, max_len: Option<usize>, limits: Option<Limits>) {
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
        "Counts are of literal positions, and none is reduced by symmetry. Every figure is exhaustive, unless it is said \
         to be sampled.",
    ];
    let shown = terms.into_iter().zip([limits.is_some(), max_len.is_some(), true]);
    document.elements.push(Element::List(shown.filter(|it| it.1).map(|it| it.0.into()).collect()));
    let covered = [
        limits.map(|it| format!("Zuma within {it}")),
        max_len.map(|it| format!("Flip boards of length up to {it}")),
    ];
    let covered = listed(covered.into_iter().flatten());
    document.text(format!(
        "This report covers {covered}. Version {VERSION} of flipzuma \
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
