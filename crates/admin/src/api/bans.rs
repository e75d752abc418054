//! Bans by address, range or MAC.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_game::bans::{self, Subject, Terms};
use bv2_host::unix_time;
use control::BanEntry;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{Body, Path, line};
use crate::App;
use crate::caller::Moderator;
use crate::error::{Problem, Result};

#[derive(Serialize, ToSchema)]
pub(super) struct Ban {
    id: String,
    /// An address, a range or a MAC.
    subject: String,
    /// The player's name at the time, if a player was banned.
    name: String,
    reason: String,
    banned_by: String,
    created_at: i64,
    expires_at: Option<u64>,
}

impl From<BanEntry> for Ban {
    fn from(BanEntry { id, ban, banned_by, created_at }: BanEntry) -> Self {
        let bans::Ban { subject, name, reason, expires_at } = ban;
        Self { id, subject: subject.to_string(), name, reason, banned_by, created_at, expires_at }
    }
}

pub(super) fn terms(seconds: Option<u32>, reason: Option<String>) -> Result<Terms> {
    if seconds == Some(0) {
        return Err(Problem::invalid(
            "a ban cannot last 0 seconds; leave seconds out for one that never ends",
        ));
    }
    Ok(Terms {
        seconds,
        reason: line("a reason", &reason.unwrap_or_default(), 0..=500)?.into(),
        confirmed: false,
    })
}

#[derive(Serialize, ToSchema)]
pub(super) struct Bans {
    bans: Vec<Ban>,
}

/// List the bans that hold, newest first
#[utoipa::path(get, path = "/bans", tag = "moderator", responses((status = 200, description = "The bans", body = Bans)))]
pub(super) async fn list(_: Moderator, State(app): crate::State) -> Json<Bans> {
    Json(Bans { bans: app.control.bans().into_iter().rev().map(Into::into).collect() })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewBan {
    /// An address, a range such as `203.0.113.0/24`, or a MAC.
    subject: String,
    /// For ever, if left out.
    seconds: Option<u32>,
    reason: Option<String>,
}

/// Ban an address, a range or a MAC, and drop the players that it matches
#[utoipa::path(post, path = "/bans", tag = "moderator", request_body = NewBan, responses((status = 201, description = "The ban", body = Ban)))]
pub(super) async fn create(
    caller: Moderator,
    State(app): crate::State,
    Body(new): Body<NewBan>,
) -> Result<(StatusCode, Json<Ban>)> {
    let subject: Subject = new.subject.trim().parse().map_err(Problem::invalid)?;
    let ban = bans::Ban::new(subject, String::new(), terms(new.seconds, new.reason)?, unix_time());
    let entry = app.control.ban(&caller.name, ban).await?;
    drop_players(&app, subject).await?;
    caller.audit("added a ban", format!("{subject} {}", entry.ban.reason).trim()).await?;
    Ok((StatusCode::CREATED, Json(entry.into())))
}

pub(super) async fn drop_players(app: &App, subject: Subject) -> Result<()> {
    app.control.drop_players(vec![subject]).await;
    if let Some(lobby) = &app.config.lobby {
        lobby.drop_addresses(|address| subject.matches(address, None)).await?;
    }
    Ok(())
}

/// Lift a ban
#[utoipa::path(delete, path = "/bans/{id}", tag = "moderator", params(("id" = String, Path)), responses((status = 204, description = "Lifted")))]
pub(super) async fn lift(
    caller: Moderator,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let ban = app.control.unban(&id).await?.ban;
    caller.audit("lifted a ban", format!("{} {}", ban.subject, ban.name).trim()).await?;
    Ok(StatusCode::NO_CONTENT)
}
