//! The files and commands that make a program of a solution.

use super::steps::{EXECUTABLE, Steps, words};
use super::{Language, Solution, cpp, go, java, rust};
use crate::error::{Error, Result};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

pub struct Recipe {
    /// The user's name for the file.
    pub name: String,
    pub language: Language,
    steps: Steps,
}

impl Recipe {
    pub fn of(solution: &Solution) -> Self {
        let script = |interpreter: &str, harness: &'static str, text: &'static str| Steps {
            solution: solution.text.clone(),
            files: vec![(harness, text)],
            compile: None,
            run: words(&format!("{interpreter} {harness} {}", solution.method())),
        };
        let steps = match solution.language {
            Language::Python => script(PYTHON, "harness.py", include_str!("harness/harness.py")),
            Language::JavaScript => {
                script("node", "harness.cjs", include_str!("harness/harness.cjs"))
            }
            Language::Cpp => cpp::steps(solution),
            Language::Java => java::steps(solution),
            Language::Go => go::steps(solution),
            Language::Rust => rust::steps(solution),
        };
        Self { name: solution.name.clone(), language: solution.language, steps }
    }

    /// Writes the files to a new temporary folder.
    pub fn unpack(&self) -> Result<TempDir> {
        let folder = TempDir::with_prefix("flipzuma-")
            .map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
        let solution = (self.language.file_name(), self.steps.solution.as_str());
        for (name, text) in self.steps.files.iter().copied().chain([solution]) {
            let path = folder.path().join(name);
            (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::write(&path, text))
                .map_err(Error::io("write", &path))?;
        }
        Ok(folder)
    }

    pub fn compiler(&self, folder: &Path) -> Option<Command> {
        self.steps.compile.as_ref().map(|words| command(words, folder))
    }

    pub fn runner(&self, folder: &Path) -> Command {
        let mut command = command(&self.steps.run, folder);
        // Go's trace of a stack overflow would push the cause out of sight.
        command.env("GOTRACEBACK", "none");
        command
    }

    /// A compiler's or a harness's words, about the user's file in place of its copy.
    pub fn in_users_terms(&self, words: &str) -> String {
        let copy = self.language.file_name();
        words.replace(&format!("./{copy}"), copy).replace(copy, &self.name)
    }
}

fn command(words: &[String], folder: &Path) -> Command {
    let mut command = match words[0].as_str() {
        EXECUTABLE => Command::new(folder.join(EXECUTABLE)),
        tool => Command::new(tool),
    };
    // A compiler that is killed leaves its own temporary files.
    command.args(&words[1..]).current_dir(folder).envs(["TMPDIR", "TMP"].map(|it| (it, folder)));
    command
}
