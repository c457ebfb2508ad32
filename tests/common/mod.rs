//! Drives the binary as a user's script would.

pub mod http;
pub mod sample;

use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use tempfile::TempDir;

/// A working folder, with its tables in `tables`.
pub struct Folder(TempDir);

pub struct Done {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Done {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        assert!(!self.stderr.contains("panicked"), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "{words:?} is not in: {}", self.stderr);
        self
    }

    pub fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    /// Each set of tables is built once in a run of the tests, and copied from there.
    pub fn built(limits: &str) -> Self {
        static BUILT: Mutex<BTreeMap<String, Arc<OnceLock<PathBuf>>>> = Mutex::new(BTreeMap::new());
        let (folder, once) =
            (Self::empty(), Arc::clone(BUILT.lock().unwrap().entry(limits.into()).or_default()));
        let shared = once.get_or_init(|| {
            let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables").join(limits);
            finish(folder.command(&format!("build {limits} --force --tables")).arg(&shared), "")
                .exits(0);
            shared
        });
        std::fs::create_dir(folder.path().join("tables")).unwrap();
        for table in std::fs::read_dir(shared).unwrap().map(Result::unwrap) {
            std::fs::copy(table.path(), folder.path().join("tables").join(table.file_name()))
                .unwrap();
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn tables(&self) -> flipzuma::Tablebase {
        flipzuma::Tablebase::open(self.path().join("tables")).unwrap()
    }

    /// `words` are split at spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flipzuma"));
        command.args(words.split_whitespace()).current_dir(self.path());
        for name in ["FLIPZUMA_TABLES", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        // No test may write to the real data folder.
        command.env("HOME", self.path()).env("XDG_DATA_HOME", self.path().join("data"));
        command.env("XDG_CACHE_HOME", self.path().join("cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Done {
        self.feed(words, "")
    }

    pub fn feed(&self, words: &str, input: &str) -> Done {
        finish(&mut self.command(words), input)
    }
}

pub fn finish(command: &mut Command, input: &str) -> Done {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Done { status: output.status.code().unwrap_or(-1), stdout, stderr }
}

/// The board and hand of a JSON row.
pub fn position(row: &Value) -> flipzuma::zuma::Position {
    flipzuma::zuma::Position::parse(row["board"].as_str().unwrap(), row["hand"].as_str().unwrap())
        .unwrap()
}

/// Property tests are seeded, so that a failure can be repeated.
pub fn seeded(cases: u32) -> proptest::test_runner::TestRunner {
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(488),
        failure_persistence: None,
        ..Config::default()
    })
}
