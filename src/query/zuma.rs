//! Questions about Zuma positions.

use super::Answer;
use super::replay::{MoveRow, Played, ReplayRow, Replayed};
use crate::error::{Error, Limit, Result};
use crate::outcome::Outcome;
use crate::query::question::Question;
use crate::query::rows::{Detail, ZumaMoveRow, ZumaRow};
use crate::query::step::Step;
use crate::support::as_text::known_by_name;
use crate::support::budget::Budget;
use crate::support::monitor::Cancel;
use crate::tablebase::zuma::ZumaTable;
use crate::tablebase::{TableName, Tablebase};
use crate::zuma::intervals::{Claim, shortest_game};
use crate::zuma::{Limits, LongMove, Move, Position, Rule, search};
use std::cmp::Reverse;

/// How a Zuma position is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ZumaSolver {
    /// A table that covers the position, or else the exact search. Where that cannot finish,
    /// `Intervals`, if a proved lower bound meets its answer.
    #[default]
    Auto,
    /// A table, or an error.
    Table,
    /// The exact search. It always answers within 20x5, and has a work budget beyond.
    Search,
    /// Tries balls beside their own colour and inside pairs. Proved right for hands of up to five.
    SplitPair,
    /// Tries balls beside their own colour. Sometimes wrong.
    OwnColour,
    /// The widely copied search that always completes a run. Sometimes wrong.
    CompleteRun,
    /// The cheapest grouping, in polynomial time, for up to 200 balls with 16 in hand. Its games
    /// always win. Right on all of 20x5, and on rare longer boards wrong.
    Intervals,
}

impl ZumaSolver {
    /// Every solver.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Table,
        Self::Search,
        Self::SplitPair,
        Self::OwnColour,
        Self::CompleteRun,
        Self::Intervals,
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
            Self::Intervals => "intervals",
        }
    }

    /// The moves that the solver tries.
    const fn rule(self) -> Rule {
        match self {
            Self::Auto | Self::Table | Self::Search | Self::Intervals => Rule::Exact,
            Self::SplitPair => Rule::SplitPair,
            Self::OwnColour => Rule::OwnColour,
            Self::CompleteRun => Rule::CompleteRun,
        }
    }
}

known_by_name!(ZumaSolver, "Zuma solver");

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
    pub(super) budget: Budget<'a>,
}

impl Tablebase {
    /// Starts a question about Zuma, under [`ZumaSolver::Auto`].
    pub fn zuma(&self) -> ZumaQuery<'_> {
        ZumaQuery { tables: self, solver: ZumaSolver::Auto, budget: Budget::default() }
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
    fn answer(self, position: &Position, budget: &mut Budget<'_>) -> Result<Answer<ZumaSolver>> {
        match self {
            Self::Table(table) => Ok(answer(table.steps(position)?, ZumaSolver::Table)),
            Self::Search(_) => Ok(self.answer_and_line(position, budget)?.0),
        }
    }

    /// One search gives both.
    fn answer_and_line(
        self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<(Answer<ZumaSolver>, Vec<Move>)> {
        let (line, source) = match self {
            Self::Table(table) => (table.line(position)?, ZumaSolver::Table),
            Self::Search(ZumaSolver::Intervals) => by_intervals(position, Claim::Cheapest, budget)?,
            Self::Search(ZumaSolver::Auto) => match search::within(budget, Rule::Exact, position) {
                // A stated budget is spent by now, and the usual one is for each solver.
                Err(error) if error.limit() == Some(Limit::Work) && budget.stated.is_none() => {
                    by_intervals(position, Claim::Proved, budget)?
                }
                line => (line?, ZumaSolver::Search),
            },
            Self::Search(solver) => (search::within(budget, solver.rule(), position)?, solver),
        };
        Ok((answer(line.as_ref().map(|line| line.len()), source), line.unwrap_or_default()))
    }

    fn row(self, position: &Position, detail: Detail, budget: &mut Budget<'_>) -> Result<ZumaRow> {
        let mut row = if detail.line {
            let (answer, line) = self.answer_and_line(position, budget)?;
            ZumaRow { line: Some(line), ..ZumaRow::new(*position, answer) }
        } else {
            ZumaRow::new(*position, self.answer(position, budget)?)
        };
        row.class = detail.class.then(|| Question::Zuma(*position).class().into());
        if detail.moves {
            let valued = |(played, outcome)| ZumaMoveRow { played, outcome };
            row.moves = Some(self.moves(position, budget)?.into_iter().map(valued).collect());
        }
        Ok(row)
    }

    fn moves(self, position: &Position, budget: &mut Budget<'_>) -> Result<Vec<(Move, Outcome)>> {
        let valued =
            |next: Move| Ok((next, self.answer(&next.after, budget)?.outcome.before_move(false)));
        let mut moves: Vec<_> = position.moves().into_iter().map(valued).collect::<Result<_>>()?;
        moves.sort_by_key(|(_, outcome)| Reverse(outcome.merit()));
        Ok(moves)
    }
}

fn by_intervals(
    position: &Position,
    claim: Claim,
    budget: &mut Budget<'_>,
) -> Result<(Option<Vec<Move>>, ZumaSolver)> {
    let narrowed = |before: &mut Position, played: LongMove| {
        before.play(played.gap, played.colour).inspect(|played| *before = played.after)
    };
    let line = shortest_game(&(*position).into(), claim, budget)?;
    Ok((
        line.map(|line| line.into_iter().scan(*position, narrowed).collect()),
        ZumaSolver::Intervals,
    ))
}

struct Game<'a, 'b> {
    oracle: Oracle<'a>,
    budget: Budget<'b>,
}

impl Replayed for Game<'_, '_> {
    type Position = Position;

