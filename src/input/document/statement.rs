//! A line of a page or a statement of code, and what its words say about it as a whole.

use super::tokens::{Token, is_mark};

const METHODS: [&str; 3] = ["findminstep", "canwin", "generatepossiblenextmoves"];

/// Parts of the names of test libraries' checks, as [`plain_name`] gives them.
const NEGATED_CHECKS: [&str; 11] = [
    "notin",
    "assertnot",
    "noteq",
    "notsame",
    "notbe",
    "notok",
    "isnot",
    "shouldnot",
    "mustnot",
    "notstrict",
    "notdeep",
];
const ORDERED_CHECKS: [&str; 11] = [
    "greater",
    "lessthan",
    "assertless",
    "lessorequal",
    "least",
    "atmost",
    "within",
    "oneof",
    "above",
    "below",
    "between",
];
const OTHER_CHECKS: [&str; 8] =
    ["null", "none", "nil", "defined", "throw", "raises", "instance", "typeof"];

const CHECKS: [&str; 4] = ["assert", "expect", "check", "require"];

/// A name without the differences of style between languages.
pub fn plain_name(word: &str) -> String {
    word.chars().filter(|&it| it != '_').take(40).map(|it| it.to_ascii_lowercase()).collect()
}

/// Whether this is the method that one of the three problems asks for.
pub fn is_solution(token: &Token<'_>) -> bool {
    matches!(token, Token::Word(word) if word.len() > 5 && METHODS.contains(&&*plain_name(word)))
}

pub struct Statement<'a> {
    pub tokens: &'a [Token<'a>],
    /// Its tokens up to any comment after them, and the plain names among those.
    code: &'a [Token<'a>],
    names: Vec<String>,
    pub asserts: bool,
    pub calls_solution: bool,
    /// Whether a value in it is what the test wants the answer not to be, or only a bound for it.
    /// Only equality states an answer.
    pub denies_its_value: bool,
}

