//! GameSpy's services: who hosts, who negotiates, and which games are asked for in vain.

use axum::Json;
use axum::extract::State;
use lobby_gamespy::games::Game;
use lobby_gamespy::listing::Listing;
use lobby_gamespy::master::Attempt;
use lobby_gamespy::{GameSpy, HostedGame};
use serde::Serialize;
use utoipa::ToSchema;
use web_site::Result;

use crate::app::AppState;
use crate::caller::{Caller, Viewer};
use crate::extract::{Query, Search};

const MOST_HOSTS_SHOWN: usize = 200;

#[derive(Default, Serialize, ToSchema)]
pub(super) struct GameSpyNow {
    /// Whether the server runs with `--gamespy`.
    enabled: bool,
    /// How many games it knows.
    known_games: usize,
    /// How many hosts are listed, on all nodes.
    total_hosts: usize,
    /// Up to 200 that match the search, the busiest game's first.
    hosts: Vec<GameSpyHost>,
    /// Those that are going on, and then the last 200.
    negotiations: Vec<Negotiation>,
    /// The last 200 unknown games, product ids and web addresses, the latest first.
    unknown_games: Vec<UnknownGame>,
}

#[derive(Serialize, ToSchema)]
struct GameSpyHost {
    game: String,
    title: String,
    name: String,
    map: String,
    mode: String,
    players: u32,
    max_players: u32,
    /// Its address and query port. Viewers do not see it.
    address: Option<String>,
    /// Whether players reach it without negotiating.
    reachable: bool,
}

#[derive(Serialize, ToSchema)]
struct Negotiation {
    began_at: i64,
    /// Early games give no name.
    game: String,
    /// Viewers see neither address, and a side that never came has none.
    joiner: Option<String>,
    host: Option<String>,
    /// `direct`, `lan` or `relay`, once the sides have been told.
    route: Option<&'static str>,
    /// `pending`, `connected`, `failed`, `no_partner` or `unreported`.
    outcome: &'static str,
}

#[derive(Serialize, ToSchema)]
struct UnknownGame {
    name: String,
    count: u64,
    asked_at: i64,
}

/// GameSpy's hosts and negotiations, and the games that were asked for in vain
///
/// A search looks at a host's name and address, and at its game's name and title.
#[utoipa::path(get, path = "/gamespy", tag = "viewer", params(Search), responses((status = 200, description = "How it stands", body = GameSpyNow)))]
pub(super) async fn show(
    caller: Viewer,
    State(app): AppState,
    Query(search): Query<Search>,
) -> Result<Json<GameSpyNow>> {
    let Some(gamespy) = app.gamespy.as_deref() else { return Ok(Json(GameSpyNow::default())) };
    let (games, has_it) = (gamespy.hosted_games(), search.matcher()?);
    let hosts = games.iter().flat_map(|it| {
        matching(it, &has_it, &caller).map(|host| describe_host(it.game, host, &caller))
    });
    let unknown_games = gamespy.unknown_names().into_iter().map(|it| UnknownGame {
        asked_at: gamespy.unix_time(it.asked_at),
        name: it.name,
        count: it.count,
    });
    Ok(Json(GameSpyNow {
        enabled: true,
        known_games: gamespy.games().iter().len(),
        total_hosts: games.iter().map(|it| it.hosts.len()).sum(),
        hosts: hosts.take(MOST_HOSTS_SHOWN).collect(),
        negotiations: gamespy
            .attempts()
            .into_iter()
            .map(|it| describe_attempt(it, gamespy, &caller))
            .collect(),
        unknown_games: unknown_games.collect(),
    }))
}

/// A viewer's search does not look at addresses, or it would give them away.
fn matching<'a>(
    hosted: &'a HostedGame<'_>,
    has_it: &'a impl Fn(&str) -> bool,
    caller: &'a Caller,
) -> impl Iterator<Item = &'a Listing> {
    let is_game = has_it(&hosted.game.name) || has_it(&hosted.game.title);
    hosted.hosts.iter().map(|host| &**host).filter(move |host| {
        is_game
            || has_it(&host.name())
            || caller.may_see(Some(host.address)).is_some_and(|it| has_it(&it.to_string()))
    })
}

fn describe_host(game: &Game, host: &Listing, caller: &Caller) -> GameSpyHost {
    let summary = host.summary();
    GameSpyHost {
        game: game.name.clone(),
        title: game.title.clone(),
        name: summary.name,
        map: summary.map,
        mode: summary.mode,
        players: summary.players,
        max_players: summary.max_players,
        address: caller.may_see(Some(host.address.to_string())),
        reachable: host.is_reachable,
    }
}

fn describe_attempt(attempt: Attempt, gamespy: &GameSpy, caller: &Caller) -> Negotiation {
    let [joiner, host] = attempt.players.map(|side| caller.may_see(side.map(|ip| ip.to_string())));
    Negotiation {
        began_at: gamespy.unix_time(attempt.began_at),
        game: attempt.game,
        joiner,
        host,
        route: attempt.route.map(Into::into),
        outcome: attempt.outcome.into(),
    }
}
