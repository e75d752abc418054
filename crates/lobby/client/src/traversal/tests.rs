//! Two players, a relay and a bad network, on a pretend clock.

use super::*;

const NONCE: Key = Key([7; 16]);
const FRAME: Duration = Duration::from_millis(20);

fn address(last: u8) -> SocketAddr {
    ([192, 0, 2, last], 5150).into()
}

const HOST: usize = 0;
const JOINER: usize = 1;
const RELAY: u8 = 8;
const SERVICE: u8 = 9;

fn traversal() -> Traversal {
    Traversal::new(address(SERVICE), Key([1; 16]))
}

fn peer(side: usize) -> Peer {
    Peer { nonce: NONCE, addresses: vec![address(side as u8)], relay: Some(address(RELAY)) }
}

/// Runs one side with nobody answering, and returns where it sent to.
fn unanswered(traversal: &mut Traversal, now: &mut Instant, seconds: u32) -> Vec<SocketAddr> {
    for _ in 0..seconds * 50 {
        traversal.tick(*now);
        *now += FRAME;
    }
    traversal.take_outbox().into_iter().map(|(to, _)| to).collect()
}

#[derive(Default)]
struct Network {
    seed: u64,
    /// The share of datagrams lost on each hop, and also the share that is doubled.
    spoiled_percent: u64,
    symmetric: bool,
    host_late_frames: u32,
    relay_bound: [bool; 2],
}

impl Network {
    fn spoils(&mut self) -> bool {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.seed >> 33) % 100 < self.spoiled_percent
    }

    /// The source that the other side sees, if the datagram gets there.
    fn carry(&mut self, side: usize, to: SocketAddr, packet: Packet) -> Option<SocketAddr> {
        if self.spoils() {
            None
        } else if to == address(RELAY) {
            self.relay_bound[side] |= packet == Packet::Punch(NONCE);
            (self.relay_bound == [true; 2] && !self.spoils()).then_some(to)
        } else {
            (!self.symmetric).then_some(address(side as u8))
        }
    }

    fn join(&mut self) -> Vec<Result<Path, Error>> {
        let (mut now, mut sides, mut outcomes) =
            (Instant::now(), [traversal(), traversal()], vec![]);
        sides[JOINER].join(peer(HOST), now);
        for frame in 0..600 {
            if frame == self.host_late_frames {
                sides[HOST].welcome(peer(JOINER), now);
            }
            for side in [HOST, JOINER] {
                sides[side].tick(now);
                for (to, packet) in sides[side].take_outbox() {
                    let Some(from) = self.carry(side, to, packet) else { continue };
                    for _ in 0..=u8::from(self.spoils()) {
                        sides[1 - side].receive(from, packet, now);
                    }
                }
            }
            outcomes.extend(sides[JOINER].take_outcome());
            now += FRAME;
        }
        outcomes
    }
}

fn direct() -> Result<Path, Error> {
    Ok(Path { address: address(HOST as u8), relayed: false })
}

fn relayed() -> Result<Path, Error> {
    Ok(Path { address: address(RELAY), relayed: true })
}

#[test]
fn a_host_who_hears_of_the_join_late_is_still_reached_directly() {
    assert_eq!(Network { host_late_frames: 150, ..Network::default() }.join(), [direct()]);
}

#[test]
fn loss_and_duplicates_end_in_exactly_one_path() {
    let mut fallbacks = 0;
    for seed in 0..500 {
        let lossy = || Network { seed, spoiled_percent: 30, ..Network::default() };
        assert_eq!(Network { symmetric: true, ..lossy() }.join(), [relayed()], "seed {seed}");
        let outcomes = lossy().join();
        if outcomes != [direct()] {
            assert_eq!(outcomes, [relayed()], "seed {seed}");
            fallbacks += 1;
        }
    }
    assert!(fallbacks <= 2, "{fallbacks} joins needed the relay");
}

#[test]
fn eight_direct_punches_come_before_the_relay_and_then_the_join_fails() {
    let (mut joiner, mut now) = (traversal(), Instant::now());
    joiner.join(peer(HOST), now);

    let sent = unanswered(&mut joiner, &mut now, 11);

    assert_eq!(sent, [vec![address(0); 8], vec![address(RELAY); 80]].concat());
    assert_eq!(joiner.take_outcome(), Some(Err(Error::NoPath)));
}

#[test]
fn a_host_binds_the_relay_even_after_a_direct_answer() {
    let (mut host, mut now) = (traversal(), Instant::now());
    host.welcome(peer(JOINER), now);
    host.receive(address(1), Packet::Answer(NONCE), now);

    assert!(unanswered(&mut host, &mut now, 2).contains(&address(RELAY)));
}

#[test]
fn the_nonce_earns_a_bounded_number_of_answers_from_any_source() {
    let (mut host, now) = (traversal(), Instant::now());
    host.welcome(peer(JOINER), now);
    host.receive(address(1), Packet::Punch(Key([0; 16])), now);
    for _ in 0..1000 {
        host.receive(address(77), Packet::Punch(NONCE), now);
    }

    assert_eq!(host.take_outbox(), vec![(address(77), Packet::Answer(NONCE)); 256]);
}

#[test]
fn registration_retries_until_the_service_answers_and_then_repeats() {
    let (mut host, mut now) = (traversal(), Instant::now());
    host.register(5150, now);
    host.receive(address(77), Packet::Registered(address(0)), now);
    assert_eq!(unanswered(&mut host, &mut now, 1), [address(SERVICE); 5]);

    host.receive(address(SERVICE), Packet::Registered(address(0)), now);

    assert_eq!(host.standing(), Some(Standing::Registered));
    assert_eq!(unanswered(&mut host, &mut now, 15), []);
    assert_eq!(unanswered(&mut host, &mut now, 1), [address(SERVICE); 5]);
}

#[test]
fn a_joiner_falls_silent_once_it_has_a_path() {
    let (mut joiner, mut now) = (traversal(), Instant::now());
    joiner.register(5151, now);
    joiner.join(peer(HOST), now);

    joiner.receive(address(0), Packet::Answer(NONCE), now);

    assert_eq!(unanswered(&mut joiner, &mut now, 60), []);
    assert_eq!(joiner.take_outcome(), Some(direct()));
}
