//! Webhooks. A receiver's URL goes in and never comes out, since it may hold a token.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use web_site::{Problem, Result, Visitor};
use webhooks::{Delivery, Error, EventKind, Format, Subscription};

use super::program;
use crate::app::{App, AppState};
use crate::caller::Owner;
use crate::extract::{Body, Path};

#[derive(Serialize, ToSchema)]
pub(super) struct Webhook {
    id: String,
    /// The scheme, host and port of its URL.
    origin: String,
    format: Format,
    events: BTreeSet<EventKind>,
    private_games: bool,
    set_up_only: bool,
    site: String,
    created_at: i64,
    last_delivery: Option<Delivery>,
    /// The key of the JSON format's signatures, which is shown only when the webhook is created.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

impl From<webhooks::Webhook> for Webhook {
    fn from(webhook: webhooks::Webhook) -> Self {
        let webhooks::Webhook { id, origin, subscription, created_at, last_delivery, .. } = webhook;
        let Subscription { format, events, private_games, set_up_only, site, .. } = subscription;
        let secret = None;
        Self {
            id,
            origin,
            format,
            events,
            private_games,
            set_up_only,
            site,
            created_at,
            last_delivery,
            secret,
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Webhooks {
    webhooks: Vec<Webhook>,
    /// The `site` that a webhook gets if this caller names none.
    default_site: String,
}

/// List the webhooks
#[utoipa::path(get, path = "/webhooks", tag = "owner", responses((status = 200, description = "The webhooks, oldest first", body = Webhooks)))]
pub(super) async fn list(
    _: Owner,
    State(app): AppState,
    visitor: Visitor,
) -> Result<Json<Webhooks>> {
    let all = program(&app)?.webhooks().list().await.map_err(refusal)?;
    let webhooks = all.into_iter().map(Webhook::from).collect();
    Ok(Json(Webhooks { webhooks, default_site: default_site(&app, &visitor)? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewWebhook {
    /// Where events are posted, in up to 2000 bytes.
    url: String,
    format: Format,
    /// By default these are `match_started`, `match_ended` and `game_full`, which anybody may read.
    events: Option<BTreeSet<EventKind>>,
    /// Whether it also hears of games that are unlisted or have a password.
    #[serde(default)]
    private_games: bool,
    /// Whether it hears only of the starts and results of matches that a moderator has set up.
    #[serde(default)]
    set_up_only: bool,
    /// The URL of the public page, with which links start. By default it is the one of this request.
    site: Option<String>,
}

/// Create a webhook
#[utoipa::path(post, path = "/webhooks", tag = "owner", request_body = NewWebhook, responses((status = 201, description = "The webhook, with its secret this once", body = Webhook)))]
pub(super) async fn create(
    caller: Owner,
    State(app): AppState,
    visitor: Visitor,
    Body(NewWebhook { url, format, events, private_games, set_up_only, site }): Body<NewWebhook>,
) -> Result<(StatusCode, Json<Webhook>)> {
    let public = [EventKind::MatchStarted, EventKind::MatchEnded, EventKind::GameFull];
    let events = events.unwrap_or(public.into());
    let site = site.map_or_else(|| default_site(&app, &visitor), Ok)?;
    let subscription = Subscription { url, format, events, private_games, set_up_only, site };
    let webhook = program(&app)?.webhooks().add(subscription).await.map_err(refusal)?;
    caller.audit_anyhow(Deed::new("created a webhook", describe(&webhook))).await;
    Ok((StatusCode::CREATED, Json(Webhook { secret: webhook.secret(), ..webhook.into() })))
}

/// Delete a webhook, and whatever waits for it
#[utoipa::path(delete, path = "/webhooks/{id}", tag = "owner", params(("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let webhook = program(&app)?.webhooks().remove(&id).await.map_err(refusal)?;
    caller.audit(Deed::new("deleted a webhook", describe(&webhook))).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Send a test once, and wait up to ten seconds for the receiver
#[utoipa::path(post, path = "/webhooks/{id}/test", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "How it went", body = Delivery)))]
pub(super) async fn test(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<Delivery>> {
    let (webhook, delivery) = program(&app)?.webhooks().test(&id).await.map_err(refusal)?;
    caller.audit(Deed::new("tested a webhook", describe(&webhook))).await?;
    Ok(Json(delivery))
}

/// The owner's own address is known to work, but is of no use to others if it is a tunnel's or a LAN's.
fn default_site(app: &App, visitor: &Visitor) -> Result<String> {
    let authority = visitor.authority()?;
    let host = authority.host().trim_matches(['[', ']']);
    match program(app)?.public_address() {
        Some(public) if host == "localhost" || host.parse().is_ok_and(edge::is_local) => {
            Ok(public.to_owned())
        }
        _ => visitor.base_url("http"),
    }
}

fn describe(webhooks::Webhook { id, origin, subscription, .. }: &webhooks::Webhook) -> String {
    let events = Vec::from_iter(subscription.events.iter().map(ToString::to_string)).join(", ");
    let scope = if subscription.private_games { ", also of private games" } else { "" };
    format!("{id} at {origin}, as {}: {events}{scope}", subscription.format)
}

fn refusal(error: Error) -> Problem {
    match error {
        Error::Store(error) => error.into(),
        Error::NoSuchWebhook => Problem::not_found(error),
        Error::Duplicate | Error::TooMany => Problem::new(StatusCode::CONFLICT, error),
        Error::Unreadable => Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        _ => Problem::invalid(error),
    }
}
