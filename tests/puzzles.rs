//! Replays, minimal hands, classes, and the filters for sets of puzzles, against plain solvers.

use crate::common;
use crate::plain;

use crate::common::{Folder, position, sample, seeded};
use flipzuma::analysis::{Filter, Need};
use flipzuma::rows::ReplayVerdict;
use flipzuma::zuma::{Colour, Position, Rule};
use flipzuma::{Monitor, Question, Step, Tablebase, ZumaSolver};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashMap, HashSet};

fn listed(tables: &Tablebase, filter: Filter) -> HashSet<Position> {
    let selection = tables.select_zuma(&filter, Monitor::default()).unwrap();
    let all: Vec<Position> = selection.list().map(Result::unwrap).collect();
    let set: HashSet<_> = all.iter().cloned().collect();
    assert!(set.len() == all.len() && selection.count().is_none_or(|it| it == all.len() as u128));
    set
}

#[test]
fn a_zuma_replay_marks_the_move_that_the_plain_solver_finds_worse() {
    let folder = Folder::built("zuma --max-board 9 --max-hand 3");
    let (tables, verdicts) = (folder.tables(), std::cell::RefCell::new(HashSet::new()));
    let starts = tables.select_zuma(&Filter::default().length(..=5).win(true), Monitor::default());
    let starts: Vec<_> = starts.unwrap().sample(300, 0).map(Result::unwrap).collect();
    let check = |(start, choices): (Position, Vec<(usize, usize)>)| {
        let (mut board, mut hand) =
            (start.board.to_string().into_bytes(), start.hand.to_string().into_bytes());
        let (mut solver, mut steps, mut mistake, mut illegal) =
            (plain::Zuma::default(), Vec::new(), None, false);
        for (ball, gap) in choices.into_iter().take(hand.len()) {
            let (before, ball) = (solver.steps(&board, &hand), hand.remove(ball % hand.len()));
            steps.push(format!("{}{gap}", char::from(ball)).parse::<Step>().unwrap());
            illegal = board.is_empty() || gap > board.len();
            if !illegal {
                board = plain::insert(&board, gap, ball);
            }
            if illegal || solver.steps(&board, &hand).map(|it| it + 1) != before {
                mistake.get_or_insert(steps.len());
            }
            if illegal {
                break;
            }
        }
        let right = match (illegal, board.is_empty(), mistake) {
            (true, ..) => ReplayVerdict::Illegal,
            (_, false, _) => ReplayVerdict::Unfinished,
            (_, _, Some(_)) => ReplayVerdict::Suboptimal,
            _ => ReplayVerdict::Optimal,
        };
        let replay = tables.zuma().replay(&start, &steps).unwrap();
        prop_assert_eq!((replay.verdict, replay.first_mistake), (right, mistake));
        verdicts.borrow_mut().insert(right.name());
        Ok(())
    };
    let moves = prop::collection::vec((0..3_usize, 0..5_usize), 0..4);
    seeded(4000).run(&(prop::sample::select(starts), moves), check).unwrap();
    assert_eq!(verdicts.into_inner().len(), 4);
}

#[test]
fn a_replay_shows_the_mistake_and_a_better_move() {
    let folder = Folder::built("--max-board 10 --max-len 8");
    let text = folder.run("replay zuma RRWWRRBBRR WB W2 B0").exits(0).stdout;
    assert!(
        text.contains("first mistake")
            && text.contains("better is B1")
            && text.contains("unfinished:"),
        "{text}"
    );
    for (moves, verdict) in [
        ("1", "optimal"),
        ("0 2", "suboptimal"),
        ("0 1", "illegal"),
        ("0", "unfinished"),
        ("0 2 --misere", "optimal"),
    ] {
        assert_eq!(
            folder.run(&format!("replay flip ++++ {moves} --format jsonl")).exits(0).rows()[0]["verdict"],
            verdict
        );
    }
    folder.run("replay zuma RR R X1").exits(2).says("no move");
    assert_eq!(
        folder.run("query flip ++++ --moves --format leetcode").exits(0).stdout,
        "[\"--++\",\"+--+\",\"++--\"]\n"
    );
}

