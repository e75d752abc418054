//! The lobby service: who is there, what they say, and the message of the day.

pub(super) mod matches;
pub(super) mod mutes;
pub(super) mod players;
pub(super) mod profiles;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use lobby_core::api::{Game, Lobby};
use lobby_core::hub::{Author, Player};
use lobby_service::Service;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result};

use crate::app::{App, AppState};
use crate::caller::{Moderator, Owner, Viewer};
use crate::extract::{Body, Path, Query, Search};

const MOST_PLAYERS_SHOWN: usize = 200;
const MOST_ROOMS_SHOWN: usize = 200;

fn service(app: &App) -> Result<&Arc<Service>> {
    app.lobby.as_ref().ok_or_else(|| Problem::not_found("this server has no lobby service"))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Titles {
    titles: Vec<TitleSummary>,
}

#[derive(Serialize, ToSchema)]
struct TitleSummary {
    id: String,
    name: String,
    players: usize,
    games: usize,
}

/// List the lobby service's titles
#[utoipa::path(get, path = "/titles", tag = "viewer", responses((status = 200, description = "The titles", body = Titles)))]
pub(super) async fn titles(_: Viewer, State(app): AppState) -> Result<Json<Titles>> {
    let titles = service(&app)?.titles().iter().map(|served| {
        let (title, counts) = (&served.rules, served.hub().counts());
        TitleSummary {
            id: title.id.clone(),
            name: title.name.clone(),
            players: counts.players,
            games: counts.games,
        }
    });
    Ok(Json(Titles { titles: titles.collect() }))
}

#[derive(Serialize, ToSchema)]
pub(super) struct TitleNow {
    motd: String,
    lobbies: Vec<LobbyNow>,
    /// The 200 fullest of the rooms that unpatched games have opened and that match the search.
    rooms: Vec<RoomNow>,
    /// How many rooms match it.
    total_rooms: usize,
    /// The newest 200 that match the search.
    players: Vec<LobbyPlayer>,
    /// How many players match it.
    total_players: usize,
    /// The last 200 lines of all lobbies, oldest first.
    chat: Vec<LobbyLine>,
}

#[derive(Serialize, ToSchema)]
struct LobbyNow {
    #[serde(flatten)]
    lobby: Lobby,
    #[schema(value_type = Vec<Object>)]
    hosted: Vec<Game>,
}

#[derive(Serialize, ToSchema)]
struct RoomNow {
    /// A moderator speaks there by this id, as in a lobby.
    id: u32,
    /// A staging room's own name holds its host's address, so it has a number here.
    name: String,
    topic: String,
    players: usize,
}

#[derive(Serialize, ToSchema)]
struct LobbyPlayer {
    id: u32,
    name: String,
    profile_id: Option<u32>,
    rating: u32,
    lobby: Option<u32>,
    /// Whether they came by GameSpy's protocols.
    is_unpatched: bool,
    is_hosting: bool,
    is_muted: bool,
    /// For moderators only.
    #[schema(value_type = Option<String>)]
    address: Option<IpAddr>,
}

#[derive(Serialize, ToSchema)]
struct LobbyLine {
    /// It stays the same from one answer to the next, and no other line has it.
    id: String,
    at: i64,
    lobby: u32,
    /// The name of that place, if it is a room and not one of the title's lobbies.
    room: Option<String>,
    /// 0 for a moderator.
    player_id: u32,
    /// A guest has none.
    profile_id: Option<u32>,
    name: String,
    text: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Named {
    /// Part of a player's name, or of a room's name or topic.
    #[serde(default)]
    name: String,
}

/// Show a title's lobbies, games, players and chat
#[utoipa::path(get, path = "/titles/{id}", tag = "viewer", params(("id" = String, Path), Named), responses((status = 200, description = "The title", body = TitleNow)))]
pub(super) async fn show(
    caller: Viewer,
    State(app): AppState,
    Path(title): Path<String>,
    Query(Named { name }): Query<Named>,
) -> Result<Json<TitleNow>> {
    let served = service(&app)?.title(&title)?;
    served.freshen().await;
    let (now, hub) = (served.now(), served.hub());
    let has_it = Search { search: name }.matcher()?;
    let mut found: Vec<_> = hub.people().filter(|(_, it)| has_it(&it.name)).collect();
    found.sort_unstable_by_key(|&(id, _)| std::cmp::Reverse(id));
    let describe = |(id, player): (u32, &Player)| LobbyPlayer {
        id,
        name: player.name.to_owned(),
        profile_id: player.profile,
        rating: hub.ratings.rating(player.profile),
        lobby: player.lobby(),
        is_unpatched: player.guise.is_some(),
        is_hosting: player.hosting.is_some(),
        is_muted: player.muted_until > now,
        address: caller.may_see(Some(player.address)),
    };
    let ago = |at: Duration| now.saturating_sub(at).as_secs().cast_signed();
    let mut said_at_once = HashMap::<_, u32>::new();
    let chat = hub.recent_chat().cloned().map(|line| LobbyLine {
        id: format!(
            "{}-{}",
            line.at.as_nanos(),
            said_at_once.entry(line.at).and_modify(|count| *count += 1).or_default()
        ),
        profile_id: match hub.identify(line.player) {
            Some((_, Author::Profile(profile))) => Some(profile),
            _ => None,
        },
        at: bv2_control::now() - ago(line.at),
        lobby: line.lobby,
        room: line.room,
        player_id: line.player,
        name: line.name,
        text: line.text,
    });
    let lobbies = hub
        .lobbies()
        .into_iter()
        .map(|lobby| Ok(LobbyNow { hosted: hub.games_in(lobby.id)?, lobby }));
    let mut rooms: Vec<_> = hub.rooms().filter(|it| it.is_room()).collect();
    rooms.retain(|it| has_it(&it.rules.name) || has_it(&it.room.topic));
    let total_rooms = rooms.len();
    rooms.sort_by_key(|it| std::cmp::Reverse(it.members.len()));
    let rooms = rooms.into_iter().take(MOST_ROOMS_SHOWN).map(|it| RoomNow {
        id: it.rules.id,
        name: it.rules.name.clone(),
        topic: it.room.topic.clone(),
        players: it.members.len(),
    });
    Ok(Json(TitleNow {
        rooms: rooms.collect(),
        total_rooms,
        total_players: found.len(),
        motd: hub.motd.clone(),
        lobbies: lobbies.collect::<Result<_>>()?,
        players: found.into_iter().take(MOST_PLAYERS_SHOWN).map(describe).collect(),
        chat: chat.collect(),
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Motd {
    /// An empty text clears the message.
    text: String,
}

/// Set a title's message of the day
#[utoipa::path(put, path = "/titles/{id}/motd", tag = "owner", params(("id" = String, Path)), request_body = Motd, responses((status = 204, description = "Set")))]
pub(super) async fn set_motd(
    caller: Owner,
    State(app): AppState,
    Path(title): Path<String>,
    Body(Motd { text }): Body<Motd>,
) -> Result<StatusCode> {
    service(&app)?.title(&title)?.set_motd(text.trim()).await?;
    let action = if text.trim().is_empty() {
        "cleared the message of the day"
    } else {
        "set the message of the day"
    };
    caller.audit(Deed::new(action, title).because(text.trim())).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LobbyAnnouncement {
    lobby: u32,
    text: String,
}

/// Say a line in a lobby, as the moderator
#[utoipa::path(post, path = "/titles/{id}/chat", tag = "moderator", params(("id" = String, Path)), request_body = LobbyAnnouncement, responses((status = 204, description = "Said")))]
pub(super) async fn say(
    caller: Moderator,
    State(app): AppState,
    Path(title): Path<String>,
    Body(LobbyAnnouncement { lobby, text }): Body<LobbyAnnouncement>,
) -> Result<StatusCode> {
    let served = service(&app)?.title(&title)?;
    served.say(lobby, &text).await?;
    let place =
        served.hub().rooms().find(|it| it.rules.id == lobby).map(|it| it.rules.name.clone());
    let place = format!("{title}: {}", place.unwrap_or_else(|| lobby.to_string()));
    caller.audit(Deed::new("spoke in a lobby", place).because(&text)).await?;
    Ok(StatusCode::NO_CONTENT)
}
