//! The page at `/`: the games, who is playing, how to join, and the leaderboards.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use askama::Template;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Html;
use bv2_game::{Listing, Scoreboard};

use bv2_control::team_key;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use crate::App;
use crate::cluster::{Games, Part};
use crate::error::{Problem, Result};
use crate::game_database::our_ipv4;

use crate::leaderboards::Leaderboard;
use crate::visitor::Visitor;

/// However many visitors there are, the workers are asked this often at most.
const FRESH_FOR: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(crate) struct Cache(Mutex<Option<(Instant, Arc<Showing>)>>);

#[derive(Debug)]
struct Showing {
    games: Vec<Game>,
    leaderboards: Vec<Leaderboard>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Game {
    pub id: String,
    /// Its node's address, if that is not ours.
    pub ipv4: Option<Ipv4Addr>,
    port: u16,
    listing: Listing,
    /// Empty for a game with a password, whose players may not want to be listed.
    players: Vec<Player>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Player {
    name: String,
    /// Empty in a free-for-all.
    team: String,
    score: i16,
}

#[derive(Debug, Template)]
#[template(path = "public.html")]
struct Page<'a> {
    games: &'a [Game],
    leaderboards: &'a [Leaderboard],
    /// Our name without a port, and the start of our WebSocket URLs.
    host: String,
    websocket: String,
    ipv4: Option<Ipv4Addr>,

    offers_play: bool,
}

pub(crate) async fn page(State(app): crate::State, visitor: Visitor) -> Result<Html<String>> {
    let asked_for = visitor.authority()?;
    let public_address = app.control.host().edge().config().public_address.as_ref();
    let showing = showing(&app).await;
    let page = Page {
        games: &showing.games,
        leaderboards: &showing.leaderboards,
        host: public_address.map_or_else(|| asked_for.host().into(), ToString::to_string),
        websocket: visitor.base_url("ws")?,
        ipv4: our_ipv4(&app, &visitor).await,
        offers_play: app.config.web_module.is_some(),
    };
    page.render().map(Html).map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error))
}

async fn showing(app: &App) -> Arc<Showing> {
    let mut cache = app.showing.0.lock().await;
    if let Some((_, showing)) = cache.as_ref().filter(|(taken, _)| taken.elapsed() < FRESH_FOR) {
        return Arc::clone(showing);
    }
    let realms = app.config.lobby.iter().flat_map(|lobby| lobby.realms());
    let showing = Showing {
        leaderboards: realms.filter_map(Leaderboard::of).collect(),
        games: Part::of_all_nodes(app, Games::Wanted).await.games,
    };
    Arc::clone(&cache.insert((Instant::now(), showing.into())).1)
}

/// This node's.
pub(crate) async fn games(app: &App) -> Vec<Game> {
    let mut games = Vec::new();
    if !app.control.cluster().holds_its_sessions() {
        return games;
    }
    for handle in app.control.sessions().into_iter().filter_map(|session| session.running) {
        let look = handle.with(|arena| (arena.session().listing(), arena.session().scoreboard()));
        if let Some((listing, scoreboard)) = look.await.filter(|(listing, _)| listing.public) {
            let players = if listing.has_password { Vec::new() } else { players(&scoreboard) };
            games.push(Game {
                id: handle.id().to_string(),
                ipv4: None,
                port: handle.address().port(),
                listing,
                players,
            });
        }
    }
    games
}

fn players(board: &Scoreboard) -> Vec<Player> {
    let players = board.players.iter().map(|player| Player {
        name: player.name.to_string(),
        team: if board.game_type.has_teams() || !player.team.plays() {
            team_key(player.team).into()
        } else {
            String::new()
        },
        score: player.tally.score,
    });
    players.collect()
}

impl App {
    /// Makes the next visitor see a change that an operator has just made.
    pub(crate) async fn refresh_public_page(&self) {
        *self.showing.0.lock().await = None;
    }
}
