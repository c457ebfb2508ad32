//! How much work a request's questions may take, before they must queue for more.

use super::limits::LIMITS;
use super::reply::Refusal;
use crate::flip::Play;
use crate::{
    Cancel, Error, FlipSolver, Game, Limit, Query, Question, Result, Solver, Tablebase, ZumaSolver,
};

/// Searches this short do not queue behind hard ones.
const GLANCE_BUDGET: u64 = 200;

/// Past this, a Flip board's line and moves are too much work for an async thread.
const QUICK_FLIP_CELLS: usize = 64;

/// The rule and the solver that a request names.
#[derive(Clone, Copy)]
pub struct Method {
    play: Play,
    solver: Solver,
}

impl Method {
    pub fn new(game: Game, misere: bool, solver: Option<&str>) -> Result<Self> {
        if misere && game == Game::Zuma {
            return Err(Error::bad_input("misère play is for Flip"));
        }
        let play = if misere { Play::Misere } else { Play::Normal };
        Ok(Self { play, solver: Solver::parse(game, solver.unwrap_or("auto"))? })
    }

    pub fn query<'a>(self, tables: &'a Tablebase, effort: Effort, cancel: &'a Cancel) -> Query<'a> {
        let query = tables.query().play(self.play).solver(self.solver).cancel_on(cancel);
        match effort {
            Effort::Lookup => query.budget(0),
            Effort::Glance => query.budget(GLANCE_BUDGET),
            Effort::Search if self.bounds_itself() => query,
            Effort::Search => query.budget(LIMITS.search_budget),
        }
    }

    /// Whether the solver's memory is bounded with no budget from the server.
    fn bounds_itself(self) -> bool {
        matches!(
            self.solver,
            Solver::Flip(FlipSolver::Auto) | Solver::Zuma(ZumaSolver::Auto | ZumaSolver::Intervals)
        )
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

impl Effort {
    /// What one position of many comes to, while the request goes on. Once the time is up only
    /// searches fail, so the other answers are kept.
    pub fn one_of_many<T>(self, result: Result<T>) -> Result<Result<T, Refusal>> {
        match result {
            Err(error) if self != Self::Search && needs_search(&error) => Err(error),
            Err(
                own @ (Error::BadInput { .. }
                | Error::OutOfRange { .. }
                | Error::Missing { .. }
                | Error::Cancelled),
            ) => Ok(Err(own.into())),
            row => row.map(Ok),
        }
    }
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
