//! Signing in and out.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use lobby_core::Kind;
use lobby_core::api::{Done, NewSession, PlayerId, Session, SignIn};
use lobby_core::hub::{Newcomer, Profile};

use super::extract::{Body, Caller};
use super::{DONE, Reply, State};
use crate::device::new_device_key;
use crate::error::Result;
use crate::moderation::ban_notice;
use crate::orders::{self, End, Mute, Whom};
use crate::passwords::wrong_password;
use crate::{Peer, Realm, Service, bracketed, fingerprint, new_key, time_until, unix_time};

const MAX_HOST_BYTES: usize = 253;

/// Starts a session. A profile's earlier session in the same title ends.
#[utoipa::path(post, path = "/v1/sessions", security(()), request_body = NewSession, responses((status = OK, body = Session)))]
pub(super) async fn sign_in(
    service: State,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    Body(NewSession { sign_in, device_key }): Body<NewSession>,
) -> Reply<Session> {
    let SignIn { title, name, login, password } = sign_in;
    if password.is_some() {
        peer.check_confidential()?;
    }
    let realm = service.realm(&title)?;
    let name = realm.title.text.player_name(&name)?;
    let verified = match (login, password) {
        (None, None) => {
            service.admit_address(peer.address)?;
            service.limits.sign_in(peer, true, service.uptime())?;
            service.note_arrival(peer.address);
            None
        }
        (Some(login), Some(password)) => {
            Some(service.verify_sign_in(peer, &login, password, device_key.as_deref()).await?)
        }
        _ => {
            return Err(Kind::Invalid
                .because("bad_body", "send both login and password, or neither for a guest")
                .into());
        }
    };

    let profile = match &verified {
        Some(verified) => Some(load(&service, realm, verified, &name).await?),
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
    // A ban or a new password that came just before the session found none to act on.
    let settled = match &verified {
        Some(verified) => settle(&service, realm, verified).await,
        None => service.admit_address(peer.address),
    };
    if let Err(refusal) = settled {
        return realm.order(signed_out(player_id)).await.and(Err(refusal));
    }
    Ok(Json(Session {
        player_id,
        token: token.to_string(),
        profile_id: verified.as_ref().map(|profile| profile.id),
        device_key: verified.map(|profile| new_device_key(&profile.password_hash)),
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

async fn load(
    service: &Service,
    realm: &Realm,
    verified: &store::Profile,
    name: &str,
) -> Result<Profile> {
    let (store, title, id) = (&realm.store, &realm.title.id, verified.id);
    let muted_for = time_until(admit(service, verified).await?.muted_until);
    store.put_profile_name(id, title, name).await?;
    let homies = realm.stored_homies(id).await?;
    let muted_until = if muted_for.is_zero() { muted_for } else { realm.now() + muted_for };
    Ok(Profile { id, homies, muted_until })
}

/// The profile as it is now, since it may have changed while its password was being checked.
async fn admit(service: &Service, verified: &store::Profile) -> Result<store::Profile> {
    let current = service.profile(verified.id).await?;
    if current.password_hash != verified.password_hash {
        return Err(wrong_password(Kind::SignedOut));
    }
    if current.banned_until > unix_time() {
        let notice = ban_notice(current.banned_until, &current.ban_reason);
        return Err(Kind::Forbidden.because("banned", notice).into());
    }
    Ok(current)
}

/// Brings a new session up to date with what happened while it was being made, and while it was away.
async fn settle(service: &Service, realm: &Realm, verified: &store::Profile) -> Result<()> {
    let store::Profile { id, muted_until, .. } = admit(service, verified).await?;
    if muted_until != verified.muted_until {
        realm.order(Mute { whom: Whom::Profile(id), time: time_until(muted_until) }).await?;
    }
    realm.align_homies(id).await?;
    realm.repeat_requests(id).await?;
    realm.announce_followers(id, |_| true).await
}

fn host_asked_for(headers: &HeaderMap, reached: IpAddr) -> String {
    let authority =
        headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = authority.as_ref().map(|it| it.host().trim_matches(['[', ']']));
    host.filter(|host| (1..=MAX_HOST_BYTES).contains(&host.len()))
        .map_or_else(|| reached.to_string(), str::to_owned)
}
