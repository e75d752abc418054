//! The two threads that wait: one on requests, one on the long poll. Both look up names too.
//!
//! Nobody joins them. Each ends when it finds that its channel has closed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use lobby_core::nat::Key;
use serde::de::{DeserializeOwned, IgnoredAny};
use ureq::http::Method;

use crate::conductor::{Admission, Answer, Call, Notice, RETRY_INTERVAL};
use crate::http::Service;
use crate::request::Route;
use crate::traversal::Peer;
use crate::{Error, Event, Reply, Request, api};

/// Polls that wait for a pump. Beyond these the poller stops, and the service does the queueing.
pub const MAX_UNREAD_POLLS: usize = 64;
const MAX_PEER_ADDRESSES: usize = 4;

pub type Answers = Receiver<Result<Answer, Error>>;
/// Each poll carries the time of its end, or a late pump would take a blip for a long outage.
pub type Polls = Receiver<(Result<Vec<Notice>, Error>, Instant)>;

pub fn spawn_caller(service: Service) -> Result<(SyncSender<Call>, Answers), Error> {
    let (calls, inbox) = sync_channel::<Call>(1);
    let (outbox, answers) = sync_channel(1);
    spawn("lobby-requests", move || {
        let mut open_session = None;
        for call in inbox {
            let result = perform(&service, &call);
            match (&call.request, &result) {
                (_, Ok(Answer::Admitted(admission))) => {
                    open_session = Some(admission.token.clone())
                }
                (Request::SignOut, Ok(_)) => open_session = None,
                _ => {}
            }
            if outbox.send(result).is_err() {
                break;
            }
        }
        if open_session.is_some() {
            // This is a courtesy. If it fails, the service signs the player out by itself within a
            // minute.
            let call = Call { request: Request::SignOut, token: open_session, device_key: None };
            let _ = perform(&service, &call);
        }
    })?;
    Ok((calls, answers))
}

/// Starts the thread that polls without being pumped, so that a sign-in survives a long loading
/// screen.
pub fn spawn_poller(service: Service, token: String) -> Result<Polls, Error> {
    let (outbox, polls) = sync_channel(MAX_UNREAD_POLLS);
    let service = service.apart();
    spawn("lobby-events", move || {
        let (mut after, mut wait) = (0, api::MAX_WAIT_SECONDS);
        loop {
            let route = Route::bare(Method::GET, &format!("events?after={after}&wait={wait}"));
            let result = service.exchange(route, Some(&token), Duration::from_secs(wait));
            let result = result.map(|api::Events { events, next }| {
                after = next;
                events.into_iter().filter_map(notice).collect()
            });
            let has_failed = result.is_err();
            if outbox.send((result, Instant::now())).is_err() {
                return;
            }
            // After a failure we need to hear at once that the service is back.
            wait = if has_failed { 0 } else { api::MAX_WAIT_SECONDS };
            if has_failed {
                thread::sleep(RETRY_INTERVAL);
            }
        }
    })?;
    Ok(polls)
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let spawned = thread::Builder::new().name(name.to_owned()).spawn(work);
    spawned.map(drop).map_err(|error| Error::NoThread(error.to_string()))
}

fn perform(service: &Service, call: &Call) -> Result<Answer, Error> {
    fn ask<T: DeserializeOwned>(service: &Service, call: &Call) -> Result<T, Error> {
        let guarded = call.request.carries_password().then(|| service.for_password());
        let route = call.request.route(call.device_key.as_deref());
        guarded.as_ref().unwrap_or(service).exchange(route, call.token.as_deref(), Duration::ZERO)
    }
    Ok(Answer::Reply(match call.request {
        Request::SignIn(_) => return admission(ask(service, call)?).map(Answer::Admitted),
        Request::JoinGame(..) => return peer(ask(service, call)?).map(Answer::Introduced),
        Request::ChangePassword(_) => {
            let api::PasswordChanged { device_key } = ask(service, call)?;
            return Ok(Answer::PasswordChanged { device_key });
        }
        Request::CreateProfile(_) => {
            Reply::ProfileCreated(ask::<api::NewProfile>(service, call)?.profile_id)
        }
        Request::ExportProfile => {
            Reply::ProfileExported(ask::<serde_json::Value>(service, call)?.to_string())
        }
        Request::Lobbies => Reply::Lobbies(ask::<api::Lobbies>(service, call)?.lobbies),
        Request::JoinLobby(_) => Reply::Players(ask::<api::Players>(service, call)?.players),
        Request::Games => Reply::Games(ask::<api::Games>(service, call)?.games),
        Request::Host(_) => Reply::Hosting(ask::<api::HostedGame>(service, call)?.id),
        Request::Homies => Reply::Homies(ask::<api::Homies>(service, call)?.homies),
        Request::Followers
        | Request::AcceptFollower(_)
        | Request::RemoveFollower(_)
        | Request::Block(_)
        | Request::Unblock(_) => Reply::Followers(ask(service, call)?),
        Request::StartMatch(_) => Reply::MatchStarted(ask::<api::Match>(service, call)?.id),
        Request::ReportResults(..) => Reply::Verdict(ask(service, call)?),
        Request::Stats => Reply::Stats(ask(service, call)?),
        _ => ask(service, call).map(|IgnoredAny| Reply::Done)?,
    }))
}

