//! Tables and fast solvers against the plain solvers.

use crate::common;
use crate::plain;

use crate::common::{Folder, position, seeded};
use flipzuma::flip::Play;
use flipzuma::hooks::Kernels;
use flipzuma::zuma::{Limits, Position};
use flipzuma::{FlipSolver, Tablebase, ZumaSolver};
use proptest::prelude::*;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::HashSet;

fn parse(board: &[u8], hand: &[u8]) -> Position {
    Position::parse(str::from_utf8(board).unwrap(), str::from_utf8(hand).unwrap()).unwrap()
}

fn steps(tables: &Tablebase, solver: ZumaSolver, position: &Position) -> Option<usize> {
    tables.zuma().solver(solver).answer(position).unwrap().outcome.steps()
}

fn plain_steps(position: &Position) -> Option<usize> {
    plain::Zuma::default()
        .steps(position.board.to_string().as_bytes(), position.hand.to_string().as_bytes())
}

fn every_position_agrees(max_board: usize, max_hand: usize, up_to_colours: bool) {
    let folder = Folder::built(&format!("zuma --max-board {max_board} --max-hand {max_hand}"));
    let tables = folder.tables();
    let hands: Vec<_> = (0..=max_hand).flat_map(plain::hands).collect();
    let boards: Vec<_> =
        (0..=max_board).flat_map(|length| plain::boards(length, up_to_colours)).collect();
    boards.par_chunks(500).for_each(|boards| {
        let mut plain = plain::Zuma::default();
        for board in boards {
            let positions: Vec<_> = hands.iter().map(|hand| parse(board, hand)).collect();
            let together = tables.zuma().solver(ZumaSolver::Table).answers(&positions).unwrap();
            for ((hand, position), answer) in hands.iter().zip(&positions).zip(together) {
                let right = plain.steps(board, hand);
                assert_eq!(answer.outcome.steps(), right, "{position} in a batch");
                assert_eq!(steps(&tables, ZumaSolver::Table, position), right, "{position}");
                assert_eq!(
                    steps(&tables, ZumaSolver::Search, position),
                    right,
                    "{position} by search"
                );
            }
        }
    });
}

#[test]
fn zuma_8x4_up_to_colours() {
    every_position_agrees(8, 4, true);
}

#[test]
fn zuma_4x7_up_to_colours() {
    every_position_agrees(4, 7, true);
}

#[test]
fn zuma_5x4_literally() {
    every_position_agrees(5, 4, false);
}

/// Seeded rows of wins, of near misses and of lost positions.
fn samples(folder: &Folder, filters: &str, count: usize) -> [Vec<Value>; 3] {
    ["--win", "--near-miss", "--lost"].map(|kind| {
        let rows = folder
            .run(&format!("export zuma {filters} {kind} --sample {count} --seed 7 --format jsonl"))
            .exits(0)
            .rows();
        assert_eq!(rows.len(), count);
        rows
    })
}

fn rows_agree(rows: &[Value], right: impl Fn(&Position) -> Option<usize> + Sync) {
    rows.par_iter().for_each(|row| {
        assert_eq!(row["steps"], right(&position(row)).map_or(-1, |steps| steps as i32), "{row}")
    });
}

fn samples_agree(
    folder: &Folder,
    filters: &str,
    count: usize,
    right: impl Fn(&Position) -> Option<usize> + Sync,
) {
    rows_agree(&samples(folder, filters, count).concat(), right);
}

#[test]
fn zuma_seeded_long_boards() {
    let folder = Folder::built("zuma --max-board 24 --max-hand 2");
    samples_agree(&folder, "--length 23..24", 1500, plain_steps);
}

#[test]
fn zuma_seeded_large_hands() {
    let folder = Folder::built("zuma --max-board 16");
    samples_agree(&folder, "--length 14..16 --hand-size 4", 60, plain_steps);
    samples_agree(&folder, "--length 16 --hand-size 5", 4, plain_steps);
    let tables = folder.tables();
    samples_agree(&folder, "", 3000, |position| steps(&tables, ZumaSolver::Search, position));
    // Hands of six and seven are past the reach of the split-pair rule, so the search tries all.
    let folder = Folder::built("zuma --max-board 13 --max-hand 7");
    samples_agree(&folder, "--hand-size 6..7", 500, |position| {
        steps(&tables, ZumaSolver::Search, position)
    });
}

