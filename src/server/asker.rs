//! Puts a request's questions to the library, within the limits of a request.

use super::limits::LIMITS;
use super::reply::Refusal;
use crate::flip::Play;
use crate::rows::{AnswerRow, Detail};
use crate::{
    Cancel, Error, FlipQuery, FlipSolver, Limit, Question, Result, Tablebase, ZumaQuery,
    ZumaSolver, input,
};
use serde::Serialize;

/// Searches this short do not queue behind hard ones.
const GLANCE_BUDGET: u64 = 200;

/// Past this, a Flip board's line and moves are too much work for an async thread.
const QUICK_FLIP_CELLS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Flip,
    Zuma,
}

impl Game {
    pub fn question(self, board: &str, hand: Option<&str>) -> Result<Question> {
        match (self, hand) {
            (Self::Flip, None) => board.parse().map(Question::Flip),
            (Self::Flip, Some(_)) => Err(Error::bad_input("a Flip position has no `hand`")),
            (Self::Zuma, Some(hand)) => Question::zuma(board, hand),
            (Self::Zuma, None) => Err(Error::bad_input("the position has no `hand`")),
        }
    }

    pub fn for_reading(self) -> input::Game {
        match self {
            Self::Flip => input::Game::Flip,
            Self::Zuma => input::Game::Zuma { collapse: false },
        }
    }
}

/// The rule and the solver that a request names.
#[derive(Clone, Copy, Default)]
pub struct Method {
    play: Play,
    flip: FlipSolver,
    zuma: ZumaSolver,
}

impl Method {
    pub fn new(game: Game, misere: bool, solver: Option<&str>) -> Result<Self> {
        let solver = solver.unwrap_or("auto");
        let play = if misere { Play::Misere } else { Play::Normal };
        match game {
            Game::Flip => Ok(Self { play, flip: solver.parse()?, ..Self::default() }),
            Game::Zuma if misere => Err(Error::bad_input("misère play is for Flip")),
            Game::Zuma => Ok(Self { zuma: solver.parse()?, ..Self::default() }),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Any search fails at once, as past the limit of work.
    Lookup,
    /// The same for a search that would not end within about a millisecond.
    Glance,
    Search,
}

pub struct Asker<'a> {
    pub flip: FlipQuery<'a>,
    pub zuma: ZumaQuery<'a>,
    effort: Effort,
}

impl<'a> Asker<'a> {
    pub fn new(tables: &'a Tablebase, method: Method, effort: Effort, cancel: &'a Cancel) -> Self {
        let budget = match effort {
            Effort::Lookup => 0,
            Effort::Glance => GLANCE_BUDGET,
            Effort::Search => LIMITS.search_budget,
        };
        let flip = tables.flip().play(method.play).solver(method.flip);
        // Only with its own budgets does `auto` go on from misère steps to outcomes.
        let is_free = effort == Effort::Search && method.flip == FlipSolver::Auto;
        Self {
            flip: if is_free { flip } else { flip.budget(budget) }.cancel_on(cancel),
            zuma: tables.zuma().solver(method.zuma).budget(budget).cancel_on(cancel),
            effort,
        }
    }

    pub fn row(&self, question: &Question, detail: Detail) -> Result<AnswerRow> {
        if detail.line || detail.moves {
            check_length_for_moves(question)?;
        }
        match question {
            Question::Flip(board) => self.flip.row(board, detail).map(AnswerRow::Flip),
            Question::Zuma(position) => self.zuma.row(position, detail).map(AnswerRow::Zuma),
            Question::LongZuma(position) => {
                self.zuma.long_row(position, detail).map(AnswerRow::LongZuma)
            }
        }
    }

    /// What one position of many comes to, while the request goes on. Once the time is up only
    /// searches fail, so the other answers are kept.
    pub fn one_of_many<T>(&self, result: Result<T>) -> Result<OrRefusal<T>> {
        match result {
            Err(error) if self.effort != Effort::Search && needs_search(&error) => Err(error),
            Err(
                own @ (Error::BadInput { .. }
                | Error::OutOfRange(_)
                | Error::Missing { .. }
                | Error::Cancelled),
            ) => Ok(OrRefusal::Refusal(own.into())),
            row => row.map(OrRefusal::Row),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum OrRefusal<T> {
    Row(T),
    Refusal(Refusal),
}

/// Whether an error means only that more [`Effort`] is needed.
pub fn needs_search(error: &Error) -> bool {
    error.limit() == Some(Limit::Work)
}

/// How many lookups an answer takes.
#[derive(Clone, Copy)]
pub enum Extent {
    /// They take less than a change of thread would.
    Few,
    /// They must not hold up an async thread.
    Many,
}

impl Extent {
    pub fn of_moves(question: &Question) -> Self {
        match question {
            Question::Flip(board) if board.len() > QUICK_FLIP_CELLS => Self::Many,
            _ => Self::Few,
        }
    }
}

pub fn check_length_for_moves(question: &Question) -> Result<()> {
    match question {
        Question::Flip(board) if board.len() > LIMITS.flip_cells_for_moves => Err(Limit::Size
            .passed(format_args!(
                "the board has {} cells, past this server's limit of {} for lines and moves",
                board.len(),
                LIMITS.flip_cells_for_moves
            ))),
        _ => Ok(()),
    }
}
