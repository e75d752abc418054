//! Seeded evenings in one lobby, where honest players meet others who lie, flood, stall and vanish.
//! `REJOIN_SEED=N` repeats one.

use std::collections::{BTreeSet, HashMap};

use lobby_core::hub::{Counts, Finish};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::world::*;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Honest,
    /// This guest polls seldom, at times too seldom, and loses answers.
    Stalling,
    Lying,
}

struct Guest {
    id: PlayerId,
    manner: Manner,
    cursor: u64,
    /// Who is in the lobby, as far as its events tell.
    roster: BTreeSet<PlayerId>,
    /// The number of the last chat line heard.
    heard: u32,
}

struct Run {
    world: World,
    rng: Pcg64,
    guests: Vec<Guest>,
    lines: u32,
    /// Each match's host, and the profiles that have confirmed it.
    matches: HashMap<Key, (PlayerId, BTreeSet<ProfileId>)>,
    match_ids: Vec<Key>,
    resyncs: u32,
    reports: u32,
}

impl Run {
    fn new(seed: u64) -> Self {
        let (guests, lines, matches, match_ids, resyncs, reports) = Default::default();
        let (world, rng) = (World::new(), Pcg64::seed_from_u64(seed));
        Self { world, rng, guests, lines, matches, match_ids, resyncs, reports }
    }

    /// Nobody else has an honest player's password. The others take each other's profiles.
    fn admit(&mut self, manner: Manner) {
        let profile = match manner {
            Manner::Honest => Some(100 + self.guests.len() as ProfileId),
            _ => self.rng.random_bool(0.7).then(|| self.rng.random_range(1..12)),
        };
        let id = self.world.member("Somebody", profile);
        let roster = self.members(id);
        self.guests.push(Guest { id, manner, cursor: 0, roster, heard: self.lines });
    }

    /// Reloads the lobby's members, as a client does.
    fn members(&mut self, player: PlayerId) -> BTreeSet<PlayerId> {
        self.world.enter(player, 1).unwrap().iter().map(|it| it.id).collect()
    }

    fn second(&mut self) {
        self.world.wait(1);
        if self.guests.len() < 24 {
            let manner = *[Manner::Stalling, Manner::Lying].choose(&mut self.rng).unwrap();
            self.admit(manner);
        }
        for mut guest in std::mem::take(&mut self.guests) {
            if self.world.hub.player(guest.id).is_err() {
                assert!(guest.manner != Manner::Honest, "an honest player was signed out");
                continue;
            }
            match guest.manner {
                Manner::Honest => {
                    assert!(self.say(guest.id), "an honest player's chat was refused");
                    self.poll(&mut guest);
                }
                Manner::Stalling if self.rng.random_ratio(1, 30) => self.poll(&mut guest),
                Manner::Stalling => {}
                Manner::Lying => (0..4).for_each(|_| self.lie(guest.id)),
            }
            self.guests.push(guest);
        }
    }

    fn say(&mut self, player: PlayerId) -> bool {
        let said = self.world.hub.chat(player, &(self.lines + 1).to_string(), self.world.now);
        self.lines += u32::from(said.is_ok());
        said.is_ok()
    }

    /// Every line comes once and in order, and the roster stays true, unless a `resync` says otherwise.
    fn poll(&mut self, guest: &mut Guest) {
        let World { hub, now, .. } = &mut self.world;
        let (events, next) = read(hub, guest.id, guest.cursor);
        hub.note_reading(guest.id, guest.cursor, *now);
        assert!(events.len() <= 256);
        if guest.manner == Manner::Stalling && self.rng.random_ratio(1, 4) {
            return;
        }
        guest.cursor = next;
        if events.contains(&Event::Resync) {
            assert!(guest.manner != Manner::Honest, "an honest player fell behind");
            (guest.roster, guest.heard) = (self.members(guest.id), self.lines);
            self.resyncs += 1;
            return;
        }
        for event in events {
            match event {
                Event::PlayerJoined { player, .. } => assert!(guest.roster.insert(player.id)),
                Event::PlayerLeft { id, .. } => assert!(guest.roster.remove(&id)),
                Event::Chat { text, .. } => {
                    guest.heard += 1;
                    assert_eq!(text, guest.heard.to_string());
                }
                _ => {}
            }
        }
        assert_eq!((&guest.roster, guest.heard), (&self.members(guest.id), self.lines));
    }

