//! A table that is opened when it is first needed, and that another can stand in for.

use super::cache::CacheRoom;
use super::flip::FlipTable;
use super::misere::MisereTable;
use super::zuma::ZumaTable;
use super::{TableFile, TableName, Tablebase};
use crate::error::{Error, Result};
use crate::zuma::Limits;
use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

/// What all kinds of table have in common.
pub trait GameTable<L> {
    fn name(limits: L) -> TableName;
    fn from_file(file: TableFile, limits: L, room: &Arc<CacheRoom>) -> Arc<Self>;
}

impl GameTable<usize> for FlipTable {
    fn name(max_len: usize) -> TableName {
        TableName::Flip(max_len)
    }

    fn from_file(file: TableFile, max_len: usize, room: &Arc<CacheRoom>) -> Arc<Self> {
        Self::new(file, max_len, room)
    }
}

impl GameTable<usize> for MisereTable {
    fn name(max_len: usize) -> TableName {
        TableName::Misere(max_len)
    }

    fn from_file(file: TableFile, max_len: usize, room: &Arc<CacheRoom>) -> Arc<Self> {
        Self::new(file, max_len, room)
    }
}

impl GameTable<Limits> for ZumaTable {
    fn name(limits: Limits) -> TableName {
        TableName::Zuma(limits)
    }

    fn from_file(file: TableFile, limits: Limits, room: &Arc<CacheRoom>) -> Arc<Self> {
        Self::new(file, limits, room)
    }
}

pub struct Listed<L, T> {
    pub limits: L,
    table: OnceLock<Arc<T>>,
    /// Why it failed, once another table has answered in its place.
    passed_over: OnceLock<String>,
}

impl<L: Copy, T: GameTable<L>> Listed<L, T> {
    pub fn new(limits: L, table: Option<Arc<T>>) -> Self {
        let table = table.map_or_else(OnceLock::new, OnceLock::from);
        Self { limits, table, passed_over: OnceLock::new() }
    }

    /// Puts an open table in the place of any with the same limits.
    pub fn replace(listed: &mut Vec<Self>, file: TableFile, limits: L, room: &Arc<CacheRoom>) {
        listed.retain(|it| it.name() != file.name);
        listed.push(Self::new(limits, Some(T::from_file(file, limits, room))));
    }

    pub fn name(&self) -> TableName {
        T::name(self.limits)
    }

    /// The default limits first, and then the most positions.
    pub fn sort_by_preference(listed: &mut [Self]) {
        listed.sort_by_key(|it| Reverse((it.name().is_default(), it.name().extent())));
    }

    /// The preferred table whose limits `accepts`.
    pub fn find<'a>(
        listed: &'a [Self],
        tables: &Tablebase,
        accepts: impl Fn(L) -> bool,
    ) -> Option<Result<&'a Arc<T>>> {
        listed.iter().find(|it| accepts(it.limits)).map(|it| it.open(tables))
    }

    pub fn passed_over(&self) -> Option<&str> {
        self.passed_over.get().map(String::as_str)
    }

    /// Two threads may both open the table, and one result is kept.
    #[inline]
    pub fn open(&self, tables: &Tablebase) -> Result<&Arc<T>> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let file = TableFile::open(&tables.folder, self.name())?;
        Ok(self.table.get_or_init(|| T::from_file(file, self.limits, &tables.cache)))
    }

    /// Asks the tables that `accepts` until one can be read. Those that have failed before come
    /// last. `None` if there is no such table, and the first error if all fail.
    #[inline]
    pub fn ask_any<R>(
        listed: &[Self],
        tables: &Tablebase,
        accepts: impl Fn(L) -> bool,
        mut ask: impl FnMut(&T) -> Result<R>,
    ) -> Option<Result<R>> {
        let fitting = |has_failed: bool| {
            let accepts = &accepts;
            listed
                .iter()
                .filter(move |it| accepts(it.limits) && it.passed_over().is_some() == has_failed)
        };
        let mut failures: Vec<(&Self, Error)> = Vec::new();
        for one in fitting(false).chain(fitting(true)) {
            match one.open(tables).and_then(|table| ask(table)) {
                Err(
                    error @ (Error::Damaged { .. }
                    | Error::UnknownVersion { .. }
                    | Error::Io { .. }),
                ) => {
                    failures.push((one, error));
                }
                result => {
                    for (failed, error) in failures {
                        failed.passed_over.get_or_init(|| error.to_string());
                    }
                    return Some(result);
                }
            }
        }
        failures.into_iter().next().map(|(_, error)| Err(error))
    }
}
