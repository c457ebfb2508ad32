//! Whole commands, side by side in one run: `cargo bench --bench end_to_end [-- SECTION...]`.
//!
//! The sections are `literal`, `growth`, `build` and `queries`. `FLIPZUMA_BENCH_RIVAL` may name
//! another program to set beside the build: it is run as `PROGRAM MAX_BOARD MAX_HAND`.

mod common;
#[path = "../tests/plain/mod.rs"]
mod plain;

use flipzuma::{Tablebase, ZumaSolver};
use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}

/// The medians of several measurements that take turns, so that drift touches all alike.
fn medians<const N: usize>(rounds: usize, mut measure: impl FnMut() -> [f64; N]) -> [f64; N] {
    let all: Vec<[f64; N]> = (0..rounds).map(|_| measure()).collect();
    std::array::from_fn(|which| {
        let mut values: Vec<f64> = all.iter().map(|round| round[which]).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    })
}

fn flipzuma(words: &str, tables: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipzuma"));
    command
        .args(words.split(' '))
        .env("FLIPZUMA_TABLES", tables)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

fn time(command: &mut Command) -> f64 {
    seconds(|| assert!(command.status().unwrap().success(), "{command:?}"))
}

/// Seconds, and the peak of resident memory in MiB where Linux tells it.
fn time_and_memory(command: &mut Command) -> (f64, u64) {
    let (started, ended) = (Instant::now(), AtomicBool::new(false));
    let mut child = command.spawn().unwrap();
    let status_file = format!("/proc/{}/status", child.id());
    let peak = || {
        let status = fs::read_to_string(&status_file).ok()?;
        status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok()
        })
    };
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut highest = 0;
            while !ended.load(Ordering::Relaxed) {
                highest = peak().unwrap_or(highest);
                std::thread::sleep((started.elapsed() / 50).min(Duration::from_millis(50)));
            }
            highest / 1024
        });
        let (status, elapsed) = (child.wait().unwrap(), started.elapsed());
        ended.store(true, Ordering::Relaxed);
        assert!(status.success(), "{command:?}");
        (elapsed.as_secs_f64(), watcher.join().unwrap())
    })
}

fn build(options: &str, tables: &Path) -> Command {
    flipzuma(&format!("build --force {options}"), tables)
}

/// The literal approach: every board and hand, forwards, memoised in one map.
fn literal(scratch: &Path) {
    println!(
        "\n| limits | winnable | literal walk, one thread | build, one thread | ratio |\n| --- | --: | --: | --: | --: |"
    );
    let hands: Vec<_> = (1..=5).flat_map(plain::hands).collect();
    let (mut solver, mut walk, mut wins) = (plain::Zuma::default(), 0.0, 0);
    for max_board in 1.. {
        let started = Instant::now();
        for board in plain::boards(max_board, false) {
            wins += hands.iter().filter(|hand| solver.steps(&board, hand).is_some()).count();
            if walk + started.elapsed().as_secs_f64() > 60.0 {
                return;
            }
        }
        walk += started.elapsed().as_secs_f64();
        let built = time(&mut build(&format!("zuma --threads 1 --max-board {max_board}"), scratch));
        println!("| {max_board}x5 | {wins} | {walk:.3} s | {built:.3} s | {:.0} |", walk / built);
    }
}

fn growth(scratch: &Path) {
    println!("\n| limits | time | peak memory | file |\n| --- | --: | --: | --: |");
    for max_board in 12..=20 {
        let (time, memory) = time_and_memory(&mut build(
            &format!("zuma --threads 2 --max-board {max_board}"),
            scratch,
        ));
        let megabytes = fs::metadata(scratch.join(format!("zuma-{max_board}x5.fzt"))).unwrap().len()
            as f64
            / 1e6;
        println!("| {max_board}x5 | {time:.2} s | {memory} MiB | {megabytes:.2} MB |");
    }
}

