//! Hosts of the second generation. Each heartbeat is a whole report, which counts once its sender has
//! answered a challenge.

use std::net::SocketAddrV4;
use std::time::Duration;

use hashlink::LinkedHashMap;
use rand::Rng;

use super::output::{Output, Refusal, Repeats};
use super::registry::Generation;
use super::{AMPLIFICATION, Master, Probe, add_waiting, unknown};
use crate::addresses::Link;
use crate::games::GameId;
use crate::listing::Listing;
use crate::wire::qr2::{self, FromHost, Heartbeat, Instance, Occasion, ToHost};

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
/// Any answer stops a host's own retries, so without repeats a lost proof would cost it a minute.
const CHALLENGES: usize = 3;
const CHALLENGE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(super) struct Challenges {
    /// A forged heartbeat has another instance, so it cannot take a real one's place.
    open: LinkedHashMap<(SocketAddrV4, Instance), Challenge>,
    /// The echoes that have been sent from the probe, with when each is forgotten.
    probes: LinkedHashMap<(SocketAddrV4, Instance), ([u8; 8], Duration)>,
}

#[derive(Debug)]
struct Challenge {
    game: GameId,
    text: Vec<u8>,
    /// A host does not repeat its heartbeat after its proof.
    heartbeat: Vec<u8>,
    repeats: Repeats,
    ends_at: Duration,
}

/// The sender of a datagram.
#[derive(Debug, Clone, Copy)]
struct Sender {
    link: Link,
    instance: Instance,
    /// How many bytes it may be sent for this datagram.
    credit: usize,
}

impl Sender {
    fn key(self) -> (SocketAddrV4, Instance) {
        (self.link.remote, self.instance)
    }
}

impl Master {
    pub(super) fn receive_qr2(&mut self, link: Link, datagram: &[u8], now: Duration) {
        let Some((instance, message)) = qr2::decode(datagram) else { return };
        let sender = Sender { link, instance, credit: AMPLIFICATION * datagram.len() };
        let listed = self.registry.game_of(link.remote, instance);
        match (message, listed) {
            (FromHost::Availability(game), _) if self.admits_stranger(*link.remote.ip(), now) => {
                self.game_named(game, now);
                self.outbox.send(link, qr2::AVAILABLE.into());
            }
            (FromHost::Heartbeat(heartbeat), _) => {
                self.take_heartbeat(sender, &heartbeat, datagram, now)
            }
            (FromHost::Proof(proof), _) => self.take_proof(sender, proof, now),
            (FromHost::Echo(bytes), _) => self.take_echo(sender, bytes, listed, now),
            (FromHost::Received(id), Some(_)) => self.messages.acknowledge(link.remote, id),
            (FromHost::KeepAlive, Some(game)) => {
                self.registry.renew(game, link, now, &mut self.outbox)
            }
            _ => {}
        }
    }

    pub(super) fn tick_qr2(&mut self, now: Duration) {
        self.qr2.probes.retain(|_, (_, ends_at)| now < *ends_at);
        self.qr2.open.retain(|_, challenge| {
            challenge.repeats.tick(now, &mut self.outbox);
            now < challenge.ends_at
        });
    }

    fn take_heartbeat(
        &mut self,
        sender: Sender,
        heartbeat: &Heartbeat<'_>,
        datagram: &[u8],
        now: Duration,
    ) {
        let (address, generation) = (sender.link.remote, Generation::Second(sender.instance));
        let is_listed = |&game: &GameId| {
            self.registry.get(game, address).is_some_and(|it| it.generation == generation)
        };
        let listed = self.games.named(heartbeat.game).filter(is_listed);
        if heartbeat.occasion == Occasion::Leaving {
            self.qr2.open.remove(&sender.key());
            if let Some(game) = listed {
                self.registry.unlist(game, address, &mut self.outbox);
            }
            return;
        }
        if let Some(game) = listed {
            self.list_heartbeat(sender, game, heartbeat, now);
            // A proof that is still to come must not bring an older heartbeat back.
            if let Some(challenge) = self.qr2.open.get_mut(&sender.key()) {
                challenge.heartbeat = datagram.into();
            }
        }
        let needs_challenge = listed.is_none() || heartbeat.occasion == Occasion::Unanswered;
        if needs_challenge && self.admits_stranger(*address.ip(), now) {
            match self.game_named(heartbeat.game, now) {
                Some(game) => self.challenge(sender, game, datagram, now),
                None => {
                    self.refuse(sender, unknown::printable(heartbeat.game), Refusal::UnknownGame)
                }
            }
        }
    }

    fn challenge(&mut self, sender: Sender, game: GameId, heartbeat: &[u8], now: Duration) {
        // The answer to an earlier challenge may be on its way.
        let text =
            self.qr2.open.remove(&sender.key()).map(|earlier| earlier.text).unwrap_or_else(|| {
                qr2::challenge_text(
                    self.letters(),
                    self.games[game].query_token,
                    sender.link.remote,
                )
            });
        let question = if self.games[game].is_provable() {
            ToHost::Challenge(&text)
        } else {
            ToHost::Echo(&text)
        };
        let bytes = question.encode(sender.instance);
        let times = CHALLENGES.min(sender.credit / bytes.len());
        let repeats = self.outbox.repeat(sender.link, bytes, times, CHALLENGE_INTERVAL, now);
        let challenge = Challenge {
            game,
            text,
            heartbeat: heartbeat.into(),
            repeats,
            ends_at: now + TIME_TO_ANSWER,
        };
        add_waiting(&mut self.qr2.open, sender.key(), challenge);
    }

