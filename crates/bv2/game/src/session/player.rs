//! What a session knows about each player.

use std::net::IpAddr;
use std::ops::{Index, IndexMut};

use bv2_wire::{Look, NetId, Primary, Secondary, Slot, SlotSet, Tally, Team, Text};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::cadence::{Cadence, ClientClock};
use super::download::MapSync;
use super::households::Home;
use super::movement::SpeedWatch;
use super::ping::Ping;
use super::rays::Beam;
use super::secondaries::Turret;
use super::shooting::Firearm;
use super::spawning::SpawnRequest;
use super::throttle::Throttles;
use super::{Identity, Rank, Shots};
use crate::Countdown;
use crate::bans::Mac;
use crate::scoring::Tallies;
use crate::smoothing::Track;

pub(super) const UNNAMED: &str = "Unnamed Babo";
pub(super) const LONG_AGO: u32 = u32::MAX;

/// A connection and the player on it. The fields that are not serialised either belong to one game
/// or must stay out of demos.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Player {
    pub net_id: NetId,
    pub is_bot: bool,
    #[serde(skip)]
    pub address: Option<IpAddr>,
    #[serde(skip)]
    pub mac: Option<Mac>,
    #[serde(default)]
    pub home: Home,
    /// The session's newest connection at the time of this one's last message.
    #[serde(skip)]
    pub silent_since: NetId,
    /// The frame of the connection, and then of the admission.
    pub arrived: u64,
    pub introduced: bool,
    /// Whether the client understands rejoin's own messages.
    #[serde(default)]
    pub has_our_client: bool,
    /// The ticks spent waiting for the answer to the client check.
    pub hash_wait: Option<u32>,
    pub sync: MapSync,
    /// Slots that this client was told are taken, since its last state dump.
    pub announced: SlotSet,
    pub greeted: bool,

    /// The name that the others see.
    pub name: Text,
    /// The name that the client gave, and writes before its chat.
    #[serde(default)]
    pub asked_name: Text,
    /// Names that profiles own: the one that they have asked for, and the one that they are about to.
    #[serde(default)]
    pub withheld_names: Vec<Text>,
    #[serde(default)]
    pub identity: Option<Identity>,
    pub name_changed: bool,
    pub look: Look,
    pub look_changed: bool,
    pub team: Team,
    /// False until the first team change or game reset, while the status reads "loading".
    pub settled: bool,
    pub has_been_on_team: bool,
    pub spawn_request: Option<SpawnRequest>,
    #[serde(default)]
    pub is_ready: bool,
    /// Whether they have been told about the match that is on.
    #[serde(default)]
    pub is_briefed: bool,
    /// Whether they have given the admin login.
    pub is_admin: bool,
    /// Whether their client has been told that it may send commands because of their rank.
    #[serde(default)]
    pub knows_rank: bool,
    #[serde(skip)]
    pub has_failed_login: bool,
    pub is_muted: bool,
    /// The first frame at which this player may call a vote.
    pub next_vote: u64,

    pub ping: Ping,
    pub clock: ClientClock,
    pub speed: SpeedWatch,
    pub throttles: Throttles,

    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub body: Body,
}

impl Player {
    pub fn profile(&self) -> Option<u32> {
        self.identity.as_ref().map(|identity| identity.profile)
    }

    pub fn rank(&self) -> Option<Rank> {
        self.identity.as_ref()?.rank
    }

    /// Returns whether this connection or its profile is muted.
    pub fn is_silenced(&self) -> bool {
        self.is_muted || self.identity.as_ref().is_some_and(|it| it.is_muted)
    }

    pub fn has_console(&self) -> bool {
        self.is_admin || self.rank().is_some()
    }

    pub fn is_name_withheld(&self) -> bool {
        self.identity.is_none() && self.withheld_names.contains(&self.asked_name)
    }

    /// Returns whether the client has its map, and so takes in all that it is sent.
    pub fn is_listening(&self) -> bool {
        self.greeted && !self.sync.is_deaf()
    }
}

