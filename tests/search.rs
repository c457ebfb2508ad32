//! The Zuma solvers on positions past every table.

use crate::common;
use crate::plain;

use flipzuma::rows::Detail;
use flipzuma::zuma::Position;
use flipzuma::{Limit, Tablebase, ZumaSolver};
use proptest::prelude::*;

#[test]
fn near_misses_are_refuted_and_long_wins_are_shortest() {
    let tables = Tablebase::empty();
    for (board, hand, steps) in [
        ("RRYBBWYYWWRRYYWYYWBYYBBYYBGGYYR", "WYWRGYRR", None),
        ("BBGGYYBWWYYWWBBWWGGYYGGWBYYRRGG", "YWBBGYRY", None),
        ("RYRYRYRRYRYYRYYRYRRYRRYRYRYR", "YRRRRYRY", None),
        ("WWGGWWYYWWRRYYBBGGRRYYWWBBWWYY", "YWRGBGGY", None),
        ("RBBYYBRRYYBRRYRRBYBYYBBRRYRBB", "YYBRYYRY", None),
        ("RBBYBBYRRBRRYYBBYYRBBRYRYYBBYYRR", "RRYRBRYY", Some(6)),
        ("BGGRGGRRYYGYYGGYYRRBBGGRRGRGYYBB", "GBRRGYRG", Some(7)),
        ("YRRYRYRYYRYRYYRYRRYYRYRRYRYYRR", "YYRYYRYY", Some(6)),
    ] {
        let position = Position::parse(board, hand).unwrap();
        let answer = tables.zuma().answer(&position).unwrap();
        assert_eq!((answer.outcome.steps(), answer.source), (steps, ZumaSolver::Intervals));
        let stinted = tables.zuma().budget(10).answer(&position);
        assert_eq!(stinted.unwrap_err().limit(), Some(Limit::Work), "{position}");
    }
}

/// Boards that a few balls clear, or nearly: runs are put into each other until it is long enough.
fn nested(balls: usize, choices: &[(usize, usize, usize)]) -> Vec<u8> {
    let mut board = Vec::new();
    for &(gap, colour, size) in choices {
        let (left, right) = board.split_at(gap % (board.len() + 1));
        let grown = [left, &vec![plain::COLOURS[colour]; size], right].concat();
        if grown.len() <= balls && !grown.windows(4).any(|it| it.iter().all(|&ball| ball == it[0]))
        {
            board = grown;
        }
    }
    // Each three is broken up by a pair of the next colour, or loses a ball.
    while let Some(at) = board.windows(3).position(|it| it[0] == it[1] && it[1] == it[2]) {
        let other = if board[at] == b'R' { b'Y' } else { b'R' };
        let filling =
            if board.len() + 2 <= balls { vec![board[at], other, other] } else { Vec::new() };
        board.splice(at..=at, filling);
    }
    board
}

#[test]
fn the_lines_of_intervals_win_under_the_plain_rules_and_agree_with_the_search() {
    let (tables, long_wins) = (Tablebase::empty(), std::cell::Cell::new(0));
    let (intervals, detail) =
        (tables.zuma().solver(ZumaSolver::Intervals), Detail::default().line(true));
    let choices = proptest::collection::vec((0..999_usize, 0..4_usize, 1..4_usize), 0..40);
    let check = |(balls, choices, hand): (usize, Vec<_>, String)| {
        let mut board = nested(balls, &choices);
        let position = Position::parse(str::from_utf8(&board).unwrap(), &hand).unwrap();
        let row = intervals.row(&position, detail).unwrap();
        let (line, mut hand) = (row.line.unwrap(), hand.into_bytes());
        for played in &line {
            let ball = played.colour.letter() as u8;
            hand.remove(hand.iter().position(|&held| held == ball).unwrap());
            board = plain::insert(&board, played.gap, ball);
            prop_assert_eq!(played.after.board.to_string().into_bytes(), &board[..]);
        }
        prop_assert_eq!(row.outcome.steps(), board.is_empty().then_some(line.len()));
        prop_assert_eq!(tables.zuma().answer(&position).unwrap().outcome, row.outcome);
        match Some(position).filter(|it| it.board.len() <= 20 && it.hand.len() <= 8) {
            Some(short) => {
                let searched = tables.zuma().solver(ZumaSolver::Search).answer(&short);
                prop_assert_eq!(searched.unwrap().outcome, row.outcome)
            }
            None => long_wins.set(long_wins.get() + u32::from(row.outcome.win())),
        }
        Ok(())
    };
    common::seeded(400).run(&(0..70_usize, choices, "[RYBG]{0,14}"), check).unwrap();
    assert!(long_wins.get() > 40, "{long_wins:?}");
}

