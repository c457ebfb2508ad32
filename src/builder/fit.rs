//! Whether a table can be built here, and how.

use crate::error::{Limit, Result};
use crate::support::machine::size;
use crate::tablebase::TableName;
use crate::tablebase::estimate::Estimate;
use crate::tasks::build::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    InMemory,
    /// Through work files, which takes more time and disk.
    AsTasks,
}

/// The route that the memory leaves, with the memory and the disk that it needs at least.
fn needs(name: TableName, memory: u64) -> (Route, u64, u64) {
    let estimate = Estimate::of(name);
    match name {
        TableName::Zuma(limits)
            if memory < estimate.least_memory()
                && Order::table(limits).least_memory() < estimate.least_memory() =>
        {
            (Route::AsTasks, Order::table(limits).least_memory(), Order::table(limits).disk())
        }
        _ => (Route::InMemory, estimate.least_memory(), estimate.disk),
    }
}

/// Refuses a build that does not fit, and names the largest that would.
pub fn route(name: TableName, memory: u64, disk: u64) -> Result<Route> {
    let fits =
        |name| matches!(needs(name, memory), (_, least, room) if least <= memory && room <= disk);
    let (route, least_memory, least_disk) = needs(name, memory);
    if fits(name) {
        return Ok(route);
    }
    let smaller: Vec<TableName> = match name {
        TableName::Flip(max_len) => (1..max_len).map(TableName::Flip).collect(),
        TableName::Misere(max_len) => (1..max_len).map(TableName::Misere).collect(),
        TableName::Zuma(limits) => (1..limits.max_board())
            .map(|max_board| TableName::Zuma(limits.at_most(max_board, usize::MAX)))
            .collect(),
    };
    let advice = match smaller.into_iter().rfind(|&name| fits(name)) {
        Some(largest) => format!("the largest table that would fit is {largest}"),
        None => "no table would fit".into(),
    };
    let short = if least_memory > memory { Limit::Memory } else { Limit::Disk };
    Err(short.passed(format!(
        "{name} does not fit: it needs about {} of memory and {} of disk, \
         and the limits here are {} and {}; {advice}",
        size(least_memory),
        size(least_disk),
        size(memory),
        size(disk),
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tablebase::estimate::MIB;
    use crate::zuma::Limits;

    #[test]
    fn a_full_disk_is_refused_with_a_smaller_table() {
        let refusal = route(TableName::Zuma(Limits::DEFAULT), 8 << 30, 100 * MIB).unwrap_err();
        assert!(refusal.to_string().ends_with("would fit is Zuma 19x5"), "{refusal}");
    }

    #[test]
    fn little_memory_takes_more_disk() {
        let route =
            |memory, disk| route(TableName::Zuma(Limits::DEFAULT), memory * MIB, disk * MIB);
        assert_eq!(route(500, 150).unwrap(), Route::InMemory);
        assert_eq!(route(100, 5000).unwrap(), Route::AsTasks);
        assert_eq!(route(100, 150).unwrap_err().limit(), Some(Limit::Disk));
    }

    #[test]
    fn a_refusal_names_what_is_short() {
        let short = |memory, disk| route(TableName::Flip(64), memory, disk).unwrap_err().limit();
        assert_eq!(short(MIB, u64::MAX), Some(Limit::Memory));
        assert_eq!(short(u64::MAX, MIB), Some(Limit::Disk));
    }
}
