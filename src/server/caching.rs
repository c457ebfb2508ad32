//! A client may keep any reply, and must ask before each use whether it still holds. Other tables
//! give other answers, and an upgrade must never mix old files of the page with new.

use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use xxhash_rust::xxh3::xxh3_64;

pub async fn validate(request: Request, next: Next) -> Response {
    let known = Vec::from_iter(request.headers().get_all(header::IF_NONE_MATCH).iter().cloned());
    let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
    let reply = next.run(request).await;
    if !is_read || reply.status() != StatusCode::OK {
        return reply;
    }
    let (mut head, body) = reply.into_parts();
    // Every body is in memory already.
    let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let tag = format!("\"{:x}\"", xxh3_64(&body));
    let is_known = known.iter().any(|list| has_tag(list, &tag));
    let validators = [(header::ETAG, &*tag), (header::CACHE_CONTROL, "no-cache")];
    if is_known {
        head.status = StatusCode::NOT_MODIFIED;
        head.headers.remove(header::CONTENT_LENGTH);
        return (head, validators, ()).into_response();
    }
    (head, validators, axum::body::Body::from(body)).into_response()
}

/// A proxy that compresses puts `W/` before a tag.
fn has_tag(list: &HeaderValue, tag: &str) -> bool {
    let mut tags = list.to_str().unwrap_or_default().split(',').map(str::trim);
    tags.any(|it| it == "*" || it.trim_start_matches("W/") == tag)
}
