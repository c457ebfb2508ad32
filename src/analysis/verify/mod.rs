//! Checks a table's bytes against its checksums, and its values against the rules.

mod flip;
mod zuma;

use crate::error::Result;
use crate::random;
use crate::tablebase::flip::FlipTable;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{TableFile, TableName};
use rayon::prelude::*;
use std::path::Path;

/// The checksums of the default tables in this format version.
const PUBLISHED: &str = include_str!("../../../tables/SHA256SUMS");

/// Checks every byte against the checksums in the file, and the layout of every block.
pub fn blocks(folder: &Path, name: TableName) -> Result<()> {
    match name {
        TableName::Flip(max_len) => FlipTable::open(folder, max_len)?.entries().map(drop),
        TableName::Zuma(limits) => {
            let table = ZumaTable::open(folder, limits)?;
            let first_fault =
                (0..table.blocks()).into_par_iter().find_map_first(|block| table.read(block).err());
            first_fault.map_or(Ok(()), Err)
        }
    }
}

/// [`blocks`], and for a default table its published checksum too. Says whether it has one.
pub fn bytes(folder: &Path, name: TableName) -> Result<bool> {
    let file_name = name.file_name();
    let Some(published) = PUBLISHED.lines().find_map(|line| line.strip_suffix(&file_name)) else {
        return blocks(folder, name).map(|()| false);
    };
    let file = TableFile::open(folder, name)?;
    let (checked, found) = rayon::join(|| blocks(folder, name), || file.sha256());
    let (found, published) = (checked.and(found)?, published.trim());
    if found != published {
        return Err(
            file.damaged(format!("its SHA-256 is {found}, and the published one is {published}"))
        );
    }
    Ok(true)
}

/// How much of a table's values to check.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Check everything, however long it takes.
    pub exhaustive: bool,
    /// Chooses the sample otherwise.
    pub seed: u64,
}

impl Effort {
    /// A test that passes about `affordable` of `total` numbers, or all of them.
    fn sampler(self, affordable: u64, total: u64) -> impl Fn(u64) -> bool + Sync {
        let everything = self.exhaustive || total <= affordable;
        move |number| everything || random::hash(self.seed, affordable, number) % total < affordable
    }
}

/// How many of a table's entries one check took in.
#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    pub check: &'static str,
    pub checked: u64,
    pub entries: u64,
}

/// Recounts the census, and checks values by playing forwards.
pub fn values(folder: &Path, name: TableName, effort: Effort) -> Result<Vec<Coverage>> {
    match name {
        TableName::Flip(max_len) => flip::check(&FlipTable::open(folder, max_len)?, effort),
        TableName::Zuma(limits) => zuma::check(&ZumaTable::open(folder, limits)?, effort),
    }
}

const CENSUS: &str = "census recounted";
const SUCCESSORS: &str = "values follow from their successors";
const CENSUS_DIFFERS: &str = "its census differs from a recount of its entries";

#[cfg(test)]
mod tests;
