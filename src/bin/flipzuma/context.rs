//! What every command starts from: its tables, its threads and its console.

use crate::args::Common;
use crate::console::Console;
use flipzuma::Game;
use flipzuma::judge::Choice;
use flipzuma::{Limit, Result, Scope, TableName, Tablebase, TablesFolder};
use std::num::NonZero;
use std::path::{Path, PathBuf};

pub struct Context {
    pub console: Console,
    named_folder: Option<PathBuf>,
    threads: Option<usize>,
}

/// Whether a build takes seconds, as those of the default tables do.
fn builds_quickly(name: TableName) -> bool {
    match name {
        TableName::Flip(max_len) => max_len <= 80,
        TableName::Zuma(limits) => limits.max_board() + limits.max_hand() <= 25,
        _ => false,
    }
}

fn contains(table: TableName, wanted: TableName) -> bool {
    match (table, wanted) {
        (TableName::Flip(longest), TableName::Flip(wanted)) => longest >= wanted,
        (TableName::Zuma(limits), TableName::Zuma(wanted)) => {
            limits.max_board() >= wanted.max_board() && limits.max_hand() >= wanted.max_hand()
        }
        _ => false,
    }
}

impl Context {
    pub fn new(common: Common) -> Self {
        let console = Console { quiet: common.quiet };
        Self { console, named_folder: common.tables, threads: common.threads.map(usize::from) }
    }

    /// What `--threads` says.
    pub fn threads(&self) -> Option<NonZero<usize>> {
        self.threads.and_then(NonZero::new)
    }

    /// Sizes the global pool, to at most `useful` threads. Only commands that use it pay for it.
    pub fn start_threads(&self, useful: usize) -> Result<()> {
        static STARTED: std::sync::Once = std::sync::Once::new();
        let (threads, mut result) = (self.threads.map_or(0, |it| it.min(useful)), Ok(()));
        STARTED.call_once(|| {
            result = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()
        });
        result.map_err(|error| Limit::Memory.passed(format!("cannot start the threads: {error}")))
    }

    /// What `--tables` says.
    pub fn named_folder(&self) -> Option<&Path> {
        self.named_folder.as_deref()
    }

    pub fn folder_to_read(&self) -> TablesFolder {
        TablesFolder::to_read(self.named_folder.clone())
    }

    pub fn folder_to_write(&self) -> TablesFolder {
        TablesFolder::to_write(self.named_folder.clone())
    }

    /// The tables as they are.
    pub fn tables(&self) -> Result<Tablebase> {
        self.tables_for(&[], Scope::default())
    }

    /// The tables that cases are chosen from.
    pub fn tables_to_choose(&self, game: Game, choice: &Choice) -> Result<Tablebase> {
        choice.table_scope().map_or_else(|| self.tables(), |scope| self.tables_for(&[game], scope))
    }

    /// The tables for work on some games. The user's data folder gets those that it lacks, if they
    /// build quickly.
    pub fn tables_for(&self, games: &[Game], scope: Scope) -> Result<Tablebase> {
        let folder = self.folder_to_read();
        if matches!(&folder, TablesFolder::Named(path) if !path.exists()) {
            let folder = folder.path().display();
            self.console.warn(format_args!("the tables folder {folder} does not exist"));
        }
        let tables = Tablebase::open(folder.path())?;
        for error in tables.other_files().filter_map(|path| Tablebase::open_file(path).err()) {
            self.console.warn(format_args!("{error}; it is passed over"));
        }
        let is_missing =
            |&wanted: &TableName| !tables.names().into_iter().any(|it| contains(it, wanted));
        let wanted = games.iter().filter_map(|game| scope.table(*game).ok());
        let missing: Vec<_> = wanted.filter(is_missing).filter(|&it| builds_quickly(it)).collect();
        if missing.is_empty() || !matches!(folder, TablesFolder::User(_)) {
            return Ok(tables);
        }
        self.start_threads(usize::MAX)?;
        for name in missing {
            let folder = folder.path();
            self.console.note(format_args!("{name}: building it once, in {}", folder.display()));
            crate::building::build(folder, name, None, false, self.console)?;
        }
        Tablebase::open(folder.path())
    }
}
