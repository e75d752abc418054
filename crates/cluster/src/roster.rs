//! The cluster at one moment, and which node should take each session that has none. No I/O.

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use store::Survey;

use crate::call::NodeAddress;

/// A node renews twice a second. After this long it is given no work, though it keeps what it has.
const SUSPECT_AFTER: Duration = Duration::from_secs(3);

/// What a node tells the others. Fields may be added, with defaults, but none changed or removed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    pub name: String,
    pub version: String,
    pub started_at: i64,
    pub address: NodeAddress,
    pub public_address: Option<String>,
    pub public_ipv4: Option<Ipv4Addr>,
    pub games: Vec<RunningSession>,
}

/// A running session, as its node describes it to the others.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunningSession {
    /// No other session in the cluster has this id.
    pub id: String,
    /// Its game port on its node.
    pub port: u16,
    /// How many people are in it.
    #[serde(default)]
    pub players: usize,
    /// How it looks on a game list, in a form that only its own family reads.
    pub listing: serde_json::Value,
}

/// A node, as of its last report.
#[derive(Debug, Clone)]
pub struct Node {
    /// The id of its lease, which changes when the node takes a new one.
    pub id: String,
    /// The name that the admin page shows.
    pub name: String,
    /// The version of rejoin that it runs.
    pub version: String,
    /// When it joined the cluster, in Unix seconds.
    pub started_at: i64,
    /// Where the other nodes reach it.
    pub address: NodeAddress,
    /// Its `--public-address`, if it has one.
    pub public_address: Option<String>,
    /// The address that game lists name. It is `None` if players find it where they find this node.
    pub ipv4: Option<Ipv4Addr>,
    /// Whether it is the node that read this roster.
    pub is_this: bool,
    /// Whether an operator has asked it to give up its sessions.
    pub draining: bool,
    /// The time since it last renewed its lease.
    pub silent_for: Duration,
    /// The ids of the sessions that it holds, running or not.
    pub sessions: Vec<String>,
    games: Vec<RunningSession>,
}

impl Node {
    /// Whether it has renewed its lease lately. After 3 s of silence it keeps its sessions, but is given no more.
    pub fn is_renewing(&self) -> bool {
        self.silent_for < SUSPECT_AFTER
    }

    /// How many people are in its sessions.
    pub fn players(&self) -> usize {
        self.games.iter().map(|game| game.players).sum()
    }

    fn takes_work(&self) -> bool {
        self.is_renewing() && !self.draining
    }
}

/// What one renewal of the lease has shown of the cluster.
#[derive(Debug, Default)]
pub struct Roster {
    /// The nodes, sorted by id. One whose report cannot be read is left out.
    pub nodes: Vec<Node>,
    /// The ids of the stored sessions, in creation order.
    pub stored_sessions: Vec<String>,
    /// This changes whenever the stored bans do.
    pub bans_edition: String,
    /// This changes whenever the uploaded maps do.
    pub maps_edition: String,
    /// How many spells without the database this node has had.
    pub outages: u32,
    pub(crate) asked_at: Option<Instant>,
}

impl Roster {
    pub(crate) fn new(survey: Survey, own_id: &str, own_address: IpAddr) -> Self {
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
    pub fn on_port_elsewhere(&self, port: u16) -> Option<&str> {
        let mut games = self.others().flat_map(|node| &node.games);
        games.find(|game| game.port == port).map(|game| game.id.as_str())
    }

    /// Another node that takes new work: the one with the fewest sessions.
    pub fn stand_in(&self) -> Option<&Node> {
        self.others().filter(|node| node.takes_work()).min_by_key(|node| node.sessions.len())
    }

    /// The node that read this roster.
    pub fn this(&self) -> Option<&Node> {
        self.nodes.iter().find(|node| node.is_this)
    }

    /// Whether no session is stored, and no node holds one.
    pub fn has_no_sessions(&self) -> bool {
        self.stored_sessions.is_empty() && self.nodes.iter().all(|node| node.sessions.is_empty())
    }

    /// The sessions that a new player could join on other nodes.
    pub fn running_elsewhere(&self) -> impl Iterator<Item = (&Node, &RunningSession)> {
        let open = self.others().filter(|node| !node.draining);
        open.flat_map(|node| node.games.iter().map(move |session| (node, session)))
    }

    /// The stored sessions that this node holds or should take. Each that has no node goes to the
    /// one with the fewest. Nodes that see different rosters may disagree, and the database decides.
    pub fn share(&self) -> Vec<&str> {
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
