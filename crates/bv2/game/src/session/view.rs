//! What a session shows of itself: to the game list, on a scoreboard, and to an operator.

use std::cmp::Reverse;
use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;

use bv2_map::{MapFile, MapLibrary, MapName};
use bv2_wire::master::{Access, DATABASE_VERSION, Row, RowHost, VERSION};
use bv2_wire::{
    Flag, FlagState, GameType, NetId, ProjectileKind, RoundState, Slot, Tally, Team, Text,
};
use glam::Vec3;

use super::{CommandError, Session};
use crate::bans::Mac;
use crate::command::Target;
use crate::scoring::TeamScores;
use crate::smoothing::Pose;
use crate::{BotFill, Setup, TICKS_PER_SECOND, Variables};

/// A session's row in the game list.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Listing {
    /// The value of `sv_gameName`, with its colours.
    pub name: Text,
    /// The name of the map being played.
    pub map: Text,
    /// The type of the game being played.
    pub game_type: GameType,
    /// The number of people, spectators included. Bots make room, so they do not count.
    pub players: u8,
    /// The value of `sv_maxPlayer`.
    pub max_players: u8,
    /// Whether `sv_password` is set.
    pub has_password: bool,
    /// Whether `sv_gamePublic` is set. If not, only a search of the local network shows the row.
    pub public: bool,
}

impl Listing {
    /// Returns the game list's row for it, which names no host.
    pub fn row(self, port: u16) -> Row {
        Row {
            map: self.map,
            name: self.name,
            access: if self.has_password { Access::Password } else { Access::Open },
            host: RowHost::Unstated,
            port,
            players: self.players,
            max_players: self.max_players,
            game_type: self.game_type,
            version: VERSION.into(),
            database_version: DATABASE_VERSION,
        }
    }
}

/// How a game stands, or how it ended.
#[derive(Debug, Clone, PartialEq)]
pub struct Scoreboard {
    /// The value of `sv_gameName`, with its colours.
    pub name: Text,
    /// The map that this game is played on.
    pub map: MapName,
    /// The type of this game, whatever `sv_gameType` has since been set to.
    pub game_type: GameType,
    /// Whether play goes on, and if not, who won.
    pub state: RoundState,
    /// The seconds played in this game, without the intermission.
    pub seconds_played: u32,
    /// The teams' scores, which have a meaning only in team games.
    pub teams: TeamScores,
    /// The players, best first, spectators last.
    pub players: Vec<PlayerView>,
    /// In a result, up to 160 who played and have left or gone to watch, each on their last team.
    /// Nobody has two lines: what a player did before they reconnected is added to their latest.
    pub departed: Vec<PlayerView>,
    /// In a result, whether the game was cut short or deserted, so that nobody won it.
    pub interrupted: bool,
    /// Whether the game has been listed and without a password for all the time that it was played.
    pub is_public: bool,
    /// Blue's name and red's, in a match that a moderator has set up.
    pub team_names: Option<[String; 2]>,
    /// The first 500 captures, in order.
    pub captures: Vec<Capture>,
}

/// A flag that was brought home.
#[derive(Debug, Clone, PartialEq)]
pub struct Capture {
    /// How long the game had been played by then.
    pub second: u32,
    /// The name of whoever brought it.
    pub name: Text,
    /// Their profile, if they had signed in.
    pub profile: Option<u32>,
    /// The team that scored.
    pub team: Team,
}

/// A player's shots with primary weapons. A shotgun's pellets are one shot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Shots {
    /// How many were fired.
    pub fired: u32,
    /// How many of those struck an enemy.
    pub hit: u32,
}

/// Where a connection comes from, which is what a ban matches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    /// Names the connection in a [`Target::Connections`].
    pub net_id: NetId,
    /// The address, as the driver gave it.
    pub address: IpAddr,
    /// The MAC, or `None` until the client has reported a valid one.
    pub mac: Option<Mac>,
}

