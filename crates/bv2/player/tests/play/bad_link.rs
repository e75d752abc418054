//! None of the rules against cheating may punish an honest player on a bad connection.

use std::collections::VecDeque;
use std::net::Ipv4Addr;

use bv2_game::{BotFill, Dice, Event, Output, Setup, Skill, Variables};
use bv2_player::{Arena, Bot, Loadout};
use bv2_wire::{
    ClientMessage, GameType, Message, Primary, ProjectileKind, RoundState, Secondary,
    ServerMessage, Slot, Weapon,
};

use crate::field::{SECOND, session};

/// 200 ms, each way.
const DELAY: u32 = 6;
const STALL: u32 = 2 * SECOND;
/// From this age a rocket takes any request as its remote trigger.
const ARMING: u32 = 8;

/// One direction of a TCP connection: late, at times stalled, but complete and in order.
#[derive(Default)]
struct Pipe(VecDeque<(u32, u16, Vec<u8>)>);

impl Pipe {
    fn send(&mut self, now: u32, message: &impl Message) {
        let mut payload = Vec::new();
        message.encode(&mut payload);
        self.0.push_back((now + DELAY, message.kind(), payload));
    }

    fn receive<M: Message>(&mut self, now: u32) -> Option<M> {
        let (_, kind, payload) = self.0.pop_front_if(|(due, ..)| *due <= now)?;
        Some(M::decode(kind, &payload).unwrap().expect("a known kind"))
    }
}

#[derive(Debug, Default)]
struct Deeds {
    shots: u32,
    throws: u32,
    secondaries: u32,
}

/// Ada, far away, and five bots whose links are perfect.
struct Game<'a> {
    arena: Arena,
    ada: Bot,
    slot: Slot,
    now: u32,
    up: Pipe,
    down: Pipe,
    /// For each rocket request in the pipe, whether she meant a launch and not the remote trigger.
    launches: VecDeque<bool>,
    last_rocket_left: u32,
    /// The two requests are the same message, so a trigger that arrives after its rocket has burst
    /// can become a launch. Each such rocket takes the place of one later in the same life.
    rockets_in_advance: u32,
    deeds: &'a mut Deeds,
}

impl<'a> Game<'a> {
    fn new(loadout: Loadout, seed: u64, deeds: &'a mut Deeds) -> Self {
        let variables = Variables {
            game_type: GameType::Deathmatch,
            game_time_limit: 200.0,
            score_limit: 0,
            time_to_spawn: [0.0, 1.0, 5.0][seed as usize % 3],
            allow_raised_camera: false,
            password: "sesame".into(),
            ..Variables::pro()
        };
        let bots = BotFill { players: 6, skill: Skill::Easy };
        let setup = Setup { variables, bots, ..Setup::default() };
        let mut arena = Arena::new(session("DM-Kiln", setup, seed), seed);
        let slot = arena.connect(Ipv4Addr::new(203, 0, 113, 7).into()).unwrap();
        let ada = Bot::new("Ada".into(), Skill::Hard, seed);
        let ada = ada.with_password("sesame".into()).with_loadout(loadout);
        let (now, up, down, launches, last_rocket_left, rockets_in_advance) = Default::default();
        Self {
            arena,
            ada,
            slot,
            now,
            up,
            down,
            launches,
            last_rocket_left,
            rockets_in_advance,
            deeds,
        }
    }

    fn tick(&mut self, stalled: bool) {
        while !stalled && let Some(message) = self.down.receive(self.now) {
            self.ada.receive(&message);
        }
        self.ada.tick();
        while let Some(message) = self.ada.poll_message() {
            if let ClientMessage::Launch { weapon: Weapon::Bazooka, .. } = message {
                let weapons = &self.ada.client().babo().unwrap().weapons;
                self.launches.push_back(weapons.rocket.is_none());
            }
            self.up.send(self.now, &message);
        }
        while !stalled && let Some(message) = self.up.receive(self.now) {
            self.serve(message);
        }
        self.arena.tick();
        self.pass_on();
        self.now += 1;
    }

