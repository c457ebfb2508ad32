//! All that the explorer draws of a game, so that its page needs no rules.

use super::asker::{Asker, Extent, Game, Method, check_length_for_moves};
use super::reply::{Json, Reply};
use super::site::GameSite;
use crate::flip::Run;
use crate::rows::{AnswerRow, Detail, MinimalHand, MoveRow, ReplayRow, ZumaMoveRow};
use crate::zuma::{Board, Colour, Frame, Hand, Limits, Position};
use crate::{Difficulty, Error, Limit, Question, Result, Step};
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
    replay: ReplayRow,
    /// How many of them have been made.
    at: usize,
    /// The position by then, with its line and moves.
    now: AnswerRow,
    #[serde(flatten)]
    drawing: Drawing,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Drawing {
    Flip { runs: Vec<Run> },
    Zuma { options: Vec<ZumaMoveRow>, frames: Vec<Frame> },
}

pub async fn game(State(site): State<GameSite>, uri: Uri) -> Reply {
    let played: Played = site.parameters(&uri)?;
    let start = site.game.question(&played.board, played.hand.as_deref())?;
    check_length_for_moves(&start)?;
    let (steps, at) = (Step::parse_all(&played.moves)?, played.at);
    let extent = Extent::of_moves(&start);
    let show = move |asker: &Asker<'_>| Ok(Json::of(&moment(asker, &start, &steps, at)?));
    site.look_up(Method::new(site.game, played.misere, None)?, extent, show).await
}

fn moment(
    asker: &Asker<'_>,
    start: &Question,
    steps: &[Step],
    at: Option<usize>,
) -> Result<Moment> {
    let replay = match start {
        Question::Flip(board) => asker.flip.replay(board, steps)?,
        Question::Zuma(position) => asker.zuma.replay(position, steps)?,
        Question::LongZuma(_) => return Err(too_long_to_draw()),
    };
    let at = at.unwrap_or(usize::MAX).min(replay.line.len());
    let after = |moves: usize| replay.line[..moves].last().map_or(start.clone(), MoveRow::after);
    let now = asker.row(&after(at), Detail::default().line(true).moves(true))?;
    let drawing = match &now {
        AnswerRow::Flip(row) => Drawing::Flip { runs: row.board.valued_runs() },
        AnswerRow::LongZuma(_) => return Err(too_long_to_draw()),
        AnswerRow::Zuma(row) => Drawing::Zuma {
            options: in_every_gap(&row.position, row.moves.as_deref().unwrap_or_default()),
            frames: match (after(at.saturating_sub(1)), replay.line[..at].last()) {
                (Question::Zuma(before), Some(MoveRow::Zuma(last))) => {
                    before.board.frames(last.played.gap, last.played.colour)
                }
                _ => Vec::new(),
            },
        },
    };
    Ok(Moment { replay, at, now, drawing })
}

fn too_long_to_draw() -> Error {
    let (board, hand) = (Board::MAX_LEN, Hand::MAX_LEN);
    Limit::Size.passed(format!(
        "the position is past the limit of {board} balls with {hand} in hand for a game"
    ))
}

/// `distinct` has one move for each resulting position, and a player may choose any gap.
fn in_every_gap(position: &Position, distinct: &[ZumaMoveRow]) -> Vec<ZumaMoveRow> {
    let valued = |(gap, colour)| {
        let played = position.play(gap, colour)?;
        let twin = distinct.iter().find(|it| it.played.after == played.after)?;
        Some(ZumaMoveRow { played, ..*twin })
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
    let draw = move |asker: &Asker<'_>| {
        Ok(Json::of(&match game {
            Game::Flip => Question::Flip(asker.flip.puzzle(length, difficulty, seed)?),
            Game::Zuma => Question::Zuma(asker.zuma.puzzle(length, difficulty, seed)?),
        }))
    };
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
    let list = move |asker: &Asker<'_>| {
        Ok(Json::of(&Hands { max_hand, hands: asker.zuma.minimal_hands(&board, max_hand)? }))
    };
    site.look_up(Method::default(), Extent::Few, list).await
}
