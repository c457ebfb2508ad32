//! The judge against wrong solvers, and against programs that misbehave.

mod common;

use common::{Folder, finish};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn judged(folder: &Folder, options: &str, program: &[&str]) -> Value {
    let done =
        finish(folder.command(&format!("judge {options} --format jsonl --")).args(program), "");
    let verdict = done.rows().pop().unwrap_or_else(|| panic!("{}", done.stderr));
    done.exits(i32::from(verdict["verdict"] != "passed"));
    verdict
}

#[test]
fn the_default_run_passes_a_right_solver_and_catches_each_flaw() {
    let folder = Folder::built("zuma --max-board 16");
    let solver = folder.path().join("solver.exe");
    assert!(
        Command::new("rustc")
            .args(["-O", "--edition=2021", "-o"])
            .args([&solver, &source("tests/solvers/zuma.rs")])
            .status()
            .unwrap()
            .success()
    );
    let with = |flaw| judged(&folder, "zuma", &[solver.to_str().unwrap(), flaw]);
    let copied = with("completes-runs");
    assert_eq!(copied["counterexample"]["board"].as_str().unwrap().len(), 8);
    assert_eq!(copied["behaves_like"], "complete-run");
    for flaw in [
        "splits-first-move",
        "no-absent-colour",
        "memo-without-hand",
        "sorted-hand",
        "optional-cascade",
    ] {
        let verdict = with(flaw);
        assert!(
            verdict["verdict"] == "wrong" && verdict["behaves_like"].is_null(),
            "{flaw}: {verdict}"
        );
    }
    let right = with("none");
    assert!(right["verdict"] == "passed" && right["checked"].as_u64() > Some(5000), "{right}");
}

#[cfg(unix)]
mod on_unix {
    use super::*;

    /// Answers rightly in Python, after running `before` for each board.
    fn flip_solver(before: &str) -> String {
        format!(
            "import os, sys, time\n\
             g = [0, 0]\n\
             for n in range(2, 65): g.append(min(set(range(17)) - {{g[i] ^ g[n - 2 - i] for i in range(n - 1)}}))\n\
             for board in sys.stdin.read().split():\n \
             {before}\n \
             value = 0\n \
             for run in board.split('-'): value ^= g[len(run)]\n \
             print(value != 0)"
        )
    }

    #[test]
    fn the_guess_that_runs_of_4k_plus_1_lose_is_caught() {
        let folder = Folder::built("flip");
        assert_eq!(
            judged(&folder, "flip", &["python3", "-c", &flip_solver("pass")])["verdict"],
            "passed"
        );
        let guess = flip_solver("if '-' not in board: print(len(board) % 4 != 1); continue");
        assert_eq!(
            judged(&folder, "flip", &["python3", "-c", &guess])["counterexample"]["board"],
            "+".repeat(13)
        );
    }

    #[test]
    fn misbehaviour_is_traced_to_its_position_even_through_a_buffer() {
        let folder = Folder::built("flip --max-len 5");
        for (action, verdict) in [
            ("os._exit(3)", "crashed"),
            ("raise ValueError('no luck')", "crashed"),
            ("sys.exit(0)", "crashed"),
            ("sys.stdout.flush(); time.sleep(999)", "timeout"),
            ("time.sleep(999)", "timeout"),
            ("print('maybe')", "unreadable"),
            ("exec('while True: sys.stdout.write(\"x\" * 999)')", "unreadable"),
        ] {
            let script = flip_solver(&format!("if board == '-+': {action}"));
            let found = judged(&folder, "flip --timeout 2", &["python3", "-c", &script]);
            assert!(
                found["verdict"] == verdict && found["counterexample"]["board"] == "-+",
                "{action}: {found}"
            );
            assert_eq!(
                found["stderr"].as_str().unwrap().contains("no luck"),
                action.contains("raise")
            );
        }
        let stops_reading = judged(&folder, "flip", &["sh", "-c", "read -r board; echo false"]);
        assert!(
            stops_reading["verdict"] == "crashed" && stops_reading["checked"] == 2,
            "{stops_reading}"
        );
        folder.run("judge flip -- ./no-such-program").exits(2).says("cannot start");
    }

    #[test]
    fn no_process_is_left_behind() {
        let folder = Folder::built("flip --max-len 5");
        for (end, verdict) in
            [("wait", "timeout"), ("exit 1", "crashed"), ("yes maybe", "unreadable")]
        {
            let script = format!("sleep 999 & echo $! >> children; {end}");
            assert_eq!(
                judged(&folder, "flip --timeout 0.3", &["sh", "-c", &script])["verdict"],
                verdict
            );
        }
        let script = "sleep 999 & echo $! >> children; kill -INT $PPID; wait";
        finish(folder.command("judge flip -- sh -c").arg(script), "").exits(130);
        for child in std::fs::read_to_string(folder.path().join("children")).unwrap().lines() {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", child]).output().unwrap().stdout;
            assert!(state.is_empty() || state.starts_with(b"Z"), "{child} is still running");
        }
    }

    #[test]
    fn the_example_adapters_speak_the_protocol() {
        let folder = Folder::built("--max-board 9 --max-len 14");
        let (adapter, solution) = (source("examples/adapter.py"), source("examples/solution.py"));
        let python = ["python3", adapter.to_str().unwrap(), solution.to_str().unwrap()];
        let compiled = |game: &str| {
            let program = folder.path().join(game);
            let sources =
                [source("examples/solution.cpp"), source(&format!("examples/{game}_adapter.cpp"))];
            let mut compiler = Command::new("c++");
            assert!(
                compiler
                    .args(["-std=c++17", "-o"])
                    .arg(&program)
                    .arg("-include")
                    .args(sources)
                    .status()
                    .unwrap()
                    .success()
            );
            program.to_str().unwrap().to_owned()
        };
        for (game, verdict) in [("zuma", "wrong"), ("flip", "passed")] {
            for program in [&python[..], &[&compiled(game)]] {
                let found = judged(&folder, &format!("{game} --budget 1000"), program);
                assert!(
                    found["verdict"] == verdict
                        && (game == "flip" || found["behaves_like"] == "complete-run"),
                    "{found}"
                );
            }
        }
    }
}
