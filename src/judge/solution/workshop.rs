//! Makes a program of a solution, in a temporary folder.

use super::Solution;
use super::recipe::{Steps, command};
use crate::error::{Error, Result};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use tempfile::TempDir;

pub struct Workshop {
    solution: Solution,
    /// Found at the first unpacking, since that may take a trial of the compiler.
    steps: OnceLock<Steps>,
}

impl Workshop {
    pub fn new(solution: Solution) -> Self {
        Self { solution, steps: OnceLock::new() }
    }

    fn steps(&self) -> &Steps {
        self.steps.get_or_init(Steps::default)
    }

    fn name_of_copy(&self) -> String {
        format!("solution.{}", self.solution.language.recipe().extensions[0])
    }

    /// Writes the files to a new temporary folder. This comes before any command.
    pub fn unpack(&self) -> Result<TempDir> {
        let folder = TempDir::with_prefix("flipzuma-")
            .map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
        let found = (self.solution.language.recipe().steps)(&self.solution, folder.path())?;
        let (steps, copy) = (self.steps.get_or_init(|| found), self.name_of_copy());
        for (name, text) in steps.files.iter().copied().chain([(&*copy, &*steps.solution)]) {
            let path = folder.path().join(name);
            (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::write(&path, text))
                .map_err(Error::io("write", &path))?;
        }
        Ok(folder)
    }

    pub fn compiler(&self, folder: &Path) -> Option<Command> {
        self.steps().compile.as_ref().map(|words| self.command(words, folder))
    }

    pub fn runner(&self, folder: &Path) -> Command {
        self.command(&self.steps().run, folder)
    }

    fn command(&self, words: &[String], folder: &Path) -> Command {
        let mut command = command(words, folder);
        command.envs(self.steps().environment.iter().copied());
        command
    }

    /// A compiler's or a harness's words, about the user's file in place of its copy.
    pub fn in_users_terms(&self, words: &str) -> String {
        // Of a sanitizer's long report, only the end is kept, and only this line of it helps.
        let summary = words.lines().find_map(|line| line.strip_prefix("SUMMARY: "));
        let copy = self.name_of_copy();
        let mut pieces: Vec<&str> = summary.unwrap_or(words).split(&copy).collect();
        for before in pieces.iter_mut().rev().skip(1).filter(|it| it.ends_with(['/', '\\'])) {
            *before =
                before.trim_end_matches(|it: char| !it.is_whitespace() && !"\"'([".contains(it));
        }
        pieces.join(&self.solution.name)
    }

    /// The error for a solution that does not compile or load.
    pub fn refusal(&self, failure: &str, words: &str) -> Error {
        let advice = self.steps().advice.iter().find(|it| words.contains(it.0));
        let words = advice.map_or_else(|| self.in_users_terms(words), |it| it.1.into());
        let colon = if words.is_empty() { "" } else { ":\n" };
        Error::bad_input(format!("{} {failure}{colon}{words}", self.solution.name))
    }

    pub fn lacks(&self, tool: &str) -> Error {
        let language = self.solution.language.name();
        Error::bad_input(format!("a {language} solution needs `{tool}`, which is not on the PATH"))
    }
}
