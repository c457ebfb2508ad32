//! The problem page's test box: a board, its hand and perhaps the answer, each on its own line.

use super::field::{Field, are_colours};
use super::record::{Asked, BadRecord, Record};
use super::{Form, Game};
use crate::error::Mistake;

/// A board that waits for the line with its hand.
struct Lone {
    number: u64,
    before: String,
    text: String,
    quoted: bool,
}

#[derive(Default)]
pub struct TestBox {
    lone: Option<Lone>,
    /// A case that its answer may still follow.
    case: Option<Record>,
    /// Whether lines are known to alternate.
    pub in_use: bool,
}

fn out_of_step(bad: BadRecord) -> BadRecord {
    let doubt = "boards and hands on alternate lines may be out of step from here on";
    BadRecord { mistake: bad.mistake.or(Some(Mistake::UnclearForm)), ..bad.stopping(doubt) }
}

impl TestBox {
    /// Takes a line with one field, and gives any case that is complete.
    pub fn read(
        &mut self,
        game: Game,
        form: Form,
        number: u64,
        field: &Field<'_>,
    ) -> Option<Record> {
        if let Some(Record { content, .. }) = &mut self.case
            && !are_colours(field.text)
            && let Ok(Some(expected)) = game.expected(field)
        {
            content.iter_mut().for_each(|asked| asked.expected = Some(expected.clone()));
            return self.case.take();
        }
        let (earlier, lone) = (self.case.take(), self.lone.take());
        let Some(lone) = lone.or_else(|| (!game.has_hand()).then(|| Lone::of(number, field)))
        else {
            self.lone = Some(Lone::of(number, field));
            return earlier;
        };
        let board = Field { text: &lone.text, before: &lone.before, quoted: lone.quoted };
        let two_words =
            |it: &Field<'_>| !are_colours(it.text) && it.text.split_whitespace().count() == 2;
        let line =
            || game.question(&board, Some(&Field::whole(""))).map_or(lone.number, |_| number);
        self.in_use = true;
        self.case = Some(match game.question(&board, Some(field)) {
            _ if form == Form::Auto && two_words(&board) && two_words(field) => {
                let bad = field.error("and the line before can be read as two positions or as one");
                Record::new(number, Err(out_of_step(bad)))
            }
            Ok(question) => Record::new(lone.number, Ok(Asked::new(question))),
            // Quotes show that both lines are in their places.
            Err(bad) if lone.quoted && field.quoted || !game.has_hand() => {
                Record::new(line(), Err(bad))
            }
            Err(bad) => Record::new(line(), Err(out_of_step(bad))),
        });
        earlier
    }

    /// The error for a blank line where an unquoted board's hand is due.
    pub fn read_blank(&self, number: u64) -> Option<Record> {
        let cause = "a blank line follows a board, and could be an empty hand, which is written \"\", or no line at all";
        let unquoted = self.lone.as_ref().is_some_and(|lone| !lone.quoted);
        unquoted.then(|| Record::new(number, Err(out_of_step(BadRecord::new(cause)))))
    }

    /// The error for a line that has more than one field.
    pub fn refuse(&mut self, number: u64, bad: BadRecord) -> Record {
        self.lone = None;
        Record::new(number, Err(out_of_step(bad)))
    }

    /// What is left when the box ends.
    pub fn finish(&mut self, game: Game) -> Option<Record> {
        let Some(lone) = self.lone.take() else { return self.case.take() };
        let board = Field { text: &lone.text, before: &lone.before, quoted: lone.quoted };
        Some(Record::new(lone.number, game.question(&board, None).map(Asked::new)))
    }
}

impl Lone {
    fn of(number: u64, field: &Field<'_>) -> Self {
        Self { number, before: field.before.into(), text: field.text.into(), quoted: field.quoted }
    }
}
