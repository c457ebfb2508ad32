//! One value of a record: what its name means, and what its text says.

use super::record::{Asked, BadRecord};
use crate::error::Error;
use crate::query::expected::Expected;
use crate::query::question::Question;
use crate::zuma::{Board, Colour, Position};

pub const QUOTES: [char; 10] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»'];

/// What spreadsheets in several languages, and people, write for true and for false.
const WON: &str = "true yes win wahr vrai verdadero verdadeiro vero waar sant sand tosi prawda pravda igaz истина";
const LOST: &str = "false no loss lose lost falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis ложь";

/// The game that input is read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Game {
    /// Flip.
    #[default]
    Flip,
    /// Zuma.
    Zuma {
        /// Whether to remove runs of three from a board, and not to refuse it.
        collapse: bool,
    },
}

impl From<crate::game::Game> for Game {
    fn from(game: crate::game::Game) -> Self {
        if game == crate::game::Game::Flip { Self::Flip } else { Self::Zuma { collapse: false } }
    }
}

/// The rank of `expected`. Beside it, `output` is what some solver gave, and states nothing.
pub const EXPECTED: u8 = 0;
pub const OUTPUT: u8 = 1;
const STEPS: u8 = 2;
const WIN: u8 = 3;

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    Hand,
    /// An answer. The lower its rank, the more surely it is the one that the author expects.
    Expected(u8),
    /// Text that holds the position.
    Input,
}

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
    pub fn bare(&self) -> &'a str {
        let wrapping = |it: char| it.is_whitespace() || QUOTES.contains(&it) || it == '\u{200B}';
        self.text.trim_start_matches(|it| wrapping(it) || it == '=').trim_end_matches(wrapping)
    }

    /// Whether it is empty, or a word for no value.
    fn is_blank(&self) -> bool {
        ["", "null", "none", "na", "n/a", "nan"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(self.bare()))
    }

    /// Spreadsheets write whole numbers as 2.0, 2,00 or 2E+00.
    fn number(&self) -> Option<i32> {
        let digits = self
            .bare()
            .trim_matches(['(', ')'])
            .replace(['\u{2212}', '\u{2013}'], "-")
            .replace(',', ".");
        digits
            .parse::<f64>()
            .ok()
            .filter(|it| it.fract() == 0.0 && it.abs() < 1e9)
            .map(|it| it as i32)
    }

    /// An error that points at a character of the bare text.
    fn error_at(&self, offset: usize, cause: String) -> BadRecord {
        let wrapping = &self.text[..self.text.find(self.bare()).unwrap_or(0)];
        if self.text.contains(char::REPLACEMENT_CHARACTER) {
            return BadRecord::undecodable();
        }
        let line = self.before.rsplit('\n').next().unwrap_or("");
        let column = line.chars().count() + wrapping.chars().count() + offset + 1;
        BadRecord { column: Some(column), ..BadRecord::new(cause) }
    }

    /// An error that starts with a short form of the text.
    pub fn error(&self, complaint: &str) -> BadRecord {
        let excerpt: String = self.bare().chars().take(24).collect();
        let ellipsis = if excerpt.len() < self.bare().len() { "..." } else { "" };
        self.error_at(0, format!("{excerpt:?}{ellipsis} {complaint}"))
    }

    pub fn parse<T>(&self, parse: impl Fn(&str) -> Result<T, Error>) -> Result<T, BadRecord> {
        if is_formula_error(self.bare()) {
            return Err(self.error(
                "is left of what a spreadsheet took for a formula; put ' before such boards",
            ));
        }
        parse(self.bare()).map_err(|error| match error {
            Error::BadInput { cause, offset, mistake } => {
                BadRecord { mistake, ..self.error_at(offset.unwrap_or(0), cause) }
            }
            error => self.error_at(0, error.to_string()),
        })
    }
}

/// Such as `#NAME?`, `#¿NOMBRE?`, `#DIV/0!`, `#N/A`, `#NV` and `Err:509`.
pub fn is_formula_error(text: &str) -> bool {
    let code = text.split([',', ';', '\t', '\n']).next().and_then(|it| it.strip_prefix('#'));
    let is_code = |code: &str| {
        !code.contains(|it: char| it.is_lowercase() || it.is_whitespace())
            && (code.len() > 1 && code.ends_with(['!', '?']) || code.contains('/') || code == "NV")
    };
    code.is_some_and(is_code) || text.starts_with("Err:5")
}

