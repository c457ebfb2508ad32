//! Questions about Zuma positions.

use super::Answer;
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{TableName, Tablebase};
use crate::zuma::{Limits, Move, Position, Rule, search};
use std::cmp::Reverse;

/// How a Zuma position is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ZumaSolver {
    /// A table that covers the position, or else the exact search.
    #[default]
    Auto,
    /// A table, or an error.
    Table,
    /// The exact search. It always answers within 20x5, and has a work budget beyond.
    Search,
    /// Tries balls beside their own colour and inside pairs. Right on all of 20x5.
    SplitPair,
    /// Tries balls beside their own colour. Sometimes wrong.
    OwnColour,
    /// The widely copied search that always completes a run. Sometimes wrong.
    CompleteRun,
}

impl ZumaSolver {
    pub(crate) const ALL: [Self; 6] = [
        Self::Auto,
        Self::Table,
        Self::Search,
        Self::SplitPair,
        Self::OwnColour,
        Self::CompleteRun,
    ];

    /// The solver's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Table => "table",
            Self::Search => "search",
            Self::SplitPair => Rule::SplitPair.name(),
            Self::OwnColour => Rule::OwnColour.name(),
            Self::CompleteRun => Rule::CompleteRun.name(),
        }
    }
}

/// Asks about Zuma positions. [`Tablebase::zuma`] makes one.
///
/// Every question can fail with [`Error::Damaged`], [`Error::UnknownVersion`] or [`Error::Io`]
/// if its table is unreadable, which is never a reason to search instead; with
/// [`Error::Missing`] under [`ZumaSolver::Table`]; and with [`Error::OutOfRange`] if a search
/// spends its budget.
#[derive(Clone, Copy, Debug)]
pub struct ZumaQuery<'a> {
    tables: &'a Tablebase,
    solver: ZumaSolver,
}

impl Tablebase {
    /// Starts a question about Zuma, under [`ZumaSolver::Auto`].
    pub fn zuma(&self) -> ZumaQuery<'_> {
        ZumaQuery { tables: self, solver: ZumaSolver::Auto }
    }
}

/// What answers one position, and with it all that play reaches from there.
#[derive(Clone, Copy)]
enum Oracle<'a> {
    Table(&'a ZumaTable),
    Search(ZumaSolver),
}

impl Oracle<'_> {
    #[inline]
    fn answer(self, position: &Position) -> Result<Answer<ZumaSolver>> {
        let (steps, source) = match self {
            Self::Table(table) => (table.steps(position)?, ZumaSolver::Table),
            Self::Search(solver) => {
                (search_by(solver, position)?.map(|line| line.len() as u8), solver)
            }
        };
        Ok(Answer { outcome: Outcome::cleared_in(steps), source })
    }
}

fn search_by(solver: ZumaSolver, position: &Position) -> Result<Option<Vec<Move>>> {
    match solver {
        ZumaSolver::SplitPair => search::under(Rule::SplitPair, position),
        ZumaSolver::OwnColour => search::under(Rule::OwnColour, position),
        ZumaSolver::CompleteRun => search::under(Rule::CompleteRun, position),
        _ => search::exact(position),
    }
}

impl<'a> ZumaQuery<'a> {
    /// Chooses the method.
    #[must_use]
    pub fn solver(self, solver: ZumaSolver) -> Self {
        Self { solver, ..self }
    }