impl<'a> Statement<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        let words = tokens.iter().filter(|it| matches!(it, Token::Word(_)));
        let names: Vec<_> = words.filter_map(|it| it.text().map(plain_name)).collect();
        let calls_solution = names.iter().any(|it| METHODS.contains(&&**it));
        let asserts = names.iter().any(|it| {
            it.contains("assert")
                || it.starts_with("expect") && !it.starts_with("expected")
                || it.ends_with("equal")
                || calls_solution
                    && ["require", "refute", "should"].iter().any(|p| it.starts_with(p))
        });
        let start = tokens.iter().position(|it| it.text().is_some()).unwrap_or(0);
        let starts_comment = |&at: &usize| {
            is_mark(tokens.get(at), "#") || tokens[at..].starts_with(&[Token::Mark('/'); 2])
        };
        let code = &tokens[..(start..tokens.len()).find(starts_comment).unwrap_or(tokens.len())];
        let mut names = names;
        names.truncate(code.iter().filter(|it| matches!(it, Token::Word(_))).count());
        names.retain(|it| !it.starts_with("test"));
        let mut line =
            Self { tokens, code, names, asserts, calls_solution, denies_its_value: false };
        line.denies_its_value = line.is_denial();
        line
    }

    /// Whether a token is in the comment after an assertion, which has said all that it tests.
    pub fn is_remark(&self, at: usize) -> bool {
        self.asserts && at >= self.code.len()
    }

    /// The token so many places after, or before, the one at `at`.
    pub fn near(&self, at: usize, places: isize) -> Option<&'a Token<'a>> {
        self.tokens.get(at.checked_add_signed(places)?)
    }

    pub fn mark_near(&self, at: usize, places: isize, marks: &str) -> bool {
        is_mark(self.near(at, places), marks)
    }

    /// The plain name of the word there, or nothing.
    pub fn name_near(&self, at: usize, places: isize) -> String {
        match self.near(at, places) {
            Some(Token::Word(word)) => plain_name(word),
            _ => String::new(),
        }
    }

    /// Whether this is an assertion that goes on in the next line.
    pub fn is_unfinished(&self) -> bool {
        let count = |mark| self.tokens.iter().filter(|&&it| it == Token::Mark(mark)).count();
        self.asserts && count('(') > count(')') && is_mark(self.tokens.last(), "(,)[]")
    }

    fn has_name(&self, part: &str) -> bool {
        self.names.iter().any(|it| it.contains(part))
    }

    fn has_marks(&self, marks: [char; 2]) -> bool {
        self.code.windows(2).any(|it| it == marks.map(Token::Mark))
    }

    /// The words and marks that turn a test round.
    fn negations(&self) -> usize {
        let negates = |&at: &usize| {
            let (name, before) = (self.name_near(at, 0), self.name_near(at, -1));
            // This leaves out a `not` in a message.
            let starts_a_term = self.mark_near(at, -1, "(!.),")
                || matches!(&*before, "assert" | "if")
                || before == "is" && at + 2 >= self.code.len();
            let is_bang = self.mark_near(at, 0, "!") && !self.mark_near(at, 1, "=");
            let is_a_check = |end| {
                name.strip_suffix(end).is_some_and(|it| {
                    it.is_empty() || CHECKS.iter().any(|check| it.ends_with(check))
                })
            };
            (is_bang || name == "not") && starts_a_term
                || ["ne", "neq"].into_iter().any(is_a_check)
                || ["isnt", "tonot", "notto"].contains(&&*name)
                || name.starts_with("refute")
                || !name.starts_with("test") && NEGATED_CHECKS.iter().any(|it| name.contains(it))
        };
        (0..self.code.len()).filter(negates).count()
    }

    /// Whether it compares by `<`, `>` or a word for them.
    fn is_ordered(&self) -> bool {
        let is_number = |at, places| {
            self.near(at, places)
                .and_then(|it| it.text())
                .is_some_and(|it| it.parse::<i32>().is_ok())
        };
        let is_sign = |at| {
            // Neither an arrow, as in `=> 2`, nor a stream's `<<`.
            self.name_near(at, 0) == "in" && self.mark_near(at, -1, ")")
                || self.mark_near(at, 0, "<>")
                    && !self.mark_near(at, -1, "=<>")
                    && !self.mark_near(at, 1, "<>")
                    && self.name_near(at, -1) != "-"
                    && (is_number(at, -1)
                        || is_number(at, 1)
                        || self.mark_near(at, 1, "=") && is_number(at, 2))
        };
        let is_short = |name: &String| {
            let end = CHECKS.iter().find_map(|it| name.rsplit_once(it)).map_or(&**name, |it| it.1);
            ["gt", "ge", "lt", "le", "most"].contains(&end) || end == "in" && name != "in"
        };
        (0..self.code.len()).any(is_sign)
            || self.names.iter().any(is_short)
            || ORDERED_CHECKS.iter().any(|it| self.has_name(it))
    }

    fn is_denial(&self) -> bool {
        let differs = self.has_marks(['!', '=']) || self.has_marks(['~', '=']);
        // A formatter may wrap a chain of calls before its check.
        let is_test = self.asserts || self.calls_solution || self.mark_near(0, 0, ".");
        if self.tokens.first() == Some(&Token::Word("if")) {
            // The branch is the failure, as in `if got != 2 { t.Error(..) }`.
            return is_test && (!differs || self.negations() > 0 || self.is_ordered());
        }
        let is_false = self
            .names
            .iter()
            .any(|it| it.contains("fals") && (it != "false" || self.has_name("findminstep")));
        is_test
            && (differs || self.negations() > 0 || self.is_ordered() || is_false && self.compares())
    }

    fn compares(&self) -> bool {
        self.has_name("eq") || self.has_marks(['=', '=']) || self.has_marks(['!', '='])
    }

    /// What `assertFalse(canWin(..))` and the like say, with no value to compare.
    pub fn implied_win(&self) -> Option<bool> {
        let is_of_a_variable = (self.has_name("true") || self.has_name("false"))
            && matches!(
                self.tokens,
                [.., Token::Mark('('), Token::Word(_), Token::Mark(')')]
                    | [.., Token::Mark('('), Token::Word(_), Token::Mark(')'), _]
            );
        // As in `assertNotNull(..)` and `.not.toThrow()`, which are not about truth.
        let is_other = OTHER_CHECKS.iter().any(|it| self.has_name(it));
        let is_plain = !self.compares() && !self.is_ordered() && !is_other;
        let turns = self.negations() + usize::from(self.has_name("fals"));
        (is_plain && turns <= 1 && (self.has_name("canwin") || is_of_a_variable))
            .then_some(turns == 0)
    }
}

/// Cuts a line at its semicolons. A comment stays with what it follows, and an `if` stays whole.
pub fn split<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = Statement<'a>> {
    let is_whole = tokens.first() == Some(&Token::Word("if"));
    let joins = move |last: &Token<'_>, next: &Token<'_>| {
        is_whole || *last != Token::Mark(';') || is_mark(Some(next), "/#}")
    };
    tokens.chunk_by(joins).map(Statement::new)
}
