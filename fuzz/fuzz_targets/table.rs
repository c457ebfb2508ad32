//! Any bytes are read as a table's file, and as a block under valid checksums.
//! `tests/fixtures` makes a good seed corpus.

#![no_main]

use flipzuma::zuma::{Limits, Position};
use flipzuma::{TableName, Tablebase, hooks};
use std::path::Path;

fn use_table(folder: &Path, name: TableName) {
    let _ = hooks::read_table(folder, name);
    let tables = Tablebase::open(folder).unwrap();
    if let TableName::Flip(_) = name {
        let _ = tables.flip().line(&"+++++-++".parse().unwrap());
        return;
    }
    let positions = [("RR", "R"), ("RRYYR", "YB"), ("RRWWRRBBRR", "WB")];
    let positions = positions.map(|(board, hand)| Position::parse(board, hand).unwrap());
    for position in &positions {
        let _ = (tables.zuma().line(position), tables.zuma().moves(position));
    }
    let _ = tables.zuma().answers(&positions);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in [TableName::Flip(20), TableName::Zuma(Limits::new(10, 3).unwrap())] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name.file_name()), bytes).unwrap();
        use_table(folder.path(), name);
        // A file's first block starts after 12 bytes.
        let block = bytes.get(12..).unwrap_or_default().to_vec();
        hooks::write_table(folder.path(), name, vec![(0, block)]).unwrap();
        use_table(folder.path(), name);
    }
});
