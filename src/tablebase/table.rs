//! The kinds of table, and an open one of any kind.

use super::cache::CacheRoom;
use super::flip::FlipTable;
use super::misere::MisereTable;
use super::zuma::ZumaTable;
use super::{TableFile, TableName};
use crate::zuma::Limits;
use std::sync::Arc;

/// One kind of table, so that a caller can ask for just that.
pub trait Kind {
    type Limits: Copy;

    /// The limits in a name, if it is that of such a table.
    fn limits_in(name: TableName) -> Option<Self::Limits>;

    fn of(table: &Table) -> Option<&Arc<Self>>;
}

macro_rules! kinds {
    ($($kind:ident($table:ty, $limits:ty)),*) => {
        pub enum Table {
            $($kind(Arc<$table>)),*
        }

        impl Table {
            pub fn new(file: TableFile, room: &Arc<CacheRoom>) -> Self {
                match file.name {
                    $(TableName::$kind(limits) => Self::$kind(<$table>::new(file, limits, room))),*
                }
            }

            pub fn file(&self) -> &TableFile {
                match self {
                    $(Self::$kind(table) => &table.file),*
                }
            }
        }

        $(impl Kind for $table {
            type Limits = $limits;

            #[inline]
            fn limits_in(name: TableName) -> Option<$limits> {
                if let TableName::$kind(limits) = name { Some(limits) } else { None }
            }

            #[inline]
            fn of(table: &Table) -> Option<&Arc<Self>> {
                if let Table::$kind(table) = table { Some(table) } else { None }
            }
        })*
    };
}

kinds!(Flip(FlipTable, usize), Misere(MisereTable, usize), Zuma(ZumaTable, Limits));

#[cfg(feature = "build")]
impl Table {
    /// Checks every byte against the checksums in the file, and the layout of every block.
    pub fn check_blocks(&self, monitor: crate::Monitor<'_>) -> crate::Result<()> {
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
