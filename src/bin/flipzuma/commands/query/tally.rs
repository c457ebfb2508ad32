//! What a query has to say besides its answers: disagreements, errors and a summary.

use crate::advice;
use crate::console::Console;
use crate::output::drawing;
use crate::status::Status;
use flipzuma::input::{BadRecord, RecordRow};
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::{Replay, Row};
use flipzuma::{Error, Query, Question};

/// How many lines the summary names.
const MOST_LINES_NAMED: usize = 100;

enum Message {
    Note(String),
    Error(String),
}

/// Threads keep a tally each, and these are added up in the order of the input.
#[derive(Default)]
pub struct Tally {
    /// The first question that no table answered, and the solver that did.
    stand_in: Option<(Question, &'static str)>,
    has_mentioned_stand_in: bool,
    messages: Vec<Message>,
    pub status: Status,
    agreed: u64,
    disagreed: u64,
    /// The positions with no expected answer, and the lines of the first of them.
    unstated: u64,
    unstated_lines: Vec<u64>,
    /// Whether the positions were picked out of other text, where each should have an answer.
    pub is_of_document: bool,
    refused: u64,
    unreadable: usize,
}

impl Tally {
    /// `line` is the row's place in a file.
    #[inline]
    pub fn count(&mut self, row: &RecordRow, line: Option<u64>) {
        let Some(answer) = &row.answer else { return };
        if self.stand_in.is_none() && !answer.source.is_table() {
            self.stand_in = Some((answer.position.clone(), answer.source.name()));
        }
        match row.agrees {
            None => line.into_iter().for_each(|line| self.count_unstated(line)),
            Some(true) => self.agreed += 1,
            Some(false) => self.count_disagreement(row, answer, line),
        }
    }

    fn count_disagreement(&mut self, row: &RecordRow, answer: &Row, line: Option<u64>) {
        self.disagreed += 1;
        self.status = self.status.max(Status::Disagreed);
        // A single answer shows its own disagreement.
        let wrong = row.refuted().filter(|_| line.is_some()).map(|expected| {
            format!(
                "{expected} was expected, and the answer is {}",
                drawing::answer_like(expected, answer)
            )
        });
        let place = line.map_or(String::new(), |line| format!("line {line}: "));
        let faults = wrong.into_iter().chain(row.bad_line.as_deref().map(fault_of_line));
        self.messages.extend(faults.map(|fault| Message::Note(format!("{place}{fault}"))));
    }

    /// Counts a position that comes with no answer to check.
    #[inline]
    fn count_unstated(&mut self, line: u64) {
        self.unstated += 1;
        if self.unstated_lines.len() < MOST_LINES_NAMED {
            self.unstated_lines.push(line);
        }
    }

    pub fn refuse_unreadable(&mut self, line: u64, bad: &BadRecord) -> RecordRow {
        self.unreadable += 1;
        self.refuse(advice::place(line, bad), line, &advice::for_record(bad), Status::BadInput)
    }

    pub fn refuse_unanswered(&mut self, line: u64, error: &Error) -> RecordRow {
        self.refuse(format!("line {line}"), line, &advice::advised(error), Status::of(error))
    }

    /// The row that takes the place of a record with no answer.
    fn refuse(&mut self, place: String, line: u64, cause: &str, status: Status) -> RecordRow {
        let message = format!("{place}: {cause}");
        self.messages.push(Message::Error(message.clone()));
        self.status = self.status.max(status);
        self.refused += 1;
        RecordRow::refused(line, message)
    }

    /// The records that held no position.
    pub fn unreadable(&self) -> usize {
        self.unreadable
    }

    pub fn add(&mut self, later: Self) {
        self.status = self.status.max(later.status);
        self.stand_in = self.stand_in.take().or(later.stand_in);
        self.messages.extend(later.messages);
        self.agreed += later.agreed;
        self.disagreed += later.disagreed;
        self.unstated += later.unstated;
        self.unstated_lines.extend(later.unstated_lines);
        self.unstated_lines.truncate(MOST_LINES_NAMED);
        self.refused += later.refused;
        self.unreadable += later.unreadable;
    }

    pub fn print_messages(&mut self, query: Query<'_>, console: Console) {
        if let Some((question, source)) = &self.stand_in
            && !std::mem::replace(&mut self.has_mentioned_stand_in, true)
            && let Some(missing) = query.missing_table(question)
        {
            console
                .note(format_args!("note: `{source}` answers, as {}", advice::advised(&missing)));
        }
        for message in self.messages.drain(..) {
            match message {
                Message::Note(note) => console.note(note),
                Message::Error(error) => console.error(error),
            }
        }
    }

    pub fn print_summary(&self, console: Console) {
        if self.agreed + self.disagreed > 0 {
            let (agreed, disagreed) = (grouped(self.agreed), grouped(self.disagreed));
            console.note(format_args!("expected answers: {agreed} agree, {disagreed} disagree"));
        }
        if self.unstated > 0 && (self.is_of_document || self.agreed + self.disagreed > 0) {
            let lines: Vec<String> = self.unstated_lines.iter().map(u64::to_string).collect();
            console.note(format_args!(
                "{} with no expected answer: {} {}{}",
                counted(self.unstated, "position"),
                if self.unstated == 1 { "line" } else { "lines" },
                lines.join(", "),
                if self.unstated > lines.len() as u64 { " and more" } else { "" }
            ));
        }
        if self.refused > 0 {
            console.note(format_args!("{} could not be answered", counted(self.refused, "record")));
        }
    }
}

fn fault_of_line(replay: &Replay) -> String {
    let cause = match (&replay.illegal, replay.first_mistake) {
        (Some(cause), _) => format!(" ({cause})"),
        (None, Some(number)) => format!(" (move {number} is a mistake)"),
        (None, None) => String::new(),
    };
    format!("the record's moves are {}{cause}", replay.verdict.name())
}
