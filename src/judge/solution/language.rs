//! The languages that a solution may be in.

use crate::error::{Error, Result};
use crate::judge::Problem;
use std::path::Path;

/// The language of a [`Solution`](super::Solution).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `.py`, run by `python3`.
    Python,
    /// `.cpp`, `.cc` or `.cxx`, compiled by `c++`.
    Cpp,
    /// `.java`, compiled by `javac`.
    Java,
    /// `.js`, `.mjs` or `.cjs`, run by `node`.
    JavaScript,
    /// `.go`, compiled by `go`.
    Go,
    /// `.rs`, compiled by `rustc`.
    Rust,
}

impl Language {
    pub(super) fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("py") => Ok(Self::Python),
            Some("cpp" | "cc" | "cxx") => Ok(Self::Cpp),
            Some("java") => Ok(Self::Java),
            Some("js" | "mjs" | "cjs") => Ok(Self::JavaScript),
            Some("go") => Ok(Self::Go),
            Some("rs") => Ok(Self::Rust),
            _ => Err(Error::bad_input(format!(
                "cannot tell the language of {}: its name must end in .py, .cpp, .java, .js, .go or .rs",
                path.display()
            ))),
        }
    }

    /// Its usual name, such as `C++`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::JavaScript => "JavaScript",
            Self::Go => "Go",
            Self::Rust => "Rust",
        }
    }

    /// The method that LeetCode calls.
    pub const fn method(self, problem: Problem) -> &'static str {
        match (self, problem) {
            (Self::Rust, Problem::NextBoards) => "generate_possible_next_moves",
            (Self::Rust, Problem::CanWin) => "can_win",
            (Self::Rust, Problem::FewestSteps) => "find_min_step",
            (_, Problem::NextBoards) => "generatePossibleNextMoves",
            (_, Problem::CanWin) => "canWin",
            (_, Problem::FewestSteps) => "findMinStep",
        }
    }

    /// The name of the solution's copy, which the harness knows.
    pub(super) const fn file_name(self) -> &'static str {
        match self {
            Self::Python => "solution.py",
            Self::Cpp => "solution.cpp",
            Self::Java => "solution.java",
            Self::JavaScript => "solution.js",
            Self::Go => "solution.go",
            Self::Rust => "solution.rs",
        }
    }
}
