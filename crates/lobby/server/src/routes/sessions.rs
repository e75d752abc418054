//! Signing in and out.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use lobby_core::Kind;
use lobby_core::api::{Done, PlayerId, Session, SignIn};
use lobby_core::hub::{Newcomer, Profile};

use super::extract::{Body, Caller};
use super::homies::name_or_number;
use super::profiles::{admit_address, verify, wrong_password};
use super::{DONE, Reply, State};
use crate::error::Result;
use crate::moderation::ban_notice;
use crate::orders::{self, End, Whom};
use crate::{Peer, Realm, bracketed, fingerprint, new_key, time_until, unix_time};

const MAX_HOST_BYTES: usize = 253;

/// Starts a session. A profile's earlier session in the same title ends.
#[utoipa::path(post, path = "/v1/sessions", security(()), request_body = SignIn, responses((status = OK, body = Session)))]
pub(super) async fn sign_in(
    service: State,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    Body(request): Body<SignIn>,
) -> Reply<Session> {
    let SignIn { title, name, login, password } = request;
    let realm = service.realm(&title)?;
    realm.title.text.check_player_name(&name)?;
    let guest = login.is_none();
    if guest {
        admit_address(&service, peer)?;
    }
    service.limits.sign_in(peer, guest, service.uptime())?;
    let verified = match (login, password) {
        (None, None) => None,
        (Some(login), Some(password)) => Some(
            verify(&service, peer, &login, password)
                .await?
                .ok_or_else(|| wrong_password(Kind::SignedOut))?,
        ),
        _ => {
            return Err(Kind::Invalid
                .because("bad_body", "send both login and password, or neither for a guest")
                .into());
        }
    };

    let profile = match &verified {
        Some(verified) => Some(load(realm, verified, &name).await?),
        None => None,
    };
    let (token, nat_key, nat_port) = (new_key(), new_key(), &service.nat_port);
    let nat_host = nat_port.host.clone().unwrap_or_else(|| host_asked_for(&headers, peer.reached));
    let newcomer = Newcomer {
        name,
        token: fingerprint(token),
        nat_key: fingerprint(nat_key),
        profile,
        address: peer.address,
        neighbourhood: peer.neighbourhood,
        service_host: bracketed(&nat_host),
        nat_port: realm.replica.as_ref().map(|_| nat_port.clone()),
    };
    let player_id = realm.order(orders::SignIn { newcomer }).await?;
    if let Some(verified) = &verified {
        check_again(realm, verified, player_id).await?;
    }
    Ok(Json(Session {
        player_id,
        token: token.to_string(),
        profile_id: verified.map(|profile| profile.id),
        nat_key: nat_key.to_string(),
        nat_host,
        nat_port: nat_port.port,
        motd: realm.hub().motd.clone(),
    }))
}

/// Ends the session, and unlists its game.
#[utoipa::path(delete, path = "/v1/sessions", responses((status = OK, body = Done)))]
pub(super) async fn sign_out(caller: Caller) -> Reply<Done> {
    caller.order(signed_out(caller.id)).await?;
    DONE
}

fn signed_out(player: PlayerId) -> End {
    End::new(Whom::Players(vec![player]), "signed_out", "the session has signed out")
}

async fn load(realm: &Realm, verified: &store::Profile, name: &str) -> Result<Profile> {
    let (store, title, id) = (&realm.store, &realm.title.id, verified.id);
    let muted_for = time_until(admit(realm, verified).await?.muted_until);
    store.put_profile_name(id, title, name).await?;
    let homies = store.homies(id, title).await?.into_iter();
    let homies = homies.map(|(homie, name)| (homie, name_or_number(homie, name))).collect();
    let muted_until = if muted_for.is_zero() { muted_for } else { realm.now() + muted_for };
    Ok(Profile { id, homies, muted_until })
}

/// The profile as it is now, since it may have changed while its password was being checked.
async fn admit(realm: &Realm, verified: &store::Profile) -> Result<store::Profile> {
    let current = realm.store.profile(verified.id).await?;
    if current.password_hash != verified.password_hash {
        return Err(wrong_password(Kind::SignedOut));
    }
    if current.banned_until > unix_time() {
        return Err(Kind::Forbidden.because("banned", ban_notice(&current.ban_reason)).into());
    }
    Ok(current)
}

/// A ban, a mute or a new password that came just before the session found none to act on.
async fn check_again(realm: &Realm, verified: &store::Profile, player: PlayerId) -> Result<()> {
    match admit(realm, verified).await {
        Ok(current) if current.muted_until == verified.muted_until => Ok(()),
        Ok(current) => realm.mute(player, current.muted_until).await,
        Err(refusal) => realm.order(signed_out(player)).await.and(Err(refusal)),
    }
}

fn host_asked_for(headers: &HeaderMap, reached: IpAddr) -> String {
    let authority =
        headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = authority.as_ref().map(|it| it.host().trim_matches(['[', ']']));
    host.filter(|host| (1..=MAX_HOST_BYTES).contains(&host.len()))
        .map_or_else(|| reached.to_string(), str::to_owned)
}
