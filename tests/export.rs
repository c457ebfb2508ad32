//! Lists against brute force, and samples against chance.

use crate::plain;

use crate::common::{Folder, position};
use flipzuma::zuma::Position;
use std::collections::{HashMap, HashSet};

fn distinct<T: std::hash::Hash + Eq>(items: Vec<T>) -> HashSet<T> {
    let count = items.len();
    let set: HashSet<T> = items.into_iter().collect();
    assert_eq!(set.len(), count, "a row repeats");
    set
}

fn exported(folder: &Folder, filters: &str) -> HashSet<Position> {
    distinct(
        folder
            .run(&format!("export zuma {filters} --format jsonl"))
            .exits(0)
            .rows()
            .iter()
            .map(position)
            .collect(),
    )
}

fn of_size(length: usize, hand_size: usize) -> Vec<Position> {
    let (boards, hands) = (plain::boards(length, false), plain::hands(hand_size));
    let text = |letters: &Vec<u8>| String::from_utf8(letters.clone()).unwrap();
    boards
        .iter()
        .flat_map(|board| {
            hands.iter().map(|hand| Position::parse(&text(board), &text(hand)).unwrap())
        })
        .collect()
}

fn one_ball_apart(one: &str, other: &str) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    match long.len() - short.len() {
        0 => short.bytes().zip(long.bytes()).filter(|(a, b)| a != b).count() == 1,
        _ => (0..long.len()).any(|at| [&long[..at], &long[at + 1..]].concat() == short),
    }
}

/// The least spelling of a position under every relabelling and the mirror.
fn class(position: &Position) -> (String, Vec<usize>) {
    let orders = (0..5_usize.pow(5)).map(|it| [1, 5, 25, 125, 625].map(|unit| it / unit % 5));
    let spellings =
        orders.filter(|order| (0..5).all(|colour| order.contains(&colour))).flat_map(|order| {
            let board: String = position
                .board
                .balls()
                .map(|ball| char::from(b'a' + order[ball as usize] as u8))
                .collect();
            let mut hand: Vec<usize> =
                position.hand.balls().map(|ball| order[ball as usize]).collect();
            hand.sort_unstable();
            [(board.chars().rev().collect(), hand.clone()), (board, hand)]
        });
    spellings.min().unwrap()
}

#[test]
fn zuma_lists_have_every_match_once() {
    let folder = Folder::built("zuma --max-board 6 --max-hand 3");
    let tables = folder.tables();
    let steps = |it: &Position| tables.zuma().answer(it).unwrap().outcome.steps();
    let all = of_size(5, 2);
    let matching = |wanted: &dyn Fn(&Position) -> bool| {
        all.iter().filter(|it| wanted(it)).cloned().collect::<HashSet<_>>()
    };
    let wins: Vec<_> =
        (4..=6).flat_map(|length| of_size(length, 2)).filter(|it| steps(it).is_some()).collect();
    let near = |it: &Position| {
        wins.iter().any(|win| {
            win.hand == it.hand && one_ball_apart(&win.board.to_string(), &it.board.to_string())
        })
    };
    for (filter, expected) in [
        ("", matching(&|_| true)),
        ("--win", matching(&|it| steps(it).is_some())),
        ("--steps 2..", matching(&|it| steps(it) == Some(2))),
        ("--lost", matching(&|it| steps(it).is_none())),
        ("--near-miss", matching(&|it| steps(it).is_none() && near(it))),
    ] {
        let filter = format!("--length 5 --hand-size 2 {filter}");
        assert!(!expected.is_empty() && exported(&folder, &filter) == expected, "{filter}");
        assert!(exported(&folder, &format!("{filter} --sample 100000")) == expected, "{filter}");
        if expected.len() < 10_000 {
            let classes = distinct(
                exported(&folder, &format!("{filter} --reduced")).iter().map(class).collect(),
            );
            assert_eq!(classes, expected.iter().map(class).collect(), "{filter}");
        }
    }
    folder
        .run("export zuma --length 5 --hand-size 2 --win")
        .exits(0)
        .says("220 matching positions");
    folder.run("export zuma --length 5 --hand-size 2 --win --sample 221").exits(0).says("all 220");
}

#[test]
fn flip_lists_have_every_match_once() {
    let folder = Folder::built("flip --max-len 40");
    for (filter, misere, win, steps) in [
        ("--win", false, Some(true), None),
        ("--steps 3 --misere", true, None, Some(3)),
        ("", false, None, None),
    ] {
        let mut plain = plain::Flip::new(misere);
        let matches = |board: &String| {
            let outcome = plain.solve(board);
            win.is_none_or(|it| it == outcome.0) && steps.is_none_or(|it| it == outcome.1)
        };
        let rows = folder
            .run(&format!("export flip --length ..11 {filter} --format jsonl"))
            .exits(0)
            .rows();
        let boards =
            distinct(rows.iter().map(|row| row["board"].as_str().unwrap().to_owned()).collect());
        assert_eq!(boards, (0..=11).flat_map(plain::flip_boards).filter(matches).collect());
    }
    // One board in billions takes this long, so drawing boards and rejecting them would not do.
    let rows = folder
        .run("export flip --length 40 --steps 18.. --sample 3 --format jsonl")
        .exits(0)
        .rows();
    assert!(rows.len() == 3 && rows.iter().all(|row| row["steps"].as_u64() >= Some(18)));
    folder.run("export flip").exits(2).says("--all");
}

#[test]
fn samples_are_uniform() {
    let folder = Folder::built("--max-board 6 --max-hand 3 --max-len 10");
    // Each filter mixes positions with large and small symmetry classes, or many and few neighbours.
    for filter in [
        "zuma --length 2..5 --hand-size 1..2 --win",
        "zuma --length 3 --hand-size 1 --near-miss",
        "flip --length 6..9 --lost",
    ] {
        let rows = |options: String| {
            folder.run(&format!("export {filter} {options} --format csv")).exits(0).stdout
        };
        let mut counts: HashMap<String, f64> =
            rows(String::new()).lines().skip(1).map(|row| (row.into(), 0.0)).collect();
        let (size, seeds) = (counts.len() as f64, 150);
        let drawn = counts.len() / 5;
        for seed in 0..seeds {
            rows(format!("--sample {drawn} --seed {seed}"))
                .lines()
                .skip(1)
                .for_each(|row| *counts.get_mut(row).unwrap() += 1.0);
        }
        let chance = drawn as f64 / size;
        let (mean, variance) =
            (f64::from(seeds) * chance, f64::from(seeds) * chance * (1.0 - chance));
        let chi_squared: f64 = counts.values().map(|count| (count - mean).powi(2) / variance).sum();
        assert!(
            (chi_squared - size).abs() < 4.0 * (2.0 * size).sqrt(),
            "{filter}: {chi_squared} on {size}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_rows_everywhere_and_they_read_back() {
    let (folder, larger) =
        (Folder::built("zuma --max-board 12"), Folder::built("zuma --max-board 14 --max-hand 6"));
    let sample =
        "export zuma --length 12 --hand-size 5 --win --sample 2 --seed 1 --format leetcode";
    let test_box = folder.run(sample).exits(0).stdout;
    assert_eq!(test_box, "\"WWYRRYYWRBRR\"\n\"RYBBB\"\n\"RRYYRBBWWBWR\"\n\"RYWWW\"\n");
    assert_eq!(larger.run(&format!("{sample} --threads 3")).exits(0).stdout, test_box);
    let answers = folder.feed("query zuma --file - --format jsonl", &test_box).exits(0).rows();
    assert!(answers.len() == 2 && answers.iter().all(|row| row["win"] == true));
}
