//! Cuts a line of a page or of code into tokens, in the same way for every language.

use crate::input::field::{QUOTES, is_cell};
use std::borrow::Cow;

/// Signs of several characters, longest first, and the one mark that stands for each.
const SIGNS: [(&str, char); 16] = [
    ("===", '≡'),
    ("!==", '≠'),
    ("+=", '±'),
    ("==", '≡'),
    ("!=", '≠'),
    ("~=", '≠'),
    (":=", '='),
    ("=>", '→'),
    ("-> ", '→'),
    ("->", '.'),
    ("::", '.'),
    ("<<", ','),
    ("<=", '<'),
    (">=", '>'),
    ("：", ':'),
    ("，", ','),
];
const ESCAPES: [(&str, &str); 8] = [
    ("\\\\n", "\n"),
    ("\\n", "\n"),
    ("\\r", ""),
    ("\\t", " "),
    ("\\u003c", "<"),
    ("\\u003e", ">"),
    ("\\u0026", "&"),
    ("\\", ""),
];
/// How deeply strings may lie within strings.
const MOST_DEPTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name, a number, or a run of pluses and minuses.
    Word(&'a str),
    /// A string with no punctuation in it.
    Text(&'a str),
    Mark(char),
    /// A bracket, `"` for a longer string, or `#` for the remark at the end of a line.
    Open {
        bracket: char,
        touches: bool,
    },
    /// The end of what that opened.
    Close(char),
    LineEnd,
}

/// Hands each token of a line to `take`.
pub fn split(line: &str, take: &mut impl FnMut(Token<'_>)) {
    // In JSON, HTML means something only once it is out of its string.
    let is_json = line.contains("\":") || line.contains("\\n");
    split_text(&if is_json { line.into() } else { visible(line) }, 0, take);
}

/// The text that a reader would see. This also drops the types in `List<String>`.
fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '&']) {
        return text.into();
    }
    let mut pieces = text.split('<');
    let mut shown = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let is_tag = |(tag, _): &(&str, &str)| !tag.starts_with([' ', '=']) && !tag.contains('(');
        match piece.split_once('>').filter(is_tag) {
            Some((tag, rest)) => {
                let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or("");
                let breaks = ["br", "p", "div", "pre", "li", "tr"].contains(&name);
                shown.extend([if breaks { "\n" } else { "" }, rest]);
            }
            None => shown.extend(["<", piece]),
        }
    }
    html_escape::decode_html_entities(&shown).into_owned().into()
}

