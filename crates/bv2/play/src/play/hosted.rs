//! A game that runs in this process, behind baboNet's in-process server.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use bv2_babonet::{ClientId, Network, Offline, Packet, Peers, Server, ServerEvent};
use bv2_game::bans::{Ban, Mac};
use bv2_game::command::{HostCommand, Target};
use bv2_game::{Command, Event, Issuer, Output, Session, Setup, TICKS_PER_SECOND};
use bv2_map::MapLibrary;
use bv2_player::Arena;
use bv2_wire::master::{Row, RowHost};
use bv2_wire::peer::{LAN_ANSWER, LAN_QUERY, has_lan_key, lan_offer};
use bv2_wire::{Cause, ClientMessage, Message, Slot};

use super::Failure;
use super::link::packet;

/// Arrivals and departures beyond this wait for the next tick.
const EVENTS_PER_TICK: usize = 64;
/// Searches are answered this often, however many there were.
const LAN_TICKS: u64 = 10;
const LOG_LINES_KEPT: usize = 256;

/// A session with its bots. Dropping it ends the game for everybody.
#[derive(Debug)]
pub struct HostedGame {
    arena: Arena,
    server: Server,
    /// Where searches of the local network are heard, and our address there, if others may join.
    lan: Option<(Peers, Ipv4Addr)>,
    seats: BTreeMap<ClientId, Slot>,
    /// The seated clients that understand rejoin's own messages.
    ours: BTreeSet<ClientId>,
    /// The bans last as long as the game does, and run on its clock.
    bans: Vec<Ban>,
    ticks: u64,
    log: VecDeque<String>,
}

impl HostedGame {
    /// Starts the game, and also returns the host's own connection to it. Without a port, `network`
    /// is not touched.
    pub fn start(
        network: &mut Network,
        setup: &Setup,
        maps: Arc<MapLibrary>,
        port: Option<u16>,
        seed: u64,
    ) -> Result<(Self, bv2_babonet::Client), Failure> {
        let mut private = Network::new(Offline);
        let network = if port.is_some() { network } else { &mut private };
        let server = network.host(port.unwrap_or(0), Slot::COUNT).map_err(Failure::cannot_host)?;
        let mut setup = Setup { record: false, ..setup.clone() };
        setup.variables.port = port.map_or(setup.variables.port, |_| server.port());
        let session = Session::new(&setup, maps, seed).map_err(Failure::cannot_host)?;
        let wire = network.connect("localhost", server.port());
        let (seats, ours, bans, log) = Default::default();
        let lan = port.map(|_| (network.peers(), network.local_address()));
        let mut game = Self {
            arena: Arena::new(session, seed),
            server,
            lan,
            seats,
            ours,
            bans,
            ticks: 0,
            log,
        };
        if port.is_some() {
            let (address, port) = (network.local_address(), game.server.port());
            game.note(format!("This game is at {address}:{port}"));
        }
        Ok((game, wire))
    }

    /// Returns the server's own state, of which the host's client sees only what any client does.
    pub fn session(&self) -> &Session {
        self.arena.session()
    }

    /// Returns whether nobody but the host can be in it.
    pub fn is_private(&self) -> bool {
        self.lan.is_none()
    }

