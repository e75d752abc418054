//! Seeded missions with pods that start in any order, cut-up writes, stalls, disconnects and lies.
//! `REJOIN_SEED=N` repeats one.

use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rejoin_mesh::net::Handle;

use crate::world::*;

struct Run {
    world: World,
    rng: Pcg64,
    /// The egg's order, as indexes of the world's seats from 1.
    order: Vec<HostId>,
    /// What each send took, by sending and receiving host.
    sent: HashMap<(HostId, HostId), Vec<Vec<u8>>>,
    dead: HashSet<HostId>,
    cut: HashSet<[HostId; 2]>,
    /// The seat of a pod that also writes forged frames and noise to its peers.
    liar: Option<HostId>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut rng = Pcg64::seed_from_u64(seed);
        let pods = rng.random_range(1..=6);
        let world = World::new(pods);
        let mut network = world.network.borrow_mut();
        (network.rng, network.rough) = (Pcg64::seed_from_u64(!seed), true);
        network.capacity = rng.random_range(500..5000);
        drop(network);
        let (sent, dead, cut) = Default::default();
        Self { world, rng, order: (1..=pods).collect(), sent, dead, cut, liar: None }
    }

    fn any_pod(&mut self) -> HostId {
        self.rng.random_range(1..=self.order.len() as HostId)
    }

    fn restart(&mut self, seat: HostId) {
        *self.world.seat(seat) = Seat::new(&self.world.network, seat);
        self.dead.remove(&seat);
    }

    fn kill(&mut self, seat: HostId) {
        self.world.kill(seat);
        self.dead.insert(seat);
    }

    fn mission(&mut self, with_disconnects: bool) {
        self.order.shuffle(&mut self.rng);
        (self.sent, self.cut) = Default::default();
        self.world.seats.iter_mut().for_each(|seat| seat.events.clear());
        let mut late: Vec<_> =
            self.order.iter().copied().filter(|it| self.dead.contains(it)).collect();
        self.world.start(egg(self.order.clone(), 1));

        let started = self.world.now;
        while self.world.console.as_ref().unwrap().phase() != Phase::Ended {
            assert!((self.world.now - started).as_secs() < 60, "the mission is stuck");
            if self.rng.random_ratio(1, 15)
                && let Some(seat) = late.pop()
            {
                self.restart(seat);
            }
            self.stall();
            if with_disconnects && late.is_empty() && self.rng.random_ratio(1, 150) {
                self.disconnect();
            }
            self.chatter();
            if let Some(liar) = self.liar {
                self.lie(liar);
            }
            self.world.step();
        }
        self.calm_down();
        self.check();
    }

    fn stall(&mut self) {
        let (one, other, begins) = (self.any_pod(), self.any_pod(), self.rng.random_ratio(1, 5));
        self.world.network.borrow_mut().stall(at(one), at(other), begins);
        self.world.seat(one).frozen = self.dead.contains(&one) || self.rng.random_ratio(1, 6);
    }

    fn calm_down(&mut self) {
        self.world.network.borrow_mut().ends.iter_mut().for_each(|end| end.stalled = false);
        for (host, seat) in (1..).zip(&mut self.world.seats) {
            seat.frozen = self.dead.contains(&host);
        }
        self.world.pass(0.3);
    }

    fn disconnect(&mut self) {
        let (one, other) = (self.any_pod(), self.any_pod());
        if one == other {
            self.kill(one);
        } else {
            self.world.network.borrow_mut().cut(at(one), at(other));
            self.cut.extend([[one, other], [other, one]]);
        }
    }

    fn chatter(&mut self) {
        let (from, to) = (self.any_pod(), self.any_pod());
        let size =
            if self.rng.random_ratio(1, 5) { MAX_BODY } else { self.rng.random_range(0..200) };
        let body = vec![self.rng.random(); size];
        let seat = self.order[from as usize - 1];
        if !self.world.seat(seat).frozen && self.world.send(seat, &[to], &body).is_ok() {
            self.sent.entry((from, to)).or_default().push(body);
        }
    }

    fn lie(&mut self, liar: HostId) {
        if !self.rng.random_ratio(1, 20) {
            return;
        }
        let (victim, alleged) = (self.any_pod(), self.rng.random_range(0..8));
        let body: Vec<u8> = (0..self.rng.random_range(0..40)).map(|_| self.rng.random()).collect();
        let client = [MANAGER, 7][self.rng.random_range(0..2)];
        let message = Message { client, id: self.rng.random_range(0..16), body: &body };
        let forged = message.frame(self.rng.random_range(0..3), alleged, self.world.now);
        let bytes = if self.rng.random_ratio(1, 8) { body } else { forged };

        let mut net = Plug(self.world.network.clone(), at(liar));
        let ends = self.world.network.borrow().between(at(liar), at(victim));
        ends.into_iter().for_each(|end| _ = net.write(Handle(end), &bytes));
    }

    fn check(&mut self) {
        let report = self.world.console.as_ref().unwrap().report();
        let untroubled = self.dead.is_empty() && self.cut.is_empty() && self.liar.is_none();
        let mut delivered = 0;
        for (to, &seat) in (1..).zip(&self.order).filter(|(_, seat)| !self.dead.contains(seat)) {
            let Seat { pod, events, .. } = &self.world.seats[seat as usize - 1];
            assert_eq!((pod.phase(), pod.peers().count()), (Phase::Lobby, 0));

            // A lie may cost the liar's own links, and no other.
            let is_honest = |other| self.liar.is_none_or(|liar| liar != seat && liar != other);
            for (from, &other) in (1..).zip(&self.order).filter(|(_, other)| is_honest(**other)) {
                let about = |event: &&Event| match event {
                    Event::Packet(Packet { from: host, .. })
                    | Event::HostConnected(host)
                    | Event::HostDisconnected { host, .. } => *host == from,
                    _ => false,
                };
                let story: Vec<_> = events.iter().filter(about).collect();
                let (packets, was_lost) = match &story[..] {
                    [] => (&[][..], false),
                    [Event::HostConnected(_), packets @ .., Event::HostDisconnected { .. }] => {
                        (packets, true)
                    }
                    [Event::HostConnected(_), packets @ ..] => (packets, false),
                    _ => panic!("host {from} was heard of before it connected"),
                };
                let sent = self.sent.get(&(from, to)).map_or(&[][..], Vec::as_slice);
                assert!(packets.len() <= sent.len(), "a message came twice");
                for (event, body) in packets.iter().zip(sent) {
                    assert!(
                        matches!(event, Event::Packet(packet) if packet.body == *body),
                        "out of order"
                    );
                }
                if events.contains(&Event::Run)
                    && !self.dead.contains(&other)
                    && !self.cut.contains(&[seat, other])
                {
                    assert_eq!(
                        (packets.len(), was_lost),
                        (sent.len(), false),
                        "a sound link from {from} to {to}"
                    );
                }
                delivered += packets.len() as u64;
            }
        }
        if self.dead.is_empty() && self.liar.is_none() {
            assert_eq!(report.delivered, delivered);
        }
        if untroubled {
            let pods = self.order.len();
            assert_eq!(
                (report.links_formed(), report.lost, report.problems),
                (pods * (pods - 1) / 2, 0, vec![])
            );
        }
    }
}

#[test]
fn a_thousand_rough_runs_keep_the_invariants() {
    let seeds = std::env::var("REJOIN_SEED")
        .map_or(0..=999, |seed| seed.parse().unwrap()..=seed.parse().unwrap());
    for seed in seeds {
        let outcome = std::panic::catch_unwind(|| {
            let mut run = Run::new(seed);
            run.order.clone().into_iter().for_each(|seat| run.kill(seat));
            run.mission(true);
            if seed % 4 == 0 {
                run.liar = Some(run.any_pod());
                run.mission(false);
                run.liar = None;
            }
            // Whatever happened, the next mission is whole.
            run.mission(false);
            // By then even a caller for a mission that was called off has been let go.
            run.world.now += Duration::from_secs(5);
            run.world.pass(0.1);
            assert!(
                !run.world.network.borrow().ends.iter().any(|end| end.open && end.port == 1502)
            );
        });
        assert!(outcome.is_ok(), "REJOIN_SEED={seed}");
    }
}
