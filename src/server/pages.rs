//! The files inside the binary, and what the server says of itself.

use super::limits::LIMITS;
use super::reply::Json;
use super::site::Site;
use crate::requests;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct File {
    pub path: &'static str,
    media_type: &'static str,
    text: &'static str,
}

macro_rules! web {
    ($name:literal, $media_type:expr) => {
        web!(concat!("/web/", $name), $name, $media_type)
    };
    ($path:expr, $name:literal, $media_type:expr) => {
        File {
            path: $path,
            media_type: $media_type,
            text: include_str!(concat!("../../web/", $name)),
        }
    };
}

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub const FILES: &[File] = &[
    web!("/", "index.html", "text/html; charset=utf-8"),
    web!("/index.html", "index.html", "text/html; charset=utf-8"),
    web!("/api/openapi.json", "openapi.json", "application/json"),
    web!("icon.svg", "image/svg+xml"),
    web!("style.css", "text/css; charset=utf-8"),
    web!("address.js", SCRIPT),
    web!("backend.js", SCRIPT),
    web!("cases.js", SCRIPT),
    web!("composer.js", SCRIPT),
    web!("dom.js", SCRIPT),
    web!("entry.js", SCRIPT),
    web!("flip.js", SCRIPT),
    web!("game.js", SCRIPT),
    web!("main.js", SCRIPT),
    web!("moves.js", SCRIPT),
    web!("requests.js", SCRIPT),
    web!("storage.js", SCRIPT),
    web!("study.js", SCRIPT),
    web!("words.js", SCRIPT),
    web!("zuma.js", SCRIPT),
];

impl File {
    pub async fn reply(self) -> impl IntoResponse {
        ([(header::CONTENT_TYPE, self.media_type)], self.text)
    }
}

pub async fn health() -> StatusCode {
    StatusCode::NO_CONTENT
}

pub async fn info(State(site): State<Arc<Site>>) -> Json {
    let mut info = requests::info(&site.tables);
    info["limits"] = serde_json::json!(LIMITS);
    Json::of(&info)
}
