//! Someone's answer to a position, as a person or a language model writes it.
//!
//! Such text thinks aloud, numbers its moves and draws boards between them. It is cut into words and
//! numbers, and the punctuation is dropped. Moves that only joining words separate make a *run*. The
//! last run is the answer, unless a claim that the position is lost comes after it.

use super::step::Step;
use crate::game::Game;
use crate::zuma::Colour;

/// Words that may stand between two moves of one game.
const JOINING: &str = "a after and at ball board by cells color colour first finally flip flips \
    followed gives index insert last leaves leaving move moves next nothing now place play player \
    plays put second step that the then third vanish vanishes which";
/// Words that may stand between a Zuma move's colour and its gap.
const POINTING: &str = "at ball gap goes in index into position the to";
/// A Flip number before one of these counts something, and is no move.
const COUNTED: &str = "moves pluses step steps";
const COLOUR_NAMES: [&str; 5] = ["red", "yellow", "blue", "green", "white"];

/// What someone answers to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// A game, which may be illegal or unfinished.
    Moves(Vec<Step>),
    /// The claim that the position is lost.
    Lost,
    /// Text that says neither.
    Unreadable,
}

impl Attempt {
    /// Reads the last run of moves in a text. Blank text has no moves.
    ///
    /// ```
    /// use flipzuma::{Attempt, Game, Step};
    ///
    /// let read = |text| Attempt::read(Game::Zuma, text);
    /// let moves = Attempt::Moves(Step::parse_all("W9 B6")?);
    /// assert_eq!(read("W2 fails. The answer is W9, then B into gap 6."), moves);
    /// assert_eq!((read("Impossible!"), read("no idea")), (Attempt::Lost, Attempt::Unreadable));
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn read(game: Game, text: &str) -> Self {
        if matches!(text.trim(), "" | "[]") {
            return Self::Moves(Vec::new());
        }
        let text = text.to_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
        let words = words(&text);
        let (mut rest, mut run, mut last) = (&words[..], Run::default(), Self::Unreadable);
        while !rest.is_empty() {
            let (phrase, length) = phrase(game, rest, run.steps.len());
            rest = &rest[length..];
            match phrase {
                Phrase::Move(step) => run.steps.push(step),
                Phrase::NoMove => run.is_spoilt = true,
                Phrase::Joining => {}
                Phrase::Other => last = std::mem::take(&mut run).attempt().unwrap_or(last),
                Phrase::Lost => (run, last) = (Run::default(), Self::Lost),
            }
        }
        run.attempt().unwrap_or(last)
    }
}

#[derive(Default)]
struct Run {
    steps: Vec<Step>,
    /// It holds something like `X9`. The moves around that are not the game that was meant.
    is_spoilt: bool,
}

impl Run {
    fn attempt(self) -> Option<Attempt> {
        match (self.steps.is_empty(), self.is_spoilt) {
            (true, _) => None,
            (_, true) => Some(Attempt::Unreadable),
            _ => Some(Attempt::Moves(self.steps)),
        }
    }
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    is_negative: bool,
    /// It ends as the number of an item in a list does, such as `1.` or `1)`.
    is_label: bool,
    starts_line: bool,
}

impl Word<'_> {
    fn is_among(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.text)
    }

    fn number(&self) -> Option<usize> {
        self.text.parse().ok().filter(|_| !self.is_negative)
    }

    fn colour(&self) -> Option<Colour> {
        let is_it = |name: &&str| *name == self.text || name[..1] == *self.text;
        COLOUR_NAMES.iter().position(is_it).map(|at| Colour::ALL[at])
    }
}

fn words(text: &str) -> Vec<Word<'_>> {
    let pieces = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let word = |piece| {
        let start = str::as_ptr(piece).addr() - text.as_ptr().addr();
        let (before, after) = (text[..start].strip_suffix('-'), &text[start + str::len(piece)..]);
        // A hyphen after a word or another hyphen only joins, as in `0-2`.
        let is_sign =
            |before: &str| !before.ends_with(|it: char| it.is_alphanumeric() || it == '-');
        Word {
            text: piece,
            is_negative: before.is_some_and(is_sign),
            is_label: after.starts_with(['.', ')', ':']),
            starts_line: text[..start]
                .trim_end_matches(|it: char| !it.is_alphanumeric() && it != '\n')
                .ends_with('\n'),
        }
    };
    pieces.map(word).collect()
}

enum Phrase {
    Move(Step),
    /// It has the shape of a move, and is none.
    NoMove,
    Joining,
    Lost,
    Other,
}

