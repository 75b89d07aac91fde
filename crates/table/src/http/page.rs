//! The page's files, the host's own card images, and the server's health.

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::RustEmbed;

use super::App;
use crate::error::{Error, Result};

/// A development build reads these from the source tree, so that an edit needs only a reload.
#[derive(RustEmbed)]
#[folder = "page/"]
struct Page;

pub async fn index(headers: HeaderMap) -> Result<Response> {
    file(Path("index.html".to_owned()), headers).await
}

pub async fn file(Path(path): Path<String>, headers: HeaderMap) -> Result<Response> {
    let file = Page::get(&path).ok_or_else(|| Error::missing("there is no such file"))?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let unchanged = headers.get(header::IF_NONE_MATCH).is_some_and(|known| known == &tag);
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    let headers = [(header::CONTENT_TYPE, kind), (header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".to_owned())];
    Ok(if unchanged {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    })
}

/// The card only picks from a list that was made at start-up, so no part of a request becomes a path.
pub async fn image(State(hall): App, Path((game, card)): Path<(String, String)>) -> Result<impl IntoResponse> {
    let missing = || Error::missing("there is no such image");
    let path = hall.rules(&game).ok().and_then(|rules| rules.image(&card)).ok_or_else(missing)?;
    let bytes = tokio::fs::read(&path).await.map_err(|_| missing())?;
    let kind = match path.extension().map(|it| it.to_string_lossy().to_lowercase()).unwrap_or_default().as_str() {
        "jpg" => "image/jpeg".to_owned(),
        other => format!("image/{other}"),
    };
    Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=3600".to_owned())], bytes))
}

pub async fn health(State(hall): App) -> Result<impl IntoResponse> {
    hall.store.ping().await?;
    Ok(axum::Json(serde_json::json!({ "ready": true })))
}

pub async fn metrics(State(hall): App) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], hall.metrics.text())
}
