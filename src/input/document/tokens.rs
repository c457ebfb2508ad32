//! Cuts a line of a page or of code into words, marks and short quoted strings.

use crate::input::field::QUOTES;
use std::borrow::Cow;

const ESCAPES: [(&str, &str); 7] = [
    ("\\n", "\n"),
    ("\\r", ""),
    ("\\t", " "),
    ("\\u003c", "<"),
    ("\\u003e", ">"),
    ("\\u0026", "&"),
    ("\\", ""),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A string with no punctuation in it. Longer strings are read as the words that they hold.
    Quoted(&'a str),
    /// A name, a number, or a run of pluses and minuses.
    Word(&'a str),
    Mark(char),
}

impl<'a> Token<'a> {
    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Quoted(text) | Self::Word(text) => Some(text),
            Self::Mark(_) => None,
        }
    }
}

/// Whether there is a token, and it is one of these marks.
pub fn is_mark(token: Option<&Token<'_>>, marks: &str) -> bool {
    matches!(token, Some(&Token::Mark(mark)) if marks.contains(mark))
}

/// The text that a reader would see, without HTML or a string's escapes. It may have several lines.
pub fn visible(line: &str) -> String {
    let mut unescaped = Cow::from(line);
    for (escape, meaning) in if line.contains('\\') { &ESCAPES[..] } else { &[] } {
        unescaped = unescaped.replace(escape, meaning).into();
    }
    // A cell of CSV doubles the quotes in it.
    if line
        .split("\"\"")
        .skip(1)
        .any(|it| it.starts_with(|it: char| it.is_ascii_uppercase() || it == '+'))
    {
        unescaped = unescaped.replace("\"\"", "\"").into();
    }
    let mut pieces = unescaped.split('<');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let is_tag = piece.trim_start_matches('/').starts_with(|it: char| it.is_ascii_alphabetic());
        match piece.split_once('>').filter(|_| is_tag) {
            Some((tag, rest)) => {
                let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or("");
                let breaks = ["br", "p", "div", "pre", "li", "tr"].contains(&name);
                text.extend([if breaks { "\n" } else { "" }, rest]);
            }
            None => text.extend(["<", piece]),
        }
    }
    html_escape::decode_html_entities(&text).replace('：', ":").replace('，', ",")
}

fn is_cell(character: char) -> bool {
    "+-\u{2212}\u{2013}\u{2014}".contains(character)
}

/// The bytes of the word that starts `rest`.
fn word_length(rest: &str) -> usize {
    let cells = rest.find(|it| !is_cell(it)).unwrap_or(rest.len());
    let is_number = rest[cells..].starts_with(|it: char| it.is_ascii_digit());
    let in_word = |it: char| it.is_alphanumeric() || it == '_';
    let letters = rest[cells..].find(|it| !in_word(it)).unwrap_or(rest.len() - cells);
    if cells > 0 && !is_number { cells } else { cells + letters }
}

/// The string that the quote at the start of `rest` opens, and the text after it. Quotes are not
/// paired any further than this, so that apostrophes and strings within strings do no harm.
fn quoted(rest: &str) -> Option<(&str, &str)> {
    let inside = rest.strip_prefix(QUOTES)?;
    let (text, after) =
        inside.split_at(inside.find(|it| QUOTES.contains(&it) || "=:,;()[]{}.".contains(it))?);
    let is_single = |quote: &str| quote.starts_with(['\'', '‘', '’']);
    let is_pair =
        is_single(rest) == is_single(after) && rest.starts_with('`') == after.starts_with('`');
    let after = after.strip_prefix(QUOTES).filter(|_| is_pair)?;
    // C++ writes a string as `"RR"s`.
    let after = after.strip_prefix('s').filter(|it| it.starts_with([',', ')'])).unwrap_or(after);
    let runs_on =
        after.starts_with(|it: char| it.is_ascii_alphanumeric() || text.is_empty() && is_cell(it));
    let is_fence = text.is_empty() && rest.starts_with('`');
    (!runs_on && !is_fence).then_some((text, after))
}

pub fn split(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let follows_word =
            line[..line.len() - rest.len()].ends_with(|it: char| it.is_ascii_alphanumeric());
        if let Some((text, after)) = quoted(rest).filter(|_| !follows_word) {
            tokens.push(Token::Quoted(text));
            rest = after;
        } else if let length @ 1.. = word_length(rest) {
            tokens.push(Token::Word(&rest[..length]));
            rest = &rest[length..];
        } else {
            let is_macro = follows_word && rest.starts_with("!(");
            let is_noise =
                is_macro || first.is_whitespace() || first == '*' || QUOTES.contains(&first);
            tokens.extend((!is_noise).then_some(Token::Mark(first)));
            rest = &rest[first.len_utf8()..];
        }
    }
    tokens
}
