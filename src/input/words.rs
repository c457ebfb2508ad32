//! Lines without a header: plain fields, tuples, and `name = value` as on a problem page.

use super::record::{Asked, Fault, Field, Game, QUOTES, Role};

/// No line of this kind comes near so many fields.
const MOST_WORDS: usize = 64;

/// A value, with the name that stood before it.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub name: Option<&'a str>,
    pub field: Field<'a>,
}

fn separates(character: char) -> bool {
    character.is_whitespace() || ",;|()[]{}*=:\u{FEFF}\u{200B}\u{1A}".contains(character)
}

fn closers(opener: char) -> &'static [char] {
    match opener {
        '\'' | '‘' | '’' => &['\'', '‘', '’'],
        '`' => &['`'],
        _ => &['"', '“', '”', '»', '«'],
    }
}

/// Where the quote that `opener` began ends in `rest`. Two straight quotes stand for one.
pub fn closing_quote(opener: char, rest: &str) -> Option<usize> {
    let (closers, mut from) =
        (if opener == '"' && rest.contains('"') { &['"'] } else { closers(opener) }, 0);
    loop {
        let at = from + rest[from..].find(closers)?;
        if !rest[at..].starts_with("\"\"") {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Cuts a line into words, up to any comment.
pub fn split(line: &str) -> Result<Vec<Word<'_>>, Fault> {
    let (mut words, mut name, mut rest) = (Vec::new(), None, line.trim_start_matches(separates));
    while let Some(first) =
        rest.chars().next().filter(|_| !is_comment(rest) && words.len() < MOST_WORDS)
    {
        let inside = rest.strip_prefix(QUOTES).unwrap_or(rest);
        let before = &line[..line.len() - inside.len()];
        let close = QUOTES.contains(&first).then(|| closing_quote(first, inside));
        let end = close.flatten().unwrap_or_else(|| inside.find(separates).unwrap_or(inside.len()));
        let field = Field { text: &inside[..end], before, quoted: close.is_some() };
        rest = &inside[end..];
        match close {
            Some(Some(_)) => rest = rest.strip_prefix(QUOTES).unwrap_or(rest),
            // A lone apostrophe is a spreadsheet's guard against formulas.
            Some(None) if first != '\'' => {
                return Err(Fault::at(&field, "a quote is never closed"));
            }
            _ => {}
        }
        if rest.trim_start().starts_with(['=', ':']) {
            name = Some(field.text);
        } else {
            words.push(Word { name: name.take(), field });
        }
        rest = rest.trim_start_matches(separates);
    }
    Ok(words)
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with('#') && !super::record::is_formula_error(text)
}

/// Words take the roles that their names give, and the others go in order: board, hand, answer.
pub fn asked(game: Game, words: &[Word<'_>]) -> Result<Asked, Fault> {
    let role = |word: &Word<'_>| word.name.and_then(|name| game.role(name));
    let mut fields: Vec<_> =
        words.iter().filter_map(|word| Some((role(word)?, word.field))).collect();
    let mut open = vec![Role::Board, Role::Hand, Role::Expected(0)];
    open.retain(|&it| {
        (it != Role::Hand || game.has_hand()) && fields.iter().all(|named| named.0 != it)
    });
    let positional =
        |word: &&Word<'_>| word.name.is_none_or(|name| name.eq_ignore_ascii_case("input"));
    let mut unnamed = words.iter().filter(positional).map(|word| word.field);
    fields.extend(open.into_iter().zip(&mut unnamed));
    let asked = game.asked(&fields)?;
    match unnamed.next() {
        Some(extra) => Err(Fault::at(
            &extra,
            format!("{} is one field too many; a header can name the columns", extra.excerpt()),
        )),
        None => Ok(asked),
    }
}
