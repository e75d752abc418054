//! Profiles: making one, its password, taking its data away, and deleting it.

use axum::{Extension, Json};
use lobby_core::Kind;
use lobby_core::api::{
    Credentials, Done, NewProfile, Password, PasswordChange, PasswordChanged, ProfileId,
};
use serde::Serialize;
use store::passwords::PLAYERS;
use utoipa::ToSchema;

use super::extract::{Body, Caller};
use super::{DONE, Reply, State, see_through};
use crate::device::new_device_key;
use crate::error::Result;
use crate::limits::Guesser;
use crate::orders::Forget;
use crate::passwords::{check_login, check_password, wrong_password};
use crate::{Peer, unix_time};

/// Makes a profile, which serves every title.
#[utoipa::path(post, path = "/v1/profiles", security(()), request_body = Credentials, responses((status = OK, body = NewProfile)))]
pub(super) async fn create_profile(
    service: State,
    Extension(peer): Extension<Peer>,
    Body(Credentials { login, password }): Body<Credentials>,
) -> Reply<NewProfile> {
    peer.check_confidential()?;
    check_login(&login)?;
    check_password(&password)?;
    service.admit_address(peer.address)?;
    service.limits.new_profile(peer, service.uptime())?;
    let hash = PLAYERS.hash(peer.neighbourhood, password).await?;
    // The address may have been banned while the request waited for its turn.
    service.admit_address(peer.address)?;
    match service.store.create_profile(&login, &hash, unix_time()).await {
        Err(store::Error::Duplicate) => {
            Err(Kind::Conflict.because("login_taken", "that login has a profile already").into())
        }
        created => Ok(Json(NewProfile { profile_id: created? })),
    }
}

/// Changes the password, and ends the profile's sessions in other titles.
#[utoipa::path(put, path = "/v1/profile/password", request_body = PasswordChange, responses((status = OK, body = PasswordChanged)))]
pub(super) async fn change_password(
    caller: Caller,
    Extension(peer): Extension<Peer>,
    Body(change): Body<PasswordChange>,
) -> Reply<PasswordChanged> {
    peer.check_confidential()?;
    check_password(&change.new)?;
    let profile = reverify(&caller, peer, change.current).await?;
    let hash = PLAYERS.hash(peer.neighbourhood, change.new).await?;
    see_through(async move {
        let service = &caller.service;
        service.store.set_profile_password(profile, &hash).await?;
        service
            .end_sessions(
                profile,
                Some(caller.realm()),
                "password_changed",
                "the profile's password was changed",
            )
            .await?;
        Ok(Json(PasswordChanged { device_key: Some(new_device_key(&hash)) }))
    })
    .await
}

/// Deletes the profile with its names, homies, followers, blocks and scores, and ends its sessions.
#[utoipa::path(post, path = "/v1/profile/delete", request_body = Password, responses((status = OK, body = Done)))]
pub(super) async fn delete_profile(
    caller: Caller,
    Extension(peer): Extension<Peer>,
    Body(Password { password }): Body<Password>,
) -> Reply<Done> {
    peer.check_confidential()?;
    let profile = reverify(&caller, peer, password).await?;
    see_through(async move {
        let service = &caller.service;
        service.store.delete_profile(profile).await?;
        service.end_sessions(profile, None, "deleted", "the profile was deleted").await?;
        for realm in &service.realms {
            realm.order(Forget { profile }).await?;
            realm.refresh_ratings().await?;
        }
        DONE
    })
    .await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Export {
    profile_id: ProfileId,
    login: String,
    /// Seconds since 1970, like every time here.
    created_at: i64,
    muted_until: i64,
    titles: Vec<ExportedTitle>,
    followers: Vec<ExportedFollowers>,
    blocked: Vec<ProfileId>,
    matches: Vec<ExportedMatch>,
}

/// The lists of `GET /v1/followers`, for one title.
#[derive(Serialize, ToSchema)]
struct ExportedFollowers {
    title: String,
    followers: Vec<ProfileId>,
    requests: Vec<ProfileId>,
    asked: Vec<ProfileId>,
}

#[derive(Serialize, ToSchema)]
struct ExportedTitle {
    title: String,
    name: String,
    homies: Vec<ProfileId>,
}

#[derive(Serialize, ToSchema)]
struct ExportedMatch {
    title: String,
    level: String,
    mode: String,
    played_at: i64,
    /// `counted`, `held` or `void`.
    standing: &'static str,
    name: String,
    score: u32,
    combo: u32,
}

/// What is stored about the caller's profile.
#[utoipa::path(get, path = "/v1/profile", responses((status = OK, body = Export)))]
pub(super) async fn export_profile(caller: Caller) -> Reply<Export> {
    caller.charge().await?;
    let store = &caller.service.store;
    let store::Profile { id, login, created_at, muted_until, .. } =
        caller.service.profile(caller.profile()?).await?;
    let ids = |named: Vec<(ProfileId, _)>| named.into_iter().map(|(id, _)| id).collect();
    let (mut titles, mut followers) = (Vec::new(), Vec::new());
    for (title, name) in store.profile_names(id).await? {
        titles.push(ExportedTitle { homies: ids(store.homies(id, &title).await?), title, name });
    }
    for title in store.titles_with_followers(id).await? {
        followers.push(ExportedFollowers {
            followers: ids(store.followers(id, &title).await?),
            requests: ids(store.homie_requests_to(id, &title).await?),
            asked: ids(store.homie_requests_by(id, &title).await?),
            title,
        });
    }
    let blocked = ids(store.blocked_profiles(id, &caller.realm().title.id).await?);
    let matches = store.ranked_matches_of(id).await?.into_iter().filter_map(|(_, mut played)| {
        let store::RankedScore { name, score, combo, .. } = played.scores.pop()?;
        let store::RankedMatch { title, level, mode, played_at, standing, .. } = played;
        Some(ExportedMatch {
            title,
            level,
            mode,
            played_at,
            standing: standing.key(),
            name,
            score,
            combo,
        })
    });
    Ok(Json(Export {
        profile_id: id,
        login,
        created_at,
        muted_until,
        titles,
        followers,
        blocked,
        matches: matches.collect(),
    }))
}

/// A mistake is not a 401, which tells a client that its session is over.
async fn reverify(caller: &Caller, peer: Peer, password: String) -> Result<ProfileId> {
    caller.charge().await?;
    let profile = caller.service.store.profile(caller.profile()?).await?;
    let guesser = Guesser::Session(peer.neighbourhood, profile.id);
    let profile = caller.service.verify(peer, guesser, Some(profile), password).await?;
    profile.map(|profile| profile.id).ok_or_else(|| wrong_password(Kind::Forbidden))
}
