//! What a call stands for: the solution's result, a row of a table, or a value in another type.

use super::cases;
use super::items::{Item, Part, is_among, parts, plain_name, role_of};
use super::{Frame, Scanner, checks};
use crate::input::field::Role;
use crate::input::record::{Asked, BadRecord};

const NEXT_BOARDS: &str = "generatepossiblenextmoves";
const METHODS: [&str; 3] = ["findminstep", "canwin", NEXT_BOARDS];

/// Functions that give the same value in another type or order.
const CONVERSIONS: &str = "string from tostring toowned into clone cstr tochararray tolist toarray \
    sort sorted set hashset arraylist list vector";
const LIST_MAKERS: &str = "of vec aslist listof arrayof setof mutablelistof singletonlist emptylist \
    arraylist vector containsexactly containsexactlyinanyorder containsinanyorder elementsare \
    unorderedelementsare";
/// What solutions do with strings.
const STRING_METHODS: &str = "contains includes startswith endswith indexof find count replace \
    replaceall split join put get remove add append push insert";
/// Parts of the names of functions whose arguments are a row of a table.
const ROW_TAKERS: [&str; 10] =
    ["test", "check", "case", "assert", "verify", "run", "argument", "param", "data", "example"];
/// So many lines after a position, a call may still be about it.
const NEAR: u64 = 8;

/// The problem's method that a name holds, as `findMinStep2` does.
pub fn method_in(name: &str) -> Option<&'static str> {
    let name = (name.len() > 5 && name.contains(['m', 'M', 'w', 'W'])).then(|| plain_name(name))?;
    METHODS.into_iter().find(|it| name.contains(it))
}

impl Scanner {
    /// The function's name is the last item so far, and `frame` has its arguments.
    pub(super) fn reduce_call(&mut self, name: &str, frame: Frame) {
        let (plain, parts) = (plain_name(name), parts(self.game, &frame.items));
        let is_conversion = is_among(&plain, CONVERSIONS);
        let is_member = self.frame.items.iter().rev().nth(1).is_some_and(|it| it.is_mark("."));
        let item = match &frame.items[..] {
            _ if method_in(name).is_some() => self.call_method(name, &frame, &parts),
            [] if is_conversion && is_member => {
                return self.frame.items.truncate(self.frame.items.len() - 2);
            }
            [value] if is_conversion => value.clone(),
            items if self.holds_result(items) => return self.frame.items.extend(frame.items),
            _ if is_among(&plain, LIST_MAKERS) => {
                self.drop_callee();
                let list = self.row_or_list(&Frame { touches: false, ..frame });
                return self.frame.items.push(list);
            }
            _ => match self.call_other(name, &frame, &parts) {
                Some(item) => item,
                None => return self.keep_call(name, &frame),
            },
        };
        self.drop_callee();
        self.frame.has_rows |= matches!(item, Item::Row(_));
        self.frame.items.push(item);
    }

    /// The name stays, for it may be a check, or a variable that is being made.
    fn keep_call(&mut self, name: &str, frame: &Frame) {
        let is_variable = role_of(self.game, name).is_some() && !checks::is_check(name);
        self.frame.items.extend(is_variable.then_some(Item::Mark('=')));
        self.frame.items.extend(match &frame.items[..] {
            [] => None,
            [value] => Some(value.clone()),
            _ => Some(Item::Unknown),
        });
    }

    fn call_method(&mut self, name: &str, frame: &Frame, parts: &[Part<'_>]) -> Item {
        let is_answer = |it: &Part<'_>| {
            it.is_answer() || it.value().is_some_and(|it| it.answer(self.game).is_some())
        };
        if parts.len() > self.game.fields() && parts.iter().any(is_answer) {
            return self.row(frame, parts, true).map_or(Item::Unknown, Item::Row);
        }
        let content = match (self.arguments(parts), frame.items.first()) {
            (Some(texts), _) => cases::read(self.game, &texts),
            (None, Some(Item::Text(text))) if self.game.looks_like_balls(text) => {
                Err(BadRecord::computed())
            }
            _ => return Item::Result(cases::UNREAD),
        };
        self.result(name, frame.line, content)
    }

    /// A function of another name may take a row, or be the solution if the method is not named.
    fn call_other(&mut self, name: &str, frame: &Frame, parts: &[Part<'_>]) -> Option<Item> {
        let plain = plain_name(name);
        if !checks::is_check(name) {
            // It may change a list that it is given or belongs to.
            let owner = self.frame.items.iter().rev().nth(2);
            for variable in frame.items.iter().chain(owner).filter_map(Item::word) {
                if let Some(Item::List(_)) = self.variables.get(variable) {
                    self.variables.remove(variable);
                }
            }
        }
        if is_among(&plain, STRING_METHODS) {
            return Some(Item::Unknown);
        }
        let is_test =
            ROW_TAKERS.iter().any(|it| plain.contains(it)) && !plain.starts_with("assert");
        let texts = self.arguments(parts).filter(|texts| {
            let may_be_solution = !self.cases.knows_method && !is_test && !checks::is_check(name);
            may_be_solution
                && texts.len() == parts.len()
                && texts.iter().all(|it| self.game.looks_like_balls(it))
        });
        match texts.map(|texts| cases::read(self.game, &texts)) {
            Some(content) => Some(self.result(name, frame.line, content)),
            None if parts.len() > 1 && (is_test || name.starts_with(char::is_uppercase)) => {
                self.row(frame, parts, !is_test).map(Item::Row)
            }
            // As in `(expected: 1)` after a word of prose.
            None if parts.iter().any(|it| it.role.is_some()) => {
                self.read_labels(parts, frame.line, true).map(Item::Row)
            }
            None => None,
        }
    }

    /// The board and the hand, if they are just the arguments that are known strings.
    fn arguments<'a>(&'a self, parts: &[Part<'a>]) -> Option<Vec<&'a str>> {
        let text_of = |part: &Part<'a>| {
            Some((part.role == Some(Role::Hand), self.known(part.value()?).text()?))
        };
        let mut texts = Vec::from_iter(parts.iter().filter_map(text_of));
        texts.sort_by_key(|&(is_hand, _)| is_hand);
        (texts.len() == self.game.fields()).then(|| texts.into_iter().map(|it| it.1).collect())
    }

    fn result(&mut self, function: &str, line: u64, content: Result<Asked, BadRecord>) -> Item {
        // A call may repeat the position that was named or printed just before it.
        let repeated = self.cases.latest_if(|it| {
            it.record.content == content && !it.is_asserted && it.last_line + NEAR >= line
        });
        let (id, method) =
            (repeated.unwrap_or_else(|| self.add_case(line, content)), method_in(function));
        if let Some(case) = self.cases.get(id) {
            (case.is_called, case.returns_list) = (true, method == Some(NEXT_BOARDS));
            case.last_line = self.line;
            if repeated.is_none() || method.is_some() {
                case.function = method.is_none().then(|| function.to_owned());
            }
        }
        Item::Result(id)
    }
}
