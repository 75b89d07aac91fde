//! Routes for finished games.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;

use super::App;
use super::extract::{Body, Token};
use crate::error::{Error, Fault, Result};
use crate::game::{Earlier, Plan, Table};
use crate::hall::{Hall, off_thread};

#[derive(Deserialize)]
pub struct Reader {
    #[serde(rename = "as")]
    seat: Option<String>,
}

/// Does some work on a game that is over, for anyone who has one of its tokens.
async fn afterwards<T: Send + 'static>(
    hall: &Hall,
    id: &str,
    Token(token): Token,
    work: impl FnOnce(&Table) -> Result<T> + Send + 'static,
) -> Result<T> {
    let table = hall.read(&*hall.slot(id)?).await?;
    table.viewer(token).and_then(|_| table.require_over())?;
    off_thread(move || Fault::catch(|| work(&table))).await?.map_err(|error| match error {
        Error::Fault(fault) => Error::conflict(format_args!("the game cannot be shown at that point: {fault}")),
        refusal => refusal,
    })
}

pub async fn record(State(hall): App, Path(id): Path<String>, token: Token) -> Result<impl IntoResponse> {
    afterwards(&hall, &id, token, |_| Ok(())).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], hall.record(&id).await?))
}

pub async fn points(
    State(hall): App,
    Path(id): Path<String>,
    token: Token,
    Query(reader): Query<Reader>,
) -> Result<impl IntoResponse> {
    afterwards(&hall, &id, token, move |table| table.review(reader.seat.as_deref())).await.map(Json)
}

pub async fn board(
    State(hall): App,
    Path((id, point)): Path<(String, usize)>,
    token: Token,
    Query(reader): Query<Reader>,
) -> Result<impl IntoResponse> {
    afterwards(&hall, &id, token, move |table| table.board_at(point, reader.seat.as_deref())).await.map(Json)
}

pub async fn scenario(
    State(hall): App,
    Path((id, point)): Path<(String, usize)>,
    token: Token,
) -> Result<impl IntoResponse> {
    let text = afterwards(&hall, &id, token, move |table| table.scenario_at(point)).await?;
    Ok(([(header::CONTENT_TYPE, "application/toml; charset=utf-8")], text))
}

pub async fn play_on(
    State(hall): App,
    Path((id, point)): Path<(String, usize)>,
    token: Token,
    Body(plan): Body<Plan>,
) -> Result<impl IntoResponse> {
    let earlier = move |table: &Table| Ok(Earlier { engine: table.engine_at(point)?, status: table.status.clone() });
    let earlier = afterwards(&hall, &id, token, earlier).await?;
    if earlier.engine.outcome().is_some() {
        return Err(Error::conflict("the game is already over at that point"));
    }
    Ok((StatusCode::CREATED, Json(hall.create(&earlier.status.game.clone(), plan, Some(earlier)).await?)))
}
