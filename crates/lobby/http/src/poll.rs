//! The long poll, by which this wire gets a player's events and keeps the player present.

#[cfg(test)]
mod tests;

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::header;
use axum::response::IntoResponse;
use edge::{BoxFuture, FastPath};
use lobby_core::Kind;
use lobby_core::api::{self, Events, Introduction, MAX_WAIT_SECONDS};
use lobby_core::event::Event;
use lobby_core::hub::Unread;
use lobby_service::{PlayerHandle, Service};
use serde::Deserialize;

use crate::error::Result;
use crate::extract::{Caller, bearer};

/// This wire's number among the encodings of an event.
const WIRE: usize = 0;

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Cursor {
    /// The last answer's `next`, or 0 at first.
    after: Option<u64>,
    /// How many seconds to wait, which is 25 at most and by default.
    wait: Option<u64>,
}

/// Waits for events. A session that does not poll for 60 s ends.
#[utoipa::path(get, path = "/v1/events", params(Cursor), responses((status = OK, body = Events)))]
pub(crate) async fn poll(
    Caller(player): Caller,
    cursor: std::result::Result<Query<Cursor>, QueryRejection>,
) -> Result<impl IntoResponse> {
    let Query(cursor) =
        cursor.map_err(|why| Kind::Invalid.because("bad_query", why.body_text()))?;
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, cursor.wait_for(&player).await?))
}

/// Answers polls without the router. Anything else, every refusal included, is left to the router.
#[derive(Debug)]
pub(crate) struct FastPolls(pub Arc<Service>);

impl FastPath for FastPolls {
    fn get<'a>(&'a self, target: &'a str, authorization: &'a str) -> BoxFuture<'a, Option<String>> {
        Box::pin(async move {
            let cursor: Cursor =
                serde_urlencoded::from_str(target.strip_prefix("/v1/events?")?).ok()?;
            let player = self.0.authenticate(bearer(authorization)?).await.ok()?;
            cursor.wait_for(&player).await.ok()
        })
    }
}

impl Cursor {
    fn wait_for(
        self,
        player: &PlayerHandle,
    ) -> impl Future<Output = lobby_service::Result<String>> {
        let wait = self.wait.unwrap_or(MAX_WAIT_SECONDS).min(MAX_WAIT_SECONDS);
        player.read_events(self.after.unwrap_or(0), Duration::from_secs(wait), answer)
    }
}

/// Joins the events' JSON, which all their listeners share, into that of [`Events`].
fn answer(Unread { has_gap, letters, next }: Unread) -> String {
    let resync = has_gap.then(|| encode(&Event::Resync));
    let events = resync.as_deref().into_iter().chain(letters.map(|it| it.encoded(WIRE, encode)));
    let events = events.filter(|event| !event.is_empty());
    let mut json = Vec::with_capacity(events.clone().map(|it| it.len() + 1).sum::<usize>() + 48);
    json.extend(br#"{"events":["#);
    for (position, event) in events.enumerate() {
        json.extend((position > 0).then_some(b','));
        json.extend(event);
    }
    write!(json, r#"],"next":{next}}}"#).expect("a vector takes any bytes");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Returns an event's JSON, or nothing if `/v1` has no form for it.
fn encode(event: &Event) -> Vec<u8> {
    let event = match event.clone() {
        Event::PlayerJoined { player } => api::Event::PlayerJoined(player),
        Event::PlayerLeft { id, name } => api::Event::PlayerLeft { id, name },
        Event::Chat { player_id, name, text } => api::Event::Chat { player_id, name, text },
        Event::HomieStatus(homie) => api::Event::HomieStatus(homie),
        Event::HomieRemoved { profile_id } => api::Event::HomieRemoved { profile_id },
        Event::HomieRequest(contact) => api::Event::HomieRequest(contact),
        Event::NewFollower(contact) => api::Event::NewFollower(contact),
        Event::NatRequest { player_id, name, introduction } => {
            let Introduction { nonce, addresses, relay } = introduction;
            api::Event::NatRequest { player_id, name, nonce, addresses, relay }
        }
        Event::NatMoved { nat_host, nat_port } => api::Event::NatMoved { nat_host, nat_port },
        Event::Resync => api::Event::Resync,
        Event::Acted { .. } | Event::MessagesWaiting | Event::Signalled { .. } => {
            return Vec::new();
        }
    };
    serde_json::to_vec(&event).expect("an event is plain data")
}
