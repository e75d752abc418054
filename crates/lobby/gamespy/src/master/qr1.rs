//! Hosts of the first generation. A heartbeat only prompts a challenge, and then a query for the
//! host's status.

use std::net::SocketAddrV4;
use std::time::Duration;

use hashlink::LinkedHashMap;

use super::output::{Output, Refusal, Repeats};
use super::registry::Generation;
use super::{AMPLIFICATION, Master, add_waiting, unknown};
use crate::addresses::Link;
use crate::games::GameId;
use crate::listing::Listing;
use crate::wire::qr1::{self, FromHost, Part, Status};

/// A heartbeat must not aim us at one of a machine's own services.
const FIRST_PORT: u16 = 1024;
const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
const TRIES: usize = 3;
const CHALLENGE_INTERVAL: Duration = Duration::from_secs(2);
const QUERY_INTERVAL: Duration = Duration::from_secs(1);
/// Some games answer only on their query port, and some only on the heartbeat's. The first has this
/// long before the second is listed.
const HEAD_START: Duration = Duration::from_secs(1);

/// The hosts that we are asking something, by the address that is to answer.
#[derive(Debug, Default)]
pub(super) struct Interviews {
    challenges: LinkedHashMap<SocketAddrV4, Challenge>,
    queries: LinkedHashMap<SocketAddrV4, Query>,
}

#[derive(Debug)]
struct Challenge {
    game: GameId,
    letters: [u8; 6],
    repeats: Repeats,
    /// The heartbeat's other port. A host is listed at only one.
    rival: Option<SocketAddrV4>,
    counts_from: Duration,
    is_passed: bool,
    ends_at: Duration,
}

#[derive(Debug)]
pub(super) struct Query {
    game: GameId,
    repeats: Repeats,
    status: Status,
    /// The heartbeat's other port, at which the same host may be listed already.
    rival: Option<SocketAddrV4>,
    /// Only a host that still sends heartbeats wants to be listed.
    follows_heartbeat: bool,
    /// A heartbeat that tells of a change may be the host's last. Some games write both alike.
    may_be_leaving: bool,
}

impl Master {
    pub(super) fn receive_qr1(&mut self, link: Link, datagram: &[u8], now: Duration) {
        match qr1::decode(datagram) {
            Some(FromHost::Heartbeat { game, query_port, has_changed })
                if self.admits_stranger(*link.remote.ip(), now) =>
            {
                let Some(game) = self.game_named(game, now) else {
                    let name = unknown::printable(game);
                    return self.outbox.add(Output::Refused(
                        link.remote,
                        name,
                        Refusal::UnknownGame,
                    ));
                };
                let mut ports = vec![query_port, link.remote.port()];
                ports.retain(|&port| port >= FIRST_PORT);
                ports.dedup();
                let at = |port| Link { remote: SocketAddrV4::new(*link.remote.ip(), port), ..link };
                let links: Vec<_> = ports.into_iter().map(at).collect();
                self.answer_heartbeat(
                    game,
                    &links,
                    has_changed,
                    AMPLIFICATION * datagram.len(),
                    now,
                );
            }
            Some(FromHost::Proof(proof)) => self.take_answer(link.remote, proof, true, now),
            Some(FromHost::Echo(letters)) => self.take_answer(link.remote, letters, false, now),
            Some(FromHost::Part(part)) => self.take_part(link.remote, &part, now),
            _ => {}
        }
    }

    pub(super) fn tick_qr1(&mut self, now: Duration) {
        let mut passed = Vec::new();
        self.qr1.challenges.retain(|&address, challenge| {
            match challenge.is_passed {
                true => passed.push(address),
                false => _ = challenge.repeats.tick(now, &mut self.outbox),
            }
            now < challenge.ends_at
        });
        passed.into_iter().for_each(|address| self.go_on_if_due(address, now));
        self.qr1.queries.retain(|&address, query| {
            let is_open = query.repeats.tick(now, &mut self.outbox);
            let host = self.registry.get(query.game, address);
            if !is_open
                && query.may_be_leaving
                && host.is_some_and(|it| it.generation == Generation::First)
            {
                self.registry.unlist(query.game, address, &mut self.outbox);
            }
            is_open
        });
    }

    /// Asks a host that has proven its address.
    pub(super) fn ask_for_status(&mut self, game: GameId, link: Link, now: Duration) -> &mut Query {
        if self.qr1.queries.get(&link.remote).is_none_or(|query| query.game != game) {
            let repeats =
                self.outbox.repeat(link, qr1::STATUS_QUERY.into(), TRIES, QUERY_INTERVAL, now);
            let query = Query {
                game,
                repeats,
                status: Status::default(),
                rival: None,
                follows_heartbeat: false,
                may_be_leaving: false,
            };
            add_waiting(&mut self.qr1.queries, link.remote, query);
        }
        &mut self.qr1.queries[&link.remote]
    }

