//! Lobbies and chat.

use axum::Json;
use lobby_core::api::{Chat, Done, JoinLobby, Lobbies, Players};

use super::extract::{Body, Caller};
use super::{DONE, Reply};

/// The title's lobbies, by rising id.
#[utoipa::path(get, path = "/v1/lobbies", responses((status = OK, body = Lobbies)))]
pub(super) async fn list_lobbies(caller: Caller) -> Reply<Lobbies> {
    Ok(Json(Lobbies { lobbies: caller.hub().lobbies() }))
}

/// Enters a lobby, leaving any other.
#[utoipa::path(post, path = "/v1/lobby/join", request_body = JoinLobby, responses((status = OK, body = Players)))]
pub(super) async fn join_lobby(caller: Caller, Body(join): Body<JoinLobby>) -> Reply<Players> {
    caller.charge()?;
    Ok(Json(Players { players: caller.hub().join_lobby(caller.id, join.lobby)? }))
}

/// Leaves the lobby. A hosted game stays listed there.
#[utoipa::path(post, path = "/v1/lobby/leave", responses((status = OK, body = Done)))]
pub(super) async fn leave_lobby(caller: Caller) -> Reply<Done> {
    caller.hub().leave_lobby(caller.id);
    DONE
}

/// Says a line to the lobby, the sender included.
#[utoipa::path(post, path = "/v1/lobby/chat", request_body = Chat, responses((status = OK, body = Done)))]
pub(super) async fn chat(caller: Caller, Body(chat): Body<Chat>) -> Reply<Done> {
    caller.hub().chat(caller.id, &chat.text, caller.now())?;
    DONE
}
