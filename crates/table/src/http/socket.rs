//! Pushes a viewer's state whenever it differs. A change that they cannot see sends them nothing at all.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, timeout};

use super::{App, Connection};
use crate::clock;
use crate::error::{Error, Result};
use crate::hall::{Hall, Slot};
use crate::limits::{READ_TIMEOUT, SOCKETS_PER_GAME};
use crate::secret::Hashed;

const MESSAGE_BYTES: usize = 1_024;
/// How often the other end must show that it is there.
const HEARTBEAT: Duration = Duration::from_secs(20);
/// The most pings and pongs between two heartbeats. After the greeting, anything else closes the socket.
const SIGNS_OF_LIFE: u32 = 40;

#[derive(Deserialize)]
struct Greeting {
    token: String,
    #[serde(default)]
    since: usize,
}

pub async fn open(
    State(hall): App,
    Path(id): Path<String>,
    Extension(connection): Extension<Arc<Connection>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(MESSAGE_BYTES);
    upgrade.write_buffer_size(0).on_upgrade(async move |mut socket| {
        let (_connection, _task) = (connection, hall.tasks.token());
        if let Some(Err(error)) = hall.stopping.run_until_cancelled(push(&hall, &id, &mut socket)).await {
            let refusal = json!({ "error": error.to_string(), "status": error.status().as_u16() });
            send(&mut socket, Message::text(refusal.to_string())).await;
        }
        send(&mut socket, Message::Close(None)).await;
    })
}

/// False if the other end has gone or stopped reading.
async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(HEARTBEAT, socket.send(message)).await, Ok(Ok(())))
}

async fn push(hall: &Hall, id: &str, socket: &mut WebSocket) -> Result<()> {
    let first = timeout(READ_TIMEOUT, socket.recv()).await.ok().flatten().and_then(|message| message.ok());
    let greeting = first.and_then(|message| serde_json::from_str::<Greeting>(message.to_text().ok()?).ok());
    let Greeting { token, since } = greeting.ok_or_else(|| Error::unauthorised("the first message needs `token`"))?;
    let slot = hall.slot(id)?;
    if slot.version.receiver_count() >= SOCKETS_PER_GAME {
        return Err(Error::too_many(format_args!("a game can have {SOCKETS_PER_GAME} sockets")));
    }
    let (mut changes, mut watcher) =
        (slot.version.subscribe(), Watcher { token: Hashed::of(&token), since, sent: None });
    let (mut heartbeat, mut signs) = (tokio::time::interval_at(Instant::now() + HEARTBEAT, HEARTBEAT), 1);
    changes.mark_changed();
    loop {
        let message = tokio::select! {
            _ = changes.changed() => watcher.news(hall, &slot).await?,
            _ = heartbeat.tick() => {
                if std::mem::take(&mut signs) == 0 {
                    return Ok(());
                }
                hall.look_for_changes(&slot).await?;
                Some(Message::Ping(Default::default()))
            }
            received = socket.recv() => match received {
                Some(Ok(Message::Pong(_) | Message::Ping(_))) if signs < SIGNS_OF_LIFE => {
                    signs += 1;
                    None
                }
                _ => return Ok(()),
            },
        };
        if let Some(message) = message
            && !send(socket, message).await
        {
            return Ok(());
        }
    }
}

struct Watcher {
    token: Hashed,
    /// The lines of the log that the viewer has.
    since: usize,
    /// The rest of the state that they have.
    sent: Option<Hashed>,
}

impl Watcher {
    async fn news(&mut self, hall: &Hall, slot: &Slot) -> Result<Option<Message>> {
        let table = if self.sent.is_some() { hall.recall(slot).await? } else { hall.read(slot).await? };
        let mut state = table.state(table.viewer(self.token)?, self.since);
        let text = |state: &crate::game::State| serde_json::to_string(state).unwrap_or_default();
        let (log_start, log) = (std::mem::take(&mut state.log_start), std::mem::take(&mut state.log));
        let rest = Some(Hashed::of(&text(&state)));
        if log.is_empty() && rest == self.sent {
            return Ok(None);
        }
        (self.since, self.sent) = (log_start + log.len(), rest);
        (state.log_start, state.log) = (log_start, log);
        Ok(Some(Message::text(format!(r#"{{"now":{},"state":{}}}"#, clock::now(), text(&state)))))
    }
}