#[test]
fn zuma_wide_tables_agree_with_the_search_and_contain_narrow_ones() {
    let no_tables = Tablebase::empty();
    for (wide, narrow, filters) in [
        ("--max-board 11 --max-hand 8", "--max-board 11 --max-hand 7", "--hand-size 7..8"),
        ("--max-board 29 --max-hand 1", "--max-board 25 --max-hand 1", "--length 28..29"),
    ] {
        let [wide, small] = [wide, narrow].map(|limits| Folder::built(&format!("zuma {limits}")));
        samples_agree(&wide, filters, 150, |it| steps(&no_tables, ZumaSolver::Search, it));
        let census = |folder: &Folder| {
            folder.run(&format!("stats zuma {narrow} --format csv")).exits(0).stdout
        };
        assert_eq!(census(&wide), census(&small));
    }
    let [wide, narrow] =
        [8, 7].map(|hand| Folder::built(&format!("zuma --max-board 9 --max-hand {hand}")));
    wide.run("verify --deep --exhaustive").exits(0);
    let audit = |folder: &Folder| {
        folder.run("audit complete-run --max-hand 7 --format csv").exits(0).stdout
    };
    assert_eq!(audit(&wide), audit(&narrow));
}

/// For tables too large to build in every test run:
/// `FLIPZUMA_TABLES=DIR cargo test --release exactness -- --ignored`
#[test]
#[ignore = "needs tables in FLIPZUMA_TABLES"]
fn zuma_tables_of_any_size() {
    let (folder, place) = (
        Folder::empty(),
        std::path::absolute(std::env::var_os("FLIPZUMA_TABLES").unwrap()).unwrap(),
    );
    let tables = Tablebase::open(&place).unwrap();
    for name in tables.names() {
        let flipzuma::TableName::Zuma(limits) = name else { continue };
        let (board, hand) = (limits.max_board(), limits.max_hand());
        let filters = format!(
            "--tables {} --length {}..{board} --hand-size {hand}",
            place.display(),
            board - 1
        );
        for mut rows in samples(&folder, &filters, 2000) {
            rows_agree(&rows, |position| steps(&tables, ZumaSolver::Search, position));
            if hand > 5 {
                // With a large hand of many colours, the plain solver takes minutes a position.
                rows.sort_by_key(|row| {
                    row["hand"].as_str().unwrap().chars().collect::<HashSet<_>>().len()
                });
            }
            rows_agree(&rows[..12], plain_steps);
        }
    }
}

#[test]
fn known_zuma_totals_and_answers() {
    let folder = Folder::built("zuma --max-board 16");
    let rows = folder.run("stats zuma --format jsonl").exits(0).rows();
    let count = |row: &Value| row["positions"].as_str().unwrap().parse::<u128>().unwrap();
    assert_eq!(rows.iter().map(count).sum::<u128>(), 29_477_498_013_630);
    assert_eq!(
        rows.iter().filter(|row| row["steps"] != -1).map(count).sum::<u128>(),
        2_128_256_590
    );
    let tables = folder.tables();
    for (board, hand, exact, copied) in [
        ("RRWWRRBBRR", "WB", Some(2), None),
        ("RYYRRYYR", "YYYYY", Some(5), None),
        ("WWRRBBWW", "WRBRW", Some(2), Some(2)),
    ] {
        let position = Position::parse(board, hand).unwrap();
        assert_eq!(steps(&tables, ZumaSolver::Table, &position), exact);
        assert_eq!(steps(&tables, ZumaSolver::CompleteRun, &position), copied);
    }
}

