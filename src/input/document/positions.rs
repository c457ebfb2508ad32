//! Tells the boards and hands of a test from the other strings of a page or a solution.

use super::cases::Evidence;
use super::statement::{Statement, is_solution};
use super::tokens::{Token, is_mark};
use super::{Label, Scanner};
use crate::input::field::Role;

impl Scanner {
    /// Says whether the text is a board or a hand.
    pub(super) fn read_part(
        &mut self,
        line: &Statement<'_>,
        at: usize,
        label: Option<Label>,
    ) -> bool {
        let (role, text) = (label.map(|it| it.role), line.tokens[at].text().unwrap_or(""));
        let Some(evidence) = self.evidence(line, at, text, role) else { return false };
        let (game, number) = (self.game, self.number);
        let is_hand = game.has_hand()
            && (role == Some(Role::Hand) || role != Some(Role::Board) && self.cases.awaits_hand());
        // An input may be a whole position in one pair of quotes.
        let is_whole = game.has_hand() && role == Some(Role::Input) && at + 1 < line.tokens.len();
        self.beside = match text.trim().split_once(' ').filter(|_| is_whole) {
            Some((board, hand)) => {
                self.cases.add_part(game, false, board, evidence, number);
                self.cases.add_part(game, true, hand, evidence, number)
            }
            None => self.cases.add_part(game, is_hand, text, evidence, number),
        };
        self.in_input &= !self.beside;
        self.in_next_case &= !self.beside;
        true
    }

    fn evidence(
        &mut self,
        line: &Statement<'_>,
        at: usize,
        text: &str,
        role: Option<Role>,
    ) -> Option<Evidence> {
        let is_named = matches!(role, Some(Role::Board | Role::Hand));
        let is_quoted = matches!(line.tokens[at], Token::Quoted(_));
        let resembles = self.game.resembles(text);
        if is_named && self.is_record || is_quoted && self.in_input && (is_named || resembles) {
            return Some(Evidence::Strong);
        }
        if !is_quoted {
            let ends_value = self.in_input
                || line.near(at, 1).is_none()
                || line.mark_near(at, 1, ",;})/")
                || line.mark_near(at, 2, ":=");
            let is_variable = role == Some(Role::Board)
                && !self.in_input
                && matches!(text.as_bytes(), [b'a'..=b'z']);
            let counts = resembles && ends_value && !is_variable && (is_named || self.in_input);
            return counts.then_some(Evidence::Fair);
        }
        if is_named {
            return resembles.then_some(if text.is_empty() {
                Evidence::Weak
            } else {
                Evidence::Fair
            });
        }
        self.in_sentence = is_in_sentence(line, at, self.in_sentence);
        let is_sought = line.name_near(at, -2) == "contains";
        if !resembles
            || self.in_sentence
            || is_sought
            || is_among_colours(line, at)
            || text.contains(char::is_lowercase)
        {
            None
        } else if !self.is_piece_of_a_solution(text) || is_passed_to_solution(line, at) {
            Some(Evidence::Fair)
        } else if self.cases.awaits_hand() {
            Some(Evidence::Weak)
        } else {
            let is_compared = line.mark_near(at, -1, "=")
                || line.tokens.iter().take(3).any(|it| matches!(it.text(), Some("if" | "while")));
            let is_in_method = !self.game.has_hand()
                && !line.asserts
                && line.mark_near(at, -3, ".")
                && !["of", "param"].contains(&&*line.name_near(at, -2));
            let is_key = self.game.has_hand() && line.name_near(at, 2).parse::<u8>().is_ok();
            (!is_compared && !is_key && !is_in_method && !line.calls_solution)
                .then_some(Evidence::Weak)
        }
    }

    /// Such as a colour, all the colours, `"++"` or `"--"`.
    fn is_piece_of_a_solution(&self, text: &str) -> bool {
        if self.game.has_hand() {
            text.len() <= 1 || text.len() == 5 && "RYBGW".chars().all(|it| text.contains(it))
        } else {
            text.len() <= 2 || !text.contains('+')
        }
    }
}

/// In a sentence a string follows or precedes a word, and a list of them goes on over commas.
fn is_in_sentence(line: &Statement<'_>, at: usize, was_in_sentence: bool) -> bool {
    let is_string = |places| matches!(line.near(at, places), Some(Token::Quoted(_)));
    let opens =
        at == 0 || line.mark_near(at, -1, "([{=>/#|") || line.mark_near(at, -1, ":") && at <= 4;
    let is_converted = line.mark_near(at, 1, ".") && line.mark_near(at, 3, "(");
    let closes = line.near(at, 1).is_none()
        || line.mark_near(at, 1, ")]},;|")
        || is_converted
        || is_string(1);
    let goes_on = line.mark_near(at, -1, ",") || is_string(-1);
    !closes || !opens && (was_in_sentence || !goes_on)
}

/// Whether the string is one of three letters in a row, in a list or as the keys of a map.
fn is_among_colours(line: &Statement<'_>, at: usize) -> bool {
    let is_letter =
        |places| matches!(line.near(at, places), Some(Token::Quoted("R" | "Y" | "B" | "G" | "W")));
    [2, 4]
        .iter()
        .any(|step| (-2..=0).any(|first| (first..first + 3).all(|it| is_letter(it * step))))
}

fn is_passed_to_solution(line: &Statement<'_>, at: usize) -> bool {
    let is_glue = |it: &&Token<'_>| {
        is_mark(Some(it), "(:!")
            || matches!(it, Token::Word("String" | "string" | "from" | "format"))
    };
    line.tokens[..at].iter().rev().find(|it| !is_glue(it)).is_some_and(is_solution)
}
