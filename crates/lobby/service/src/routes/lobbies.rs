//! Lobbies and chat.

use axum::Json;
use lobby_core::api::{Chat, Done, JoinLobby, Lobbies, Players};

use super::extract::{Body, Caller};
use super::{DONE, Reply};
use crate::orders::{self, EnterLobby, LeaveLobby};

/// The title's lobbies, by rising id.
#[utoipa::path(get, path = "/v1/lobbies", responses((status = OK, body = Lobbies)))]
pub(super) async fn list_lobbies(caller: Caller) -> Reply<Lobbies> {
    Ok(Json(Lobbies { lobbies: caller.fresh_hub().await?.lobbies() }))
}

/// Enters a lobby, leaving any other.
#[utoipa::path(post, path = "/v1/lobby/join", request_body = JoinLobby, responses((status = OK, body = Players)))]
pub(super) async fn join_lobby(caller: Caller, Body(join): Body<JoinLobby>) -> Reply<Players> {
    let rating = {
        let hub = caller.fresh_hub().await?;
        hub.book.rating(hub.profile_of(caller.id)?)
    };
    let players = caller.order(EnterLobby { player: caller.id, lobby: join.lobby, rating }).await?;
    Ok(Json(Players { players }))
}

/// Leaves the lobby. A hosted game stays listed there.
#[utoipa::path(post, path = "/v1/lobby/leave", responses((status = OK, body = Done)))]
pub(super) async fn leave_lobby(caller: Caller) -> Reply<Done> {
    caller.order(LeaveLobby { player: caller.id }).await?;
    DONE
}

/// Says a line to the lobby, the sender included.
#[utoipa::path(post, path = "/v1/lobby/chat", request_body = Chat, responses((status = OK, body = Done)))]
pub(super) async fn chat(caller: Caller, Body(chat): Body<Chat>) -> Reply<Done> {
    let (service, realm) = (&caller.service, caller.realm());
    if realm.replica.is_some() {
        service.limits.check_order(caller.token, service.uptime())?;
    }
    // The title sets the pace of chat, so only a refused line counts against the node's limit.
    let said = caller.order_unpaid(orders::Chat { player: caller.id, text: chat.text }).await;
    said.inspect_err(|_| _ = service.spend_order(realm, caller.token))?;
    DONE
}
