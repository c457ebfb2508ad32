//! Positions that names and labels give, one part at a time.

use super::Scanner;
use super::cases::{self, ASSIGNED, CaseId, UNREAD};
use super::items::{Item, Part, is_heading, plural_role};
use crate::input::field::Role;
use crate::input::record::{Asked, BadRecord, Record};
use crate::query::expected::Expected;

/// How many lines may lie between a board and its hand, and between a stray answer and a position.
const NEAR: u64 = 3;

/// A board or a hand that waits for the other.
struct Half {
    text: String,
    line: u64,
    /// The digits that its name ends in, as in `board2`.
    number: String,
}

/// The case that names and labels are in the middle of giving.
#[derive(Default)]
pub struct LabelBlock {
    board: Option<Half>,
    hand: Option<Half>,
    /// A list of Zuma boards that waits for the list of their hands, with its line.
    boards: Option<(Vec<String>, u64)>,
    /// Whether `Input` has been seen, and its position is still to come.
    pub in_input: bool,
    /// Whether the latest case came under `Input`, so that its answer's label is a known one too.
    pub knows_labels: bool,
    /// The latest answer that no case took, with its rank and line.
    pub stray: Option<(u8, Expected, u64)>,
}

impl LabelBlock {
    pub fn awaits_hand(&self) -> bool {
        self.in_input && self.board.is_some()
    }
}

