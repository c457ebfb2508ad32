//! The Zuma search on hard positions past every table.
//!
//! The answers and lines are those of the search without the close bound.

use flipzuma::zuma::Position;
use flipzuma::{Limit, Tablebase};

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