fn split_text(text: &str, depth: usize, take: &mut impl FnMut(Token<'_>)) {
    for (number, line) in text.split('\n').enumerate() {
        if number > 0 {
            take(Token::LineEnd);
        }
        // A line that is all comment, heading or quotation is read like any other.
        let line = line.trim_start_matches(|it: char| it.is_whitespace() || "/*#>".contains(it));
        let item = line.strip_prefix("- ").filter(|it| !it.starts_with(is_cell));
        split_line(item.unwrap_or(line), depth, take);
    }
}

fn split_line(line: &str, depth: usize, take: &mut impl FnMut(Token<'_>)) {
    let (mut rest, mut in_remark) = (line, false);
    while let Some(first) = rest.chars().next() {
        if first == ' ' {
            rest = &rest[1..];
            continue;
        }
        let before = &line[..line.len() - rest.len()];
        let follows_word = before.ends_with(|it: char| it.is_ascii_alphanumeric() || it == '_');
        let mut length = first.len_utf8();
        if rest.starts_with("\\n") {
            length = 2;
            take(Token::LineEnd);
        } else if QUOTES.contains(&first) {
            length = split_string(rest, before, depth, take).unwrap_or(length);
        } else if !first.is_alphanumeric()
            && let Some((sign, mark)) =
                SIGNS.iter().find(|it| it.0.starts_with(first) && rest.starts_with(it.0))
        {
            length = sign.len();
            take(Token::Mark(*mark));
        } else if let word @ 1.. = word_length(rest) {
            length = word;
            // Rust's `vec![..]` is just its list.
            if rest[word..].starts_with("![") {
                length += 1;
            } else {
                take(Token::Word(&rest[..word]));
            }
        } else if first == '#' || rest.starts_with("//") || rest.starts_with("/*") {
            length += usize::from(first == '/');
            if !std::mem::replace(&mut in_remark, true) {
                take(Token::Open { bracket: '#', touches: false });
            }
        } else if "([{".contains(first) {
            take(Token::Open {
                bracket: first,
                touches: follows_word || before.ends_with([')', ']']),
            });
        } else if let Some(kind) = ")]}".find(first) {
            take(Token::Close(['(', '[', '{'][kind]));
        } else if !(first.is_whitespace()
            || "*&$@\\".contains(first)
            || first == '!' && follows_word)
        {
            take(Token::Mark(first));
        }
        rest = &rest[length..];
    }
    if in_remark {
        take(Token::Close('#'));
    }
}

/// The bytes of the word that starts `rest`.
fn word_length(rest: &str) -> usize {
    let cells = rest.find(|it| !is_cell(it)).unwrap_or(rest.len());
    let is_letter =
        |it: char| it.is_alphanumeric() || it == '_' || it == char::REPLACEMENT_CHARACTER;
    let end = cells + rest[cells..].find(|it| !is_letter(it)).unwrap_or(rest.len() - cells);
    // As in `+ + - +`.
    let is_spaced_cell = |word: &&str| ["+", "-"].contains(word);
    let spaced = if cells == 1 { rest.split(' ').take_while(is_spaced_cell).count() } else { 0 };
    match rest[cells..].chars().next() {
        _ if spaced > 1 => 2 * spaced - 1,
        Some(next) if cells > 0 && next.is_alphabetic() => cells,
        _ => end,
    }
}

/// Splits the string that starts `rest`, if a quote closes it on this line, and gives its bytes.
fn split_string(
    rest: &str,
    before: &str,
    depth: usize,
    take: &mut impl FnMut(Token<'_>),
) -> Option<usize> {
    if ["\"\"\"", "'''", "```"].iter().any(|it| rest.starts_with(it)) {
        return Some(3);
    }
    let opener = rest.chars().next()?;
    let (inside, is_single) = (&rest[opener.len_utf8()..], |it| "'‘’".contains(it));
    // An apostrophe follows a word, but so does the quote of Python's `f'..'`.
    let last_word = before.rsplit(|it: char| !it.is_ascii_alphanumeric()).next()?;
    (depth < MOST_DEPTH && (["", "f", "r", "u"].contains(&last_word) || before.ends_with("\\n")))
        .then_some(())?;
    let closes = |it: char| {
        QUOTES.contains(&it) && is_single(it) == is_single(opener) && (it == '`') == (opener == '`')
    };
    let mut characters = inside.char_indices();
    let (end, closer) = loop {
        match characters.next()? {
            (_, '\\') => drop(characters.next()),
            // A cell of CSV doubles the quotes in it.
            (at @ 1.., '"') if inside[at + 1..].starts_with('"') => drop(characters.next()),
            (at, closer) if closes(closer) => break (at, closer),
            _ => {}
        }
    };
    let text = &inside[..end];
    if text.contains(|it| QUOTES.contains(&it) || "=:,;()[]{}.<&\\".contains(it)) {
        let plain = ESCAPES.iter().fold(text.replace("\"\"", "\""), |text, (escape, meaning)| {
            text.replace(escape, meaning)
        });
        take(Token::Open { bracket: '"', touches: false });
        split_text(&visible(&plain), depth + 1, take);
        take(Token::Close('"'));
    } else {
        take(Token::Text(text));
    }
    let length = opener.len_utf8() + end + closer.len_utf8();
    // C++ writes a string as `"RR"s`.
    Some(length + usize::from(rest[length..].starts_with("s,") || rest[length..].starts_with("s)")))
}
