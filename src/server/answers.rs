//! The routes that answer: one request in an address, or a batch or a file of cases in a body.

use super::effort::{Effort, Extent, check_length_for_moves};
use super::limits::LIMITS;
use super::reply::{Json, JsonArray, Refusal, Reply};
use super::site::GameSite;
use crate::input;
use crate::requests::{Asked, Cases, Request};
use crate::rows::Detail;
use crate::{Error, Game, Limit, Query, Question, Result};
use axum::body::Body;
use axum::extract::State;
use axum::http::Uri;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;

/// The positions that are read at a time.
const GROUP: usize = 1024;

pub async fn one<R: Request>(State(site): State<GameSite>, uri: Uri) -> Reply {
    let (request, game): (R, _) = (site.parameters(&uri)?, site.game);
    let flip_board = request.board_in_play().filter(|_| game == Game::Flip);
    let (method, extent) =
        (request.method(game)?, Extent::of_moves(flip_board.map_or(0, str::len))?);
    site.look_up(method, extent, move |query| Ok(Json::of(&request.reply(game, query)?))).await
}

pub async fn cases(State(site): State<GameSite>, uri: Uri, body: Body) -> Reply {
    let (request, game): (Cases, _) = (site.parameters(&uri)?, site.game);
    let answer = move |query: Query<'_>, effort: Effort, file: &[u8]| {
        let check = |asked: &input::Asked| {
            Ok(effort.one_of_many(checked(&query, asked))?.map_err(|it| it.error))
        };
        let mut cases = JsonArray::default();
        request.of(game, file, check)?.try_for_each(|case| cases.push(&case?))?;
        Ok(cases.finish())
    };
    site.look_up_many(request.method(game)?, body, answer).await
}

fn checked(query: &Query<'_>, asked: &input::Asked) -> Result<input::RecordRow> {
    if asked.line.is_some() && !asked.line_is_in_doubt {
        check_length_for_moves(&asked.question)?;
    }
    asked.check(query.row(&asked.question)?, query)
}

pub async fn batch(State(site): State<GameSite>, uri: Uri, body: Body) -> Reply {
    let asked: Asked = site.parameters(&uri)?;
    if asked.board.is_some() || asked.hand.is_some() {
        return Err(Refusal::bad_input("the positions of a batch go into the body"));
    }
    let (game, detail) = (site.game, asked.detail());
    let answer =
        move |query: Query<'_>, effort, body: &[u8]| answer_all(query, effort, game, detail, body);
    site.look_up_many(asked.method(game)?, body, answer).await
}

fn answer_all(
    query: Query<'_>,
    effort: Effort,
    game: Game,
    detail: Detail,
    body: &[u8],
) -> Result<Json> {
    let elements: Vec<&RawValue> = serde_json::from_slice(body).map_err(|error| {
        Error::bad_input(format!("the body is no JSON array of positions: {error}"))
    })?;
    if elements.len() > LIMITS.batch {
        let (found, most) = (elements.len(), LIMITS.batch);
        let cause = format!("the batch has {found} positions, past the limit of {most}");
        return Err(Limit::Size.passed(cause));
    }
    let mut rows = JsonArray::default();
    for group in elements.chunks(GROUP) {
        let read =
            |it: &&RawValue| Ok::<_, Refusal>(within_limits(question(game, it.get())?, detail)?);
        let questions: Vec<_> = group.iter().map(read).collect();
        let mut answers = query.detail(detail).rows(questions.iter().flatten());
        for question in &questions {
            if let Err(unreadable) = question {
                rows.push(unreadable)?;
            } else if let Some(answer) = answers.next() {
                match effort.one_of_many(answer)? {
                    Ok(row) => rows.push(&row)?,
                    Err(refusal) => rows.push(&refusal)?,
                }
            }
        }
    }
    Ok(rows.finish())
}

fn within_limits(question: Question, detail: Detail) -> Result<Question> {
    if detail.line || detail.moves {
        check_length_for_moves(&question)?;
    }
    Ok(question)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `board`, and for Zuma a `hand`")]
struct Element<'a> {
    #[serde(borrow)]
    board: Cow<'a, str>,
    #[serde(default)]
    hand: Option<String>,
}

fn question(game: Game, element: &str) -> Result<Question> {
    let bad = |error: serde_json::Error| Error::bad_input(format!("this is no position: {error}"));
    if game == Game::Flip && element.starts_with('"') {
        return Question::parse(game, &serde_json::from_str::<String>(element).map_err(bad)?, None);
    }
    let Element { board, hand } = serde_json::from_str(element).map_err(bad)?;
    Question::parse(game, &board, hand.as_deref())
}
