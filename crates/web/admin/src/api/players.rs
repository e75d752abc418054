//! Moderating a game in progress.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::team_key;
use bv2_game::command::Target;
use bv2_game::{Command, CommandError, PlayerView};
use bv2_wire::{NetId, Team};
use serde::{Deserialize, Serialize};
use store::Role;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::bans::{check_reason, terms};
use crate::app::AppState;
use crate::caller::{Moderator, Viewer, shown_to};
use crate::extract::{Body, Path, game_text};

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

/// Kick, ban, mute, move or message a player
#[utoipa::path(post, path = "/sessions/{id}/players/{player}", tag = "moderator", params(("id" = String, Path), ("player" = i32, Path)), request_body = Action, responses((status = 204, description = "Done")))]
pub(super) async fn act(
    caller: Moderator,
    State(app): AppState,
    Path((id, player)): Path<(String, NetId)>,
    Body(action): Body<Action>,
) -> Result<StatusCode> {
    let (session, target) = (app.control.session(&id)?, Target::Connections(vec![player]));
    session.handle()?;
    let found = app.control.players(&id, target.clone()).await.ok().and_then(|mut it| it.pop());
    let has_left = || Problem::not_found("that player has left");
    let found = found.ok_or_else(has_left)?;
    let (done, more, command) = match action {
        Action::Kick { reason } => {
            let reason = check_reason(reason)?;
            ("kicked a player", reason.clone(), Command::Dismiss { target, banned: false, reason })
        }
        Action::Ban { seconds, reason } => {
            let terms = terms(seconds, reason)?;
            let address = found.address.map(|address| address.to_string()).unwrap_or_default();
            (
                "banned a player",
                format!("{address} {}", terms.reason),
                Command::Ban { target, terms },
            )
        }
        Action::Mute => ("muted a player", String::new(), Command::Mute { target, muted: true }),
        Action::Unmute => {
            ("unmuted a player", String::new(), Command::Mute { target, muted: false })
        }
        Action::Move { team } => {
            ("moved a player", format!("to {}", team_key(team)), Command::Move { target, team })
        }
        Action::Message { text } => {
            let text = game_text("a message", &text, CHAT_CHARACTERS)?;
            ("messaged a player", text.to_string(), Command::Say { to: target, text })
        }
    };
    match app.control.execute(&caller.name, &id, command).await {
        Err(bv2_control::Error::Command(CommandError::NoSuchPlayer)) => return Err(has_left()),
        answer => answer?,
    };
    caller
        .audit(done, format!("{}: {}, {more}", session.id, found.name).trim_end_matches([',', ' ']))
        .await?;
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
    let detail = format!("{id}: {text}");
    app.control.execute(&caller.name, &id, Command::Say { to: Target::Everyone, text }).await?;
    caller.audit("spoke in chat", detail).await?;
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
    caller
        .audit(
            "changed the map",
            format!("{id}: {}", change.map.as_deref().unwrap_or("next in rotation")),
        )
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
