//! The cluster at one moment, and which node should take each session that has none. No I/O.

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use bv2_game::Listing;
use bv2_host::{Elsewhere, NodeAddress};
use serde::{Deserialize, Serialize};
use store::Survey;

/// A node renews twice a second. After this long it is given no work, though it keeps what it has.
const SUSPECT_AFTER: Duration = Duration::from_secs(3);

/// What a node tells the others. Fields may be added, with defaults, but none changed or removed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Report {
    pub name: String,
    pub version: String,
    pub started_at: i64,
    pub address: NodeAddress,
    pub public_address: Option<String>,
    pub public_ipv4: Option<Ipv4Addr>,
    pub games: Vec<Game>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Game {
    pub id: String,
    pub port: u16,
    pub listing: Listing,
}

/// A node, as of its last report.
#[derive(Debug, Clone)]
pub struct Node {
    /// That of its lease. It changes when the node takes a new one.
    pub id: String,
    /// Shown on the admin page.
    pub name: String,
    /// That of the rejoin that it runs.
    pub version: String,
    /// When it joined the cluster, in Unix seconds.
    pub started_at: i64,
    /// Where the other nodes reach it.
    pub address: NodeAddress,
    /// Its `--public-address`, if it has one.
    pub public_address: Option<String>,
    /// What game lists name. `None` if players find it where they find this node.
    pub ipv4: Option<Ipv4Addr>,
    /// Whether it is the node that read this roster.
    pub is_this: bool,
    /// Whether an operator has asked it to give up its sessions.
    pub draining: bool,
    /// Since it last renewed its lease.
    pub silent_for: Duration,
    /// The ids of those that it holds, running or not.
    pub sessions: Vec<String>,
    games: Vec<Game>,
}

impl Node {
    /// False after 3 s of silence. It then keeps its sessions, but is given no more.
    pub fn is_renewing(&self) -> bool {
        self.silent_for < SUSPECT_AFTER
    }

    /// People in its sessions.
    pub fn players(&self) -> usize {
        self.games.iter().map(|game| usize::from(game.listing.players)).sum()
    }

    fn takes_work(&self) -> bool {
        self.is_renewing() && !self.draining
    }
}

/// What one renewal of the lease has shown of the cluster.
#[derive(Debug, Default)]
pub struct Roster {
    /// By id. One whose report cannot be read is left out.
    pub nodes: Vec<Node>,
    /// The ids of the stored sessions, in creation order.
    pub stored_sessions: Vec<String>,
    pub(super) asked_at: Option<Instant>,
    pub(super) bans_edition: String,
    pub(super) maps_edition: String,
    /// Counts this node's spells without the database.
    pub(super) outages: u32,
}

impl Roster {
    pub(super) fn new(survey: Survey, own_id: &str, own_address: IpAddr) -> Self {
        let Survey { nodes, stored_sessions, bans_edition, maps_edition } = survey;
        let node = |store::Node { id, report, silent_for, draining, sessions }| {
            let Report {
                name,
                version,
                started_at,
                address,
                public_address,
                public_ipv4,
                mut games,
            } = serde_json::from_str(&report).ok()?;
            games.retain(|game| sessions.binary_search(&game.id).is_ok());
            let ipv4 = public_ipv4.or(match address.address.ip() {
                IpAddr::V4(apart) if apart != own_address => Some(apart),
                _ => None,
            });
            Some(Node {
                is_this: id == own_id,
                id,
                name,
                version,
                started_at,
                address,
                public_address,
                ipv4,
                draining,
                silent_for,
                sessions,
                games,
            })
        };
        let nodes = nodes.into_iter().filter_map(node).collect();
        Self { nodes, stored_sessions, bans_edition, maps_edition, ..Self::default() }
    }

