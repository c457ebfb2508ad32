//! Questions about Zuma positions.

use super::oracle::{Line, Moves, Oracle};
use super::rows::{Answer, Detail, Replay, Row};
use super::solver::ZumaSolver;
use super::step::Step;
use crate::error::{Error, Limit, Result};
use crate::grade::Grade;
use crate::outcome::Outcome;
use crate::support::budget::Budget;
use crate::support::monitor::Cancel;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{TableName, Tablebase};
use crate::zuma::{BitPosition, Limits, Move, Position, grade, intervals, search};
use std::cmp::Reverse;

/// The positions that go to a table together.
const LOOKUPS_TOGETHER: usize = 512;

/// Asks about Zuma positions. [`Tablebase::zuma`] makes one.
///
/// Every question can fail with [`Error::Damaged`], [`Error::UnknownVersion`] or [`Error::Io`]
/// if every table that holds it is unreadable,
/// which is never a reason to search instead; with
/// [`Error::Missing`] under [`ZumaSolver::Table`]; and with [`Error::OutOfRange`] if a search
/// spends its budget.
#[derive(Clone, Copy, Debug)]
pub struct ZumaQuery<'a> {
    tables: &'a Tablebase,
    pub(super) solver: ZumaSolver,
    budget: Budget<'a>,
}

impl Tablebase {
    /// Starts a question about Zuma, under [`ZumaSolver::Auto`].
    pub fn zuma(&self) -> ZumaQuery<'_> {
        ZumaQuery { tables: self, solver: ZumaSolver::Auto, budget: Budget::default() }
    }
}

struct ZumaOracle<'a> {
    source: Source<'a>,
    budget: Budget<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Table(&'a ZumaTable),
    Search(ZumaSolver),
    Intervals,
}

/// The fewest steps for a position that a table reaches. Such a one fits the engines' form.
#[inline]
fn steps_in(table: &ZumaTable, position: &Position) -> Result<Option<usize>> {
    position.bits().map_or(Ok(None), |position| table.steps(&position))
}

/// One shortest game for such a position, unless it is lost.
fn line_in(table: &ZumaTable, start: &Position) -> Result<Option<Vec<Move>>> {
    let Some(steps) = steps_in(table, start)? else { return Ok(None) };
    let mut line: Vec<Move> = Vec::new();
    for left in (0..steps).rev() {
        let position = line.last().map_or(start, |last| &last.after);
        // Moves that shorten the board are the easiest to follow, so they are tried first.
        let mut moves = position.moves();
        moves.sort_by_key(|next| next.after.board.len());
        let on_course =
            |next: Move| Ok((steps_in(table, &next.after)? == Some(left)).then_some(next));
        let next: Option<Result<Move>> =
            moves.into_iter().map(on_course).find_map(Result::transpose);
        let damaged = || table.file.damaged(format!("no move bears out its value for {position}"));
        line.push(next.ok_or_else(damaged)??);
    }
    Ok(Some(line))
}

/// Takes the lost ones out of some such positions.
fn keep_wins(table: &ZumaTable, positions: &mut Vec<BitPosition>) -> Result<()> {
    let mut wins = Vec::with_capacity(positions.len());
    table.steps_of_all(positions, |steps| wins.push(steps.is_some()))?;
    let mut wins = wins.into_iter();
    positions.retain(|_| wins.next() == Some(true));
    Ok(())
}

impl ZumaOracle<'_> {
    fn shortest_game(&mut self, position: &Position) -> Result<(Option<Vec<Move>>, ZumaSolver)> {
        match (self.source, position.bits()) {
            (Source::Table(table), _) => Ok((line_in(table, position)?, ZumaSolver::Table)),
            (Source::Search(solver), Some(bits)) => {
                let found = search::within(&mut self.budget, solver.rule(), &bits)?;
                Ok((found.and_then(|it| position.cleared_by(&it)), solver))
            }
            _ => Ok((intervals::shortest_game(position, &mut self.budget)?, ZumaSolver::Intervals)),
        }
    }
}