#[test]
fn a_records_own_line_is_checked() {
    let folder = Folder::built("--max-board 10 --max-len 12");
    for (game, filter) in [("zuma", "--win"), ("flip", "--length 12")] {
        for format in ["csv", "jsonl"] {
            let games = folder
                .run(&format!("export {game} {filter} --sample 30 --line --format {format}"))
                .exits(0)
                .stdout;
            let rows = folder
                .feed(&format!("replay {game} --file - --format jsonl"), &games)
                .exits(0)
                .rows();
            assert!(rows.len() == 30 && rows.iter().all(|row| row["verdict"] == "optimal"));
            folder.feed(&format!("query {game} --file -"), &games).exits(0);
        }
    }
    let record =
        |played: &str| format!("{{\"board\":\"RR\",\"hand\":\"R\",\"steps\":1,\"line\":{played}}}");
    for played in
        ["[{\"colour\":\"R\",\"gap\":99}]", "[{\"colour\":\"R\",\"gap\":0,\"board\":\"R\"}]"]
    {
        folder.feed("query zuma --file -", &record(played)).exits(1).says("illegal");
        assert_eq!(
            folder.feed("replay zuma --file - --format jsonl", &record(played)).exits(0).rows()[0]
                ["first_mistake"],
            1
        );
    }
    // A column of line numbers is not a game.
    folder.feed("query zuma --file -", &record("17")).exits(0);
    folder.feed("query flip --file -", "line,board\n17,++++\n").exits(0);
    folder.feed("replay zuma --file -", "RR R").exits(2).says("no `line`");
}

#[test]
fn minimal_hands_are_those_of_the_plain_solver() {
    let folder = Folder::built("zuma --max-board 9 --max-hand 4");
    for win in sample::wins(&folder.tables(), 12, 0) {
        let (board, mut solver) = (win.board.to_string(), plain::Zuma::default());
        let is_minimal = |hand: &Vec<u8>| {
            let part = |at: usize| [&hand[..at], &hand[at + 1..]].concat();
            solver.steps(board.as_bytes(), hand).is_some()
                && (0..hand.len()).all(|at| solver.steps(board.as_bytes(), &part(at)).is_none())
        };
        let hands = (1..=4).flat_map(plain::hands).filter(is_minimal);
        let right: HashSet<_> = hands
            .map(|it| Position::parse(&board, str::from_utf8(&it).unwrap()).unwrap())
            .collect();
        let rows = folder.run(&format!("hands {board} --format jsonl")).exits(0).rows();
        let found: Vec<_> = rows
            .iter()
            .map(|row| Position::parse(&board, row["hand"].as_str().unwrap()).unwrap())
            .collect();
        assert!(
            found.len() == right.len() && !right.is_empty() && right == HashSet::from_iter(found),
            "{board}"
        );
    }
}

#[test]
fn some_colours_give_just_the_positions_in_them() {
    let folder = Folder::built("zuma --max-board 8 --max-hand 4");
    let tables = folder.tables();
    let small = Filter::default().length(..=4).hand_size(..=2);
    for letters in ["G", "YW", "RBW"] {
        let keeps = |it: &Position| {
            it.board.balls().chain(it.hand.balls()).all(|it| letters.contains(it.letter()))
        };
        for filter in
            [small, small.win(false), small.win(true), Filter::default().beats(Rule::OwnColour)]
        {
            let right: HashSet<_> = listed(&tables, filter).into_iter().filter(keeps).collect();
            let filter = filter.colours(letters.parse().unwrap());
            assert!(
                listed(&tables, filter) == right && (letters == "G" || !right.is_empty()),
                "{filter:?}"
            );
            let classes = |all: HashSet<Position>| {
                all.into_iter().map(|it| Question::Zuma(it).class()).collect::<Vec<_>>()
            };
            let reduced = classes(listed(&tables, filter.reduced(true)));
            assert_eq!(BTreeSet::from_iter(&reduced).len(), reduced.len());
            assert_eq!(BTreeSet::from_iter(reduced), BTreeSet::from_iter(classes(right)));
        }
    }
    let misses = listed(&tables, small.near_miss(true).colours("YW".parse().unwrap()));
    assert!(
        !misses.is_empty()
            && misses.is_subset(&listed(&tables, small.win(false).colours("YW".parse().unwrap())))
    );
}

#[test]
fn wins_that_need_an_absent_colour_or_a_late_split_do() {
    let folder = Folder::built("zuma --max-board 16");
    let tables = folder.tables();
    let steps =
        |solver, it: &Position| tables.zuma().solver(solver).answer(it).unwrap().outcome.steps();
    let needing = |need| {
        tables
            .select_zuma(&Filter::default().needs(need), Monitor::default())
            .unwrap()
            .sample(20, 0)
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    };
    let (absent, late) = (needing(Need::AbsentColour), needing(Need::LateSplit));
    assert_eq!((absent.len(), late.len()), (20, 20));
    for win in absent {
        let on_board = |ball: &Colour| win.board.balls().any(|it| it == *ball);
        let hand: String = win.hand.balls().filter(on_board).map(Colour::letter).collect();
        assert_ne!(
            steps(ZumaSolver::Search, &Position { hand: hand.parse().unwrap(), ..win.clone() }),
            steps(ZumaSolver::Search, &win)
        );
    }
    for win in late {
        let best_without =
            win.moves().iter().filter_map(|it| steps(ZumaSolver::CompleteRun, &it.after)).min();
        assert_ne!(best_without.map(|it| it + 1), steps(ZumaSolver::Search, &win));
    }
}