#[test]
fn an_audit_counts_what_the_forward_solvers_get_wrong() {
    let folder = Folder::built("zuma --max-board 10 --max-hand 4");
    let tables = folder.tables();
    let wins: Vec<_> = folder
        .run("export zuma --win --length 8..10 --hand-size 2..4 --reduced --format jsonl")
        .exits(0)
        .rows()
        .iter()
        .map(position)
        .collect();
    for rule in [ZumaSolver::SplitPair, ZumaSolver::OwnColour, ZumaSolver::CompleteRun] {
        let is_wrong =
            |it: &&Position| steps(&tables, rule, it) != steps(&tables, ZumaSolver::Table, it);
        let wrong: HashSet<_> = wins.iter().filter(is_wrong).cloned().collect();
        let beats = |options: &str| {
            folder
                .run(&format!("export zuma --beats {} {options} --format jsonl", rule.name()))
                .exits(0)
                .rows()
        };
        assert_eq!(wrong, beats("--reduced").iter().map(position).collect());
        assert_eq!(wrong.is_empty(), rule == ZumaSolver::SplitPair);

        let audit =
            &folder.run(&format!("audit {} --format jsonl", rule.name())).exits(0).rows()[0];
        let (missed, slower): (Vec<_>, Vec<_>) =
            beats("").iter().map(position).partition(|it| steps(&tables, rule, it).is_none());
        assert_eq!(
            (&audit["missed_wins"], &audit["extra_steps"]),
            (&missed.len().into(), &slower.len().into())
        );
    }
}

#[test]
fn every_instruction_set_and_memory_budget_gives_the_same_plans() {
    for limits in [Limits::new(15, 5).unwrap(), Limits::new(11, 7).unwrap()] {
        let (_, portable) = Kernels::available()[0];
        let plans = portable.enumerate(limits, u64::MAX).unwrap();
        for (name, kernels) in Kernels::available() {
            assert!(kernels.enumerate(limits, 0).unwrap().words() == plans.words(), "{name}");
            assert_eq!(kernels.census(&plans, limits), portable.census(&plans, limits), "{name}");
        }
    }
}

#[test]
fn zuma_lines_replay_under_the_plain_rules() {
    let folder = Folder::built("zuma --max-board 14");
    let tables = folder.tables();
    let wins = common::sample::wins(&tables, 5000, 1);
    let solvers =
        vec![ZumaSolver::Table, ZumaSolver::Search, ZumaSolver::OwnColour, ZumaSolver::CompleteRun];
    let replay = |(position, solver): (Position, ZumaSolver)| {
        let query = tables.zuma().solver(solver);
        let (mut board, mut hand) =
            (position.board.to_string().into_bytes(), position.hand.to_string());
        let (line, steps) = (query.line(&position).unwrap(), steps(&tables, solver, &position));
        for step in &line {
            hand.remove(hand.find(step.colour.letter()).expect("the ball is in the hand"));
            board = plain::insert(&board, step.gap, step.colour.letter() as u8);
            prop_assert_eq!(&parse(&board, hand.as_bytes()), &step.after);
        }
        prop_assert_eq!((line.len(), board.is_empty()), (steps.unwrap_or(0), steps.is_some()));
        if let ZumaSolver::Table | ZumaSolver::Search = solver {
            prop_assert_eq!(query.moves(&position).unwrap()[0].1.steps(), steps);
        }
        Ok(())
    };
    seeded(1500).run(&(prop::sample::select(wins), prop::sample::select(solvers)), replay).unwrap();
}

