//! Reduces a closed bracket to one item. Calls and rows get their cases here.

use super::cases::{self, BESIDE, CaseId};
use super::items::{Item, Part, parts, plain_name, role_of};
use super::{Frame, Scanner, checks};
use crate::input::field::{EXPECTED, Role};
use crate::input::record::BadRecord;

const NEXT_BOARDS: &str = "generatepossiblenextmoves";
const METHODS: [&str; 3] = ["findminstep", "canwin", NEXT_BOARDS];

/// Functions that give the same value in another type or order.
const CONVERSIONS: &str = "string from tostring toowned into clone cstr tochararray tolist toarray sort sorted set hashset arraylist list vector";
const LIST_MAKERS: &str = "of vec aslist listof arrayof setof mutablelistof singletonlist emptylist arraylist vector \
    containsexactly containsexactlyinanyorder containsinanyorder elementsare unorderedelementsare";
/// What solutions do with strings.
const STRING_METHODS: &str = "contains includes startswith endswith indexof find count replace replaceall split join put get remove";
/// The words that may come before the answer in a remark.
const FILLERS: &str = "should be is return returns print prints output outputs expect expected";

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

/// The problem's method that a name holds, as `findMinStep2` does.
pub fn method_in(name: &str) -> Option<&'static str> {
    let name = (name.len() > 5 && name.contains(['m', 'M', 'w', 'W'])).then(|| plain_name(name))?;
    METHODS.into_iter().find(|it| name.contains(it))
}

impl Scanner {
    pub(super) fn reduce(&mut self, frame: Frame) {
        let callee = self.frame.items.last().and_then(Item::word).filter(|_| frame.bracket == '(');
        let item = match (frame.bracket, callee.map(str::to_owned)) {
            ('#', _) => return self.read_remark(&frame),
            _ if frame.is_block && frame.bracket == '"' => {
                self.cases.latest().filter(|_| frame.has_rows).map_or(Item::Message, Item::Row)
            }
            _ if frame.is_block => Item::Unknown,
            ('"', _) => match (self.read_statement(&frame.items, frame.line), &frame.items[..]) {
                (Some(case), _) => Item::Row(case),
                (None, [value @ (Item::List(_) | Item::Text(_))]) => value.clone(),
                _ => Item::Message,
            },
            (_, Some(name)) => return self.reduce_call(&name, frame),
            ('(', None) if frame.items.iter().any(|it| self.result_in(it).is_some()) => {
                return self.frame.items.extend(frame.items);
            }
            // As in `String[]`, and `moves[0]`.
            ('[', None) if frame.touches && frame.items.is_empty() => return,
            ('[', None)
                if frame.touches
                    && !matches!(frame.items[0], Item::Text(_) | Item::List(_) | Item::Row(_)) =>
            {
                Item::Unknown
            }
            (bracket, None) => {
                let is_typed = frame.touches || bracket == '{';
                self.drop_type(is_typed);
                self.value_of(&frame)
            }
        };
        self.frame.has_rows |= matches!(item, Item::Row(_));
        self.frame.items.push(item);
    }

    /// Drops the `[]string` or `new String` before a bracket. In `want{..}` the word is a name.
    fn drop_type(&mut self, is_typed: bool) {
        let items = &mut self.frame.items;
        match items.last().and_then(Item::word).map(|it| role_of(self.game, it)) {
            Some(Some(_)) if is_typed => items.push(Item::Mark('=')),
            Some(None) if is_typed => self.drop_callee(),
            _ => {}
        }
    }

    /// Drops a name, and what it belongs to, as in `new Solution().findMinStep`.
    fn drop_callee(&mut self) {
        let items = &mut self.frame.items;
        items.pop();
        while items.pop_if(|it| it.is_mark(".")).is_some() {
            // A check may be chained to the result.
            let is_result = |it: &Item| matches!(it, Item::Result(_));
            items.pop_if(|it| !is_result(it) && !it.is_mark(",=≡"));
        }
        items.pop_if(|it| it.is_word(&["new"]) || *it == Item::List(Vec::new()));
    }

