//! Answers to one position, and to a batch.

use super::asker::{Asker, Extent, Game, Method};
use super::limits::LIMITS;
use super::reply::{Json, JsonArray, Refusal, Reply};
use super::site::GameSite;
use crate::rows::{Detail, ZumaRow};
use crate::zuma::Position;
use crate::{Error, Limit, Question, Result};
use axum::body::Body;
use axum::extract::State;
use axum::http::Uri;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;

/// The positions that are looked up together, so that their waits for memory overlap.
const GROUP: usize = 1024;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Parameters {
    board: Option<String>,
    hand: Option<String>,
    misere: bool,
    solver: Option<String>,
    line: bool,
    moves: bool,
    class: bool,
}

impl Parameters {
    fn method(&self, game: Game) -> Result<Method> {
        Method::new(game, self.misere, self.solver.as_deref())
    }

    fn detail(&self) -> Detail {
        Detail::default().line(self.line).moves(self.moves).class(self.class)
    }
}

pub async fn one(State(site): State<GameSite>, uri: Uri) -> Reply {
    let asked: Parameters = site.parameters(&uri)?;
    let board = asked.board.as_ref().ok_or_else(|| Refusal::bad_input("there is no `board`"))?;
    let (question, detail) = (site.game.question(board, asked.hand.as_deref())?, asked.detail());
    let extent = if asked.line || asked.moves { Extent::of_moves(&question) } else { Extent::Few };
    let answer = move |asker: &Asker<'_>| Ok(Json::of(&asker.row(&question, detail)?));
    site.look_up(asked.method(site.game)?, extent, answer).await
}

pub async fn batch(State(site): State<GameSite>, uri: Uri, body: Body) -> Reply {
    let asked: Parameters = site.parameters(&uri)?;
    if asked.board.is_some() || asked.hand.is_some() {
        return Err(Refusal::bad_input("the positions of a batch go into the body"));
    }
    let (game, detail) = (site.game, asked.detail());
    let answer = move |asker: &Asker<'_>, body: &[u8]| answer_all(asker, game, detail, body);
    site.look_up_many(asked.method(game)?, body, answer).await
}

fn answer_all(asker: &Asker<'_>, game: Game, detail: Detail, body: &[u8]) -> Result<Json> {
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
        let questions: Vec<_> = group.iter().map(|it| question(game, it.get())).collect();
        if detail == Detail::default()
            && let Some(together) = bare_rows(asker, &questions)
        {
            together.iter().try_for_each(|row| rows.push(row))?;
            continue;
        }
        for question in questions {
            match question {
                Ok(question) => rows.push(&asker.one_of_many(asker.row(&question, detail))?)?,
                Err(bad) => rows.push(&Refusal::from(bad))?,
            }
        }
    }
    Ok(rows.finish())
}

/// The rows of a group, if all of it is Zuma positions that a table holds.
fn bare_rows(asker: &Asker<'_>, questions: &[Result<Question>]) -> Option<Vec<ZumaRow>> {
    let position = |question: &Result<Question>| match question {
        Ok(Question::Zuma(position)) => Some(*position),
        _ => None,
    };
    let positions: Vec<Position> = questions.iter().map(position).collect::<Option<_>>()?;
    let answers = asker.zuma.budget(0).answers(&positions).ok()?;
    Some(positions.into_iter().zip(answers).map(|(it, answer)| ZumaRow::new(it, answer)).collect())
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
        return game.question(&serde_json::from_str::<String>(element).map_err(bad)?, None);
    }
    let Element { board, hand } = serde_json::from_str(element).map_err(bad)?;
    game.question(&board, hand.as_deref())
}