    /// The cadence test answers with a violation, except that it drops a rocket in silence.
    fn serve(&mut self, message: ClientMessage) {
        let now = self.now;
        assert_eq!(self.arena.receive(self.slot, message.clone()), Ok(()), "{now}: {message:?}");
        let answers = self.pass_on();
        match message {
            ClientMessage::Spawn { .. } => {
                let killed = answers.iter().any(|m| matches!(m, ServerMessage::Hit { .. }));
                assert!(!killed, "{now}: asking to spawn was fatal");
                self.rockets_in_advance = 0;
            }
            ClientMessage::Launch { weapon: Weapon::Bazooka, .. } => {
                let meant = self.launches.pop_front().unwrap();
                if !answers.is_empty() {
                    self.last_rocket_left = now;
                    self.rockets_in_advance += u32::from(!meant);
                    self.deeds.shots += 1;
                } else if meant && self.could_launch() {
                    assert!(self.rockets_in_advance > 0, "{now}: a rocket was refused");
                    self.rockets_in_advance -= 1;
                }
            }
            ClientMessage::Shoot { .. } => self.deeds.shots += 1,
            ClientMessage::Launch { .. } => self.deeds.throws += 1,
            ClientMessage::UseSecondary { .. } => self.deeds.secondaries += 1,
            _ => {}
        }
    }

    fn could_launch(&self) -> bool {
        let view = self.arena.session().view();
        let alive =
            view.scoreboard.players.iter().any(|p| p.slot == self.slot && p.alive.is_some());
        let detonates = self.now >= self.last_rocket_left + ARMING
            && view.projectiles.iter().any(|&(kind, _)| kind == ProjectileKind::Rocket);
        alive && view.scoreboard.state == RoundState::Playing && !detonates
    }

    /// Puts the server's messages on their way, and returns them.
    fn pass_on(&mut self) -> Vec<ServerMessage> {
        let mut messages = Vec::new();
        while let Some(output) = self.arena.poll_output() {
            match output {
                Output::Send { message, .. } => {
                    self.down.send(self.now, &message);
                    messages.push(message);
                }
                Output::Close { .. } | Output::Event(Event::Benched { .. }) => {
                    panic!("{}: {output:?}", self.now);
                }
                _ => {}
            }
        }
        messages
    }
}

/// Five minutes with a map change, and a stall every 5 to 11 seconds.
fn play_honestly(loadout: Loadout, seed: u64, deeds: &mut Deeds) {
    println!("{loadout:?}, seed {seed}");
    let (mut game, mut dice) = (Game::new(loadout, seed, deeds), Dice::new(seed));
    let mut played_second_map = false;
    while game.now < 300 * SECOND {
        let calm = 3 * SECOND as usize + dice.below(6 * SECOND as usize);
        (0..calm).for_each(|_| game.tick(false));
        (0..STALL).for_each(|_| game.tick(true));
        let client = game.ada.client();
        played_second_map |= client.maps_loaded() == 2 && client.babo().is_some();
    }
    assert!(played_second_map);
}

#[test]
fn no_weapon_is_refused_and_nobody_is_punished() {
    let mut seeds = 1..;
    let rounds =
        if std::env::var_os("REJOIN_FULL").is_some_and(|full| full == "1") { 10 } else { 1 };
    for secondary in Secondary::ALL.repeat(rounds) {
        let mut deeds = Deeds::default();
        for (primary, seed) in Primary::ALL.into_iter().zip(&mut seeds) {
            let shots_before = deeds.shots;
            play_honestly(Loadout { primary, secondary }, seed, &mut deeds);
            assert!(deeds.shots > shots_before + 10, "{deeds:?}");
        }
        println!("{secondary:?}: {deeds:?}");
        assert!(deeds.throws > 10 && deeds.secondaries > 10, "{deeds:?}");
    }
}
