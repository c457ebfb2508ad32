//! Reads a statement: the variables that it sets, the parts of a case that it names, and its check.

use super::cases::{self, ASSIGNED, BESIDE, CaseId};
use super::items::{Item, Part, parts, plain_name};
use super::{Scanner, checks};
use crate::input::Game;
use crate::input::field::{EXPECTED, OUTPUT, Role};
use crate::input::record::{Asked, BadRecord, Record};
use crate::query::expected::Expected;

/// How many lines may lie between the parts of one block of labels.
const NEAR: u64 = 12;
const MOST_VARIABLES: usize = 1000;

/// The case that names and labels are in the middle of giving.
#[derive(Default)]
pub struct LabelBlock {
    /// Each with its line.
    board: Option<(String, u64)>,
    hand: Option<(String, u64)>,
    /// Whether `Input` has been seen, and its position is still to come.
    in_input: bool,
    /// Whether the latest case came under `Input`, so that its answer's label is a known one too.
    knows_labels: bool,
    /// The latest answer that no case took, with its rank and line.
    stray: Option<(u8, Expected, u64)>,
    /// A list of Zuma boards that waits for the list of their hands.
    boards: Option<(Vec<String>, u64)>,
}

impl LabelBlock {
    pub fn awaits_hand(&self) -> bool {
        self.in_input && self.board.is_some()
    }
}

/// The role of the members of a list of this name.
pub fn plural_role(game: Game, name: &str) -> Option<Role> {
    match &*plain_name(name) {
        "boards" => Some(Role::Board),
        "hands" => Some(Role::Hand),
        "inputs" | "states" | "rows" | "tests" | "cases" | "testcases" if !game.has_hand() => {
            Some(Role::Board)
        }
        "results" | "answers" | "outputs" => Some(Role::Expected(OUTPUT)),
        _ => None,
    }
}

/// Whether a name is that of a label in a page, which may be in any language.
fn is_heading(name: &str) -> bool {
    !name.starts_with(|it: char| it.is_ascii_lowercase())
}