/// A player's figures for this game.
#[derive(Debug, Clone, Default)]
pub(super) struct Record {
    pub tally: Tally,
    pub damage_dealt: f32,
    pub captures: u16,
    pub shots: Shots,
    /// How often they have hurt an enemy, by any means.
    pub wounds: u32,
    pub ticks_alive: u32,
    /// The game's second in which they were first on a team while signed in.
    pub plays_since: Option<u32>,
    /// How long they have been on blue and on red while signed in.
    pub ticks_on_teams: [u32; 2],
    /// The team that they were on before their present one.
    pub former_team: Team,
    /// The played ticks since the record began.
    pub age: u32,
    pub ticks_idle: u32,
    pub ticks_lagging: u32,
}

/// The babo, in this game. It keeps its last state while dead.
#[derive(Debug, Clone, SmartDefault)]
pub(super) struct Body {
    pub life: f32,
    pub track: Track,
    pub camera_height: i32,
    /// The played ticks since the last death or team change.
    #[default(LONG_AGO)]
    pub ticks_dead: u32,
    /// Whether a shot that was already on its way at the death still counts.
    pub fell_fighting: bool,
    /// The client has been told that it is dead although it is not, so it will ask to spawn.
    pub believed_dead: bool,
    /// The played ticks since a spawn was served to free it from a wall.
    #[default(LONG_AGO)]
    pub ticks_since_rescue: u32,
    pub champion_group: Option<usize>,

    #[default(Firearm::new(Primary::Smg))]
    pub firearm: Firearm,
    /// What it held before a swap, and for how many more ticks shots from that are honest.
    pub previous_firearm: Option<(Firearm, u32)>,
    /// The played ticks since the last shot or rocket, whatever the weapon.
    #[default(LONG_AGO)]
    pub ticks_since_shot: u32,
    pub burst_seconds: f32,
    pub beam: Option<Beam>,
    pub secondary: Secondary,
    pub secondary_cadence: Cadence,
    pub turret: Option<Turret>,
    pub grenades: u8,
    pub molotovs: u8,
    pub throw_cadence: Cadence,
    pub pickups_waiting: u8,
    #[default(LONG_AGO)]
    pub ticks_since_pickup: u32,
    pub immunity: Countdown,
    pub shield: Countdown,
}

impl Body {
    /// Returns the smoothed centre, which every hit, pickup and flag test uses.
    pub fn position(&self) -> Vec3 {
        self.track.pose().position
    }
}

/// The 32 slots. Indexing an empty one is a bug.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Roster {
    slots: [Option<Box<Player>>; Slot::COUNT],
    seated: SlotSet,
    admitted: SlotSet,
}

impl Roster {
    /// Returns every connection.
    pub fn seated(&self) -> SlotSet {
        self.seated
    }

    /// Returns the connections that have given the password.
    pub fn admitted(&self) -> SlotSet {
        self.admitted
    }

    pub fn matching(&self, test: impl Fn(&Player) -> bool) -> SlotSet {
        self.admitted.filter(|slot| test(&self[slot]))
    }

    pub fn on(&self, team: Team) -> SlotSet {
        self.matching(|player| player.team == team)
    }

    pub fn on_teams(&self) -> SlotSet {
        self.matching(|player| player.team.plays())
    }

    /// Returns whether the sets agree with the slots, which a damaged demo need not see to.
    pub fn is_consistent(&self) -> bool {
        let taken: SlotSet =
            Slot::all().filter(|slot| self.slots[slot.index()].is_some()).collect();
        taken == self.seated && (self.admitted - taken).is_empty()
    }

    pub fn seat(&mut self, slot: Slot, player: Player) {
        self.slots[slot.index()] = Some(Box::new(player));
        self.seated.insert(slot);
    }

    pub fn admit(&mut self, slot: Slot) {
        self.admitted.insert(slot);
    }

    pub fn vacate(&mut self, slot: Slot) {
        self.slots[slot.index()] = None;
        self.seated.remove(slot);
        self.admitted.remove(slot);
    }
}

impl Index<Slot> for Roster {
    type Output = Player;

    fn index(&self, slot: Slot) -> &Player {
        self.slots[slot.index()].as_ref().expect("the slot is taken")
    }
}

impl IndexMut<Slot> for Roster {
    fn index_mut(&mut self, slot: Slot) -> &mut Player {
        self.slots[slot.index()].as_mut().expect("the slot is taken")
    }
}

impl Tallies for Roster {
    fn team(&self, slot: Slot) -> Team {
        self[slot].team
    }

    fn tally(&mut self, slot: Slot) -> &mut Tally {
        &mut self[slot].record.tally
    }
}
