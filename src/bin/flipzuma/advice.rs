//! The remedies, in this program's commands and flags, for the library's errors.

use flipzuma::input::BadRecord;
use flipzuma::{Error, Limit, Mistake, Query, Question, TableName, Tablebase, TablesFolder};
use std::path::Path;

/// The error's own words, and then what to do about it.
pub fn advised(error: &Error) -> String {
    match error {
        Error::BadInput { mistake, .. } => format!("{error}{}", for_mistake(*mistake)),
        Error::Missing { folder, remedy, .. } => {
            format!("{error}; run `{}`", build_command(Some(*remedy), folder))
        }
        Error::Damaged { path, remedy, .. } => {
            format!(
                "{error}; rebuild it with `{} --force`",
                build_command(*remedy, folder_of(path))
            )
        }
        Error::UnknownVersion { path, remedy, .. } => {
            let command = build_command(*remedy, folder_of(path));
            format!("{error}; upgrade flipzuma, or rebuild the table with `{command} --force`")
        }
        Error::InTheWay { .. } => format!("{error}; move it, or add --force to overwrite it"),
        _ => error.to_string(),
    }
}

/// Adds the table that would answer to the error of a search that gave up.
pub fn with_remedy(query: Query<'_>, question: &Question, error: Error) -> Error {
    match (&error, query.missing_table(question)) {
        (Error::OutOfRange { limit: Limit::Work, cause, .. }, Some(missing)) => {
            Limit::Work.passed(format_args!("{cause}, and {}", advised(&missing)))
        }
        _ => error,
    }
}

/// What fills an empty folder of tables.
pub fn how_to_build(tables: &Tablebase) -> String {
    let folder = tables.folder().unwrap_or(Path::new(""));
    match TablesFolder::user().is_ok_and(|user| user.path() == folder) {
        true => "`flipzuma build --user` makes them".into(),
        false => format!("`{}` makes them", build_command(None, folder)),
    }
}

fn folder_of(table: &Path) -> &Path {
    table.parent().unwrap_or(Path::new(""))
}

/// The command that builds a table, or else the default ones, in a folder.
fn build_command(table: Option<TableName>, folder: &Path) -> String {
    let game = table.map_or(String::new(), |it| format!(" {}", it.game()));
    let limits = match table.filter(|it| !it.is_default()) {
        Some(TableName::Flip(cells)) => format!(" --max-len {cells}"),
        Some(TableName::Misere(cells)) => format!(" --max-misere {cells}"),
        Some(TableName::Zuma(it)) => {
            format!(" --max-board {} --max-hand {}", it.max_board(), it.max_hand())
        }
        _ => String::new(),
    };
    let is_usual =
        TablesFolder::to_write(None) == TablesFolder::Local && folder == Path::new("tables");
    match is_usual || folder.as_os_str().is_empty() {
        true => format!("flipzuma build{game}{limits}"),
        false => format!("flipzuma build{game}{limits} --tables {}", quoted(folder)),
    }
}

/// A path as one word of a shell command.
fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    match shlex::try_quote(&path) {
        Ok(word) if cfg!(unix) || word == path => word.into(),
        _ => format!("\"{path}\""),
    }
}

/// Such as `line 7, column 3`.
pub fn place(line: u64, bad: &BadRecord) -> String {
    bad.column.map_or(format!("line {line}"), |column| format!("line {line}, column {column}"))
}

pub fn for_record(bad: &BadRecord) -> String {
    format!("{bad}{}", for_mistake(bad.mistake))
}

pub fn for_arguments(bad: &BadRecord) -> Error {
    let place = bad.column.map_or(String::new(), |column| format!(" (column {column})"));
    Error::bad_input(format!("{bad}{place}{}", for_mistake(bad.mistake)))
}

/// The words to put after the cause.
fn for_mistake(mistake: Option<Mistake>) -> &'static str {
    match mistake {
        Some(Mistake::RunOfThree) => "; --collapse removes such runs first",
        Some(Mistake::FlipForZuma) => "; for a Flip board use `query flip`",
        Some(Mistake::ZumaForFlip) => "; for a Zuma position use `query zuma`",
        Some(Mistake::UnclearForm) => {
            "; `--form plain` or `--form alternate` says how to read the lines"
        }
        Some(Mistake::WrongEncoding) => {
            "; name it with --encoding, such as windows-1252 or utf-16le"
        }
        _ => "",
    }
}