fn builds(scratch: &Path) {
    let zuma = |threads: usize| build(&format!("zuma --threads {threads}"), scratch);
    let [two, one, portable, flip] = medians(3, || {
        let flip = time(&mut build("flip --threads 2", scratch));
        [
            time(&mut zuma(2)),
            time(&mut zuma(1)),
            time(zuma(2).env("FLIPZUMA_INSTRUCTIONS", "portable")),
            flip,
        ]
    });
    println!(
        "\n20x5 on two threads: {two:.2} s; on one: {one:.2} s, {:.2} times as long",
        one / two
    );
    println!("20x5 on the portable path: {portable:.2} s; Flip to 64 cells: {flip:.3} s");
    for threads in [2, 16] {
        println!(
            "20x5 on {threads} threads peaks at {} MiB",
            time_and_memory(&mut zuma(threads)).1
        );
    }
    if let Some(rival) = std::env::var_os("FLIPZUMA_BENCH_RIVAL") {
        let run = |board| {
            time_and_memory(
                Command::new(&rival).args([board, "5"]).stdout(Stdio::null()).stderr(Stdio::null()),
            )
        };
        let ((small, _), (full, memory)) = (run("16"), run("20"));
        println!("the rival at 16x5: {small:.2} s, {:.1} times the Flip build", small / flip);
        println!(
            "the rival at 20x5: {full:.1} s and {memory} MiB, {:.1} times the build and {:.1} times the portable one",
            full / two,
            full / portable
        );
    }
}

fn queries(scratch: &Path) {
    let folder = common::full_table();
    let tables = Tablebase::open(&folder).unwrap();
    let (wins, cases) =
        (common::sample::wins(&tables, 1_000_000, 1), common::search_cases(&tables));
    let (input, output) = (scratch.join("wins.txt"), scratch.join("answers.csv"));
    fs::write(&input, wins.iter().map(|win| format!("{win}\n")).collect::<String>()).unwrap();
    let (table, search) =
        (tables.zuma().solver(ZumaSolver::Table), tables.zuma().solver(ZumaSolver::Search));
    let texts: Vec<_> =
        cases.iter().map(|it| (it.board.to_string(), it.hand.to_string())).collect();
    let by_textbook = || {
        texts
            .iter()
            .map(|(board, hand)| common::textbook::find_min_step(board, hand))
            .collect::<Vec<_>>()
    };
    let exact = search.answers(&cases).unwrap();
    assert!(
        exact
            .iter()
            .map(|it| it.outcome.steps().map_or(-1, |steps| steps as i32))
            .eq(by_textbook())
    );
    assert!(table.answers(&wins).unwrap().iter().all(|it| it.outcome.win()));

    let (each_case, each_win) = (1.0 / cases.len() as f64, 1.0 / wins.len() as f64);
    let times = medians(9, || {
        let mut file = flipzuma("query zuma --threads 2 --format csv --file", &folder);
        [
            seconds(by_textbook) * each_case,
            seconds(|| search.answers(&cases)) * each_case,
            seconds(|| wins.iter().filter(|win| table.answer(win).unwrap().outcome.win()).count())
                * each_win,
            seconds(|| table.answers(&wins)) * each_win,
            time(file.arg(&input).stdout(File::create(&output).unwrap())) * each_win,
        ]
    });
    println!(
        "\n| method | a position | times the textbook search's speed on {} cases |\n| --- | --: | --: |",
        cases.len()
    );
    let names = [
        "textbook search",
        "exact search",
        "lookup, one at a time",
        "lookup, batched",
        "query --file to CSV",
    ];
    for (name, time) in names.iter().zip(times) {
        println!("| {name} | {:.0} ns | {:.0} |", time * 1e9, times[0] / time);
    }

    let edge = wins
        .iter()
        .find(|win| win.board.len() == 20 && table.line(win).unwrap()[0].after.board.len() == 21)
        .unwrap();
    let commands = [
        "--version".into(),
        format!("query zuma {edge}"),
        format!("query zuma {edge} --line --moves"),
    ];
    let [version, query, line] =
        medians(301, || commands.each_ref().map(|words| time(&mut flipzuma(words, &folder)) * 1e3));
    println!(
        "\n--version: {version:.2} ms; one query: {query:.2} ms, {:.2} times as long",
        query / version
    );
    println!("the line and moves of {edge}, which grows past 20 balls: {line:.2} ms");
}

fn main() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections = [
        ("growth", growth as fn(&Path)),
        ("build", builds),
        ("queries", queries),
        ("literal", literal),
    ];
    for (name, section) in sections {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            section(scratch.path());
        }
    }
}
