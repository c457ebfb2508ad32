//! What a query has to say besides its answers: disagreements, errors and a summary.

use crate::args::Game;
use crate::console::Console;
use crate::output::drawing;
use crate::status::Status;
use flipzuma::ZumaSolver;
use flipzuma::numbers::{counted, grouped};
use flipzuma::rows::RecordRow;

enum Message {
    Note(String),
    Error(String),
}

/// Threads keep a tally each, and these are added up in the order of the input.
pub struct Tally {
    game: Game,
    /// Whether a search that stands in for a table is still to be mentioned.
    hint_due: bool,
    stand_in: Option<&'static str>,
    messages: Vec<Message>,
    status: Status,
    agreed: u64,
    disagreed: u64,
    refused: u64,
}

impl Tally {
    pub fn new(game: Game, hint_due: bool) -> Self {
        let (stand_in, messages, status, agreed, disagreed, refused) = Default::default();
        Self { game, hint_due, stand_in, messages, status, agreed, disagreed, refused }
    }

    /// `line` is the row's place in a file.
    #[inline]
    pub fn count(&mut self, row: &RecordRow, line: Option<u64>) {
        let Some(answer) = &row.answer else { return };
        if answer.source() != ZumaSolver::Table.name() {
            self.stand_in.get_or_insert(answer.source());
        }
        let Some(expected) = &row.expected else { return };
        if expected.agrees_with(answer.outcome()) {
            self.agreed += 1;
            return;
        }
        self.disagreed += 1;
        self.status = self.status.max(Status::Disagreed);
        self.messages.extend(line.map(|line| {
            let verdict = drawing::verdict(answer.outcome());
            Message::Note(format!(
                "line {line}: {expected} was expected, and the answer is a {verdict}"
            ))
        }));
    }

    /// The row that takes the place of a record with no answer.
    pub fn refuse(
        &mut self,
        line: u64,
        column: Option<usize>,
        cause: &str,
        status: Status,
    ) -> RecordRow {
        let column = column.map_or(String::new(), |column| format!(", column {column}"));
        let message = format!("line {line}{column}: {cause}");
        self.messages.push(Message::Error(message.clone()));
        self.status = self.status.max(status);
        self.refused += 1;
        RecordRow::refused(line, message)
    }

    pub fn add(&mut self, later: Self) {
        self.stand_in = self.stand_in.or(later.stand_in);
        self.messages.extend(later.messages);
        self.status = self.status.max(later.status);
        self.agreed += later.agreed;
        self.disagreed += later.disagreed;
        self.refused += later.refused;
    }

    pub fn print_messages(&mut self, console: Console) {
        if let (true, Some(source)) = (self.hint_due, self.stand_in) {
            self.hint_due = false;
            let game = if self.game == Game::Flip { "flip" } else { "zuma" };
            console.note(format_args!(
                "note: no table covers this, so `{source}` answers; `flipzuma build {game}` makes tables"
            ));
        }
        for message in self.messages.drain(..) {
            match message {
                Message::Note(note) => console.note(note),
                Message::Error(error) => console.error(error),
            }
        }
    }

    pub fn finish(self, console: Console) -> Status {
        if self.agreed + self.disagreed > 0 {
            let (agreed, disagreed) = (grouped(self.agreed), grouped(self.disagreed));
            console.note(format_args!("expected answers: {agreed} agree, {disagreed} disagree"));
        }
        if self.refused > 0 {
            console.note(format_args!("{} could not be answered", counted(self.refused, "record")));
        }
        self.status
    }
}
