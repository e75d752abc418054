//! A mission, from the egg to the return to the lobby.
//!
//! Pods hear of the end at different times. So that nothing in flight is lost, each says goodbye on
//! every link, and closes a link only once it has read the other's goodbye too.

use std::cmp::Ordering;
use std::mem;
use std::time::Duration;

use super::{Event, Mode, Pod};
use crate::hosts::{Host, State};
use crate::net::Net;
use crate::wire::{CONSOLE, Control, GameId, HostId, Phase, Status};
use crate::{Egg, Error, PATIENCE, Result};

#[derive(Debug)]
pub(super) struct Mission {
    pub egg: Egg,
    pub phase: Phase,
    /// When the phase began.
    since: Duration,
    /// Whether its console is gone, so it ends by the egg's clock.
    orphaned: bool,
    damaged: u64,
}

impl Pod {
    /// Reports that the game has loaded, in answer to [`Event::Load`].
    pub fn loaded(&mut self, net: &mut impl Net, now: Duration) -> Result<()> {
        match self.phase() {
            Phase::Loading => self.enter(net, Phase::Loaded, now),
            // The mission was called off while the game loaded.
            Phase::Ending => {}
            _ => return Err(Error::WrongPhase("the console has not asked for a load")),
        }
        Ok(())
    }

    /// Leaves the mission before the console ends it. The other pods see this one disconnect.
    pub fn leave(&mut self, net: &mut impl Net, now: Duration) {
        self.end(net, true, now);
    }

    /// Counts a message that failed the game's own checks, for the console's report.
    pub fn note_damage(&mut self) {
        if let Some(mission) = &mut self.mission {
            mission.damaged += 1;
        }
    }

    pub(super) fn obey(
        &mut self,
        net: &mut impl Net,
        host: HostId,
        game: GameId,
        control: Control,
        now: Duration,
    ) {
        let current = (game == self.hosts.game).then(|| self.phase());
        match (host, control, current) {
            (CONSOLE, Control::EggPart { total, bytes }, _) => {
                self.egg_parts.extend(bytes);
                if self.egg_parts.len() >= (total as usize).min(Egg::MAX_BYTES + 1) {
                    self.hatch(net, game, now);
                }
            }
            (_, order @ Control::Load, Some(Phase::Meshing)) => {
                self.pass_on(net, &order, now);
                self.mode = Mode::Unreliable;
                self.enter(net, Phase::Loading, now);
                self.events.push_back(Event::Load);
            }
            (_, order @ Control::Run, Some(Phase::Loaded)) => {
                self.pass_on(net, &order, now);
                self.enter(net, Phase::Running, now);
                self.events.push_back(Event::Run);
            }
            (CONSOLE, Control::End, Some(_)) => self.end(net, false, now),
            (1.., Control::Goodbye { early }, _) => {
                let peer = self.hosts.get(host);
                peer.heard_goodbye = true;
                if early && !peer.said_goodbye {
                    let (address, why) = (peer.address, "it left the mission".to_owned());
                    self.events.push_back(Event::HostDisconnected { host, address, why });
                    self.say_goodbye(net, host, false, now);
                }
            }
            _ => {}
        }
    }

    /// Deals with the loss of the console. Pods need no console to play, but nobody else can start
    /// their mission.
    pub(super) fn orphan(&mut self, net: &mut impl Net, now: Duration) {
        match &mut self.mission {
            Some(Mission { phase: Phase::Running, orphaned, .. }) => *orphaned = true,
            _ => self.end(net, false, now),
        }
    }

    /// Keeps the mission's deadlines. With `news`, packets may wait that should be delivered first.
    pub(super) fn watch_mission(&mut self, net: &mut impl Net, news: bool, now: Duration) {
        let Some(Mission { ref egg, phase, since, orphaned, .. }) = self.mission else { return };
        let is_over = orphaned && now >= since + egg.length();
        for host in self.hosts.pod_ids() {
            // A game may go quiet for as long as its map takes to load.
            if phase == Phase::Running {
                self.hosts.check_silence(host, since, now);
            }
            let peer = self.hosts.get(host);
            let parted = peer.said_goodbye && peer.heard_goodbye;
            match peer.link() {
                Some(link) if parted && link.queue.is_empty() => peer.hang_up(net, State::Closed),
                Some(link) if phase == Phase::Ending && now >= since + PATIENCE && !news => {
                    link.fail("it did not finish the mission");
                }
                _ => {}
            }
        }
        match phase {
            Phase::Running if is_over => self.end(net, false, now),
            Phase::Ending if !self.hosts.pods().any(|(_, peer)| peer.is_up()) => {
                self.return_to_lobby(net, now);
            }
            _ => {}
        }
    }

