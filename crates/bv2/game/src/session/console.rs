//! Carrying out a [`Command`].

use std::net::IpAddr;
use std::sync::Arc;

use bv2_map::{MapFile, MapName};
use bv2_wire::{Flag, FlagState, GameType, NetId, RoundState, ServerMessage, Slot, SlotSet, Team};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::rotation::Rotation;
use super::{Dismissal, Output, Session};
use crate::bans::Terms;
use crate::command::{HostCommand, ParseError, Target};
use crate::setup::check_map;
use crate::variables::Assignment;
use crate::{BABO_RADIUS, Command, Countdown, SetupError, Variables};

/// Who gave a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Issuer {
    /// The server's own console, or a script.
    Operator,
    /// The player on this connection, who has logged in as an admin.
    Admin(NetId),
    /// A vote that passed.
    Vote,
}

/// Why a command was refused, in words for whoever gave it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum CommandError {
    #[error("that command works only on the server's own console")]
    Forbidden,
    #[error("no such player; playerlist shows who is here")]
    NoSuchPlayer,
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Map(#[from] SetupError),
    #[error("{0}")]
    Unsuitable(&'static str),
}

use CommandError::Unsuitable;

impl Session {
    /// Carries out a command, and returns what it has to say.
    pub fn execute(
        &mut self,
        issuer: Issuer,
        command: Command,
    ) -> Result<Vec<String>, CommandError> {
        let copy = command.clone();
        let answer = self.obey(issuer, command);
        self.record_command(issuer, copy);
        answer
    }

    /// Returns `summary` with the names behind the command's slots, for a log, since slots soon
    /// pass to others.
    pub fn with_names(&self, summary: &str, command: &Command) -> String {
        let mut command = command.clone();
        let slots = match command.target_mut() {
            Some(target @ (Target::Slot(_) | Target::Connections(_))) => self.find(target).ok(),
            _ => None,
        };
        let Some(slots) = slots else { return summary.into() };
        let names: Vec<_> = slots.iter().map(|slot| self.players[slot].name.to_string()).collect();
        format!("{summary} ({})", names.join(", "))
    }

    pub(super) fn obey(
        &mut self,
        issuer: Issuer,
        command: Command,
    ) -> Result<Vec<String>, CommandError> {
        if issuer != Issuer::Operator && !command.suits_admins() {
            return Err(CommandError::Forbidden);
        }
        self.check(&command)?;
        match command {
            Command::Show(topic) => return self.show(&topic),
            Command::Set(assignment) => {
                self.house.fixture.iter_mut().for_each(|fixture| fixture.keep(&assignment));
                return Ok(self.set(issuer, &assignment));
            }
            Command::AddMap(name) => {
                let file = self.find_map(&name)?;
                if !self.house.rotation.add(&name, Some(&file)) {
                    return Err(Unsuitable("that map is in the rotation already"));
                }
            }
            Command::RemoveMap(name) => self.remove_map(&self.map_meant(&name).clone())?,
            Command::SetRotation(names) => {
                let mut rotation = Rotation::default();
                for name in names {
                    rotation.add(&name, Some(&self.find_map(&name)?));
                }
                self.house.rotation = rotation;
            }
            Command::Dedicate(name) | Command::ChangeMap(Some(name)) => {
                let next = self.find_map(&name)?;
                self.end_game(RoundState::ChangingMap, next);
            }
            Command::ChangeMap(None) => {
                let next = self.next_in_rotation();
                self.end_game(RoundState::ChangingMap, next);
            }
            Command::Say { to: Target::Everyone, text } => self.announce(text.as_bytes()),
            Command::Say { to, text } => self.tell(self.find(&to)?, text.as_bytes()),
            Command::Kick(target) => {
                self.find(&target)?.iter().for_each(|slot| self.expel(slot, Dismissal::Kicked, ""));
            }
            Command::Dismiss { target, banned, reason } => {
                let why = if banned { Dismissal::Banned } else { Dismissal::Kicked };
                self.find_connected(&target)?
                    .iter()
                    .for_each(|slot| self.expel(slot, why, &reason));
            }
            Command::Ban { target, terms } => self.ban(issuer, &target, &terms)?,
            Command::Mute { target, muted } => {
                let slots = self.find(&target)?;
                slots.iter().for_each(|slot| self.mute(slot, muted));
                if !muted && slots.iter().any(|slot| self.players[slot].is_silenced()) {
                    let why = "their profile is muted, which is lifted on the admin page's Lobby";
                    return Err(CommandError::Unsuitable(why));
                }
            }
            Command::Move { target, team } => {
                let most = if matches!(target, Target::Named(_)) { 1 } else { Slot::COUNT };
                self.find(&target)?.iter().take(most).for_each(|slot| self.assign(slot, team));
            }
            Command::Nuke(target) => {
                for slot in self.find(&target)? & self.game.alive {
                    self.nuke(slot, self.players[slot].body.position(), None);
                }
            }
            Command::Spawn { target, at: [x, y], primary, secondary } => {
                let (slot, point) = (self.find_one(&target)?, Vec3::new(x, y, BABO_RADIUS));
                if !self.is_playing() || !self.players[slot].team.plays() {
                    return Err(Unsuitable(
                        "only a player on a team can spawn, and only during play",
                    ));
                }
                if self.within_map(point) != point {
                    return Err(Unsuitable("that point is outside the map"));
                }
                self.spawn(slot, point, primary, secondary);
            }
            Command::AwardCapture { flag, target } => {
                let by = self.stage_flag(flag, FlagState::Awarded, &target)?;
                self.capture_flag(flag, by);
            }
            Command::ReturnFlag { flag, target } => {
                let by = self.stage_flag(flag, FlagState::Dropped, &target)?;
                self.return_flag(flag, by);
            }
            Command::AllowVote(key) if self.house.votable.contains(&key) => {}
            Command::AllowVote(key) => {
                self.house.votable.push(key);
                self.list_votes(self.players.admitted());
            }
            Command::ForbidVotes => {
                self.house.votable.clear();
                self.list_votes(self.players.admitted());
            }
            Command::OpenTeams(team) => {
                self.house.closed_teams.retain(|&closed| team.is_some_and(|team| team != closed));
            }
            Command::CloseTeams => {
                self.house.closed_teams = vec![Team::Blue, Team::Red];
                self.players.admitted().iter().for_each(|slot| self.move_to(slot, Team::Spectator));
            }
            Command::Bots(fill) => self.house.bots = fill,
            Command::Record(on) => self.house.record = on,
            Command::Match(command) => self.obey_match(command)?,
            Command::Identify { player, identity } => self.identify(player, identity)?,
            Command::Withhold { slot, name } => self.withhold(slot, name),
            Command::Host(command) => {
                self.outputs.push_back(Output::Request { issuer, command: Box::new(command) });
            }
        }
        Ok(Vec::new())
    }

    /// Refuses a command that would pair a map with a game type that it cannot host.
    pub(super) fn check(&mut self, command: &Command) -> Result<(), CommandError> {
        let game_type = self.vars.game_type;
        let would_upset_match = match command {
            Command::Set(assignment) => assignment.variable().name == "sv_gameType",
            other => matches!(other, Command::Dedicate(_) | Command::ChangeMap(_)),
        };
        if would_upset_match && self.house.fixture.is_some() {
            return Err(Unsuitable(
                "a match is on, with its own maps and game type; cancel it first",
            ));
        }
        match command {
            Command::Set(assignment) => {
                let mut vars = self.vars.clone();
                assignment.apply(&mut vars);
                check_map(self.game.upcoming_map(), vars.game_type)?;
                // An upload may have replaced that map since, and a restart would load the new one.
                let name = self.game.upcoming_map().name().clone();
                if vars.game_type != game_type
                    && !self.is_first_edition()
                    && let Ok(file) = self.find_map(&name)
                {
                    check_map(&file, vars.game_type)?;
                }
            }
            Command::Dedicate(name) | Command::ChangeMap(Some(name)) => {
                drop(self.playable(name, game_type)?);
            }
            Command::AddMap(name) => drop(self.playable(name, GameType::Deathmatch)?),
            Command::SetRotation(names) => {
                let mut verdict = Err(SetupError::EmptyRotation);
                for name in names {
                    let file = self.playable(name, GameType::Deathmatch)?;
                    verdict = verdict.or(check_map(&file, game_type));
                }
                verdict?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn playable(
        &mut self,
        name: &MapName,
        game_type: GameType,
    ) -> Result<Arc<MapFile>, SetupError> {
        let file = self.find_map(name)?;
        check_map(&file, game_type).map(|()| file)
    }

    pub(super) fn set(&mut self, issuer: Issuer, assignment: &Assignment) -> Vec<String> {
        let login = |vars: &Variables| (vars.admin_user.clone(), vars.admin_password.clone());
        let before = login(&self.vars);
        assignment.apply(&mut self.vars);
        if login(&self.vars) != before {
            self.log_out_all_but(issuer);
        }
        let game = &mut self.game;
        game.is_public = self.vars.is_open_to_all() && (game.is_public || game.ticks_played == 0);
        if assignment.variable().name == "sv_gameTimeLimit" {
            self.game.clock = Countdown(self.vars.game_time_limit);
        }
        if let Some(line) = assignment.announcement() {
            self.broadcast(ServerMessage::Variable { line });
        }
        [assignment.to_string()].into_iter().chain(assignment.caveat().map(String::from)).collect()
    }

    fn remove_map(&mut self, name: &MapName) -> Result<(), CommandError> {
        if name == self.game.file.name() {
            return Err(Unsuitable("the map being played cannot be removed; change it first"));
        }
        match self.house.rotation.remove(name) {
            true => Ok(()),
            false => Err(Unsuitable("that map is not in the rotation")),
        }
    }

    fn ban(&mut self, issuer: Issuer, target: &Target, terms: &Terms) -> Result<(), CommandError> {
        let people = self.find(target)?.filter(|slot| !self.players[slot].is_bot);
        if people.is_empty() {
            return Err(Unsuitable("a bot cannot be banned; `bots 0` sends them all away"));
        }
        for slot in people {
            let player = &self.players[slot];
            if let Some(address) = player.address {
                self.ask_for_ban(issuer, address, player.name.to_string(), terms);
            }
            self.expel(slot, Dismissal::Banned, &terms.reason);
        }
        Ok(())
    }

    pub(super) fn ask_for_ban(
        &mut self,
        issuer: Issuer,
        address: IpAddr,
        name: String,
        terms: &Terms,
    ) {
        let ban = HostCommand::Ban { subject: address.into(), name, terms: terms.clone() };
        self.outputs.push_back(Output::Request { issuer, command: Box::new(ban) });
    }

    /// Puts a flag in the state from which clients will read its going home as the event wanted.
    fn stage_flag(
        &mut self,
        flag: Flag,
        state: FlagState,
        target: &Target,
    ) -> Result<Slot, CommandError> {
        if self.game.game_type != GameType::CaptureTheFlag {
            return Err(Unsuitable("only capture the flag has flags"));
        }
        let by = self.find_one(target)?;
        self.set_flag(flag, state, by);
        Ok(by)
    }

    pub(super) fn find(&self, target: &Target) -> Result<SlotSet, CommandError> {
        let found = match target {
            Target::Everyone => return Ok(self.players.admitted()),
            Target::Named(name) => self.players.matching(|player| player.name.looks_like(name)),
            Target::Slot(slot) => self.players.admitted() & SlotSet::from(*slot),
            Target::Connections(ids) => {
                self.players.matching(|player| ids.contains(&player.net_id))
            }
        };
        if found.is_empty() { Err(CommandError::NoSuchPlayer) } else { Ok(found) }
    }

    /// Finds players as [`Self::find`] does, but counts a connection before it has joined.
    fn find_connected(&self, target: &Target) -> Result<SlotSet, CommandError> {
        let Target::Connections(ids) = target else { return self.find(target) };
        let found = self.players.seated().filter(|slot| ids.contains(&self.players[slot].net_id));
        if found.is_empty() { Err(CommandError::NoSuchPlayer) } else { Ok(found) }
    }

    pub(super) fn find_one(&self, target: &Target) -> Result<Slot, CommandError> {
        self.find(target)?.iter().next().ok_or(CommandError::NoSuchPlayer)
    }
}
