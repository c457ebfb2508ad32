//! How a solver did, and how it failed.

use super::{Problem, protocol};
use crate::support::as_text::serialize_as_text;

/// How much of a line that is no answer is kept.
const UNREADABLE_CHARACTERS: usize = 200;

/// How a program did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It answered everything rightly.
    Passed,
    /// It gave another answer.
    Wrong,
    /// It ended before its last answer, or with a failing status.
    Crashed,
    /// It took too long over an answer, or over exiting.
    Timeout,
    /// It printed a line that is no answer, or too many lines.
    Unreadable,
}

impl Verdict {
    /// The verdict as one word, such as `passed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Timeout => "timeout",
            Self::Unreadable => "unreadable",
        }
    }
}

serialize_as_text!(Verdict, it => it.name());

#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    /// How many cases were answered rightly before it.
    pub answered: usize,
    /// Whether the next case is to blame.
    pub blames_case: bool,
    /// The line that the program printed.
    pub got: Option<String>,
    /// What the program did, in words.
    pub conduct: String,
    pub stderr: String,
}

impl Failure {
    /// A failure on the first case.
    pub fn new(verdict: Verdict, conduct: impl Into<String>) -> Self {
        let conduct = conduct.into();
        Self { verdict, answered: 0, blames_case: true, got: None, conduct, stderr: String::new() }
    }

    pub fn wrong(got: String) -> Self {
        Self { got: Some(got), ..Self::new(Verdict::Wrong, "gave a wrong answer") }
    }

    pub fn unreadable(problem: Problem, got: &str) -> Self {
        let conduct = format!("gave something other than {}", protocol::form(problem));
        let got = Some(got.chars().take(UNREADABLE_CHARACTERS).collect());
        Self { got, ..Self::new(Verdict::Unreadable, conduct) }
    }

    /// The same failure, after this many more right answers.
    pub fn after(self, answered: usize) -> Self {
        Self { answered: answered + self.answered, ..self }
    }

    pub fn of_no_case(self, conduct: String) -> Self {
        Self { blames_case: false, conduct, ..self }
    }
}
