//! GameSpy's games as the public page shows them, and the lines that point one at this server.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use lobby_gamespy::games::Game;
use lobby_gamespy::listing::Summary;
use lobby_gamespy::{GameSpy, HostedGame};
use serde::Deserialize;

use crate::game_database::our_ipv4;
use crate::pages::Pages;
use crate::visitor::Visitor;

const GAMES_SHOWN: usize = 50;
const HOSTS_SHOWN: usize = 12;

/// A game that has hosts. Their addresses are for players of that game, and stay off the page.
#[derive(Debug)]
pub(crate) struct Hosted {
    pub game: Game,
    pub host_count: usize,
    pub players: u32,
    pub fullest: Vec<Summary>,
}

impl Hosted {
    pub fn busiest(gamespy: &GameSpy) -> Vec<Self> {
        let describe = |HostedGame { game, hosts, players }: HostedGame<'_>| Self {
            game: game.clone(),
            host_count: hosts.len(),
            players,
            fullest: hosts.iter().take(HOSTS_SHOWN).map(|host| host.summary()).collect(),
        };
        gamespy.hosted_games().into_iter().take(GAMES_SHOWN).map(describe).collect()
    }
}

#[derive(Deserialize)]
pub(crate) struct Wanted {
    #[serde(default)]
    game: String,
}

/// Answers in plain text, which a player copies. The first host of a game needs this.
pub(crate) async fn hosts_file(
    State(pages): State<Arc<Pages>>,
    visitor: Visitor,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<String, (StatusCode, String)> {
    let wanted = wanted.map_err(|_| (StatusCode::BAD_REQUEST, "name one game\n".into()))?;
    let not_found = |why: String| (StatusCode::NOT_FOUND, why + "\n");
    let gamespy = pages
        .config
        .gamespy
        .as_ref()
        .ok_or_else(|| not_found("this server has no GameSpy games".into()))?;
    let found = gamespy.games().search(&wanted.game).map_err(not_found)?;
    let address = our_ipv4(&pages.control, &visitor).await.ok_or_else(|| {
        let why =
            "this server does not know its IPv4 address; its operator can set --public-address\n";
        (StatusCode::CONFLICT, why.into())
    })?;
    Ok(gamespy.addresses(address).hosts_file(gamespy.games(), found.game) + &found.remarks())
}
