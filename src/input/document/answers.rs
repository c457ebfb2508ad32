//! Ties answers to positions by a label, or by where they stand.

use super::cases::{ASSIGNED, BESIDE, Case, CaseId, FLIP_STEPS, GRUNDY};
use super::items::{Item, Part, is_among, is_heading, parts, plain_name, role_of};
use super::{Frame, Scanner};
use crate::input::field::{EXPECTED, Role};
use crate::input::record::BadRecord;
use crate::query::expected::Expected;

/// How many lines may lie between the parts of one block of labels.
const NEAR: u64 = 12;
/// The words that may come before the answer in a remark.
const FILLERS: &str = "should be is return returns print prints outputs";

impl Scanner {
    /// Ties a labelled answer to the statement's `own` case, or else to the one just before it.
    pub(super) fn read_answer(&mut self, part: &Part<'_>, own: Option<CaseId>, is_row: bool) {
        let text = part.items.first().and_then(|it| it.word().or(it.text()));
        if part.is_answer() && text.is_some_and(|it| it.contains(char::REPLACEMENT_CHARACTER)) {
            let case = own.or(self.cases.latest()).and_then(|id| self.cases.get(id));
            return case
                .into_iter()
                .for_each(|it| it.record.content = Err(BadRecord::undecodable()));
        }
        let Some((rank, answer)) =
            self.labelled_answer(part, is_row || !part.is_assigned, own.is_some())
        else {
            return;
        };
        let line = self.frame.line.max(self.line.saturating_sub(1));
        // In YAML, each case starts with a dash.
        let starts_a_case =
            self.block.in_input || self.starts_with_dash && !part.name.is_some_and(is_heading);
        let is_near = |case: &Case| match (case.is_named && !case.is_called, rank) {
            _ if case.is_led || starts_a_case => false,
            (true, _) => case.last_line + NEAR >= line,
            (false, ASSIGNED) => false,
            // A comment between two calls may be about either.
            (false, _) if is_row || self.is_comment => case.last_line == self.line,
            (false, _) => case.last_line + 1 >= line,
        };
        let case = own.or_else(|| self.cases.latest_if(is_near));
        if !case.is_some_and(|id| self.cases.tie(id, rank, answer.clone())) {
            self.block.stray =
                Some((rank, answer, if self.at_line_start { line } else { self.line }));
        }
    }

    /// The answer in a part, with its rank. Of variables, only `expected` and its like hold one.
    fn labelled_answer(
        &self,
        part: &Part<'_>,
        is_label: bool,
        has_case: bool,
    ) -> Option<(u8, Expected)> {
        let (game, (value, rest)) = (self.game, part.items.split_first()?);
        let is_prose = |it: &Item| {
            it.word().is_some_and(|it| it != "or")
                || it.is_mark(".")
                || matches!(it, Item::Unknown | Item::Message)
        };
        (rest.is_empty() || is_label && rest.iter().all(is_prose)).then_some(())?;
        match (part.role, value) {
            (Some(Role::Expected(rank)), _) if is_label => Some((
                rank,
                match value {
                    Item::Truth(win) => Expected::Win(*win),
                    Item::Number(won @ (0 | 1)) if !game.has_hand() => Expected::Win(*won == 1),
                    _ => value.answer(game)?,
                },
            )),
            // A list that starts empty may be filled later.
            (_, Item::List(list)) if list.is_empty() => None,
            (Some(Role::Expected(EXPECTED)), _) => Some((ASSIGNED, value.answer(game)?)),
            (_, Item::Number(number)) if is_label || has_case => {
                let answer = game.number_named(part.name?)?(*number);
                Some((if let Expected::Grundy(_) = answer { GRUNDY } else { FLIP_STEPS }, answer))
            }
            _ => None,
        }
    }

    /// An answer needs no known label where it is all of the line after its position, as in a test
    /// box or a page in another language. In the same sentence it may follow `return`.
    pub(super) fn read_unlabelled_answer(
        &mut self,
        parts: &[Part<'_>],
        at: usize,
        own: Option<CaseId>,
    ) {
        let (part, line) = (parts[at], self.frame.line);
        let is_prose =
            |it: &Part<'_>| it.name.is_none() && it.items.iter().all(|it| it.word().is_some());
        let follows_row = matches!(parts[..at].last(), Some(Part { items: [Item::Row(_)], .. }));
        let is_alone = at + 1 == parts.len() && (follows_row || parts[..at].iter().all(is_prose));
        let is_open = |case: &Case| {
            case.answers.is_empty() && !case.is_led && !(self.is_comment && case.is_called)
        };
        let id = self.cases.latest_if(is_open).filter(|_| part.role.is_none() && !part.is_assigned);
        let Some((id, case)) = id.and_then(|id| Some((id, self.cases.get(id)?))) else { return };
        let within = |lines| case.last_line + lines >= line;
        let is_foreign = |label| case.is_named && !self.block.knows_labels && is_heading(label);
        let value = match (part.name, part.items) {
            (None, [word, value, ..])
                if own.is_some() && case.is_named && word.is_word(&["return", "returns"]) =>
            {
                value
            }
            (Some(_), [list @ Item::List(_), ..]) if case.is_named && within(4) => list,
            (None, [value]) if is_alone && within(1) && value.text().is_none() => value,
            (Some(label), [value]) if is_alone && within(2) && is_foreign(label) => value,
            _ => return,
        };
        if let Some(answer) = value.answer(self.game) {
            self.cases.tie(id, BESIDE, answer);
        }
    }

    /// A remark may give the answer to a position on its line.
    pub(super) fn read_remark(&mut self, remark: &Frame) {
        let game = self.game;
        let Some(id) = self.cases.latest_if(|it| it.last_line == self.line) else {
            self.read_labels(&parts(game, &remark.items), remark.line, false);
            return;
        };
        let is_filler = |word: &str| {
            is_among(&plain_name(word), FILLERS)
                || matches!(role_of(game, word), Some(Role::Expected(_)))
        };
        let mut rest = remark
            .items
            .iter()
            .skip_while(|it| it.is_mark(":=≡→>") || it.word().is_some_and(is_filler));
        let answer = rest.next().and_then(|it| it.answer(game));
        let ends = rest.clone().next().is_none_or(|it| it.word().is_none() && !it.is_mark(".:"));
        if let Some(answer) = answer.filter(|_| ends && rest.all(|it| it.answer(game).is_none())) {
            self.cases.tie(id, BESIDE, answer);
        }
    }
}
