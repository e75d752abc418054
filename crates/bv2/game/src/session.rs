//! One hosted game. This file holds its state and its two tables of contents, [`Session::receive`]
//! and [`Session::tick`]; each rule lives in the file that is named after it.

mod admin;
mod balance;
mod cadence;
mod chat;
mod chat_commands;
mod code;
mod console;
mod damage;
pub mod demo;
mod download;
mod fire;
mod fixture;
mod flags;
mod households;
mod items;
mod join;
mod movement;
mod mutes;
mod names;
mod output;
mod ping;
mod player;
mod projectiles;
mod queries;
mod rays;
mod results;
mod rotation;
mod rounds;
mod secondaries;
mod shooting;
mod spawning;
mod speakers;
mod teams;
mod throttle;
mod view;
mod votes;

use std::collections::VecDeque;
use std::sync::Arc;

pub use admin::digest as login_digest;
use bv2_map::{Map, MapFile, MapLibrary, MapName};
use bv2_wire::{ClientMessage, NetId, RoundState, ServerMessage, Slot, SlotSet, Team};
pub use code::Code;
pub use console::{CommandError, Issuer};
pub use fixture::{MatchPlan, MatchStatus, Member, Stage};
pub use flags::TrackedFlag;
pub use names::{Identity, Rank, ownable_name};
pub use output::{Dismissal, Event, Output, Refusal, Violation};
use serde::{Deserialize, Serialize};
pub use view::{Capture, Listing, Origin, PlayerView, Scoreboard, Shots, View};

use self::player::Roster;
use self::rotation::Rotation;
pub(crate) use self::rotation::never_chosen;
use self::rounds::Game;
use crate::script::MAX_WARNINGS;
use crate::{BotFill, Setup, SetupError, Variables, map_names};

/// One game of Babo Violent 2, from map to map, with up to 32 players.
///
/// Drain [`Session::poll_output`] after every other call.
#[derive(Debug)]
pub struct Session {
    vars: Variables,
    players: Roster,
    house: HouseRules,
    game: Game,
    maps: Arc<MapLibrary>,
    /// The library's names. A replay has these, and only the files that the game used.
    map_names: Vec<MapName>,
    recorder: Option<demo::Recorder>,
    households: households::Households,
    logins: admin::Logins,
    mutes: mutes::Mutes,
    /// The lines that `cachelist` prints, newest first.
    visitors: VecDeque<String>,
    outputs: VecDeque<Output>,
}

/// What lasts from one game to the next, besides the variables and the players.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct HouseRules {
    #[serde(default)]
    edition: Edition,
    /// Whether a script set the session up; see [`Setup::scripted`].
    #[serde(default)]
    scripted: bool,
    rotation: Rotation,
    votable: Vec<String>,
    vote: Option<votes::Vote>,
    closed_teams: Vec<Team>,
    /// The households that have just left play, each with the frame at which its wait to spawn ends.
    #[serde(default)]
    leavers: Vec<(households::Home, u64)>,
    bots: BotFill,
    record: bool,
    #[serde(default)]
    fixture: Option<fixture::Fixture>,
    /// The id of the latest match that was set up.
    #[serde(default)]
    last_plan: Option<u32>,
    /// The ticks since the start. Clients rely on it never going back.
    frame: u64,
    /// The ticks since the start, without intermissions.
    played: u64,
    ticks_since_relay: u32,
    last_net_id: NetId,
    last_projectile_id: i32,
}

/// The rules in force. A demo records them, so that it replays as it was played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Edition {
    /// The rules of rejoin 0.1.0, whose demos name no edition. Only a replay runs by them.
    #[default]
    First,
    Second,
}