    /// `links` lead to the query port and then to the heartbeat's own. Hosts behind one NAT may all
    /// name the same query port, so their own is tried even if that one is listed.
    fn answer_heartbeat(
        &mut self,
        game: GameId,
        links: &[Link],
        has_changed: bool,
        credit: usize,
        now: Duration,
    ) {
        for (rank, &link) in links.iter().enumerate().rev() {
            let rival = links.iter().map(|it| it.remote).find(|&it| it != link.remote);
            match self.registry.get(game, link.remote).map(|host| host.generation) {
                Some(Generation::First) => {
                    let query = self.ask_for_status(game, link, now);
                    query.follows_heartbeat = true;
                    query.may_be_leaving |= has_changed;
                    return;
                }
                // A host that speaks both generations is listed by the second, which says more.
                Some(_) => return,
                None => {
                    let counts_from = now + HEAD_START * rank as u32;
                    self.put_to_test(game, link, rival, counts_from, credit / links.len(), now);
                }
            }
        }
    }

    fn put_to_test(
        &mut self,
        game: GameId,
        link: Link,
        rival: Option<SocketAddrV4>,
        counts_from: Duration,
        credit: usize,
        now: Duration,
    ) {
        // The answer to an earlier challenge may be on its way.
        let earlier = self.qr1.challenges.remove(&link.remote).filter(|it| it.game == game);
        let (letters, counts_from, is_passed) = match earlier {
            Some(earlier) => (earlier.letters, earlier.counts_from, earlier.is_passed),
            None => (self.letters(), counts_from, false),
        };
        let bytes = if self.games[game].is_provable() {
            qr1::challenge(letters)
        } else {
            qr1::echo(letters)
        };
        let times = TRIES.min(credit / bytes.len());
        let repeats = self.outbox.repeat(link, bytes, times, CHALLENGE_INTERVAL, now);
        let challenge = Challenge {
            game,
            letters,
            repeats,
            rival,
            counts_from,
            is_passed,
            ends_at: now + TIME_TO_ANSWER,
        };
        add_waiting(&mut self.qr1.challenges, link.remote, challenge);
    }

    /// A wrong answer leaves the challenge open, since anybody could have sent it.
    fn take_answer(&mut self, address: SocketAddrV4, answer: &[u8], is_proof: bool, now: Duration) {
        let Some(challenge) = self.qr1.challenges.get_mut(&address) else { return };
        let game = &self.games[challenge.game];
        challenge.is_passed |= match game.is_provable() {
            true => is_proof && game.key_proven_by(&challenge.letters, answer).is_some(),
            false => answer == challenge.letters,
        };
        match challenge.is_passed {
            true => self.go_on_if_due(address, now),
            false => {
                self.outbox.add(Output::Refused(address, game.name.clone(), Refusal::WrongKey))
            }
        }
    }

    fn go_on_if_due(&mut self, address: SocketAddrV4, now: Duration) {
        if self.qr1.challenges.get(&address).is_some_and(|it| now >= it.counts_from)
            && let Some(Challenge { game, rival, repeats, .. }) =
                self.qr1.challenges.remove(&address)
        {
            if let Some(rival) = rival {
                self.qr1.challenges.remove(&rival);
            }
            let query = self.ask_for_status(game, repeats.link(), now);
            (query.follows_heartbeat, query.rival) = (true, rival);
        }
    }

    fn take_part(&mut self, address: SocketAddrV4, part: &Part<'_>, now: Duration) {
        let is_whole =
            self.qr1.queries.get_mut(&address).is_some_and(|query| query.status.add(part));
        let Some(query) = is_whole.then(|| self.qr1.queries.remove(&address)).flatten() else {
            return;
        };
        let (game, (keys, rows)) = (query.game, query.status.keys_and_rows());
        if self.registry.get(game, address).is_some_and(|it| it.generation != Generation::First) {
            return;
        }
        // There are no messages to such a host, so players can only reach it directly.
        let listing =
            Listing { negotiates: false, is_reachable: true, ..Listing::new(address, &keys, rows) };
        let rival = query.rival.and_then(|rival| self.registry.get(game, rival));
        if rival
            .is_some_and(|it| it.listing.keys.value("hostname") == listing.keys.value("hostname"))
        {
            return;
        }
        let (link, out) = (query.repeats.link(), &mut self.outbox);
        if !query.follows_heartbeat {
            self.registry.update(game, listing, now, out);
        } else if let Err(why) =
            self.registry.list((game, Generation::First), listing, link, now, out)
        {
            out.add(Output::Refused(address, self.games[game].name.clone(), why));
        }
    }
}
