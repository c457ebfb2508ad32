//! The judge against wrong solvers, and against programs that misbehave.

use crate::common::{Folder, finish};
use flipzuma::judge::{Choice, Problem, Verdict, judge_function};
use flipzuma::{Expected, Monitor, Question, Scope};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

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

fn flawed_solver(folder: &Folder) -> PathBuf {
    let solver = folder.path().join("solver.exe");
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2021", "-o"]).args([&solver, &source("tests/solvers/zuma.rs")]);
    assert!(rustc.status().unwrap().success());
    solver
}

/// Some prunings are right up to 18 balls.
#[test]
fn the_default_cases_refute_each_wrong_pruning() {
    let folder = Folder::built("zuma --max-board 19");
    let (solver, tables) = (flawed_solver(&folder), folder.tables());
    let within_16 = "splits-first-move splits-once splits-near-its-colour splits-outside-its-colour \
        splits-with-two-in-hand splits-no-end-pair splits-end-pairs-only splits-short-boards-only \
        no-absent-colour grows-by-one holds-16-balls one-quiet-move";
    for (longest, flaws) in [(16, within_16), (19, "grows-by-two two-quiet-moves holds-20-balls")] {
        let choice = Choice::new(Problem::FewestSteps).scope(Scope::default().max_board(longest));
        let mut cases = choice.thorough(&tables, 6000, Monitor::default()).unwrap().cases;
        // The other cases would only take time.
        cases.retain(|case| case.reason.starts_with("The best") && !case.reason.contains("puts"));
        cases.retain(|case| case.question.written().0.len() == longest);
        let input: String = cases.iter().map(|case| format!("{}\n", case.question)).collect();
        let right: String =
            cases.iter().map(|it| format!("{}\n", it.outcome.signed_steps())).collect();
        for flaw in flaws.split(' ').chain(["none"]) {
            let mut command = Command::new(&solver);
            command.arg(flaw).stdin(Stdio::piped()).stdout(Stdio::piped());
            assert_eq!(finish(&mut command, &input).stdout == right, flaw == "none", "{flaw}");
        }
    }
}

#[test]
fn the_default_run_passes_a_right_solver_and_catches_each_flaw() {
    let folder = Folder::built("zuma --max-board 16");
    let solver = flawed_solver(&folder);
    let with = |flaw| judged(&folder, "zuma", &[solver.to_str().unwrap(), flaw]);
    let copied = with("completes-runs");
    assert_eq!(copied["counterexample"]["board"].as_str().unwrap().len(), 8);
    assert_eq!(copied["behaves_like"], "complete-run");
    for flaw in ["four-moves-deep", "memo-without-hand", "sorted-hand", "optional-cascade"] {
        let verdict = with(flaw);
        assert!(
            verdict["verdict"] == "wrong" && verdict["behaves_like"].is_null(),
            "{flaw}: {verdict}"
        );
    }
    let right = with("none");
    assert!(right["verdict"] == "passed" && right["checked"].as_u64() > Some(5000), "{right}");
}

