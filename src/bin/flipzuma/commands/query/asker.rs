//! Puts questions of either game to the library.

use flipzuma::rows::{AnswerRow, Detail, ZumaRow};
use flipzuma::{FlipQuery, Question, Result, ZumaQuery};

#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub flip: FlipQuery<'a>,
    pub zuma: ZumaQuery<'a>,
    pub detail: Detail,
}

impl Asker<'_> {
    pub fn ask(&self, question: &Question) -> Result<AnswerRow> {
        match question {
            Question::Flip(board) => self.flip.row(board, self.detail).map(AnswerRow::Flip),
            Question::Zuma(position) => self.zuma.row(position, self.detail).map(AnswerRow::Zuma),
        }
    }

    /// The answers to questions of one game, if each is a bare answer that takes no search.
    pub fn ask_quickly<'q>(
        &self,
        questions: impl Iterator<Item = &'q Question>,
    ) -> Option<Vec<AnswerRow>> {
        if self.detail != Detail::default() {
            return None;
        }
        let (mut rows, mut positions) = (Vec::new(), Vec::new());
        for question in questions {
            match question {
                Question::Flip(board) => {
                    rows.push(self.flip.budget(0).row(board, self.detail).ok()?.into())
                }
                Question::Zuma(position) => positions.push(*position),
            }
        }
        let answers = self.zuma.budget(0).answers(&positions).ok()?;
        rows.extend(
            positions
                .into_iter()
                .zip(answers)
                .map(|(it, answer)| AnswerRow::Zuma(ZumaRow::new(it, answer))),
        );
        Some(rows)
    }
}
