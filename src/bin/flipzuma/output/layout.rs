//! What a command's rows hold, and how they are to be written.

use crate::args::AnswerFormat;
use flipzuma::Game;
use flipzuma::input::{Kept, RecordRow};
use flipzuma::rows::Replay;
use serde::{Serialize, Serializer};
use std::collections::HashSet;

/// The fields that rows have of their own.
const OWN_NAMES: [&str; 13] = [
    "board",
    "hand",
    "win",
    "steps",
    "grundy",
    "source",
    "line",
    "moves",
    "expected",
    "input_line",
    "error",
    "class",
    "line_verdict",
];
const GRADE_NAMES: [&str; 3] = ["best_moves", "solutions", "chance"];
const REPLAY_NAMES: [&str; 6] =
    ["verdict", "first_mistake", "better", "illegal", "over", "claims_lost"];

/// A row, and the columns of its record that are passed through.
#[derive(Serialize)]
pub struct OutputRow<'a> {
    #[serde(flatten)]
    pub row: &'a RecordRow,
    /// It takes the place of the row's answer.
    #[serde(flatten)]
    pub replay: Option<&'a Replay>,
    #[serde(flatten, serialize_with = "as_members")]
    pub columns: Vec<(String, Kept)>,
}

fn as_members<S: Serializer>(columns: &[(String, Kept)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(columns.iter().map(|(name, value)| (name, value)))
}

impl<'a> OutputRow<'a> {
    #[inline]
    pub fn new(row: &'a RecordRow) -> Self {
        Self { row, replay: None, columns: Vec::new() }
    }

    /// With a record's columns.
    #[inline(always)]
    pub fn keeping(mut self, columns: &[(String, Kept)], layout: &Layout) -> Self {
        if !columns.is_empty() {
            let values = columns.iter().map(|(_, value)| value.clone());
            self.columns = layout.distinct_names(columns).into_iter().zip(values).collect();
        }
        self
    }
}

pub struct Layout {
    pub format: AnswerFormat,
    pub game: Game,
    /// Whether the rows are replays, and not answers.
    pub replays: bool,
    pub line: bool,
    pub moves: bool,
    pub class: bool,
    pub grade: bool,
    pub split: bool,
    /// Whether rows can carry an expected answer, and whether they can be errors.
    pub expected: bool,
    pub errors: bool,
    pub guard_formulas: bool,
    /// The columns of the input that CSV passes through.
    pub columns: Vec<String>,
}

impl Layout {
    /// For bare answers.
    pub fn new(format: AnswerFormat, game: Game) -> Self {
        let (replays, line, moves, class, grade, split, expected, errors, columns) =
            Default::default();
        Self {
            format,
            game,
            replays,
            line,
            moves,
            class,
            grade,
            split,
            expected,
            errors,
            guard_formulas: true,
            columns,
        }
    }

    /// Names for a record's columns that differ from each other, and from the row's own.
    pub fn distinct_names(&self, columns: &[(String, Kept)]) -> Vec<String> {
        let of_grades = GRADE_NAMES.iter().filter(|_| self.grade);
        let own =
            OWN_NAMES.iter().chain(of_grades).chain(REPLAY_NAMES.iter().filter(|_| self.replays));
        let mut taken: HashSet<String> = own.map(|&name| name.into()).collect();
        let distinct = |(name, _): &(String, Kept)| {
            let mut name =
                if self.replays && name == "line" { "written_line".into() } else { name.clone() };
            while !taken.insert(name.clone()) {
                name.insert_str(0, "input_");
            }
            name
        };
        columns.iter().map(distinct).collect()
    }
}
