//! Just enough of each language's syntax to tell code from comments and strings.

use super::Language;
use std::ops::Range;

/// A word, a string or a sign.
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many braces are open before it.
    pub depth: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The tokens of a file, and a copy to edit. No edit moves anything.
pub struct Source<'a> {
    pub tokens: Vec<Token<'a>>,
    pub edited: String,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        let (mut tokens, mut start, mut depth) = (Vec::new(), 0, 0_usize);
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            if let Some(length) = comment_length(rest, language) {
                start += length;
                continue;
            }
            let length = string_length(rest, language)
                .or_else(|| word_length(rest, language))
                .unwrap_or(first.len_utf8());
            if !first.is_whitespace() {
                tokens.push(Token { text: &rest[..length], start, depth });
            }
            depth = (depth + usize::from(first == '{')).saturating_sub(usize::from(first == '}'));
            start += length;
        }
        Self { tokens, edited: text.to_owned() }
    }

    /// The index of each token that starts these ones.
    pub fn find(&self, texts: &[&str]) -> impl Iterator<Item = usize> {
        let matches =
            move |run: &[Token<'_>]| run.iter().zip(texts).all(|(it, text)| it.text == *text);
        self.tokens.windows(texts.len()).enumerate().filter(move |it| matches(it.1)).map(|it| it.0)
    }

    pub fn has(&self, texts: &[&str]) -> bool {
        self.find(texts).next().is_some()
    }

    /// The first match outside all braces.
    pub fn at_top(&self, texts: &[&str]) -> Option<usize> {
        self.find(texts).find(|&index| self.tokens[index].depth == 0)
    }

    /// The text of a token, or nothing past the end.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn blank(&mut self, tokens: Range<usize>) {
        for token in self.tokens.iter().take(tokens.end).skip(tokens.start) {
            self.edited.replace_range(token.start..token.end(), &" ".repeat(token.text.len()));
        }
    }

    /// Makes way for the harness's `main`.
    pub fn rename_main(&mut self, keyword: &str) {
        if let Some(index) = self.at_top(&[keyword, "main"]) {
            let name = &self.tokens[index + 1];
            self.edited.replace_range(name.start..name.end(), "_own");
        }
    }
}

fn comment_length(text: &str, language: Language) -> Option<usize> {
    let is_python = matches!(language, Language::Python | Language::Python2);
    if text.starts_with(if is_python { "#" } else { "//" }) {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let body = text.strip_prefix("/*").filter(|_| !is_python)?;
    Some(body.find("*/").map_or(text.len(), |end| end + 4))
}

fn string_length(text: &str, language: Language) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|it| text.starts_with(it))?;
    let (body, is_rust) = (&text[quote.len()..], language == Language::Rust);
    let is_lifetime = || !body.starts_with('\\') && body.chars().nth(1) != Some('\'');
    if is_rust && quote == "'" && is_lifetime() {
        return None;
    }
    let spans_lines = is_rust || !["\"", "'"].contains(&quote);
    let mut characters = body.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            _ if body[at..].starts_with(quote) => return Some(at + 2 * quote.len()),
            '\\' if (language, quote) != (Language::Go, "`") => drop(characters.next()),
            '\n' if !spans_lines => break,
            _ => {}
        }
    }
    None
}

fn word_length(text: &str, language: Language) -> Option<usize> {
    // C++ writes 1'000.
    let has_quotes = language == Language::Cpp && text.starts_with(|it: char| it.is_ascii_digit());
    let is_part = |it: char| it.is_alphanumeric() || it == '_' || (has_quotes && it == '\'');
    Some(text.find(|it| !is_part(it)).unwrap_or(text.len())).filter(|&length| length > 0)
}
