//! Homies and presence. Each change answers with the whole list.

use axum::Json;
use lobby_core::api::{Done, Homies, Presence, ProfileId};

use super::extract::{Body, Caller, Path};
use super::{DONE, Reply, see_through};
use crate::orders::{AddHomie, RemoveHomie, SetPresence};

/// For a homie who has not played the title yet. A login is nobody else's business.
pub(super) fn name_or_number(profile: ProfileId, name: Option<String>) -> String {
    name.unwrap_or_else(|| format!("#{profile}"))
}

/// The caller's homies, and where each is.
#[utoipa::path(get, path = "/v1/homies", responses((status = OK, body = Homies)))]
pub(super) async fn list_homies(caller: Caller) -> Reply<Homies> {
    Ok(Json(Homies { homies: caller.fresh_hub().await?.homies(caller.id)? }))
}

/// Adds a homie, who is not asked.
#[utoipa::path(put, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub(super) async fn add_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.charge().await?;
    see_through(async move {
        let (store, title) = (&caller.service.store, &caller.realm().title.id);
        let _saving = caller.realm().saving.lock().await;
        caller.hub().check_homie(caller.id, homie)?;
        let name =
            store.profile_names(homie).await?.into_iter().find(|(played, _)| played == title);
        store.add_homie(caller.profile()?, title, homie).await?;
        let name = name_or_number(homie, name.map(|(_, name)| name));
        let homies = caller.order_unpaid(AddHomie { player: caller.id, homie, name }).await?;
        Ok(Json(Homies { homies }))
    })
    .await
}

/// Removes a homie.
#[utoipa::path(delete, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub(super) async fn remove_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.charge().await?;
    see_through(async move {
        let _saving = caller.realm().saving.lock().await;
        caller
            .service
            .store
            .remove_homie(caller.profile()?, &caller.realm().title.id, homie)
            .await?;
        let homies = caller.order_unpaid(RemoveHomie { player: caller.id, homie }).await?;
        Ok(Json(Homies { homies }))
    })
    .await
}

/// Tells the caller's watchers which game the caller is in.
#[utoipa::path(put, path = "/v1/presence", request_body = Presence, responses((status = OK, body = Done)))]
pub(super) async fn set_presence(caller: Caller, Body(presence): Body<Presence>) -> Reply<Done> {
    caller.order(SetPresence { player: caller.id, presence }).await?;
    DONE
}