    fn take_proof(&mut self, sender: Sender, proof: &[u8], now: Duration) {
        if self.qr2.open.get(&sender.key()).is_none_or(|it| !self.games[it.game].is_provable()) {
            return;
        }
        let Some(challenge) = self.qr2.open.remove(&sender.key()) else { return };
        let game = &self.games[challenge.game];
        let Some(key) = game.key_proven_by(&challenge.text, proof) else {
            return self.refuse(sender, game.name.clone(), Refusal::WrongKey);
        };
        if *key != game.keys[0] {
            self.outbox.add(Output::OtherKey(sender.link.remote, challenge.game, key.clone()));
        }
        self.pass(sender, challenge, now);
    }

    fn take_echo(&mut self, sender: Sender, bytes: &[u8], listed: Option<GameId>, now: Duration) {
        let is_probe =
            self.qr2.probes.get(&sender.key()).is_some_and(|(secret, _)| secret == bytes);
        let is_answer = |it: &Challenge| it.text == bytes && !self.games[it.game].is_provable();
        if let Some(game) = listed.filter(|_| is_probe)
            && let Some(host) = self.registry.get(game, sender.link.remote)
        {
            let reachable = Listing { is_reachable: true, ..Listing::clone(&host.listing) };
            self.registry.update(game, reachable, now, &mut self.outbox);
        } else if self.qr2.open.get(&sender.key()).is_some_and(is_answer)
            && let Some(challenge) = self.qr2.open.remove(&sender.key())
        {
            // Only a challenge tells a host its public address, and whether to demand tokens.
            self.outbox
                .send(sender.link, ToHost::Challenge(&challenge.text).encode(sender.instance));
            self.pass(sender, challenge, now);
        }
    }

    fn pass(&mut self, sender: Sender, challenge: Challenge, now: Duration) {
        let sender = Sender { link: challenge.repeats.link(), credit: usize::MAX, ..sender };
        if let Some((_, FromHost::Heartbeat(heartbeat))) = qr2::decode(&challenge.heartbeat)
            && self.list_heartbeat(sender, challenge.game, &heartbeat, now)
        {
            self.outbox.send(sender.link, ToHost::Listed.encode(sender.instance));
        }
    }

    /// Returns whether there was room for the host.
    fn list_heartbeat(
        &mut self,
        sender: Sender,
        game: GameId,
        heartbeat: &Heartbeat<'_>,
        now: Duration,
    ) -> bool {
        let (address, generation) = (sender.link.remote, Generation::Second(sender.instance));
        let mut listing = Listing::new(address, &heartbeat.keys, heartbeat.rows());
        let earlier = self.registry.get(game, address).filter(|host| host.generation == generation);
        listing.is_reachable |=
            earlier.is_some_and(|host| host.listing.is_reachable && host.listing.negotiates);
        let probe = self.probe_for(&listing, sender.link);
        let listed =
            self.registry.list((game, generation), listing, sender.link, now, &mut self.outbox);
        match (listed, probe) {
            (Err(why), _) => self.refuse(sender, self.games[game].name.clone(), why),
            (Ok(()), Some(local)) if !self.qr2.probes.contains_key(&sender.key()) => {
                let secret = self.random.random();
                add_waiting(&mut self.qr2.probes, sender.key(), (secret, now + TIME_TO_ANSWER));
                self.outbox.send(
                    Link { remote: address, local },
                    ToHost::Echo(&secret).encode(sender.instance),
                );
            }
            _ => {}
        }
        listed.is_ok()
    }

    /// Chooses the socket whose echo would show that strangers reach a host. Many NATs let in any port
    /// of an address that they know, so another port shows that only of a host without a NAT.
    fn probe_for(&self, listing: &Listing, link: Link) -> Option<SocketAddrV4> {
        match self.probe.filter(|_| !listing.is_reachable)? {
            Probe::OtherAddress(socket) if socket.ip() != link.local.ip() => Some(socket),
            _ if !listing.has_public_address => None,
            Probe::OtherAddress(socket) => Some(socket),
            Probe::OtherPort(port) => Some(SocketAddrV4::new(*link.local.ip(), port)),
        }
    }

    fn refuse(&mut self, sender: Sender, game: String, why: Refusal) {
        let (text, frame) = (why.to_string(), ToHost::Refusal(b"").encode(sender.instance).len());
        let text = &text.as_bytes()[..text.len().min(sender.credit - frame)];
        self.outbox.send(sender.link, ToHost::Refusal(text).encode(sender.instance));
        self.outbox.add(Output::Refused(sender.link.remote, game, why));
    }
}
