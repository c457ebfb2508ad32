//! All that the explorer draws of a game, so that its page needs no rules.

use super::effort::{Extent, Method, check_length_for_moves};
use super::reply::{Json, Reply};
use super::site::GameSite;
use crate::flip::Run;
use crate::rows::{Detail, MinimalHand, Replay, Row, Valued};
use crate::zuma::{Board, Colour, Frame, Limits, Position};
use crate::{Difficulty, Game, Move, Query, Question, Result, Step};
use axum::extract::State;
use axum::http::Uri;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Played {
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

pub async fn game(State(site): State<GameSite>, uri: Uri) -> Reply {
    let played: Played = site.parameters(&uri)?;
    let start = Question::parse(site.game, &played.board, played.hand.as_deref())?;
    check_length_for_moves(&start)?;
    let (steps, at) = (Step::parse_all(&played.moves)?, played.at);
    let extent = Extent::of_moves(&start);
    let show = move |query: Query<'_>| Ok(Json::of(&moment(query, &start, &steps, at)?));
    site.look_up(Method::new(site.game, played.misere, None)?, extent, show).await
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wish {
    length: usize,
    difficulty: Difficulty,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    misere: bool,
}

pub async fn puzzle(State(site): State<GameSite>, uri: Uri) -> Reply {
    let (Wish { length, difficulty, seed, misere }, game) = (site.parameters(&uri)?, site.game);
    let draw = move |query: Query<'_>| Ok(Json::of(&query.puzzle(game, length, difficulty, seed)?));
    site.search(Method::new(game, misere, None)?, draw).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardAlone {
    board: String,
    max_hand: Option<usize>,
}

#[derive(Serialize)]
struct Hands {
    max_hand: usize,
    hands: Vec<MinimalHand>,
}

pub async fn hands(State(site): State<GameSite>, uri: Uri) -> Reply {
    let BoardAlone { board, max_hand } = site.parameters(&uri)?;
    let board: Board = board.parse()?;
    let max_hand = max_hand.unwrap_or(Limits::DEFAULT.max_hand());
    let list = move |query: Query<'_>| {
        Ok(Json::of(&Hands { max_hand, hands: query.zuma().minimal_hands(&board, max_hand)? }))
    };
    site.look_up(Method::new(Game::Zuma, false, None)?, Extent::Few, list).await
}
