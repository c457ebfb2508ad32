//! The Zuma solvers on positions past every table.
//!
//! The search's answers and lines are those that it gives without the close bound.

use crate::common;
use crate::plain;

use flipzuma::rows::Detail;
use flipzuma::zuma::Position;
use flipzuma::{Limit, Tablebase, ZumaSolver};
use proptest::prelude::*;

/// With the quick bound alone, each loss below takes more than a hundred times as much.
const BUDGET: u64 = 1000;

#[test]
fn near_misses_are_refuted_within_a_small_budget() {
    let tables = Tablebase::empty();
    for (board, hand) in [
        ("RRYBBWYYWWRRYYWYYWBYYBBYYBGGYYR", "WYWRGYRR"),
        ("BBGGYYBWWYYWWBBWWGGYYGGWBYYRRGG", "YWBBGYRY"),
        ("RYRYRYRRYRYYRYYRYRRYRRYRYRYR", "YRRRRYRY"),
        ("WWGGWWYYWWRRYYBBGGRRYYWWBBWWYY", "YWRGBGGY"),
        ("RBBYYBRRYYBRRYRRBYBYYBBRRYRBB", "YYBRYYRY"),
    ] {
        let position = Position::parse(board, hand).unwrap();
        let within = |budget| tables.zuma().budget(budget).answer(&position);
        assert_eq!(within(BUDGET).unwrap().outcome.steps(), None, "{position}");
        // Ten would cover the positions that are visited, but not the close bound.
        for budget in [0, 10] {
            assert_eq!(within(budget).unwrap_err().limit(), Some(Limit::Work), "{position}");
        }
    }
}

#[test]
fn long_wins_keep_their_first_line() {
    let tables = Tablebase::empty();
    for (board, hand, expected) in [
        ("RBBYBBYRRBRRYYBBYYRBBRYRYYBBYYRR", "RRYRBRYY", "R23 Y1 Y4 Y30 B16 R10"),
        ("BGGRGGRRYYGYYGGYYRRBBGGRRGRGYYBB", "GBRRGYRG", "R26 R26 Y1 B7 G11 G13 G13"),
        ("YRRYRYRYYRYRYYRYRRYYRYRRYRYYRR", "YYRYYRYY", "Y3 Y6 Y6 Y7 Y7 Y7"),
    ] {
        let line = tables.zuma().line(&Position::parse(board, hand).unwrap()).unwrap();
        let moves: Vec<_> = line.iter().map(|it| format!("{}{}", it.colour, it.gap)).collect();
        assert_eq!(moves.join(" "), expected, "{board} {hand}");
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
fn the_lines_of_intervals_win_under_the_plain_rules_and_auto_never_errs() {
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
        if let Ok(proved) = tables.zuma().row(&position, detail) {
            prop_assert_eq!(proved.outcome, row.outcome);
        }
        match Some(position).filter(|it| it.board.len() <= 20 && it.hand.len() <= 8) {
            Some(short) => {
                prop_assert_eq!(tables.zuma().answer(&short).unwrap().outcome, row.outcome)
            }
            None => long_wins.set(long_wins.get() + u32::from(row.outcome.win())),
        }
        Ok(())
    };
    common::seeded(400).run(&(0..70_usize, choices, "[RYBG]{0,14}"), check).unwrap();
    assert!(long_wins.get() > 40, "{long_wins:?}");
}

#[test]
fn intervals_misses_a_relay_and_auto_does_not_pass_that_on() {
    let (folder, board) = (common::Folder::empty(), "RYYRYBBYYRRYRYYBBYRRYYRR");
    let steps = |words: String| {
        folder.run(&format!("query zuma {words} --format jsonl")).exits(0).rows()[0]["steps"]
            .clone()
    };
    assert_eq!(plain::Zuma::default().steps(board.as_bytes(), b"YBB"), Some(3));
    assert_eq!(steps(format!("{board} YBB")), 3);
    assert_eq!(steps(format!("{board} YBB --solver intervals")), -1);
    folder.run(&format!("query zuma {board} YBBGGWWGW")).exits(2).says("`intervals`");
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
    for option in ["--solver search", "--solver table"] {
        folder.run(&format!("query zuma {board} WG {option}")).exits(2).says("limit of 32");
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
