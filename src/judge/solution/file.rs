//! Reads a solution, and finds which problem it solves.

use super::Language;
use super::source::Source;
use crate::error::{Error, Result};
use crate::judge::Problem;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Ten times what LeetCode takes.
const MOST_BYTES: usize = 1 << 20;

/// A source file that defines the method of a LeetCode problem.
///
/// ```no_run
/// use flipzuma::judge::{Choice, Judge, Problem, Solution};
/// use flipzuma::{Monitor, Tablebase};
/// use std::time::Duration;
///
/// let (tables, monitor) = (Tablebase::open("tables")?, Monitor::default());
/// let solution = Solution::read("solution.py", Problem::ALL)?;
/// let suite = Choice::new(solution.problem()).thorough(&tables, 6000, monitor)?;
/// let program = solution.program();
/// let judgement = Judge::new(&program, Duration::from_secs(10)).judge(&tables, &suite, monitor)?;
/// println!("{}", judgement.verdict.name());
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) name: String,
    /// Where its libraries may be installed.
    pub(super) folder: PathBuf,
    pub(super) text: String,
    pub(super) language: Language,
    pub(super) problem: Problem,
}

impl Solution {
    /// Reads a file, without running it. Its extension gives the language, and its problem is the
    /// first of `problems` whose method it has.
    ///
    /// # Errors
    /// [`Error::BadInput`] if it is unreadable, in another language, or has none of the methods.
    pub fn read(path: impl AsRef<Path>, problems: &[Problem]) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let language = Language::of(path).ok_or_else(|| {
            let known = Language::extensions();
            Error::bad_input(format!(
                "the name of {name} does not end in one of {known}. For any other language, \
                 give the judge a command, as `-- PROGRAM`"
            ))
        })?;
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::bad_input(format!("cannot read {name}: {error}")))?;
        if bytes.len() > MOST_BYTES {
            return Err(Error::bad_input(format!("{name} is over 1 MiB, too long for a solution")));
        }
        // Text from a web page has no-break spaces, which compilers refuse.
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\u{A0}', " ");
        let language = language.in_view_of(&text);
        let folder = std::path::absolute(path).unwrap_or_default().with_file_name("");

        let source = Source::new(&text, language);
        let is_solved = |problem: &&Problem| source.has(&[language.method(**problem)]);
        if let Some(&problem) = problems.iter().find(is_solved) {
            return Ok(Self { name, folder, text, language, problem });
        }
        let named =
            |&problem: &Problem| format!("{} (problem {problem})", language.method(problem));
        let wanted = problems.iter().map(named).collect::<Vec<_>>().join(" or ");
        let found = Problem::ALL.iter().find(is_solved).map(|it| format!(", but {}", named(it)));
        Err(Error::bad_input(format!(
            "{name} does not define {wanted}{}",
            found.unwrap_or_default()
        )))
    }

    /// The language that it is written in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The problem that it solves.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    pub(super) fn method(&self) -> &'static str {
        self.language.method(self.problem)
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source::new(&self.text, self.language)
    }

    /// A call of the method, given the expressions for the board and the hand.
    pub(super) fn call(&self, [board, hand]: [&str; 2]) -> String {
        match self.problem {
            Problem::FewestSteps => format!("{}({board}, {hand})", self.method()),
            _ => format!("{}({board})", self.method()),
        }
    }
}
