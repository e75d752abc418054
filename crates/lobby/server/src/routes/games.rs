//! Hosting and joining.

use axum::Json;
use lobby_core::api::{Done, GameId, GameReport, Games, HostedGame, Introduction, JoinGame};

use super::extract::{Body, Caller, Path};
use super::{DONE, Reply};
use crate::new_key;
use crate::relay::Owner;

/// The games of the caller's lobby.
#[utoipa::path(get, path = "/v1/lobby/games", responses((status = OK, body = Games)))]
pub(super) async fn list_games(caller: Caller) -> Reply<Games> {
    Ok(Json(Games { games: caller.hub().games_for(caller.id)? }))
}

/// Lists or updates the caller's game. Repeat it every 15 s; after 45 s the game is unlisted.
#[utoipa::path(post, path = "/v1/games", request_body = GameReport, responses((status = OK, body = HostedGame)))]
pub(super) async fn report_game(
    caller: Caller,
    Body(report): Body<GameReport>,
) -> Reply<HostedGame> {
    caller.charge()?;
    Ok(Json(HostedGame { id: caller.hub().report_game(caller.id, report, caller.now())? }))
}

/// Unlists the caller's game.
#[utoipa::path(delete, path = "/v1/games", responses((status = OK, body = Done)))]
pub(super) async fn stop_hosting(caller: Caller) -> Reply<Done> {
    caller.hub().stop_hosting(caller.id);
    DONE
}

/// Introduces the caller and the host, who gets a `nat_request`.
#[utoipa::path(post, path = "/v1/games/{id}/join", params(("id" = u32, Path)), request_body = JoinGame, responses((status = OK, body = Introduction)))]
pub(super) async fn join_game(
    caller: Caller,
    Path(game): Path<GameId>,
    Body(request): Body<JoinGame>,
) -> Reply<Introduction> {
    let meeting = caller.hub().plan_join(caller.id, game, &request, caller.now())?;
    let (nonce, owner) = (new_key(), Owner { token: caller.token, crowd: meeting.crowd });
    let relay_port = caller.service.relays.open(owner, nonce, meeting.seen_at.clone());
    Ok(Json(caller.hub().introduce(&meeting, nonce, relay_port)?))
}