#[test]
fn a_function_is_judged_like_a_program() {
    let folder = Folder::built("flip --max-len 8");
    let (tables, monitor) = (folder.tables(), Monitor::default());
    let suite = Choice::new(Problem::CanWin).thorough(&tables, 300, monitor).unwrap();
    let with = |solve: fn(&Question) -> Result<Expected, String>| {
        judge_function(&tables, &suite, monitor, solve).unwrap()
    };
    let right = with(|question| {
        let Question::Flip(board) = question else { unreachable!() };
        Ok(Expected::Win(board.grundy().wins()))
    });
    assert!(right.verdict == Verdict::Passed && right.slowest.is_some());
    let wrong = with(|_| Ok(Expected::Win(false))).counterexample.unwrap();
    assert_eq!(wrong.question.to_string(), "++");
    assert_eq!(with(|_| Ok(Expected::Steps(1))).verdict, Verdict::Unreadable);
    assert_eq!(with(|_| Err("no luck".into())).stderr.unwrap(), "no luck");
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
        let folder = Folder::built("flip --max-len 30");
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
    fn a_slow_program_may_buffer_but_no_hang_is_forgotten() {
        let folder = Folder::built("flip --max-len 5");
        let verdict = |before: &str| {
            let script = format!("seen = 0\n{}", flip_solver(&format!("seen += 1\n {before}")));
            judged(&folder, "flip --timeout 1", &["python3", "-c", &script])["verdict"].take()
        };
        assert_eq!(verdict("if seen == 50: time.sleep(999)"), "timeout");
        let once = "if seen == 1: time.sleep(0.3)\n \
            if seen == 9 and not os.path.exists('hung'): open('hung', 'w'); time.sleep(999)";
        assert_eq!(verdict(once), "timeout");
        assert_eq!(verdict("time.sleep(0.02)"), "passed");
        assert_eq!(verdict("time.sleep(0.02)\n if seen == 60: print(None)"), "unreadable");
    }

    #[test]
    fn a_solvers_output_is_read_strictly() {
        let folder = Folder::built("zuma --max-board 3");
        for minuses in ["- -", "\u{2212}\u{2212}", "-- "] {
            let script = format!(
                "import json, sys\n\
                 for b in sys.stdin.read().split():\n \
                 boards = [b[:k] + '{minuses}' + b[k + 2:] for k in range(len(b)) if b[k:k + 2] == '++']\n \
                 print(json.dumps(boards, ensure_ascii=False))"
            );
            let found = judged(&folder, "flip --problem 293", &["python3", "-c", &script]);
            assert_eq!(found["verdict"], "unreadable", "{minuses}");
        }
        assert_eq!(judged(&folder, "zuma", &["yes", "+1"])["verdict"], "unreadable");
    }

    #[test]
    fn no_position_is_blamed_for_a_failure_before_or_after_the_answers() {
        let folder = Folder::built("flip --max-len 5");
        let then = |end: &str| format!("{}\n{end}", flip_solver("pass"));
        for (script, verdict) in [
            ("import no_such_module".into(), "crashed"),
            ("import sys\nfor board in sys.stdin: no_such_name".into(), "crashed"),
            (then("sys.exit(3)"), "crashed"),
            (then("print('done')"), "unreadable"),
        ] {
            let found = judged(&folder, "flip", &["python3", "-c", &script]);
            assert!(found["verdict"] == verdict && found["counterexample"].is_null(), "{found}");
            assert_eq!(found["to_debug"]["board"].is_string(), found["checked"] == 0, "{found}");
        }
        let first = judged(&folder, "flip", &["echo", "maybe"]);
        assert!(first["conduct"].as_str().unwrap().contains("`true` or `false`"), "{first}");
        let board = &first["counterexample"]["board"];
        let script = flip_solver(&format!("assert board != {board}"));
        let found = judged(&folder, "flip", &["python3", "-c", &script]);
        assert_eq!(&found["counterexample"]["board"], board);
    }

    #[test]
    fn long_lists_of_boards_are_read_and_hide_no_crash() {
        let folder = Folder::empty();
        let with = |before: &str| {
            let script = format!(
                "import json, os, sys\n\
                 for b in sys.stdin.read().split():\n \
                 {before}\n \
                 print(json.dumps([b[:k] + '--' + b[k + 2:] for k in range(len(b)) if b[k:k + 2] == '++']))"
            );
            judged(&folder, "flip --problem 293 --budget 100", &["python3", "-c", &script])
        };
        assert_eq!(with("pass")["verdict"], "passed");
        let found = with("if len(b) > 400: os._exit(1)");
        assert!(found["counterexample"]["board"].as_str().unwrap().len() > 400, "{found}");
    }

    #[test]
    fn a_hang_up_ends_the_judge_unless_it_is_ignored() {
        let folder = Folder::built("flip --max-len 5");
        let script = format!("import os; os.kill(os.getppid(), 1)\n{}", flip_solver("pass"));
        let launcher = "import os, signal, sys\n\
            signal.signal(signal.SIGHUP, getattr(signal, sys.argv[1]))\n\
            os.execv(sys.argv[2], sys.argv[2:])";
        for (disposition, status) in [("SIG_IGN", 0), ("SIG_DFL", 130)] {
            let done = Command::new("python3")
                .args(["-c", launcher, disposition, env!("CARGO_BIN_EXE_flipzuma")])
                .args(["judge", "flip", "--tables", "tables", "--", "python3", "-c", &script])
                .current_dir(folder.path())
                .output();
            assert_eq!(done.unwrap().status.code(), Some(status));
        }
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
        for signal in ["INT", "TERM"] {
            let script = format!("sleep 999 & echo $! >> children; kill -{signal} $PPID; wait");
            finish(folder.command("judge flip -- sh -c").arg(script), "").exits(130);
        }
        let script = "sleep 999 & echo $! >> children; sleep 0.3; kill -KILL $PPID; wait";
        finish(folder.command("judge flip -- sh -c").arg(script), "").exits(-1);
        std::thread::sleep(std::time::Duration::from_millis(300));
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