/// One player, as an operator sees them. It holds their address, so it is not for other players.
#[derive(Debug, Clone, PartialEq)]
pub struct PlayerView {
    /// Their slot, which passes to somebody else once they leave.
    pub slot: Slot,
    /// The number of this connection, which no later one gets.
    pub net_id: NetId,
    /// Their name, with its colours.
    pub name: Text,
    /// Their team. It is blue or red in a free-for-all too, unless they are watching.
    pub team: Team,
    /// Whether this is one of the session's own bots. One that connects from outside counts as a
    /// person.
    pub is_bot: bool,
    /// Whether their chat is withheld.
    pub is_muted: bool,
    /// Their address, or `None` for a bot.
    pub address: Option<IpAddr>,
    /// Their MAC, if the client reported a valid one.
    pub mac: Option<Mac>,
    /// The round trip in steps of 33 ms, or 0 before the first.
    pub ping_ms: u32,
    /// Their figures for this game.
    pub tally: Tally,
    /// The damage done to others, in full lives.
    pub damage_dealt: f32,
    /// The flags that they have brought home.
    pub captures: u16,
    /// How well they have aimed.
    pub shots: Shots,
    /// Their lobby profile, if they have signed in. They then have the name that it owns.
    pub profile: Option<u32>,
    /// The game's second in which they were first on a team while signed in.
    pub plays_since: Option<u32>,
    /// The life left and the pose, while alive.
    pub alive: Option<(f32, Pose)>,
}

/// Everything in play at one moment.
#[derive(Debug, Clone)]
pub struct View {
    /// The scores, and the living players' positions.
    pub scoreboard: Scoreboard,
    /// The map being played, which the positions refer to.
    pub map: Arc<MapFile>,
    /// The time left, or `None` without a time limit.
    pub seconds_left: Option<f32>,
    /// The blue flag and then the red one, in capture the flag only.
    pub flags: Option<[(FlagState, Vec3); 2]>,
    /// What is in flight or lies on the floor, and where.
    pub projectiles: Vec<(ProjectileKind, Vec3)>,
    /// The two ends of each ray of the last tenth of a second.
    pub shots: Vec<[Vec3; 2]>,
}

impl Session {
    /// Returns whether nobody is connected, not even a bot.
    pub fn is_empty(&self) -> bool {
        self.players.seated().is_empty()
    }

    /// Returns the variables as they are now, passwords included.
    pub fn variables(&self) -> &Variables {
        &self.vars
    }

    /// Returns the library that map names are looked up in.
    pub fn maps(&self) -> &Arc<MapLibrary> {
        &self.maps
    }

    /// Returns the map being played, which the library may have replaced or dropped since.
    pub fn map_in_play(&self) -> &Arc<MapFile> {
        &self.game.file
    }

    /// Returns whether the game in progress is being recorded, or would be if somebody joined. A match
    /// that was set up has its own rule.
    pub fn is_recording(&self) -> bool {
        if self.is_empty() || self.house.fixture.is_some() {
            self.house.record
        } else {
            self.recorder.is_some()
        }
    }

    /// Returns the bots that the operator has asked for, who stay away from a match that was set up.
    /// The session itself runs none.
    pub fn bot_fill(&self) -> BotFill {
        let players = if self.house.fixture.is_some() { 0 } else { self.house.bots.players };
        BotFill { players, ..self.house.bots }
    }

    /// Returns the setup that would start this session again as it is configured now.
    pub fn setup(&self) -> Setup {
        let mut rotation = self.house.rotation.clone();
        // With nothing else to play the session stays on its map, so it must start there too.
        if !rotation.suits(self.everyday_variables().game_type) {
            let file = self.game.upcoming_map();
            rotation.add(file.name(), Some(file));
        }
        Setup {
            variables: self.everyday_variables(),
            rotation: rotation.names(),
            votable: self.house.votable.clone(),
            closed_teams: self.house.closed_teams.clone(),
            bots: self.house.bots,
            record: self.house.record,
            scripted: self.house.scripted,
            commands: Vec::new(),
        }
    }

    /// Returns the session's row in the game list, even if it is private: see [`Listing::public`].
    pub fn listing(&self) -> Listing {
        Listing {
            name: self.vars.game_name.clone(),
            map: self.map_name(),
            game_type: self.game.game_type,
            players: self.players.matching(|player| !player.is_bot).len() as u8,
            max_players: self.vars.max_players,
            has_password: !self.vars.password.is_empty(),
            public: self.vars.public,
        }
    }

