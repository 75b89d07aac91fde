//! Routes for making, joining, reading and playing games.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::App;
use super::extract::{Body, Token, unreadable};
use crate::clock;
use crate::error::{Error, Fault, Result};
use crate::game::{Joining, Plan, Request};
use crate::hall::off_thread;

#[derive(Deserialize)]
pub struct Cursor {
    #[serde(default)]
    since: usize,
}

pub async fn catalogue(State(hall): App, Path(game): Path<String>) -> Result<Json<Value>> {
    let rules = hall.rules(&game).map_err(Error::missing)?;
    let mut catalogue = rules.catalogue();
    (catalogue["bots"], catalogue["passes"]) = (json!(rules.bots()), json!(rules.passes()));
    catalogue["levels"] = json!(rules.levels());
    Ok(Json(catalogue))
}

pub async fn review_deck(State(hall): App, Path(game): Path<String>, Body(body): Body<Value>) -> Result<Json<Value>> {
    let rules = hall.rules(&game).map_err(Error::missing)?;
    off_thread(move || rules.review_deck(body)).await?.map(Json).map_err(Error::invalid)
}

pub async fn list(State(hall): App) -> Result<Json<Vec<Value>>> {
    hall.listings().await.map(Json)
}

pub async fn create(State(hall): App, Body(plan): Body<Plan>) -> Result<(StatusCode, Json<Value>)> {
    let game = plan.game.clone().ok_or_else(|| Error::invalid("the body needs `game`"))?;
    Ok((StatusCode::CREATED, Json(hall.create(&game, plan, None).await?)))
}

pub async fn lobby(State(hall): App, Path(id): Path<String>) -> Result<Json<Value>> {
    Ok(Json(hall.read(&*hall.slot(&id)?).await?.lobby()))
}

pub async fn join(State(hall): App, Path(id): Path<String>, Body(joining): Body<Joining>) -> Result<Json<Value>> {
    hall.change(&id, move |table| table.join(&joining).map(|(change, answer)| (Some(change), answer))).await.map(Json)
}

pub async fn state(
    State(hall): App,
    Path(id): Path<String>,
    Token(token): Token,
    Query(cursor): Query<Cursor>,
) -> Result<Response> {
    let table = hall.read(&*hall.slot(&id)?).await?;
    Ok(Json(table.state(table.viewer(token)?, cursor.since)).into_response())
}

pub async fn why(State(hall): App, Path(id): Path<String>, Token(token): Token) -> Result<Json<Vec<Value>>> {
    let table = hall.read(&*hall.slot(&id)?).await?;
    Fault::catch(|| table.denials(table.player(token)?)).map(Json)
}

pub async fn hint(State(hall): App, Path(id): Path<String>, Token(token): Token) -> Result<Json<Value>> {
    let work = hall.read(&*hall.slot(&id)?).await.and_then(|table| table.hint(table.player(token)?))?;
    hall.think(work).await?.map(Json)
}

/// `kind` is the route's last part, which names a [`Request`].
pub async fn request(
    kind: &'static str,
    State(hall): App,
    Path(id): Path<String>,
    Token(token): Token,
    Body(mut body): Body<Map<String, Value>>,
) -> Result<Json<Value>> {
    let name = match body.remove("request") {
        Some(Value::String(name)) => Ok(Some(name)),
        None | Some(Value::Null) if kind != "moves" => Ok(None),
        _ => Err(Error::invalid("`request` must be a string of the client's own")),
    };
    // What is wrong with the body is told only to a player.
    let request = serde_json::from_value::<Request>(json!({ kind: body })).map_err(unreadable);
    let uptime = clock::now() - hall.started_at;
    let decide = move |table: &crate::game::Table| {
        let seat = table.player(token)?;
        table.handle(seat, request.as_ref().map_err(Error::clone)?, name.clone()?.as_deref(), uptime)
    };
    hall.change(&id, decide).await.map(Json)
}
