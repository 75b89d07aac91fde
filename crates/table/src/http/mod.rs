//! The routes of `docs/http.md`.

mod connections;
mod extract;
mod games;
mod guards;
mod page;
mod review;
mod socket;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::json;
use strum::VariantNames;

use crate::Config;
use crate::error::Error;
use crate::game::Request;
use crate::hall::Hall;
use crate::limits::BODY_BYTES;
pub use connections::{Connection, Connections};
use guards::Guards;

type App = axum::extract::State<Arc<Hall>>;

pub fn router(hall: &Arc<Hall>, config: &Config) -> Router {
    let mut router = Router::new()
        .route("/", get(page::index))
        .route("/page/{*path}", get(page::file))
        .route("/images/{game}/{card}", get(page::image))
        .route("/healthz", get(page::health))
        .route("/metrics", get(page::metrics))
        .route("/api/rules/{game}", get(games::catalogue))
        .route("/api/rules/{game}/decks", post(games::review_deck))
        .route("/api/games", get(games::list).post(games::create))
        .route("/api/games/{id}", get(games::state))
        .route("/api/games/{id}/lobby", get(games::lobby))
        .route("/api/games/{id}/join", post(games::join))
        .route("/api/games/{id}/live", get(socket::open))
        .route("/api/games/{id}/why", get(games::why))
        .route("/api/games/{id}/hint", get(games::hint))
        .route("/api/games/{id}/record", get(review::record))
        .route("/api/games/{id}/review", get(review::points))
        .route("/api/games/{id}/review/{point}", get(review::board))
        .route("/api/games/{id}/review/{point}/scenario", get(review::scenario))
        .route("/api/games/{id}/review/{point}/games", post(review::play_on));
    for &kind in Request::VARIANTS {
        let handler = move |hall, id, token, body| games::request(kind, hall, id, token, body);
        router = router.route(&format!("/api/games/{{id}}/{kind}"), post(handler));
    }
    router
        .fallback(async || Error::missing("there is no such route"))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(axum::middleware::from_fn_with_state(Arc::new(Guards::new(hall, config)), guards::around))
        .with_state(Arc::clone(hall))
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut response = (self.status(), axum::Json(json!({ "error": self.to_string() }))).into_response();
        let hint = match self.status() {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, "1")),
            _ => None,
        };
        response.headers_mut().extend(hint.map(|(name, value)| (name, header::HeaderValue::from_static(value))));
        response
    }
}