impl Oracle<Position> for ZumaOracle<'_> {
    const TURNS_ALTERNATE: bool = false;

    fn is_finished(position: &Position) -> bool {
        position.board.is_empty()
    }

    fn is_over(position: &Position) -> bool {
        position.board.is_empty() || position.hand.is_empty()
    }

    fn play(position: &Position, step: &Step) -> Result<(Move, Position), String> {
        step.in_zuma(position).map(|played| (played.clone(), played.after))
    }

    #[inline]
    fn answer(&mut self, position: &Position) -> Result<Answer<ZumaSolver>> {
        match self.source {
            Source::Table(table) => Ok(answer(steps_in(table, position)?, ZumaSolver::Table)),
            _ => Ok(self.answer_and_line(position)?.0),
        }
    }

    fn answer_and_line(
        &mut self,
        position: &Position,
    ) -> Result<(Answer<ZumaSolver>, Line<Position>)> {
        let (line, source) = self.shortest_game(position)?;
        Ok((answer(line.as_ref().map(Vec::len), source), line.unwrap_or_default()))
    }

    fn moves(&mut self, position: &Position) -> Result<Moves<Position>> {
        let moves = position.moves();
        let steps_after = match self.source {
            Source::Intervals => intervals::steps_after(position, &moves, &mut self.budget)?,
            _ => {
                let steps = |next: &Move| Ok(self.answer(&next.after)?.outcome.steps());
                moves.iter().map(steps).collect::<Result<_>>()?
            }
        };
        let outcomes = steps_after.into_iter().map(|it| Outcome::cleared_in(it).before_move(false));
        let mut moves: Vec<_> = moves.into_iter().zip(outcomes).collect();
        moves.sort_by_key(|(_, outcome)| Reverse(outcome.merit()));
        Ok(moves)
    }
}

#[inline]
fn answer(steps: Option<usize>, source: ZumaSolver) -> Answer<ZumaSolver> {
    Answer { outcome: Outcome::cleared_in(steps), source }
}

impl<'a> ZumaQuery<'a> {
    /// Chooses the method.
    #[must_use]
    pub fn solver(self, solver: ZumaSolver) -> Self {
        Self { solver, ..self }
    }

    /// Limits the positions that solvers may visit in one call, all of them together. By default
    /// `auto` and `intervals` have no limit, and a named search gets five million beyond 20x5.
    #[must_use]
    pub fn budget(mut self, positions: u64) -> Self {
        self.budget.stated = Some(positions);
        self
    }

    /// Ends a search with [`Error::Cancelled`] once `cancel` is signalled.
    #[must_use]
    pub fn cancel_on(mut self, cancel: &'a Cancel) -> Self {
        self.budget.monitor = self.budget.monitor.cancel_on(cancel);
        self
    }

    /// Puts a question about a position to whatever is to answer it.
    #[inline]
    fn ask<R>(
        &self,
        position: &Position,
        mut ask: impl FnMut(ZumaOracle<'_>) -> Result<R>,
    ) -> Result<R> {
        let budget = self.budget;
        let ask_table =
            |table: &ZumaTable, _: &_| ask(ZumaOracle { source: Source::Table(table), budget });
        match self.ask_table(position, ask_table) {
            Some(result) => result,
            None => ask(self.oracle_for(position)?),
        }
    }

    /// `None` if no table holds the position, or the solver uses none.
    #[inline(always)]
    fn ask_table<R>(
        &self,
        position: &Position,
        mut ask: impl FnMut(&ZumaTable, &BitPosition) -> Result<R>,
    ) -> Option<Result<R>> {
        let uses_tables = matches!(self.solver, ZumaSolver::Auto | ZumaSolver::Table);
        let position = position.bits().filter(|_| uses_tables)?;
        self.tables
            .ask_any(|limits: Limits| limits.reaches(&position), |table| ask(table, &position))
    }

    fn oracle_for(&self, position: &Position) -> Result<ZumaOracle<'a>> {
        Ok(ZumaOracle { source: self.solver_for(position)?, budget: self.budget })
    }

