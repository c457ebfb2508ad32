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
    is_refused(&folder, "a.py", "def canWin(row): pass\nimport no_such", "pip install no_such");
    let text =
        "def canWin(row): return 2 * len(array('b', [1]) * ('++' in row)) + len(array.array('b'))";
    judge_text(&folder, "flip --max-len 4", "a.py", text).exits(0);
}

#[test]
fn cpp() {
    let Some(folder) = with_compiler("c++") else { return };
    passes(&folder, FLIP, "right.cpp");
    assert_eq!(counterexample(&folder, ZUMA, "wrong.cpp")["got"], "-1");
    is_refused(&folder, "a.h", "bool canWin(string row) {\n  return no_such; }", "a.h:2:");
}

#[test]
fn c() {
    let Some(folder) = with_compiler("cc") else { return };
    passes(&folder, FLIP, "right.c");
    is_refused(&folder, "a.c", "bool canWin(char* row) {\n  return no_such; }", "a.c:2:");
    if cfg!(target_os = "linux") {
        let text = "int findMinStep(char* board, char* hand) {\n  return board[3] ? -1 : -2; }";
        let done = judge_text(&folder, ZUMA, "a.c", text).exits(1).stdout;
        assert!(done.contains("heap-buffer-overflow a.c:2"), "{done}");
    }
}

#[test]
fn c_sharp() {
    let Some(folder) = with_compiler("dotnet") else { return };
    passes(&folder, FLIP, "right.cs");
    is_refused(
        &folder,
        "a.cs",
        "class A { bool CanWin(string row) {\n  return noSuch; } }",
        "a.cs(2,",
    );
}

#[test]
fn typescript() {
    let Some(folder) = with_compiler("tsc") else { return };
    passes(&folder, FLIP, "right.ts");
    is_refused(
        &folder,
        "a.ts",
        "function canWin(row: string): boolean {\n  return ); }",
        "a.ts(2,",
    );
}

#[test]
fn python_2_is_run_or_refused_by_name() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    let text = "def generatePossibleNextMoves(s):
    print 'at', s
    return [s[:i] + '--' + s[i + 2:] for i in xrange(len(s) * 2 / 2) if s[i:i + 2] == '++']";
    let done = judge_text(&folder, FLIP, "a.py", text);
    if Command::new("python2").arg("-V").output().is_ok_and(|it| it.status.success()) {
        done.exits(0);
    }
    let mut without = folder.command("judge flip --solution a.py");
    finish(without.env("PATH", folder.path()), "").exits(2).says("is Python 2, by its `xrange`");
}

#[test]
fn a_library_is_used_if_it_is_installed_and_otherwise_named() {
    let Some(folder) = with_compiler("node") else { return };
    let text = "function canWin(row) { return new Deque().size() > 0; }";
    judge_text(&folder, FLIP, "a.js", text)
        .exits(2)
        .says("npm install --global @datastructures-js/deque");
    let package = folder.path().join("node_modules/@datastructures-js/deque");
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("index.js"), "exports.Deque = class { size() { return 0; } };").unwrap();
    assert!(judge_text(&folder, FLIP, "a.js", text).exits(1).stdout.starts_with("wrong"));
}

/// The usual search, in which the marked places can be given a bug.
const USUAL: &str = "def findMinStep(board, hand):
    known = {}
    def fewest(board, hand):
        if not board: return 0
        key = (board, hand)
        if key not in known:
            steps = [99]
            for at, ball in enumerate(hand):
                for gap in range(len(board)):
                    if ball == board[gap] or gap and board[gap - 1] == board[gap]:
                        row, more = board[:gap] + ball + board[gap:], True
                        while more: row, more = re.subn(r'(.)\\1{2,}', '', row, count=1)
                        steps.append(1 + fewest(row, hand[:at] + hand[at + 1:]))
            known[key] = min(steps)
        return known[key]
    found = fewest(board, ''.join(sorted(hand)))
    return found if found <= len(hand) else -1";

