//! Finds test cases in pages, code and whatever else holds them among other text.
//!
//! It asks for evidence. A position needs an *anchor*: a name, a call of the solution, or a row of
//! a table. An answer needs a *tie* to its position: the same row, block of labels or assertion.
//! What has no tie is left without an answer, and the summary names its line.
//!
//! No language is parsed. `tokens` cuts lines up, and this file gathers tokens into statements. As
//! each bracket closes, `brackets` reduces it to one item, by way of `calls` and `rows`. Then
//! `statements` reads what is left: `labels` for named positions, `answers` for their answers, and
//! `checks` for assertions.

mod answers;
mod brackets;
mod calls;
mod cases;
mod checks;
mod items;
mod labels;
mod rows;
mod statements;
mod tokens;

use super::field::{Role, is_comment};
use super::record::Record;
use super::{Game, plain};
use crate::query::expected::Expected;
use ahash::HashMap;
use cases::{CaseId, Cases};
use items::{Item, plain_name, role_of};
use tokens::Token;

/// The headings of a problem page that hold neither a position nor an answer.
const HEADINGS: [&str; 4] = ["example", "explanation", "constraints", "case"];
/// A statement that starts with one of these ends at its colon.
const KEYWORDS: [&str; 7] = ["if", "elif", "else", "for", "while", "def", "class"];
/// After one of these, the variables that were known may mean something else.
const NEW_SCOPES: [&str; 6] = ["def", "func", "fn", "function", "sub", "for"];
const MOST_ITEMS: usize = 1 << 18;
const MOST_DEPTH: usize = 64;

/// The document, or a bracket that is still open, with its present statement.
#[derive(Default)]
struct Frame {
    bracket: char,
    /// Whether the bracket directly follows a word or another bracket.
    touches: bool,
    items: Vec<Item>,
    /// Where the statement starts.
    line: u64,
    /// Whether a statement has ended in it, so that it is a block and no value.
    is_block: bool,
    /// Whether the statement is the condition of an `if`.
    is_condition: bool,
    has_rows: bool,
}

#[derive(Default)]
pub struct Scanner {
    game: Game,
    cases: Cases,
    frame: Frame,
    outer_frames: Vec<Frame>,
    variables: HashMap<String, Item>,
    block: labels::LabelBlock,
    line: u64,
    is_comment: bool,
    starts_with_dash: bool,
    /// Whether a table's columns have been named in that order.
    hand_comes_first: bool,
    /// The answer that the latest `if` states if its branch is a failure, with its line.
    unless_it_fails: Option<(CaseId, Expected, u64)>,
    /// Whether a line has ended, and the next token is still to show if its statement has.
    at_line_start: bool,
    /// Whether the line stands among records, where whatever is named as a board must be one.
    pub is_among_records: bool,
}

/// The cases of one piece of text, all said to be on one line.
pub fn scan_all(game: Game, number: u64, text: &str) -> Vec<Record> {
    let (mut scanner, mut records) = (Scanner::new(game), Vec::new());
    text.lines().for_each(|line| scanner.scan(number, line));
    scanner.finish(&mut records);
    records
}

/// Whether a line belongs to a problem page's example, or names its fields.
pub fn is_labelled(game: Game, line: &str) -> bool {
    let (mut is_labelled, mut is_first, mut has_role) = (false, true, false);
    tokens::split(line, &mut |token| match token {
        Token::Word(name) | Token::Text(name) => {
            is_labelled |= std::mem::take(&mut is_first) && HEADINGS.contains(&&*plain_name(name));
            has_role = game.role(name).is_some();
        }
        other => {
            is_labelled |= std::mem::take(&mut has_role) && matches!(other, Token::Mark(':' | '='))
        }
    });
    is_labelled
}

impl Scanner {
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    pub fn has_position(&self) -> bool {
        self.cases.has_position()
    }

