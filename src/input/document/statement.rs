//! A line of a page or a statement of code, and what its words say about it as a whole.

use super::tokens::{Token, is_mark};

const METHODS: [&str; 3] = ["findminstep", "canwin", "generatepossiblenextmoves"];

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
    names: Vec<String>,
    pub asserts: bool,
    pub calls_solution: bool,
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
        Self { tokens, names, asserts, calls_solution }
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

    /// What `assertFalse(canWin(..))` and the like say, with no value to compare.
    pub fn implied_win(&self) -> Option<bool> {
        let has = |part: &str| self.names.iter().any(|it| it.contains(part));
        let is_bare = !has("eq") && !self.tokens.windows(2).any(|it| it == [Token::Mark('='); 2]);
        let is_negated = has("false")
            || has("refute")
            || self.names.iter().any(|it| it == "not")
            || self.tokens.windows(2).any(|it| it == [Token::Mark('('), Token::Mark('!')]);
        let is_of_a_variable = (has("true") || has("false"))
            && matches!(
                self.tokens,
                [.., Token::Mark('('), Token::Word(_), Token::Mark(')')]
                    | [.., Token::Mark('('), Token::Word(_), Token::Mark(')'), _]
            );
        (is_bare && (has("canwin") || is_of_a_variable)).then_some(!is_negated)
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
