//! The NAT ports of a cluster's nodes. A session uses the one where it signed in until that is gone.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Hub;
use super::mailbox::letter;
use crate::api::Event;

const SILENCE: Duration = Duration::from_secs(10);

/// Where games register their sockets with one node.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NatPort {
    /// `None` is the name by which each player reaches the service.
    pub host: Option<String>,
    /// UDP.
    pub port: u16,
}

impl Hub {
    /// Repeat it every second.
    pub fn offer_port(&mut self, port: NatPort, now: Duration) {
        match self.ports.iter_mut().find(|(known, _)| *known == port) {
            Some((_, offered_at)) => *offered_at = now,
            None => self.ports.push((port, now)),
        }
    }

    /// Sends the sessions that use it a `nat_moved`, if another port is on offer.
    pub fn withdraw_port(&mut self, port: &NatPort) {
        self.ports.retain(|(known, _)| known != port);
        self.move_stranded();
    }

    /// Returns whether a port has fallen silent, which means that its node has died.
    pub fn expire_ports(&mut self, now: Duration) -> bool {
        let before = self.ports.len();
        self.ports.retain(|(_, offered_at)| now < *offered_at + SILENCE);
        self.move_stranded();
        self.ports.len() < before
    }

    fn move_stranded(&mut self) {
        if self.ports.is_empty() {
            return;
        }
        for (&player, session) in &mut self.sessions {
            let Some(own) = &mut session.nat_port else { continue };
            if self.ports.iter().all(|(offered, _)| offered != own) {
                own.clone_from(&self.ports[player as usize % self.ports.len()].0);
                let reached = || session.service_host.trim_matches(['[', ']']).to_owned();
                let nat_host = own.host.clone().unwrap_or_else(reached);
                session.mailbox.post(&letter(&Event::NatMoved { nat_host, nat_port: own.port }));
            }
        }
    }
}
