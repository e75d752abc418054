//! Who follows the caller, and blocks. Each change answers with all the lists.

use axum::Json;
use lobby_core::api::{Followers, ProfileId};

use super::extract::{Caller, Path};
use super::{Reply, see_through};

enum Change {
    Accept,
    Remove,
    Block,
    Unblock,
}

/// Who follows the caller, who has asked to, whom the caller has asked, and who is blocked.
#[utoipa::path(get, path = "/v1/followers", responses((status = OK, body = Followers)))]
pub(super) async fn list_followers(caller: Caller) -> Reply<Followers> {
    caller.charge().await?;
    caller.realm().followers(caller.profile()?).await.map(Json)
}

/// Accepts a homie request, so that its sender sees where the caller is.
#[utoipa::path(put, path = "/v1/followers/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub(super) async fn accept_follower(
    caller: Caller,
    Path(other): Path<ProfileId>,
) -> Reply<Followers> {
    change(caller, other, Change::Accept).await
}

/// Declines a homie request, or removes a follower. They may ask again.
#[utoipa::path(delete, path = "/v1/followers/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub(super) async fn remove_follower(
    caller: Caller,
    Path(other): Path<ProfileId>,
) -> Reply<Followers> {
    change(caller, other, Change::Remove).await
}

/// Blocks a profile in every title: neither follows the other, or can ask to.
#[utoipa::path(put, path = "/v1/blocks/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub(super) async fn block(caller: Caller, Path(other): Path<ProfileId>) -> Reply<Followers> {
    change(caller, other, Change::Block).await
}

/// Lifts a block. No following returns with that.
#[utoipa::path(delete, path = "/v1/blocks/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub(super) async fn unblock(caller: Caller, Path(other): Path<ProfileId>) -> Reply<Followers> {
    change(caller, other, Change::Unblock).await
}

async fn change(caller: Caller, other: ProfileId, change: Change) -> Reply<Followers> {
    caller.charge().await?;
    see_through(async move {
        let (realm, me) = (caller.realm(), caller.profile()?);
        match change {
            Change::Accept => realm.accept_follower(me, other).await?,
            Change::Remove => realm.remove_follower(me, other).await?,
            Change::Block => caller.service.block(realm, me, other).await?,
            Change::Unblock => realm.store.unblock_profile(me, other).await?,
        }
        realm.followers(me).await.map(Json)
    })
    .await
}
