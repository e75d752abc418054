//! Homies and presence. Each change answers with the whole list.

use axum::Json;
use lobby_core::api::{Done, Homies, Presence, ProfileId};

use super::extract::{Body, Caller, Path};
use super::{DONE, Reply, see_through};

/// For a homie who has not played the title yet. A login is nobody else's business.
pub(super) fn name_or_number(profile: ProfileId, name: Option<String>) -> String {
    name.unwrap_or_else(|| format!("#{profile}"))
}

fn list(caller: &Caller) -> Reply<Homies> {
    Ok(Json(Homies { homies: caller.hub().homies(caller.id)? }))
}

/// The caller's homies, and where each is.
#[utoipa::path(get, path = "/v1/homies", responses((status = OK, body = Homies)))]
pub(super) async fn list_homies(caller: Caller) -> Reply<Homies> {
    list(&caller)
}

/// Adds a homie, who is not asked.
#[utoipa::path(put, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub(super) async fn add_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.charge()?;
    see_through(async move {
        let (store, title) = (&caller.service.store, &caller.realm().title.id);
        let _saving = caller.realm().saving.lock().await;
        caller.hub().check_homie(caller.id, homie)?;
        let name =
            store.profile_names(homie).await?.into_iter().find(|(played, _)| played == title);
        store.add_homie(caller.profile()?, title, homie).await?;
        caller.hub().add_homie(
            caller.id,
            homie,
            name_or_number(homie, name.map(|(_, name)| name)),
        )?;
        list(&caller)
    })
    .await
}

/// Removes a homie.
#[utoipa::path(delete, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub(super) async fn remove_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.charge()?;
    see_through(async move {
        let _saving = caller.realm().saving.lock().await;
        caller
            .service
            .store
            .remove_homie(caller.profile()?, &caller.realm().title.id, homie)
            .await?;
        caller.hub().remove_homie(caller.id, homie);
        list(&caller)
    })
    .await
}

/// Tells the caller's watchers which game the caller is in.
#[utoipa::path(put, path = "/v1/presence", request_body = Presence, responses((status = OK, body = Done)))]
pub(super) async fn set_presence(caller: Caller, Body(presence): Body<Presence>) -> Reply<Done> {
    caller.charge()?;
    caller.hub().set_presence(caller.id, presence)?;
    DONE
}