#[test]
fn a_win_that_needs_a_relay_is_found_with_any_hand_that_holds_it() {
    let (folder, board) = (common::Folder::empty(), "RYYRYBBYYRRYRYYBBYRRYYRR");
    let steps = |words: String| {
        folder.run(&format!("query zuma {words} --format jsonl")).exits(0).rows()[0]["steps"]
            .clone()
    };
    assert_eq!(plain::Zuma::default().steps(board.as_bytes(), b"YBB"), Some(3));
    for options in ["YBB", "YBB --solver intervals", "YBB --solver search", "YBBGGWWGW"] {
        assert_eq!(steps(format!("{board} {options}")), 3);
    }
}

#[test]
fn misere_steps_are_sought_only_briefly_unless_nothing_else_can_answer() {
    let folder = common::Folder::empty();
    let ask = |board: &str, options| {
        folder.run(&format!("query flip --misere {board} {options}")).exits(0)
    };
    let row = |board: &str, options| ask(board, options).rows().remove(0);
    assert_eq!(row(&"+".repeat(40), "--format jsonl")["source"], "classes");
    let long = "+".repeat(56);
    let (quick, searched) =
        (row(&long, "--format jsonl"), row(&long, "--format jsonl --solver classes"));
    assert!(
        quick["steps"].is_null() && searched["steps"].is_u64() && quick["win"] == searched["win"]
    );
    assert!(ask(&long, "").stdout.contains("`--solver classes`"));
    // A game that wins slowly must not pass for an optimal one.
    let slow = ask(&long, "--solver outcomes --line --format jsonl").stdout;
    let replayed =
        folder.feed("replay flip --misere --file - --format jsonl", &slow).rows().remove(0);
    assert!(
        replayed["verdict"] == "suboptimal" && replayed["steps"] == searched["steps"],
        "{replayed}"
    );
    assert_eq!(row(&long, "--line --format jsonl")["steps"], searched["steps"]);
}

#[test]
fn long_positions_are_answered_replayed_and_refused_like_others() {
    let folder = common::Folder::empty();
    let board = "RYB".repeat(20) + "GG" + &"BBYYRR".repeat(20);
    let answer = folder.run(&format!("query zuma {board} WG --line --class --format csv")).exits(0);
    let cells: Vec<&str> = answer.stdout.lines().nth(1).unwrap().split(',').collect();
    assert_eq!(cells[..6], [&board, "WG", "true", "1", "intervals", "G60"]);
    let twin: String = board.replace('G', "W").chars().rev().collect();
    let twin = folder.run(&format!("query zuma {twin} WG --class --format jsonl")).exits(0);
    assert_eq!(twin.rows()[0]["class"], cells[6]);
    let replayed = folder.feed("replay zuma --file - --format jsonl", &answer.stdout).exits(0);
    assert_eq!(replayed.rows()[0]["verdict"], "optimal");
    let replayed = folder.run(&format!("replay zuma {board} WG W0 G61")).exits(0).stdout;
    assert!(replayed.contains("better is G60") && replayed.contains("unfinished"), "{replayed}");
    for (solver, limit) in [("search", "limit of 32"), ("table", "30")] {
        folder.run(&format!("query zuma {board} WG --solver {solver}")).exits(2).says(limit);
    }
    folder.run(&format!("query zuma {} R", "RY".repeat(101))).exits(2).says("limit of 200");
    folder.run(&format!("query zuma RR {}", "R".repeat(17))).exits(2).says("limit of 16");
}

#[test]
fn the_audit_of_intervals_cites_its_table() {
    let folder = common::Folder::built("zuma --max-board 10");
    let sha256 = folder.run("info --format jsonl").rows()[0]["sha256"].clone();
    for audited in ["intervals", "split-pair"] {
        let audit = &folder.run(&format!("audit {audited} --format jsonl")).exits(0).rows()[0];
        assert_eq!((&audit["sha256"], &audit["examples"]), (&sha256, &serde_json::json!([])));
    }
    let audit = folder.tables().audit_intervals(Default::default(), Default::default()).unwrap();
    assert!(
        audit.wrong == 0
            && audit.checked
                > folder.run("info --format jsonl").rows()[0]["entries"].as_u64().unwrap()
    );
    assert!(folder.run("verify").stdout.contains(sha256.as_str().unwrap()));
}
