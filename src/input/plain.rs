//! A line whose fields go by their order: board, hand, answer.

use super::Game;
use super::field::{Field, QUOTES, Role, are_colours, is_comment};
use super::record::{Asked, BadRecord};
use crate::zuma::Position;

/// No line of this kind comes near so many fields.
const MOST_FIELDS: usize = 64;

/// The common case: a board, one separator and a hand.
#[inline]
pub fn clean_position(line: &[u8]) -> Option<Position> {
    let at =
        memchr::memchr3(b' ', b',', b'\t', line).filter(|&at| at > 0 && at + 1 < line.len())?;
    Position::from_letters(&line[..at], &line[at + 1..])
}

fn separates(character: char) -> bool {
    character.is_whitespace() || ",;|()[]{}*=\u{FEFF}\u{200B}\u{1A}".contains(character)
}

/// Where the quote that `opener` began ends in `rest`.
fn closing_quote(opener: char, rest: &str) -> Option<usize> {
    match opener {
        '\'' | '‘' | '’' => rest.find(['\'', '‘', '’']),
        '`' => rest.find(opener),
        _ => rest.find(['"', '“', '”', '»', '«']),
    }
}

/// Cuts a line into fields, up to any comment. A blank field before a Zuma hand is kept.
pub fn split(game: Game, line: &str) -> Result<Vec<Field<'_>>, BadRecord> {
    // The common case in a test box.
    if let Some(text) =
        line.strip_prefix('"').and_then(|it| it.strip_suffix("\"\n")).filter(|it| are_colours(it))
    {
        return Ok(vec![Field { text, before: &line[..1], quoted: true }]);
    }
    let (mut fields, mut rest) = (Vec::new(), line.trim_start_matches(separates));
    while !rest.is_empty() && !is_comment(rest) && fields.len() < MOST_FIELDS {
        let opener = rest.chars().next().filter(|it| QUOTES.contains(it));
        let inside = &rest[opener.map_or(0, char::len_utf8)..];
        let close = opener.and_then(|opener| closing_quote(opener, inside));
        let is_board = fields.is_empty();
        let ends = |it: char| separates(it) || is_board && it == '/' && game.has_hand();
        let end = close.or_else(|| inside.find(ends)).unwrap_or(inside.len());
        let (before, text) = (&line[..line.len() - inside.len()], &inside[..end]);
        let field = Field { text, before, quoted: close.is_some() };
        // A lone apostrophe is a spreadsheet's guard against formulas.
        if close.is_none() && opener.is_some_and(|it| it != '\'') {
            return Err(field.error("follows a quote that is never closed"));
        }
        fields.extend((field.quoted || !field.bare().is_empty()).then_some(field));

        let after = &inside[end..];
        let after = if field.quoted { after.strip_prefix(QUOTES).unwrap_or(after) } else { after };
        rest = after.trim_start_matches(separates);
        let between = &after[..after.len() - rest.len()];
        match (is_board && !is_comment(rest), game, between.find('[')) {
            (true, Game::Flip, Some(at)) => {
                let (before, list) = line.split_at(line.len() - after.len() + at);
                let (text, after) = list.split_at(list.find(']').map_or(list.len(), |it| it + 1));
                fields.push(Field { text, before, quoted: false });
                rest = after.trim_start_matches(separates);
            }
            (true, Game::Zuma { .. }, _)
                if between.matches([',', ';']).count() > 1 && !rest.is_empty() =>
            {
                return Err(BadRecord::no_hand());
            }
            (true, Game::Zuma { .. }, _) => rest = rest.trim_start_matches('/').trim_start(),
            _ => {}
        }
    }
    Ok(fields)
}

pub fn asked(game: Game, fields: &[Field<'_>]) -> Result<Asked, BadRecord> {
    let roles = [Role::Board, Role::Hand, Role::Expected(0)];
    let roles = roles.into_iter().filter(|&role| role != Role::Hand || game.has_hand());
    let named: Vec<_> = roles.zip(fields.iter().copied()).collect();
    let asked = game.asked(&named)?;
    match fields.get(named.len()) {
        Some(extra) => Err(extra.error("is one field too many; a header can name the columns")),
        None => Ok(asked),
    }
}

pub fn read(game: Game, line: &str) -> Result<Asked, BadRecord> {
    asked(game, &split(game, line)?)
}

/// The position on a line that could be nothing else, even amid prose or code.
pub fn unmistakable(game: Game, line: &str) -> Option<Asked> {
    let (fields, start) = (split(game, line).ok()?, line.trim_start());
    let board = fields.first().filter(|_| !start.starts_with(['*', '=', '|']))?.bare();
    let telling = match game {
        Game::Flip => board.len() > 1 && board.contains('+') && board != "+++",
        Game::Zuma { .. } => {
            board.len() > 3 || !board.is_empty() && !board.contains(char::is_lowercase)
        }
    };
    asked(game, &fields).ok().filter(|_| telling)
}
