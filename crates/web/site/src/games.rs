//! The running games, as the front page shows them.

mod planned;

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use bv2_control::{Control, team_key};
use bv2_game::{Listing, Scoreboard, Session};
use cluster::Node;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::planned::Planned;
use crate::nodes::{self, Entry, Part};
use crate::pictures::picture_in_play;

const PART_PATH: &str = "/node/games";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Game {
    pub id: String,
    /// The address of the game's node, if that is another than this one.
    pub ipv4: Option<Ipv4Addr>,
    pub port: u16,
    pub title: String,
    pub picture: String,
    pub listing: Listing,
    /// How many bots are playing. Like the game list, `listing` counts only people.
    pub bots: usize,
    /// How many bots would join the first person who comes.
    pub bots_to_come: u8,
    /// A game with a password lists nobody, since its players may not want that.
    pub players: Vec<Player>,
    /// Nor does it show its match.
    pub planned: Option<Planned>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PlayerStatus)]
pub(crate) struct Player {
    pub name: String,
    /// A signed-in player has this, and the page `players/ID`.
    pub profile_id: Option<u32>,
    /// `blue`, `red` or `spectator`. It is empty for those who play in a free-for-all.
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
    for session in control.sessions().iter().filter(|_| control.cluster().holds_its_sessions()) {
        let Some(handle) = &session.running else { continue };
        let (id, port, title) = (handle.id().to_string(), handle.address().port(), session.title());
        let planned = session.planned.clone();
        let look = handle.with(move |arena| {
            let game = arena.session();
            let (listing, board) = (game.listing(), game.scoreboard());
            let planned = planned.filter(|_| !listing.has_password);
            Game {
                picture: picture_in_play(&id, game.map_in_play()),
                bots: board.players.iter().filter(|player| player.is_bot).count(),
                bots_to_come: bots_to_come(game),
                players: if listing.has_password { Vec::new() } else { players(&board) },
                planned: planned.map(|it| Planned::new(&it, game.match_status())),
                ipv4: None,
                id,
                port,
                title,
                listing,
            }
        });
        games.extend(look.await.filter(|game| game.listing.public));
    }
    Part { sessions: games, warnings: Vec::new() }
}

fn bots_to_come(game: &Session) -> u8 {
    let places = game.bot_fill().players.min(game.variables().places_in_game());
    let is_closed = game.setup().closed_teams.len() > 1;
    if is_closed { 0 } else { places.saturating_sub(1) }
}

fn players(board: &Scoreboard) -> Vec<Player> {
    let players = board.players.iter().map(|player| {
        let shows_team = board.game_type.has_teams() || !player.team.plays();
        let team = if shows_team { team_key(player.team) } else { "" };
        Player {
            name: player.name.to_string(),
            profile_id: player.profile,
            team: team.into(),
            score: player.tally.score,
        }
    });
    players.collect()
}
