//! Homies and presence. Each change answers with the whole list.

use axum::Json;
use lobby_core::api::{Done, Homies, Presence, ProfileId};

use super::extract::{Body, Caller, Path};
use super::{DONE, Reply, see_through};
use crate::orders::{RemoveHomie, SetPresence};

/// The caller's homies, and where each is.
#[utoipa::path(get, path = "/v1/homies", responses((status = OK, body = Homies)))]
pub(super) async fn list_homies(caller: Caller) -> Reply<Homies> {
    Ok(Json(Homies { homies: caller.fresh_hub().await?.homies(caller.id)? }))
}

/// Asks a profile to be the caller's homie.
///
/// They join the list once they accept, or ask for the caller in turn. In a title that does not ask,
/// they join it at once and are told.
#[utoipa::path(put, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub(super) async fn add_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.charge().await?;
    see_through(async move {
        caller.realm().ask_homie(caller.id, caller.profile()?, homie).await?;
        list_homies(caller).await
    })
    .await
}

/// Removes a homie, or withdraws the request.
#[utoipa::path(delete, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub(super) async fn remove_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.charge().await?;
    see_through(async move {
        let (realm, me) = (caller.realm(), caller.profile()?);
        realm.store.remove_homie(me, &realm.title.id, homie).await?;
        caller.order_unpaid(RemoveHomie { player: caller.id, homie }).await?;
        realm.align_homies(me).await?;
        list_homies(caller).await
    })
    .await
}

/// Tells the caller's watchers which game the caller is in.
#[utoipa::path(put, path = "/v1/presence", request_body = Presence, responses((status = OK, body = Done)))]
pub(super) async fn set_presence(caller: Caller, Body(presence): Body<Presence>) -> Reply<Done> {
    caller.order(SetPresence { player: caller.id, presence }).await?;
    DONE
}
