//! Questions about Flip boards.

use super::oracle::{Line, Moves, Oracle};
use super::rows::{Answer, Detail, Replay, Row, Valued};
use super::solver::FlipSolver;
use super::step::Step;
use crate::error::{Error, Limit, Result};
use crate::flip::grundy::of_run;
use crate::flip::misere::equalities::{Reduced, most_cells_in_play};
use crate::flip::misere::outcomes::Outcomes;
use crate::flip::search::{self, Method, Search};
use crate::flip::search_size::least_work;
use crate::flip::{Board, Move, Nimber, Play, chance};
use crate::grade::Grade;
use crate::outcome::Outcome;
use crate::support::budget::Budget;
use crate::support::monitor::{Cancel, Monitor};
use crate::tablebase::flip::FlipTable;
use crate::tablebase::misere::MisereTable;
use crate::tablebase::{TableName, Tablebase};

/// The positions that `auto` spends on misère steps, before it gives the winner alone. They take
/// some tens of milliseconds. It is a count, so that no answer depends on the machine.
const BUDGET_FOR_STEPS: u64 = 300_000;

/// Asks about Flip boards. [`Tablebase::flip`] makes one.
///
/// Questions fail as those of [`ZumaQuery`](crate::ZumaQuery) do, and with [`Error::BadInput`]
/// if the solver is for the other rule of play.
///
/// ```
/// use flipzuma::{Tablebase, flip::Play};
///
/// let tables = Tablebase::open("no-tables-here")?;
/// let board = "+++++".parse()?;
/// assert!(!tables.flip().answer(&board)?.outcome.win());
/// assert!(tables.flip().play(Play::Misere).answer(&board)?.outcome.win());
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FlipQuery<'a> {
    tables: &'a Tablebase,
    pub(super) solver: FlipSolver,
    play: Play,
    budget: Budget<'a>,
}

impl Tablebase {
    /// Starts a question about Flip, under normal play and [`FlipSolver::Auto`].
    pub fn flip(&self) -> FlipQuery<'_> {
        FlipQuery {
            tables: self,
            solver: FlipSolver::Auto,
            play: Play::Normal,
            budget: Budget::default(),
        }
    }
}

struct FlipOracle<'a> {
    source: Source<'a>,
    solver: FlipSolver,
    play: Play,
    monitor: Monitor<'a>,
}

