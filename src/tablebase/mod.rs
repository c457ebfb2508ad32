//! Where the games meet the file format: a set of tables, and the questions that they answer.

mod cache;
mod census;
pub mod flip;
mod listed;
pub mod misere;
mod name;
pub mod query;
mod resident;
pub mod rows;
mod scope;
mod table_file;
pub mod zuma;

pub use name::TableName;
pub use scope::Scope;
pub use table_file::TableFile;

use crate::error::{Error, Result};
use crate::flip::misere::outcomes::Outcomes;
use crate::format::InMemory;
use crate::zuma::Limits;
use arc_swap::ArcSwapOption;
use cache::CacheRoom;
use flip::FlipTable;
use listed::Listed;
use misere::MisereTable;
use positioned_io::{ReadAt, Size};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zuma::ZumaTable;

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
    /// In order of preference: the default limits, and then the most positions.
    flip: Vec<Listed<usize, FlipTable>>,
    misere: Vec<Listed<usize, MisereTable>>,
    zuma: Vec<Listed<Limits, ZumaTable>>,
    /// The most misère outcomes that were computed for want of a table.
    computed: ArcSwapOption<Outcomes>,
    cache: Arc<CacheRoom>,
}

impl Tablebase {
    /// A handle with no tables, which answers by search until some are added.
    pub fn empty() -> Self {
        let (folder, flip, misere, zuma, computed, cache) = Default::default();
        Self { folder, flip, misere, zuma, computed, cache }
    }

    /// Lists the tables in a folder. Each is opened when it is first needed. A folder that does
    /// not exist holds no tables.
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
        for file in files {
            let file_name = file.map_err(Error::io("list", folder))?.file_name();
            match file_name.to_str().and_then(TableName::from_file_name) {
                Some(TableName::Flip(max_len)) => tables.flip.push(Listed::new(max_len, None)),
                Some(TableName::Misere(max_len)) => tables.misere.push(Listed::new(max_len, None)),
                Some(TableName::Zuma(limits)) => tables.zuma.push(Listed::new(limits, None)),
                None => {}
            }
        }
        tables.sort_by_preference();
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
        match name {
            TableName::Flip(cells) => Listed::replace(&mut self.flip, file, cells, &self.cache),
            TableName::Misere(cells) => Listed::replace(&mut self.misere, file, cells, &self.cache),
            TableName::Zuma(limits) => Listed::replace(&mut self.zuma, file, limits, &self.cache),
        }
        self.sort_by_preference();
        Ok(name)
    }

    fn sort_by_preference(&mut self) {
        Listed::sort_by_preference(&mut self.flip);
        Listed::sort_by_preference(&mut self.misere);
        Listed::sort_by_preference(&mut self.zuma);
    }

    /// Sets the most bytes of blocks that stay in memory, for all tables together. Blocks that
    /// have not been used lately make way for new ones. A busy Zuma table that fits with room to
    /// spare is read whole and then stays, so set the size before the first lookup.
    ///
    /// The default is 256 MiB, or with the `build` feature half of the available memory if that
    /// is more.
    pub fn set_cache_size(&self, bytes: u64) {
        self.cache.set_size(bytes);
    }

    /// The bytes of blocks that are in memory now.
    pub fn cached_bytes(&self) -> u64 {
        self.cache.bytes()
    }

    /// The tables that the folder held when it was opened and those added since, Flip's first.
    pub fn names(&self) -> Vec<TableName> {
        let flip = self.flip.iter().map(Listed::name).chain(self.misere.iter().map(Listed::name));
        flip.chain(self.zuma.iter().map(Listed::name)).collect()
    }

    /// The folder that the handle was opened on, if any.
    pub fn folder(&self) -> Option<&Path> {
        Some(&*self.folder).filter(|folder| !folder.as_os_str().is_empty())
    }

    /// Why a query could not read a table, for each one that another table then answered for.
    pub fn passed_over(&self) -> impl Iterator<Item = &str> {
        self.flip
            .iter()
            .filter_map(Listed::passed_over)
            .chain(self.misere.iter().filter_map(Listed::passed_over))
            .chain(self.zuma.iter().filter_map(Listed::passed_over))
    }

    /// The preferred Flip table whose longest board `accepts`.
    pub(crate) fn flip_table(
        &self,
        accepts: impl Fn(usize) -> bool,
    ) -> Option<Result<&Arc<FlipTable>>> {
        Listed::find(&self.flip, self, accepts)
    }

    /// The preferred Zuma table whose limits `accepts`.
    pub(crate) fn zuma_table(
        &self,
        accepts: impl Fn(Limits) -> bool,
    ) -> Option<Result<&Arc<ZumaTable>>> {
        Listed::find(&self.zuma, self, accepts)
    }

    /// The table with just this name.
    pub(crate) fn table(&self, name: TableName) -> Result<Table<'_>> {
        let found = match name {
            TableName::Flip(cells) => {
                self.flip_table(|it| it == cells).map(|table| Ok(Table::Flip(table?)))
            }
            TableName::Misere(cells) => Listed::find(&self.misere, self, |it| it == cells)
                .map(|table| Ok(Table::Misere(table?))),
            TableName::Zuma(limits) => {
                self.zuma_table(|it| it == limits).map(|table| Ok(Table::Zuma(table?)))
            }
        };
        found.unwrap_or_else(|| Err(self.missing(name.to_string(), name)))
    }

    pub(crate) fn missing(&self, wanted: String, remedy: TableName) -> Error {
        Error::Missing {
            folder: self.folder.clone(),
            wanted,
            remedy: remedy.build_command(&self.folder),
        }
    }
}

/// An open table of any kind.
#[derive(Clone, Copy)]
pub(crate) enum Table<'a> {
    Flip(&'a FlipTable),
    Misere(&'a MisereTable),
    Zuma(&'a ZumaTable),
}

impl<'a> Table<'a> {
    pub fn file(self) -> &'a TableFile {
        match self {
            Self::Flip(table) => &table.file,
            Self::Misere(table) => &table.file,
            Self::Zuma(table) => &table.file,
        }
    }

    /// Checks every byte against the checksums in the file, and the layout of every block.
    #[cfg(feature = "build")]
    pub fn check_blocks(self, monitor: crate::Monitor<'_>) -> Result<()> {
        use rayon::prelude::*;
        use std::sync::atomic::{AtomicUsize, Ordering};
        let (blocks, started) = (self.file().reader.blocks(), AtomicUsize::new(0));
        let check = |block: usize| {
            monitor.advance(started.fetch_add(1, Ordering::Relaxed) as f64 / blocks as f64)?;
            match self {
                Self::Flip(table) => table.read(block).map(drop),
                Self::Misere(table) => table.read(block).map(drop),
                Self::Zuma(table) => table.check_block(block),
            }
        };
        self.file().summaries()?;
        if let Self::Flip(_) | Self::Misere(_) = self {
            self.file().place_of_rank(0)?;
        }
        (0..blocks).into_par_iter().find_map_first(|it| check(it).err()).map_or(Ok(()), Err)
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
