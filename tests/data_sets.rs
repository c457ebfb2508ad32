//! Counts, data sets and the scoring of answers, against plain solvers and whole lists.

use crate::common::{Folder, position};
use crate::plain;
use flipzuma::Question;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, HashSet};

fn tables() -> Folder {
    Folder::built("--max-board 16")
}

fn rows(folder: &Folder, words: &str) -> Vec<Value> {
    folder.run(&format!("{words} --format jsonl")).exits(0).rows()
}

fn text<'a>(row: &'a Value, name: &str) -> &'a str {
    row[name].as_str().unwrap()
}

/// The class of a row's board, whatever its hand.
fn shape(row: &Value) -> String {
    Question::zuma(text(row, "board"), "").unwrap().class()
}

#[test]
fn a_count_is_the_length_of_the_list() {
    let folder = tables();
    for filter in [
        "zuma --length 1..4 --hand-size 1..3",
        "zuma --length 1..4 --hand-size 1..3 --lost",
        "zuma --length 1..7 --lost --colours RY",
        "zuma --length 1..5 --lost --reduced",
        "zuma --length 1..5 --hand-size 2 --subtle",
        "zuma --length 1..8 --win --reduced",
        "zuma --length 1..6 --minimal",
        "zuma --length 1..7 --steps 3 --colours GWB",
        "zuma --length 5 --hand-size 3 --near-miss --subtle",
        "zuma --length 1..9 --beats complete-run --minimal",
        "flip --length 1..9 --lost --misere",
        "flip --length 9 --near-miss",
    ] {
        let count = folder.run(&format!("export {filter} --count")).exits(0).stdout;
        assert_eq!(
            count,
            format!("{}\n", rows(&folder, &format!("export {filter}")).len()),
            "{filter}"
        );
        assert_ne!(count, "0\n", "{filter}");
    }
    assert_eq!(
        folder.run("export flip --win --length 1..4 --count --each length").stdout,
        "1 0\n2 1\n3 3\n4 8\n"
    );
    folder.run("export zuma --lost --reduced --count").exits(2).says("narrow the filters");
    folder.run("export zuma --count --sample 3").exits(2);
}

#[test]
fn minimal_and_subtle_positions_are_those_of_the_plain_solver() {
    let (folder, mut solver) = (tables(), plain::Zuma::default());
    let (mut minimal, mut subtle) = (HashSet::new(), HashSet::new());
    for (board, hand) in plain::boards(6, false)
        .iter()
        .flat_map(|it| plain::hands(3).into_iter().map(move |hand| (it, hand)))
    {
        let has_three =
            |colour: &u8| board.iter().chain(&hand).filter(|&it| it == colour).count() >= 3;
        let written = flipzuma::zuma::Position::parse(
            str::from_utf8(board).unwrap(),
            str::from_utf8(&hand).unwrap(),
        );
        match solver.steps(board, &hand) {
            Some(3) => minimal.insert(written.unwrap()),
            None if board.iter().all(has_three) => subtle.insert(written.unwrap()),
            _ => false,
        };
    }
    for (option, right) in [("--minimal", minimal), ("--subtle", subtle)] {
        let listed = rows(&folder, &format!("export zuma --length 6 --hand-size 3 {option}"));
        assert!(!right.is_empty() && listed.iter().map(position).collect::<HashSet<_>>() == right);
    }
}

#[test]
fn a_limit_takes_the_shortest_boards() {
    let folder = tables();
    for filter in [
        "zuma --steps 4 --colours RYB --reduced --length ..9",
        "flip --lost --steps 4 --length ..13",
    ] {
        let lengths = |more| {
            Vec::from_iter(
                rows(&folder, &format!("export {filter} {more}"))
                    .iter()
                    .map(|it| text(it, "board").len()),
            )
        };
        let mut all = lengths("");
        all.sort_unstable();
        assert!(all[0] < all[39] && lengths("--limit 40") == all[..40], "{filter}");
    }
    assert_eq!(
        folder
            .run("export zuma --length 1 --hand-size 1 --limit 30")
            .exits(0)
            .says("all 25")
            .stdout
            .lines()
            .count(),
        25
    );
    assert_eq!(rows(&folder, "export zuma --win --limit 1 --each steps").len(), 5);
}

