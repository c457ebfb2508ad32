//! The remedies, in this program's commands and flags, for the library's errors.

use flipzuma::input::BadRecord;
use flipzuma::{Error, Mistake, Tablebase, TablesFolder};

/// The error's own words, and then what to do about it.
pub fn advised(error: &Error) -> String {
    match error {
        Error::BadInput { mistake, .. } => format!("{error}{}", for_mistake(*mistake)),
        Error::Missing { remedy, .. } => format!("{error}; run `flipzuma {remedy}`"),
        Error::Damaged { remedy, .. } => format!("{error}; rebuild it with `flipzuma {remedy}`"),
        Error::UnknownVersion { remedy, .. } => {
            format!("{error}; upgrade flipzuma, or rebuild the table with `flipzuma {remedy}`")
        }
        Error::InTheWay { .. } => format!("{error}; move it, or add --force to overwrite it"),
        _ => error.to_string(),
    }
}

/// What fills an empty folder of tables.
pub fn how_to_build(tables: &Tablebase) -> String {
    let option = match tables.folder() {
        Some(folder) if TablesFolder::user().is_ok_and(|user| user.path() == folder) => {
            " --user".into()
        }
        Some(folder) => format!(" --tables {}", quoted(folder)),
        None => String::new(),
    };
    format!("`flipzuma build{option}` makes them")
}

/// A path as one word of a shell command.
fn quoted(path: &std::path::Path) -> String {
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
        _ => "",
    }
}
