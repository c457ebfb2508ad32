//! Reads a statement: its check, the parts of a case that it names, and the variables that it sets.

use super::cases::{ASSERTED, ASSIGNED, CaseId, UNREAD};
use super::items::{Item, Part, parts, plain_name};
use super::{Scanner, checks};
use crate::input::record::BadRecord;

const MOST_VARIABLES: usize = 1000;
/// Parts of the words by which a branch shows that a test has failed.
const FAILURES: [&str; 8] = ["fail", "error", "fatal", "throw", "raise", "panic", "wrong", "abort"];

impl Scanner {
    /// Gives the case that the statement is about, if it holds one.
    pub(super) fn read_statement(&mut self, items: &[Item], line: u64) -> Option<CaseId> {
        let parts = parts(self.game, items);
        if self.holds_result(items) {
            self.read_check(items, line);
        }
        let case = self.read_labels(&parts, line, false);
        self.frame.has_rows |= case.is_some();
        parts.iter().filter(|it| it.is_assigned).for_each(|part| self.assign(part));
        case
    }

    fn assign(&mut self, part: &Part<'_>) {
        let Some(name) = part.name else { return };
        let value = part.value().map(|it| self.known(it).clone()).filter(|it| it.word().is_none());
        self.variables.remove(name);
        let has_room = self.variables.len() < MOST_VARIABLES;
        self.variables.extend(value.filter(|_| has_room).map(|value| (name.into(), value)));
    }

    /// A variable's value, or else the item itself.
    pub(super) fn known<'a>(&'a self, item: &'a Item) -> &'a Item {
        item.word().and_then(|name| self.variables.get(name)).unwrap_or(item)
    }

    pub(super) fn holds_result(&self, items: &[Item]) -> bool {
        items.iter().any(|it| matches!(self.known(it), Item::Result(_)))
    }

    fn read_check(&mut self, items: &[Item], line: u64) {
        let with_value = |(at, item): (usize, &Item)| {
            let is_member = at > 0 && items[at - 1].is_mark(".");
            let is_name = items.get(at + 1).is_some_and(|it| it.is_mark("=:"));
            let is_check = at == 0 && item.is_word(&["expect"]);
            if is_member || is_name || is_check { item } else { self.known(item) }.clone()
        };
        let items: Vec<Item> = items.iter().enumerate().map(with_value).collect();
        let results =
            items.iter().filter(|it| matches!(it, Item::Result(_))).filter_map(Item::case);
        let ([id], game) = (&results.collect::<Vec<_>>()[..], self.game) else { return };
        let (case, is_condition) = (self.cases.get(*id), self.frame.is_condition);
        let returns_truth = case.as_ref().is_none_or(|it| !it.returns_list);
        match (checks::stated(game, &items, is_condition, returns_truth), case) {
            (Some(answer), _) if is_condition => {
                self.unless_it_fails = Some((*id, answer, self.line))
            }
            (Some(answer), Some(case)) => {
                case.is_asserted = true;
                self.cases.tie(*id, ASSERTED, answer);
            }
            (Some(_), None) if *id == UNREAD && !items.iter().any(|it| it.is_mark("=")) => {
                self.add_case(line, Err(BadRecord::computed()));
            }
            // The test may want anything but the value that is called `expected`.
            (None, Some(case)) if items.iter().any(|it| it.answer(game).is_some()) => {
                case.answers.retain(|it| it.0 != ASSIGNED);
            }
            _ => {}
        }
    }

    /// `if got != 2` states an answer only if a word of its branch says that this is a failure.
    pub(super) fn read_word_of_branch(&mut self, word: &str) {
        let shows_failure = |&mut (_, _, line): &mut (_, _, u64)| {
            self.line <= line + 1 && FAILURES.iter().any(|it| plain_name(word).contains(it))
        };
        if let Some((id, answer, _)) = self.unless_it_fails.take_if(shows_failure) {
            self.cases.tie(id, ASSERTED, answer);
        }
    }
}