/// Whether a statement is nothing but strings, perhaps after a label.
fn are_only_strings(parts: &[Part<'_>]) -> bool {
    let label = parts.iter().rposition(|it| it.name.is_some()).unwrap_or(0);
    let is_plain =
        |it: &Part<'_>| !it.is_assigned && it.role.is_none() && it.name.is_none_or(is_heading);
    parts[label..]
        .iter()
        .all(|it| is_plain(it) && it.items.iter().all(|it| matches!(it, Item::Text(_))))
}

impl Scanner {
    pub(super) fn add_case(&mut self, line: u64, content: Result<Asked, BadRecord>) -> CaseId {
        let stray = self.block.stray.take().filter(|it| it.2 + NEAR >= line);
        let id = self.cases.add(Record::new(line, content), stray.is_some());
        if let Some((rank, answer, _)) = stray.filter(|it| it.2 == line && it.0 != ASSIGNED) {
            self.cases.tie(id, rank, answer);
        }
        self.block.knows_labels = std::mem::take(&mut self.block.in_input);
        id
    }

    /// Reads the names and labels of a statement, or of a row. Gives the last case that they make.
    pub(super) fn read_labels(
        &mut self,
        parts: &[Part<'_>],
        line: u64,
        is_row: bool,
    ) -> Option<CaseId> {
        let (are_strings, mut own) = (!is_row && are_only_strings(parts), None);
        for (at, part) in parts.iter().enumerate() {
            let is_input = part.role == Some(Role::Input);
            if is_input {
                self.drop_lone_board();
                self.block.in_input = true;
            }
            if let Some(id) = part.items.last().and_then(Item::case).filter(|&id| id != UNREAD) {
                (own, self.block.in_input) = (Some(id), false);
            } else if !part.is_answer() && !self.read_list(part, line) {
                own = self.read_position(part, line, are_strings).or(own);
            }
            if !is_row {
                self.read_answer(part, own, false);
                self.read_unlabelled_answer(parts, at, own);
            }
            // Only a heading reaches past its own value.
            self.block.in_input &= !(is_input && (part.is_assigned || is_row));
        }
        // In a row, the answer may come first.
        parts.iter().filter(|_| is_row).for_each(|part| self.read_answer(part, own, true));
        own
    }

    fn read_position(&mut self, part: &Part<'_>, line: u64, are_strings: bool) -> Option<CaseId> {
        let (game, in_input) = (self.game, self.block.in_input);
        let is_named = matches!(part.role, Some(Role::Board | Role::Hand));
        // There, whatever is named as a board must be one.
        let is_strict = is_named && (in_input || self.is_among_records);
        let is_prose = |it: &Item| {
            it.is_mark(".") || it.word().is_some_and(|it| it.starts_with(char::is_alphabetic))
        };
        let is_computed =
            part.is_assigned && !is_strict && !part.items.iter().skip(1).all(is_prose);
        let most = if is_named { usize::from(!is_computed) } else { usize::MAX };
        let mut case = None;
        for item in part.items.iter().take(most) {
            let is_a_half = match (item.word(), item.text()) {
                (Some(_), _) if is_named && self.is_among_records => true,
                (Some(word), _) => {
                    let is_variable = !in_input && matches!(word.as_bytes(), [b'a'..=b'z']);
                    (is_named || in_input) && game.resembles(word) && !is_variable
                }
                (_, Some("")) => in_input || is_strict || is_named && game.has_hand(),
                (_, Some(text)) => {
                    let is_anchored = is_named || in_input || are_strings && game.resembles(text);
                    is_strict || is_anchored && game.looks_like_balls(text)
                }
                _ => false,
            };
            let Some(text) = item.word().or(item.text()).filter(|_| is_a_half) else { continue };
            // An input may be a whole position in one string.
            let is_whole =
                game.has_hand() && part.role == Some(Role::Input) && part.items.len() == 1;
            for text in text.trim().splitn(1 + usize::from(is_whole), ' ') {
                case = self.add_half(part, text, line).or(case);
            }
        }
        case
    }

    /// Takes a board or a hand, and gives the case that it completes.
    fn add_half(&mut self, part: &Part<'_>, text: &str, line: u64) -> Option<CaseId> {
        let role = part.role.filter(|&it| it != Role::Input);
        let number: String =
            part.name.filter(|_| role.is_some()).unwrap_or("").matches(char::is_numeric).collect();
        let LabelBlock { board, hand, .. } = &self.block;
        let is_of_another =
            board.iter().chain(hand).any(|it| it.line + NEAR < line || it.number != number);
        let is_hand = self.game.has_hand()
            && role.map_or(board.is_some() && !is_of_another, |it| it == Role::Hand);
        if is_of_another || if is_hand { hand } else { board }.is_some() {
            self.drop_lone_board();
        }
        let LabelBlock { board, hand, .. } = &mut self.block;
        *(if is_hand { &mut *hand } else { &mut *board }) =
            Some(Half { text: text.into(), line, number });
        let (board, hand) =
            (board.take_if(|_| hand.is_some() || !self.game.has_hand())?, hand.take());
        let texts =
            Vec::from_iter([Some(&board), hand.as_ref()].into_iter().flatten().map(|it| &*it.text));
        let id = self.add_case(board.line, cases::read(self.game, &texts));
        let case = self.cases.get(id)?;
        (case.is_named, case.last_line) = (true, self.line.min(line + NEAR + 1));
        Some(id)
    }

    /// Under `Input` or among records, a board with no hand is an error.
    pub(super) fn drop_lone_board(&mut self) {
        self.block.hand = None;
        let is_strict = self.block.in_input || self.is_among_records;
        if let Some(board) = self.block.board.take().filter(|_| is_strict) {
            self.add_case(board.line, Err(BadRecord::no_hand()));
        }
        if let Some((_, line)) = self.block.boards.take() {
            let cause = "this list of boards has no list of as many hands after it";
            self.add_case(line, Err(BadRecord::new(cause)));
        }
    }

    /// Reads a list of boards or of hands, and says whether the part is one.
    fn read_list(&mut self, part: &Part<'_>, line: u64) -> bool {
        let game = self.game;
        let (Some(name), Some(Item::List(list))) = (part.name, part.value()) else { return false };
        let role =
            plural_role(game, name).or(part.role.filter(|_| !game.has_hand() && list.len() > 1));
        let texts: Option<Vec<&str>> = list.iter().map(Item::text).collect();
        let texts = texts.filter(|all| all.iter().any(|it| game.looks_like_balls(it)));
        let Some(texts) = texts else { return false };
        // Flip boards of several lengths are not the next boards of any one.
        let are_boards = !game.has_hand()
            && texts.iter().any(|it| it.len() != texts[0].len())
            && texts.iter().all(|it| game.resembles(it));
        let Some(role) = role.or(are_boards.then_some(Role::Board)) else { return false };
        let boards =
            self.block.boards.take_if(|it| role == Role::Hand && it.0.len() == texts.len());
        self.drop_lone_board();
        match (role, boards) {
            (Role::Board, _) if game.has_hand() => {
                self.block.boards = Some((texts.into_iter().map(String::from).collect(), line));
            }
            (Role::Board | Role::Input, _) => {
                texts
                    .into_iter()
                    .for_each(|board| _ = self.add_case(line, cases::read(game, &[board])));
            }
            (_, Some((boards, line))) => {
                for (board, hand) in boards.iter().zip(texts) {
                    self.add_case(line, cases::read(game, &[board, hand]));
                }
            }
            _ => {}
        }
        true
    }
}
