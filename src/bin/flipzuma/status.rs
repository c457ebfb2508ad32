//! How a command ends.

use flipzuma::Error;
use std::io;

/// The exit status. Where several apply, the highest is returned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    Disagreed = 1,
    BadInput = 2,
    BadTable = 3,
}

impl Status {
    pub fn of(error: &Error) -> Self {
        match error {
            Error::BadInput { .. } | Error::OutOfRange(_) => Self::BadInput,
            _ => Self::BadTable,
        }
    }
}

/// Why a command ends early.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Failed(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}
