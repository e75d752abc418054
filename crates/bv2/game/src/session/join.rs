//! Arriving and leaving: the handshake, the password and the state dump.

use std::net::IpAddr;

use bv2_wire::{
    Cause, GAME_VERSION, GameType, NetId, PlayerState, Primary, Secret, ServerMessage, Slot,
    SlotSet, Status, Text,
};

use super::demo::Input;
use super::player::{Player, UNNAMED};
use super::{Dismissal, Event, Output, Refusal, Session, Violation};
use crate::time::seconds;
use crate::variables::Assignment;

const JOIN_TIMEOUT: u64 = seconds(30) as u64;
const HASH_TIMEOUT: u32 = seconds(10);

impl Session {
    /// Gives a new connection the lowest free slot, and greets it.
    pub fn connect(&mut self, address: IpAddr) -> Result<Slot, Refusal> {
        let is_muted = self.mutes.holds_for(address);
        let home = self.households.home_of(address, self.next_net_id());
        let address = Some(address.to_canonical());
        self.seat(Player { address, home, is_muted, ..Player::default() })
    }

    /// Connects a bot that the driver runs. It needs no password and has no vote.
    pub fn connect_bot(&mut self) -> Result<Slot, Refusal> {
        self.seat(Player { is_bot: true, ..Player::default() })
    }

    /// Frees the slot of a connection that has gone.
    pub fn disconnect(&mut self, slot: Slot) {
        if self.players.seated().contains(slot) {
            self.remove(slot, None);
            self.record(Input::Disconnect(slot));
        }
    }

    fn next_net_id(&self) -> NetId {
        self.house.last_net_id.checked_add(1).unwrap_or(1)
    }

    pub(super) fn seat(&mut self, player: Player) -> Result<Slot, Refusal> {
        let slots = self.vars.max_players;
        let slot =
            Slot::all().take(slots.into()).find(|&slot| !self.players.seated().contains(slot));
        let slot = slot.ok_or(Refusal::Full(slots))?;
        self.house.last_net_id = self.next_net_id();
        let (net_id, arrived) = (self.house.last_net_id, self.house.frame);
        let Player { is_bot, is_muted, home, .. } = player;
        self.record(Input::Connect { is_bot, is_muted, home });
        self.players.seat(
            slot,
            Player { net_id, arrived, name: UNNAMED.into(), asked_name: UNNAMED.into(), ..player },
        );
        self.send(slot, ServerMessage::NewPlayer { slot, net_id });
        self.send(slot, ServerMessage::Version { version: GAME_VERSION });
        Ok(slot)
    }

    pub(super) fn introduce(
        &mut self,
        slot: Slot,
        name: Text,
        mac: &Text,
    ) -> Result<(), Violation> {
        let player = &mut self.players[slot];
        if std::mem::replace(&mut player.introduced, true) {
            return Err(Violation::TooOften("an introduction"));
        }
        player.mac = mac.to_string().parse().ok();
        if !name.is_empty() {
            player.asked_name = name;
        }
        self.settle_name(slot);
        if self.players.admitted().contains(slot) {
            self.present(slot);
        }
        Ok(())
    }

    /// Checks the password of a client that is ready to join. Only a connection's first request is
    /// checked, so that a new password drops nobody.
    pub(super) fn ready(&mut self, slot: Slot, password: &Secret) -> Result<(), Violation> {
        if self.players.admitted().contains(slot) {
            return self.dump_again(slot);
        }
        let expected = self.vars.password.spelt_out().cut(Assignment::PASSWORD_BYTES);
        let given = password.spelt_out(Assignment::PASSWORD_BYTES);
        if expected.is_empty() || self.players[slot].is_bot || given.matches(expected.as_bytes()) {
            self.admit(slot);
        } else {
            self.dismiss(slot, Dismissal::WrongPassword);
        }
        Ok(())
    }

    fn admit(&mut self, slot: Slot) {
        let others = self.players.admitted();
        for other in others {
            self.players[other].announced.insert(slot);
        }
        self.players.admit(slot);
        self.settle_name(slot);
        self.note_arrival(slot);
        let player = &mut self.players[slot];
        player.arrived = self.house.frame;
        let Player { net_id, introduced, address, .. } = *player;
        let name = player.name.clone();

        self.send(others, ServerMessage::NewPlayer { slot, net_id });
        if introduced {
            self.present(slot);
        }
        self.dump(slot);
        self.note_visitor(slot);
        self.report(Event::Joined { slot, name, address });
    }

    /// Takes a client's answer to the client check. Nothing can judge the answer to the client
    /// check any more, but one is still required.
    fn present(&mut self, slot: Slot) {
        let Player { name, asked_name, has_our_client, .. } = self.players[slot].clone();
        // An original client would answer another name by asking for its own again.
        let spared = SlotSet::from(slot).filter(|_| name != asked_name && !has_our_client);
        self.send(self.players.admitted() - spared, ServerMessage::Introduced { slot, name });
        self.send(spared, ServerMessage::Introduced { slot, name: asked_name });
        let words = std::array::from_fn(|_| self.game.dice.seed() as i16);
        self.send(slot, ServerMessage::HashSeed { words });
        self.players[slot].hash_wait = Some(0);
    }

