//! What the words at one place of an answer say.

use super::words::Word;
use crate::game::Game;
use crate::query::step::Step;
use crate::zuma::Colour;

/// Words that may stand between two moves of one game.
const JOINING: &str = "a after and at ball board by cells color colour first flip flips followed gives \
    index insert last leaves leaving move moves nothing now place play player plays put second step \
    that the third vanish vanishes which";
/// Words that may stand between a Zuma move's colour and its gap.
const POINTING: &str = "at ball gap goes in index into position the to";
/// A Flip game starts after one of these, or with a line. Prose is full of other numbers.
const LEADING: &str =
    "answer at boxed flip flips game index line move moves play plays solution steps";
/// So many words before a claim may deny it.
const LONGEST_CLAUSE: usize = 12;
const CLAIMS: [&[&str]; 3] = [&["impossible"], &["unsolvable"], &["cannot", "be", "cleared"]];

pub enum Phrase {
    Move(Step),
    /// It has the shape of a move, and is none.
    NoMove,
    /// The number of an item in a list.
    Item(usize),
    /// It says that the next move follows the last.
    Then,
    Joining,
    Lost,
    Other,
}

/// The phrase that starts at a word, and how many words it has.
pub fn at(game: Game, words: &[Word<'_>], at: usize, is_in_a_run: bool) -> (Phrase, usize) {
    let ((before, from), word) = (words.split_at(at), words[at]);
    let of_game = || match game {
        Game::Flip => flip(before, from, is_in_a_run),
        Game::Zuma => zuma(from),
    };
    let alone = if word.is_among("then next finally") {
        Phrase::Then
    // A backslash starts a command of LaTeX.
    } else if word.is_among(JOINING) || word.before.ends_with('\\') {
        Phrase::Joining
    } else {
        Phrase::Other
    };
    claim(before, from).or_else(|| item(before, from)).or_else(of_game).unwrap_or((alone, 1))
}

fn claim(before: &[Word<'_>], words: &[Word<'_>]) -> Option<(Phrase, usize)> {
    let first = words[0];
    let starts_with =
        |claim: &&[&str]| words.iter().map(|it| &it.text).take(claim.len()).eq(*claim);
    let is_minus_one = first.text == "1" && first.is_negative() && !first.is_fraction();
    let length =
        CLAIMS.into_iter().find(starts_with).map(<[_]>::len).or(is_minus_one.then_some(1))?;
    let recent = &before[before.len().saturating_sub(LONGEST_CLAUSE)..];
    let clause = match first.starts_clause() {
        true => &[],
        false => &recent[recent.iter().rposition(Word::starts_clause).unwrap_or(0)..],
    };
    // The `t` is that of "isn't".
    let is_denied = clause.iter().any(|it| it.is_among("not t never"))
        || words[length - 1].after.starts_with('?');
    Some((if is_denied { Phrase::Other } else { Phrase::Lost }, length))
}

/// Such as `2.` at the start of a line, or `Step 2:`.
fn item(before: &[Word<'_>], words: &[Word<'_>]) -> Option<(Phrase, usize)> {
    let (first, number) = (words[0], words[0].number()?);
    let is_named = before.last().is_some_and(|it| it.is_among("step move"));
    let has_more = words.get(1).is_some_and(|next| !next.starts_line);
    let is_item = first.after.starts_with(['.', ')', ':']) && first.starts_line && has_more
        || is_named && first.after.starts_with(':');
    is_item.then_some((Phrase::Item(number), 1))
}

fn zuma(words: &[Word<'_>]) -> Option<(Phrase, usize)> {
    let first = words[0];
    if let Some(colour) = first.colour() {
        let length = 1 + words[1..].iter().take_while(|it| it.is_among(POINTING)).count();
        let gap = words.get(length).filter(|it| !it.starts_line && !it.before.contains('='));
        return Some(match gap.filter(|it| it.text.bytes().all(|it| it.is_ascii_digit())) {
            Some(gap) => (
                gap.number().map_or(Phrase::NoMove, |gap| Phrase::Move(Step::ball(colour, gap))),
                length + 1,
            ),
            None => (Phrase::Joining, 1),
        });
    }
    let letters = first.text.trim_end_matches(|it: char| it.is_ascii_digit());
    let are_colours = letters.bytes().all(|it| Colour::code_of(it) != 0);
    let is_like_a_move = !letters.is_empty()
        && letters != first.text
        && (are_colours || letters.chars().count() == 1);
    match gap_then_colour(words) {
        None if is_like_a_move => {
            Some((first.text.parse().map_or(Phrase::NoMove, Phrase::Move), 1))
        }
        // A number, a board, or a piece of one.
        None => are_colours.then_some((Phrase::Joining, 1)),
        found => found,
    }
}

/// Such as `(9, W)` or `"gap": 9, "colour": "W"`.
fn gap_then_colour(words: &[Word<'_>]) -> Option<(Phrase, usize)> {
    let (gap, colour, length) = match words {
        [name, gap, other, colour, ..]
            if name.is_among("gap index") && other.is_among("color colour") =>
        {
            (gap, colour, 4)
        }
        [gap, colour, ..] if gap.before.ends_with(['(', '[']) => (gap, colour, 2),
        _ => return None,
    };
    Some((Phrase::Move(Step::ball(colour.colour()?, gap.number()?)), length))
}

fn flip(before: &[Word<'_>], words: &[Word<'_>], is_in_a_run: bool) -> Option<(Phrase, usize)> {
    if let Some(found) = both_cells(words) {
        return Some(found);
    }
    let (first, index) = (words[0], words[0].number()?);
    let lead = before.iter().rev().take(2).find(|it| !it.is_among("is are"));
    let is_led =
        lead.is_some_and(|it| it.is_among(LEADING) || it.starts_line && it.number().is_some());
    let is_something_else = lead
        .is_some_and(|it| it.text == "player" && !first.before.contains(':'))
        || words
            .get(1)
            .is_some_and(|it| it.is_among("moves pluses step steps") && !it.starts_clause());
    let is_move = (is_in_a_run || is_led || first.starts_line) && !is_something_else;
    Some((if is_move { Phrase::Move(Step::flip(index)) } else { Phrase::Other }, 1))
}

/// The explorer names both cells, as in `Flip 3 and 4`.
fn both_cells(words: &[Word<'_>]) -> Option<(Phrase, usize)> {
    let [name, left, and, right, ..] = words else { return None };
    let is_pair = name.is_among("flip flips cells positions indices") && and.text == "and";
    let index = left.number().filter(|it| is_pair && right.number() == it.checked_add(1))?;
    Some((Phrase::Move(Step::flip(index)), 4))
}
