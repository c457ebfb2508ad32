//! Where tables are kept when the caller does not say.

use crate::error::{Error, Result};
use crate::tablebase::Tablebase;
use std::path::{Path, PathBuf};

/// A folder of tables, and how it was arrived at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TablesFolder {
    /// The caller, or the variable `FLIPZUMA_TABLES`, named it.
    Named(PathBuf),
    /// It is `tables`, in the current folder.
    Local,
    /// It is in the user's data folder, such as `~/.local/share/flipzuma/tables`.
    User(PathBuf),
}

impl TablesFolder {
    /// The folder that is named, or else the one in `FLIPZUMA_TABLES`, or else `./tables`.
    pub fn to_write(named: Option<PathBuf>) -> Self {
        let from_variable = || std::env::var_os("FLIPZUMA_TABLES").filter(|it| !it.is_empty());
        named.or_else(|| from_variable().map(PathBuf::from)).map_or(Self::Local, Self::Named)
    }

    /// The same, but the user's data folder takes the place of a `./tables` that holds no table.
    pub fn to_read(named: Option<PathBuf>) -> Self {
        let holds_tables =
            |it: &Self| Tablebase::open(it.path()).is_ok_and(|it| !it.names().is_empty());
        match Self::to_write(named) {
            Self::Local if !holds_tables(&Self::Local) => Self::user().unwrap_or(Self::Local),
            folder => folder,
        }
    }

    /// The user's data folder.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the system knows no home folder.
    pub fn user() -> Result<Self> {
        let folders = directories::ProjectDirs::from("", "", "flipzuma");
        let folders = folders.ok_or_else(|| Error::bad_input("this user has no home folder"))?;
        Ok(Self::User(folders.data_local_dir().join("tables")))
    }

    /// Where it is. It may not exist yet.
    pub fn path(&self) -> &Path {
        match self {
            Self::Named(path) | Self::User(path) => path,
            Self::Local => Path::new("tables"),
        }
    }
}