impl Session {
    /// Starts a game on [`Setup::first_map`]. All of its chance comes from `seed`.
    ///
    /// A command of the setup that fails comes out as [`Event::CommandFailed`], up to
    /// [`MAX_WARNINGS`] of them.
    pub fn new(setup: &Setup, maps: Arc<MapLibrary>, seed: u64) -> Result<Self, SetupError> {
        let vars = setup.variables.clone();
        let rotation = Rotation::new(&setup.rotation, &maps);
        let first = setup.first_map(&maps)?;
        let house = HouseRules {
            edition: Edition::Second,
            scripted: setup.scripted,
            rotation,
            votable: setup.votable.clone(),
            closed_teams: setup.closed_teams.clone(),
            bots: setup.bots,
            record: setup.record,
            ..HouseRules::default()
        };
        let game = Game::new(first, &vars, seed);
        let mut session = Self::assemble(vars, Roster::default(), house, game, maps);
        session.begin_demo();
        let mut failures = 0;
        for command in &setup.commands {
            if let Err(error) = session.execute(Issuer::Operator, command.clone())
                && failures < MAX_WARNINGS
            {
                failures += 1;
                session.report(Event::CommandFailed(error));
            }
        }
        Ok(session)
    }

    fn assemble(
        vars: Variables,
        mut players: Roster,
        house: HouseRules,
        game: Game,
        maps: Arc<MapLibrary>,
    ) -> Self {
        for slot in players.seated() {
            // A demo of the first edition has only the one name.
            let player = &mut players[slot];
            if player.asked_name.is_empty() {
                player.asked_name = player.name.clone();
            }
        }
        let (households, logins, mutes, visitors, outputs) = Default::default();
        let (map_names, recorder) = (names_in(&maps), None);
        Self {
            vars,
            players,
            house,
            game,
            maps,
            map_names,
            recorder,
            households,
            logins,
            mutes,
            visitors,
            outputs,
        }
    }

    /// Acts on a message from the connection in `from`. An error means that the message was
    /// dropped; anything that costs the connection comes out as [`Output::Close`].
    pub fn receive(&mut self, from: Slot, message: ClientMessage) -> Result<(), Violation> {
        let copy = self.recorder.is_some().then(|| message.clone());
        let verdict = self.dispatch(from, message);
        if let Some(message) = copy {
            self.record_message(from, message, verdict.is_ok());
        }
        verdict
    }

    fn dispatch(&mut self, from: Slot, message: ClientMessage) -> Result<(), Violation> {
        use ClientMessage::*;

        if !self.players.seated().contains(from) {
            return Err(Violation::NotSeated);
        }
        if let Some(claimed) = message.claimed_slot().filter(|&claimed| claimed != from) {
            return Err(Violation::Impersonation { claimed });
        }
        self.players[from].silent_since = self.house.last_net_id;
        match message {
            Pong { .. } => self.players[from].ping.answer(),
            Introduce { name, mac, .. } => self.introduce(from, name, &mac)?,
            Ready { password, .. } => self.ready(from, &password)?,
            HashReply { .. } => self.players[from].hash_wait = None,
            Hello => self.players[from].has_our_client = true,
            _ if !self.players.admitted().contains(from) => return Err(Violation::NotAdmitted),

            RequestMap { name } => self.start_download(from, &name)?,
            ListMaps { all, .. } => self.list_maps(from, all)?,
            ChooseTeam { team, .. } => self.choose_team(from, team)?,
            Spawn { primary, secondary, look, .. } => {
                self.request_spawn(from, primary, secondary, look)?;
            }
            Move { motion, camera_height } => self.report_position(from, motion, camera_height)?,
            Shoot { weapon, muzzle, origin, direction, .. } => {
                self.shoot(from, weapon, muzzle, origin.get(), direction.get())?;
            }
            Launch { weapon, muzzle, kind, origin, direction, .. } => {
                self.launch(from, weapon, kind, muzzle, origin, direction)?;
            }
            UseSecondary { .. } => self.use_secondary(from)?,
            PickUp { .. } => self.request_pickup(from),
            Chat { audience, text } => self.chat(from, audience, text)?,
            Rename { name, .. } => self.rename(from, name),
            ChangeLook { look, .. } => self.change_look(from, look),
            Sound { cue } => self.relay_sound(from, cue)?,
            CallVote { command, .. } => self.call_vote(from, command)?,
            Ballot { yes, .. } => self.cast_ballot(from, yes),
            AdminLogin { user, password } => self.log_in(from, &user, &password)?,
            Console { line } => self.admin_command(from, &line)?,
        }
        Ok(())
    }