    pub(super) fn status(&self) -> Option<Control> {
        let &Mission { phase, damaged, .. } = self.mission.as_ref()?;
        let links = self.hosts.pods().map(|(_, peer)| peer.status()).collect();
        Some(Control::Status(Status { phase, damaged, links }))
    }

    pub(super) fn report(&mut self, net: &mut impl Net, now: Duration) {
        if let Some(status) = self.status() {
            self.hosts.tell(net, CONSOLE, &status, now);
        }
    }

    fn hatch(&mut self, net: &mut impl Net, game: GameId, now: Duration) {
        let egg = Egg::parse(&mem::take(&mut self.egg_parts)).map_err(|why| why.to_string());
        let found = egg.and_then(|egg| match egg.host_at(self.address) {
            Some(me) => Ok((egg, me)),
            None => Err(format!("the egg does not list this pod's address, {}", self.address)),
        });
        let (egg, me) = match found {
            Ok(found) => found,
            Err(why) => {
                self.events.push_back(Event::Refused(format!("refused an egg: {why}")));
                return self.hosts.tell(net, CONSOLE, &Control::Refusal(why), now);
            }
        };
        // A console that has been restarted need not wait out its last mission.
        self.end(net, true, now);
        self.return_to_lobby(net, now);

        let record = |(host, &address): (HostId, _)| match host.cmp(&me) {
            Ordering::Less => Host::to_dial(address),
            Ordering::Equal => Host::new(address, State::Closed),
            Ordering::Greater => Host::new(address, State::Listening),
        };
        self.hosts.records.extend((1..).zip(egg.pods()).map(record));
        (self.hosts.game, self.hosts.me) = (game, me);
        let phase = Phase::Meshing;
        self.mission = Some(Mission { egg, phase, since: now, orphaned: false, damaged: 0 });
        self.hosts.tell(net, CONSOLE, &Control::AcknowledgeEgg, now);
        self.report(net, now);
        self.events.push_back(Event::Egg);
    }

    /// Passes the console's order on to the other pods. Our next messages may outrun the console's
    /// order to a peer, so the order goes ahead of them.
    fn pass_on(&mut self, net: &mut impl Net, order: &Control, now: Duration) {
        self.hosts.pod_ids().for_each(|host| self.hosts.tell(net, host, order, now));
    }

    fn enter(&mut self, net: &mut impl Net, phase: Phase, now: Duration) {
        if let Some(mission) = &mut self.mission {
            (mission.phase, mission.since) = (phase, now);
        }
        self.is_idle = false;
        self.report(net, now);
    }

    fn end(&mut self, net: &mut impl Net, early: bool, now: Duration) {
        if matches!(self.phase(), Phase::Lobby | Phase::Ending) {
            return;
        }
        for host in self.hosts.pod_ids() {
            match self.hosts.get(host) {
                Host { state: State::Up(_), .. } => self.say_goodbye(net, host, early, now),
                Host { state: State::Lost, .. } => {}
                unconnected => unconnected.hang_up(net, State::Closed),
            }
        }
        self.enter(net, Phase::Ending, now);
        self.events.push_back(Event::End);
    }

    fn say_goodbye(&mut self, net: &mut impl Net, host: HostId, early: bool, now: Duration) {
        self.hosts.tell(net, host, &Control::Goodbye { early }, now);
        self.hosts.get(host).said_goodbye = true;
    }

    /// Ends the mission, and closes every link but the console's.
    fn return_to_lobby(&mut self, net: &mut impl Net, now: Duration) {
        if self.mission.is_some() {
            self.enter(net, Phase::Ended, now);
            self.hosts.records.drain(1..).for_each(|mut peer| peer.hang_up(net, State::Closed));
            (self.mission, self.mode) = (None, Mode::Reliable);
            self.events.push_back(Event::Lobby);
        }
    }
}
