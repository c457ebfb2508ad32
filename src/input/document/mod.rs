//! Finds test cases in pages, code and whatever else holds them among other text.
//!
//! It looks for a quoted board, its hand, and the answer. A string counts where a name or a label
//! introduces it, or where it stands as a value does in code, and not in the middle of a sentence.

mod cases;
mod tokens;

use super::field::{Field, Role};
use super::record::{BadRecord, Record};
use super::text::MOST_RECORD_BYTES;
use super::{Game, plain};
use crate::flip;
use crate::question::Expected;
use cases::{BESIDE, Cases, Evidence, IMPLIED};
use tokens::{Token, is_mark};

/// A name whose value is still to come.
#[derive(Clone, Copy)]
struct Label {
    role: Role,
    /// Whether it is a page's, and not a variable that is assigned to.
    is_heading: bool,
}

/// A list of boards that answers problem 293.
struct List {
    boards: Vec<flip::Board>,
    bytes: usize,
    closer: char,
    rank: u8,
    is_early: bool,
}

pub struct Scanner {
    game: Game,
    cases: Cases,
    label: Option<Label>,
    list: Option<List>,
    /// Whether the text is that of an input, where values need no quotes.
    in_input: bool,
    /// Whether the line stands among records, where whatever is named as a board must be one.
    is_record: bool,
    /// Whether nothing but the glue of code has come since the last position.
    adjoining: bool,
    /// Whether a new object has opened since then.
    in_next_object: bool,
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
    let first = tokens.iter().find_map(|token| token.text()).unwrap_or("").to_ascii_lowercase();
    ["example", "explanation", "constraints", "case"].contains(&&*first)
        || tokens.windows(2).any(|it| {
            it[0].text().and_then(|name| game.role(name)).is_some() && is_mark(it.get(1), ":=")
        })
}

/// What is known of a whole line while its tokens are read.
struct Line<'a> {
    number: u64,
    tokens: &'a [Token<'a>],
    last_board: Option<usize>,
    asserts: bool,
    calls_solution: bool,
}

