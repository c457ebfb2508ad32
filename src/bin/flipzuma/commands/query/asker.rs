//! Puts questions of either game to the library.

use crate::advice::advised;
use flipzuma::input::{Asked, Checked};
use flipzuma::rows::{AnswerRow, Detail, ZumaRow};
use flipzuma::{Error, FlipQuery, FlipSolver, Limit, Question, Result, ZumaQuery, ZumaSolver};

#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub flip: FlipQuery<'a>,
    pub zuma: ZumaQuery<'a>,
    pub detail: Detail,
    /// Whether the solver is `auto`, which would use a table if there were one.
    pub automatic: bool,
}

impl Asker<'_> {
    pub fn ask(&self, question: &Question) -> Result<AnswerRow> {
        match question {
            Question::Flip(board) => self.flip.row(board, self.detail).map(AnswerRow::Flip),
            Question::Zuma(position) => self.zuma.row(position, self.detail).map(AnswerRow::Zuma),
            Question::LongZuma(position) => {
                self.zuma.long_row(position, self.detail).map(AnswerRow::LongZuma)
            }
        }
    }

    #[inline]
    pub fn check(&self, asked: &Asked, answer: AnswerRow) -> Result<Checked> {
        asked.check(answer, self.flip, self.zuma)
    }

    /// Any search then fails at once, as past the limit of work.
    pub fn without_search(self) -> Self {
        Self { flip: self.flip.budget(0), zuma: self.zuma.budget(0), ..self }
    }

    /// The answers to questions of one game, if each is a bare answer that takes no search.
    pub fn ask_quickly<'q, Q>(
        self,
        questions: Q,
    ) -> Option<impl Iterator<Item = AnswerRow> + use<Q>>
    where
        Q: Iterator<Item = &'q Question>,
    {
        let (asker, mut rows, mut positions) = (self.without_search(), Vec::new(), Vec::new());
        (self.detail == Detail::default()).then_some(())?;
        for question in questions {
            match question {
                Question::Flip(_) => rows.push(asker.ask(question).ok()?),
                Question::Zuma(position) => positions.push(*position),
                Question::LongZuma(_) => return None,
            }
        }
        let answers = positions.clone().into_iter().zip(asker.zuma.answers(&positions).ok()?);
        Some(rows.into_iter().chain(answers.map(|(it, answer)| ZumaRow::new(it, answer).into())))
    }

    /// The error that names the table to build for a question, if one could answer it.
    pub fn missing_table(&self, question: &Question) -> Option<Error> {
        let error = match question {
            Question::Flip(board) => self.flip.solver(FlipSolver::Table).answer(board).err(),
            Question::Zuma(position) => self.zuma.solver(ZumaSolver::Table).answer(position).err(),
            Question::LongZuma(_) => None,
        };
        error.filter(|error| self.automatic && matches!(error, Error::Missing { .. }))
    }

    /// Adds the table that would answer to the error of a search that gave up.
    pub fn with_remedy(&self, question: &Question, error: Error) -> Error {
        match self.missing_table(question).filter(|_| error.limit() == Some(Limit::Work)) {
            Some(missing) => Error::OutOfRange(format!("{error}, and {}", advised(&missing))),
            None => error,
        }
    }
}
