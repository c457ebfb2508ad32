//! Positions as people write them: one pasted line, or a file of cases.

use super::effort::{Effort, Method, check_length_for_moves};
use super::limits::LIMITS;
use super::reply::{Json, JsonArray, Refusal, Reply};
use super::site::GameSite;
use crate::input::{self, Asked, Form, Reader, Record, RecordRow};
use crate::{Game, Limit, Query, Result};
use axum::body::Body;
use axum::extract::State;
use axum::http::Uri;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pasted {
    text: String,
}

pub async fn position(State(site): State<GameSite>, uri: Uri) -> Reply {
    let Pasted { text } = site.parameters(&uri)?;
    let asked = input::from_arguments(site.game.into(), &[text]);
    Ok(Json::of(&asked.map_err(Refusal::bad_input)?.question))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Parameters {
    misere: bool,
    form: Form,
}

#[derive(Serialize)]
struct Case {
    #[serde(flatten)]
    row: RecordRow,
    /// Null if the record states nothing to check.
    agrees: Option<bool>,
}

pub async fn file(State(site): State<GameSite>, uri: Uri, body: Body) -> Reply {
    let (Parameters { misere, form }, game) = (site.parameters(&uri)?, site.game);
    let answer =
        move |query: Query<'_>, effort, file: &[u8]| answer_all(query, effort, game, form, file);
    site.look_up_many(Method::new(game, misere, None)?, body, answer).await
}

fn answer_all(
    query: Query<'_>,
    effort: Effort,
    game: Game,
    form: Form,
    file: &[u8],
) -> Result<Json> {
    // Reading from memory cannot fail.
    let records = Reader::new(file, game.into(), form).flatten();
    let records: Vec<Record> = records.take(LIMITS.cases + 1).collect();
    if records.len() > LIMITS.cases {
        let most = LIMITS.cases;
        return Err(Limit::Size.passed(format!("the file is past the limit of {most} cases")));
    }
    let mut cases = JsonArray::default();
    for Record { line, content, .. } in records {
        let mut row = match content {
            Ok(asked) => match effort.one_of_many(checked(&query, &asked))? {
                Ok(row) => row,
                Err(refusal) => RecordRow::refused(line, refusal.error),
            },
            Err(bad) => RecordRow::refused(line, bad.cause),
        };
        row.input_line = Some(line);
        cases.push(&Case { agrees: row.agrees, row })?;
    }
    Ok(cases.finish())
}

fn checked(query: &Query<'_>, asked: &Asked) -> Result<RecordRow> {
    if asked.line.is_some() && !asked.line_is_in_doubt {
        check_length_for_moves(&asked.question)?;
    }
    asked.check(query.row(&asked.question)?, query)
}