    /// Admits newcomers, takes in their messages, advances the game one tick and sends the outcome.
    pub fn tick(&mut self) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(LAN_TICKS) {
            self.answer_searches();
        }
        self.listen();
        self.arena.tick();
        self.carry_out();
        self.server.flush();
    }

    /// Answers messages as a tick does, but lets no time pass.
    pub fn stand_by(&mut self) {
        self.listen();
        self.server.flush();
    }

    fn answer_searches(&mut self) {
        let Some((peers, address)) = &mut self.lan else { return };
        peers.update(Duration::ZERO);
        let is_query = |(_, it): &(_, Packet)| it.kind == LAN_QUERY && has_lan_key(&it.payload);
        if std::iter::from_fn(|| peers.receive()).filter(is_query).count() > 0 {
            let row = self.arena.session().listing().row(self.server.port());
            let offer = lan_offer(Row { host: RowHost::At(*address), ..row });
            peers.broadcast(&Packet::new(LAN_ANSWER, offer)).ok();
        }
    }

    fn listen(&mut self) {
        for _ in 0..EVENTS_PER_TICK {
            match self.server.update() {
                Some(ServerEvent::Joined { client, address }) => self.admit(client, address.into()),
                Some(ServerEvent::Left { client, .. }) => {
                    self.seats.remove(&client).into_iter().for_each(|it| self.arena.disconnect(it));
                }
                None => break,
            }
            self.carry_out();
        }
        while let Some((client, packet)) = self.server.receive() {
            let message = ClientMessage::decode(packet.kind, &packet.payload).ok().flatten();
            let Some((&slot, message)) = self.seats.get(&client).zip(message) else { continue };
            if message == ClientMessage::Hello {
                self.ours.retain(|client| self.seats.contains_key(client));
                self.ours.insert(client);
            }
            if let Err(violation) = self.arena.receive(slot, message) {
                log::debug!("dropped a message from slot {slot}: {violation}");
            }
            self.carry_out();
        }
    }

    /// Runs a command as the operator. The answer goes to the log.
    pub fn execute(&mut self, command: Command) {
        let answer = self.arena.session_mut().execute(Issuer::Operator, command);
        for line in answer.unwrap_or_else(|error| vec![error.to_string()]) {
            self.note(line);
        }
        self.carry_out();
    }

    /// Takes the oldest line for the host's console.
    pub fn poll_log(&mut self) -> Option<String> {
        self.log.pop_front()
    }

    fn admit(&mut self, client: ClientId, address: IpAddr) {
        let seated = match self.ban_on(address, None) {
            Some(reason) => Err((Cause::Banned, reason)),
            None => self.arena.connect(address).map_err(|_| (Cause::Full, String::new())),
        };
        match seated {
            Ok(slot) => drop(self.seats.insert(client, slot)),
            Err((cause, reason)) => self.see_off(client, cause, &reason),
        }
    }

    fn see_off(&mut self, client: ClientId, cause: Cause, reason: &str) {
        // An original client would print an error, and ours asks again over a WebSocket.
        if !self.server.is_babonet(client) || self.ours.contains(&client) {
            self.server.send(client, &packet(&self.session().farewell(cause, reason))).ok();
            self.server.flush();
        }
        self.server.disconnect(client).ok();
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.arena.poll_output() {
            match output {
                Output::Send { to, message } => {
                    let packet = packet(&message);
                    for (&client, _) in self.seats.iter().filter(|(_, slot)| to.contains(**slot)) {
                        self.server.send(client, &packet).ok();
                    }
                }
                Output::Close { slot, .. } => {
                    self.server.flush();
                    for (client, _) in self.seats.extract_if(.., |_, seat| *seat == slot) {
                        self.server.disconnect(client).ok();
                    }
                }
                Output::Event(event) => self.notice(&event),
                Output::Request { issuer, command } => {
                    for line in self.serve(*command) {
                        match issuer {
                            Issuer::Admin(id) => self.arena.session_mut().tell_admin(id, &line),
                            Issuer::Operator | Issuer::Vote => self.note(line),
                        }
                    }
                }
                Output::Demo(_) => {}
            }
        }
    }

    fn notice(&mut self, event: &Event) {
        match *event {
            // A MAC is known only once its owner has joined.
            Event::Joined { slot, address: Some(address), .. } => {
                self.note(event.to_string());
                let players = self.session().players(&Target::Slot(slot)).unwrap_or_default();
                if let Some(reason) = players.iter().find_map(|it| self.ban_on(address, it.mac)) {
                    let dismiss =
                        Command::Dismiss { target: Target::Slot(slot), banned: true, reason };
                    self.arena.session_mut().execute(Issuer::Operator, dismiss).ok();
                }
            }
            Event::Left { reason: Some(_), .. }
            | Event::Benched { .. }
            | Event::AdminLoggedIn { .. }
            | Event::AdminCommand { .. }
            | Event::CommandFailed(_) => self.note(event.to_string()),
            // The host sees the rest as a player.
            _ => {}
        }
    }

    fn serve(&mut self, command: HostCommand) -> Vec<String> {
        let now = self.seconds();
        self.bans.retain(|ban| ban.holds_at(now));
        let line = match command {
            HostCommand::Ban { subject, name, terms } => {
                let line = format!("{subject} is banned from this game");
                self.bans.push(Ban::new(subject, name, terms, now));
                line
            }
            HostCommand::ListBans if self.bans.is_empty() => "nobody is banned".into(),
            HostCommand::ListBans => {
                let row = |(number, ban): (usize, &Ban)| {
                    format!("[{number}] {} {} {}", ban.subject, ban.name, ban.reason)
                };
                return self.bans.iter().enumerate().map(row).collect();
            }
            HostCommand::Unban(number) if number < self.bans.len() => {
                format!("{} may join again", self.bans.remove(number).subject)
            }
            HostCommand::Unban(_) => "there is no such ban; banlist shows them".into(),
            HostCommand::Execute(_)
            | HostCommand::Stop
            | HostCommand::Restart
            | HostCommand::Quit => "that command needs a dedicated server".into(),
        };
        vec![line]
    }

    /// Returns the reason of a ban that holds for this player.
    fn ban_on(&self, address: IpAddr, mac: Option<Mac>) -> Option<String> {
        let holds = |ban: &&Ban| ban.holds_at(self.seconds()) && ban.subject.matches(address, mac);
        self.bans.iter().find(holds).map(|ban| ban.reason.clone())
    }

    fn seconds(&self) -> u64 {
        self.ticks / u64::from(TICKS_PER_SECOND)
    }

    fn note(&mut self, line: String) {
        if self.log.len() == LOG_LINES_KEPT {
            self.log.pop_front();
        }
        self.log.push_back(line);
    }
}

impl Drop for HostedGame {
    fn drop(&mut self) {
        for client in std::mem::take(&mut self.seats).into_keys() {
            self.see_off(client, Cause::Stopped, "");
        }
    }
}
