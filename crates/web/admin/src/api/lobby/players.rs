//! Muting, kicking and banning the lobby's players.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;

use serde::{Deserialize, Serialize};
use store::FOR_EVER;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::service;
use crate::api::bans::terms;
use crate::api::history::Page;
use crate::app::AppState;
use crate::caller::Moderator;
use crate::extract::{Body, Path, Query};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sanction {
    action: SanctionKind,
    /// Of a mute or a ban. For ever, if left out.
    seconds: Option<u32>,
    reason: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SanctionKind {
    Kick,
    Mute,
    Unmute,
    /// A player's profile, or a guest's address.
    Ban,
}

/// Kick, mute, unmute or ban a player of the lobby
#[utoipa::path(post, path = "/titles/{id}/players/{player}", tag = "moderator", params(("id" = String, Path), ("player" = u32, Path)), request_body = Sanction, responses((status = 204, description = "Done")))]
pub(crate) async fn act(
    caller: Moderator,
    State(app): AppState,
    Path((title, id)): Path<(String, u32)>,
    Body(sanction): Body<Sanction>,
) -> Result<StatusCode> {
    let service = service(&app)?;
    let served = service.title(&title)?;
    served.freshen().await;
    let player = served.hub().player(id).ok().map(|it| (it.name.clone(), it.profile, it.address));
    let (name, profile, address) =
        player.ok_or_else(|| Problem::not_found("that player has left"))?;
    let terms = terms(sanction.seconds, sanction.reason)?;
    let until = end_of(terms.seconds);
    let reason = terms.reason.clone();
    let mute = async |until: i64| match profile {
        Some(profile) => service.mute(profile, until).await,
        None => served.mute(id, until).await,
    };

    let action = match (sanction.action, profile) {
        (SanctionKind::Kick, _) => {
            let why = format!("a moderator has removed you. {reason}");
            served.kick(id, why.trim()).await?;
            "kicked from the lobby"
        }
        (SanctionKind::Mute, _) => mute(until).await.map(|()| "muted in the lobby")?,
        (SanctionKind::Unmute, _) => mute(0).await.map(|()| "unmuted in the lobby")?,
        (SanctionKind::Ban, Some(profile)) => {
            service.ban(profile, until, &reason).await.map(|()| "banned a profile")?
        }
        (SanctionKind::Ban, None) => {
            app.control
                .ban(caller.name.as_str().into(), address.into(), name.clone(), terms)
                .await?;
            "banned a guest's address"
        }
    };
    let who = profile.map_or_else(|| "a guest".to_owned(), |profile| format!("profile {profile}"));
    caller.audit(action, format!("{title}: {name} ({who}) {reason}").trim()).await?;
    service.check_saved()?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ProfileBans {
    bans: Vec<ProfileBan>,
}

#[derive(Serialize, ToSchema)]
struct ProfileBan {
    profile_id: u32,
    login: String,
    reason: String,
    expires_at: Option<i64>,
}

/// List the lobby's banned profiles, highest number first
#[utoipa::path(get, path = "/profile-bans", tag = "moderator", params(Page), responses((status = 200, description = "The bans", body = ProfileBans)))]
pub(crate) async fn bans(
    _: Moderator,
    State(app): AppState,
    Query(page): Query<Page>,
) -> Result<Json<ProfileBans>> {
    let banned = app.store().banned_profiles(bv2_control::now(), page.before, page.limit()).await?;
    let bans = banned.into_iter().map(|profile| ProfileBan {
        profile_id: profile.id,
        login: profile.login,
        reason: profile.ban_reason,
        expires_at: Some(profile.banned_until).filter(|&until| until != FOR_EVER),
    });
    Ok(Json(ProfileBans { bans: bans.collect() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewProfileBan {
    profile_id: u32,
    /// For ever, if left out.
    seconds: Option<u32>,
    reason: Option<String>,
}

/// Ban a profile, signed in or not
#[utoipa::path(post, path = "/profile-bans", tag = "moderator", request_body = NewProfileBan, responses((status = 204, description = "Banned")))]
pub(crate) async fn ban(
    caller: Moderator,
    State(app): AppState,
    Body(new): Body<NewProfileBan>,
) -> Result<StatusCode> {
    let terms = terms(new.seconds, new.reason)?;
    service(&app)?.ban(new.profile_id, end_of(terms.seconds), &terms.reason).await?;
    caller
        .audit("banned a profile", format!("profile {} {}", new.profile_id, terms.reason).trim())
        .await?;
    service(&app)?.check_saved()?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a profile's ban
#[utoipa::path(delete, path = "/profile-bans/{id}", tag = "moderator", params(("id" = u32, Path)), responses((status = 204, description = "Lifted")))]
pub(crate) async fn lift(
    caller: Moderator,
    State(app): AppState,
    Path(profile): Path<u32>,
) -> Result<StatusCode> {
    service(&app)?.unban(profile).await?;
    caller.audit("lifted a profile's ban", format!("profile {profile}")).await?;
    service(&app)?.check_saved()?;
    Ok(StatusCode::NO_CONTENT)
}

fn end_of(seconds: Option<u32>) -> i64 {
    seconds.map_or(FOR_EVER, |seconds| bv2_control::now() + i64::from(seconds))
}
