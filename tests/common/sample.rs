//! Wins to test and time lookups on.

use flipzuma::analysis::Filter;
use flipzuma::zuma::Position;
use flipzuma::{Monitor, Tablebase};

/// Winnable positions of the preferred table, drawn uniformly.
pub fn wins(tables: &Tablebase, count: u64, seed: u64) -> Vec<Position> {
    let wins = tables.select_zuma(&Filter::default().win(true), Monitor::default()).unwrap();
    let sample: Vec<_> = wins.sample(count, seed).map(Result::unwrap).collect();
    assert_eq!(sample.len() as u64, count);
    sample
}
