//! The files inside the binary, the report, and what the server says of itself.

use super::limits::LIMITS;
use super::reply::{Json, Refusal};
use super::site::Site;
use crate::{Cancel, Monitor, Report, Result, Scope};
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde_json::json;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// The report has its styles and charts inline, and no script.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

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
    web!("/api/openapi.json", "openapi.json", "application/json"),
    web!("icon.svg", "image/svg+xml"),
    web!("style.css", "text/css; charset=utf-8"),
    web!("address.js", SCRIPT),
    web!("api.js", SCRIPT),
    web!("cases.js", SCRIPT),
    web!("dom.js", SCRIPT),
    web!("entry.js", SCRIPT),
    web!("flip.js", SCRIPT),
    web!("main.js", SCRIPT),
    web!("moves.js", SCRIPT),
    web!("study.js", SCRIPT),
    web!("words.js", SCRIPT),
    web!("zuma.js", SCRIPT),
];

impl File {
    /// A browser asks again each time, so that an upgrade never mixes old files with new.
    pub async fn reply(self, request: HeaderMap) -> Response {
        let tag = format!("\"{:x}\"", xxh3_64(self.text.as_bytes()));
        let headers = [(header::ETAG, &*tag), (header::CACHE_CONTROL, "no-cache")];
        // A proxy that compresses puts `W/` before the tag.
        let known = request.get(header::IF_NONE_MATCH);
        if known.is_some_and(|known| known.as_bytes().ends_with(tag.as_bytes())) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, [(header::CONTENT_TYPE, self.media_type)], self.text).into_response()
    }
}

pub async fn health() -> impl IntoResponse {
    (StatusCode::NO_CONTENT, [(header::CACHE_CONTROL, "no-store")])
}

pub async fn info(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let tables = site.tables.names().into_iter();
    let tables: Vec<_> =
        tables.map(|it| json!({"game": it.kind(), "limits": it.limits()})).collect();
    let info = json!({"version": env!("CARGO_PKG_VERSION"), "tables": tables, "limits": LIMITS});
    ([(header::CACHE_CONTROL, "no-cache")], Json::of(&info))
}

pub async fn report(State(site): State<Arc<Site>>) -> Result<Response, Refusal> {
    let page = match site.report.get() {
        Some(page) => page.clone(),
        None => {
            let shared = Arc::clone(&site);
            site.reports.enter()?.run(move |cancel| report_page(&shared, cancel)).await??
        }
    };
    Ok(([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page)).into_response())
}

fn report_page(site: &Site, cancel: &Cancel) -> Result<Bytes> {
    // A reader who was ahead in the queue may have had it computed.
    if let Some(page) = site.report.get() {
        return Ok(page.clone());
    }
    let monitor = Monitor::default().cancel_on(cancel);
    let report = Report::new(&site.tables, Scope::default(), monitor)?;
    Ok(site.report.get_or_init(|| Bytes::copy_from_slice(report.html().as_bytes())).clone())
}