    fn reduce_call(&mut self, name: &str, frame: Frame) {
        let (plain, parts) = (plain_name(name), parts(self.game, &frame.items));
        let item = if let Some(method) = method_in(name) {
            self.call(&frame, &parts, Some(method), name).unwrap_or(Item::Unknown)
        } else if is_among(&plain, CONVERSIONS)
            && parts.is_empty()
            && self.frame.items.iter().rev().nth(1).is_some_and(|it| it.is_mark("."))
        {
            return self.frame.items.truncate(self.frame.items.len() - 2);
        } else if let ([value], true) = (&frame.items[..], is_among(&plain, CONVERSIONS)) {
            value.clone()
        } else if frame.items.iter().any(|it| self.result_in(it).is_some()) {
            return self.frame.items.extend(frame.items);
        } else if is_among(&plain, LIST_MAKERS) {
            self.value_of(&frame)
        } else if is_among(&plain, STRING_METHODS) {
            Item::Unknown
        } else if let Some(item) = self.call(&frame, &parts, None, name) {
            item
        } else {
            // The name stays, for it may be a check, or a variable that is being made.
            let is_variable = role_of(self.game, name).is_some() && plain != "expect";
            self.frame.items.extend(is_variable.then_some(Item::Mark('=')));
            let arguments = self.value_of(&frame);
            return self.frame.items.extend(match arguments {
                Item::List(list) if list.len() <= 1 => list,
                Item::List(_) => vec![Item::Unknown],
                other => vec![other],
            });
        };
        self.drop_callee();
        self.frame.items.push(item);
    }

    /// The result of a call, if it is of the solution and its arguments are a position.
    fn call(
        &mut self,
        frame: &Frame,
        parts: &[Part<'_>],
        method: Option<&str>,
        name: &str,
    ) -> Option<Item> {
        if parts.len() > 1
            && parts.iter().any(|it| {
                matches!(it.role, Some(Role::Expected(_)))
                    || it
                        .value()
                        .is_some_and(|it| it.word().is_none() && it.answer(self.game).is_some())
            })
        {
            return Some(self.row(frame, parts, true).map_or(Item::Unknown, Item::Row));
        }
        let text_of = |part: &Part<'_>| {
            Some((part.role == Some(Role::Hand), self.known(part.value()?).text()?.to_owned()))
        };
        let mut texts: Vec<(bool, String)> = parts.iter().filter_map(text_of).collect();
        texts.sort_by_key(|it| it.0);
        let texts: Vec<&str> = texts.iter().map(|it| &*it.1).collect();
        let is_whole = texts.len() == self.game.fields();
        let content = match method {
            Some(_) if is_whole => cases::read(self.game, &texts),
            Some(_)
                if frame
                    .items
                    .iter()
                    .take(1)
                    .any(|it| it.text().is_some_and(|it| self.game.looks_like_balls(it))) =>
            {
                Err(BadRecord::new("the position in this call is computed, and cannot be read"))
            }
            None if is_whole
                && parts.len() == texts.len()
                && !self.cases.knows_method
                && !checks::is_check(name)
                && !name.starts_with(char::is_uppercase)
                && texts.iter().all(|it| self.game.looks_like_balls(it)) =>
            {
                cases::read(self.game, &texts)
            }
            _ => return None,
        };
        // A call may repeat the position that was named or printed just before it.
        let mut latest = self.cases.latest();
        latest = latest.filter(|&id| {
            self.cases.get(id).is_some_and(|it| {
                it.record.content == content && !it.is_asserted && it.last_line + 8 >= frame.line
            })
        });
        let id = latest.unwrap_or_else(|| self.add_case(frame.line, content));
        let case = self.cases.get(id)?;
        (case.is_called, case.returns_list) = (true, method == Some(NEXT_BOARDS));
        case.last_line = self.line;
        if latest.is_none() || method.is_some() {
            case.function = method.is_none().then(|| name.to_owned());
        }
        Some(Item::Result(id))
    }

    /// What brackets that are no call stand for.
    fn value_of(&mut self, frame: &Frame) -> Item {
        let parts = parts(self.game, &frame.items);
        let role = match &self.frame.items[..] {
            [.., Item::Word(name) | Item::Text(name), Item::Mark('=' | ':')] => Some(
                role_of(self.game, name)
                    .or_else(|| super::statements::plural_role(self.game, name)),
            ),
            _ => None,
        };
        // Without an answer, only its place in a table or its label makes a row of two strings.
        let needs_answer = role
            .map_or(self.frame.items.last().is_some_and(|it| !it.is_mark(",|:")), |role| {
                role != Some(Role::Input) && !frame.touches
            });
        let is_list = matches!(role, Some(Some(Role::Board | Role::Hand | Role::Expected(_))));
        match if is_list { None } else { self.row(frame, &parts, needs_answer) } {
            Some(case) => Item::Row(case),
            None => {
                let value = |it: &Part<'_>| it.value().filter(|_| it.name.is_none()).cloned();
                parts.iter().map(value).collect::<Option<_>>().map_or(Item::Unknown, Item::List)
            }
        }
    }

