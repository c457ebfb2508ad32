//! No bound is ever above the true steps.

#[path = "../../../tests/plain/mod.rs"]
mod plain;

use super::*;
use crate::analysis::Filter;
use crate::zuma::{BitPosition, Limits};
use crate::{Builder, Monitor, TableName, Tablebase, ZumaSolver};

fn assert_bounded(position: &BitPosition, steps: usize) {
    let BitPosition { board, hand } = position;
    let bounds = [colour_shortfall(board, hand), fewest_moves(board, hand), steps as u8];
    assert!(bounds.is_sorted(), "{position}: {bounds:?}");
}

#[test]
fn no_bound_passes_the_plain_solver() {
    let mut plain = plain::Zuma::default();
    let hands: Vec<_> = (0..=4).flat_map(plain::hands).collect();
    for board in (0..=7).flat_map(|length| plain::boards(length, true)) {
        for hand in &hands {
            if let Some(steps) = plain.steps(&board, hand) {
                let position =
                    crate::zuma::Position::from_letters(&board, hand).unwrap().bits().unwrap();
                assert_bounded(&position, steps);
            }
        }
    }
}

#[test]
fn no_bound_passes_the_table() {
    let folder = tempfile::tempdir().unwrap();
    Builder::new(&folder).build(TableName::Zuma(Limits::new(13, 7).unwrap())).unwrap();
    let tables = Tablebase::open(&folder).unwrap();
    let table = tables.zuma().solver(ZumaSolver::Table);
    let wins = tables.select_zuma(&Filter::default().win(true), Monitor::default()).unwrap();
    for win in wins.sample(5000, 1).map(Result::unwrap) {
        // Any first move, however poor, so that stray balls and split pairs are met too.
        let win = win.bits().unwrap();
        for position in win.successors().chain([win]) {
            if let Some(steps) = table.answer(&position.full()).unwrap().outcome.steps() {
                assert_bounded(&position, steps);
            }
        }
    }
}
