//! The cases that have been found, while answers may still be tied to them.

use crate::input::Game;
use crate::input::field::{Field, OUTPUT};
use crate::input::record::{Asked, BadRecord, Record};
use crate::query::expected::Expected;
use std::collections::VecDeque;

/// So many of the latest cases stay open, since a variable may hold the result of any of them.
const OPEN: usize = 64;
/// So many are held back while it is not known which function is the solution.
const MOST_HELD: usize = 10_000;

/// The ranks of answers after those of a [`Role`](crate::input::field::Role).
pub const FLIP_STEPS: u8 = 5;
pub const GRUNDY: u8 = 6;
pub const ASSERTED: u8 = 7;
/// Those of a variable that no check uses, and of a value with no label. Each counts only if there is no better.
pub const ASSIGNED: u8 = 8;
pub const BESIDE: u8 = 9;

/// A case's number in the document.
pub type CaseId = usize;
/// Stands for the case of a call whose arguments are not known.
pub const UNREAD: CaseId = CaseId::MAX;

pub struct Case {
    pub record: Record,
    pub answers: Vec<(u8, Expected)>,
    /// The last line with a part of it.
    pub last_line: u64,
    /// Whether it is given by names or labels, and not by a call or a row.
    pub is_named: bool,
    pub is_called: bool,
    /// Whether what was called returns a list of boards.
    pub returns_list: bool,
    pub is_asserted: bool,
    /// Whether an answer came just before it. Then the one after it may be the next case's.
    pub is_led: bool,
    /// The function that it was passed to, unless that is the problem's method.
    pub function: Option<String>,
}

#[derive(Default)]
pub struct Cases {
    open: VecDeque<Case>,
    first: CaseId,
    /// Whether the problem's method has been named. Then no other function is the solution.
    pub knows_method: bool,
    /// The first other function whose result has been given an answer.
    tested: Option<String>,
}

/// The position of a board, and for Zuma its hand.
pub fn read(game: Game, texts: &[&str]) -> Result<Asked, BadRecord> {
    let hand = texts.get(1).map(|it| Field::whole(it));
    let question = game.question(&Field::whole(texts[0]), hand.as_ref());
    question.map(Asked::new).map_err(|bad| BadRecord { column: None, ..bad })
}

impl Cases {
    pub fn add(&mut self, record: Record, is_led: bool) -> CaseId {
        let (answers, is_named, is_called, returns_list, is_asserted, function) =
            Default::default();
        let last_line = record.line;
        self.open.push_back(Case {
            record,
            answers,
            last_line,
            is_named,
            is_called,
            returns_list,
            is_asserted,
            is_led,
            function,
        });
        self.first + self.open.len() - 1
    }

    pub fn latest(&self) -> Option<CaseId> {
        Some(self.first + self.open.len().checked_sub(1)?)
    }

    pub fn latest_if(&self, fits: impl FnOnce(&Case) -> bool) -> Option<CaseId> {
        self.latest().filter(|_| self.open.back().is_some_and(fits))
    }

    pub fn get(&mut self, id: CaseId) -> Option<&mut Case> {
        self.open.get_mut(id.checked_sub(self.first)?)
    }

    /// Says whether the case takes the answer, as it has none of that rank.
    pub fn tie(&mut self, id: CaseId, rank: u8, answer: Expected) -> bool {
        let case = self.get(id).filter(|case| case.answers.iter().all(|it| it.0 != rank));
        let Some(case) = case else { return false };
        case.answers.push((rank, answer));
        let function = case.function.clone();
        self.tested = self.tested.take().or(function);
        true
    }

    pub fn has_position(&self) -> bool {
        self.open.iter().any(|it| it.function.is_none() || !it.answers.is_empty())
    }

    /// The records of the cases that are closed, or of all if the document has ended.
    pub fn take(&mut self, has_ended: bool, records: &mut impl Extend<Record>) {
        let is_closed = |open: &VecDeque<Case>| {
            open.len() > if open[0].function.is_some() { MOST_HELD } else { OPEN }
        };
        while !self.open.is_empty() && (has_ended || is_closed(&self.open)) {
            self.first += 1;
            records.extend(self.open.pop_front().and_then(|case| self.record_of(case)));
        }
    }

    fn record_of(&self, Case { mut record, mut answers, function, .. }: Case) -> Option<Record> {
        match (function, &self.tested) {
            (Some(_), _) if self.knows_method => return None,
            (Some(own), Some(tested)) if own != *tested => {
                let doubt = format!(
                    "both `{tested}` and `{own}` are tested, and either may be the solution"
                );
                return (!answers.is_empty())
                    .then(|| Record::new(record.line, Err(BadRecord::new(doubt))));
            }
            // With no answer anywhere, only a board that no solution would spell out is evidence.
            (Some(_), None)
                if !record.content.as_ref().is_ok_and(|it| it.question.written().0.len() > 2) =>
            {
                return None;
            }
            _ => {}
        }
        answers.sort_by_key(|it| it.0);
        answers.dedup_by(|one, other| one.1 == other.1);
        for (at, (rank, answer)) in answers.into_iter().enumerate() {
            if at == 0 || rank != OUTPUT && rank < ASSIGNED {
                record.content = record.content.map(|asked| asked.expecting(Some(answer)));
            }
        }
        Some(record)
    }
}