fn notice(event: api::Event) -> Option<Notice> {
    Some(Notice::Event(match event {
        api::Event::PlayerJoined(player) => Event::PlayerJoined(player),
        api::Event::PlayerLeft { id, name } => Event::PlayerLeft { id, name },
        api::Event::Chat { player_id, name, text } => Event::Chat { player_id, name, text },
        api::Event::HomieStatus(homie) => Event::HomieStatus(homie),
        api::Event::HomieRemoved { profile_id } => Event::HomieRemoved(profile_id),
        api::Event::HomieRequest(contact) => Event::HomieRequest(contact),
        api::Event::NewFollower(contact) => Event::NewFollower(contact),
        api::Event::NatRequest { player_id, name, nonce, addresses, relay } => {
            let peer = peer(api::Introduction { nonce, addresses, relay }).ok()?;
            return Some(Notice::Visitor { player_id, name, peer });
        }
        api::Event::NatMoved { nat_host, nat_port } => {
            return resolve((nat_host.as_str(), nat_port)).map(Notice::NatMoved);
        }
        api::Event::Resync => return Some(Notice::Resync),
        api::Event::Unknown => return None,
    }))
}

fn admission(session: api::SignedIn) -> Result<Admission, Error> {
    let api::SignedIn {
        token,
        player_id,
        profile_id,
        device_key,
        nat_key,
        nat_host,
        nat_port,
        motd,
    } = session;
    let nat_address = resolve((nat_host.trim_matches(['[', ']']), nat_port)).ok_or_else(|| {
        Error::Unreachable { cause: format!("{nat_host} has no address"), maybe_delivered: true }
    })?;
    let (nat_key, local_ip) = (key(&nat_key)?, local_ip_towards(nat_address));
    Ok(Admission { token, player_id, profile_id, device_key, motd, nat_key, nat_address, local_ip })
}

fn peer(introduction: api::Introduction) -> Result<Peer, Error> {
    let addresses = introduction.addresses.iter().take(MAX_PEER_ADDRESSES);
    Ok(Peer {
        nonce: key(&introduction.nonce)?,
        addresses: addresses.filter_map(resolve).collect(),
        relay: introduction.relay.and_then(resolve),
    })
}

fn key(text: &str) -> Result<Key, Error> {
    text.parse().map_err(|cause: &str| Error::BadReply(cause.to_owned()))
}

/// Looks a name up. It prefers IPv4, which is all that an old game's socket speaks.
fn resolve(name: impl ToSocketAddrs) -> Option<SocketAddr> {
    name.to_socket_addrs().ok()?.map(canonical).min_by_key(SocketAddr::is_ipv6)
}

/// Unmaps an IPv4 sender, which a dual-stack socket reports as IPv6.
pub fn canonical(address: SocketAddr) -> SocketAddr {
    SocketAddr::new(address.ip().to_canonical(), address.port())
}

/// Asks the routing table which address leads to the service. Connecting a UDP socket sends
/// nothing.
fn local_ip_towards(service: SocketAddr) -> Option<IpAddr> {
    let any: IpAddr =
        if service.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let probe = UdpSocket::bind((any, 0)).ok()?;
    probe.connect(service).ok()?;
    Some(probe.local_addr().ok()?.ip())
}
