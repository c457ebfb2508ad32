//! The lines that a program reads and prints.

use super::{Case, Problem};
use crate::query::expected::Expected;
use crate::query::question::Question;

pub fn input(cases: &[Case]) -> String {
    let line = |case: &Case| match case.question.written() {
        (board, None) => format!("{board}\n"),
        (board, Some(hand)) => format!("{board} {hand}\n"),
    };
    cases.iter().map(line).collect()
}

/// More bytes than any answer to these cases has, a wrong list of boards included.
pub fn longest_line(cases: &[Case]) -> usize {
    let list = |case: &Case| match &case.question {
        Question::Flip(board) => 2 * (board.len() + 8).pow(2),
        _ => 0,
    };
    200 + cases.iter().map(list).max().unwrap_or(0)
}

/// The answer on a line, if it is one. What is forgiven in typed input is a solver's mistake here.
pub fn read(problem: Problem, line: &str) -> Option<Expected> {
    match problem {
        Problem::FewestSteps => serde_json::from_str(line).ok().map(Expected::Steps),
        Problem::CanWin => line.to_ascii_lowercase().parse().ok().map(Expected::Win),
        Problem::NextBoards => Expected::next_boards(serde_json::from_str(line).ok()?),
    }
}

/// What an answer looks like, in words.
pub fn form(problem: Problem) -> &'static str {
    match problem {
        Problem::FewestSteps => "a whole number (the steps, or -1)",
        Problem::CanWin => "`true` or `false`",
        Problem::NextBoards => r#"a JSON list of boards (such as ["--+","+--"])"#,
    }
}

pub fn has_form(problem: Problem, answer: &Expected) -> bool {
    matches!(
        (problem, answer),
        (Problem::FewestSteps, Expected::Steps(_))
            | (Problem::CanWin, Expected::Win(_))
            | (Problem::NextBoards, Expected::NextBoards(_))
    )
}
