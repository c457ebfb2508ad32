//! Finds expected answers: under a label, beside a position, or in an assertion.

use super::cases::{ASSERTED, BESIDE, PARTS};
use super::statement::{Statement, plain_name};
use super::tokens::Token;
use super::{Label, Scanner};
use crate::flip;
use crate::input::field::{Field, Role};
use crate::input::record::BadRecord;
use crate::input::text::MOST_RECORD_BYTES;
use crate::query::expected::Expected;

/// The boards so far of a list that answers problem 293.
pub struct List {
    boards: Vec<flip::Board>,
    bytes: usize,
    closer: char,
    /// Whether the test wants any list but this one.
    is_denied: bool,
}

impl Scanner {
    /// Says whether the text is an answer.
    pub(super) fn read_answer(&mut self, line: &Statement<'_>, at: usize, text: &str) -> bool {
        let answer = match self.label {
            Some(Label { role: Role::Expected(rank @ ..BESIDE), is_heading }) => {
                // What stands alone under a page's label is the answer, even if it is a bad one.
                let is_alone = is_heading && rank <= 1 && at <= 2 && at + 1 == line.tokens.len();
                let answer = self.game.expected(&Field::whole(text)).transpose();
                answer.filter(|it| it.is_ok() || is_alone && !self.game.resembles(text))
            }
            Some(Label { role: Role::Expected(_), .. }) => self.literal(text).map(Ok),
            _ if !self.beside && !line.asserts || line.denies_its_value || line.is_remark(at) => {
                None
            }
            _ => self
                .literal(text)
                .filter(|_| !self.game.has_hand() || is_bare_number(line, at))
                .map(Ok),
        };
        answer
            .map(|it| self.add_answer(it.map_err(|bad| BadRecord { column: None, ..bad })))
            .is_some()
    }

    /// Reads Flip's `steps: 3` or `, grundy = 2`. A solution's own `steps = 0` is neither.
    pub(super) fn read_named_number(&mut self, line: &Statement<'_>, at: usize, name: &str) {
        let is_member = line.mark_near(at, 1, ":")
            || line.mark_near(at, 1, "=") && line.mark_near(at, -1, ",(");
        let number = line.near(at, 2).and_then(|it| it.text()?.parse().ok()).filter(|_| is_member);
        if let Some(answer) = self.game.number_named(name).zip(number).map(|(kind, it)| kind(it)) {
            let rank = PARTS.end - 1 - u8::from(matches!(answer, Expected::Grundy(_)));
            self.cases.add_answer((rank, Ok(answer)), self.in_next_case, false);
        }
    }

    /// An answer as code writes it.
    pub(super) fn literal(&self, text: &str) -> Option<Expected> {
        if self.game.has_hand() {
            let steps = text.replace(['\u{2212}', '\u{2013}'], "-").parse().ok();
            return steps.filter(|it| (-1..=20).contains(it)).map(Expected::Steps);
        }
        match &*plain_name(text) {
            "nil" | "isempty" | "beempty" | "emptylist" => Some(Expected::NextBoards(Vec::new())),
            word => word.parse().ok().map(Expected::Win),
        }
    }

    fn add_answer(&mut self, answer: Result<Expected, BadRecord>) {
        match self.label.take() {
            Some(Label { role: Role::Expected(rank), is_heading }) => {
                self.cases.add_answer((rank, answer), self.in_next_case, is_heading);
            }
            _ if self.beside => self.cases.add_answer((BESIDE, answer), false, false),
            _ => return self.asserted = self.asserted.take().or(answer.ok()),
        }
        self.beside = false;
    }

    /// An assertion's value comes before or after its position, or the position came earlier.
    pub(super) fn end_assertion(&mut self, line: &Statement<'_>) {
        let implied = || line.implied_win().filter(|_| !self.game.has_hand()).map(Expected::Win);
        let stated = self.asserted.take();
        if line.asserts && line.denies_its_value {
            self.cases.retract_answers();
        }
        if let Some(answer) = line.asserts.then(|| stated.or_else(implied)).flatten() {
            self.cases.add_answer((ASSERTED, Ok(answer)), false, false);
        }
    }

    /// Says whether the mark opens a list of boards where an answer is due.
    pub(super) fn open_list(&mut self, line: &Statement<'_>, at: usize, mark: char) -> bool {
        let name = line.name_near(at, -1);
        let closer = match mark {
            '[' => ']',
            '{' => '}',
            '(' if name.ends_with("of")
                || name == "aslist"
                || name.contains("exactly")
                || name.ends_with("anyorder") =>
            {
                ')'
            }
            _ => return false,
        };
        let is_labelled = matches!(self.label, Some(Label { role: Role::Expected(_), .. }));
        let is_next_row = self.row_has_ended && (at == 0 || line.mark_near(at, -1, ","));
        let is_due = is_labelled || line.asserts || self.beside && !is_next_row;
        let is_denied = !is_labelled && line.denies_its_value;
        // As in `[]string{..}` and `String[] boards`.
        let is_type = line.mark_near(at, 1, "]")
            && (line.mark_near(at, 2, "{[")
                || !line.name_near(at, 2).is_empty() && !line.calls_solution
                || line.mark_near(at, 3, "{"));
        let holds_boards = match line.near(at, 1) {
            Some(Token::Quoted(text)) => self.game.resembles(text),
            Some(&next) => next == Token::Mark(closer) && !is_type,
            None => mark != '{' || is_labelled,
        };
        let opens = !self.game.has_hand() && is_due && holds_boards;
        self.list = opens.then(|| List { boards: Vec::new(), bytes: 0, closer, is_denied });
        opens
    }

    pub(super) fn extend_list(&mut self, mut list: List, token: Token<'_>) {
        match (token, token.text().map(str::parse)) {
            (Token::Mark(mark), _) if mark == list.closer && list.is_denied => return,
            (Token::Mark(mark), _) if mark == list.closer => {
                return self.add_answer(Ok(Expected::NextBoards(list.boards)));
            }
            (_, Some(Ok(board))) => list.boards.push(board),
            (Token::Quoted(_), _) => return,
            _ => {}
        }
        list.bytes += 1 + token.text().map_or(0, str::len);
        self.list = (list.bytes <= MOST_RECORD_BYTES).then_some(list);
    }
}

/// Whether a number is a value of its own, and not an id, an index or part of a sentence.
fn is_bare_number(line: &Statement<'_>, at: usize) -> bool {
    let is_named = line.mark_near(at, -1, ":=")
        && line.near(at, -2).is_some_and(|it| it.text().is_some())
        || ["example", "case", "test"].contains(&&*line.name_near(at, -1));
    let is_item = at == 0 && line.mark_near(at, 1, ")") && line.tokens.len() > 3;
    let ends = line.near(at, 1).is_none()
        || line.mark_near(at, 1, ",;)]}{/#|=")
        || at > 0 && line.mark_near(at, 1, ".") && line.near(at, 2).is_none();
    ends && !is_named && !is_item && !line.mark_near(at, -1, "[.")
}
