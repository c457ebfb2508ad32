//! No bound is ever above the true steps.

#[path = "../../../tests/plain/mod.rs"]
mod plain;

use super::*;
use crate::analysis::Filter;
use crate::zuma::{BitPosition, Limits, Rule};
use crate::{Builder, Monitor, TableName, Tablebase, ZumaSolver};

fn assert_bounded(rule: Rule, position: &BitPosition, steps: usize) {
    let steps = steps as u8;
    let BitPosition { board, hand } = position;
    let bounds = [
        colour_shortfall(board, hand),
        fewest_moves(board, hand),
        fewest_moves_closely(rule, board, hand),
        steps,
    ];
    assert!(bounds.is_sorted(), "{position} under {}: {bounds:?}", rule.name());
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
                assert_bounded(Rule::Exact, &position, steps);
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
                assert_bounded(Rule::Exact, &position, steps);
            }
        }
    }
}

#[test]
fn only_a_rule_that_splits_pairs_is_granted_a_split() {
    let BitPosition { board, hand } = BitPosition::parse("RRWWRRBBRR", "WB").unwrap();
    assert_eq!(fewest_moves_closely(Rule::SplitPair, &board, &hand), 2);
    assert_eq!(fewest_moves_closely(Rule::OwnColour, &board, &hand), HOPELESS);
}
