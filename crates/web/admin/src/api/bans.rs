//! Bans by address, range or MAC.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::BanEntry;
use bv2_game::bans::{self, Subject, Terms};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result};

use crate::app::AppState;
use crate::caller::Moderator;
use crate::extract::{Body, Path, Query, Search};

const MOST_PER_PAGE: usize = 500;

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
    Ok(Terms { seconds, reason: check_reason(reason)?, confirmed: false })
}

pub(super) fn check_reason(reason: Option<String>) -> Result<String> {
    let reason = reason.unwrap_or_default();
    identity::one_line("a reason", &reason, 0..=500).map(Into::into).map_err(Problem::invalid)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Page {
    /// Lists only bans that are older than the one with this id.
    before: Option<String>,
    /// How many bans to list: 500 by default, and at most.
    limit: Option<usize>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Bans {
    bans: Vec<Ban>,
    /// How many bans hold, whatever was asked for.
    total: usize,
    /// The `before` of the next page, if there is one.
    next: Option<String>,
}

/// List the bans that hold, newest first
///
/// A search finds an id, part of a subject, a name or a reason, and the ranges that hold an address.
#[utoipa::path(get, path = "/bans", tag = "moderator", params(Page, Search), responses((status = 200, description = "A page of bans", body = Bans)))]
pub(super) async fn list(
    _: Moderator,
    State(app): AppState,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
) -> Result<Json<Bans>> {
    let (wanted, has_it) = (search.text()?, search.matcher()?);
    let address = wanted.parse().ok();
    let is_wanted = |BanEntry { id, ban, .. }: &&BanEntry| {
        id == wanted
            || address.is_some_and(|address| ban.subject.matches(address, None))
            || has_it(&format!("{} {} {}", ban.subject, ban.name, ban.reason))
    };
    app.control.with_bans(|all| {
        let end = page.before.map_or(Some(all.len()), |id| all.iter().position(|it| it.id == id));
        let end = end.ok_or_else(|| Problem::not_found("the ban named by `before` has ended"))?;
        let mut found = all[..end].iter().rev().filter(is_wanted).cloned();
        let limit = page.limit.unwrap_or(MOST_PER_PAGE).clamp(1, MOST_PER_PAGE);
        let bans: Vec<_> = found.by_ref().take(limit).map(Ban::from).collect();
        let next = found.next().and(bans.last()).map(|last| last.id.clone());
        Ok(Json(Bans { bans, total: all.len(), next }))
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewBan {
    /// An address, a range such as `203.0.113.0/24`, or a MAC. An IPv6 address stands for its /64.
    subject: String,
    /// How long the ban lasts. Without this, it never ends.
    seconds: Option<u32>,
    reason: Option<String>,
    /// This must be true for a range that is wider than an IPv4 /16 or an IPv6 /32.
    #[serde(default)]
    confirm: bool,
}

/// Ban an address, a range or a MAC, and drop the players that it matches
#[utoipa::path(post, path = "/bans", tag = "moderator", request_body = NewBan, responses((status = 201, description = "The ban", body = Ban)))]
pub(super) async fn create(
    caller: Moderator,
    State(app): AppState,
    Body(new): Body<NewBan>,
) -> Result<(StatusCode, Json<Ban>)> {
    let subject: Subject = new.subject.trim().parse().map_err(Problem::invalid)?;
    let terms = Terms { confirmed: new.confirm, ..terms(new.seconds, new.reason)? };
    let entry = app.control.ban(caller.name.as_str().into(), subject, String::new(), terms).await?;
    app.control.stored().await?;
    Ok((StatusCode::CREATED, Json(entry.into())))
}

/// Lift a ban
#[utoipa::path(delete, path = "/bans/{id}", tag = "moderator", params(("id" = String, Path)), responses((status = 204, description = "Lifted")))]
pub(super) async fn lift(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.control.unban(&caller.name, &id)?;
    app.control.stored().await?;
    Ok(StatusCode::NO_CONTENT)
}