enum Source<'a> {
    Table(&'a FlipTable, Play),
    Grundy,
    Search(Box<Search<'a>>),
    StoredOutcomes(&'a MisereTable),
    ComputedOutcomes(&'a Outcomes),
}

impl FlipOracle<'_> {
    fn outcome(&mut self, board: &Board) -> Result<Outcome> {
        match &mut self.source {
            Source::Table(table, play) => table.outcome(board, *play),
            Source::Grundy => Ok(Outcome::winner_only(board.grundy().wins())),
            Source::Search(search) => search.solve(board),
            Source::StoredOutcomes(table) => {
                table.wins(&within(table.max_len, board)?).map(Outcome::winner_only)
            }
            Source::ComputedOutcomes(all) => {
                Ok(Outcome::winner_only(all.wins(&within(all.max_len(), board)?)))
            }
        }
    }

    /// The left cell of each move, with the outcome for the player who makes it.
    fn values(&mut self, board: &Board) -> Result<Vec<(usize, Outcome)>> {
        check_length_for_moves(board)?;
        self.monitor.check()?;
        if let Source::Grundy = self.source {
            return Ok(grundy_moves(board)
                .map(|(index, left)| (index, Outcome::winner_only(!left.wins())))
                .collect());
        }
        board
            .moves()
            .map(|next| Ok((next.index, self.outcome(&next.after)?.before_move(true))))
            .collect()
    }
}

impl Oracle<Board> for FlipOracle<'_> {
    const TURNS_ALTERNATE: bool = true;

    fn is_finished(board: &Board) -> bool {
        board.runs().next().is_none()
    }

    fn play(board: &Board, step: &Step) -> Result<(Move, Board), String> {
        step.in_flip(board).map(|played| (played.clone(), played.after))
    }

    fn answer(&mut self, board: &Board) -> Result<Answer<FlipSolver>> {
        Ok(Answer { outcome: self.outcome(board)?, source: self.solver })
    }

    fn answer_and_line(&mut self, board: &Board) -> Result<(Answer<FlipSolver>, Line<Board>)> {
        let mut line: Vec<Move> = Vec::new();
        while let Some(best) = self.best_move(line.last().map_or(board, |last| &last.after))? {
            line.push(best.played);
        }
        Ok((self.answer(board)?, line))
    }

    fn moves(&mut self, board: &Board) -> Result<Moves<Board>> {
        let values = self.values(board)?;
        Ok(board.moves().zip(values).map(|(next, (_, outcome))| (next, outcome)).collect())
    }

    /// The leftmost of the best moves.
    fn best_move(&mut self, board: &Board) -> Result<Option<Valued<Move>>> {
        let best = self.values(board)?.into_iter().rev().max_by_key(|(_, it)| it.merit());
        Ok(best.and_then(|(index, outcome)| Some(Valued { played: board.flip(index)?, outcome })))
    }

    fn bare_row(&self, board: &Board, answer: Answer<FlipSolver>) -> Row<Board> {
        let grundy = (self.play == Play::Normal).then(|| board.grundy());
        Row { grundy, ..Row::bare(board.clone(), answer) }
    }
}

/// The left cell of each move, left to right, with the value of the board after it.
fn grundy_moves(board: &Board) -> impl Iterator<Item = (usize, Nimber)> {
    let whole = board.grundy();
    board.runs().flat_map(move |(start, len)| {
        let rest = whole ^ of_run(len);
        (0..len - 1).map(move |left| (start + left, rest ^ of_run(left) ^ of_run(len - 2 - left)))
    })
}

/// Which boards a question needs the outcomes of.
#[derive(Clone, Copy)]
enum Reach {
    Board,
    AllPlay,
    /// The same, to give or to judge a best game. That is worth a whole search for the steps.
    BestPlay,
}

impl Reach {
    /// The least limit of a table of misère outcomes that has them.
    fn cells(self, board: &Board) -> usize {
        match self {
            Self::Board => reduced(board).cells(),
            Self::AllPlay | Self::BestPlay => most_cells_in_play(board.runs().map(|(_, run)| run)),
        }
    }
}

fn reduced(board: &Board) -> Reduced {
    Reduced::of(board.runs().map(|(_, run)| run))
}

/// A rank past a table's limit would be that of another position.
fn within(max_len: usize, board: &Board) -> Result<Reduced> {
    let past = || Limit::Size.passed(format!("the board is past the outcomes to {max_len} cells"));
    Some(reduced(board)).filter(|it| it.cells() <= max_len).ok_or_else(past)
}

fn check_length_for_moves(board: &Board) -> Result<()> {
    if board.len() > FlipQuery::MAX_LEN_FOR_MOVES {
        return Err(Limit::Size.passed(format!(
            "the board has {} cells, past the limit of {} for lines and moves",
            board.len(),
            FlipQuery::MAX_LEN_FOR_MOVES
        )));
    }
    Ok(())
}

impl<'a> FlipQuery<'a> {
    /// The longest board for [`FlipQuery::line`] and [`FlipQuery::moves`], whose results grow
    /// with the square of the length.
    pub const MAX_LEN_FOR_MOVES: usize = 5_000;

    /// Chooses the method.
    #[must_use]
    pub fn solver(self, solver: FlipSolver) -> Self {
        Self { solver, ..self }
    }

    /// Chooses normal or misère play.
    #[must_use]
    pub fn play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// Limits the positions that searches may visit in one call, all of them together. The default
    /// is twenty million.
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

    /// Puts a question about a board to whatever is to answer it.
    fn ask<R>(
        &self,
        board: &Board,
        reach: Reach,
        ask: impl Fn(FlipOracle<'_>) -> Result<R>,
    ) -> Result<R> {
        use FlipSolver::{Auto, Backtrack, Classes, Grundy, Memo, Table};
        let (play, monitor) = (self.play, self.budget.monitor);
        let ask = |source: Source<'_>, solver| ask(FlipOracle { source, solver, play, monitor });
        let covers = |max_len: usize| matches!(self.solver, Auto | Table) && board.len() <= max_len;
        let ask_table = |table: &FlipTable| ask(Source::Table(table, self.play), Table);
        if let Some(result) = self.tables.ask_any(covers, ask_table) {
            return result;
        }
        let search = |method| Source::Search(Box::new(Search::new(method, play, self.budget)));
        match (self.solver, self.play) {
            (Auto | Grundy, Play::Normal) => ask(Source::Grundy, Grundy),
            (Auto, Play::Misere) => self.ask_misere(board, reach, ask),
            (Table | FlipSolver::Outcomes, Play::Misere) => self.ask_outcomes(board, reach, ask),
            (FlipSolver::Outcomes, Play::Normal) => Err(Error::bad_input(
                "the `outcomes` solver is for misère play; use the `grundy` solver",
            )),
            (Classes, _) => ask(search(Method::Classes), Classes),
            (Backtrack, _) => ask(search(Method::Backtrack), Backtrack),
            (Memo, _) => ask(search(Method::Memo), Memo),
            (Grundy, Play::Misere) => Err(Error::bad_input(
                "Grundy values do not decide misère play; use the `classes` or the `outcomes` solver",
            )),
            (Table, Play::Normal) => Err(self.uncovered(board, reach)),
        }
    }

    /// Asks as `auto` does under misère play, where steps take a search and the winner does not.
    fn ask_misere<R>(
        &self,
        board: &Board,
        reach: Reach,
        ask: impl Fn(Source<'_>, FlipSolver) -> Result<R>,
    ) -> Result<R> {
        let search = |budget| {
            let search = Search::new(Method::Classes, Play::Misere, budget);
            ask(Source::Search(Box::new(search)), FlipSolver::Classes)
        };
        let work = if board.len() <= search::MAX_LEN { least_work(board) } else { u64::MAX };
        let (allowed, mut brief) = (self.budget.stated.unwrap_or(u64::MAX), self.budget);
        let for_steps = if let Reach::BestPlay = reach { search::BUDGET } else { BUDGET_FOR_STEPS };
        brief.stated = Some(allowed.min(for_steps));
        let is_spent = |error: &Error| error.limit() == Some(Limit::Work);
        if work <= for_steps {
            match search(brief) {
                // A caller's smaller budget must not cost an answer its steps.
                Err(error) if is_spent(&error) && allowed >= for_steps => {}
                result => return result,
            }
        }
        match self.ask_outcomes(board, reach, &ask) {
            // Many short runs can be past the outcomes, and still make a small search.
            Err(error)
                if error.limit().is_some()
                    && for_steps < search::BUDGET
                    && work <= search::BUDGET =>
            {
                let searched = search(self.budget);
                searched
                    .map_err(|own| if is_spent(&own) && allowed == u64::MAX { error } else { own })
            }
            result => result,
        }
    }

    /// Asks a table of misère outcomes, stored or else computed.
    fn ask_outcomes<R>(
        &self,
        board: &Board,
        reach: Reach,
        ask: impl Fn(Source<'_>, FlipSolver) -> Result<R>,
    ) -> Result<R> {
        use FlipSolver::{Outcomes, Table};
        let (cells, tables) = (reach.cells(board), self.tables);
        let source = if self.solver == Outcomes { Outcomes } else { Table };
        let ask_table = |table: &MisereTable| ask(Source::StoredOutcomes(table), source);
        match tables.ask_any(|max_len| cells <= max_len, ask_table) {
            Some(result) => result,
            None if self.solver == Table => Err(self.uncovered(board, reach)),
            None => {
                let outcomes = tables.computed_outcomes(cells, self.budget)?;
                ask(Source::ComputedOutcomes(&outcomes), Outcomes)
            }
        }
    }

    fn uncovered(&self, board: &Board, reach: Reach) -> Error {
        let mut covering = TableName::Flip(board.len().max(TableName::DEFAULT_FLIP_LEN));
        if self.play == Play::Misere && covering.check().is_err() {
            covering = TableName::Misere(reach.cells(board).max(TableName::DEFAULT_MISERE_LEN));
        }
        let wanted = format!("a Flip board of {} cells", board.len());
        covering.check().err().unwrap_or_else(|| self.tables.missing(wanted, covering))
    }

    /// Whether the first player wins, and in how many moves if the solver knows.
    pub fn answer(&self, board: &Board) -> Result<Answer<FlipSolver>> {
        self.ask(board, Reach::Board, |mut oracle| oracle.answer(board))
    }

    /// One whole game under best play. A solver that finds no steps gives a game that the right
    /// player wins, but not the shortest.
    pub fn line(&self, board: &Board) -> Result<Vec<Move>> {
        self.ask(board, Reach::BestPlay, |mut oracle| Ok(oracle.answer_and_line(board)?.1))
    }

    /// Every move, left to right, with the outcome for the player who makes it, that move counted.
    pub fn moves(&self, board: &Board) -> Result<Vec<(Move, Outcome)>> {
        self.ask(board, Reach::AllPlay, |mut oracle| oracle.moves(board))
    }

    /// How hard a board of up to 100 cells is, whichever the solver. The best moves of a lost board
    /// are those that hold out longest.
    pub fn grade(&self, board: &Board) -> Result<Grade> {
        let chance = chance::of(board, self.play, self.budget)?;
        let has_steps = self.tables.preferred::<FlipTable>(|most| board.len() <= most);
        let solver = if let Ok(None) = has_steps { FlipSolver::Classes } else { FlipSolver::Table };
        let moves = self.solver(solver).moves(board)?;
        let best = moves.iter().map(|it| it.1).max_by_key(|it| it.merit());
        let best_moves = moves.iter().filter(|it| Some(it.1) == best);
        let cells = board.as_str().bytes();
        let is_own_mirror = cells.clone().eq(cells.rev());
        let up_to_mirror =
            best_moves.clone().filter(|it| !is_own_mirror || 2 * (it.0.index + 1) <= board.len());
        let is_unique = best.is_some_and(Outcome::win) && up_to_mirror.count() == 1;
        Ok(Grade { best_moves: best_moves.count(), solutions: None, chance, is_unique })
    }

    /// The answer with the detail that is wanted, as one call.
    pub fn row(&self, board: &Board, detail: Detail) -> Result<Row<Board>> {
        let reach = match (detail.line, detail.moves) {
            (true, _) => Reach::BestPlay,
            (_, true) => Reach::AllPlay,
            _ => Reach::Board,
        };
        let grade = detail.grade.then(|| self.grade(board).map(Box::new)).transpose()?;
        Ok(Row { grade, ..self.ask(board, reach, |mut oracle| oracle.row(board, detail))? })
    }

    /// Plays both players' moves, and says whether they are legal, end the game and are the best.
    /// Under a solver that finds no steps, a mistake is a move that gives the win away.
    pub fn replay(&self, board: &Board, steps: &[Step]) -> Result<Replay> {
        check_length_for_moves(board)?;
        self.ask(board, Reach::BestPlay, |mut oracle| oracle.replay(board, steps))
    }
}