#[test]
fn a_sample_can_take_equally_many_of_each() {
    let folder = Folder::built("--max-board 10 --max-len 20");
    for (filter, field, values) in
        [("zuma --win --each steps", "steps", 5), ("flip --length 17.. --each length", "board", 4)]
    {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for row in folder.run(&format!("export {filter} --sample 7 --format jsonl")).exits(0).rows()
        {
            let value =
                row[field].as_str().map_or(row[field].to_string(), |it| it.len().to_string());
            *counts.entry(value).or_default() += 1;
        }
        assert_eq!(Vec::from_iter(counts.into_values()), vec![7; values]);
    }
    folder.run("export zuma --length 3 --hand-size 1 --win").exits(0).says("0 matching");
}

#[test]
fn a_reduced_list_of_flip_near_misses_has_every_class() {
    let folder = Folder::built("flip --max-len 13");
    for rule in ["", "--misere"] {
        let classes = |options: &str| -> Vec<_> {
            let rows = folder
                .run(&format!("export flip --near-miss --class {rule} {options} --format jsonl"))
                .exits(0)
                .rows();
            rows.iter()
                .map(|row| (row["board"].as_str().unwrap().len(), row["class"].to_string()))
                .collect()
        };
        let (all, reduced) = (BTreeSet::from_iter(classes("")), classes("--reduced"));
        assert!(
            all.len() > 30 && all.len() == reduced.len() && all == BTreeSet::from_iter(reduced)
        );
    }
}

#[test]
fn a_suite_catches_every_flawed_solver() {
    let folder = Folder::built("zuma --max-board 16");
    let solver = folder.path().join("solver.exe");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers/zuma.rs");
    assert!(
        std::process::Command::new("rustc")
            .args(["-O", "--edition=2021", source, "-o"])
            .arg(&solver)
            .status()
            .unwrap()
            .success()
    );
    for (number, options) in ["", "--colours RYB", "--colours YGW --seed 5"].into_iter().enumerate()
    {
        let rows = folder
            .run(&format!("suite zuma --leetcode {options} --out cases-{number} --format jsonl"))
            .exits(0)
            .rows();
        let read = |extension: &str| -> String {
            let file =
                |case| folder.path().join(format!("cases-{number}/case-{case:02}.{extension}"));
            (1..=60).map(|case| std::fs::read_to_string(file(case)).unwrap()).collect()
        };
        assert_eq!(rows.iter().map(position).collect::<HashSet<_>>().len(), 60);
        assert!(read("desc").contains("makes a search slow"));
        for flaw in [
            "none",
            "completes-runs",
            "splits-first-move",
            "no-absent-colour",
            "memo-without-hand",
            "sorted-hand",
            "optional-cascade",
        ] {
            let mut command = std::process::Command::new(&solver);
            command
                .arg(flaw)
                .stdin(std::process::Stdio::piped())
                .stdout(std::process::Stdio::piped());
            let answers = common::finish(&mut command, &read("in")).exits(0).stdout;
            assert_eq!(answers == read("ans"), flaw == "none", "{flaw} {options}");
        }
    }
}

#[test]
fn leetcodes_limits_hold_for_flip() {
    let folder = Folder::built("flip");
    let boards = |options: &str| -> Vec<String> {
        let test_box = folder
            .run(&format!("suite flip --leetcode --cases 2000 {options} --format leetcode"))
            .exits(0)
            .stdout;
        test_box.lines().map(|it| it.trim_matches('"').to_owned()).collect()
    };
    let can_win = boards("");
    assert_eq!(can_win.iter().map(String::len).max(), Some(60));
    assert_eq!(can_win.iter().flat_map(|it| it.split('-')).map(str::len).max(), Some(20));
    assert_eq!(boards("--problem 293").iter().map(String::len).max(), Some(500));
}

#[test]
fn a_bad_line_never_agrees_and_a_bare_number_is_no_line() {
    let folder = Folder::empty();
    for (game, record, status) in [
        ("flip", r#"{"board":"++++","win":true,"line":[99]}"#, 1),
        ("flip", r#"{"board":"++++","win":true,"line":[{"index":0}]}"#, 1),
        ("flip", r#"{"board":"++++","win":true,"line":99}"#, 0),
        ("zuma", r#"{"board":"RR","hand":"R","steps":1,"line":[{"gap":9}]}"#, 1),
        ("zuma", r#"{"board":"RR","hand":"R","steps":1,"line":"Y0 zz"}"#, 1),
    ] {
        std::fs::write(folder.path().join("one.jsonl"), record).unwrap();
        folder.run(&format!("query {game} --file one.jsonl")).exits(status);
    }
}
