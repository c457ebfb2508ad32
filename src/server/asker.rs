//! Puts a request's questions to the library, within the limits of a request.

use super::limits::LIMITS;
use crate::flip::Play;
use crate::rows::{AnswerRow, Detail};
use crate::zuma::Position;
use crate::{
    Cancel, Error, FlipQuery, FlipSolver, Limit, Question, Result, Tablebase, ZumaQuery,
    ZumaSolver, input,
};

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
            (Self::Zuma, Some(hand)) => Position::parse(board, hand).map(Question::Zuma),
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
    Search,
}

pub struct Asker<'a> {
    pub flip: FlipQuery<'a>,
    pub zuma: ZumaQuery<'a>,
    effort: Effort,
    cancel: &'a Cancel,
}

impl<'a> Asker<'a> {
    pub fn new(tables: &'a Tablebase, method: Method, effort: Effort, cancel: &'a Cancel) -> Self {
        let budget = if effort == Effort::Search { LIMITS.search_budget } else { 0 };
        let flip = tables.flip().play(method.play).solver(method.flip);
        Self {
            flip: flip.budget(budget).cancel_on(cancel),
            zuma: tables.zuma().solver(method.zuma).budget(budget).cancel_on(cancel),
            effort,
            cancel,
        }
    }

    pub fn row(&self, question: &Question, detail: Detail) -> Result<AnswerRow> {
        if detail.line || detail.moves {
            check_length_for_moves(question)?;
        }
        match question {
            Question::Flip(board) => self.flip.row(board, detail).map(AnswerRow::Flip),
            Question::Zuma(position) => self.zuma.row(position, detail).map(AnswerRow::Zuma),
        }
    }

    /// One of many rows. The inner error is this position's alone, and the outer ends the request.
    pub fn row_of_many(&self, question: &Question, detail: Detail) -> Result<Result<AnswerRow>> {
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        match self.row(question, detail) {
            Err(error) if self.effort == Effort::Lookup && needs_search(&error) => Err(error),
            Err(own @ (Error::BadInput { .. } | Error::OutOfRange(_) | Error::Missing { .. })) => {
                Ok(Err(own))
            }
            row => row.map(Ok),
        }
    }
}

/// Whether an error under [`Effort::Lookup`] means only that no table has the answer.
pub fn needs_search(error: &Error) -> bool {
    error.limit() == Some(Limit::Work)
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