    #[inline]
    fn oracle(&self, position: &Position) -> Result<Oracle<'a>> {
        if !matches!(self.solver, ZumaSolver::Auto | ZumaSolver::Table) {
            return Ok(Oracle::Search(self.solver));
        }
        match self.tables.zuma_table(|limits| limits.covers(position)) {
            Some(table) => table.map(Oracle::Table),
            None if self.solver == ZumaSolver::Auto => Ok(Oracle::Search(ZumaSolver::Search)),
            None => Err(self.uncovered(position)),
        }
    }

    #[cold]
    fn uncovered(&self, position: &Position) -> Error {
        let (board, hand, usual) = (position.board.len(), position.hand.len(), Limits::DEFAULT);
        let roomy = Limits::new(board.max(usual.max_board()), hand.max(usual.max_hand()));
        match roomy.or_else(|_| Limits::new(board.max(1), hand.max(1))) {
            Ok(limits) => self
                .tables
                .missing(format!("a position of {board}x{hand}"), TableName::Zuma(limits)),
            Err(past_any_table) => past_any_table,
        }
    }

    /// Whether the position can be cleared, and in how few moves.
    ///
    /// ```
    /// use flipzuma::{Tablebase, ZumaSolver, zuma::Position};
    ///
    /// let tables = Tablebase::open("no-tables-here")?;
    /// let position = Position::parse("RRWWRRBBRR", "WB")?;
    /// let exact = tables.zuma().answer(&position)?;
    /// assert_eq!((exact.outcome.steps(), exact.source), (Some(2), ZumaSolver::Search));
    /// let copied = tables.zuma().solver(ZumaSolver::CompleteRun).answer(&position)?;
    /// assert!(!copied.outcome.win());
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    #[inline]
    pub fn answer(&self, position: &Position) -> Result<Answer<ZumaSolver>> {
        self.oracle(position)?.answer(position)
    }

    /// The answers to many positions, in order. From a table this is faster than asking one at
    /// a time, as the waits for memory overlap. It fails as a whole if any position does.
    pub fn answers(&self, positions: &[Position]) -> Result<Vec<Answer<ZumaSolver>>> {
        let mut answers = Vec::with_capacity(positions.len());
        while let rest @ [first, ..] = &positions[answers.len()..] {
            match self.oracle(first)? {
                Oracle::Table(table) => {
                    let covered = rest.iter().take_while(|it| table.limits.covers(it)).count();
                    let source = ZumaSolver::Table;
                    let found = |steps| {
                        answers.push(Answer { outcome: Outcome::cleared_in(steps), source })
                    };
                    table.steps_of_all(&rest[..covered], found)?;
                }
                search => answers.push(search.answer(first)?),
            }
        }
        Ok(answers)
    }

    /// One shortest game that clears the board. It is empty if the position is lost.
    ///
    /// ```
    /// # let tables = flipzuma::Tablebase::open("no-tables-here")?;
    /// let line = tables.zuma().line(&flipzuma::zuma::Position::parse("WWRRBBWW", "WRBRW")?)?;
    /// assert_eq!(line.len(), 2);
    /// assert!(line[1].after.board.is_empty());
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn line(&self, position: &Position) -> Result<Vec<Move>> {
        let table = match self.oracle(position)? {
            Oracle::Search(solver) => return Ok(search_by(solver, position)?.unwrap_or_default()),
            Oracle::Table(table) => table,
        };
        let (mut line, mut position) = (Vec::new(), *position);
        for left in (0..table.steps(&position)?.unwrap_or(0)).rev() {
            // Moves that shorten the board are the easiest to follow, so they are tried first.
            let mut moves = position.moves();
            moves.sort_by_key(|next| next.after.board.len());
            let on_course =
                |next: Move| Ok((table.steps(&next.after)? == Some(left)).then_some(next));
            let next: Option<Result<Move>> =
                moves.into_iter().map(on_course).find_map(Result::transpose);
            let next = next.ok_or_else(|| {
                table.file.damaged(format!("no move bears out its value for {position}"))
            })??;
            position = next.after;
            line.push(next);
        }
        Ok(line)
    }

    /// Every legal move with its outcome, that move counted, best first. There is one for each
    /// distinct colour and resulting board.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Outcome)>> {
        let oracle = self.oracle(position)?;
        let valued =
            |next: Move| Ok((next, oracle.answer(&next.after)?.outcome.before_move(false)));
        let mut moves: Vec<_> = position.moves().into_iter().map(valued).collect::<Result<_>>()?;
        moves.sort_by_key(|(_, outcome)| Reverse(outcome.merit()));
        Ok(moves)
    }
}
