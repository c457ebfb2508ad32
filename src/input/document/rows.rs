//! The rows of a table: brackets that hold a position, and perhaps its answer.

use super::cases::{self, CaseId};
use super::items::{Item, Part, parts, plural_role, role_of};
use super::{Frame, Scanner};
use crate::input::field::{EXPECTED, Role};
use crate::input::record::BadRecord;

impl Scanner {
    /// What brackets that are no call stand for.
    pub(super) fn row_or_list(&mut self, frame: &Frame) -> Item {
        let (game, parts) = (self.game, parts(self.game, &frame.items));
        // With no answer, only its place in a table or its label makes a row of some strings.
        let (role, is_placed) = match &self.frame.items[..] {
            [.., Item::Word(name) | Item::Text(name), mark @ Item::Mark('=' | ':')] => {
                let role = role_of(game, name).or_else(|| plural_role(game, name));
                (role, role == Some(Role::Input) || mark.is_mark(":") && self.frame.bracket == '{')
            }
            before => (None, before.last().is_none_or(|it| it.is_mark(",|:"))),
        };
        let may_be_row = role.is_none_or(|it| it == Role::Input);
        let value = |it: &Part<'_>| it.value().filter(|_| it.name.is_none()).cloned();
        match may_be_row.then(|| self.row(frame, &parts, !is_placed)).flatten() {
            Some(case) => Item::Row(case),
            None => {
                parts.iter().map(value).collect::<Option<_>>().map_or(Item::Unknown, Item::List)
            }
        }
    }

    /// The case of a row, whose fields have names or else stand in order.
    pub(super) fn row(
        &mut self,
        frame: &Frame,
        parts: &[Part<'_>],
        needs_answer: bool,
    ) -> Option<CaseId> {
        let game = self.game;
        if self.read_map(parts, frame.line) {
            return None;
        }
        let fields =
            Vec::from_iter(parts.iter().filter(|it| !it.is_answer() && !it.items.is_empty()));
        let is_balls = |it: &Item| it.text().is_some_and(|it| game.looks_like_balls(it));
        let start = fields
            .iter()
            .position(|it| is_balls(&it.items[0]) || matches!(it.items, [Item::Row(_)]));
        let Some(start) = start.filter(|_| fields.iter().all(|it| it.role.is_none())) else {
            return self.read_labels(parts, frame.line, true);
        };
        let width = if is_balls(&fields[start].items[0]) { game.fields() } else { 1 };
        let (own, after) = fields[start..].split_at_checked(width)?;
        let is_another = |it: &&Part<'_>| {
            matches!(it.items, [text @ Item::Text(_)] if is_balls(text))
                || matches!(it.items, [Item::Row(_)])
        };
        (own[1..].iter().all(|it| is_balls(&it.items[0])) && !after.iter().any(is_another))
            .then_some(())?;

        // A number before a Zuma position may be its id.
        let before = fields[..start].iter().filter(|it| matches!(it.items, [Item::Truth(_)]));
        let beside = after.iter().chain(before).filter(|it| it.name.is_none());
        let answers = Vec::from_iter(beside.filter_map(|it| it.value()?.answer(game)));
        let is_answered = !answers.is_empty() || parts.iter().any(Part::is_answer);
        let texts: Option<Vec<&str>> = own.iter().map(|it| it.value()?.text()).collect();
        let id = match (own[0].items, texts) {
            ([Item::Row(id)], _) => *id,
            (_, Some(mut texts))
                if is_answered || !needs_answer && self.is_row_by_itself(&texts, fields.len()) =>
            {
                texts.rotate_left(usize::from(self.hand_comes_first));
                self.add_case(frame.line, cases::read(game, &texts))
            }
            (_, None) if is_answered => self.add_case(frame.line, Err(BadRecord::computed())),
            _ => return None,
        };
        if let [answer] = &answers[..] {
            self.cases.tie(id, EXPECTED, answer.clone());
        }
        parts.iter().for_each(|part| self.read_answer(part, Some(id), true));
        Some(id)
    }

    /// With no answer, two colours may be a palette, and one Flip board a list of the next boards.
    fn is_row_by_itself(&self, texts: &[&str], fields: usize) -> bool {
        let is_telling = self.game.resembles(texts[0]) && texts.concat().len() > 2;
        fields > 1 && (is_telling || self.frame.has_rows)
    }

    /// Reads the entries of a map from positions to answers, and says whether there were any.
    fn read_map(&mut self, parts: &[Part<'_>], line: u64) -> bool {
        let game = self.game;
        let entry = |part: &Part<'_>| match part.items {
            [key, Item::Mark(':' | '→'), value] => Some((key.clone(), value.answer(game)?)),
            _ => None,
        };
        let entries = Vec::from_iter(parts.iter().filter_map(entry));
        let board = |key: &Item| {
            key.text().filter(|it| !game.has_hand() && game.looks_like_balls(it)).map(String::from)
        };
        // A solution's memo may start with the shortest boards.
        let is_case =
            |key: &Item| matches!(key, Item::Row(_)) || board(key).is_some_and(|it| it.len() > 2);
        if !entries.iter().any(|it| is_case(&it.0)) {
            return false;
        }
        for (key, answer) in entries {
            let added = board(&key).map(|board| self.add_case(line, cases::read(game, &[&board])));
            if let Some(id) = added.or(key.case()) {
                self.cases.tie(id, EXPECTED, answer);
            }
        }
        true
    }
}
