//! Where the games meet the file format: a set of tables, and lookups in them.
//!
//! A [`Tablebase`] lists its folder once, and opens a table when a question first needs it. Each kind
//! of table turns a position into a key, fetches that key's block through the shared cache, and reads
//! the entry. If one table is damaged, the next that holds the position answers. Nothing here
//! searches: that choice belongs to `query`.

mod cache;
pub mod census;
#[cfg(feature = "build")]
pub mod estimate;
pub mod flip;
#[cfg(feature = "build")]
pub mod folder;
pub mod misere;
mod name;
mod resident;
mod scope;
mod table;
mod table_file;
#[cfg(feature = "build")]
pub mod writing;
pub mod zuma;

pub use crate::game::TableName;
pub use scope::Scope;
pub use table::{Kind, Table};
pub use table_file::TableFile;

use crate::error::{Error, Result};
use crate::flip::misere::outcomes::Outcomes;
use crate::format::InMemory;
use arc_swap::ArcSwapOption;
use cache::CacheRoom;
use positioned_io::{ReadAt, Size};
use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A set of tables. It is `Send` and `Sync`, and keeps the blocks that it has read in a cache.
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// use flipzuma::{Builder, TableName, Tablebase, zuma};
///
/// Builder::new(&folder).build(TableName::Zuma(zuma::Limits::new(10, 5)?))?;
/// let tables = Tablebase::open(&folder)?;
/// let position = zuma::Position::parse("RRWWRRBBRR", "WB")?;
/// assert_eq!(tables.zuma().answer(&position)?.outcome.steps(), Some(2));
/// assert!(tables.zuma().line(&position)?[1].after.board.is_empty());
/// # Ok::<(), flipzuma::Error>(())
/// ```
pub struct Tablebase {
    /// Empty if the handle was opened on none.
    folder: PathBuf,
    /// Each kind in order of preference: the default limits, and then the most positions.
    listed: Vec<Listed>,
    /// The folder's `.fzt` files.
    files: Vec<PathBuf>,
    /// The most misère outcomes that were computed for want of a table.
    pub(crate) computed: ArcSwapOption<Outcomes>,
    cache: Arc<CacheRoom>,
}

/// A table that is opened when it is first needed, and that another can stand in for.
struct Listed {
    name: TableName,
    /// Empty for a table that the caller supplied as bytes.
    path: PathBuf,
    table: OnceLock<Table>,
    /// Why it failed, once another table has answered in its place.
    passed_over: OnceLock<String>,
}

impl Tablebase {
    /// A handle with no tables, which answers by search until some are added.
    pub fn empty() -> Self {
        let (folder, listed, files, computed, cache) = Default::default();
        Self { folder, listed, files, computed, cache }
    }