/// What the first words say, and how many they are. The run has so many `moves` already.
fn phrase(game: Game, words: &[Word<'_>], moves: usize) -> (Phrase, usize) {
    if words[0].is_among("not t")
        && let Some(length) = claim(&words[1..])
    {
        return (Phrase::Other, 1 + length);
    }
    let found = claim(words).map(|length| (Phrase::Lost, length)).or_else(|| match game {
        Game::Flip => flip_phrase(words, moves),
        Game::Zuma => zuma_phrase(words),
    });
    found.unwrap_or((if words[0].is_among(JOINING) { Phrase::Joining } else { Phrase::Other }, 1))
}

/// How many of the first words claim that the position is lost, if any do.
fn claim(words: &[Word<'_>]) -> Option<usize> {
    let starts_with = |phrase: &[&str]| {
        words.iter().map(|it| it.text).take(phrase.len()).eq(phrase.iter().copied())
    };
    let is_minus_one = words.first().is_some_and(|it| it.is_negative && it.text == "1");
    let phrases: [&[&str]; 3] = [&["impossible"], &["unsolvable"], &["cannot", "be", "cleared"]];
    phrases.into_iter().find(|it| starts_with(it)).map(<[_]>::len).or(is_minus_one.then_some(1))
}

fn zuma_phrase(words: &[Word<'_>]) -> Option<(Phrase, usize)> {
    let first = words[0];
    if let Some(colour) = first.colour() {
        let length = 1 + words[1..].iter().take_while(|it| it.is_among(POINTING)).count();
        let gap = words.get(length).filter(|it| !it.starts_line).and_then(Word::number);
        return Some(gap.map_or((Phrase::Joining, 1), |gap| {
            (Phrase::Move(Step::ball(colour, gap)), length + 1)
        }));
    }
    let digits = first.text.strip_prefix(char::is_alphabetic).filter(|it| !it.is_empty());
    if digits.is_some_and(|it| it.bytes().all(|it| it.is_ascii_digit())) {
        return Some((first.text.parse().map_or(Phrase::NoMove, Phrase::Move), 1));
    }
    // The number of an item, a board, or a piece of one.
    let is_aside = first.text.bytes().all(|it| it.is_ascii_digit() || Colour::code_of(it) != 0);
    is_aside.then_some((Phrase::Joining, 1))
}

fn flip_phrase(words: &[Word<'_>], moves: usize) -> Option<(Phrase, usize)> {
    let number_at = |place: usize| words.get(place).and_then(Word::number);
    // The explorer names both cells, as in `Flip 3 and 4`.
    if words[0].is_among("flip flips cells")
        && let Some(index) = number_at(1)
        && words.get(2).is_some_and(|it| it.text == "and")
        && number_at(3) == index.checked_add(1)
    {
        return Some((Phrase::Move(Step::flip(index)), 4));
    }
    let index = number_at(0)?;
    let next = words[1..].iter().find(|it| !it.is_among(JOINING));
    let phrase = if words[0].is_label
        && index == moves + 1
        && next.is_some_and(|it| it.number().is_some())
    {
        Phrase::Joining
    } else if !words[0].is_label && words.get(1).is_some_and(|it| it.is_among(COUNTED)) {
        Phrase::Other
    } else {
        Phrase::Move(Step::flip(index))
    };
    Some((phrase, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn all_read_as(game: Game, attempt: &Attempt, texts: &[&str]) {
        texts.iter().for_each(|text| assert_eq!(Attempt::read(game, text), *attempt, "{text}"));
    }

    #[test]
    fn a_zuma_game_is_read_however_it_is_written() {
        let texts = [
            "W9 B6",
            "w9,b6.",
            "W9 -> B6",
            "['W9', 'B6']",
            "**W9**; **B6**",
            "1. W9\n2. B6",
            "- W9\n- B6",
            "Move 1: W 9. Move 2: B 6.",
            "(W, 9), (B, 6)",
            "W@9 then B@6",
            "Insert W at position 9, then insert a blue ball at index 6.",
            "\\boxed{W9 B6}",
            "<Line W9 B6>",
            r#"[{"colour": "W", "gap": 9}, {"colour": "B", "gap": 6}]"#,
            "W2 B0 fails, so I thought it impossible. The answer is W9 B6, in 2 moves.",
            "W9 B6 (so it is not -1, and isn't impossible)",
            "  1. W into gap 9    RRWWRRBBR[W]R\n  2. B into gap 6    RRWWRR[B]BBRWR\n     BBB vanishes",
        ];
        all_read_as(Game::Zuma, &Attempt::Moves(Step::parse_all("W9 B6").unwrap()), &texts);
    }

    #[test]
    fn a_flip_game_is_read_however_it_is_written() {
        let texts = [
            "1 4",
            "[1, 4]",
            "1-4",
            "I win in 2 steps: 1, then 4.",
            "The line is 1 4, which takes 2 steps",
            "Flip 1 and 2, flip 4 and 5",
            "1) 1\n2) 4",
            "   1. first  player at 1    +[--]+++\n   2. second player at 4    +--+[--]",
        ];
        all_read_as(Game::Flip, &Attempt::Moves(Step::parse_all("1 4").unwrap()), &texts);
    }

    #[test]
    fn other_text_is_a_claim_or_unreadable() {
        let claims = ["-1", "Answer: \u{2212}1", "IMPOSSIBLE.", "R0 fails, so it is impossible"];
        all_read_as(Game::Zuma, &Attempt::Lost, &claims);
        all_read_as(Game::Flip, &Attempt::Lost, &claims);
        let others = [
            "no idea",
            "2",
            "-12",
            "...",
            "W9 X2 B6",
            "not impossible",
            "W99999999999999999999 B6",
            "é9",
        ];
        all_read_as(Game::Zuma, &Attempt::Unreadable, &others);
        all_read_as(Game::Flip, &Attempt::Unreadable, &["no idea", "a win in 3 steps", "++--"]);
    }
}
