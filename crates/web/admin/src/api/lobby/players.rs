//! Muting, kicking and banning the lobby's players.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use bv2_game::bans::Terms;
use lobby_core::hub::Author;
use serde::{Deserialize, Serialize};
use store::FOR_EVER;
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result};

use super::service;
use crate::api::bans::terms;
use crate::api::history::Page;
use crate::app::{App, AppState};
use crate::caller::{Caller, Moderator};
use crate::extract::{Body, Path, Query, Search};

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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Meant {
    /// The player's name, now or in a recent line. With it, nothing is done to somebody else who
    /// has been given the same id after a restart.
    name: Option<String>,
}

/// Kick, mute, unmute or ban a player of the lobby
///
/// Somebody who has left can be muted or banned for as long as the chat has a line of theirs.
#[utoipa::path(post, path = "/titles/{id}/players/{player}", tag = "moderator", params(("id" = String, Path), ("player" = u32, Path), Meant), request_body = Sanction, responses((status = 204, description = "Done")))]
pub(crate) async fn act(
    caller: Moderator,
    State(app): AppState,
    Path((title, id)): Path<(String, u32)>,
    Query(meant): Query<Meant>,
    Body(sanction): Body<Sanction>,
) -> Result<StatusCode> {
    let service = service(&app)?;
    let served = service.title(&title)?;
    served.freshen().await;
    let has_left = || Problem::not_found("that player has left");
    let player = served.hub().identify(id).map(|(name, author)| (name.to_owned(), author));
    let (name, author) = player.ok_or_else(has_left)?;
    let has_said_a_line_as =
        |name: &str| served.hub().recent_chat().any(|it| it.player == id && it.name == name);
    if meant.name.is_some_and(|meant| meant != name && !has_said_a_line_as(&meant)) {
        return Err(has_left());
    }
    let terms = terms(sanction.seconds, sanction.reason)?;
    let mute = async |until: i64| match author {
        Author::Profile(profile) => service.mute(profile, until).await,
        Author::Guest { .. } => served.mute(id, until).await,
    };
    let whom = match author {
        Author::Profile(profile) => format!("{title}: {name} (profile {profile})"),
        Author::Guest { .. } => format!("{title}: {name} (a guest)"),
    };

    match (sanction.action, author) {
        (SanctionKind::Kick, _) => {
            served.hub().player(id).map_err(|_| has_left())?;
            let why = format!("a moderator has removed you. {}", terms.reason);
            served.kick(id, why.trim()).await?;
            caller.audit(Deed::new("kicked from the lobby", whom).because(&terms.reason)).await?;
        }
        (SanctionKind::Mute, _) => {
            mute(end_of(terms.seconds)).await?;
            let deed = Deed::new("muted in the lobby", whom).on_terms(&terms);
            caller.audit(deed.linked_to(format!("lobby/{title}/mutes"))).await?;
        }
        (SanctionKind::Unmute, _) => {
            mute(0).await?;
            caller.audit(Deed::new("unmuted in the lobby", whom)).await?;
        }
        (SanctionKind::Ban, Author::Profile(profile)) => {
            ban_profile(&app, &caller, profile, whom, &terms).await?
        }
        (SanctionKind::Ban, Author::Guest { address, .. }) => {
            app.control.ban(caller.name.as_str().into(), address.into(), name, terms).await?;
            app.control.stored().await?;
        }
    }
    service.check_saved()?;
    Ok(StatusCode::NO_CONTENT)
}

async fn ban_profile(
    app: &App,
    caller: &Caller,
    profile: u32,
    whom: String,
    terms: &Terms,
) -> Result<()> {
    service(app)?.ban(profile, end_of(terms.seconds), &terms.reason).await?;
    let deed = Deed::new("banned a profile", whom).on_terms(terms);
    caller.audit(deed.linked_to(format!("bans/profiles/{profile}"))).await
}

/// Returns the names that a profile plays under.
pub(super) async fn names_of(app: &App, profile: u32) -> Result<Vec<String>> {
    let by_title = app.store().profile_names(profile).await?;
    let mut names: BTreeSet<_> = by_title.into_iter().map(|(_, name)| name).collect();
    names.extend(app.store().player_name(profile).await?);
    Ok(names.into_iter().collect())
}

/// Names a profile for the audit log, by its number alone if the database is away.
pub(super) async fn known_as(app: &App, profile: u32) -> String {
    match names_of(app, profile).await.unwrap_or_default().join(", ") {
        names if names.is_empty() => format!("profile {profile}"),
        names => format!("{names} (profile {profile})"),
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ProfileBans {
    bans: Vec<ProfileBan>,
}

#[derive(Serialize, ToSchema)]
struct ProfileBan {
    profile_id: u32,
    login: String,
    /// The names that it plays under.
    names: Vec<String>,
    reason: String,
    expires_at: Option<i64>,
}

/// List the lobby's banned profiles, highest number first
#[utoipa::path(get, path = "/profile-bans", tag = "moderator", params(Search, Page), responses((status = 200, description = "The bans", body = ProfileBans)))]
pub(crate) async fn bans(
    _: Moderator,
    State(app): AppState,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
) -> Result<Json<ProfileBans>> {
    let (now, mut bans) = (bv2_control::now(), Vec::new());
    for profile in
        app.store().banned_profiles(now, search.text()?, page.before, page.limit()).await?
    {
        bans.push(ProfileBan {
            profile_id: profile.id,
            login: profile.login,
            names: names_of(&app, profile.id).await?,
            reason: profile.ban_reason,
            expires_at: Some(profile.banned_until).filter(|&until| until != FOR_EVER),
        });
    }
    Ok(Json(ProfileBans { bans }))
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
    let whom = known_as(&app, new.profile_id).await;
    ban_profile(&app, &caller, new.profile_id, whom, &terms).await?;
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
    caller.audit(Deed::new("lifted a profile's ban", known_as(&app, profile).await)).await?;
    service(&app)?.check_saved()?;
    Ok(StatusCode::NO_CONTENT)
}

fn end_of(seconds: Option<u32>) -> i64 {
    seconds.map_or(FOR_EVER, |seconds| bv2_control::now() + i64::from(seconds))
}
