//! What a record of input holds, whatever form it was written in.

use crate::error::{Error, Mistake};
pub(super) use crate::question::{Expected, Question};
use crate::zuma;

/// The game that input is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// Flip.
    Flip,
    /// Zuma.
    Zuma {
        /// Whether to remove runs of three from a board, and not to refuse it.
        collapse: bool,
    },
}

/// A position, with the answer that its author expects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asked {
    /// The position.
    pub question: Question,
    /// The answer, if one is stated.
    pub expected: Option<Expected>,
}

/// Why a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub cause: String,
    /// Counted in characters, from 1.
    pub column: Option<usize>,
    /// Whether the rest of the input is in doubt too.
    pub fatal: bool,
    /// A common mistake that this is a case of.
    pub mistake: Option<Mistake>,
}

impl Fault {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), column: None, fatal: false, mistake: None }
    }

    pub(super) fn at(field: &Field<'_>, cause: impl Into<String>) -> Self {
        Self { column: Some(field.column(0)), ..Self::new(cause) }
    }

    /// The same fault, as the last record: `doubt` says why nothing after it can be trusted.
    pub(super) fn stopping(self, doubt: &str) -> Self {
        Self { cause: format!("{}. Stopping here, as {doubt}", self.cause), fatal: true, ..self }
    }
}

/// One position of the input, or the error in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: u64,
    /// What it holds.
    pub content: Result<Asked, Fault>,
}

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    Hand,
    /// Of several such fields, the one with the lowest number counts.
    Expected(u8),
}

pub const QUOTES: [char; 10] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»'];

/// One value of a record.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub text: &'a str,
    /// All of its line that comes before it.
    pub before: &'a str,
    pub quoted: bool,
}

impl<'a> Field<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, before: "", quoted: true }
    }

    /// Without the spaces and quotes around it, or a spreadsheet's guard against formulas.
    fn bare(&self) -> &'a str {
        let wrapping = |it: char| it.is_whitespace() || QUOTES.contains(&it) || it == '\u{200B}';
        self.text.trim_start_matches(|it| wrapping(it) || it == '=').trim_end_matches(wrapping)
    }

    /// The column of a character of the bare text.
    fn column(&self, offset: usize) -> usize {
        let wrapping = &self.text[..self.text.find(self.bare()).unwrap_or(0)];
        self.before.chars().count() + wrapping.chars().count() + offset + 1
    }

    /// A short form of the text, for a message.
    pub fn excerpt(&self) -> String {
        let ellipsis = if self.bare().chars().nth(24).is_some() { "..." } else { "" };
        format!("{:?}{ellipsis}", self.bare().chars().take(24).collect::<String>())
    }

    fn parse<T>(&self, parse: impl Fn(&str) -> Result<T, Error>) -> Result<T, Fault> {
        if is_formula_error(self.bare()) {
            let cause =
                "a spreadsheet took this for a formula, and lost it; put ' before such boards";
            return Err(Fault::at(self, format!("{}: {cause}", self.excerpt())));
        }
        parse(self.bare()).map_err(|error| {
            let (offset, mistake) = match error {
                Error::BadInput { offset, mistake, .. } => (offset, mistake),
                _ => (None, None),
            };
            Fault {
                mistake,
                column: Some(self.column(offset.unwrap_or(0))),
                ..Fault::new(error.to_string())
            }
        })
    }
}

/// Such as `#NAME?`, `#DIV/0!` and `#N/A`.
pub fn is_formula_error(text: &str) -> bool {
    let in_code = |it: char| it.is_ascii_uppercase() || "/0".contains(it);
    let after_code = text.strip_prefix('#').map(|code| code.trim_start_matches(in_code));
    after_code.is_some_and(|rest| rest.starts_with(['!', '?']) && rest.len() + 1 < text.len())
        || text.starts_with("#N/A")
}

impl Game {
    pub(super) fn has_hand(self) -> bool {
        self != Self::Flip
    }

