//! One client on an open field, with a test at its controls.

use std::net::Ipv4Addr;
use std::sync::Arc;

use bv2_game::{Command, Issuer, Output, Session, Setup, Variables};
use bv2_map::{MapFile, MapLibrary};
use bv2_player::{Babo, Client, Controls, Loadout, Profile};
use bv2_wire::{ClientMessage, GameType, Primary, Secondary, Slot, TeamChoice};
use glam::{Vec2, vec2};

pub const SECOND: u32 = bv2_game::TICKS_PER_SECOND;
pub const SPAWN: Vec2 = vec2(12.0, 12.0);
pub const IDLE: Controls = Controls {
    movement: Vec2::ZERO,
    aim: vec2(200.0, 12.0),
    fire: false,
    secondary: false,
    grenade: false,
    molotov: false,
    pick_up: false,
    in_menu: false,
};
pub const FIRE: Controls = Controls { fire: true, ..IDLE };

pub fn session(map: &str, setup: Setup, seed: u64) -> Session {
    let mut maps = MapLibrary::built_in();
    maps.insert(frozen_square());
    let setup = Setup { rotation: vec![map.parse().unwrap()], ..setup };
    Session::new(&setup, Arc::new(maps), seed).unwrap()
}

pub fn run(session: &mut Session, line: &str) {
    session.execute(Issuer::Operator, Command::parse(&line.into()).unwrap()).unwrap();
}

/// 24 cells a side with one spawn point, all of it ice if the server says so.
fn frozen_square() -> MapFile {
    let mut bvm = 20201u32.to_le_bytes().to_vec();
    bvm.extend([1, 0, 0, 0, 24, 0, 24, 0]);
    for (y, x) in (0..24).flat_map(|y| (0..24).map(move |x| (y, x))) {
        bvm.extend([if x % 23 == 0 || y % 23 == 0 { 3 } else { 0x80 }, 255]);
    }
    bvm.extend([0; 48]);
    bvm.extend([1, 0]);
    bvm.extend(SPAWN.extend(0.25).to_array().into_iter().flat_map(f32::to_le_bytes));
    bvm.extend([0; 4]);
    MapFile::from_bvm("field".parse().unwrap(), bvm).unwrap()
}

pub struct Field {
    pub session: Session,
    pub client: Client,
    pub slot: Slot,
}

impl Field {
    pub fn new(primary: Primary) -> Self {
        Self::with(Loadout { primary, secondary: Secondary::Knives }, &[])
    }

    /// Joins a Pro deathmatch, changed by console lines, and has just spawned.
    pub fn with(loadout: Loadout, lines: &[&str]) -> Self {
        let variables =
            Variables { game_type: GameType::Deathmatch, time_to_spawn: 0.0, ..Variables::pro() };
        let mut session = session("field", Setup { variables, ..Setup::default() }, 1);
        lines.iter().for_each(|line| run(&mut session, line));
        let slot = session.connect(Ipv4Addr::LOCALHOST.into()).unwrap();
        let mut field =
            Self { session, client: Client::new(Profile::named("Ada".into()), 1), slot };
        field.hold(IDLE, 10);
        field.client.choose_team(TeamChoice::Blue);
        field.client.choose_weapons(loadout);
        field.step(IDLE);
        field.step(FIRE);
        field
    }

    pub fn babo(&self) -> &Babo {
        self.client.babo().expect("the babo is alive")
    }

    /// Plays one tick, and returns what the client sent. The server must accept all of it.
    pub fn step(&mut self, controls: Controls) -> Vec<ClientMessage> {
        self.client.tick(&controls);
        let sent: Vec<_> = std::iter::from_fn(|| self.client.poll_message()).collect();
        for message in &sent {
            self.session.receive(self.slot, message.clone()).unwrap();
        }
        self.session.tick();
        while let Some(output) = self.session.poll_output() {
            if let Output::Send { message, .. } = output {
                self.client.receive(&message);
            }
        }
        sent
    }

    pub fn hold(&mut self, controls: Controls, ticks: u32) -> Vec<ClientMessage> {
        (0..ticks).flat_map(|_| self.step(controls)).collect()
    }

    /// The ticks, from 1, on which holding the controls sends such a message.
    pub fn ticks_of(
        &mut self,
        controls: Controls,
        ticks: u32,
        wanted: fn(&ClientMessage) -> bool,
    ) -> Vec<u32> {
        (1..=ticks).filter(|_| self.step(controls).iter().any(wanted)).collect()
    }
}

pub fn gaps(ticks: &[u32]) -> Vec<u32> {
    ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.006, "{found} is not {expected}");
}
