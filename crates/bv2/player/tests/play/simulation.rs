//! Seeded games in which honest players meet others who cheat, stall, come and go.
//! `REJOIN_SEED=N` repeats one.

use std::collections::VecDeque;
use std::net::Ipv4Addr;

use bv2_game::{Dice, Event, Output, Setup, Skill, Variables};
use bv2_player::{Arena, Bot};
use bv2_wire::{ClientMessage, GameType, Message, ServerMessage, Slot};

use crate::common::{assert_mirrors, short};
use crate::field::{SECOND, session};

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Honest,
    /// Its link stops for up to 15 s, which is longer than the server waits.
    Stalling,
    /// It garbles, repeats and drops what an honest client would send.
    Cheating,
}

struct Guest {
    bot: Bot,
    slot: Slot,
    manner: Manner,
    stalled_until: u32,
    up: VecDeque<ClientMessage>,
    down: VecDeque<ServerMessage>,
}

struct Run {
    arena: Arena,
    dice: Dice,
    guests: Vec<Guest>,
    now: u32,
    violations: u32,
    hits: u32,
}

impl Run {
    fn new(seed: u64) -> Self {
        let game_type = GameType::ALL[seed as usize % GameType::ALL.len()];
        let variables = Variables { game_time_limit: 50.0, max_players: 16, ..short(game_type) };
        let setup = Setup { variables, ..Setup::default() };
        let arena = Arena::new(session("CTF-Sluice", setup, seed), seed);
        Self { arena, dice: Dice::new(seed), guests: Vec::new(), now: 0, violations: 0, hits: 0 }
    }

    fn admit(&mut self, manner: Manner) {
        let slot = self.arena.connect(Ipv4Addr::new(203, 0, 113, 7).into()).unwrap();
        // Only a client that says it is ours is told the name that a namesake gets.
        self.arena.receive(slot, ClientMessage::Hello).unwrap();
        let name = if manner == Manner::Honest { "Ada" } else { "Other" };
        let bot = Bot::new(name.into(), Skill::Hard, self.dice.below(1 << 30) as u64);
        let (stalled_until, up, down) = Default::default();
        self.guests.push(Guest { bot, slot, manner, stalled_until, up, down });
        self.deliver();
    }

    fn come_and_go(&mut self) {
        let (what, who) = (self.dice.below(400), self.dice.below(self.guests.len()));
        match (what, self.guests[who].manner) {
            (0, Manner::Stalling | Manner::Cheating) => {
                self.arena.disconnect(self.guests.remove(who).slot);
                self.deliver();
            }
            (1..8, Manner::Stalling) => {
                self.guests[who].stalled_until =
                    self.now + self.dice.below(15 * SECOND as usize) as u32;
            }
            (8..20, _) if self.guests.len() < 8 => {
                self.admit([Manner::Stalling, Manner::Cheating][what % 2]);
            }
            _ => {}
        }
    }

    fn tick(&mut self) {
        self.now += 1;
        let mut arrivals = Vec::new();
        for guest in &mut self.guests {
            guest.bot.tick();
            while let Some(message) = guest.bot.poll_message() {
                match guest.manner {
                    Manner::Cheating => guest.up.extend(twist(message, &mut self.dice)),
                    _ => guest.up.push_back(message),
                }
            }
            if self.now >= guest.stalled_until {
                arrivals.extend(guest.up.drain(..).map(|it| (guest.slot, guest.manner, it)));
            }
        }
        for (slot, manner, message) in arrivals {
            let verdict = self.arena.receive(slot, message.clone());
            assert!(verdict.is_ok() || manner != Manner::Honest, "{verdict:?}: {message:?}");
            self.violations += u32::from(verdict.is_err());
        }
        self.arena.tick();
        self.deliver();
    }

    fn deliver(&mut self) {
        while let Some(output) = self.arena.poll_output() {
            match output {
                Output::Send { to, message } => {
                    self.hits += u32::from(matches!(message, ServerMessage::Hit { .. }));
                    let mut payload = Vec::new();
                    message.encode(&mut payload);
                    let heard = ServerMessage::decode(message.kind(), &payload).unwrap().unwrap();
                    for guest in self.guests.iter_mut().filter(|guest| to.contains(guest.slot)) {
                        guest.down.push_back(heard.clone());
                    }
                }
                Output::Close { slot, reason } => {
                    let guest = self.guests.extract_if(.., |guest| guest.slot == slot).next();
                    assert!(guest.unwrap().manner != Manner::Honest, "dropped: {reason}");
                }
                Output::Event(Event::Benched { name, why }) => {
                    assert!(!name.to_string().starts_with("Ada"), "{why}")
                }
                _ => {}
            }
        }
        for guest in self.guests.iter_mut().filter(|guest| self.now >= guest.stalled_until) {
            guest.down.drain(..).for_each(|message| guest.bot.receive(&message));
        }
    }

    /// Whatever the others do, the honest see the game as the server has it.
    fn check(&self) {
        let view = self.arena.session().view();
        let honest = self.guests.iter().filter(|guest| guest.manner == Manner::Honest);
        let clients = honest.map(|guest| guest.bot.client());
        clients.filter(|client| client.is_in_game()).for_each(|it| assert_mirrors(it, &view));
    }
}

fn twist(message: ClientMessage, dice: &mut Dice) -> Vec<ClientMessage> {
    let mut payload = Vec::new();
    message.encode(&mut payload);
    let mut kind = message.kind();
    match dice.below(20) {
        // A client's mirror has no name for one who never gave any, where the server has a stand-in.
        _ if matches!(message, ClientMessage::Introduce { .. }) => {}
        0 => return Vec::new(),
        1 => return vec![message; 10],
        2..6 => {
            let place = dice.below(payload.len());
            payload[place] = dice.below(256) as u8;
        }
        6 => {
            kind = *dice.pick(&[2, 3, 5, 7, 115, 202, 203, 205, 206, 207, 208, 209, 212]).unwrap();
            payload.resize_with(140, || dice.below(8) as u8);
        }
        _ => {}
    }
    ClientMessage::decode(kind, &payload).ok().flatten().into_iter().collect()
}

#[test]
fn honest_players_play_on_and_see_the_true_game() {
    let count = if std::env::var_os("REJOIN_FULL").is_some() { 500 } else { 50 };
    let one = std::env::var("REJOIN_SEED").map(|seed| seed.parse().unwrap());
    let (mut violations, mut hits) = (0, 0);
    for seed in one.map_or(0..count, |seed| seed..seed + 1) {
        let outcome = std::panic::catch_unwind(|| {
            let mut run = Run::new(seed);
            (0..3).for_each(|_| run.admit(Manner::Honest));
            for _ in 0..90 * SECOND {
                run.come_and_go();
                run.tick();
                if run.now.is_multiple_of(7) {
                    run.check();
                }
            }
            (run.violations, run.hits)
        });
        let counts = outcome.unwrap_or_else(|_| panic!("REJOIN_SEED={seed}"));
        (violations, hits) = (violations + counts.0, hits + counts.1);
    }
    assert!(violations > 0 && hits > 0, "nothing happened");
}
