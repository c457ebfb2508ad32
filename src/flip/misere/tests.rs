use super::equalities::{Heaps, Reduced, is_wild, of_run};
use super::numbering::Numbering;
use super::outcomes::Outcomes;
use super::pattern::{Dictionary, Pattern};
use crate::support::monitor::Monitor;
use std::collections::HashMap;

#[test]
fn the_forms_prove_the_known_equalities() {
    let equal = |wild, twos, one, runs: &[usize]| {
        for &run in runs {
            assert_eq!((of_run(run).wild, of_run(run).heaps), (wild, Heaps { twos, one }), "{run}");
        }
    };
    equal(None, 0, false, &[0, 1, 5, 9, 15]);
    equal(None, 0, true, &[2, 3, 7, 8]);
    equal(None, 1, false, &[4, 13, 18]);
    equal(None, 1, true, &[6, 11, 20]);
    equal(Some(10), 0, true, &[17]);
    equal(Some(12), 0, true, &[19]);
    assert!([10, 12, 14, 16, 21].into_iter().all(is_wild));
}

#[test]
fn ranks_and_runs_correspond() {
    assert_eq!(Numbering::new(100).count(), 14_530);
    let numbering = Numbering::new(super::MAX_LEN);
    for rank in (0..3000).chain((0..numbering.count()).rev().step_by(99_999_989)) {
        assert_eq!(numbering.rank(&numbering.runs(rank)), rank);
    }
}

/// It knows no equality, and tries every move until one wins.
fn wins_plainly(runs: Vec<usize>, known: &mut HashMap<Vec<usize>, bool>) -> bool {
    if let Some(&win) = known.get(&runs) {
        return win;
    }
    let mut moves = (0..runs.len()).flat_map(|at| (0..runs[at] / 2).map(move |left| (at, left)));
    let win = runs.is_empty()
        || moves.any(|(at, left)| {
            let mut after = [&runs[..], &[left, runs[at] - 2 - left]].concat();
            after.remove(at);
            after.retain(|&run| run >= 2);
            after.sort_unstable();
            !wins_plainly(after, known)
        });
    known.insert(runs, win);
    win
}

#[test]
fn outcomes_agree_with_plain_play_beside_many_heaps() {
    let (outcomes, mut known) =
        (Outcomes::compute(78, Monitor::default()).unwrap(), HashMap::new());
    wins_plainly(vec![26, 25, 25], &mut known);
    wins_plainly([vec![4; 21], vec![10, 14]].concat(), &mut known);
    assert!(known.len() > 20_000, "{}", known.len());
    for (runs, win) in known {
        assert_eq!(outcomes.wins(&Reduced::of(runs.iter().copied())), win, "{runs:?}");
    }
}

#[test]
fn every_small_limit_can_be_solved() {
    let largest = Outcomes::compute(60, Monitor::default()).unwrap();
    for max_len in 1..60 {
        let (outcomes, row) =
            (Outcomes::compute(max_len, Monitor::default()), Reduced::of([max_len]));
        assert_eq!(outcomes.unwrap().wins(&row), largest.wins(&row));
    }
}

#[test]
fn a_pattern_that_has_not_settled_is_refused() {
    assert!(Dictionary::default().encode(&[Pattern(0x5555)], &mut [0]).is_ok());
    assert!(Dictionary::default().encode(&[Pattern(0x1555)], &mut [0]).is_err());
}
