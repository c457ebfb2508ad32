//! The judge against solutions as they are pasted into LeetCode, in each language.

use crate::common::{Done, Folder, finish};
use serde_json::{Value, json};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const FLIP: &str = "flip --max-len 12 --budget 300";
const ZUMA: &str = "zuma --max-board 7 --max-hand 3 --budget 300";
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A folder with tables, unless the test must be skipped.
fn with_compiler(compiler: &str) -> Option<Folder> {
    if Command::new(compiler).arg("--help").output().is_err() {
        assert!(env::var("CI").as_deref() != Ok("true"), "{compiler} is not installed");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // Unlike `eprintln!`, this is not captured.
        let _ = writeln!(std::io::stderr(), "skipped {test}: {compiler} is not installed");
        return None;
    }
    Some(Folder::built("--max-len 12 --max-board 7 --max-hand 3"))
}

/// Also checks that no temporary file is left.
fn judge(folder: &Folder, options: &str, file: &Path) -> Done {
    let temporary = tempfile::tempdir().unwrap();
    let mut command = folder.command(&format!("judge {options} --solution"));
    command.arg(file).env("TMPDIR", temporary.path());
    // Compilers keep their toolchains and caches there.
    command.envs(env::var_os("HOME").map(|home| ("HOME", home)));
    let done = finish(&mut command, "");
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    done
}

fn judge_text(folder: &Folder, options: &str, name: &str, text: &str) -> Done {
    fs::write(folder.path().join(name), text).unwrap();
    judge(folder, options, Path::new(name))
}

fn judge_file(folder: &Folder, game: &str, name: &str, status: i32) -> Value {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions").join(name);
    judge(folder, &format!("{game} --format jsonl"), &file).exits(status).rows().remove(0)
}

fn passes(folder: &Folder, game: &str, name: &str) {
    let row = judge_file(folder, game, name, 0);
    assert!(row["verdict"] == "passed" && row["checked"].as_u64() > Some(30), "{row}");
    assert!(row["slowest"]["board"].is_string() && row["slowest"]["exact"] == true, "{row}");
}

fn counterexample(folder: &Folder, game: &str, name: &str) -> Value {
    let row = judge_file(folder, game, name, 1);
    assert!(row["verdict"] == "wrong" && row["counterexample"]["reason"].is_string(), "{row}");
    row["counterexample"].clone()
}

/// The mistake is on line 2.
fn is_refused(folder: &Folder, name: &str, text: &str, place: &str) {
    judge_text(folder, FLIP, name, text).exits(2).says(place);
}

#[test]
fn python() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    passes(&folder, FLIP, "right.py");
    let case = counterexample(&folder, FLIP, "wrong.py");
    assert_eq!(case["expected"], json!(["--+", "+--"]));
    assert!(case["line"].is_null() && case["win"].is_null(), "{case}");
    is_refused(&folder, "a.py", "def canWin(row):\n  return )", "\"a.py\", line 2");
    is_refused(&folder, "a.py", "def canWin(row): pass\nimport no_such", "\"a.py\", line 2");
}

#[test]
fn cpp() {
    let Some(folder) = with_compiler("c++") else { return };
    passes(&folder, FLIP, "right.cpp");
    assert_eq!(counterexample(&folder, ZUMA, "wrong.cpp")["got"], "-1");
    is_refused(&folder, "a.cc", "bool canWin(string row) {\n  return no_such; }", "a.cc:2:");
}

#[test]
fn java() {
    let Some(folder) = with_compiler("javac") else { return };
    passes(&folder, FLIP, "Right.java");
    assert_eq!(counterexample(&folder, FLIP, "Wrong.java")["board"], "+++");
    is_refused(&folder, "A.java", "boolean canWin(String row) {\n  return noSuch; }", "A.java:2:");
}

#[test]
fn javascript() {
    let Some(folder) = with_compiler("node") else { return };
    passes(&folder, ZUMA, "right.js");
    assert_eq!(counterexample(&folder, FLIP, "wrong.js")["expected"], false);
    is_refused(&folder, "a.js", "function canWin(row) {\n  return ); }", "a.js:2");
}

#[test]
fn go() {
    let Some(folder) = with_compiler("go") else { return };
    passes(&folder, FLIP, "right.go");
    counterexample(&folder, ZUMA, "wrong.go");
    is_refused(&folder, "a.go", "func canWin(row string) bool {\n  return noSuch }", "a.go:2:");
}

#[test]
fn rust() {
    let Some(folder) = with_compiler("rustc") else { return };
    passes(&folder, FLIP, "right.rs");
    assert_eq!(counterexample(&folder, ZUMA, "wrong.rs")["got"], "-1");
    is_refused(&folder, "a.rs", "fn can_win(row: String) -> bool {\n  no_such }", "a.rs:2:");
}

#[test]
fn a_failing_call_is_traced_to_its_position() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    let options = format!("{FLIP} --timeout 2 --format jsonl");
    for (action, verdict) in
        [("1 / 0", "crashed"), ("time.sleep(999)", "timeout"), ("return", "unreadable")]
    {
        let text = format!("def canWin(row):\n if row == '-+': {action}\n return '++' in row");
        let row = judge_text(&folder, &options, "a.py", &text).exits(1).rows().remove(0);
        assert!(row["verdict"] == verdict && row["counterexample"]["board"] == "-+", "{row}");
    }
}

#[test]
fn leftover_state_is_named_and_a_failing_self_test_is_no_bar() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    let text = "def generatePossibleNextMoves(row, found=[]):
    found += [row[:at] + '--' + row[at + 2:] for at in range(len(row)) if row[at:at + 2] == '++']
    return found
assert generatePossibleNextMoves('') == ['']";
    let row = judge_text(&folder, &format!("{FLIP} --format jsonl"), "a.py", text).exits(1).rows();
    assert!(row[0]["conduct"].as_str().unwrap().contains("keep state"), "{row:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_files() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    let text = "import os\ndef canWin(row):\n os.kill(os.getppid(), 2)\n time.sleep(999)";
    judge_text(&folder, FLIP, "a.py", text).exits(130);
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::empty();
    let other_game = "# canWin\ndef findMinStep(board, hand): pass";
    judge_text(&folder, FLIP, "a.py", other_game)
        .exits(2)
        .says("canWin (problem 294) or generatePossibleNextMoves (problem 293), but findMinStep");
    judge_text(&folder, FLIP, "a.txt", "").exits(2).says(".py, .cpp");
    folder.run("judge flip --solution absent.py").exits(2).says("cannot read absent.py");
    folder.run("judge flip").exits(2).says("--solution");
    fs::write(folder.path().join("a.go"), "func canWin(row string) bool { return true }").unwrap();
    finish(folder.command("judge flip --solution a.go").env("PATH", folder.path()), "")
        .exits(2)
        .says("needs `go`");
}