#[test]
fn flip_every_board_to_16_cells() {
    let folder = Folder::built("flip --max-len 16");
    let tables = folder.tables();
    let mut counted = std::collections::BTreeMap::<String, u64>::new();
    for (play, rule) in [(Play::Normal, "normal"), (Play::Misere, "misere")] {
        let mut plain = plain::Flip::new(play == Play::Misere);
        for text in (0..=16).flat_map(plain::flip_boards) {
            let (board, (win, steps)) = (text.parse().unwrap(), plain.solve(&text));
            let outcome =
                |solver| tables.flip().play(play).solver(solver).answer(&board).unwrap().outcome;
            assert_eq!(
                (outcome(FlipSolver::Table).win(), outcome(FlipSolver::Table).steps()),
                (win, Some(steps)),
                "{text}"
            );
            assert_eq!(outcome(FlipSolver::Classes), outcome(FlipSolver::Table), "{text}");
            assert!(
                outcome(FlipSolver::Memo).win() == win
                    && outcome(FlipSolver::Backtrack).win() == win,
                "{text}"
            );
            assert!(play == Play::Misere || outcome(FlipSolver::Grundy).win() == win, "{text}");
            assert!(
                board
                    .moves()
                    .map(|next| next.after.to_string())
                    .eq(plain::Flip::next_boards(&text))
            );
            *counted.entry(format!("{rule},{},{win},{steps}", text.len())).or_default() += 1;
        }
    }
    let census = folder.run("stats flip --format csv").exits(0).stdout;
    let rows = census.lines().skip(1).map(|row| row.rsplit_once(',').unwrap());
    assert_eq!(
        counted,
        rows.map(|(kind, boards)| (kind.to_owned(), boards.parse().unwrap())).collect()
    );
}

#[test]
fn flip_long_boards_and_their_lines() {
    let folder = Folder::built("flip --max-len 80 --max-misere 0");
    let tables = folder.tables();
    let row = |length: usize, play| {
        tables.flip().play(play).answer(&"+".repeat(length).parse().unwrap()).unwrap().outcome
    };
    assert!(
        (2..=64)
            .filter(|&it| !row(it, Play::Normal).win())
            .eq([5, 9, 15, 21, 25, 29, 35, 39, 43, 55, 59, 63])
    );
    assert_eq!([13, 20, 60, 64].map(|it| row(it, Play::Normal).steps().unwrap()), [5, 9, 27, 31]);

    let check = |(text, misere): (String, bool)| {
        let query = tables.flip().play(if misere { Play::Misere } else { Play::Normal });
        let board = text.parse().unwrap();
        let (outcome, line) = (query.answer(&board).unwrap().outcome, query.line(&board).unwrap());
        if text.len() <= 80 {
            prop_assert_eq!(
                query.solver(FlipSolver::Classes).answer(&board).unwrap().outcome,
                outcome
            );
        }
        let mut current = text;
        for next in &line {
            prop_assert!(plain::Flip::next_boards(&current).contains(&next.after.to_string()));
            current = next.after.to_string();
        }
        prop_assert!(
            !current.contains("++") && outcome.steps().is_none_or(|steps| steps == line.len())
        );
        prop_assert_eq!(outcome.win(), (line.len() % 2 == 1) != misere);
        Ok(())
    };
    seeded(150).run(&("(\\+{1,12}-){3,6}\\+{0,2}", any::<bool>()), check).unwrap();
    seeded(30).run(&("(\\+{1,90}-){3,9}", Just(false)), check).unwrap();
}

/// A move in such a run can leave a wild one, which needs a larger table than the board itself.
#[test]
fn misere_moves_in_runs_that_equal_heaps_agree_with_the_search() {
    for (first, second) in (10..=21).flat_map(|first| [0, 19, 20].map(|second| (first, second))) {
        let board = format!("{}-{}", "+".repeat(first), "+".repeat(second)).parse().unwrap();
        let [outcomes, classes] = [FlipSolver::Outcomes, FlipSolver::Classes].map(|solver| {
            let moves = Tablebase::empty().flip().play(Play::Misere).solver(solver).moves(&board);
            moves.unwrap().into_iter().map(|(_, outcome)| outcome.win()).collect::<Vec<_>>()
        });
        assert_eq!(outcomes, classes, "{board}");
    }
}

#[test]
fn steps_past_255_are_those_of_the_line() {
    for (pairs, steps) in [(245, 254), (301, 310)] {
        let text = format!("{0}++++-{1}-{1}", "++-".repeat(pairs), "+".repeat(10));
        let (tables, board) = (Tablebase::empty(), text.parse().unwrap());
        let misere = tables.flip().play(Play::Misere).solver(FlipSolver::Classes);
        assert_eq!(misere.answer(&board).unwrap().outcome.steps(), Some(steps));
        assert_eq!(misere.line(&board).unwrap().len(), steps);
    }
}
