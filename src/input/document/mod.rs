//! Finds test cases in pages, code and whatever else holds them among other text.
//!
//! It looks for a quoted board, its hand, and the answer. A string counts where a name or a label
//! introduces it, or where it stands as a value does in code, and not in the middle of a sentence.

mod answers;
mod cases;
mod positions;
mod statement;
mod tokens;

use super::field::Role;
use super::record::Record;
use super::{Game, plain};
use crate::query::expected::Expected;
use cases::{BESIDE, Cases, Evidence};
use statement::{Statement, is_solution, plain_name};
use tokens::{Token, is_mark};

/// The headings of a problem page that hold neither a position nor an answer.
const HEADINGS: [&str; 4] = ["example", "explanation", "constraints", "case"];
/// The words that may come between a label and its value.
const FILLERS: [&str; 7] = ["is", "to", "be", "should", "returns", "new", "equals"];
/// How long an assertion that spans lines may grow.
const MOST_ASSERTION_BYTES: usize = 2000;

/// A name whose value is still to come.
#[derive(Clone, Copy)]
struct Label {
    role: Role,
    /// Whether it is a page's, and not a variable that is assigned to.
    is_heading: bool,
}

pub struct Scanner {
    game: Game,
    cases: Cases,
    /// The line that is being read.
    number: u64,
    /// The lines so far of an assertion.
    unfinished: String,
    /// The value in this assertion that no position came before.
    asserted: Option<Expected>,
    label: Option<Label>,
    list: Option<answers::List>,
    /// Whether the text is that of an input, where values need no quotes.
    in_input: bool,
    /// Whether the line stands among records, where whatever is named as a board must be one.
    is_record: bool,
    /// Whether the last string was part of a sentence.
    in_sentence: bool,
    /// Whether a value here would answer the last position.
    beside: bool,
    /// Whether a bracket has closed since that position, so that the next opens another row.
    row_has_ended: bool,
    /// Whether another object or test has begun since that position.
    in_next_case: bool,
}

/// The cases of one piece of text, all said to be on one line.
pub fn scan_all(game: Game, number: u64, text: &str) -> Vec<Record> {
    let mut scanner = Scanner::new(game);
    text.lines().for_each(|line| scanner.scan(number, line));
    scanner.finish()
}

/// Whether a line belongs to a problem page's example, or names its fields.
pub fn is_labelled(game: Game, line: &str) -> bool {
    let tokens = tokens::split(line);
    tokens.iter().find_map(|it| it.text()).is_some_and(|it| HEADINGS.contains(&&*plain_name(it)))
        || tokens.windows(2).any(|it| {
            is_mark(it.get(1), ":=") && it[0].text().and_then(|name| game.role(name)).is_some()
        })
}

impl Scanner {
    pub fn new(game: Game) -> Self {
        let (cases, number, unfinished, asserted, label, list) = Default::default();
        let [in_input, is_record, in_sentence, beside, row_has_ended, in_next_case] = [false; 6];
        Self {
            game,
            cases,
            number,
            unfinished,
            asserted,
            label,
            list,
            in_input,
            is_record,
            in_sentence,
            beside,
            row_has_ended,
            in_next_case,
        }
    }

    pub fn has_position(&self) -> bool {
        self.cases.has_position()
    }

    /// Whether the next line goes on with a label or a list.
    pub fn awaits_value(&self) -> bool {
        self.list.is_some() || self.label.is_some() && (self.cases.awaits_hand() || !self.in_input)
    }