    /// Asks for anything, about anybody. Refusals are expected.
    fn lie(&mut self, liar: PlayerId) {
        let (now, number) = (self.world.now, self.rng.random_range(0..300));
        let some_match = self.match_ids.iter().rev().take(4).copied().collect::<Vec<_>>();
        let some_match = some_match.choose(&mut self.rng).copied().unwrap_or(Key([0; 16]));
        let hub = &mut self.world.hub;
        match self.rng.random_range(0..12) {
            0 => (0..20).for_each(|_| _ = self.say(liar)),
            1 => {
                let after = self.rng.random::<u64>() >> (number % 64);
                drop(hub.begin_wait(liar, after).map(|_| hub.note_reading(liar, after, now)));
            }
            2 => {
                hub.leave_lobby(liar);
                let _ = hub.enter_lobby(liar, 1, 0);
            }
            3 => drop(hub.set_presence(liar, Presence { game: Some(number), observing: true })),
            4 => drop(hub.add_homie(liar, number % 110, "Homie".into())),
            5 => drop(self.world.join(liar, number, json!({}))),
            6 => drop(self.world.host(liar, json!({"max_players": number % 12}))),
            7 => self.start_match(liar),
            8..11 => self.confirm(liar, some_match),
            _ => self.report(liar, some_match),
        }
    }

    fn start_match(&mut self, host: PlayerId) {
        let (id, start) = (self.world.key(), parse(json!({"level": "load_nj", "mode": "mode"})));
        if self.world.hub.start_match(host, id, start).is_ok() {
            self.matches.insert(id, (host, BTreeSet::new()));
            self.match_ids.push(id);
            self.confirm(host, id);
        }
    }

    fn confirm(&mut self, player: PlayerId, id: Key) {
        if self.world.hub.confirm_match(player, id).is_ok() {
            self.matches
                .get_mut(&id)
                .unwrap()
                .1
                .extend(self.world.hub.player(player).unwrap().profile);
        }
    }

    /// Names everybody twice, with scores beyond the cap.
    fn report(&mut self, reporter: PlayerId, id: Key) {
        let everybody: Vec<_> = self.world.hub.players().map(|(id, _)| id).collect();
        let score = |id| parse(json!({"player_id": id, "score": u64::MAX, "combo": u64::MAX}));
        let results = Results {
            cheats: false,
            players: everybody.repeat(2).into_iter().map(score).collect(),
        };
        let Ok(Finish::Eligible(report)) = self.world.hub.finish_match(reporter, id, &results)
        else {
            return;
        };
        let ((host, confirmed), most) =
            (&self.matches[&id], self.world.hub.title().ranking.measures().unwrap()[0].max);
        let counted: BTreeSet<_> = report.players.iter().map(|played| played.profile).collect();
        assert!(*host == reporter && counted.is_subset(confirmed));
        assert!(counted.len() == report.players.len() && counted.len() >= 2);
        assert!(report.players.iter().all(|played| played.points[0] <= most));
        self.world.hub.settle_match(id, Verdict { ranked: true, reason: None });
        self.reports += 1;
    }
}

#[test]
fn honest_players_miss_nothing_and_liars_gain_nothing() {
    let count = if std::env::var_os("REJOIN_FULL").is_some() { 200 } else { 10 };
    let one = std::env::var("REJOIN_SEED").map(|seed| seed.parse().unwrap());
    let (mut resyncs, mut reports) = (0, 0);
    for seed in one.map_or(0..count, |seed| seed..seed + 1) {
        let outcome = std::panic::catch_unwind(|| {
            let mut run = Run::new(seed);
            (0..3).for_each(|_| run.admit(Manner::Honest));
            (0..180).for_each(|_| run.second());
            // Everybody vanishes, and in time so does all that was kept for them.
            (0..3).for_each(|_| run.world.wait(60));
            assert_eq!(run.world.hub.counts(), Counts::default());
            (run.resyncs, run.reports)
        });
        let counts = outcome.unwrap_or_else(|_| panic!("REJOIN_SEED={seed}"));
        (resyncs, reports) = (resyncs + counts.0, reports + counts.1);
    }
    assert!(resyncs > 0 && reports > 0, "nothing happened");
}