    /// Lists the tables in a folder. Each is opened when it is first needed. A folder that does
    /// not exist holds no tables. A table may have any name that ends in `.fzt`, and of several
    /// copies the one with the [usual name](TableName::file_name) is used first.
    ///
    /// # Errors
    /// [`Error::Io`] if the folder cannot be listed.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let mut tables = Self { folder: folder.to_owned(), ..Self::empty() };
        let files = match std::fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(tables),
            files => files.map_err(Error::io("list", folder))?,
        };
        let paths = files.map(|file| Ok(file?.path())).collect::<std::io::Result<Vec<_>>>();
        let mut paths = paths.map_err(Error::io("list", folder))?;
        // A Mac leaves hidden files such as `._flip-64.fzt` beside those that it copies.
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
        };
        paths.retain(|path| path.extension().is_some_and(|it| it == "fzt") && !is_hidden(path));
        paths.sort_by_key(|path| (TableName::of_path(path).is_none(), path.clone()));
        for path in &paths {
            if let Some(name) = TableName::of_path(path) {
                tables.list(name, path.clone(), OnceLock::new());
            } else if path.is_file()
                && let Ok(file) = TableFile::open_any(path)
            {
                tables.list(file.name, path.clone(), Table::new(file, &tables.cache).into());
            }
        }
        Ok(Self { files: paths, ..tables })
    }

    /// A handle on the one table in a file of any name.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn open_file(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut tables) = (path.as_ref(), Self::empty());
        // Where the header is unreadable, a usual name still tells what to build again.
        let by_name =
            |error| TableName::of_path(path).map_or(Err(error), |name| TableFile::open(path, name));
        let file = TableFile::open_any(path).or_else(by_name)?;
        tables.list(file.name, path.into(), Table::new(file, &tables.cache).into());
        Ok(tables)
    }

    /// Adds a table from the bytes of its file, such as a `Vec<u8>`, an `Arc<[u8]>` or what
    /// `include_bytes!` gives. It replaces a table with the same limits.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = flipzuma::Builder::new(&folder).build(flipzuma::TableName::Flip(20))?;
    /// let mut tables = flipzuma::Tablebase::empty();
    /// tables.add(std::fs::read(path).unwrap())?;
    /// assert_eq!(tables.flip().answer(&"++++".parse()?)?.source.name(), "table");
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::UnknownVersion`] or [`Error::Io`] if the header or the index
    /// cannot be read. Blocks are checked as they are needed.
    pub fn add(&mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<TableName> {
        self.add_reader(InMemory(bytes))
    }

    /// [`add`](Self::add) for a table that is read piece by piece, as from an archive or a store of
    /// objects. The reader must know its size.
    pub fn add_reader(
        &mut self,
        reader: impl ReadAt + Size + Send + Sync + 'static,
    ) -> Result<TableName> {
        let file = TableFile::from_source(Box::new(reader))?;
        let name = file.name;
        self.listed.retain(|it| it.name != name);
        self.list(name, PathBuf::new(), Table::new(file, &self.cache).into());
        Ok(name)
    }

    fn list(&mut self, name: TableName, path: PathBuf, table: OnceLock<Table>) {
        self.listed.push(Listed { name, path, table, passed_over: OnceLock::new() });
        self.listed.sort_by_key(|it| {
            (it.name.kind(), Reverse((it.name.is_default(), it.name.extent(), it.name.limits())))
        });
    }

    /// Sets the most bytes of blocks that stay in memory, for all tables together. Blocks that
    /// have not been used lately make way for new ones. A busy Zuma table that fits with room to
    /// spare is read whole and then stays, so set the size before the first lookup.
    ///
    /// The default is half of the available memory, or 256 MiB without the `build` feature.
    pub fn set_cache_size(&self, bytes: u64) {
        self.cache.set_size(bytes);
    }

    /// The bytes of blocks that are in memory now.
    pub fn cached_bytes(&self) -> u64 {
        self.cache.bytes()
    }

    /// The tables that the folder held when it was opened and those added since, Flip's first.
    pub fn names(&self) -> Vec<TableName> {
        self.listed.chunk_by(|one, next| one.name == next.name).map(|it| it[0].name).collect()
    }

    /// The folder's `.fzt` files that the [`names`](Self::names) do not stand for: further copies
    /// of a table, and files that are no table at all.
    pub fn other_files(&self) -> impl Iterator<Item = &Path> {
        let is_first = |path: &Path| {
            self.listed.chunk_by(|one, next| one.name == next.name).any(|it| it[0].path == path)
        };
        self.files.iter().map(PathBuf::as_path).filter(move |path| !is_first(path))
    }

    /// The folder that the handle was opened on, if any.
    pub fn folder(&self) -> Option<&Path> {
        Some(&*self.folder).filter(|folder| !folder.as_os_str().is_empty())
    }

    /// Why a query could not read a table, for each one that another table then answered for.
    pub fn passed_over(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().filter_map(|it| it.passed_over.get().map(String::as_str))
    }

    /// Two threads may both open the table, and one result is kept.
    #[inline]
    fn opened<'a>(&self, listed: &'a Listed) -> Result<&'a Table> {
        if let Some(table) = listed.table.get() {
            return Ok(table);
        }
        let file = TableFile::open(&listed.path, listed.name)?;
        Ok(listed.table.get_or_init(|| Table::new(file, &self.cache)))
    }

    /// The table with just this name.
    pub(crate) fn table(&self, name: TableName) -> Result<&Table> {
        let listed = self.listed.iter().find(|it| it.name == name);
        self.opened(listed.ok_or_else(|| self.missing(name.to_string(), name))?)
    }

    /// The preferred table of a kind, among those whose limits `accepts`.
    pub(crate) fn preferred<T: Kind>(
        &self,
        accepts: impl Fn(T::Limits) -> bool,
    ) -> Result<Option<&Arc<T>>> {
        let listed = self.listed.iter().find(|it| T::limits_in(it.name).is_some_and(&accepts));
        listed.map_or(Ok(None), |listed| self.opened(listed).map(T::of))
    }

    /// Asks the tables that `accepts` until one can be read. Those that have failed before come
    /// last. `None` if there is no such table, and the first error if all fail.
    #[inline(always)]
    pub(crate) fn ask_any<T: Kind, R>(
        &self,
        accepts: impl Fn(T::Limits) -> bool,
        mut ask: impl FnMut(&T) -> Result<R>,
    ) -> Option<Result<R>> {
        let mut failures: Vec<(&Listed, Error)> = Vec::new();
        for has_failed in [false, true] {
            for listed in &self.listed {
                if !T::limits_in(listed.name).is_some_and(&accepts)
                    || listed.passed_over.get().is_some() != has_failed
                {
                    continue;
                }
                match self.opened(listed).map(T::of).transpose()?.and_then(|table| ask(table)) {
                    Err(error) if error.is_of_an_unreadable_table() => {
                        failures.push((listed, error))
                    }
                    result => {
                        for (failed, error) in failures {
                            failed.passed_over.get_or_init(|| error.to_string());
                        }
                        return Some(result);
                    }
                }
            }
        }
        failures.into_iter().next().map(|(_, error)| Err(error))
    }

    pub(crate) fn missing(&self, wanted: String, remedy: TableName) -> Error {
        Error::Missing { folder: self.folder.clone(), wanted, remedy }
    }
}

impl std::fmt::Debug for Tablebase {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tablebase")
            .field("folder", &self.folder)
            .field("tables", &self.names())
            .finish()
    }
}
