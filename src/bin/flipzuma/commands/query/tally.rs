//! What a query has to say besides its answers: disagreements, errors and a summary.

use super::asker::Asker;
use crate::advice;
use crate::console::Console;
use crate::output::drawing;
use crate::status::Status;
use flipzuma::input::BadRecord;
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::{RecordRow, ReplayRow};
use flipzuma::{Question, ZumaSolver};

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
    refused: u64,
    unreadable: usize,
}

impl Tally {
    /// `line` is the row's place in a file.
    #[inline]
    pub fn count(&mut self, question: &Question, row: &RecordRow, line: Option<u64>) {
        let Some(answer) = &row.answer else { return };
        if self.stand_in.is_none() && answer.source() != ZumaSolver::Table.name() {
            self.stand_in = Some((question.clone(), answer.source()));
        }
        let Some(agrees) = row.agrees() else { return };
        if agrees {
            self.agreed += 1;
            return;
        }
        self.disagreed += 1;
        self.status = self.status.max(Status::Disagreed);
        if let (Some(line), Some(expected)) = (line, &row.expected) {
            let answer = drawing::answer_like(expected, answer);
            self.messages.push(Message::Note(format!(
                "line {line}: {expected} was expected, and the answer is {answer}"
            )));
        }
    }

    /// Counts a record whose own moves are not an optimal game.
    pub fn count_bad_line(&mut self, replay: &ReplayRow, line: u64) {
        self.disagreed += 1;
        self.status = self.status.max(Status::Disagreed);
        let cause = match (&replay.illegal, replay.first_mistake) {
            (Some(cause), _) => format!(" ({cause})"),
            (None, Some(number)) => format!(" (move {number} is a mistake)"),
            (None, None) => String::new(),
        };
        let verdict = replay.verdict.name();
        self.messages
            .push(Message::Note(format!("line {line}: the record's moves are {verdict}{cause}")));
    }

    pub fn refuse_unreadable(&mut self, line: u64, bad: &BadRecord) -> RecordRow {
        self.unreadable += 1;
        self.refuse(advice::place(line, bad), line, &advice::for_record(bad), Status::BadInput)
    }

    /// The row that takes the place of a record with no answer.
    pub fn refuse(&mut self, place: String, line: u64, cause: &str, status: Status) -> RecordRow {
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
        self.refused += later.refused;
        self.unreadable += later.unreadable;
    }

    pub fn print_messages(&mut self, asker: Asker<'_>, console: Console) {
        if let Some((question, source)) = &self.stand_in
            && !std::mem::replace(&mut self.has_mentioned_stand_in, true)
            && let Some(missing) = asker.missing_table(question)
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
        if self.refused > 0 {
            console.note(format_args!("{} could not be answered", counted(self.refused, "record")));
        }
    }
}
