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
    /// The status of a command that had come to this one before its last work. A reader that
    /// closes the pipe is no failure, and hides none.
    pub fn after(self, work: Result<(), impl Into<Stop>>) -> Result<Self, Stop> {
        self.or_worse(work.map(|()| self).map_err(Into::into))
    }

    pub fn or_worse(self, ending: Result<Self, Stop>) -> Result<Self, Stop> {
        match ending {
            Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(self),
            ending => ending.map(|status| status.max(self)),
        }
    }

    pub fn of(error: &Error) -> Self {
        match error {
            Error::BadInput { .. } | Error::OutOfRange { .. } | Error::InTheWay { .. } => {
                Self::BadInput
            }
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
