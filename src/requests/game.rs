//! All that the explorer draws of a game, so that its page needs no rules.

use super::{Method, Request};
use crate::flip::Run;
use crate::rows::{Detail, Replay, Row, Valued};
use crate::zuma::{Colour, Frame, Position};
use crate::{Game, Move, Query, Question, Result, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    board: String,
    hand: Option<String>,
    #[serde(default)]
    misere: bool,
    #[serde(default)]
    moves: String,
    at: Option<usize>,
}

/// A game, halted after some of its moves.
#[derive(Serialize)]
struct Moment {
    /// All of the moves, those after this moment too.
    replay: Replay,
    /// How many of them have been made.
    at: usize,
    /// The position by then, with its line and moves.
    now: Row,
    #[serde(flatten)]
    drawing: Drawing,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Drawing {
    Flip { runs: Vec<Run> },
    Zuma { options: Vec<Valued>, frames: Vec<Frame> },
}

impl Request for Played {
    fn method(&self, game: Game) -> Result<Method> {
        Method::new(game, self.misere, None)
    }

    fn board_in_play(&self) -> Option<&str> {
        Some(&self.board)
    }

    fn reply(&self, game: Game, query: Query<'_>) -> Result<impl Serialize> {
        let start = Question::parse(game, &self.board, self.hand.as_deref())?;
        moment(query, &start, &Step::parse_all(&self.moves)?, self.at)
    }
}

fn moment(query: Query<'_>, start: &Question, steps: &[Step], at: Option<usize>) -> Result<Moment> {
    let replay = query.replay(start, steps)?;
    let at = at.unwrap_or(usize::MAX).min(replay.line.len());
    let after =
        |moves: usize| replay.line[..moves].last().map_or(start.clone(), |it| it.played.after());
    let now = query.detail(Detail::default().line(true).moves(true)).row(&after(at))?;
    let frames_of = |last: &Valued| after(at - 1).frames(&last.played.step());
    let drawing = match &now.position {
        Question::Flip(board) => Drawing::Flip { runs: board.valued_runs() },
        Question::Zuma(position) => Drawing::Zuma {
            options: in_every_gap(position, now.moves.as_deref().unwrap_or_default()),
            frames: replay.line[..at].last().map(frames_of).unwrap_or_default(),
        },
    };
    Ok(Moment { replay, at, now, drawing })
}

/// `distinct` has one move for each resulting position, and a player may choose any gap.
fn in_every_gap(position: &Position, distinct: &[Valued]) -> Vec<Valued> {
    let valued = |(gap, colour)| {
        let played = position.play(gap, colour)?;
        let is_twin =
            |it: &&Valued| matches!(&it.played, Move::Zuma(it) if it.after == played.after);
        let outcome = distinct.iter().find(is_twin)?.outcome;
        Some(Valued { played: played.into(), outcome })
    };
    let gaps = 0..=position.board.len();
    gaps.flat_map(|gap| Colour::ALL.map(|colour| (gap, colour))).filter_map(valued).collect()
}
