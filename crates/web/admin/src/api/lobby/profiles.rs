//! What an owner does with a profile, mostly at the request of a player who has lost their password. A
//! game password opens nothing over HTTP, so the players of unpatched games always have to ask.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use lobby_service::Export;
use serde::{Deserialize, Serialize};
use store::secrets;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::players::{known_as, names_of};
use super::service;
use crate::app::{App, AppState};
use crate::caller::Owner;
use crate::extract::{Body, Path, Query, Search};

#[derive(Serialize, ToSchema)]
pub(crate) struct Profiles {
    profiles: Vec<FoundProfile>,
}

#[derive(Serialize, ToSchema)]
struct FoundProfile {
    id: u32,
    login: String,
    created_at: i64,
    /// Whether it belongs to an unpatched game, and so has a game password.
    is_unpatched: bool,
    /// The name that it owns.
    name: Option<String>,
    /// That name, and those that it last played under in the lobby.
    names: Vec<String>,
}

/// Find the lobby's profiles by a whole number, name, login or e-mail address
#[utoipa::path(get, path = "/profiles", tag = "owner", params(Search), responses((status = 200, description = "The profiles", body = Profiles)))]
pub(crate) async fn find(
    _: Owner,
    State(app): AppState,
    Query(search): Query<Search>,
) -> Result<Json<Profiles>> {
    let mut profiles = Vec::new();
    let mut found = app.store().profiles_known_as(search.text()?).await?;
    let owner = service(&app)?.find_owner(search.text()?).await?;
    if let Some(owner) = owner.filter(|&id| found.iter().all(|it| it.id != id)) {
        found.insert(0, app.store().profile(owner).await?);
    }
    for it in found {
        let names = names_of(&app, it.id).await?;
        let is_unpatched = it.password_hash.is_empty();
        profiles.push(FoundProfile {
            id: it.id,
            login: it.login,
            created_at: it.created_at,
            is_unpatched,
            name: app.store().player_name(it.id).await?,
            names,
        });
    }
    Ok(Json(Profiles { profiles }))
}

/// Export all that is stored about a profile
#[utoipa::path(get, path = "/profiles/{id}", tag = "owner", params(("id" = u32, Path)), responses((status = 200, description = "The profile", body = Export)))]
pub(crate) async fn export(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<u32>,
) -> Result<Json<Export>> {
    let export = service(&app)?.export(id).await?;
    caller.audit(Deed::new("exported a profile", format!("profile {id}"))).await?;
    Ok(Json(export))
}

/// Delete a profile with all that is stored about it
#[utoipa::path(delete, path = "/profiles/{id}", tag = "owner", params(("id" = u32, Path)), responses((status = 204, description = "Deleted")))]
pub(crate) async fn delete(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<u32>,
) -> Result<StatusCode> {
    service(&app)?.delete_profile(id).await?;
    app.control.review_players().await;
    caller.audit(Deed::new("deleted a profile", format!("profile {id}"))).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProfileReset {
    /// Gives it a random password, and signs it out of the page, our client, the games and the lobby.
    #[serde(default)]
    password: bool,
    /// Frees the name that it owns, and calls it `Player` with its number until it chooses another.
    #[serde(default)]
    name: bool,
    /// Takes it off the Babo Violent ladders, to start as a newcomer.
    #[serde(default)]
    ratings: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ResetProfile {
    /// The new password, which cannot be had again.
    password: Option<String>,
}

/// Reset a profile's password, name or ratings
#[utoipa::path(post, path = "/profiles/{id}/reset", tag = "owner", params(("id" = u32, Path)), request_body = ProfileReset, responses((status = 200, description = "Reset", body = ResetProfile)))]
pub(crate) async fn reset(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<u32>,
    Body(ProfileReset { password, name, ratings }): Body<ProfileReset>,
) -> Result<Json<ResetProfile>> {
    let wanted = [(password, "password"), (name, "name"), (ratings, "ratings")];
    let parts =
        Vec::from_iter(wanted.into_iter().filter_map(|(is_wanted, it)| is_wanted.then_some(it)));
    if parts.is_empty() {
        return Err(Problem::invalid(
            "choose what to reset: the password, the name or the ratings",
        ));
    }
    let (lobby, whose) = (service(&app)?, known_as(&app, app.store().profile(id).await?.id).await);
    let password = password.then(|| secrets::new_secret()[..16].to_owned());
    if let Some(password) = &password {
        lobby.set_password(id, password.clone()).await?;
    }
    if name {
        lobby.reset_name(id).await?;
    }
    app.control.review_players().await;
    if ratings {
        app.store().reset_ratings(id).await?;
    }
    caller
        .audit_anyhow(Deed::new("reset a profile", format!("{whose}: {}", parts.join(", "))))
        .await;
    Ok(Json(ResetProfile { password }))
}

/// Returns the profile that owns a typed name, and that name as it is spelt.
pub(in crate::api) async fn owner_of(app: &App, typed: &str) -> Result<(u32, String)> {
    let typed = identity::one_line("a player's name", typed, 1..=64).map_err(Problem::invalid)?;
    let owner = service(app)?.find_owner(typed).await?;
    let player = app.store().players(owner.as_slice()).await?.pop();
    player.map(|it| (it.profile, it.name)).ok_or_else(|| {
        Problem::invalid(format_args!(
            "nobody owns the name {typed:?}; its player has to sign in on the public page first"
        ))
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GamePassword {
    /// 1 to 30 characters of Windows-1252. Tony Hawk's games take 10.
    password: String,
}

/// Set the game password of an unpatched game's profile, and of the others of its account
#[utoipa::path(put, path = "/profiles/{id}/game-password", tag = "owner", params(("id" = u32, Path)), request_body = GamePassword, responses((status = 204, description = "Set")))]
pub(crate) async fn set_game_password(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<u32>,
    Body(GamePassword { password }): Body<GamePassword>,
) -> Result<StatusCode> {
    let gamespy =
        app.gamespy.as_ref().ok_or_else(|| Problem::not_found("GameSpy's services are off"))?;
    gamespy.set_password(id, &password).await?;
    caller.audit(Deed::new("set a game password", format!("profile {id}"))).await?;
    Ok(StatusCode::NO_CONTENT)
}
