//! What the benchmarks share.

#[path = "../../tests/common/sample.rs"]
pub mod sample;
pub mod textbook;

use flipzuma::zuma::{Limits, Position};
use flipzuma::{Builder, TableName, Tablebase};
use std::path::{Path, PathBuf};

/// A folder with the 20x5 table, which is built the first time.
pub fn full_table() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-tables");
    Builder::new(&folder).build(TableName::Zuma(Limits::DEFAULT)).expect("the 20x5 table builds");
    folder
}

/// The positions that searches are timed on: the first two fields of each line of the file that
/// `FLIPZUMA_BENCH_CASES` names, or else a sample of wins.
pub fn search_cases(tables: &Tablebase) -> Vec<Position> {
    let Some(file) = std::env::var_os("FLIPZUMA_BENCH_CASES") else {
        return sample::wins(tables, 40, 2);
    };
    let position = |line: &str| {
        let mut fields = line.split_whitespace();
        Position::parse(fields.next()?, fields.next()?).ok()
    };
    std::fs::read_to_string(file)
        .expect("the cases are readable")
        .lines()
        .filter_map(position)
        .collect()
}
