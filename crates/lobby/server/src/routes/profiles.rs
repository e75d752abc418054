//! Profiles: making one, its password, taking its data away, and deleting it.

use axum::{Extension, Json};
use lobby_core::Kind;
use lobby_core::api::{Credentials, Done, NewProfile, Password, PasswordChange, ProfileId};
use serde::Serialize;
use store::secrets::{hash_password, verify_password};
use utoipa::ToSchema;

use super::extract::{Body, Caller};
use super::{DONE, Reply, State, see_through};
use crate::error::{Error, Result};
use crate::moderation::ADDRESS_BANNED;
use crate::orders::Forget;
use crate::{Peer, Service, unix_time};

const MAX_LOGIN_BYTES: usize = 254;
/// There is no least length, because the games' own password fields hold as few as ten bytes.
const MAX_PASSWORD_BYTES: usize = 256;

/// Makes a profile, which serves every title.
#[utoipa::path(post, path = "/v1/profiles", security(()), request_body = Credentials, responses((status = OK, body = NewProfile)))]
pub(super) async fn create_profile(
    service: State,
    Extension(peer): Extension<Peer>,
    Body(Credentials { login, password }): Body<Credentials>,
) -> Reply<NewProfile> {
    check_login(&login)?;
    check_password(&password)?;
    admit_address(&service, peer)?;
    service.limits.new_profile(peer, service.uptime())?;
    match service.store.create_profile(&login, &hash_password(password).await, unix_time()).await {
        Err(store::Error::Duplicate) => {
            Err(Kind::Conflict.because("login_taken", "that login has a profile already").into())
        }
        created => Ok(Json(NewProfile { profile_id: created? })),
    }
}

/// Changes the password, and ends the profile's sessions in other titles.
#[utoipa::path(put, path = "/v1/profile/password", request_body = PasswordChange, responses((status = OK, body = Done)))]
pub(super) async fn change_password(
    caller: Caller,
    Extension(peer): Extension<Peer>,
    Body(change): Body<PasswordChange>,
) -> Reply<Done> {
    check_password(&change.new)?;
    let profile = reverify(&caller, peer, change.current).await?;
    let hash = hash_password(change.new).await;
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
        DONE
    })
    .await
}

/// Deletes the profile with its names, homies and scores, and ends its sessions.
#[utoipa::path(post, path = "/v1/profile/delete", request_body = Password, responses((status = OK, body = Done)))]
pub(super) async fn delete_profile(
    caller: Caller,
    Extension(peer): Extension<Peer>,
    Body(Password { password }): Body<Password>,
) -> Reply<Done> {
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
    matches: Vec<ExportedMatch>,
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
        store.profile(caller.profile()?).await?;
    let mut titles = Vec::new();
    for (title, name) in store.profile_names(id).await? {
        let homies = store.homies(id, &title).await?.into_iter().map(|(homie, _)| homie).collect();
        titles.push(ExportedTitle { title, name, homies });
    }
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
        matches: matches.collect(),
    }))
}

/// For guests and new profiles only: a whole campus may share the address of one abuser.
pub(super) fn admit_address(service: &Service, peer: Peer) -> Result<()> {
    match (service.is_banned)(peer.address) {
        true => Err(Kind::Forbidden.because("banned", ADDRESS_BANNED).into()),
        false => Ok(()),
    }
}

/// The profile, if this is its password.
pub(super) async fn verify(
    service: &Service,
    peer: Peer,
    login: &str,
    password: String,
) -> Result<Option<store::Profile>> {
    check_login(login)?;
    service.limits.guess(peer, login, service.uptime())?;
    let profile = service.store.profile_by_login(login).await?;
    if !verify_password(password, profile.as_ref().map(|it| it.password_hash.clone())).await {
        return Ok(None);
    }
    service.limits.guessed_right(peer, login);
    Ok(profile)
}

pub(super) fn wrong_password(kind: Kind) -> Error {
    kind.because("wrong_password", "the login or the password is wrong").into()
}

/// A mistake is not a 401, which tells a client that its session is over.
async fn reverify(caller: &Caller, peer: Peer, password: String) -> Result<ProfileId> {
    caller.charge().await?;
    let login = caller.service.store.profile(caller.profile()?).await?.login;
    let profile = verify(&caller.service, peer, &login, password).await?;
    profile.map(|profile| profile.id).ok_or_else(|| wrong_password(Kind::Forbidden))
}

fn check_login(login: &str) -> Result<()> {
    let plain = login.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_@+".contains(&byte));
    if plain && (1..=MAX_LOGIN_BYTES).contains(&login.len()) {
        return Ok(());
    }
    Err(Kind::Invalid
        .because(
            "bad_login",
            format_args!("a login is 1 to {MAX_LOGIN_BYTES} letters, digits and . - _ @ +"),
        )
        .into())
}

fn check_password(password: &str) -> Result<()> {
    if (1..=MAX_PASSWORD_BYTES).contains(&password.len()) {
        return Ok(());
    }
    Err(Kind::Invalid
        .because("bad_password", format_args!("a password has 1 to {MAX_PASSWORD_BYTES} bytes"))
        .into())
}