    /// Lists everybody who has given the password, with the figures that clients show.
    pub fn scoreboard(&self) -> Scoreboard {
        let mut players: Vec<_> =
            self.players.admitted().iter().map(|slot| self.player_view(slot)).collect();
        rank(&mut players);
        Scoreboard {
            name: self.vars.game_name.clone(),
            map: self.game.file.name().clone(),
            game_type: self.game.game_type,
            state: self.game.state,
            seconds_played: self.game.ticks_played / TICKS_PER_SECOND,
            teams: self.game.teams,
            players,
            departed: Vec::new(),
            interrupted: false,
            is_public: self.game.is_public,
            team_names: self.team_names(),
            captures: self.game.captures.clone(),
        }
    }

    /// Returns a copy of everything in play, made anew on each call.
    pub fn view(&self) -> View {
        let game = &self.game;
        let flags =
            || Flag::ALL.map(|flag| (game.flags[flag.index()].state, self.flag_position(flag)));
        let is_fresh =
            |tick: u32| self.is_playing() && game.ticks_played - tick <= TICKS_PER_SECOND / 10;
        let shots = game.tracers.iter().take_while(|(tick, _)| is_fresh(*tick));
        View {
            scoreboard: self.scoreboard(),
            map: game.file.clone(),
            shots: shots.map(|(_, ray)| [ray.from, ray.to]).collect(),
            seconds_left: (self.vars.game_time_limit > 0.0).then_some(game.clock.0),
            flags: (game.game_type == GameType::CaptureTheFlag).then(flags),
            projectiles: game
                .projectiles
                .iter()
                .map(|p| (p.flight.kind, p.flight.position))
                .collect(),
        }
    }

    /// Returns the players that a command with this target would be about.
    pub fn players(&self, target: &Target) -> Result<Vec<PlayerView>, CommandError> {
        Ok(self.find(target)?.iter().map(|slot| self.player_view(slot)).collect())
    }

    /// Returns every connection but the bots', whether or not it has finished joining.
    pub fn addresses(&self) -> Vec<Origin> {
        let players = self.players.seated().iter().map(|slot| &self.players[slot]);
        players
            .filter_map(|p| Some(Origin { net_id: p.net_id, address: p.address?, mac: p.mac }))
            .collect()
    }

    pub(super) fn player_view(&self, slot: Slot) -> PlayerView {
        let player = &self.players[slot];
        PlayerView {
            slot,
            net_id: player.net_id,
            name: player.name.clone(),
            team: player.team,
            is_bot: player.is_bot,
            is_muted: player.is_silenced(),
            address: player.address,
            mac: player.mac,
            ping_ms: player.ping.milliseconds(),
            tally: player.record.tally,
            damage_dealt: player.record.damage_dealt,
            captures: player.record.captures,
            shots: player.record.shots,
            profile: player.profile(),
            plays_since: player.record.plays_since,
            alive: self.is_alive(slot).then(|| (player.body.life, player.body.track.pose())),
        }
    }
}

pub(super) fn rank(players: &mut [PlayerView]) {
    players.sort_by_key(|p| {
        (!p.team.plays(), Reverse((p.tally.score, p.tally.kills)), p.tally.deaths, p.slot)
    });
}

/// Prints a table for a terminal.
impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (minutes, seconds) = (self.seconds_played / 60, self.seconds_played % 60);
        write!(f, "{}, {}, {minutes}:{seconds:02}", self.map, self.game_type.label())?;
        if self.game_type.has_teams() {
            write!(f, ", blue {} red {}", self.teams.scores[0], self.teams.scores[1])?;
        }
        write!(f, "\n{:<32}{:<11}Score  Kills  Deaths  Damage", "Name", "Team")?;
        let present = self.players.iter().map(|line| (line, ""));
        let departed = self.departed.iter().map(|line| (line, "  left"));
        for (PlayerView { name, team, tally, damage_dealt, .. }, note) in present.chain(departed) {
            let (team, Tally { score, kills, deaths, .. }) = (format!("{team:?}"), tally);
            write!(f, "\n{name:<32}{team:<11}{score:>5}{kills:>7}{deaths:>8}{damage_dealt:>8.1}")?;
            f.write_str(note)?;
        }
        Ok(())
    }
}
