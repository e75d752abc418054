//! The nodes that serve the title, and their NAT ports. A player uses the NAT port of the node where
//! they signed in, until that is gone.

use std::time::Duration;

use super::players::SILENCE;
use super::state::{Hub, NatPort, NodeId, OfferedPort};
use crate::event::{Event, Letter};
use crate::ratings::Stale;

const PORT_SILENCE: Duration = Duration::from_secs(10);

impl Hub {
    /// Notes that a node is alive, which keeps present the players that it holds.
    pub fn note_node(&mut self, node: NodeId, now: Duration) {
        self.nodes.insert(node, now);
    }

    /// Offers a NAT port to the players whose own is gone. Repeat it every second.
    pub fn offer_port(&mut self, port: NatPort, now: Duration) {
        match self.ports.iter_mut().find(|known| known.port == port) {
            Some(known) => known.offered_at = now,
            None => self.ports.push(OfferedPort { port, offered_at: now }),
        }
    }

    /// Ends a port's offer, and moves its players to another port if there is one.
    pub fn withdraw_port(&mut self, port: &NatPort) {
        self.ports.retain(|known| known.port != *port);
        self.move_stranded();
    }

    /// Returns the later of somebody's `own` sign of life and that of the node which holds them.
    pub(super) fn last_heard(&self, own: Duration, node: Option<NodeId>) -> Duration {
        node.and_then(|node| self.nodes.get(&node)).map_or(own, |&heard| heard.max(own))
    }

    pub(super) fn expire_nodes(&mut self, now: Duration) {
        self.nodes.retain(|_, heard| now < *heard + SILENCE);
        if self.ports.extract_if(.., |port| now >= port.offered_at + PORT_SILENCE).count() > 0 {
            // That port's node may have died between storing a match and saying so.
            self.stale_ratings.push(Stale::Everything);
        }
        self.move_stranded();
    }

    fn move_stranded(&mut self) {
        if self.ports.is_empty() {
            return;
        }
        for (&id, player) in &mut self.players {
            let Some(own) = &mut player.nat_port else { continue };
            if self.ports.iter().all(|offered| offered.port != *own) {
                own.clone_from(&self.ports[id as usize % self.ports.len()].port);
                let reached = || player.service_host.trim_matches(['[', ']']).to_owned();
                let nat_host = own.host.clone().unwrap_or_else(reached);
                player.mailbox.post(&Letter::new(Event::NatMoved { nat_host, nat_port: own.port }));
            }
        }
    }
}