    /// Every node but this one, silent and draining ones included.
    pub fn others(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| !node.is_this)
    }

    /// The node that holds the session with this id, in any letter case.
    pub fn holder(&self, session: &str) -> Option<&Node> {
        let holds = |node: &&Node| node.sessions.iter().any(|id| id.eq_ignore_ascii_case(session));
        self.nodes.iter().find(holds)
    }

    /// The id of another node's session that listens on this port.
    pub(crate) fn on_port_elsewhere(&self, port: u16) -> Option<&str> {
        let mut games = self.others().flat_map(|node| &node.games);
        games.find(|game| game.port == port).map(|game| game.id.as_str())
    }

    /// Another node that takes new work: the one with the fewest sessions.
    pub fn stand_in(&self) -> Option<&Node> {
        self.others().filter(|node| node.takes_work()).min_by_key(|node| node.sessions.len())
    }

    pub(super) fn this(&self) -> Option<&Node> {
        self.nodes.iter().find(|node| node.is_this)
    }

    pub(crate) fn has_no_sessions(&self) -> bool {
        self.stored_sessions.is_empty() && self.nodes.iter().all(|node| node.sessions.is_empty())
    }

    /// `None` if there is no other node.
    pub(super) fn elsewhere(&self) -> Option<Vec<Elsewhere>> {
        self.others().next()?;
        let games = self.others().filter(|node| !node.draining).flat_map(|node| {
            node.games.iter().cloned().map(|Game { id, port, listing }| Elsewhere {
                id,
                node: node.address.clone(),
                ipv4: node.ipv4,
                port,
                listing,
            })
        });
        Some(games.collect())
    }

    /// The stored sessions that this node holds or should take. Each that has no node goes to the
    /// one with the fewest. Nodes that see different rosters may disagree, and the database decides.
    pub(super) fn share(&self) -> Vec<&str> {
        let held: HashSet<_> = self.nodes.iter().flat_map(|node| &node.sessions).collect();
        let own: HashSet<_> = self.this().into_iter().flat_map(|node| &node.sessions).collect();
        let takers = self.nodes.iter().filter(|node| node.takes_work());
        let mut loads: Vec<_> = takers.map(|node| (node.sessions.len(), node.is_this)).collect();
        let mut falls_to_this = || {
            let Some((load, is_this)) = loads.iter_mut().min_by_key(|(load, _)| *load) else {
                return false;
            };
            *load += 1;
            *is_this
        };
        let is_ours = |id: &&String| own.contains(id) || (!held.contains(id) && falls_to_this());
        self.stored_sessions.iter().filter(is_ours).map(String::as_str).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn node(id: &str, sessions: &[&str]) -> store::Node {
        let address = json!({"address": "10.0.0.1:1", "key": ""});
        let report =
            json!({"name": id, "version": "", "started_at": 0, "address": address, "games": []});
        store::Node {
            id: id.into(),
            report: report.to_string(),
            silent_for: Duration::ZERO,
            draining: false,
            sessions: sessions.iter().map(ToString::to_string).collect(),
        }
    }

    fn shares(nodes: &[store::Node]) -> Vec<String> {
        let stored_sessions = ["1", "2", "3", "4", "5"].map(String::from).into();
        let survey = Survey { nodes: nodes.into(), stored_sessions, ..Survey::default() };
        let roster = |id| Roster::new(survey.clone(), id, [10, 0, 0, 1].into());
        nodes.iter().map(|node| roster(&node.id).share().concat()).collect()
    }

    #[test]
    fn sessions_without_a_node_go_to_the_least_busy() {
        assert_eq!(
            shares(&[node("a", &["1", "2"]), node("b", &[]), node("c", &[])]),
            ["12", "35", "4"]
        );
    }

    #[test]
    fn a_draining_or_silent_node_keeps_its_sessions_and_gets_no_more() {
        let draining = store::Node { draining: true, ..node("a", &["1"]) };
        let silent = store::Node { silent_for: SUSPECT_AFTER, ..node("b", &["2"]) };

        assert_eq!(shares(&[draining, silent, node("c", &[])]), ["1", "2", "345"]);
    }
}