    /// Whether the next line goes on with a label or a list.
    pub fn awaits_value(&self) -> bool {
        let has_label = match &self.frame.items[..] {
            [.., Item::Word(name), Item::Mark(':')] => role_of(self.game, name).is_some(),
            items => items.last().is_some_and(|it| it.is_mark("=")),
        };
        has_label || self.frame.bracket == '[' && !self.frame.is_block || self.block.awaits_hand()
    }

    /// Adds the records that nothing more can be tied to.
    pub fn take(&mut self, records: &mut impl Extend<Record>) {
        self.cases.take(false, records);
    }

    pub fn finish(&mut self, records: &mut impl Extend<Record>) {
        if self.at_line_start {
            while !self.outer_frames.is_empty() {
                self.close();
            }
            self.end_statement();
            self.drop_lone_board();
            self.cases.take(true, records);
            *self = Self::new(self.game);
        }
    }

    pub fn scan(&mut self, number: u64, line: &str) {
        (self.line, self.is_comment) = (number, is_comment(line.trim_start()));
        self.starts_with_dash = line.trim_start().starts_with("- ");
        match self.plain_record(line) {
            Some(asked) => {
                self.end_statement();
                self.cases.add(Record::new(number, Ok(asked)), false);
            }
            None if line.trim_start().starts_with("```") && !line.contains([':', '=']) => {}
            None => tokens::split(line, &mut |token| self.read_token(token)),
        }
        self.end_line();
    }

    /// The position of a line that is a plain record and nothing else.
    fn plain_record(&self, line: &str) -> Option<super::Asked> {
        let is_bare = !line.contains(['"', '\'', '(', '[', '{', ':', '=']) && !self.awaits_value();
        is_bare.then(|| plain::unmistakable(self.game, line))?
    }

    fn end_line(&mut self) {
        // A heading needs no colon.
        if let [Item::Word(heading)] | [Item::Word(_), Item::Word(heading)] = &self.frame.items[..]
            && role_of(self.game, heading).is_some()
            && self.frame.items[0].word().is_some_and(|it| !it.starts_with(char::is_lowercase))
        {
            self.frame.items.push(Item::Mark(':'));
        }
        self.at_line_start = true;
        // With nothing open that the next line could go on with, a reader of a pipe need not wait.
        if matches!(self.frame.items.last(), Some(Item::Text(_) | Item::Number(_) | Item::Truth(_)))
            && self.outer_frames.is_empty()
        {
            self.end_statement();
        }
    }

    fn read_token(&mut self, token: Token<'_>) {
        if token == Token::LineEnd {
            // Lines within a line share its number, but not its stray answer.
            self.block.stray.iter_mut().for_each(|it| it.2 = self.line.saturating_sub(1));
            return self.end_line();
        }
        if std::mem::take(&mut self.at_line_start) && !self.goes_on_with(token)
            || self.frame.items.len() > MOST_ITEMS
        {
            self.end_statement();
        }
        if self.frame.items.is_empty() {
            self.frame.line = self.line;
        }
        let starts_block = || self.frame.items.first().is_some_and(|it| it.is_word(&KEYWORDS));
        match token {
            Token::Word(word) => self.read_word(word),
            Token::Text(text) => {
                self.read_word_of_branch(text);
                self.frame.items.push(Item::Text(text.into()));
            }
            // Go's `if got := ..; got != 2` has its condition after the semicolon.
            Token::Mark(';')
                if self.frame.is_condition && self.frame.items.iter().any(|it| it.is_mark("=")) =>
            {
                self.end_statement();
                self.frame.is_condition = true;
            }
            Token::Mark(';') => self.end_statement(),
            Token::Mark(':') if starts_block() => self.end_statement(),
            // As in `() => ..`.
            Token::Mark('→') if self.frame.items.last() == Some(&Item::List(Vec::new())) => {
                self.end_statement()
            }
            Token::Mark('±') => {
                self.drop_lone_board();
                self.frame.items.extend([Item::Mark('='), Item::Unknown]);
            }
            Token::Mark(mark) => self.frame.items.push(Item::Mark(mark)),
            Token::Open { bracket, touches } => self.open(bracket, touches),
            Token::Close(bracket) => {
                // No bracket within a string or a remark closes one outside it.
                let frames = std::iter::once(&self.frame).chain(self.outer_frames.iter().rev());
                let is_wall = |it: &Frame| "\"#".contains(it.bracket) && !"\"#".contains(bracket);
                let depth =
                    frames.take_while(|it| !is_wall(it)).position(|it| it.bracket == bracket);
                depth.into_iter().for_each(|depth| (0..=depth).for_each(|_| self.close()));
            }
            Token::LineEnd => {}
        }
    }

