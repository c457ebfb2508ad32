//! The one error type of the crate.

use crate::game::TableName;
use std::io;
use std::path::{Path, PathBuf};

/// Shorthand for results that fail with [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question has no answer, or a table could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a position of the game.
    #[error("{cause}")]
    #[non_exhaustive]
    BadInput {
        /// What is wrong.
        cause: String,
        /// The offending character of the text, counted from 0, if one is to blame.
        offset: Option<usize>,
        /// A common mistake that this is a case of, for a caller that has its own advice.
        mistake: Option<Mistake>,
    },
    /// The request is valid, but past a limit on size, work, memory or disk.
    #[error("{limit}: {cause}")]
    #[non_exhaustive]
    OutOfRange {
        /// The kind of limit.
        limit: Limit,
        /// What is past it.
        cause: String,
    },
    /// The caller gave the [`Cancel`](crate::Cancel) signal.
    #[error("cancelled")]
    Cancelled,
    /// No table covers the request.
    #[error("no table{} covers {wanted}", in_folder(folder))]
    #[non_exhaustive]
    Missing {
        /// The folder that was searched.
        folder: PathBuf,
        /// What a table had to cover.
        wanted: String,
        /// A table to build there, which would cover it.
        remedy: TableName,
    },
    /// A table's bytes are not those that a build wrote.
    #[error("{} is damaged: {cause}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The table's file.
        path: PathBuf,
        /// The part of the file that fails, and how.
        cause: String,
        /// The table to build afresh in that folder, if the file says which it is.
        remedy: Option<TableName>,
    },
    /// A table is in a format that this release cannot read.
    #[error(
        "{} has format version {found}, and this release reads versions 2 to {supported}",
        path.display()
    )]
    #[non_exhaustive]
    UnknownVersion {
        /// The table's file.
        path: PathBuf,
        /// The version in the file.
        found: u32,
        /// The version that this release writes.
        supported: u32,
        /// The table to build afresh in that folder, if the file says which it is.
        remedy: Option<TableName>,
    },
    /// Output would overwrite a file that it did not write, or one that has been edited since.
    #[error("{} is in the way: flipzuma did not write it, or it has been edited", path.display())]
    #[non_exhaustive]
    InTheWay {
        /// The file, which is left as it was.
        path: PathBuf,
    },
    /// A task cannot run yet, as something that it needs is not done, missing or damaged.
    #[error("{0}")]
    NotReady(String),
    /// The operating system refused to read or write a file.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, such as "write".
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}

fn in_folder(folder: &Path) -> String {
    if folder.as_os_str().is_empty() { String::new() } else { format!(" in {}", folder.display()) }
}

/// Mistakes that people often make in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// A Zuma board has three alike in a row, which [`collapsed`](crate::zuma::Board::collapsed) takes.
    RunOfThree,
    /// A Flip board was given for Zuma.
    FlipForZuma,
    /// A Zuma position was given for Flip.
    ZumaForFlip,
    /// A file can be read in more than one form.
    UnclearForm,
    /// A file is in another encoding than the one that it was read in.
    WrongEncoding,
}

/// The kinds of limit behind [`Error::OutOfRange`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// A position, a table or a list is larger than the crate takes.
    #[error("out of range")]
    Size,
    /// A search has spent its budget.
    #[error("too much work")]
    Work,
    /// The memory, or the threads, that the work needs are not there.
    #[error("not enough memory")]
    Memory,
    /// The disk has too little room.
    #[error("not enough disk")]
    Disk,
}

impl Limit {
    /// The error for passing a limit of this kind.
    pub fn passed(self, cause: impl std::fmt::Display) -> Error {
        Error::OutOfRange { limit: self, cause: cause.to_string() }
    }
}

impl Error {
    /// The kind of limit that was passed, if this is an [`Error::OutOfRange`].
    ///
    /// ```
    /// use flipzuma::{Limit, zuma::Limits};
    ///
    /// assert_eq!(Limits::new(200, 5).unwrap_err().limit(), Some(Limit::Size));
    /// ```
    pub fn limit(&self) -> Option<Limit> {
        if let Self::OutOfRange { limit, .. } = self { Some(*limit) } else { None }
    }

    /// An [`Error::BadInput`] that blames no one character.
    pub fn bad_input(cause: impl Into<String>) -> Self {
        Self::BadInput { cause: cause.into(), offset: None, mistake: None }
    }

    pub(crate) fn is_of_an_unreadable_table(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::UnknownVersion { .. } | Self::Io { .. })
    }

    pub(crate) fn bad_character(offset: usize, cause: String, mistake: Option<Mistake>) -> Self {
        Self::BadInput { cause, offset: Some(offset), mistake }
    }

    /// For `map_err`: names the action and the file of an I/O error.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }
}
