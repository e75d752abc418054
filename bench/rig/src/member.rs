//! A player of the lobby service, with a profile.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use lobby_core::api::SignedIn;
use lobby_core::nat::Packet;
use serde_json::{Value, json};

use crate::wait::{GLANCE, sees_by};
use crate::{Caller, PATIENCE, items};

/// The title that members play. None of its limits refuses steady traffic.
pub const KARTS: &str = include_str!("karts.toml");
/// How long a node may take to answer a datagram, whose sender it may only just have heard of.
const TIME_TO_ANSWER: Duration = Duration::from_secs(4);

/// A signed-in player. Whatever is not as expected panics, as in a test.
#[derive(Debug)]
pub struct Member {
    /// The lobby's routes, with this player's token.
    pub api: Caller,
    /// What the sign-in gave.
    pub session: SignedIn,
    /// The profile's id.
    pub profile: u32,
    /// The game's own socket.
    pub socket: UdpSocket,
    cursor: u64,
    unread: VecDeque<Value>,
}

/// The body that makes a profile, or signs in with it.
pub fn credentials(name: &str) -> Value {
    json!({"title": "karts", "name": name, "login": format!("{name}@a.test"), "password": "x"})
}

/// The body that hosts a game.
pub fn game_report() -> Value {
    json!({"name": "Friday", "mode": "race", "level": "harbour", "max_players": 4})
}

/// The body that starts a match.
pub fn match_start() -> Value {
    json!({"level": "harbour", "mode": "race"})
}

/// The body that reports a match.
pub fn results(scores: [(&Member, u32); 2]) -> Value {
    let players = scores.map(|(member, points)| {
        json!({"player_id": member.session.player_id, "score": points, "combo": points})
    });
    json!({"players": players})
}

impl Member {
    /// Makes the profile and signs in.
    pub fn new(service: &Caller, name: &str) -> Self {
        let made = service.under("/v1").post("/profiles", credentials(name));
        let member = Self::sign_in(service, name);
        assert_eq!(made["profile_id"], member.profile);
        member
    }

    /// Signs in with a profile that was made before.
    pub fn sign_in(service: &Caller, name: &str) -> Self {
        let api = service.under("/v1");
        let session: SignedIn =
            serde_json::from_value(api.post("/sessions", credentials(name))).unwrap();
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        socket.set_read_timeout(Some(GLANCE)).unwrap();
        let (api, profile) = (api.bearing(&session.token), session.profile_id.unwrap());
        Self { api, session, profile, socket, cursor: 0, unread: VecDeque::new() }
    }

    /// Joins the only lobby.
    pub fn in_lobby(self) -> Self {
        self.api.post("/lobby/join", json!({"lobby": 1}));
        self
    }

    /// Waits for events for up to a second, and keeps them for [`Member::next_event`].
    #[track_caller]
    pub fn poll(&mut self) {
        let answer = self.api.get(&format!("/events?after={}&wait=1", self.cursor));
        self.cursor = answer["next"].as_u64().unwrap();
        self.unread.extend(items(&answer["events"]).iter().cloned());
    }

    /// Waits for the oldest unread event of this type.
    #[track_caller]
    pub fn next_event(&mut self, kind: &str) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(place) = self.unread.iter().position(|event| event["type"] == kind) {
                return self.unread.remove(place).unwrap();
            }
            assert!(Instant::now() < deadline, "no {kind} came, only {:?}", self.unread);
            self.poll();
        }
    }

    /// Plays a match against `rival`, which must count.
    #[track_caller]
    pub fn race(&self, rival: &Member, scores: [u32; 2]) {
        let started = self.api.post("/matches", match_start());
        let path = format!("/matches/{}", started["id"].as_str().unwrap());
        rival.api.post(&format!("{path}/confirm"), json!({}));
        let results = results([(self, scores[0]), (rival, scores[1])]);
        assert_eq!(self.api.post(&format!("{path}/results"), results), json!({"ranked": true}));
    }

    /// The events that have come and have not been asked for.
    pub fn unread(&self) -> Vec<Value> {
        self.unread.clone().into()
    }

    /// Where its game listens.
    pub fn game_address(&self) -> SocketAddr {
        self.socket.local_addr().unwrap()
    }

    /// Repeats the packet until it is answered, as a game does.
    #[track_caller]
    pub fn register(&self) {
        let SignedIn { nat_key, nat_host, nat_port, .. } = &self.session;
        let (port, own) = (on_loopback(&format!("{nat_host}:{nat_port}")), self.game_address());
        let packet = Packet::Register { key: nat_key.parse().unwrap(), local_port: own.port() };
        sees_by(Instant::now() + TIME_TO_ANSWER, Some(Packet::Registered(own)), || {
            self.socket.send_to(&packet.encode(), port).unwrap();
            Packet::decode(&self.receive()?)
        });
    }

    /// Joins the game of `host`, and sends a datagram each way through the relay.
    pub fn meet_by_relay(&self, host: &mut Member, game: &Value) {
        let ours = self.api.post(&format!("/games/{game}/join"), json!({}));
        let theirs = host.next_event("nat_request");
        assert_eq!(theirs["player_id"], self.session.player_id);
        assert_eq!(theirs["nonce"], ours["nonce"]);
        assert_eq!(ours["addresses"], json!([host.game_address()]));
        assert_eq!(theirs["addresses"], json!([self.game_address()]));

        let punch = Packet::Punch(ours["nonce"].as_str().unwrap().parse().unwrap()).encode();
        let relay = |told: &Value| on_loopback(told["relay"].as_str().expect("a relay"));
        let sides = [(self, relay(&ours)), (&*host, relay(&theirs))];
        for [(sender, relay), (receiver, its_relay)] in [sides, [sides[1], sides[0]]] {
            let datagram = format!("from {}", sender.profile).into_bytes();
            sees_by(Instant::now() + TIME_TO_ANSWER, true, || {
                receiver.socket.send_to(&punch, its_relay).unwrap();
                sender.socket.send_to(&punch, relay).unwrap();
                sender.socket.send_to(&datagram, relay).unwrap();
                std::iter::from_fn(|| receiver.receive()).any(|came| came == datagram)
            });
        }
    }

    fn receive(&self) -> Option<Vec<u8>> {
        let mut buffer = [0; 64];
        self.socket.recv(&mut buffer).ok().map(|length| buffer[..length].to_vec())
    }
}

/// Checks an address that the service names, since a test sends only to loopback.
#[track_caller]
fn on_loopback(address: &str) -> SocketAddr {
    let address: SocketAddr = address.parse().expect(address);
    assert!(address.ip().is_loopback(), "{address}");
    address
}