#[test]
fn a_class_gets_a_row_each_with_its_bug_and_its_score() {
    let Some(_) = with_compiler(PYTHON) else { return };
    let folder = Folder::built("zuma --max-board 8 --max-hand 4");
    let class = [
        ("right", "", ""),
        ("no-cascade", "while more:", "if more:"),
        ("removes-only-three", "{2,}", "{2}"),
        ("memo-forgets-hand", "key = (board, hand)", "key = board"),
        ("last-ball-unplayed", "found <= len", "found < len"),
        ("refused", "known = {}", "known = {"),
    ];
    fs::create_dir(folder.path().join("class")).unwrap();
    for (name, right, wrong) in class {
        fs::write(folder.path().join(format!("class/{name}.py")), USUAL.replace(right, wrong))
            .unwrap();
    }
    let options = "zuma --budget 500 --keep-going --format jsonl";
    let rows = judge(&folder, options, Path::new("class")).exits(1).rows();
    assert_eq!(rows.len(), class.len());
    for row in rows {
        let name =
            Path::new(row["solution"].as_str().unwrap()).file_stem().unwrap().to_str().unwrap();
        let (right, cases) = (row["score"]["right"].as_u64(), row["score"]["cases"].as_u64());
        match name {
            "right" => {
                assert!(row["verdict"] == "passed" && right == cases && right > Some(100), "{row}")
            }
            "refused" => assert!(row["verdict"] == "refused" && row["error"].is_string(), "{row}"),
            bug => assert!(row["bug"] == bug && Some(0) < right && right < cases, "{row}"),
        }
    }
}

#[test]
fn a_teachers_own_case_is_judged_and_shrunk() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    fs::write(folder.path().join("cases.csv"), "board,hand\nRR,R\nGGBBYYWRRWWYBG,RGG\n").unwrap();
    let (options, text) =
        ("zuma --file cases.csv --format jsonl", USUAL.replace("while more:", "if more:"));
    let row = judge_text(&folder, options, "a.py", &text).exits(1).rows().remove(0);
    assert_eq!(
        (&row["checked"], &row["shrunk_from"]["board"]),
        (&json!(2), &json!("GGBBYYWRRWWYBG"))
    );
    assert_eq!(row["counterexample"]["hand"], "R");
    fs::write(folder.path().join("cases.csv"), "board,hand,expected\nRR,R,2\n").unwrap();
    judge_text(&folder, options, "a.py", USUAL)
        .exits(2)
        .says("line 2: the answer that it expects is wrong");
}

#[test]
fn a_suites_validator_takes_the_boards_in_any_order() {
    let Some(folder) = with_compiler(PYTHON) else { return };
    folder.run("suite flip --problem 293 --cases 3 --out out").exits(0);
    assert!(
        fs::read_to_string(folder.path().join("out/case-01.yaml"))
            .unwrap()
            .starts_with("description: \"")
    );
    fs::write(folder.path().join("right.ans"), r#"["--+","+--"]"#).unwrap();
    for (output, status) in
        [(r#"[ "+--", "--+" ]"#, 42), (r#"["+--"]"#, 43), (r#"["+--","--+","--+"]"#, 43), ("?", 43)]
    {
        let mut validator = Command::new(PYTHON);
        validator
            .args(["out/output_validator/validate.py", "in", "right.ans", "."])
            .current_dir(folder.path());
        finish(validator.stdin(std::process::Stdio::piped()), output).exits(status);
    }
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
    judge_text(&folder, FLIP, "a.txt", "").exits(2).says(".py, .cpp").says("-- PROGRAM");
    folder.run("judge flip --solution absent.py").exits(2).says("cannot read absent.py");
    folder.run("judge flip").exits(2).says("--solution");
    fs::write(folder.path().join("a.go"), "func canWin(row string) bool { return true }").unwrap();
    finish(folder.command("judge flip --solution a.go").env("PATH", folder.path()), "")
        .exits(2)
        .says("needs `go`");
}
