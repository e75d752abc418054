//! Moderating a game in progress.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::{Deed, team_key};
use bv2_game::command::Target;
use bv2_game::{Command, CommandError, PlayerView};
use bv2_wire::{NetId, Team};
use serde::{Deserialize, Serialize};
use store::Role;
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result};

use super::bans::{check_reason, terms};
use crate::app::AppState;
use crate::caller::{Moderator, Viewer, shown_to};
use crate::extract::{Body, Path, Query, game_text};

/// This much fits in a chat message behind the server's prefix.
const CHAT_CHARACTERS: std::ops::RangeInclusive<usize> = 1..=118;

#[derive(Serialize, ToSchema)]
pub(super) struct Player {
    /// The connection's number, which never passes to anybody else.
    id: i32,
    slot: usize,
    name: String,
    /// `blue`, `red` or `spectator`.
    team: &'static str,
    is_bot: bool,
    is_muted: bool,
    score: i16,
    kills: i16,
    deaths: i16,
    ping_ms: u32,
    /// Viewers see neither the address nor the MAC.
    address: Option<String>,
    mac: Option<String>,
    /// The player's babo, while it is alive.
    body: Option<Babo>,
}

/// Positions are in cells from the map's bottom left corner.
#[derive(Serialize, ToSchema)]
struct Babo {
    life: f32,
    at: [f32; 2],
    aim: [f32; 2],
}

/// Rounds a position to a hundredth of a cell, as the wire does.
pub(super) fn point(point: glam::Vec3) -> [f32; 2] {
    [point.x, point.y].map(|axis| (axis * 100.0).round() / 100.0)
}

impl Player {
    pub fn new(player: &PlayerView, reader: Role) -> Self {
        Self {
            id: player.net_id,
            slot: player.slot.index(),
            name: player.name.to_string(),
            team: team_key(player.team),
            is_bot: player.is_bot,
            is_muted: player.is_muted,
            score: player.tally.score,
            kills: player.tally.kills,
            deaths: player.tally.deaths,
            ping_ms: player.ping_ms,
            address: shown_to(reader, player.address).map(|address| address.to_string()),
            mac: shown_to(reader, player.mac).map(|mac| mac.to_string()),
            body: player.alive.map(|(life, pose)| Babo {
                life,
                at: point(pose.position),
                aim: point(pose.aim),
            }),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Players {
    players: Vec<Player>,
}

/// List a session's players, best first
#[utoipa::path(get, path = "/sessions/{id}/players", tag = "viewer", params(("id" = String, Path)), responses((status = 200, description = "The scoreboard", body = Players)))]
pub(super) async fn list(
    caller: Viewer,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<Players>> {
    let board =
        app.control.session(&id)?.handle()?.with(|arena| arena.session().scoreboard()).await;
    let players = board
        .iter()
        .flat_map(|board| &board.players)
        .map(|player| Player::new(player, caller.role));
    Ok(Json(Players { players: players.collect() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(super) enum Action {
    Kick {
        /// The player is told the reason.
        reason: Option<String>,
    },
    /// Bans the player's address, for `seconds` or for ever, even if they have just left.
    Ban {
        seconds: Option<u32>,
        reason: Option<String>,
    },
    Mute,
    Unmute,
    Move {
        /// `blue`, `red` or `spectator`.
        #[schema(value_type = String)]
        team: Team,
    },
    Message {
        text: String,
    },
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Meant {
    /// When the player joined, as a line of theirs says. With it, nothing is done to somebody else
    /// who has been given the same id after a restart.
    joined_ms: Option<u64>,
}

/// Kick, ban, mute, move or message a player
#[utoipa::path(post, path = "/sessions/{id}/players/{player}", tag = "moderator", params(("id" = String, Path), ("player" = i32, Path), Meant), request_body = Action, responses((status = 204, description = "Done")))]
pub(super) async fn act(
    caller: Moderator,
    State(app): AppState,
    Path((id, player)): Path<(String, NetId)>,
    Query(meant): Query<Meant>,
    Body(action): Body<Action>,
) -> Result<StatusCode> {
    let (session, target) = (app.control.session(&id)?, Target::Connections(vec![player]));
    session.handle()?;
    let found = app.control.players(&id, target.clone()).await.ok().and_then(|mut it| it.pop());
    let has_left = || Problem::not_found("that player has left");
    let found = found.ok_or_else(has_left)?;
    if meant.joined_ms.is_some()
        && meant.joined_ms != session.feed.author(player).map(|it| it.joined_ms)
    {
        return Err(has_left());
    }
    let deed = |action| Deed::in_session(action, &session.id, &found.name);
    let (deed, command) = match action {
        Action::Kick { reason } => {
            let reason = check_reason(reason)?;
            (
                Some(deed("kicked a player").because(&reason)),
                Command::Dismiss { target, banned: false, reason },
            )
        }
        // A ban makes its own entry.
        Action::Ban { seconds, reason } => {
            (None, Command::Ban { target, terms: terms(seconds, reason)? })
        }
        Action::Mute => {
            let whom = format!("{} until the session restarts", found.name);
            (
                Some(Deed::in_session("muted a player", &session.id, whom)),
                Command::Mute { target, muted: true },
            )
        }
        Action::Unmute => (Some(deed("unmuted a player")), Command::Mute { target, muted: false }),
        Action::Move { team } => {
            let whom = format!("{} to {}", found.name, team_key(team));
            (
                Some(Deed::in_session("moved a player", &session.id, whom)),
                Command::Move { target, team },
            )
        }
        Action::Message { text } => {
            let text = game_text("a message", &text, CHAT_CHARACTERS)?;
            (
                Some(deed("messaged a player").because(&text.to_string())),
                Command::Say { to: target, text },
            )
        }
    };
    match app.control.execute(&caller.name, &id, command).await {
        Err(bv2_control::Error::Command(CommandError::NoSuchPlayer)) => return Err(has_left()),
        answer => answer?,
    };
    match deed {
        Some(deed) => caller.audit(deed).await?,
        None => app.control.stored().await?,
    }
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Announcement {
    text: String,
}

/// Say something to everybody in a session
#[utoipa::path(post, path = "/sessions/{id}/chat", tag = "moderator", params(("id" = String, Path)), request_body = Announcement, responses((status = 204, description = "Said")))]
pub(super) async fn say(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
    Body(said): Body<Announcement>,
) -> Result<StatusCode> {
    let text = game_text("a message", &said.text, CHAT_CHARACTERS)?;
    let deed = Deed::in_session("spoke in chat", &app.control.session(&id)?.id, &text);
    app.control.execute(&caller.name, &id, Command::Say { to: Target::Everyone, text }).await?;
    caller.audit(deed).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MapChange {
    /// The map to play. Without one, the rotation chooses.
    map: Option<String>,
}

/// End the game, and change the map ten seconds later
#[utoipa::path(post, path = "/sessions/{id}/map", tag = "moderator", params(("id" = String, Path)), request_body = MapChange, responses((status = 204, description = "Announced")))]
pub(super) async fn change_map(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
    Body(change): Body<MapChange>,
) -> Result<StatusCode> {
    let map = change.map.as_deref().map(str::parse).transpose().map_err(Problem::invalid)?;
    app.control.execute(&caller.name, &id, Command::ChangeMap(map)).await?;
    let map = change.map.as_deref().unwrap_or("next in rotation");
    caller.audit(Deed::in_session("changed the map", &app.control.session(&id)?.id, map)).await?;
    Ok(StatusCode::NO_CONTENT)
}