/// Whether a character is a cell of Flip, or a dash that was meant for one.
pub fn is_cell(character: char) -> bool {
    matches!(character, '+' | '-' | '\u{2212}' | '\u{2013}' | '\u{2014}')
}

pub fn are_colours(text: &str) -> bool {
    text.bytes().all(|it| Colour::code_of(it) != 0)
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with('#') && !is_formula_error(text)
}

impl Game {
    pub(super) fn has_hand(self) -> bool {
        self != Self::Flip
    }

    /// How many fields a position has.
    pub(super) fn fields(self) -> usize {
        1 + usize::from(self.has_hand())
    }

    /// The role of a column, key, variable or label of this name.
    pub(super) fn role(self, name: &str) -> Option<Role> {
        let noise = |it: &char| {
            !it.is_ascii_alphabetic()
                && (it.is_whitespace() || QUOTES.contains(it) || "_*\u{FEFF}".contains(*it))
        };
        let plain: String = name
            .chars()
            .filter(|it| !noise(it))
            .take(20)
            .map(|it| it.to_ascii_lowercase())
            .collect();
        match &*plain {
            "board" => Some(Role::Board),
            "s" | "state" | "currentstate" if !self.has_hand() => Some(Role::Board),
            "hand" => Some(Role::Hand),
            "expected" | "expectedoutput" | "expectedanswer" | "expectedresult" => {
                Some(Role::Expected(EXPECTED))
            }
            "correctanswer" => Some(Role::Expected(EXPECTED)),
            "expectedsteps" if self.has_hand() => Some(Role::Expected(EXPECTED)),
            "want" | "wanted" | "expect" | "expects" | "预期结果" | "预期" => {
                Some(Role::Expected(EXPECTED))
            }
            "output" | "out" | "answer" | "ans" | "result" | "res" | "输出" | "輸出" => {
                Some(Role::Expected(OUTPUT))
            }
            "steps" | "minsteps" if self.has_hand() => Some(Role::Expected(STEPS)),
            "win" => Some(Role::Expected(WIN)),
            "input" | "输入" | "輸入" => Some(Role::Input),
            _ => None,
        }
    }

    /// Whether text is a board or a hand, or plainly a mistyped one.
    pub(super) fn resembles(self, text: &str) -> bool {
        if self.has_hand() && are_colours(text) {
            return true;
        }
        let fits = |it: char| {
            if self.has_hand() {
                u8::try_from(it).is_ok_and(|it| Colour::code_of(it) != 0)
            } else {
                is_cell(it)
            }
        };
        let all =
            text.chars().filter(|&it| !it.is_whitespace() && it != char::REPLACEMENT_CHARACTER);
        let is_word = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
        let (fitting, all) = (all.clone().filter(|&it| fits(it)).count(), all.count());
        fitting == all || 3 * fitting >= 2 * all && !is_word
    }

    /// The same, or a row of balls in other colours.
    pub(super) fn looks_like_balls(self, text: &str) -> bool {
        self.resembles(text) && !text.contains(char::is_lowercase)
            || self.has_hand()
                && (text.bytes().all(|it| it.is_ascii_uppercase())
                    || text.bytes().all(|it| b"rybgw".contains(&it)))
    }