#[test]
fn sums_of_the_census_agree_with_the_lists() {
    let folder = tables();
    let mut right: BTreeMap<(usize, bool), u64> = BTreeMap::new();
    for row in rows(&folder, "export zuma --length 1..5 --hand-size 1..2") {
        *right.entry((position(&row).board.colours(), row["win"] == true)).or_default() += 1;
    }
    let right = right.iter().map(
        |(kind, count)| json!({"colours": kind.0, "win": kind.1, "positions": count.to_string()}),
    );
    assert_eq!(
        rows(&folder, "stats zuma --max-board 5 --max-hand 2 --by colours,win"),
        Vec::from_iter(right)
    );

    // Grundy values with no table count what the table's census does.
    let without = rows(&Folder::empty(), "stats flip --by length,win --max-len 1000");
    let mut with = rows(&folder, "stats flip --by rule,length,win");
    with.retain_mut(|row| row.as_object_mut().unwrap().remove("rule").unwrap() == "normal");
    assert!(with.len() > 120 && without[..with.len()] == with);
    let longest: f64 = without
        .iter()
        .filter(|it| it["length"] == 1000)
        .map(|it| text(it, "boards").parse::<f64>().unwrap())
        .sum();
    assert!((longest.log2() - 1000.0).abs() < 1e-9);
    assert_eq!(
        rows(&folder, "stats flip --by win --max-len 2 --misere")[0],
        json!({"win": false, "boards": "1"})
    );
    folder.run("stats flip --by length,win --max-len 1001").exits(2).says("limit of 1000");
    folder.run("stats flip --by colours").exits(2).says("no column");
}

#[test]
fn a_scramble_keeps_each_class_and_repeats_no_row() {
    let folder = tables();
    for filter in ["zuma --length 6 --hand-size 3 --win --colours YGW", "flip --length 10 --win"] {
        let listed = |more: &str| rows(&folder, &format!("export {filter} --class {more}"));
        let as_set = |rows: &[Value]| rows.iter().map(Value::to_string).collect::<HashSet<_>>();
        let (all, reduced, scrambled) =
            (as_set(&listed("")), listed("--reduced"), listed("--reduced --scramble"));
        assert_eq!(as_set(&listed("--scramble")), all);
        assert!(as_set(&scrambled).is_subset(&all) && scrambled != reduced);
        assert!(scrambled.iter().map(|it| &it["class"]).eq(reduced.iter().map(|it| &it["class"])));
        assert_ne!(listed("--reduced --scramble --seed 1"), scrambled);
    }
}

#[test]
fn no_board_is_on_two_sides_of_a_split() {
    let (folder, mut sides) = (tables(), HashMap::new());
    for filter in
        ["--win --length 8..9 --sample 3000", "--subtle --length 8..9 --sample 3000 --scramble"]
    {
        for row in rows(&folder, &format!("export zuma {filter} --split 80,10,10 --seed 2")) {
            assert_eq!(*sides.entry(shape(&row)).or_insert(row["split"].clone()), row["split"]);
        }
    }
    let share =
        |side: &str| sides.values().filter(|it| *it == side).count() as f64 / sides.len() as f64;
    assert!(
        (share("train") - 0.8).abs() < 0.04 && (share("test") - 0.1).abs() < 0.03,
        "{}",
        share("train")
    );
    let two = rows(&folder, "export flip --length 20 --sample 99 --split 1,1");
    assert_eq!(
        two.iter().map(|it| text(it, "split")).collect::<HashSet<_>>(),
        ["train", "test"].into()
    );
    for shares in ["100", "1,2,3,4", "0,0", "NaN,1", "inf,1"] {
        folder.run(&format!("export zuma --sample 1 --split {shares}")).exits(2).says("shares");
    }
}

#[test]
fn the_test_box_keeps_to_leetcodes_limits_unless_told_otherwise() {
    let folder = Folder::built("--max-board 17 --max-hand 2");
    let longest = |words: &str| {
        let done = folder.run(&format!("export {words} --sample 300 --format leetcode")).exits(0);
        assert!(words.contains("length") || !done.stdout.contains(&"+".repeat(21)));
        done.stdout.lines().map(|line| line.len() - 2).max().unwrap()
    };
    assert_eq!(
        ["zuma", "zuma --length 12..", "zuma --length 12..17", "zuma --length 17.."].map(longest),
        [16, 16, 17, 17]
    );
    assert_eq!(["flip --reduced", "flip --length 64"].map(longest), [60, 64]);
}

