//! Joins the boards, hands and answers that the scanner finds into records.

use crate::input::Game;
use crate::input::field::Field;
use crate::input::record::{Asked, BadRecord, Record};
use crate::query::expected::Expected;

/// How many lines may lie between the parts of one case.
const NEAR: u64 = 4;

/// The ranks of answers that no label names: beside the position, and elsewhere in an assertion.
pub const BESIDE: u8 = 8;
pub const ASSERTED: u8 = 9;
/// The ranks of `steps`, `win` and the like, each of which is a part of the answer.
pub const PARTS: std::ops::Range<u8> = 2..BESIDE;

/// How sure it is that some text is part of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Solutions have such strings too, so only an answer makes it one.
    Weak,
    /// It is one if it makes a whole position.
    Fair,
    /// It is labelled as an input, so a part that is missing is an error.
    Strong,
}

struct Part {
    text: String,
    evidence: Evidence,
    line: u64,
}

/// An expected answer, and its rank among others. The lowest counts, and so does each of `PARTS`.
pub type Answer = (u8, Result<Expected, BadRecord>);

struct Case {
    record: Record,
    evidence: Evidence,
    answers: Vec<Answer>,
}

#[derive(Default)]
pub struct Cases {
    /// The lines with anything on them so far.
    pub lines: u64,
    /// That count when the last part or answer was found.
    last_find: u64,
    board: Option<Part>,
    hand: Option<Part>,
    open: Option<Case>,
    /// Answers that come before their position, and the count of lines at each.
    early: Vec<(Answer, u64)>,
    pub done: Vec<Record>,
}

impl Cases {
    fn lines_since_a_find(&self) -> u64 {
        self.lines - self.last_find
    }

    pub fn awaits_hand(&self) -> bool {
        self.board.is_some() && self.lines_since_a_find() <= 2
    }

    /// Whether the line before ended a position that has no answer yet.
    pub fn awaits_answer(&self) -> bool {
        self.awaits_call() && self.board.is_none() && self.lines_since_a_find() == 1
    }

    /// Whether a position with no answer is near enough for a call to be about it.
    pub fn awaits_call(&self) -> bool {
        let awaits = |case: &Case| case.answers.is_empty() && case.evidence > Evidence::Weak;
        self.open.as_ref().is_some_and(awaits) && self.lines_since_a_find() <= NEAR
    }

    pub fn has_position(&self) -> bool {
        self.open.as_ref().is_some_and(|case| case.evidence > Evidence::Weak)
            || !self.done.is_empty()
    }

    /// Says whether the part completes a position.
    pub fn add_part(
        &mut self,
        game: Game,
        is_hand: bool,
        text: &str,
        evidence: Evidence,
        line: u64,
    ) -> bool {
        if self.lines_since_a_find() > NEAR
            || if is_hand { &self.hand } else { &self.board }.is_some()
        {
            self.drop_parts();
        }
        self.last_find = self.lines;
        *(if is_hand { &mut self.hand } else { &mut self.board }) =
            Some(Part { text: text.into(), evidence, line });
        let Some(board) = self.board.take_if(|_| self.hand.is_some() || !game.has_hand()) else {
            return false;
        };
        let hand = self.hand.take();
        let evidence = board.evidence.max(hand.as_ref().map_or(Evidence::Weak, |it| it.evidence));
        let hand = hand.as_ref().map(|it| Field::whole(&it.text));
        let question = game.question(&Field::whole(&board.text), hand.as_ref());
        let content = question.map(Asked::new).map_err(|bad| BadRecord { column: None, ..bad });
        self.open(Record::new(board.line, content), evidence);
        true
    }

    /// Starts a case, which an answer may still follow.
    pub fn open(&mut self, record: Record, evidence: Evidence) {
        self.close();
        self.last_find = self.lines;
        let stated = record.content.as_ref().ok().and_then(|it| it.expected.clone());
        let lines = self.lines;
        let is_its_own = |((rank, _), line): &(Answer, u64)| {
            lines - line <= NEAR && (evidence > Evidence::Weak || *rank == 0)
        };
        let early = std::mem::take(&mut self.early).into_iter().filter(is_its_own).map(|it| it.0);
        let answers = stated.map_or_else(|| early.collect(), |it| vec![(0, Ok(it))]);
        self.open = Some(Case { record, evidence, answers });
    }

    /// A test denies the value that was given a name for it, as in `!= expected`.
    pub fn retract_answers(&mut self) {
        self.early.clear();
        if self.lines_since_a_find() <= NEAR {
            self.open.iter_mut().for_each(|case| case.answers.retain(|it| it.0 >= BESIDE));
        }
    }

    /// Gives an answer to the last position, or keeps it for the next if that one has its own.
    pub fn add_answer(&mut self, answer: Answer, is_early: bool, may_be_far: bool) {
        let is_near = self.lines_since_a_find() <= NEAR;
        let takes = |case: &&mut Case| match &case.answers[..] {
            known @ [_, ..] => known.iter().all(|it| it.0 != answer.0) && is_near,
            [] if case.evidence == Evidence::Weak => is_near && (may_be_far || answer.0 >= BESIDE),
            [] => is_near || may_be_far,
        };
        match self.open.as_mut().filter(|_| !is_early).filter(takes) {
            Some(case) => {
                case.answers.push(answer);
                self.last_find = self.lines;
            }
            None if answer.0 < BESIDE => {
                self.early.retain(|((rank, _), _)| *rank != answer.0);
                self.early.push((answer, self.lines));
            }
            None => {}
        }
    }

    pub fn drop_parts(&mut self) {
        self.hand = None;
        if let Some(board) = self.board.take().filter(|it| it.evidence == Evidence::Strong) {
            self.open(Record::new(board.line, Err(BadRecord::no_hand())), Evidence::Strong);
        }
    }

    pub fn close(&mut self) {
        let Some(Case { mut record, evidence, mut answers }) = self.open.take() else { return };
        if evidence > Evidence::Weak || !answers.is_empty() && record.content.is_ok() {
            answers.sort_by_key(|it| it.0);
            let stated = answers
                .into_iter()
                .enumerate()
                .filter(|(at, it)| *at == 0 || PARTS.contains(&it.0));
            let unstated = record.content.map(|asked| Asked { expected: None, ..asked });
            record.content =
                stated.fold(unstated, |asked, (_, it)| Ok(asked?.expecting(Some(it.1?))));
            self.done.push(record);
        }
    }
}