    fn is_over(position: &Position) -> bool {
        position.board.is_empty()
    }

    fn play(
        &mut self,
        position: &Position,
        step: &Step,
    ) -> Result<Result<Played<Position>, String>> {
        let played = match step.in_zuma(position) {
            Ok(played) => played,
            Err(cause) => return Ok(Err(cause)),
        };
        let outcome_after = self.oracle.answer(&played.after, &mut self.budget)?.outcome;
        let row = MoveRow::Zuma(ZumaMoveRow { played, outcome: outcome_after.before_move(false) });
        Ok(Ok(Played { row, after: played.after, outcome_after }))
    }

    fn best_move(&mut self, position: &Position) -> Result<Option<MoveRow>> {
        let (answer, line) = self.oracle.answer_and_line(position, &mut self.budget)?;
        Ok(line
            .first()
            .map(|&played| MoveRow::Zuma(ZumaMoveRow { played, outcome: answer.outcome })))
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

    /// Limits the positions that searches may visit in one call, all of them together. By default
    /// each search gets five million, and no limit within 20x5.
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
        mut ask: impl FnMut(Oracle<'_>) -> Result<R>,
    ) -> Result<R> {
        if !matches!(self.solver, ZumaSolver::Auto | ZumaSolver::Table) {
            return ask(Oracle::Search(self.solver));
        }
        let reaches = |limits: Limits| limits.reaches(position);
        match self.tables.ask_any(reaches, |it| ask(Oracle::Table(it))) {
            Some(result) => result,
            None if self.solver == ZumaSolver::Auto => ask(Oracle::Search(self.solver)),
            None => Err(self.uncovered(position)),
        }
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
        self.ask(position, |oracle| oracle.answer(position, &mut { self.budget }))
    }

    /// The answers to many positions, in order. From a table this is faster than asking one at
    /// a time, as the waits for memory overlap. It fails as a whole if any position does.
    pub fn answers(&self, positions: &[Position]) -> Result<Vec<Answer<ZumaSolver>>> {
        let (mut answers, mut budget) = (Vec::with_capacity(positions.len()), self.budget);
        while let rest @ [first, ..] = &positions[answers.len()..] {
            let done = answers.len();
            self.ask(first, |oracle| {
                // A table that failed halfway may have left some answers.
                answers.truncate(done);
                let Oracle::Table(table) = oracle else {
                    return oracle.answer(first, &mut budget).map(|it| answers.push(it));
                };
                let covered = rest.iter().take_while(|it| table.limits.reaches(it)).count();
                table.steps_of_all(&rest[..covered], |steps| {
                    answers.push(answer(steps, ZumaSolver::Table))
                })
            })?;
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
        self.ask(position, |oracle| Ok(oracle.answer_and_line(position, &mut { self.budget })?.1))
    }

    /// Every legal move with its outcome, that move counted, best first. There is one for each
    /// distinct colour and resulting board.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Outcome)>> {
        self.ask(position, |oracle| oracle.moves(position, &mut { self.budget }))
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
    pub fn replay(&self, position: &Position, steps: &[Step]) -> Result<ReplayRow> {
        self.ask(position, |oracle| {
            let mut game = Game { oracle, budget: self.budget };
            let answer = oracle.row(position, Detail::default(), &mut game.budget)?;
            game.replay(position, answer.into(), steps)
        })
    }

    /// The answer, with its line and moves if they are wanted, as one call.
    pub fn row(&self, position: &Position, detail: Detail) -> Result<ZumaRow> {
        self.ask(position, |oracle| oracle.row(position, detail, &mut { self.budget }))
    }
}
