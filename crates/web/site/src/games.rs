//! The running games, as the front page shows them.

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use bv2_control::{Control, team_key};
use bv2_game::{Listing, Scoreboard};
use cluster::Node;
use serde::{Deserialize, Serialize};

use crate::nodes::{self, Entry, Part};

const PART_PATH: &str = "/node/games";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Game {
    pub id: String,
    /// The address of the game's node, if that is another than this one.
    pub ipv4: Option<Ipv4Addr>,
    pub port: u16,
    pub listing: Listing,
    /// A game with a password lists nobody, since its players may not want that.
    pub players: Vec<Player>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// The team is empty in a free-for-all.
    pub team: String,
    pub score: i16,
}

impl Entry for Game {
    fn id(&self) -> &str {
        &self.id
    }

    fn place_on(&mut self, node: &Node) {
        self.ipv4 = node.ipv4;
    }
}

/// Lets the other nodes ask for this one's games.
pub(crate) fn router(control: Arc<Control>) -> Router {
    nodes::offer(PART_PATH, async move || own(&control).await)
}

pub(crate) async fn of_all_nodes(control: &Control) -> Vec<Game> {
    nodes::gather(control, PART_PATH, own(control).await).await.sessions
}

async fn own(control: &Control) -> Part<Game> {
    let mut games = Vec::new();
    let running = control.sessions().into_iter().filter_map(|session| session.running);
    for handle in running.filter(|_| control.cluster().holds_its_sessions()) {
        let look = handle.with(|arena| (arena.session().listing(), arena.session().scoreboard()));
        if let Some((listing, scoreboard)) = look.await.filter(|(listing, _)| listing.public) {
            let players = if listing.has_password { Vec::new() } else { players(&scoreboard) };
            let (id, port) = (handle.id().to_string(), handle.address().port());
            games.push(Game { id, ipv4: None, port, listing, players });
        }
    }
    Part { sessions: games, warnings: Vec::new() }
}

fn players(board: &Scoreboard) -> Vec<Player> {
    let players = board.players.iter().map(|player| {
        let shows_team = board.game_type.has_teams() || !player.team.plays();
        let team = if shows_team { team_key(player.team) } else { "" };
        Player { name: player.name.to_string(), team: team.into(), score: player.tally.score }
    });
    players.collect()
}
