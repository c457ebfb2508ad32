//! Puts a question to the library, and gathers what its row needs.

use super::answers::{Row, Subject};
use crate::flip::Play;
use crate::input::Question;
use crate::{Answer, FlipQuery, Result, Tablebase, ZumaQuery, ZumaSolver, zuma};

#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub flip: FlipQuery<'a>,
    pub zuma: ZumaQuery<'a>,
    pub play: Play,
    pub line: bool,
    pub moves: bool,
}

impl<'a> Asker<'a> {
    pub fn new(tables: &'a Tablebase, play: Play, line: bool) -> Self {
        Self { flip: tables.flip().play(play), zuma: tables.zuma(), play, line, moves: false }
    }

    pub fn ask<'q>(&self, question: &'q Question) -> Result<Row<'q>> {
        match question {
            Question::Zuma(position) => self.zuma_row(position, self.zuma.answer(position)?),
            Question::Flip(board) => {
                let line = if self.line { self.flip.line(board)? } else { Vec::new() };
                let moves = if self.moves { self.flip.moves(board)? } else { Vec::new() };
                let (answer, grundy) =
                    (self.flip.answer(board)?, (self.play == Play::Normal).then(|| board.grundy()));
                let subject = Subject::Flip { board, grundy, line, moves };
                Ok(Row {
                    subject,
                    outcome: answer.outcome,
                    source: answer.source.name(),
                    expected: None,
                })
            }
        }
    }

    #[inline]
    pub fn zuma_row<'q>(
        &self,
        position: &'q zuma::Position,
        answer: Answer<ZumaSolver>,
    ) -> Result<Row<'q>> {
        let line = if self.line { self.zuma.line(position)? } else { Vec::new() };
        let moves = if self.moves { self.zuma.moves(position)? } else { Vec::new() };
        let subject = Subject::Zuma { position, line, moves };
        Ok(Row { subject, outcome: answer.outcome, source: answer.source.name(), expected: None })
    }
}