    /// The position of a board, and for Zuma a hand.
    pub(super) fn question(
        self,
        board: &Field<'_>,
        hand: Option<&Field<'_>>,
    ) -> Result<Question, BadRecord> {
        let Self::Zuma { collapse } = self else {
            return board.parse(str::parse).map(Question::Flip);
        };
        let letters = |hand: &Field<'_>| {
            Position::from_letters(board.bare().as_bytes(), hand.bare().as_bytes())
        };
        if let Some(position) = hand.and_then(letters) {
            return Ok(Question::Zuma(position));
        }
        let board = board.parse(if collapse { Board::collapsed } else { str::parse })?;
        let hand = hand.ok_or_else(BadRecord::no_hand)?.parse(str::parse)?;
        Ok(Question::Zuma(Position { board, hand }))
    }

    pub(super) fn expected(self, field: &Field<'_>) -> Result<Option<Expected>, BadRecord> {
        if let (Self::Flip, Some(list)) = (self, field.bare().strip_prefix('[')) {
            let boards = list.trim_end_matches(']').split(',').map(Field::whole);
            let boards = boards.filter(|it| !it.bare().is_empty()).map(|it| it.parse(str::parse));
            return boards.collect::<Result<_, _>>().map(|it| Some(Expected::NextBoards(it)));
        }
        let text = field.bare().chars().take(32).collect::<String>().to_lowercase();
        let among = |words: &str| words.split(' ').any(|word| word == text);
        // This is how a row that disagrees shows Flip's steps or Grundy value.
        if let Some((name, value)) = text.split_once(' ')
            && let Some(kind) = self.number_named(name)
        {
            return stated_number(&Field::whole(value)).map(|it| it.map(kind));
        }
        match (field.number(), self) {
            _ if field.is_blank() => Ok(None),
            (Some(won @ (0 | 1)), Self::Flip) => Ok(Some(Expected::Win(won == 1))),
            (Some(1), Self::Zuma { .. })
                if field.before.ends_with('(') || text.starts_with('(') =>
            {
                Err(field.error("is in brackets, so it is 1, or -1 as accounts write it"))
            }
            (Some(steps), Self::Zuma { .. }) => Ok(Some(Expected::Steps(steps))),
            _ if among(WON) || among(LOST) => Ok(Some(Expected::Win(among(WON)))),
            (_, Self::Flip) => {
                Err(field.error("stands where the expected answer goes, and is not true or false"))
            }
            _ => {
                Err(field
                    .error("stands where the expected answer goes, and is not a number of steps"))
            }
        }
    }

    /// Makes a record of fields whose roles are known.
    pub(super) fn asked(self, fields: &[(Role, Field<'_>)]) -> Result<Asked, BadRecord> {
        let only = |role: Role, name: &str| {
            let mut found = fields.iter().filter(|it| it.0 == role).map(|it| &it.1);
            match (found.next(), found.next()) {
                (_, Some(second)) => {
                    Err(second.error(&format!("is a second {name} in the record")))
                }
                (first, None) => Ok(first),
            }
        };
        let board =
            only(Role::Board, "board")?.ok_or_else(|| BadRecord::new("the record has no board"))?;
        let question = self.question(board, only(Role::Hand, "hand")?)?;
        let mut stated: Vec<(u8, &Field<'_>)> = (fields.iter())
            .filter_map(|(role, field)| match role {
                Role::Expected(rank) if !field.is_blank() => Some((*rank, field)),
                _ => None,
            })
            .collect();
        stated.sort_by_key(|it| it.0);
        let mut asked = Asked::new(question);
        for &(rank, field) in &stated {
            let answer = match (rank, self.expected(field)) {
                (OUTPUT, _) if stated[0].0 == EXPECTED => None,
                // A second such column may be a verdict, as in `answer,result` over `2,PASS`.
                (OUTPUT, Err(_)) if asked.expected.is_some() => None,
                (WIN, Ok(Some(Expected::Steps(won @ (0 | 1))))) => Some(Expected::Win(won == 1)),
                (_, answer) => answer?,
            };
            asked = asked.expecting(answer);
        }
        Ok(asked)
    }

    /// The kind of answer in a column or member that states a number about a Flip board. These
    /// have no [`Role`], since code uses the same names for other things.
    pub(super) fn number_named(self, name: &str) -> Option<fn(i32) -> Expected> {
        let is_among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        match self {
            Self::Flip if is_among(&["steps", "expected_steps", "expected steps"]) => {
                Some(Expected::FlipSteps)
            }
            Self::Flip if is_among(&["grundy"]) => Some(Expected::Grundy),
            _ => None,
        }
    }
}

/// The number in a field that holds one or is blank.
pub fn stated_number(field: &Field<'_>) -> Result<Option<i32>, BadRecord> {
    match field.number() {
        None if !field.is_blank() => Err(field.error("stands where a whole number goes")),
        number => Ok(number),
    }
}
