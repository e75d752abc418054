//! Signing in and out.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use lobby_core::Kind;
use lobby_core::api::{Done, Session, SignIn};
use lobby_core::hub::{Newcomer, Profile};

use super::extract::{Body, Caller};
use super::homies::name_or_number;
use super::profiles::{admit_address, verify, wrong_password};
use super::{DONE, Reply, State};
use crate::error::Result;
use crate::moderation::ban_notice;
use crate::{Peer, Service, new_key, unix_time};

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

    let _unchanged = service.profiles.read().await;
    let profile = match verified {
        Some(verified) => Some(load(&service, &verified, &title, &name).await?),
        None => None,
    };
    let (token, nat_key, profile_id) = (new_key(), new_key(), profile.as_ref().map(|it| it.id));
    let nat_host =
        service.public_host.clone().unwrap_or_else(|| host_asked_for(&headers, peer.reached));
    let service_host = if nat_host.parse::<Ipv6Addr>().is_ok() {
        format!("[{nat_host}]")
    } else {
        nat_host.clone()
    };
    let Peer { address, neighbourhood, .. } = peer;
    let newcomer = Newcomer { name, token, nat_key, profile, address, neighbourhood, service_host };

    let mut hub = realm.hub();
    Ok(Json(Session {
        player_id: hub.sign_in(newcomer, service.uptime())?,
        token: token.to_string(),
        profile_id,
        nat_key: nat_key.to_string(),
        nat_host,
        nat_port: service.nat.address.port(),
        motd: hub.motd.clone(),
    }))
}

/// Ends the session, and unlists its game.
#[utoipa::path(delete, path = "/v1/sessions", responses((status = OK, body = Done)))]
pub(super) async fn sign_out(caller: Caller) -> Reply<Done> {
    caller.hub().end_session(caller.id, "signed_out", "the session has signed out", caller.now());
    DONE
}

/// Reads the profile again, since it may have changed while its password was being checked.
async fn load(
    service: &Service,
    verified: &store::Profile,
    title: &str,
    name: &str,
) -> Result<Profile> {
    let (store, id) = (&service.store, verified.id);
    let current = store.profile(id).await?;
    if current.password_hash != verified.password_hash {
        return Err(wrong_password(Kind::SignedOut));
    }
    if current.banned_until > unix_time() {
        return Err(Kind::Forbidden.because("banned", ban_notice(&current.ban_reason)).into());
    }
    store.put_profile_name(id, title, name).await?;
    let homies = store
        .homies(id, title)
        .await?
        .into_iter()
        .map(|(homie, name)| (homie, name_or_number(homie, name)));
    Ok(Profile {
        id,
        homies: homies.collect(),
        muted_until: service.uptime_at(current.muted_until),
    })
}

fn host_asked_for(headers: &HeaderMap, reached: IpAddr) -> String {
    let authority =
        headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = authority.as_ref().map(|it| it.host().trim_matches(['[', ']']));
    host.filter(|host| (1..=MAX_HOST_BYTES).contains(&host.len()))
        .map_or_else(|| reached.to_string(), str::to_owned)
}
