//! Someone's answer to a position, as a person or a language model writes it.
//!
//! Such text thinks aloud, numbers its moves and draws boards between them. Moves that only joining
//! words separate make a *run*. The last run is the answer, unless a claim that the position is lost
//! comes after it. A run that starts with "then", or with the next number of a list, goes on from the
//! one before, so that remarks between the moves hide none of them.

mod phrases;
mod words;

use super::step::Step;
use crate::game::Game;
use phrases::Phrase;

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
        Reading::of(game, text).attempt()
    }

    /// The same for text that must hold nothing else, where a stray word may be a mistyped move.
    pub fn read_strictly(game: Game, text: &str) -> Self {
        let reading = Reading::of(game, text);
        if reading.has_other_words { Self::Unreadable } else { reading.attempt() }
    }
}

#[derive(Default)]
struct Reading {
    /// The last run.
    steps: Vec<Step>,
    /// Whether the next move would belong to it.
    is_open: bool,
    /// It holds something like `X9`. The moves around that are not the game that was meant.
    is_spoilt: bool,
    claims_lost: bool,
    has_other_words: bool,
    is_blank: bool,
}

impl Reading {
    fn of(game: Game, text: &str) -> Self {
        let mut reading = Self { is_blank: matches!(text.trim(), "" | "[]"), ..Self::default() };
        let text = text.to_lowercase().replace(['\u{2212}', '\u{2013}'], "-");
        let (words, mut at, mut follows_no_move) = (words::of(&text), 0, false);
        while at < words.len() {
            let (phrase, length) = phrases::at(game, &words, at, reading.is_open);
            match phrase {
                Phrase::Move(step) => reading.add(step, follows_no_move),
                Phrase::NoMove if reading.is_open => reading.is_spoilt = true,
                Phrase::NoMove => follows_no_move = true,
                Phrase::Item(1) => reading.is_open = false,
                Phrase::Item(number) => reading.is_open |= number == reading.steps.len() + 1,
                Phrase::Then => reading.is_open = !reading.steps.is_empty(),
                Phrase::Joining => {}
                Phrase::Other if words[at].is_in_brackets => reading.has_other_words = true,
                Phrase::Other => {
                    (reading.is_open, reading.has_other_words, follows_no_move) =
                        (false, true, false)
                }
                Phrase::Lost => {
                    (reading.steps, reading.is_open, reading.claims_lost) =
                        (Vec::new(), false, true)
                }
            }
            at += length;
        }
        reading
    }

    fn add(&mut self, step: Step, follows_no_move: bool) {
        if !self.is_open {
            (self.steps, self.is_open, self.is_spoilt) = (Vec::new(), true, follows_no_move);
        }
        self.steps.push(step);
    }

    fn attempt(self) -> Attempt {
        match (self.steps.is_empty() && !self.is_blank, self.claims_lost, self.is_spoilt) {
            (true, true, _) => Attempt::Lost,
            (false, _, false) => Attempt::Moves(self.steps),
            _ => Attempt::Unreadable,
        }
    }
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
            "1. W9 (splits the pair)\n2. B6 (clears everything)",
            "Step 1: W9\nResult: RRWWRRBBRWR\nStep 2: B6",
            "Insert W at gap 9. That adds a blocker. Then insert B at gap 6.",
            "1. W2\n2. B0\n\nOr better:\n1. W9\n2. B6",
            r"$\boxed{\text{W9} \to \text{B6}}$",
            "(9, W), (6, B)",
            r#"Answer: [{"gap": 9, "colour": "W"}, {"gap": 6, "colour": "B"}]"#,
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
            "Play 1. Then 4. Player 1 has no move, and the Grundy value is 0.",
            "The answer is 1, 4. Confidence: 90%",
            "Flip positions 1 and 2, and then cells 4 and 5",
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
            "I do not think it is impossible",
            "Is it impossible? No.",
            "-1.5",
            "Insert R at index -1",
            "Y at -3, R0, Y0",
            "RY2 R0 Y0",
            "Counts: R=2. It is lost.",
            "W99999999999999999999 B6",
            "é9",
        ];
        all_read_as(Game::Zuma, &Attempt::Unreadable, &others);
        all_read_as(
            Game::Flip,
            &Attempt::Unreadable,
            &["no idea", "a win in 3 steps", "++--", "Player 1 loses"],
        );
        assert_eq!(Attempt::read_strictly(Game::Zuma, "Y0 typo R1"), Attempt::Unreadable);
    }
}
