//! Hosting and joining.

use axum::Json;
use lobby_core::api::{Done, GameId, GameReport, Games, HostedGame, Introduction, JoinGame};

use super::extract::{Body, Caller, Path};
use super::{DONE, Reply};
use crate::orders::{Introduce, PlanJoin, ReportGame, StopHosting};
use crate::relay::Owner;
use crate::{bracketed, new_key};

/// The games of the caller's lobby.
#[utoipa::path(get, path = "/v1/lobby/games", responses((status = OK, body = Games)))]
pub(super) async fn list_games(caller: Caller) -> Reply<Games> {
    Ok(Json(Games { games: caller.fresh_hub().await?.games_for(caller.id)? }))
}

/// Lists or updates the caller's game. Repeat it every 15 s; after 45 s the game is unlisted.
#[utoipa::path(post, path = "/v1/games", request_body = GameReport, responses((status = OK, body = HostedGame)))]
pub(super) async fn report_game(
    caller: Caller,
    Body(report): Body<GameReport>,
) -> Reply<HostedGame> {
    Ok(Json(HostedGame { id: caller.order(ReportGame { host: caller.id, report }).await? }))
}

/// Unlists the caller's game.
#[utoipa::path(delete, path = "/v1/games", responses((status = OK, body = Done)))]
pub(super) async fn stop_hosting(caller: Caller) -> Reply<Done> {
    caller.order(StopHosting { host: caller.id }).await?;
    DONE
}

/// Introduces the caller and the host, who gets a `nat_request`.
#[utoipa::path(post, path = "/v1/games/{id}/join", params(("id" = u32, Path)), request_body = JoinGame, responses((status = OK, body = Introduction)))]
pub(super) async fn join_game(
    caller: Caller,
    Path(game): Path<GameId>,
    Body(request): Body<JoinGame>,
) -> Reply<Introduction> {
    let mut meeting = caller.order(PlanJoin { player: caller.id, game, request }).await?;
    meeting.relay_host = caller.service.nat_port.host.as_deref().map(bracketed);
    let (nonce, owner) = (new_key(), Owner { token: caller.token, crowd: meeting.crowd });
    let relay_port = caller.service.relays.open(owner, nonce, meeting.seen_at.clone());
    Ok(Json(caller.order_unpaid(Introduce { meeting, nonce, relay_port }).await?))
}
