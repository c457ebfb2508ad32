//! What a statement is made of, once its brackets have been reduced to values.

use super::cases::CaseId;
use crate::input::Game;
use crate::input::field::{OUTPUT, Role};
use crate::query::expected::Expected;

/// Before `output`, these make it what some solver gave.
const ACTUAL: [&str; 5] = ["actual", "your", "my", "wrong", "got"];

#[derive(Clone, PartialEq)]
pub enum Item {
    Word(String),
    Mark(char),
    Text(String),
    Number(i32),
    Truth(bool),
    List(Vec<Item>),
    /// What the solution returns for a case.
    Result(CaseId),
    /// Brackets that held a case.
    Row(CaseId),
    /// A string of prose.
    Message,
    /// Any other value.
    Unknown,
}

impl Item {
    pub fn of_word(word: &str) -> Self {
        let (minus, digits) =
            word.strip_prefix(['-', '\u{2212}', '\u{2013}']).map_or((1, word), |it| (-1, it));
        match digits.parse::<u16>() {
            Ok(number) => Self::Number(minus * i32::from(number)),
            _ if word.eq_ignore_ascii_case("true") => Self::Truth(true),
            _ if word.eq_ignore_ascii_case("false") => Self::Truth(false),
            _ => Self::Word(word.into()),
        }
    }

    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn is_word(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|it| words.contains(&it))
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self, Self::Mark(mark) if marks.contains(*mark))
    }

    pub fn case(&self) -> Option<CaseId> {
        if let Self::Row(id) | Self::Result(id) = self { Some(*id) } else { None }
    }

    /// A string, alone or as a list of one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::List(list) if list.len() == 1 => list[0].text(),
            _ => None,
        }
    }

    /// The value as an answer, if it is of a type that the game's problems return.
    pub fn answer(&self, game: Game) -> Option<Expected> {
        match (self, game.has_hand()) {
            (Self::Number(steps), true) => Some(Expected::Steps(*steps)),
            (Self::Truth(win), false) => Some(Expected::Win(*win)),
            (Self::Text(text), _) => Self::of_word(text.trim()).answer(game),
            (Self::List(list), _) if matches!(list[..], [Self::Number(_) | Self::Truth(_)]) => {
                list[0].answer(game)
            }
            (Self::List(list), false) => {
                let board = |it: &Self| match it {
                    Self::Text(text) | Self::Word(text) => text.parse().ok(),
                    _ => None,
                };
                list.iter().map(board).collect::<Option<_>>().map(Expected::NextBoards)
            }
            _ => None,
        }
    }
}

/// A name without the differences of style between languages.
pub fn plain_name(word: &str) -> String {
    word.chars().filter(|&it| it != '_').take(40).map(|it| it.to_ascii_lowercase()).collect()
}

/// The role of a name. `board2` is a board, but solutions have their own `s1`.
pub fn role_of(game: Game, name: &str) -> Option<Role> {
    game.role(name.trim_end_matches(|it: char| name.len() > 3 && it.is_ascii_digit()))
}

/// The role of the members of a list of this name.
pub fn plural_role(game: Game, name: &str) -> Option<Role> {
    match &*plain_name(name) {
        "boards" => Some(Role::Board),
        "hands" => Some(Role::Hand),
        "results" | "answers" | "outputs" => Some(Role::Expected(OUTPUT)),
        name => (!game.has_hand()
            && is_among(name, "inputs states rows strings tests cases testcases"))
        .then_some(Role::Board),
    }
}

/// Whether a name is that of a label in a page, which may be in any language.
pub fn is_heading(name: &str) -> bool {
    !name.starts_with(|it: char| it.is_ascii_lowercase())
}

pub fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

/// The part of a statement between two commas, or from one name to the next.
#[derive(Clone, Copy, Default)]
pub struct Part<'a> {
    pub name: Option<&'a str>,
    pub role: Option<Role>,
    /// Whether the name is a variable that is assigned to, and not a label.
    pub is_assigned: bool,
    pub items: &'a [Item],
}

impl<'a> Part<'a> {
    pub fn is_answer(&self) -> bool {
        matches!(self.role, Some(Role::Expected(_)))
    }

    pub fn value(&self) -> Option<&'a Item> {
        if let [value] = self.items { Some(value) } else { None }
    }
}

pub fn parts(game: Game, items: &[Item]) -> Vec<Part<'_>> {
    if let Some(parts) = assigned_together(game, items) {
        return parts;
    }
    let (mut parts, mut part, mut start) = (Vec::new(), Part::default(), 0);
    for (at, item) in items.iter().enumerate() {
        let name = match (item, items[start..at].last()) {
            (Item::Mark(':' | '='), Some(Item::Word(name) | Item::Text(name)))
                if !game.looks_like_balls(name) =>
            {
                Some(&**name)
            }
            (Item::Mark(',' | '|'), _) => None,
            _ => continue,
        };
        part.items = &items[start..at - usize::from(name.is_some())];
        let word_before = part.items.last().and_then(Item::word).unwrap_or("");
        let role = name
            .filter(|_| !ACTUAL.iter().any(|it| it.eq_ignore_ascii_case(word_before)))
            .and_then(|name| {
                let is_expected = word_before.eq_ignore_ascii_case("expected");
                role_of(game, if is_expected { word_before } else { name })
            });
        let is_assigned = item.is_mark("=");
        // As in `let want: Vec = ..`.
        let is_type = is_assigned && role.is_none() && part.items.is_empty() && !part.is_assigned;
        if is_type && part.name.is_some() && part.role != Some(Role::Input) {
            part.is_assigned = true;
        } else {
            parts.push(std::mem::replace(&mut part, Part { name, role, is_assigned, items: &[] }));
        }
        start = at + 1;
    }
    parts.push(Part { items: &items[start..], ..part });
    parts.retain(|it| it.name.is_some() || !it.items.is_empty());
    parts
}

/// The parts of `board, hand = "RR", "R"`.
fn assigned_together(game: Game, items: &[Item]) -> Option<Vec<Part<'_>>> {
    let (names, values) = items.split_at(items.iter().position(|it| it.is_mark("="))?);
    let is_comma = |it: &Item| it.is_mark(",");
    let (names, values) = (names.split(is_comma), values[1..].split(is_comma));
    let count = names.clone().count();
    let is_plain =
        count > 1 && count == values.clone().count() && !items.iter().any(|it| it.is_mark(":"));
    let mut parts = Vec::new();
    for (name, items) in names.zip(values).filter(|_| is_plain) {
        let name = name.last()?.word().filter(|_| !items.iter().any(|it| it.is_mark("=")))?;
        parts.push(Part { name: Some(name), role: role_of(game, name), is_assigned: true, items });
    }
    is_plain.then_some(parts)
}