impl Scanner {
    pub fn new(game: Game) -> Self {
        let (cases, label, list, in_input, adjoining, in_next_object) = Default::default();
        Self { game, is_record: false, cases, label, list, in_input, adjoining, in_next_object }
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
            let tokens = tokens::split(line);
            self.cases.lines += u64::from(!tokens.is_empty());
            let whole = plain::unmistakable(self.game, line)
                .filter(|_| self.list.is_none() && self.label.is_none());
            let is_list =
                !self.game.has_hand() && self.adjoining && line.trim_start().starts_with('[');
            match whole.filter(|_| !is_list) {
                Some(asked) => {
                    self.cases.open(Record::new(number, Ok(asked)), Evidence::Fair);
                    (self.adjoining, self.in_next_object) = (!line.contains([']', '}']), false);
                }
                None if !tokens.is_empty() => self.scan_tokens(number, &tokens),
                None => {}
            }
        }
    }

    fn scan_tokens(&mut self, number: u64, tokens: &[Token<'_>]) {
        let words: Vec<String> = tokens
            .iter()
            .filter_map(|it| Some(it.text()?.replace('_', "").to_ascii_lowercase()))
            .collect();
        let has =
            |parts: &[&str]| words.iter().any(|word| parts.iter().any(|part| word.contains(part)));
        let is_board =
            |it: &Token<'_>| matches!(it, Token::Quoted(text) if self.game.resembles(text));
        let line = Line {
            number,
            tokens,
            last_board: tokens.iter().rposition(is_board),
            asserts: has(&["assert", "expecteq", "expecttrue", "expectfalse", "equal"]),
            calls_solution: has(&["findminstep", "canwin", "generatepossiblenextmoves"]),
        };
        let is_next_line = self.cases.lines_since_a_find() == 1 && !self.cases.awaits_hand();
        if let Some(answer) =
            self.whole_line_answer(&line).filter(|_| is_next_line && self.label.is_none())
        {
            return self.cases.add_answer((BESIDE, Ok(answer)), false, false);
        }
        let opens_list = is_mark(tokens.first(), "[");
        self.adjoining = is_next_line
            && (self.adjoining && opens_list || line.asserts && line.last_board.is_none());
        if let (Game::Flip, true, false) =
            (self.game, line.asserts, tokens.contains(&Token::Mark('=')))
        {
            let stated = has(&["asserttrue", "assertfalse", "expecttrue", "expectfalse"]);
            let negated = has(&["assertfalse", "expectfalse"]) || words.contains(&"not".into());
            let negated =
                negated || tokens.windows(2).any(|it| it == [Token::Mark('('), Token::Mark('!')]);
            if (stated || words.contains(&"assert".into())) && has(&["canwin"]) && !has(&["equal"])
            {
                self.cases.add_answer((IMPLIED, Ok(Expected::Win(!negated))), true, false);
            }
        }
        let mut in_prose = false;
        for (at, &token) in tokens.iter().enumerate() {
            match token {
                _ if self.list.is_some() => self.extend_list(token),
                Token::Mark(mark) => self.read_mark(&line, at, mark),
                Token::Quoted(text) | Token::Word(text) => {
                    self.read_text(&line, at, text, &mut in_prose)
                }
            }
        }
        let ends_in_label = is_mark(tokens.last(), ":=") || tokens.len() == 1;
        self.label = self.label.filter(|_| ends_in_label);
        self.in_input &= self.label.is_some() || self.cases.awaits_hand();
    }

    /// An answer that is alone on its line, or under a label in a language that is not known.
    fn whole_line_answer(&self, line: &Line<'_>) -> Option<Expected> {
        let at = line.tokens.iter().rposition(|it| it.text().is_some())?;
        let is_alone = match &line.tokens[..at] {
            [] => {
                !is_mark(line.tokens.get(1), ".)")
                    || line.tokens.get(1) == Some(&Token::Mark(')')) && !self.game.has_hand()
            }
            [Token::Word(label), .., Token::Mark(':')] => {
                at <= 4
                    && self.game.role(label).is_none()
                    && !label.starts_with(|it: char| it.is_ascii_lowercase())
            }
            [Token::Word(_), Token::Mark('{')] => true,
            marks => {
                marks.iter().all(|it| is_mark(Some(it), "/#=>"))
                    && !is_mark(line.tokens.get(at + 1), ".:")
            }
        };
        self.literal(line.tokens[at].text()?).filter(|_| is_alone)
    }

    /// An answer as code writes it.
    fn literal(&self, text: &str) -> Option<Expected> {
        match self.game.expected(&Field::whole(text)).ok()?? {
            Expected::Steps(-1..=20) | Expected::Win(_)
                if !self.game.has_hand()
                    && !["true", "false"].contains(&&*text.to_ascii_lowercase()) =>
            {
                None
            }
            answer @ Expected::Steps(-1..=20) => Some(answer),
            answer @ Expected::Win(_) if !self.game.has_hand() => Some(answer),
            _ => None,
        }
    }

    fn read_mark(&mut self, line: &Line<'_>, at: usize, mark: char) {
        let (before, next) = (at.checked_sub(1).map(|it| line.tokens[it]), line.tokens.get(at + 1));
        let names_list =
            matches!(before, Some(Token::Word("of" | "asList" | "listOf" | "listOf<String>")));
        let is_type = mark == '['
            && is_mark(next, "]")
            && line.tokens.get(at + 2).is_some_and(|it| !is_mark(Some(it), ",;)]}."));
        let rank = match self.label {
            Some(Label { role: Role::Expected(rank), .. }) => Some(rank),
            _ => (self.adjoining || line.asserts && line.calls_solution && names_list)
                .then_some(BESIDE),
        };
        let closer = "[]{}()"
            .chars()
            .skip_while(|&it| it != mark)
            .nth(1)
            .filter(|_| "[{".contains(mark) || mark == '(' && names_list);
        let holds_strings = matches!(next, None | Some(Token::Quoted(_)))
            && (next.is_some() || mark == '[')
            || is_mark(next, "]})");
        match (rank, closer) {
            (Some(rank), Some(closer)) if self.game == Game::Flip && holds_strings && !is_type => {
                let is_early = self.in_next_object || self.label.is_none() && !self.adjoining;
                self.list = Some(List { boards: Vec::new(), bytes: 0, closer, rank, is_early });
            }
            _ if mark == '{' => self.in_next_object |= self.label.is_none() && !self.adjoining,
            _ if mark == ';' && !is_mark(next, "/") => (self.adjoining, self.label) = (false, None),
            // The end of a row of a table of Flip boards: a bracket after it opens the next row.
            _ if "]}".contains(mark) && before != Some(Token::Mark('[')) => {
                self.adjoining &=
                    line.last_board.is_none_or(|last| last < at) && line.tokens.len() > at + 2;
            }
            _ => {}
        }
    }

    fn extend_list(&mut self, token: Token<'_>) {
        let Some(mut list) = self.list.take() else { return };
        match (token, token.text().map(str::parse)) {
            (Token::Mark(mark), _) if mark == list.closer => {
                (self.label, self.adjoining) = (None, false);
                let answer = (list.rank, Ok(Expected::NextBoards(list.boards)));
                return self.cases.add_answer(answer, list.is_early, true);
            }
            (_, Some(Ok(board))) => list.boards.push(board),
            (Token::Quoted(_), _) => return,
            _ => {}
        }
        list.bytes += 1 + token.text().map_or(0, str::len);
        self.list = (list.bytes <= MOST_RECORD_BYTES).then_some(list);
    }

    fn read_text(&mut self, line: &Line<'_>, at: usize, text: &str, in_prose: &mut bool) {
        let (tokens, next) = (line.tokens, line.tokens.get(at + 1));
        let assigns = is_mark(next, "=") && !is_mark(tokens.get(at + 2), "=");
        let states = |role| {
            matches!(role, Role::Expected(0))
                && next.and_then(|it| self.literal(it.text()?)).is_some()
        };
        if let Some(role) = self
            .game
            .role(text)
            .filter(|&it| assigns || is_mark(next, ":") || tokens.len() == 1 || states(it))
        {
            self.in_input =
                role == Role::Input || self.in_input && !matches!(role, Role::Expected(_));
            return self.label = Some(Label { role, is_heading: !assigns });
        }
        let is_word = matches!(tokens[at], Token::Word(_));
        if is_word
            && is_mark(next, "({[.:!=")
            && !self.game.resembles(text)
            && self.literal(text).is_none()
        {
            return;
        }
        let label = self.label.take();
        if self.read_answer(line, at, text, label) {
            self.adjoining = false;
        } else if let Some(evidence) = self.evidence(line, at, text, label, in_prose) {
            let is_hand = match label.map(|it| it.role) {
                Some(Role::Board) => false,
                role => {
                    self.game.has_hand() && (role == Some(Role::Hand) || self.cases.awaits_hand())
                }
            };
            // An input may be a whole position in one pair of quotes.
            let is_whole = self.game.has_hand()
                && label.is_some_and(|it| it.role == Role::Input)
                && at + 1 < tokens.len();
            self.adjoining = match text.trim().split_once(' ').filter(|_| is_whole) {
                Some((board, hand)) => {
                    self.cases.add_part(self.game, false, board, evidence, line.number);
                    self.cases.add_part(self.game, true, hand, evidence, line.number)
                }
                None => self.cases.add_part(self.game, is_hand, text, evidence, line.number),
            };
            self.in_input &= !self.adjoining;
            self.in_next_object &= !self.adjoining;
        } else if !["is", "to", "be", "should", "returns", "new", "equals"].contains(&text) {
            self.adjoining = false;
        } else {
            self.label = label;
        }
    }

    /// Says whether the text is an answer.
    fn read_answer(
        &mut self,
        line: &Line<'_>,
        at: usize,
        text: &str,
        label: Option<Label>,
    ) -> bool {
        if let Some(Label { role: Role::Expected(rank), is_heading }) = label {
            let is_whole_line = is_heading && rank <= 1 && at <= 2 && at + 1 == line.tokens.len();
            let answer = self.game.expected(&Field::whole(text)).transpose();
            let answer =
                answer.filter(|it| it.is_ok() || is_whole_line && !self.game.resembles(text));
            let Some(answer) = answer else { return false };
            let answer = (rank, answer.map_err(|bad| BadRecord { column: None, ..bad }));
            self.cases.add_answer(answer, self.in_next_object, is_heading);
            return true;
        }
        // As in `assertEquals(2, solution.findMinStep(..))`, where the call may be on the next line.
        let precedes = line
            .last_board
            .map_or(is_mark(line.tokens.last(), ",") && at + 2 == line.tokens.len(), |last| {
                at < last
            });
        let is_early = line.asserts
            && precedes
            && is_mark(line.tokens.get(at + 1), ",=")
            && (!self.adjoining || line.last_board.is_none());
        let answer = self.literal(text).filter(|_| is_early || self.adjoining);
        answer.map(|answer| self.cases.add_answer((BESIDE, Ok(answer)), is_early, false)).is_some()
    }

    /// How sure it is that the text is a board or a hand, if it can be one.
    fn evidence(
        &self,
        line: &Line<'_>,
        at: usize,
        text: &str,
        label: Option<Label>,
        in_prose: &mut bool,
    ) -> Option<Evidence> {
        let (before, next) = (line.tokens[..at].last(), line.tokens.get(at + 1));
        let is_named = label.is_some_and(|it| matches!(it.role, Role::Board | Role::Hand));
        let (resembles, is_quoted) =
            (self.game.resembles(text), matches!(line.tokens[at], Token::Quoted(_)));
        if is_named && self.is_record {
            return Some(Evidence::Strong);
        }
        if !is_quoted {
            let ends_value = next.is_none_or(|it| {
                is_mark(Some(it), ",;})/")
                    || is_mark(line.tokens.get(at + 2), ":=")
                    || self.in_input
            });
            let is_variable = text.len() == 1
                && !self.in_input
                && text.contains(char::is_lowercase)
                && label.is_some_and(|it| it.role == Role::Board);
            return (resembles && ends_value && !is_variable && (is_named || self.in_input))
                .then_some(Evidence::Fair);
        }
        if self.in_input && (is_named || resembles) {
            return Some(Evidence::Strong);
        }
        if is_named {
            return resembles.then_some(if text.is_empty() {
                Evidence::Weak
            } else {
                Evidence::Fair
            });
        }
        // In a sentence, a string follows or precedes a word, and a list of them goes on over commas.
        let opens =
            before.is_none() || is_mark(before, "([{=>/#") || is_mark(before, ":") && at <= 3;
        let is_method = is_mark(next, ".")
            && matches!(line.tokens.get(at + 2), Some(Token::Word(_)))
            && is_mark(line.tokens.get(at + 3), "(");
        let closes = next.is_none()
            || is_mark(next, ")]},;")
            || is_method
            || matches!(next, Some(Token::Quoted(_)));
        *in_prose = !closes
            || !opens
                && (*in_prose
                    || !is_mark(before, ",") && !matches!(before, Some(Token::Quoted(_))));
        let is_common = if self.game.has_hand() {
            text.len() <= 1
        } else {
            text.len() <= 2 || !text.contains('+')
        };
        let evidence =
            if is_common && !line.calls_solution { Evidence::Weak } else { Evidence::Fair };
        let is_compared =
            is_common && (is_mark(before, "=") || line.tokens[..at].contains(&Token::Word("if")));
        let is_argument = !is_common
            || !line.calls_solution
            || self.cases.awaits_hand()
            || Self::is_called_with(line, at);
        (resembles
            && !*in_prose
            && !is_compared
            && is_argument
            && !text.contains(char::is_lowercase))
        .then_some(evidence)
    }

    /// Whether the string is the first argument of a solution's method, and not a piece of one.
    fn is_called_with(line: &Line<'_>, at: usize) -> bool {
        let is_glue = |it: &&Token<'_>| {
            is_mark(Some(it), "(:") || matches!(it, Token::Word("String" | "string" | "from"))
        };
        let method =
            line.tokens[..at].iter().rev().find(|it| !is_glue(it)).and_then(|it| it.text());
        method.is_some_and(|it| {
            ["findminstep", "canwin", "generatepossiblenextmoves"]
                .contains(&&*it.replace('_', "").to_ascii_lowercase())
        })
    }
}
