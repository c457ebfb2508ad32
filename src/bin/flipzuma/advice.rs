//! The remedies, in this program's commands and flags, for the library's errors.

use flipzuma::{Error, Mistake};

/// The error's own words, and then what to do about it.
pub fn advised(error: &Error) -> String {
    match error {
        Error::BadInput { mistake, .. } => format!("{error}{}", for_mistake(*mistake)),
        Error::Missing { remedy, .. } => format!("{error}; run `flipzuma {remedy}`"),
        Error::Damaged { remedy, .. } => format!("{error}; rebuild it with `flipzuma {remedy}`"),
        Error::UnknownVersion { remedy, .. } => {
            format!("{error}; upgrade flipzuma, or rebuild the table with `flipzuma {remedy}`")
        }
        _ => error.to_string(),
    }
}

/// The words to put after the cause.
pub fn for_mistake(mistake: Option<Mistake>) -> &'static str {
    match mistake {
        Some(Mistake::RunOfThree) => "; --collapse removes such runs first",
        Some(Mistake::FlipForZuma) => "; for a Flip board use `query flip`",
        Some(Mistake::ZumaForFlip) => "; for a Zuma position use `query zuma`",
        _ => "",
    }
}
