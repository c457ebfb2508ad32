//! Grades against their definitions, and the puzzles that are chosen by them.

use crate::common::{Folder, position};
use crate::plain::{self, grades};
use flipzuma::analysis::Filter;
use flipzuma::flip::Play;
use flipzuma::zuma::Position;
use flipzuma::{Difficulty, Limit, Monitor, Tablebase};
use std::collections::HashSet;

fn is_close(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-9 * other
}

#[test]
fn zuma_grades_are_those_of_the_definition_with_a_table_and_without() {
    let folder = Folder::built("--max-board 16");
    let (tables, empty, mut solutions) = (folder.tables(), Tablebase::empty(), HashSet::new());
    let wins = Filter::default().win(true);
    for (filter, count) in [
        (wins.length(..=6), 40),
        (wins.length(7..=14).hand_size(..=3), 120),
        (wins.length(8..=10).hand_size(4..=4).colours("RY".parse().unwrap()), 40),
        (Filter::default().length(..=8).hand_size(..=3).subtle(true), 20),
    ] {
        for position in tables
            .select_zuma(&filter, Monitor::default())
            .unwrap()
            .sample(count, 1)
            .map(Result::unwrap)
        {
            let (board, hand) = (position.board.to_string(), position.hand.to_string());
            let right = grades::Grader::default().grade(board.as_bytes(), hand.as_bytes());
            for grade in [&tables, &empty].map(|it| it.zuma().grade(&position).unwrap()) {
                assert_eq!(
                    (grade.best_moves, grade.solutions),
                    (right.0, Some(right.1)),
                    "{position}"
                );
                assert!(
                    is_close(grade.chance, right.2) && grade.is_unique == (right.1 == 1),
                    "{position}"
                );
            }
            solutions.insert(right.1);
        }
    }
    assert!(solutions.len() > 3, "{solutions:?}");
}

#[test]
fn flip_grades_are_those_of_the_definition_under_both_rules() {
    let folder = Folder::built("--max-board 16");
    for (tables, play) in [
        (folder.tables(), Play::Normal),
        (Tablebase::empty(), Play::Normal),
        (folder.tables(), Play::Misere),
    ] {
        let mut solver = plain::Flip::new(play == Play::Misere);
        for board in plain::flip_boards(10).chain(["+".repeat(13)]) {
            let (win, steps) = solver.solve(&board);
            let mut best = plain::Flip::next_boards(&board);
            best.retain(|next| solver.solve(next) == (!win, steps - 1));
            let mirrored = |it: &String| it.clone().min(it.chars().rev().collect());
            let is_own_mirror = board.chars().eq(board.chars().rev());
            let kinds = if is_own_mirror {
                best.iter().map(mirrored).collect::<HashSet<_>>().len()
            } else {
                best.len()
            };
            let grade = tables.flip().play(play).grade(&board.parse().unwrap()).unwrap();
            assert_eq!(
                (grade.best_moves, grade.is_unique),
                (best.len(), win && kinds == 1),
                "{board}"
            );
            assert!(
                is_close(grade.chance, grades::flip_chance(&board, play == Play::Misere)),
                "{board}"
            );
        }
    }
}

#[test]
fn a_grade_past_its_limits_is_refused_and_a_loss_needs_none() {
    let (tables, long) = (Tablebase::empty(), "RRYY".repeat(10));
    let grade = |hand: &str| tables.zuma().grade(&Position::parse(&long, hand).unwrap());
    assert_eq!(grade("RYRYRYRYRYRY").unwrap_err().limit(), Some(Limit::Size));
    assert_eq!(grade("B").unwrap().solutions, Some(0));
    let spent = tables.zuma().budget(10).grade(&Position::parse("RRYY", "RYY").unwrap());
    assert_eq!(spent.unwrap_err().limit(), Some(Limit::Work));
    Folder::empty()
        .run(&format!("query flip {} --grade", "+".repeat(101)))
        .exits(2)
        .says("limit of 100");
}

#[test]
fn puzzles_run_from_easy_to_hard_and_repeat_no_board() {
    let folder = Folder::built("--max-board 16");
    let command = "puzzle zuma --count 40 --max-board 12 --unique --format jsonl";
    let rows = folder.run(command).exits(0).rows();
    let chances: Vec<f64> = rows.iter().map(|row| row["chance"].as_f64().unwrap()).collect();
    assert!(chances.is_sorted_by(|one, next| one >= next) && chances[0] > 1e3 * chances[39]);
    // No stretch of the range is left out.
    assert!(chances.windows(2).all(|pair| pair[0] < 5.0 * pair[1]), "{chances:?}");
    assert!(
        rows.iter().all(|row| row["solutions"] == 1) && rows.iter().any(|row| row["steps"] == 5)
    );
    let class =
        |row| flipzuma::Question::zuma(&position(row).board.to_string(), "").unwrap().class();
    assert_eq!(rows.iter().map(class).collect::<HashSet<_>>().len(), 40);
    assert_eq!(folder.run(&format!("{command} --threads 1")).rows(), rows);
    assert_ne!(folder.run(&format!("{command} --seed 1")).rows(), rows);
}

#[test]
fn too_few_puzzles_are_all_that_there_are() {
    let folder = Folder::built("--max-board 16");
    assert_eq!(
        folder.run("puzzle zuma --length 1..2 --format jsonl").exits(0).says("all 3").rows().len(),
        3
    );
    let mut solver = plain::Flip::new(false);
    let wins = plain::flip_boards(6).filter(|board| solver.solve(board).0);
    let shapes: HashSet<String> =
        wins.map(|it| it.clone().min(it.chars().rev().collect())).collect();
    assert_eq!(
        folder.run("puzzle flip --length 6 --count 99 --format jsonl").exits(0).rows().len(),
        shapes.len()
    );
    folder.run("puzzle flip --misere --steps 0 --length 40").exits(0).says("all 0");
    folder.run("puzzle zuma --count 100001").exits(2).says("limit");
    folder.run("puzzle flip --colours RY").exits(2).says("is for Zuma");
}

#[test]
fn the_explorers_difficulties_follow_the_chance() {
    let tables = Tablebase::empty();
    for game in flipzuma::Game::ALL {
        let chance = |difficulty, seed| {
            let puzzle = tables.query().puzzle(*game, 16, difficulty, seed).unwrap();
            tables.query().grade(&puzzle).unwrap().chance.ln()
        };
        let means =
            Difficulty::ALL.iter().map(|&it| (0..8).map(|seed| chance(it, seed)).sum::<f64>());
        assert!(means.is_sorted_by(|easier, harder| easier > harder), "{game}");
    }
}
