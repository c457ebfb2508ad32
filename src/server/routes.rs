//! Every route, and the headers that all replies get.

use super::reply::Refusal;
use super::site::{GameSite, Site};
use super::{answers, caching, pages, report};
use crate::Game;
use crate::requests::{Asked, Hands, Pasted, Played, Puzzle, Scored};
use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};
use std::sync::Arc;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn all(site: Arc<Site>) -> Router {
    let routes = by_path(&site).into_iter();
    let refusal = |status, cause: &'static str| move || async move { Refusal::new(status, cause) };
    routes
        .fold(Router::new(), |router, (path, methods)| router.route(&path, methods))
        .fallback(refusal(StatusCode::NOT_FOUND, "there is no such route; see /api/openapi.json"))
        .method_not_allowed_fallback(refusal(
            StatusCode::METHOD_NOT_ALLOWED,
            "this route does not take that method; see /api/openapi.json",
        ))
        .layer(axum::middleware::from_fn(caching::validate))
        .layer(axum::middleware::map_response(move |reply| site.room.clone().hold(reply)))
        .layer(axum::middleware::map_response(with_usual_headers))
}

fn by_path(site: &Arc<Site>) -> Vec<(String, MethodRouter)> {
    let mut routes = vec![
        ("/api/health".into(), get(pages::health)),
        ("/api/info".into(), get(pages::info).with_state(Arc::clone(site))),
        ("/report".into(), get(report::page).with_state(Arc::clone(site))),
    ];
    for &file in pages::FILES {
        routes.push((file.path.into(), get(move || file.reply())));
    }
    for (name, game) in [("flip", Game::Flip), ("zuma", Game::Zuma)] {
        let of_both = [
            ("", get(answers::one::<Asked>).post(answers::batch)),
            ("/cases", post(answers::cases)),
            ("/position", get(answers::one::<Pasted>)),
            ("/game", get(answers::one::<Played>)),
            ("/replay", get(answers::one::<Scored>)),
            ("/puzzle", get(answers::one::<Puzzle>)),
        ];
        let of_zuma = (game == Game::Zuma).then(|| ("/hands", get(answers::one::<Hands>)));
        routes.extend(of_both.into_iter().chain(of_zuma).map(|(end, methods)| {
            let site = GameSite { site: Arc::clone(site), game };
            (format!("/api/{name}{end}"), methods.with_state(site))
        }));
    }
    routes
}

async fn with_usual_headers(mut response: Response) -> Response {
    for (name, value) in [
        (header::CACHE_CONTROL, const { HeaderValue::from_static("no-store") }),
        (header::CONTENT_SECURITY_POLICY, const { HeaderValue::from_static(POLICY) }),
        (header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") }),
    ] {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cancel, Tablebase};
    use std::collections::BTreeSet;

    #[test]
    fn the_description_has_every_route_and_no_other() {
        let site = Site::new(Tablebase::empty(), 1.try_into().unwrap(), Cancel::new());
        let own_name =
            |path: String| if path.starts_with("/web/") { "/web/{file}".into() } else { path };
        let served: BTreeSet<String> =
            by_path(&site).into_iter().map(|it| own_name(it.0)).collect();
        let description: serde_json::Value =
            serde_json::from_str(include_str!("../../web/openapi.json")).unwrap();
        assert_eq!(served, description["paths"].as_object().unwrap().keys().cloned().collect());
    }
}