    /// The records that nothing more can be added to.
    pub fn take(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.cases.done)
    }

    pub fn finish(&mut self) -> Vec<Record> {
        let unfinished = std::mem::take(&mut self.unfinished);
        self.read_line(&unfinished, &tokens::split(&unfinished));
        self.cases.drop_parts();
        self.cases.close();
        std::mem::replace(self, Self::new(self.game)).take()
    }

    pub fn scan_record(&mut self, number: u64, line: &str) {
        self.is_record = true;
        self.scan(number, line);
        self.is_record = false;
    }

    pub fn scan(&mut self, number: u64, line: &str) {
        for line in tokens::visible(line).lines() {
            if self.unfinished.is_empty() {
                self.number = number;
            }
            let line = std::mem::take(&mut self.unfinished) + line + " ";
            let tokens = tokens::split(&line);
            if line.len() < MOST_ASSERTION_BYTES
                && line.contains('(')
                && Statement::new(&tokens).is_unfinished()
            {
                self.unfinished = line;
            } else {
                self.read_line(&line, &tokens);
            }
        }
    }

    fn read_line(&mut self, line: &str, tokens: &[Token<'_>]) {
        let is_fence = line.trim_start().starts_with("```") && tokens.len() == 1;
        if is_fence || tokens.iter().all(|it| is_mark(Some(it), "/#>")) {
            return;
        }
        self.cases.lines +=
            u64::from(self.list.is_none() && tokens.iter().any(|it| it.text().is_some()));
        let may_be_list = self.beside && !self.row_has_ended && is_mark(tokens.first(), "[");
        let is_value =
            self.list.is_some() || self.label.is_some() || may_be_list && !self.game.has_hand();
        let record = |line| plain::unmistakable(self.game, line);
        // A test may hold each record as one string.
        let inside = || line.trim().trim_end_matches(',').strip_prefix('"')?.strip_suffix('"');
        match (!is_value).then(|| record(line).or_else(|| record(inside()?))).flatten() {
            Some(asked) => {
                self.beside = asked.expected.is_none();
                self.cases.open(Record::new(self.number, Ok(asked)), Evidence::Fair);
                (self.row_has_ended, self.in_next_case) = (line.contains([']', '}']), false);
            }
            None => statement::split(tokens).for_each(|it| self.read_statement(&it)),
        }
    }

    fn read_statement(&mut self, line: &Statement<'_>) {
        let start = self.read_foreign_label(line);
        let first = line.tokens.iter().position(|it| it.text().is_some()).unwrap_or(0);
        // A position's answer may be on the next line: alone, in a wrapper or in a chain of calls.
        self.beside &= self.list.is_some()
            || line.tokens[first].text().is_none_or(|it| self.literal(it).is_some())
            || line.mark_near(0, 0, ".[")
            || line.mark_near(first, 1, "{");
        // As in `assertEquals(expected = 2, actual = findMinStep(..))`.
        self.in_next_case |= line.asserts
            && line.calls_solution
            && line.tokens.iter().any(|it| matches!(it, Token::Quoted(_)));
        self.in_sentence = false;
        for (at, &token) in line.tokens.iter().enumerate().skip(start) {
            match (self.list.take(), token) {
                (Some(list), _) => self.extend_list(list, token),
                (None, Token::Mark(mark)) => self.read_mark(line, at, mark),
                (None, Token::Quoted(text) | Token::Word(text)) => self.read_text(line, at, text),
            }
        }
        self.end_assertion(line);
        let is_heading = line.tokens.len() == first + 1;
        if !is_heading && !is_mark(line.tokens.last(), ":=") && self.list.is_none() {
            self.label = None;
        }
        self.in_input &= self.label.is_some() || self.cases.awaits_hand();
    }

    /// Any label on the line after a position is that of its answer, in a language that is not
    /// known. This gives the tokens that the label takes.
    fn read_foreign_label(&mut self, line: &Statement<'_>) -> usize {
        let colon = line.tokens.iter().take(6).position(|&it| it == Token::Mark(':')).unwrap_or(0);
        let words =
            || line.tokens[..colon].iter().filter_map(|it| it.text()).filter(|&it| it != "-");
        let is_unknown = |it: &str| {
            self.game.role(it).is_none()
                && !HEADINGS.contains(&&*plain_name(it))
                && !it.contains(|it: char| it.is_ascii_digit())
        };
        let value = line.near(colon, 1);
        let is_label = self.cases.awaits_answer()
            && self.label.is_none()
            && words().next().is_some_and(|it| !it.starts_with(|it: char| it.is_ascii_lowercase()))
            && words().all(is_unknown)
            && value.and_then(|it| it.text()).is_none_or(|it| self.literal(it).is_some());
        if !is_label {
            return 0;
        }
        self.label = Some(Label { role: Role::Expected(BESIDE), is_heading: true });
        colon + 1
    }

    fn read_mark(&mut self, line: &Statement<'_>, at: usize, mark: char) {
        if self.open_list(line, at, mark) {
            return;
        }
        let opens_row = "([{".contains(mark) && (at == 0 || line.mark_near(at, -1, ","));
        let opens_test = mark == '{' && line.mark_near(at, -1, ")>");
        if (opens_row || opens_test) && self.label.is_none() && !line.mark_near(at, 1, "]") {
            self.beside = false;
            self.in_next_case |= mark == '{';
        }
        self.row_has_ended |= "]}".contains(mark) && !line.mark_near(at, -1, "[");
    }

    fn read_text(&mut self, line: &Statement<'_>, at: usize, text: &str) {
        if let Some(label) = self.label_at(line, at, text) {
            self.in_input = label.role == Role::Input
                || self.in_input && !matches!(label.role, Role::Expected(_));
            return self.label = Some(label);
        }
        self.read_named_number(line, at, text);
        self.in_next_case |= at == 0 && text == "def";
        // A call with variables is about the position that they were given.
        self.beside |= is_solution(&line.tokens[at]) && self.cases.awaits_call();
        let is_glue = matches!(line.tokens[at], Token::Word(_))
            && (FILLERS.contains(&text) || line.mark_near(at, 1, "({[.:!=<>"))
            && !self.game.resembles(text)
            && self.literal(text).is_none();
        if !is_glue && !self.read_answer(line, at, text) {
            let label = self.label.take();
            self.row_has_ended &= !self.read_part(line, at, label);
        }
    }

    fn label_at(&self, line: &Statement<'_>, at: usize, text: &str) -> Option<Label> {
        // `board2` is a board, but solutions have their own `s1`.
        let role_of = |name: &str| {
            self.game.role(name.trim_end_matches(|it: char| name.len() > 3 && it.is_ascii_digit()))
        };
        let mut role = role_of(text)?;
        let assigns = line.mark_near(at, 1, "=") && !line.mark_near(at, 2, "=");
        let is_alone = at + 1 == line.tokens.len()
            && line.tokens[..at].iter().all(|it| is_mark(Some(it), "/#>"));
        let is_stated = role == Role::Expected(0)
            && line.near(at, 1).and_then(|it| self.literal(it.text()?)).is_some();
        // In `board, hand = ..`, the first value is the first name's.
        if assigns
            && line.mark_near(at, -1, ",")
            && role_of(&line.name_near(at, -2)) == Some(Role::Board)
            && !line.mark_near(at, -3, "=")
        {
            role = Role::Board;
        }
        let is_label = assigns || line.mark_near(at, 1, ":") || is_alone || is_stated;
        is_label.then_some(Label { role, is_heading: !assigns })
    }
}
