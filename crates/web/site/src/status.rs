//! `/api/status`, which is the front page for programs, and the description of the public API.

use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

use axum::extract::State;
use axum::http::header;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use bv2_control::game_type_key;
use lobby_gamespy::listing::Summary;
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};

use crate::account;
use crate::front_page::FrontPage;
use crate::games::{Game, Planned, Player};
use crate::gamespy::Hosted;
use crate::leaderboards::Leaderboard;
use crate::pages::Pages;
use crate::problem::{Problem, Result};
use crate::results::MatchSummary;
use crate::visitor::Visitor;

#[derive(OpenApi)]
#[openapi(info(title = "rejoin public API", description = "What anybody may ask."), paths(status))]
struct Description;

pub(crate) fn router(pages: Arc<Pages>) -> Router {
    static DESCRIPTION: LazyLock<utoipa::openapi::OpenApi> =
        LazyLock::new(|| Description::openapi().merge_from(account::description()));
    let share = async |response: Response| ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], response);

    Router::new()
        .route("/api/status", get(status))
        .route("/api/openapi.json", get(async || Json(&*DESCRIPTION)))
        .route_layer(map_response(share))
        .with_state(pages)
}

#[derive(Serialize, ToSchema)]
struct Status<'a> {
    /// The community's name, or else one made from the server's.
    name: String,
    contact: Option<&'a str>,
    /// The paragraphs of the operator's privacy notice.
    privacy_notice: Vec<String>,
    /// The listed games of Babo Violent that are running.
    games: Vec<GameStatus<'a>>,
    /// The last public matches, newest first.
    results: &'a [MatchSummary],
    /// The GameSpy games that have hosts, busiest first.
    gamespy: Vec<GameSpyGame<'a>>,
    /// The lobby's titles that are played.
    leaderboards: &'a [Leaderboard],
}

#[derive(Serialize, ToSchema)]
struct GameStatus<'a> {
    id: &'a str,
    name: &'a str,
    /// `dm`, `tdm`, `ctf` or `champion`.
    game_type: &'static str,
    map: String,
    /// The URL of the map's picture, relative to the front page.
    picture: &'a str,
    /// How many people are in it, spectators included.
    people: u8,
    max_players: u8,
    bots: usize,
    has_password: bool,
    /// The players, best first. A game with a password lists nobody.
    players: &'a [Player],
    /// The match that a moderator has set up in it. A game with a password shows none.
    planned_match: Option<&'a Planned>,
    /// Where the original game connects, as `IP:PORT`, if the server knows its IPv4 address.
    address: Option<String>,
    /// Where other clients connect.
    websocket: String,
}

impl<'a> GameStatus<'a> {
    fn new(game: &'a Game, ipv4: Option<Ipv4Addr>, websocket: &str) -> Self {
        Self {
            id: &game.id,
            name: &game.title,
            game_type: game_type_key(game.listing.game_type),
            map: game.listing.map.to_string(),
            picture: &game.picture,
            people: game.listing.players,
            max_players: game.listing.max_players,
            bots: game.bots,
            has_password: game.listing.has_password,
            players: &game.players,
            planned_match: game.planned.as_ref(),
            address: game.ipv4.or(ipv4).map(|ipv4| format!("{ipv4}:{}", game.port)),
            websocket: format!("{websocket}/bv2/{}", game.id),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct GameSpyGame<'a> {
    title: &'a str,
    host_count: usize,
    players: u32,
    /// The fullest hosts.
    hosts: Vec<GameSpyHost<'a>>,
}

#[derive(Serialize, ToSchema)]
struct GameSpyHost<'a> {
    name: &'a str,
    map: &'a str,
    players: u32,
    /// This is 0 if the host does not say.
    max_players: u32,
    player_names: &'a [String],
    has_password: bool,
}

impl<'a> GameSpyGame<'a> {
    fn new(hosted: &'a Hosted) -> Self {
        let host = |host: &'a Summary| GameSpyHost {
            name: &host.name,
            map: &host.map,
            players: host.players,
            max_players: host.max_players,
            player_names: &host.player_names,
            has_password: host.has_password,
        };
        Self {
            title: &hosted.game.title,
            host_count: hosted.host_count,
            players: hosted.players,
            hosts: hosted.fullest.iter().map(host).collect(),
        }
    }
}

/// Read what the front page shows
///
/// The answer is up to a second old. Pages of any other site may ask for it.
#[utoipa::path(get, path = "/api/status", tag = "status", responses((status = 200, description = "The games, results and leaderboards", body = Status), (status = "default", description = "Refused", body = Problem)))]
async fn status(State(pages): State<Arc<Pages>>, visitor: Visitor) -> Result<Response> {
    let snapshot = pages.snapshot().await;
    let page = FrontPage::new(&pages, &snapshot, &visitor).await?;
    let game = |game| GameStatus::new(game, page.ipv4, &page.websocket);
    let status = Status {
        name: page.title(),
        contact: page.community.contact.as_deref(),
        privacy_notice: page.community.privacy_paragraphs(),
        games: snapshot.games.iter().map(game).collect(),
        results: &snapshot.results,
        gamespy: snapshot.hosted.iter().map(GameSpyGame::new).collect(),
        leaderboards: &snapshot.leaderboards,
    };
    Ok(Json(status).into_response())
}