    /// What answers in the absence of a table.
    fn solver_for(&self, position: &Position) -> Result<Source<'static>> {
        match (self.solver, search::small(position)) {
            // This small, a search mostly ends before the intervals are bounded.
            (ZumaSolver::Auto, Some(small)) if Limits::DEFAULT.reaches(&small) => {
                Ok(Source::Search(ZumaSolver::Search))
            }
            (ZumaSolver::Auto | ZumaSolver::Intervals, _) => Ok(Source::Intervals),
            (ZumaSolver::Table, _) => Err(self.uncovered(position)),
            (solver, Some(_)) => Ok(Source::Search(solver)),
            (solver, None) => Err(Limit::Size.passed(format_args!(
                "the position is past the limit of {} balls with {} in hand for the `{solver}` \
                 solver; `intervals` goes further",
                search::MAX_BOARD,
                Limits::MOST_IN_HAND
            ))),
        }
    }

    /// Looks up the first of some positions, for as long as one table holds them, and adds their
    /// answers to `found`. Their waits for memory overlap.
    pub(super) fn look_up<'p>(
        &self,
        positions: impl Iterator<Item = &'p Position> + Clone,
        found: &mut Vec<Answer<ZumaSolver>>,
    ) -> Result<()> {
        let (Some(first), before) = (positions.clone().next(), found.len()) else { return Ok(()) };
        let looked_up = self.ask_table(first, |table, _| {
            // A table that failed halfway may have left some answers.
            found.truncate(before);
            let mut held: Vec<BitPosition> = Vec::with_capacity(LOOKUPS_TOGETHER);
            let if_held = |it: &Position| it.bits().filter(|it| table.limits.reaches(it));
            held.extend(positions.clone().take(LOOKUPS_TOGETHER).map_while(if_held));
            table.steps_of_all(&held, |steps| found.push(answer(steps, ZumaSolver::Table)))
        });
        looked_up.unwrap_or(Ok(()))
    }

    #[cold]
    fn uncovered(&self, position: &Position) -> Error {
        let (board, hand, usual) = (position.board.len(), position.hand.len(), Limits::DEFAULT);
        let holding = |max_hand: usize, least_board: usize| {
            Limits::new((board + hand).saturating_sub(max_hand).max(least_board), max_hand)
        };
        let roomy = holding(hand.max(usual.max_hand()), usual.max_board());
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
        // An oracle would take a tenth as long to set up as the lookup takes.
        match self.ask_table(position, ZumaTable::steps) {
            Some(Ok(steps)) => Ok(answer(steps, ZumaSolver::Table)),
            Some(Err(error)) => Err(error),
            None => self.oracle_for(position)?.answer(position),
        }
    }

    /// The answers to many positions, in order. From a table this is faster than asking one at
    /// a time, as the waits for memory overlap. It fails as a whole if any position does.
    pub fn answers(&self, positions: &[Position]) -> Result<Vec<Answer<ZumaSolver>>> {
        let (mut answers, mut budget) = (Vec::with_capacity(positions.len()), self.budget);
        while let rest @ [first, ..] = &positions[answers.len()..] {
            let done = answers.len();
            self.look_up(rest.iter(), &mut answers)?;
            if answers.len() == done {
                let mut oracle = ZumaOracle { source: self.solver_for(first)?, budget };
                answers.push(oracle.answer(first)?);
                budget = oracle.budget;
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
        self.ask(position, |mut oracle| Ok(oracle.answer_and_line(position)?.1))
    }

    /// Every legal move with its outcome, that move counted, best first. There is one for each
    /// distinct colour and resulting board.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Outcome)>> {
        self.ask(position, |mut oracle| oracle.moves(position))
    }

    /// Plays some moves, and says whether they are legal, clear the board and are the fewest.
    ///
    /// ```
    /// use flipzuma::{Step, Tablebase, zuma::Position};
    ///
    /// let position = Position::parse("RRWWRRBBRR", "WB")?;
    /// let replay = Tablebase::empty().zuma().replay(&position, &Step::parse_all("W2 B0")?)?;
    /// assert_eq!((replay.verdict.name(), replay.first_mistake), ("unfinished", Some(1)));
    /// # Ok::<(), flipzuma::Error>(())
    /// ```
    pub fn replay(&self, position: &Position, steps: &[Step]) -> Result<Replay> {
        self.ask(position, |mut oracle| oracle.replay(position, steps))
    }

    /// How hard the position is, whichever the solver. A win may have 32 balls with 8 in hand.
    pub fn grade(&self, position: &Position) -> Result<Grade> {
        let (exact, mut budget) = (self.solver(ZumaSolver::Auto), self.budget);
        let Some(start) = search::small(position) else {
            let (board, hand) = (search::MAX_BOARD, Limits::MOST_IN_HAND);
            let cause =
                format!("a win is graded up to a limit of {board} balls with {hand} in hand");
            let is_won = exact.answer(position)?.outcome.win();
            return if is_won { Err(Limit::Size.passed(cause)) } else { Ok(grade::LOST) };
        };
        let by_table = |table: &ZumaTable, _: &_| {
            grade::of(&start, &mut |it| keep_wins(table, it), &mut budget)
        };
        (exact.ask_table(position, by_table))
            .unwrap_or_else(|| grade::of(&start, &mut grade::sift_by_bound, &mut budget))
    }

    /// The answer with the detail that is wanted, as one call.
    pub fn row(&self, position: &Position, detail: Detail) -> Result<Row<Position>> {
        let mut row = self.ask(position, |mut oracle| oracle.row(position, detail))?;
        row.grade = detail.grade.then(|| self.grade(position).map(Box::new)).transpose()?;
        Ok(row)
    }
}