    /// Advances the world by one thirtieth of a second.
    pub fn tick(&mut self) {
        self.house.frame += 1;
        for slot in self.players.seated() {
            self.attend(slot);
        }
        self.run_vote();
        if self.is_playing() {
            self.house.played += 1;
            for slot in self.players.admitted() {
                self.play(slot);
            }
        }
        self.fly_projectiles();
        if self.is_playing() {
            self.relay_positions();
            self.balance_teams();
            self.watch_flags();
            self.run_champion_round();
            self.mind_match();
        }
        self.run_clock();
        self.record_tick();
    }

    /// Does what a connection needs on every tick, intermission or not.
    fn attend(&mut self, slot: Slot) {
        if let Err(reason) = self.ping(slot).and_then(|()| self.mind_handshake(slot)) {
            return self.dismiss(slot, reason);
        }
        self.players[slot].clock.tick();
        self.send_map_chunks(slot);
        self.announce_changes(slot);
    }

    /// Runs one player's part of a played tick.
    fn play(&mut self, slot: Slot) {
        self.greet(slot);
        self.grant_console(slot);
        self.note_play(slot);
        self.bench_if_laggy_or_idle(slot);
        self.serve_spawn(slot);
        self.serve_pickup(slot);
        self.run_body_timers(slot);
        self.run_turret(slot);
        if self.is_alive(slot) {
            self.players[slot].body.track.tick();
        }
        self.run_beam(slot);
        self.replace_disabled_weapons(slot);
        self.police_camera(slot);
    }

    /// Returns the oldest output that has not been taken yet.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Swaps the library that maps come from. The current map stays as it is.
    pub fn set_maps(&mut self, maps: Arc<MapLibrary>) {
        self.house.rotation.measure(&maps);
        (self.map_names, self.maps) = (names_in(&maps), maps);
        self.record_library();
    }

    fn map(&self) -> &Map {
        self.game.file.map()
    }

    fn find_map(&mut self, name: &MapName) -> Result<Arc<MapFile>, SetupError> {
        let file = self.maps.get(self.map_meant(name).as_str()).cloned();
        let file = file.ok_or_else(|| SetupError::UnknownMap(name.clone()))?;
        if let Some(recorder) = &mut self.recorder {
            recorder.note_map(&file);
        }
        Ok(file)
    }

    /// Returns the map that a typed name stands for. A command is game text, which cannot spell
    /// every map's name.
    fn map_meant<'a>(&'a self, typed: &'a MapName) -> &'a MapName {
        let meant = map_names::meant(self.map_names.iter(), typed);
        meant.filter(|_| !self.is_first_edition()).unwrap_or(typed)
    }

    fn is_first_edition(&self) -> bool {
        self.house.edition == Edition::First
    }

    fn is_playing(&self) -> bool {
        self.game.state == RoundState::Playing
    }

    fn is_alive(&self, slot: Slot) -> bool {
        self.game.alive.contains(slot)
    }

    fn send(&mut self, to: impl Into<SlotSet>, message: ServerMessage) {
        let to = to.into();
        if to.is_empty() {
            return;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.digest.add(to, &message);
        }
        self.outputs.push_back(Output::Send { to, message });
    }

    /// Sends a message to all who have given the password. The others hear nothing of the game.
    fn broadcast(&mut self, message: ServerMessage) {
        self.send(self.players.admitted(), message);
    }

    fn report(&mut self, event: Event) {
        self.outputs.push_back(Output::Event(event));
    }
}

fn names_in(maps: &MapLibrary) -> Vec<MapName> {
    maps.iter().map(|file| file.name().clone()).collect()
}
