//! What a language must say, for its solutions to be compiled and run.

use super::Solution;
use crate::error::Result;
use std::path::Path;
use std::process::{Command, Stdio};

/// What a compiler is told to write. Only Windows needs the extension, and nothing minds it.
pub const EXECUTABLE: &str = "solver.exe";

/// The names of the methods for problems 293, 294 and 488.
pub type Methods = [&'static str; 3];
pub const CAMEL_CASE: Methods = ["generatePossibleNextMoves", "canWin", "findMinStep"];

pub struct Recipe {
    pub name: &'static str,
    /// The first is that of the solution's copy, which the harness knows as `solution`.
    pub extensions: &'static [&'static str],
    pub methods: Methods,
    /// It may try the tools out in the folder.
    pub steps: fn(&Solution, &Path) -> Result<Steps>,
}

/// The files and commands for one solution.
#[derive(Default)]
pub struct Steps {
    /// The solution as it is compiled, each line where it was.
    pub solution: String,
    /// The other files, by name.
    pub files: Vec<(&'static str, &'static str)>,
    pub compile: Option<Vec<String>>,
    pub run: Vec<String>,
    pub environment: &'static [(&'static str, &'static str)],
    /// Words of a compiler that show a library to be missing, each with what to do.
    pub advice: &'static [(&'static str, &'static str)],
}

pub fn words(command: &str) -> Vec<String> {
    command.split_whitespace().map(String::from).collect()
}

pub fn command(words: &[String], folder: &Path) -> Command {
    let mut command = match words[0].as_str() {
        EXECUTABLE => Command::new(folder.join(EXECUTABLE)),
        tool => Command::new(tool),
    };
    // A compiler that is killed leaves its own temporary files.
    command.args(&words[1..]).current_dir(folder).envs(["TMPDIR", "TMP"].map(|it| (it, folder)));
    command
}

/// Whether a command succeeds. It must be one that runs nothing of the user's.
pub fn succeeds(line: &str, folder: &Path) -> bool {
    let mut command = command(&words(line), folder);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.status().is_ok_and(|it| it.success())
}
