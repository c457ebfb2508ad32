//! Reads what a statement says about the result of a call.
//!
//! Every word of the statement must be one whose meaning is known. So a kind of test that is not
//! known here, such as `toBeLessThan`, states no answer, and is never taken for an equality.

use super::items::Item;
use crate::input::Game;
use crate::query::expected::Expected;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Nothing,
    /// It tests something: an equality if a value is given, and otherwise plain truth.
    Asserts,
    Equals,
    Negates,
    Empty,
}

/// The syllables of test libraries' names, as in `assert_eq` and `toBeFalsy`.
const VOCABULARY: [(Meaning, &str); 5] = [
    (
        Meaning::Nothing,
        "t c to that is be if print println printf log writeline write line puts cout endl std new any order in await boost cu xct int bool",
    ),
    (Meaning::Asserts, "assert expect check require should must ok true truthy"),
    (
        Meaning::Equals,
        "eq equal equals are same strict deep equivalent elements match members have list array iterable count items test verify compare",
    ),
    (Meaning::Negates, "not ne refute false falsy falsey"),
    (Meaning::Empty, "empty"),
];

fn meanings(word: &str) -> impl Iterator<Item = Option<Meaning>> {
    let joins = |left: &u8, right: &u8| {
        *right != b'_' && !(left.is_ascii_lowercase() && right.is_ascii_uppercase())
    };
    let word = word.strip_prefix("XCT").unwrap_or(word);
    word.as_bytes().chunk_by(joins).map(|syllable| {
        let syllable = syllable.strip_prefix(b"_").unwrap_or(syllable);
        let has_it =
            |words: &str| words.split(' ').any(|it| it.as_bytes().eq_ignore_ascii_case(syllable));
        VOCABULARY.iter().find(|it| has_it(it.1)).map(|it| it.0)
    })
}

/// Whether a function's name is one of a test library's, or prints.
pub fn is_check(name: &str) -> bool {
    meanings(name).all(|it| it.is_some())
}

/// The answer that a statement with one [`Item::Result`] states. Its variables have their values.
/// `fails_if` says that it is the condition of a branch, which in a test is the failure.
pub fn stated(game: Game, items: &[Item], fails_if: bool, returns_truth: bool) -> Option<Expected> {
    let (mut said, mut values, mut is_before_result) = (Vec::new(), Vec::new(), true);
    for (at, item) in items.iter().enumerate() {
        let next_is = |marks| items.get(at + 1).is_some_and(|it| it.is_mark(marks));
        match item {
            Item::Result(_) => is_before_result = false,
            // The name of an argument, or what a check belongs to, as in `self.` and `Assert.`.
            Item::Word(name)
                if next_is("=:") || is_before_result && next_is(".") && !is_check(name) => {}
            Item::Word(word) if word.eq_ignore_ascii_case("in") || word.ends_with("In") => {
                return None;
            }
            // Perl's `is`.
            Item::Word(word) if at == 0 && word == "is" => said.push(Some(Meaning::Equals)),
            Item::Word(word) => said.extend(meanings(word)),
            Item::Mark('≡' | '→') => said.push(Some(Meaning::Equals)),
            Item::Mark('≠') => said.extend([Some(Meaning::Equals), Some(Meaning::Negates)]),
            Item::Mark('!') => said.push(Some(Meaning::Negates)),
            Item::Mark(',' | '.' | '=' | ':') | Item::Text(_) | Item::Message => {}
            Item::Number(_) | Item::Truth(_) | Item::List(_) => values.push(item),
            Item::Mark(_) | Item::Row(_) | Item::Unknown => return None,
        }
    }
    let said: Vec<Meaning> = said.into_iter().collect::<Option<_>>()?;
    let count = |meaning| said.iter().filter(|&&it| it == meaning).count();
    let (negations, equates) = (count(Meaning::Negates), count(Meaning::Equals) > 0);
    let holds = negations == usize::from(fails_if) && (equates || count(Meaning::Asserts) > 0);
    let asserts = count(Meaning::Asserts) > 0 || items.iter().any(|it| it.is_word(&["refute"]));
    match (&values[..], count(Meaning::Empty)) {
        ([value], 0) if holds => value.answer(game),
        ([], 1) if holds => Item::List(Vec::new()).answer(game),
        ([], 0) if asserts && returns_truth && !equates && !fails_if && negations <= 1 => {
            Item::Truth(negations == 0).answer(game)
        }
        _ => None,
    }
}
