//! What an owner does with a profile at its player's request. A game password opens nothing over HTTP,
//! so the players of unpatched games cannot do these things themselves.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use lobby_service::Export;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::players::names_of;
use super::service;
use crate::app::AppState;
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
    /// The names that it last played under.
    names: Vec<String>,
}

/// Find the lobby's profiles by a whole number, login or e-mail address
#[utoipa::path(get, path = "/profiles", tag = "owner", params(Search), responses((status = 200, description = "The profiles", body = Profiles)))]
pub(crate) async fn find(
    _: Owner,
    State(app): AppState,
    Query(search): Query<Search>,
) -> Result<Json<Profiles>> {
    let mut profiles = Vec::new();
    for it in app.store().profiles_known_as(search.text()?).await? {
        let names = names_of(&app, it.id).await?;
        let is_unpatched = it.password_hash.is_empty();
        profiles.push(FoundProfile {
            id: it.id,
            login: it.login,
            created_at: it.created_at,
            is_unpatched,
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
    caller.audit(Deed::new("deleted a profile", format!("profile {id}"))).await?;
    Ok(StatusCode::NO_CONTENT)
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