#[test]
fn a_batch_of_answers_is_scored_whatever_each_says() {
    let lines = [
        (json!("I think:\n1. \"B into gap 1\"\n2. W into gap 3"), "optimal", true),
        (json!(["W9", "B6"]), "optimal", true),
        (json!("['W9', 'B6']"), "optimal", true),
        (json!("W2 B0"), "unfinished", true),
        (json!(-1), "unfinished", false),
        (json!(2), "unreadable", false),
        (json!(null), "unreadable", false),
        (json!("[see above"), "unreadable", false),
    ];
    let record = |line: &Value| {
        format!("{}\n", json!({"verdict": 7, "board": "RRWWRRBBRR", "hand": "WB", "line": line}))
    };
    let (folder, input) =
        (Folder::empty(), String::from_iter(lines.iter().map(|it| record(&it.0))));
    let scored =
        folder.feed("replay zuma --file - --keep-columns --format jsonl", &input).exits(0).rows();
    assert_eq!(scored.len(), lines.len());
    for (row, (line, verdict, over)) in scored.iter().zip(&lines) {
        assert_eq!(
            (text(row, "verdict"), &row["over"], &row["input_verdict"]),
            (*verdict, &json!(over), &json!(7)),
            "{line}"
        );
    }
    let sheet = folder.feed(
        "replay zuma --file - --keep-columns --format csv",
        "id,board,hand,line\na,RY,R,Impossible.\n",
    );
    assert!(sheet.stdout.contains(",optimal,,impossible,,,,,false,a"), "{}", sheet.stdout);
    assert!(
        folder.run("replay zuma RRWWRRBBRR WB W2 B0").stdout.ends_with("and the hand is empty\n")
    );
    folder.run("replay zuma RR RY Y0 typo R1").exits(2).says("is no move");
    assert_eq!(rows(&folder, "replay zuma RY R -1")[0]["verdict"], "optimal");
    folder.run("replay zuma RR R X9").exits(2).says("is no move");
    folder.feed("query zuma --file -", "board,hand,line\nRR,R,impossible\n").exits(1);
}

#[test]
fn a_table_is_known_by_its_header() {
    let folder = Folder::built("zuma --max-board 9 --max-hand 3");
    let [usual, copy] =
        ["zuma-9x3.fzt", "zuma-9x3 (1).fzt"].map(|it| folder.path().join("tables").join(it));
    std::fs::rename(&usual, &copy).unwrap();
    assert_eq!(rows(&folder, "query zuma RR R")[0]["source"], "table");
    assert_eq!(rows(&folder, "info")[0]["file"], "zuma-9x3 (1).fzt");
    folder.run("report zuma --out report").exits(0);
    let report = std::fs::read_to_string(folder.path().join("report/README.md")).unwrap();
    assert!(report.starts_with("# Zuma, solved") && !report.contains("Flip"));
    folder.run("report flip").exits(3);

    let mut bytes = std::fs::read(&copy).unwrap();
    std::fs::write(folder.path().join("download"), &bytes).unwrap();
    assert!(folder.run("verify download --deep").exits(0).stdout.starts_with("download: ok"));
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    std::fs::write(folder.path().join("download"), &bytes).unwrap();
    folder.run("verify download").exits(3).says("download");
    std::fs::write(folder.path().join("tables/cut.fzt"), &bytes[..middle]).unwrap();
    folder.run("verify").exits(3).says("cut.fzt");
    // Each copy is checked, and a good one stands in for a bad one.
    std::fs::rename(folder.path().join("tables/cut.fzt"), &usual).unwrap();
    assert!(folder.run("verify").exits(3).stdout.contains("zuma-9x3 (1).fzt: ok"));
    assert_eq!(rows(&folder, "query zuma RR R")[0]["source"], "table");
}

#[test]
fn a_game_is_drawn_as_a_picture() {
    let folder = Folder::empty();
    let picture = folder.run("query zuma RRWWRRBBRR WB --line --format svg").exits(0).stdout;
    assert!(
        picture.starts_with("<svg")
            && picture.contains("A win in 2 steps")
            && picture.contains("BBB vanishes")
    );
    assert!(
        folder
            .run("query flip ++++ --line --format svg")
            .exits(0)
            .stdout
            .contains("1. first player at 1")
    );
    folder.run("query zuma --file - --format svg").exits(2).says("one position");
}