    /// Tells a client all there is to know.
    pub(super) fn dump(&mut self, to: Slot) {
        let game = &self.game;
        let (game_type, state) = (game.game_type, game.state);
        let (scores, wins) = (game.teams.scores, game.teams.wins);
        self.send(to, ServerMessage::ServerInfo { map: self.map_name(), game_type, scores, wins });
        self.send(to, ServerMessage::Round { state, new_map: false });
        for line in self.vars.dump().collect::<Vec<_>>() {
            self.send(to, ServerMessage::Variable { line });
        }
        for slot in self.players.admitted() - to {
            self.send(to, ServerMessage::PlayerState { state: Box::new(self.player_state(slot)) });
        }
        self.dump_projectiles(to);
        if game_type == GameType::CaptureTheFlag {
            self.dump_flags(to);
        }
        self.list_votes(to.into());
        // A client that is downloading hears of arrivals but not of departures.
        for slot in std::mem::take(&mut self.players[to].announced) - self.players.admitted() {
            self.send(to, ServerMessage::PlayerLeft { slot });
        }
        let alive = self.is_alive(to);
        let player = &mut self.players[to];
        player.body.believed_dead = alive;
        if let Some(request) = &mut player.spawn_request {
            request.awaits_dump = false;
        }
    }

    pub(super) fn status(&self, slot: Slot) -> Status {
        match (self.is_alive(slot), self.players[slot].settled) {
            (true, _) => Status::Alive,
            (false, true) => Status::Dead,
            (false, false) => Status::Loading,
        }
    }

    fn player_state(&self, slot: Slot) -> PlayerState {
        let Player { name, team, record, body, net_id, look, .. } = &self.players[slot];
        PlayerState {
            slot,
            name: name.clone(),
            team: *team,
            status: self.status(slot),
            tally: record.tally,
            life: body.life,
            damage_dealt: record.damage_dealt,
            primary: if self.is_alive(slot) { body.firearm.weapon } else { Primary::Smg },
            net_id: *net_id,
            look: *look,
        }
    }

    pub(super) fn mind_handshake(&mut self, slot: Slot) -> Result<(), Dismissal> {
        let admitted = self.players.admitted().contains(slot);
        let player = &mut self.players[slot];
        if !admitted && self.house.frame > player.arrived + JOIN_TIMEOUT {
            return Err(Dismissal::JoinTimeout);
        }
        player.hash_wait = player.hash_wait.map(|ticks| ticks.saturating_add(1));
        match player.hash_wait > Some(HASH_TIMEOUT) {
            true => Err(Dismissal::HashTimeout),
            false => Ok(()),
        }
    }

    /// Returns the message that tells rejoin's client why it is hung up on. It may go to somebody
    /// who has not given the password, so a private game is not named.
    pub fn farewell(&self, cause: Cause, reason: &str) -> ServerMessage {
        let game = if self.vars.public { self.vars.game_name.clone() } else { Text::default() };
        ServerMessage::Farewell { cause, game, reason: reason.into() }
    }

    /// Tells a player that they are kicked or banned, and drops them.
    pub(super) fn expel(&mut self, slot: Slot, why: Dismissal, reason: &str) {
        if !self.is_first_edition() {
            let colon = if reason.is_empty() { "" } else { ": " };
            self.notify(slot, &format!("You were {why}{colon}{reason}"));
        }
        self.see_off(slot, why, reason);
    }

    pub(super) fn dismiss(&mut self, slot: Slot, why: Dismissal) {
        self.see_off(slot, why, &why.to_string());
    }

    fn see_off(&mut self, slot: Slot, why: Dismissal, reason: &str) {
        if self.players[slot].has_our_client {
            self.send(slot, self.farewell(why.cause(), reason));
        }
        self.outputs.push_back(Output::Close { slot, reason: why });
        self.remove(slot, Some(why));
    }

    fn remove(&mut self, slot: Slot, reason: Option<Dismissal>) {
        if !self.players.admitted().contains(slot) {
            return self.players.vacate(slot);
        }
        self.put_line_by(slot);
        let player = self.players[slot].clone();
        self.players.vacate(slot);
        let (name, position) = (player.name.clone(), player.body.position());
        self.game.alive.remove(slot);
        self.drop_flag(slot, position);
        self.disown_projectiles(slot);
        self.broadcast(ServerMessage::PlayerLeft { slot });
        self.report(Event::Left { slot, name, reason });
        self.settle_vote_against(&player);
        self.note_leaver(&player);
        self.pass_name_on();
        self.note_departure();
    }
}
