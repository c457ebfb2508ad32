//! Replies and refusals, as JSON.

use super::limits::LIMITS;
use crate::requests::to_json;
use crate::{Error, Limit};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use std::path::Path;

pub type Reply = Result<Json, Refusal>;

/// A finished JSON body.
pub struct Json(Vec<u8>);

impl Json {
    pub fn of(value: &impl Serialize) -> Self {
        Self(to_json(value).into())
    }
}

impl IntoResponse for Json {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], self.0)
            .into_response()
    }
}

/// A JSON array that is written as it grows, up to the limit of a reply.
#[derive(Default)]
pub struct JsonArray(Vec<u8>);

impl JsonArray {
    pub fn push(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.0.push(if self.0.is_empty() { b'[' } else { b',' });
        serde_json::to_writer(&mut self.0, value).expect("rows have only strings for keys");
        if self.0.len() > LIMITS.reply_bytes {
            return Err(Limit::Size.passed(format_args!(
                "the reply passes the limit of {} MiB; ask for fewer positions at a time",
                LIMITS.reply_bytes >> 20
            )));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Json {
        self.0.extend(if self.0.is_empty() { &b"[]"[..] } else { b"]" });
        Json(self.0)
    }
}

/// Why a request, or one position of a batch, has no answer.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    pub error: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, error: cause.to_string() }
    }

    pub fn bad_input(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is too busy; try again shortly")
    }
}

impl From<Error> for Refusal {
    /// The library's own words name paths on the server, so those errors are worded afresh.
    fn from(error: Error) -> Self {
        let past_limit = |cause: String| Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause);
        let broken = |path: &Path, fault: &str| {
            let name = path.file_name().unwrap_or_default().display();
            Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the table {name} {fault}"))
        };
        match error {
            Error::BadInput { cause, .. } | Error::NotReady(cause) => Self::bad_input(cause),
            Error::OutOfRange { .. } => past_limit(error.to_string()),
            Error::Cancelled => past_limit(format!(
                "too much work: no answer within the limit of {} seconds, or {} for the report",
                LIMITS.seconds, LIMITS.report_seconds
            )),
            Error::Missing { wanted, .. } => {
                past_limit(format!("no table on this server covers {wanted}"))
            }
            Error::Damaged { path, .. } => broken(&path, "is damaged"),
            Error::UnknownVersion { path, .. } => broken(&path, "is in an unknown format"),
            Error::Io { path, .. } | Error::InTheWay { path } => broken(&path, "cannot be read"),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry = self.status == StatusCode::SERVICE_UNAVAILABLE;
        (self.status, retry.then_some([(header::RETRY_AFTER, "1")]), Json::of(&self))
            .into_response()
    }
}
