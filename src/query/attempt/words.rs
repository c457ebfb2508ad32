//! Text as words and numbers, each with the punctuation around it.

use crate::zuma::Colour;

const COLOUR_NAMES: [&str; 5] = ["red", "yellow", "blue", "green", "white"];

#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// In small letters.
    pub text: &'a str,
    /// All that lies between the word before and this one.
    pub before: &'a str,
    /// All of the text after it.
    pub after: &'a str,
    pub starts_line: bool,
    /// Round ones, as around an aside.
    pub is_in_brackets: bool,
}

pub fn of(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut rest, mut is_in_brackets) = (Vec::new(), text, false);
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (before, from_word) = rest.split_at(start);
        let end = from_word.find(|it: char| !it.is_alphanumeric()).unwrap_or(from_word.len());
        let (text, after) = from_word.split_at(end);
        let last_bracket = before.matches(['(', ')', '\n']).next_back();
        is_in_brackets = last_bracket.map_or(is_in_brackets, |it| it == "(");
        let starts_line = words.is_empty() || before.contains('\n');
        words.push(Word { text, before, after, starts_line, is_in_brackets });
        rest = after;
    }
    words
}

impl Word<'_> {
    pub fn is_among(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.text)
    }

    /// A hyphen right after a word or another hyphen only joins, as in `0-2`.
    pub fn is_negative(&self) -> bool {
        let before_sign = self.before.strip_suffix('-');
        before_sign.is_some_and(|it| !it.ends_with('-') && (self.starts_line || !it.is_empty()))
    }

    /// Whether it is a piece of a decimal or a share.
    pub fn is_fraction(&self) -> bool {
        let decimals =
            self.after.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_numeric));
        decimals || self.before == "." || self.after.starts_with('%')
    }

    /// A whole number from 0 on.
    pub fn number(&self) -> Option<usize> {
        self.text.parse().ok().filter(|_| !self.is_negative() && !self.is_fraction())
    }

    pub fn colour(&self) -> Option<Colour> {
        let is_it = |name: &&str| *name == self.text || name[..1] == *self.text;
        COLOUR_NAMES.iter().position(is_it).map(|at| Colour::ALL[at])
    }

    pub fn starts_clause(&self) -> bool {
        self.starts_line || self.before.contains(['.', ',', ';', ':', '!', '?', '('])
    }
}