    /// Whether the statement goes on in a line that starts with this token.
    fn goes_on_with(&self, token: Token<'_>) -> bool {
        let is_open_ended = match &self.frame.items[..] {
            [] | [.., Item::Word(_) | Item::Text(_), Item::Mark(':' | '=')] => true,
            [.., last] => last.is_mark(",≡.") && !self.outer_frames.is_empty(),
        };
        // After a label comes its value, and not the next label.
        let is_label = matches!(token, Token::Word(word) if matches!(role_of(self.game, word), Some(Role::Input | Role::Expected(_))));
        is_open_ended && !(is_label && self.outer_frames.is_empty())
            || matches!(token, Token::Close(_) | Token::Mark('.' | ','))
    }

    fn read_word(&mut self, word: &str) {
        if NEW_SCOPES.contains(&word) && self.frame.bracket != '"' && self.frame.items.len() < 3 {
            self.variables.clear();
        }
        self.frame.is_condition |= word == "if" && self.frame.items.is_empty();
        self.cases.knows_method |= calls::method_in(word).is_some();
        self.read_word_of_branch(word);
        let item = match (word, self.frame.items.last()) {
            // Kotlin's pairs.
            ("to", Some(Item::Text(_))) if self.game.has_hand() && self.frame.bracket == '(' => {
                Item::Mark(',')
            }
            ("to", Some(Item::Text(_) | Item::Row(_))) if self.frame.bracket == '(' => {
                Item::Mark('→')
            }
            _ => Item::of_word(word),
        };
        // As in `expected 2`. In a sentence, `output -1` is an instruction.
        let is_label = |it: &Item| it.is_word(&["expected", "Expected", "Output"]);
        if item.answer(self.game).is_some() && self.frame.items.last().is_some_and(is_label) {
            self.frame.items.push(Item::Mark(':'));
        }
        self.frame.items.push(item);
    }

    fn open(&mut self, bracket: char, touches: bool) {
        let starts_block = match self.frame.items.last() {
            Some(Item::Word(_)) => !touches || self.frame.is_condition,
            Some(Item::Mark(_) | Item::List(_)) | None => false,
            Some(_) => true,
        };
        if bracket == '{' && starts_block {
            self.end_statement();
        }
        if self.outer_frames.len() == MOST_DEPTH {
            self.outer_frames.remove(1);
        }
        let frame = Frame { bracket, touches, line: self.line, ..Frame::default() };
        self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
    }

    fn close(&mut self) {
        if self.frame.is_block {
            self.end_statement();
        }
        let Some(outer) = self.outer_frames.pop() else { return };
        let frame = std::mem::replace(&mut self.frame, outer);
        if frame.is_block && frame.bracket == '{' {
            self.variables.clear();
        }
        self.reduce(frame);
    }

    fn end_statement(&mut self) {
        if !self.frame.items.is_empty() {
            let mut items = std::mem::take(&mut self.frame.items);
            self.read_statement(&items, self.frame.line);
            items.clear();
            self.frame.is_condition = false;
            (self.frame.items, self.frame.is_block) = (items, true);
        }
    }
}
