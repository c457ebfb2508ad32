//! How much work a request's questions may take, before they must queue for more.

use super::limits::LIMITS;
use super::reply::Refusal;
use crate::requests::Method;
use crate::{
    Cancel, Error, FlipSolver, Limit, Query, Question, Result, Solver, Tablebase, ZumaSolver,
};

/// Searches this short do not queue behind hard ones.
const GLANCE_BUDGET: u64 = 200;

/// Past this, a Flip board's line and moves are too much work for an async thread.
const QUICK_FLIP_CELLS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Any search fails at once, as past the limit of work.
    Lookup,
    /// The same for a search that would not end within about a millisecond.
    Glance,
    Search,
}

impl Effort {
    pub fn query<'a>(self, method: Method, tables: &'a Tablebase, cancel: &'a Cancel) -> Query<'a> {
        let query = method.query(tables).cancel_on(cancel);
        // These solvers' memory is bounded with no budget from the server.
        let bounds_itself = matches!(
            method.solver,
            Solver::Flip(FlipSolver::Auto) | Solver::Zuma(ZumaSolver::Auto | ZumaSolver::Intervals)
        );
        match self {
            Self::Lookup => query.budget(0),
            Self::Glance => query.budget(GLANCE_BUDGET),
            Self::Search if bounds_itself => query,
            Self::Search => query.budget(LIMITS.search_budget),
        }
    }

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
    /// For the line or the moves of a Flip board, if the server gives those at all.
    pub fn of_moves(cells: usize) -> Result<Self> {
        let most = LIMITS.flip_cells_for_moves;
        if cells > most {
            let cause = format!(
                "the board has {cells} cells, past this server's limit of {most} for lines and moves"
            );
            return Err(Limit::Size.passed(cause));
        }
        Ok(if cells > QUICK_FLIP_CELLS { Self::Many } else { Self::Few })
    }
}

pub fn check_length_for_moves(question: &Question) -> Result<()> {
    match question {
        Question::Flip(board) => Extent::of_moves(board.len()).map(drop),
        Question::Zuma(_) => Ok(()),
    }
}
