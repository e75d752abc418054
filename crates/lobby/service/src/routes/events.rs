//! The long poll.

use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use lobby_core::Kind;
use lobby_core::api::{Events, MAX_WAIT_SECONDS};
use lobby_core::hub::Ticket;
use serde::Deserialize;

use super::extract::Caller;
use crate::Service;
use crate::error::Result;

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Cursor {
    /// The last answer's `next`, or 0 at first.
    after: Option<u64>,
    /// Seconds: 25 at most, and by default.
    wait: Option<u64>,
}

/// Lets go of the poll's task however the poll ends, a hang-up included.
struct Parked<'a>(&'a Caller, Ticket);

impl Drop for Parked<'_> {
    fn drop(&mut self) {
        self.0.hub().abandon_poll(self.0.id, self.1);
    }
}

/// Waits for events. A session that does not poll for 60 s ends.
#[utoipa::path(get, path = "/v1/events", params(Cursor), responses((status = OK, body = Events)))]
pub(super) async fn poll(
    caller: Caller,
    cursor: std::result::Result<Query<Cursor>, QueryRejection>,
) -> Result<Response> {
    let Query(cursor) =
        cursor.map_err(|why| Kind::Invalid.because("bad_query", why.body_text()))?;
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")];
    Ok((headers, wait_for_events(&caller, cursor).await?).into_response())
}

impl Service {
    /// The JSON of `GET /v1/events`, for a server that can spare it the router. Whatever gives `None`,
    /// every refusal included, is the router's to answer.
    pub async fn answer_poll(
        self: &Arc<Self>,
        target: &str,
        authorization: &str,
    ) -> Option<String> {
        let cursor = serde_urlencoded::from_str(target.strip_prefix("/v1/events?")?).ok()?;
        wait_for_events(&Caller::authorized_by(authorization, self).await.ok()?, cursor).await.ok()
    }
}

async fn wait_for_events(caller: &Caller, Cursor { after, wait }: Cursor) -> Result<String> {
    let after = after.unwrap_or(0);
    let wait = Duration::from_secs(wait.unwrap_or(MAX_WAIT_SECONDS).min(MAX_WAIT_SECONDS));
    caller.realm().note_followers_read(caller.id, after).await;
    let ticket = match caller.realm().begin_poll(caller.id, after) {
        Ok(ticket) if !wait.is_zero() => ticket,
        _ => match Box::pin(begin_when_current(caller, after)).await? {
            Some(ticket) => ticket,
            None => return Ok(Box::pin(nothing_yet(after, wait)).await),
        },
    };
    let parked = Parked(caller, ticket);
    let ready = poll_fn(|context| caller.hub().poll_ready(caller.id, ticket, context.waker()));
    let _ = tokio::time::timeout(wait, ready).await;
    drop(parked);

    caller.check_session()?;
    Ok(caller.realm().end_poll(caller.id, after)?)
}

/// For a poll that will not wait, or whose cursor is from a node that is further ahead. `None` if
/// this node cannot get as far, since the database is away.
async fn begin_when_current(caller: &Caller, after: u64) -> Result<Option<Ticket>> {
    let is_current = caller.realm().catch_up().await;
    caller.check_session()?;
    caller.realm().note_followers_read(caller.id, after).await;
    match caller.realm().begin_poll(caller.id, after) {
        Err(_) if !is_current => Ok(None),
        begun => Ok(Some(begun?)),
    }
}

/// Has the caller ask again soon, from the same place.
async fn nothing_yet(after: u64, wait: Duration) -> String {
    tokio::time::sleep(wait.min(Duration::from_secs(1))).await;
    format!(r#"{{"events":[],"next":{after}}}"#)
}