/// Whether a statement is nothing but strings, perhaps after a label.
fn are_only_strings(parts: &[Part<'_>]) -> bool {
    let label = parts.iter().rposition(|it| it.name.is_some()).unwrap_or(0);
    let is_plain =
        |it: &Part<'_>| !it.is_assigned && it.role.is_none() && it.name.is_none_or(is_heading);
    parts[label..]
        .iter()
        .all(|it| is_plain(it) && it.items.iter().all(|it| matches!(it, Item::Text(_))))
}

impl Scanner {
    /// Gives the case that the statement is about, if it holds one.
    pub(super) fn read_statement(&mut self, items: &[Item], line: u64) -> Option<CaseId> {
        let parts = parts(self.game, items);
        self.read_check(items);
        let case = self.read_labels(&parts, line, false);
        self.frame.has_rows |= case.is_some();
        for part in parts.iter().filter(|it| it.is_assigned) {
            let Some(name) = part.name else { continue };
            match part.value().map(|it| self.known(it).clone()).filter(|it| it.word().is_none()) {
                Some(value) if self.variables.len() < MOST_VARIABLES => {
                    drop(self.variables.insert(name.into(), value))
                }
                _ => drop(self.variables.remove(name)),
            }
        }
        case
    }

    /// A variable's value, or else the item itself.
    pub(super) fn known<'a>(&'a self, item: &'a Item) -> &'a Item {
        item.word().and_then(|name| self.variables.get(name)).unwrap_or(item)
    }

    pub(super) fn result_in(&self, item: &Item) -> Option<CaseId> {
        if let Item::Result(id) = self.known(item) { Some(*id) } else { None }
    }

    pub(super) fn add_case(&mut self, line: u64, content: Result<Asked, BadRecord>) -> CaseId {
        let stray = self.block.stray.take().filter(|it| it.2 + 3 >= line);
        let id = self.cases.add(Record::new(line, content), stray.is_some());
        if let Some((rank, answer, _)) = stray.filter(|it| it.2 == line && it.0 != ASSIGNED) {
            self.cases.tie(id, rank, answer);
        }
        self.block.knows_labels = std::mem::take(&mut self.block.in_input);
        id
    }

    fn read_check(&mut self, items: &[Item]) {
        if !items.iter().any(|it| self.result_in(it).is_some()) {
            return;
        }
        let with_value = |(at, item): (usize, &Item)| {
            let is_member = at > 0 && items[at - 1].is_mark(".");
            let is_name = is_member || items.get(at + 1).is_some_and(|it| it.is_mark("=:"));
            if is_name || item.is_word(&["expect"]) && at == 0 {
                item.clone()
            } else {
                self.known(item).clone()
            }
        };
        let items: Vec<Item> = items.iter().enumerate().map(with_value).collect();
        let results =
            items.iter().filter_map(|it| if let Item::Result(id) = it { Some(*id) } else { None });
        let ([id], game) = (&results.collect::<Vec<_>>()[..], self.game) else { return };
        let Some(case) = self.cases.get(*id) else { return };
        match checks::stated(game, &items, self.frame.is_condition, !case.returns_list) {
            Some(answer) => {
                case.is_asserted = true;
                // A label has rank 0 too, and both are to be checked.
                self.cases.tie(*id, ASSIGNED - 1, answer);
            }
            // The test may want anything but the value that is called `expected`.
            None if items.iter().any(|it| it.answer(game).is_some()) => {
                case.answers.retain(|it| it.0 != ASSIGNED)
            }
            None => {}
        }
    }

    /// Reads the names and labels of a statement, or of a row. Gives the last case that they make.
    pub(super) fn read_labels(
        &mut self,
        parts: &[Part<'_>],
        line: u64,
        is_row: bool,
    ) -> Option<CaseId> {
        let are_values = !is_row && are_only_strings(parts);
        let mut own = None;
        for (at, part) in parts.iter().enumerate() {
            if part.role == Some(Role::Input) {
                self.drop_lone_board();
                self.block.in_input = true;
            }
            if let Some(Item::Row(id) | Item::Result(id)) = part.items.last() {
                (own, self.block.in_input) = (Some(*id), false);
            } else if !matches!(part.role, Some(Role::Expected(_))) {
                own = self.read_position(part, line, are_values).or(own);
            }
            if !is_row {
                self.read_answer(part, own, false);
                let is_prose = |it: &Part<'_>| {
                    it.name.is_none() && it.items.iter().all(|it| it.word().is_some())
                };
                let follows_row =
                    matches!(parts[..at].last(), Some(Part { items: [Item::Row(_)], .. }));
                let is_all =
                    at + 1 == parts.len() && (follows_row || parts[..at].iter().all(is_prose));
                self.read_unlabelled_answer(part, own, is_all);
            }
            self.block.in_input &= part.role != Some(Role::Input) || !part.is_assigned && !is_row;
        }
        // In a row, the answer may come first.
        parts.iter().filter(|_| is_row).for_each(|part| self.read_answer(part, own, true));
        own
    }

    fn read_position(&mut self, part: &Part<'_>, line: u64, are_values: bool) -> Option<CaseId> {
        let (game, is_strict) = (self.game, self.block.in_input || self.is_among_records);
        let plural = part
            .name
            .and_then(|name| plural_role(game, name))
            .or(part.role.filter(|_| !game.has_hand()));
        if let (Some(role), Some(Item::List(list))) = (plural, part.value())
            && (list.len() > 1 || part.role.is_none())
        {
            self.read_list(role, list, line);
            return None;
        }
        let is_named = matches!(part.role, Some(Role::Board | Role::Hand));
        let is_alone = part.items.len() == 1
            || is_strict
            || !part.is_assigned
            || part.items.iter().skip(1).all(|it| {
                it.word().is_some_and(|it| it.starts_with(char::is_alphabetic)) || it.is_mark(".")
            });
        let mut case = None;
        for item in
            part.items.iter().take(if is_named { usize::from(is_alone) } else { usize::MAX })
        {
            let text = match item {
                Item::Word(word)
                    if (is_named || self.block.in_input)
                        && game.resembles(word)
                        && (is_strict
                            || word.len() > 1
                            || !word.starts_with(char::is_lowercase)) =>
                {
                    word
                }
                Item::Word(word) if is_named && self.is_among_records => word,
                item => match item.text() {
                    Some(text) if is_named && is_strict => text,
                    Some(text)
                        if game.looks_like_balls(text)
                            && (self.block.in_input
                                || are_values && game.resembles(text) && !text.is_empty()
                                || is_named && (game.has_hand() || !text.is_empty())) =>
                    {
                        text
                    }
                    _ => continue,
                },
            };
            // An input may be a whole position in one string.
            let whole = text.trim().split_once(' ').filter(|_| {
                game.has_hand() && part.role == Some(Role::Input) && part.items.len() == 1
            });
            for text in whole.map_or(vec![text], |(board, hand)| vec![board, hand]) {
                case = self.add_field(part.role.filter(|_| is_named), text, line).or(case);
            }
        }
        case
    }

    /// Takes a board or a hand, and gives the case that it completes.
    fn add_field(&mut self, role: Option<Role>, text: &str, line: u64) -> Option<CaseId> {
        let block = &self.block;
        let is_far = block
            .board
            .iter()
            .chain(&block.hand)
            .any(|it| it.1 + if role.is_some() { 4 } else { 2 } < line);
        let is_hand = self.game.has_hand()
            && role.map_or(block.board.is_some() && !is_far, |it| it == Role::Hand);
        if is_far || if is_hand { &block.hand } else { &block.board }.is_some() {
            self.drop_lone_board();
        }
        *(if is_hand { &mut self.block.hand } else { &mut self.block.board }) =
            Some((text.into(), line));
        let (board, first_line) =
            self.block.board.take_if(|_| self.block.hand.is_some() || !self.game.has_hand())?;
        let hand = self.block.hand.take().map(|it| it.0);
        let texts = Vec::from_iter([&*board].into_iter().chain(hand.as_deref()));
        let id = self.add_case(first_line, cases::read(self.game, &texts));
        let case = self.cases.get(id)?;
        (case.is_named, case.last_line) = (true, self.line.min(line + 4));
        Some(id)
    }

    /// Under `Input` or among records, a board with no hand is an error.
    pub(super) fn drop_lone_board(&mut self) {
        self.block.hand = None;
        if let Some((_, line)) =
            self.block.board.take().filter(|_| self.block.in_input || self.is_among_records)
        {
            self.add_case(line, Err(BadRecord::no_hand()));
        }
        self.drop_lone_list();
    }

    fn drop_lone_list(&mut self) {
        if let Some((_, line)) = self.block.boards.take() {
            self.add_case(
                line,
                Err(BadRecord::new("this list of boards has no list of as many hands after it")),
            );
        }
    }

    fn read_list(&mut self, role: Role, list: &[Item], line: u64) {
        let texts: Option<Vec<&str>> = list.iter().map(Item::text).collect();
        let Some(texts) = texts.filter(|all| all.iter().any(|it| self.game.looks_like_balls(it)))
        else {
            return;
        };
        let boards =
            self.block.boards.take_if(|it| role == Role::Hand && it.0.len() == texts.len());
        self.drop_lone_list();
        let (positions, line): (Vec<_>, _) = match (role, &boards) {
            (Role::Board, _) if self.game.has_hand() => {
                return self.block.boards =
                    Some((texts.into_iter().map(String::from).collect(), line));
            }
            (Role::Board | Role::Input, _) => {
                (texts.into_iter().map(|board| vec![board]).collect(), line)
            }
            (_, Some((boards, line))) => {
                (boards.iter().zip(texts).map(|(board, hand)| vec![board, hand]).collect(), *line)
            }
            _ => return,
        };
        for texts in positions {
            self.add_case(line, cases::read(self.game, &texts));
        }
    }

    /// Ties a labelled answer to the statement's `own` case, or else to the one just before it.
    pub(super) fn read_answer(&mut self, part: &Part<'_>, own: Option<CaseId>, is_row: bool) {
        let (game, is_label) = (self.game, is_row || !part.is_assigned);
        let Some((value, rest)) = part.items.split_first() else { return };
        let is_whole = rest.is_empty()
            || is_label
                && rest.iter().all(|it| {
                    it.word().is_some_and(|it| it != "or")
                        || it.is_mark(".")
                        || matches!(it, Item::Unknown | Item::Message)
                });
        let (rank, answer) =
            match (part.role, part.name.and_then(|it| game.number_named(it)), value) {
                (Some(Role::Expected(_)), _, Item::Word(text) | Item::Text(text))
                    if text.contains(char::REPLACEMENT_CHARACTER) =>
                {
                    let case = own.or(self.cases.latest()).and_then(|id| self.cases.get(id));
                    return case
                        .into_iter()
                        .for_each(|it| it.record.content = Err(BadRecord::undecodable()));
                }
                (Some(Role::Expected(rank)), _, Item::Truth(win)) if is_label => {
                    (rank, Some(Expected::Win(*win)))
                }
                (Some(Role::Expected(rank)), _, Item::Number(won @ (0 | 1)))
                    if is_label && !game.has_hand() =>
                {
                    (rank, Some(Expected::Win(*won == 1)))
                }
                (Some(Role::Expected(rank)), ..) if is_label => (rank, value.answer(game)),
                (Some(Role::Expected(EXPECTED)), ..) => (ASSIGNED, value.answer(game)),
                (_, Some(kind), Item::Number(number)) if is_label || own.is_some() => {
                    (5 + u8::from(matches!(kind(0), Expected::Grundy(_))), Some(kind(*number)))
                }
                _ => return,
            };
        let Some(answer) = answer.filter(|_| is_whole) else { return };
        let (line, in_input) =
            (self.frame.line.max(self.line.saturating_sub(1)), self.block.in_input);
        let is_near = |case: &mut cases::Case| match (case.is_named && !case.is_called, rank) {
            _ if case.is_led || in_input => false,
            (true, _) => case.last_line + NEAR >= line,
            (false, ASSIGNED) => false,
            (false, _) => case.last_line + 1 >= line && (!is_row || case.last_line == self.line),
        };
        let case = own
            .or_else(|| self.cases.latest().filter(|&id| self.cases.get(id).is_some_and(is_near)));
        if !case.is_some_and(|id| self.cases.tie(id, rank, answer.clone())) {
            self.block.stray =
                Some((rank, answer, if self.at_line_start { line } else { self.line }));
        }
    }

    /// An answer needs no known label where it is `all` of the line after its position, as in a
    /// test box or a page in another language. In the same sentence it may follow `return`.
    fn read_unlabelled_answer(&mut self, part: &Part<'_>, own: Option<CaseId>, is_all: bool) {
        let (line, knows_labels) = (self.frame.line, self.block.knows_labels);
        let Some(id) = self.cases.latest().filter(|_| part.role.is_none() && !part.is_assigned)
        else {
            return;
        };
        let Some(case) = self.cases.get(id).filter(|it| it.answers.is_empty() && !it.is_led) else {
            return;
        };
        let value = match (part.name, part.items) {
            (None, [word, value, ..])
                if own.is_some() && case.is_named && word.is_word(&["return", "returns"]) =>
            {
                value
            }
            (Some(_), [list @ Item::List(_), ..])
                if case.is_named && case.last_line + 4 >= line =>
            {
                list
            }
            // A comment between two calls may be about either.
            _ if self.is_comment && case.is_called => return,
            (None, [value]) if is_all && case.last_line + 1 >= line && value.text().is_none() => {
                value
            }
            (Some(label), [value])
                if is_all
                    && case.is_named
                    && !knows_labels
                    && case.last_line + 2 >= line
                    && is_heading(label) =>
            {
                value
            }
            _ => return,
        };
        value.answer(self.game).map(|answer| self.cases.tie(id, BESIDE, answer));
    }
}