    /// The case of a row, whose fields have names or else stand in order.
    fn row(&mut self, frame: &Frame, parts: &[Part<'_>], needs_answer: bool) -> Option<CaseId> {
        let game = self.game;
        self.read_entries(parts, frame.line);
        let values: Vec<&Item> = parts
            .iter()
            .filter(|it| !matches!(it.role, Some(Role::Expected(_))))
            .map(|it| it.value().unwrap_or(&Item::Unknown))
            .collect();
        let is_balls = |it: &Item| it.text().is_some_and(|it| game.looks_like_balls(it));
        let start = values.iter().position(|it| is_balls(it) || matches!(it, Item::Row(_)));
        let has_names =
            parts.iter().any(|it| matches!(it.role, Some(Role::Board | Role::Hand | Role::Input)));
        let (Some(start), false) = (start, has_names) else {
            return self.read_labels(parts, frame.line, true);
        };
        let (before, own) = values.split_at(start);
        let texts: Vec<&str> = own
            .iter()
            .enumerate()
            .take_while(|(at, it)| is_balls(it) && (*at == 0 || matches!(it, Item::Text(_))))
            .filter_map(|it| it.1.text())
            .collect();
        let after = &own[texts.len().max(1)..];
        // A number before a Zuma position may be its id.
        let beside = after.iter().chain(before.iter().filter(|it| matches!(it, Item::Truth(_))));
        let unnamed = parts
            .iter()
            .all(|it| it.name.is_none() || it.value().is_none_or(|it| it.answer(game).is_none()));
        let answers: Vec<_> = beside.filter_map(|it| it.answer(game)).filter(|_| unnamed).collect();
        let is_answered = !answers.is_empty() || values.len() < parts.len();
        let is_a_row = match own[0] {
            _ if after.iter().any(|it| {
                matches!(it, Item::Row(_)) || matches!(it, Item::Text(_)) && is_balls(it)
            }) =>
            {
                false
            }
            Item::Row(_) => true,
            _ if is_answered => {
                texts.len() == game.fields()
                    && (self.frame.has_rows
                        || frame.bracket != '('
                        || !frame.touches
                        || !texts[0].is_empty())
            }
            _ => {
                texts.len() == game.fields()
                    && !needs_answer
                    && (game.has_hand() || values.len() > 1)
                    && (self.frame.has_rows || game.resembles(texts[0]))
            }
        };
        let id = match own[0] {
            _ if !is_a_row => return None,
            Item::Row(id) => *id,
            _ => self.add_case(frame.line, cases::read(game, &texts)),
        };
        if let [answer] = &answers[..] {
            self.cases.tie(id, EXPECTED, answer.clone());
        }
        parts.iter().for_each(|part| self.read_answer(part, Some(id), true));
        Some(id)
    }

    /// Reads the entries of a map from positions to answers.
    fn read_entries(&mut self, parts: &[Part<'_>], line: u64) {
        for part in parts {
            let [key, Item::Mark(':' | '→'), value] = part.items else { continue };
            let (id, Some(answer)) = (key, value.answer(self.game)) else { continue };
            let id = match id {
                Item::Row(id) => *id,
                Item::Text(board) if !self.game.has_hand() && self.game.looks_like_balls(board) => {
                    self.add_case(line, cases::read(self.game, &[board]))
                }
                _ => continue,
            };
            self.cases.tie(id, EXPECTED, answer);
        }
    }

    /// A remark may give the answer to a position on its line.
    fn read_remark(&mut self, remark: &Frame) {
        let is_filler = |it: &&Item| {
            it.is_mark(":=≡→>")
                || it.word().is_some_and(|it| {
                    is_among(&plain_name(it), FILLERS)
                        || role_of(self.game, it).is_some_and(|it| matches!(it, Role::Expected(_)))
                })
        };
        let mut rest = remark.items.iter().skip_while(is_filler);
        let answer = rest.next().and_then(|it| it.answer(self.game));
        let ends = rest.next().is_none_or(|it| it.word().is_none() && !it.is_mark(".:"));
        let latest = self
            .cases
            .latest()
            .filter(|&id| self.cases.get(id).is_some_and(|it| it.last_line == self.line));
        match (latest, answer) {
            (Some(id), Some(answer)) if ends => _ = self.cases.tie(id, BESIDE, answer),
            (None, _) => _ = self.read_labels(&parts(self.game, &remark.items), remark.line, false),
            _ => {}
        }
    }
}