    /// The role of a column, key or variable of this name.
    pub(super) fn role(self, name: &str) -> Option<Role> {
        let noise =
            |it: &char| it.is_whitespace() || QUOTES.contains(it) || "_\u{FEFF}".contains(*it);
        let name: String = name.chars().filter(|it| !noise(it)).take(20).collect();
        match &*name.to_ascii_lowercase() {
            "board" => Some(Role::Board),
            "s" | "state" | "currentstate" if !self.has_hand() => Some(Role::Board),
            "hand" => Some(Role::Hand),
            "expected" | "expectedoutput" | "expectedanswer" | "want" => Some(Role::Expected(0)),
            "output" | "answer" | "result" => Some(Role::Expected(1)),
            "steps" if self.has_hand() => Some(Role::Expected(2)),
            "win" => Some(Role::Expected(3)),
            _ => None,
        }
    }

    pub(super) fn zuma_board(self, board: &Field<'_>) -> Result<zuma::Board, Fault> {
        board.parse(|text| {
            if self == (Self::Zuma { collapse: true }) {
                zuma::Board::collapsed(text)
            } else {
                text.parse()
            }
        })
    }

    pub(super) fn hand(hand: &Field<'_>) -> Result<zuma::Hand, Fault> {
        hand.parse(str::parse)
    }

    pub(super) fn expected(self, field: &Field<'_>) -> Result<Option<Expected>, Fault> {
        let text: String = field.bare().chars().take(32).collect();
        let text = text.to_ascii_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
        // Spreadsheets write whole numbers as 2.0, 2,00 or 2E+00, and in accounts -1 as (1).
        let bracketed = if field.before.ends_with('(') {
            Some(&*text)
        } else {
            text.strip_prefix('(').and_then(|it| it.strip_suffix(')'))
        };
        let text = bracketed.map(|it| format!("-{it}")).unwrap_or(text);
        let number = text
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|it| it.fract() == 0.0 && it.abs() < 1e9);
        match (&*text, number.map(|number| number as i32), self) {
            ("" | "null" | "none" | "na" | "n/a" | "nan", ..) => Ok(None),
            ("true" | "yes" | "win", ..) | (_, Some(1), Self::Flip) => {
                Ok(Some(Expected::Win(true)))
            }
            ("false" | "no" | "loss" | "lose" | "lost", ..) | (_, Some(0), Self::Flip) => {
                Ok(Some(Expected::Win(false)))
            }
            (_, Some(steps), Self::Zuma { .. }) => Ok(Some(Expected::Steps(steps))),
            _ => {
                let wanted = if self.has_hand() { "a number of steps" } else { "true or false" };
                Err(Fault::at(
                    field,
                    format!(
                        "{} stands where the expected answer goes, and is not {wanted}",
                        field.excerpt()
                    ),
                ))
            }
        }
    }

    /// Makes a record of fields whose roles are known.
    pub(super) fn asked(self, fields: &[(Role, Field<'_>)]) -> Result<Asked, Fault> {
        let only = |role: Role, name: &str| {
            let mut found = fields.iter().filter(|it| it.0 == role).map(|it| &it.1);
            match (found.next(), found.next()) {
                (_, Some(second)) => {
                    Err(Fault::at(second, format!("the record has a second {name}")))
                }
                (first, None) => Ok(first),
            }
        };
        let board =
            only(Role::Board, "board")?.ok_or_else(|| Fault::new("the record has no board"))?;
        let question = match self {
            Self::Flip => Question::Flip(board.parse(str::parse)?),
            Self::Zuma { .. } => Question::Zuma(zuma::Position {
                board: self.zuma_board(board)?,
                hand: Self::hand(
                    only(Role::Hand, "hand")?.ok_or_else(|| Fault::at(board, NO_HAND))?,
                )?,
            }),
        };
        let rank = |role: Role| if let Role::Expected(rank) = role { Some(rank) } else { None };
        let stated = fields.iter().filter_map(|(role, field)| Some((rank(*role)?, field)));
        let stated =
            stated.filter(|(_, field)| !field.bare().is_empty()).min_by_key(|&(rank, _)| rank);
        let expected = stated.map(|(_, field)| self.expected(field)).transpose()?.flatten();
        Ok(Asked { question, expected })
    }
}

pub const NO_HAND: &str = "the board has no hand; an empty hand is written \"\"";
