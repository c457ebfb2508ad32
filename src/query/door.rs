//! The front door: a question of either game goes in, and its row comes out.

use super::attempt::Attempt;
use super::flip::FlipQuery;
use super::puzzle::Difficulty;
use super::question::Question;
use super::rows::{Answer, Detail, Replay, ReplayVerdict, Row};
use super::solver::{FlipSolver, Solver, ZumaSolver};
use super::step::Step;
use super::zuma::ZumaQuery;
use crate::error::{Error, Result};
use crate::flip::Play;
use crate::game::Game;
use crate::grade::Grade;
use crate::support::monitor::Cancel;
use crate::tablebase::Tablebase;

/// Asks about positions of either game, one or many at a time. [`Tablebase::query`] makes one.
///
/// It chooses the table or the solver, and batches what it can. Questions fail as those of
/// [`ZumaQuery`] and [`FlipQuery`] do, which are the same thing for one game's own types.
///
/// ```
/// use flipzuma::{Question, Tablebase, rows::Detail};
///
/// let questions = [Question::zuma("RRYY", "RY")?, Question::Flip("++++".parse()?)];
/// let tables = Tablebase::open("tables")?;
/// for row in tables.query().detail(Detail::default().line(true)).rows(&questions) {
///     let row = row?;
///     assert!(row.outcome.win() && row.line.is_some_and(|line| !line.is_empty()));
/// }
/// # Ok::<(), flipzuma::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    flip: FlipQuery<'a>,
    zuma: ZumaQuery<'a>,
    detail: Detail,
}

impl Tablebase {
    /// Starts a question about either game, under normal play and `auto`, with no detail.
    pub fn query(&self) -> Query<'_> {
        Query { flip: self.flip(), zuma: self.zuma(), detail: Detail::default() }
    }
}

impl<'a> Query<'a> {
    /// Chooses the method for that solver's game.
    pub fn solver(self, solver: impl Into<Solver>) -> Self {
        match solver.into() {
            Solver::Flip(solver) => Self { flip: self.flip.solver(solver), ..self },
            Solver::Zuma(solver) => Self { zuma: self.zuma.solver(solver), ..self },
        }
    }

    /// Chooses normal or misère play, for Flip.
    pub fn play(self, play: Play) -> Self {
        Self { flip: self.flip.play(play), ..self }
    }

    /// Chooses what rows hold besides their answers.
    pub fn detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Limits the work of the searches for one question. With 0, only lookups answer, and
    /// anything else fails at once with [`Limit::Work`](crate::Limit::Work).
    pub fn budget(self, positions: u64) -> Self {
        Self { flip: self.flip.budget(positions), zuma: self.zuma.budget(positions), ..self }
    }

    /// Ends a search with [`Error::Cancelled`] once `cancel` is signalled.
    pub fn cancel_on(self, cancel: &'a Cancel) -> Self {
        Self { flip: self.flip.cancel_on(cancel), zuma: self.zuma.cancel_on(cancel), ..self }
    }

    /// The same choices, for the questions that only Zuma has.
    pub fn zuma(self) -> ZumaQuery<'a> {
        self.zuma
    }

    /// Whether a row takes more than its own position's answer.
    pub(crate) fn plays_games(&self) -> bool {
        self.detail.line || self.detail.moves || self.detail.grade
    }

    /// The answer to one question.
    pub fn row(&self, question: &Question) -> Result<Row> {
        match question {
            Question::Flip(board) => self.flip.row(board, self.detail).map(Row::of_either_game),
            Question::Zuma(it) => self.zuma.row(it, self.detail).map(Row::of_either_game),
        }
    }

    /// The answers to many, in order, each with its own budget and its own error. Lookups are
    /// made in batches, and a search starts only when its row is asked for.
    pub fn rows<'q, Q>(self, questions: Q) -> impl Iterator<Item = Result<Row>>
    where
        Q: IntoIterator<Item = &'q Question, IntoIter: Clone>,
    {
        let (mut questions, mut ready) = (questions.into_iter(), Vec::new());
        let is_bare = self.detail == Detail::default();
        std::iter::from_fn(move || {
            if ready.is_empty() && is_bare {
                let positions = questions.clone().map_while(|question| match question {
                    Question::Zuma(position) => Some(position),
                    Question::Flip(_) => None,
                });
                // Asked alone, the position that is to blame gives the error again.
                let _ = self.zuma.look_up(positions, &mut ready);
                ready.reverse();
            }
            let question = questions.next()?;
            Some(match ready.pop() {
                Some(Answer { outcome, source }) => {
                    Ok(Row::bare(question.clone(), Answer { outcome, source: source.into() }))
                }
                None => self.row(question),
            })
        })
    }

    /// How hard a position is.
    pub fn grade(&self, question: &Question) -> Result<Grade> {
        match question {
            Question::Flip(board) => self.flip.grade(board),
            Question::Zuma(position) => self.zuma.grade(position),
        }
    }

    /// Plays some moves, and says whether they are legal, end the game and are the best.
    pub fn replay(&self, question: &Question, steps: &[Step]) -> Result<Replay> {
        match question {
            Question::Flip(board) => self.flip.replay(board, steps),
            Question::Zuma(position) => self.zuma.replay(position, steps),
        }
    }

    /// [`replay`](Self::replay) for any answer. The claim that a position is lost is optimal if
    /// it is true, and otherwise unfinished.
    pub fn score(&self, question: &Question, attempt: &Attempt) -> Result<Replay> {
        if let Attempt::Moves(steps) = attempt {
            return self.replay(question, steps);
        }
        let unplayed = self.replay(question, &[])?;
        let claims_lost = *attempt == Attempt::Lost;
        let verdict = match (claims_lost, unplayed.answer.outcome.win()) {
            (true, false) => ReplayVerdict::Optimal,
            (true, true) => ReplayVerdict::Unfinished,
            (false, _) => ReplayVerdict::Unreadable,
        };
        Ok(Replay { verdict, claims_lost, ..unplayed })
    }

    /// A won position to play. A seed gives the same one, whatever the tables.
    pub fn puzzle(
        &self,
        game: Game,
        length: usize,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Question> {
        match game {
            Game::Flip => self.flip.puzzle(length, difficulty, seed).map(Question::Flip),
            Game::Zuma => self.zuma.puzzle(length, difficulty, seed).map(Question::Zuma),
        }
    }

    /// The [`Error::Missing`] that names a table to build, if `auto` would use one for a question.
    pub fn missing_table(&self, question: &Question) -> Option<Error> {
        let is_automatic = match question.game() {
            Game::Flip => self.flip.solver == FlipSolver::Auto,
            Game::Zuma => self.zuma.solver == ZumaSolver::Auto,
        };
        let by_table = self.solver(FlipSolver::Table).solver(ZumaSolver::Table);
        let error = by_table.detail(Detail::default()).row(question).err();
        error.filter(|error| is_automatic && matches!(error, Error::Missing { .. }))
    }
}
