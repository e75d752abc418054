//! The routes of `/v1`. Each reads its request, makes its call of the service, and writes the answer.
//! Their comments are their OpenAPI descriptions.

use std::sync::Arc;

use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use edge::Client;
use lobby_core::Kind;
use lobby_core::api::*;
use lobby_core::nat::Key;
use lobby_service::{Export, FollowerChange, Service};

use crate::error::Result;
use crate::extract::{Body, Caller, Path, peer};

const MAX_HOST_BYTES: usize = 253;

type Reply<T> = Result<Json<T>>;

fn done(outcome: lobby_service::Result<()>) -> Reply<Done> {
    Ok(Json(outcome.map(|()| Done {})?))
}

/// Makes a profile, which serves every title.
#[utoipa::path(post, path = "/v1/profiles", security(()), request_body = Credentials, responses((status = OK, body = NewProfile)))]
pub async fn create_profile(
    service: State<Arc<Service>>,
    Extension(client): Extension<Client>,
    Body(credentials): Body<Credentials>,
) -> Reply<NewProfile> {
    Ok(Json(NewProfile { profile_id: service.create_profile(peer(client), credentials).await? }))
}

/// Returns what is stored about the caller's profile.
#[utoipa::path(get, path = "/v1/profile", responses((status = OK, body = Export)))]
pub async fn export_profile(Caller(me): Caller) -> Reply<Export> {
    Ok(Json(me.export().await?))
}

/// Changes the password, and ends the profile's sessions in other titles.
#[utoipa::path(put, path = "/v1/profile/password", request_body = PasswordChange, responses((status = OK, body = PasswordChanged)))]
pub async fn change_password(
    Caller(me): Caller,
    Extension(client): Extension<Client>,
    Body(change): Body<PasswordChange>,
) -> Reply<PasswordChanged> {
    Ok(Json(PasswordChanged { device_key: Some(me.change_password(peer(client), change).await?) }))
}

/// Deletes the profile with its names, homies, followers, blocks and scores, and ends its sessions.
#[utoipa::path(post, path = "/v1/profile/delete", request_body = Password, responses((status = OK, body = Done)))]
pub async fn delete_profile(
    Caller(me): Caller,
    Extension(client): Extension<Client>,
    Body(Password { password }): Body<Password>,
) -> Reply<Done> {
    done(me.delete_profile(peer(client), password).await)
}

/// Starts a session. A profile's earlier session in the same title ends.
#[utoipa::path(post, path = "/v1/sessions", security(()), request_body = SignInRequest, responses((status = OK, body = SignedIn)))]
pub async fn sign_in(
    service: State<Arc<Service>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    Body(request): Body<SignInRequest>,
) -> Reply<SignedIn> {
    let authority =
        headers.get(header::HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
    let host = authority.as_ref().map(|it| it.host().trim_matches(['[', ']']));
    let host = host.filter(|host| (1..=MAX_HOST_BYTES).contains(&host.len()));
    let reached_as = host.map_or_else(|| client.reached.to_string(), str::to_owned);
    Ok(Json(service.sign_in(peer(client), &reached_as, request).await?.1))
}

/// Ends the session, and unlists its game.
#[utoipa::path(delete, path = "/v1/sessions", responses((status = OK, body = Done)))]
pub async fn sign_out(Caller(me): Caller) -> Reply<Done> {
    done(me.sign_out().await)
}

/// Lists the title's lobbies, by rising id.
#[utoipa::path(get, path = "/v1/lobbies", responses((status = OK, body = Lobbies)))]
pub async fn list_lobbies(Caller(me): Caller) -> Reply<Lobbies> {
    Ok(Json(Lobbies { lobbies: me.lobbies().await? }))
}

/// Enters a lobby, leaving any other.
#[utoipa::path(post, path = "/v1/lobby/join", request_body = JoinLobby, responses((status = OK, body = Players)))]
pub async fn join_lobby(Caller(me): Caller, Body(join): Body<JoinLobby>) -> Reply<Players> {
    Ok(Json(Players { players: me.enter_lobby(join.lobby).await? }))
}

/// Leaves the lobby. A hosted game stays listed there.
#[utoipa::path(post, path = "/v1/lobby/leave", responses((status = OK, body = Done)))]
pub async fn leave_lobby(Caller(me): Caller) -> Reply<Done> {
    done(me.leave_lobby().await)
}

/// Says a line to the lobby, the sender included.
#[utoipa::path(post, path = "/v1/lobby/chat", request_body = Chat, responses((status = OK, body = Done)))]
pub async fn chat(Caller(me): Caller, Body(chat): Body<Chat>) -> Reply<Done> {
    done(me.chat(chat.text).await)
}

/// Lists the games of the caller's lobby.
#[utoipa::path(get, path = "/v1/lobby/games", responses((status = OK, body = Games)))]
pub async fn list_games(Caller(me): Caller) -> Reply<Games> {
    Ok(Json(Games { games: me.games().await? }))
}

/// Lists or updates the caller's game. Repeat it every 15 s; after 45 s the game is unlisted.
#[utoipa::path(post, path = "/v1/games", request_body = GameReport, responses((status = OK, body = HostedGame)))]
pub async fn report_game(Caller(me): Caller, Body(report): Body<GameReport>) -> Reply<HostedGame> {
    Ok(Json(HostedGame { id: me.report_game(report).await? }))
}

/// Unlists the caller's game.
#[utoipa::path(delete, path = "/v1/games", responses((status = OK, body = Done)))]
pub async fn stop_hosting(Caller(me): Caller) -> Reply<Done> {
    done(me.stop_hosting().await)
}

/// Introduces the caller and the host, who gets a `nat_request`.
#[utoipa::path(post, path = "/v1/games/{id}/join", params(("id" = u32, Path)), request_body = JoinGame, responses((status = OK, body = Introduction)))]
pub async fn join_game(
    Caller(me): Caller,
    Path(game): Path<GameId>,
    Body(request): Body<JoinGame>,
) -> Reply<Introduction> {
    Ok(Json(me.join_game(game, request).await?))
}

/// Lists the caller's homies, and where each is.
#[utoipa::path(get, path = "/v1/homies", responses((status = OK, body = Homies)))]
pub async fn list_homies(Caller(me): Caller) -> Reply<Homies> {
    Ok(Json(Homies { homies: me.homies().await? }))
}

/// Asks a profile to be the caller's homie.
///
/// They join the list once they accept, or ask for the caller in turn. In a title that does not ask,
/// they join it at once and are told.
#[utoipa::path(put, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub async fn add_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.0.add_homie(homie, "").await?;
    list_homies(caller).await
}

/// Removes a homie, or withdraws the request.
#[utoipa::path(delete, path = "/v1/homies/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Homies)))]
pub async fn remove_homie(caller: Caller, Path(homie): Path<ProfileId>) -> Reply<Homies> {
    caller.0.remove_homie(homie).await?;
    list_homies(caller).await
}

/// Tells the caller's followers which game the caller is in.
#[utoipa::path(put, path = "/v1/presence", request_body = Presence, responses((status = OK, body = Done)))]
pub async fn set_presence(Caller(me): Caller, Body(presence): Body<Presence>) -> Reply<Done> {
    done(me.set_presence(presence).await)
}

/// Lists who follows the caller, who has asked to, whom the caller has asked, and who is blocked.
#[utoipa::path(get, path = "/v1/followers", responses((status = OK, body = Followers)))]
pub async fn list_followers(Caller(me): Caller) -> Reply<Followers> {
    Ok(Json(me.followers().await?))
}

/// Accepts a homie request, so that its sender sees where the caller is.
#[utoipa::path(put, path = "/v1/followers/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub async fn accept_follower(Caller(me): Caller, Path(other): Path<ProfileId>) -> Reply<Followers> {
    Ok(Json(me.change_follower(other, FollowerChange::Accept).await?))
}

/// Declines a homie request, or removes a follower. They may ask again.
#[utoipa::path(delete, path = "/v1/followers/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub async fn remove_follower(Caller(me): Caller, Path(other): Path<ProfileId>) -> Reply<Followers> {
    Ok(Json(me.change_follower(other, FollowerChange::Remove).await?))
}

/// Blocks a profile in every title: neither follows the other, or can ask to.
#[utoipa::path(put, path = "/v1/blocks/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub async fn block(Caller(me): Caller, Path(other): Path<ProfileId>) -> Reply<Followers> {
    Ok(Json(me.change_follower(other, FollowerChange::Block).await?))
}

/// Lifts a block. No following returns with that.
#[utoipa::path(delete, path = "/v1/blocks/{profile_id}", params(("profile_id" = u32, Path)), responses((status = OK, body = Followers)))]
pub async fn unblock(Caller(me): Caller, Path(other): Path<ProfileId>) -> Reply<Followers> {
    Ok(Json(me.change_follower(other, FollowerChange::Unblock).await?))
}

/// Registers a match in the caller's hosted game, which counts as the host's confirmation.
#[utoipa::path(post, path = "/v1/matches", request_body = StartMatch, responses((status = OK, body = Match)))]
pub async fn start_match(Caller(me): Caller, Body(start): Body<StartMatch>) -> Reply<Match> {
    Ok(Json(Match { id: me.start_match(start).await?.to_string() }))
}

/// Confirms that the caller plays in this match.
#[utoipa::path(post, path = "/v1/matches/{id}/confirm", params(("id" = String, Path)), responses((status = OK, body = Done)))]
pub async fn confirm_match(Caller(me): Caller, Path(id): Path<String>) -> Reply<Done> {
    done(me.confirm_match(match_id(&id)?).await)
}

/// Ends the match. A repeated report gets the first one's verdict.
#[utoipa::path(post, path = "/v1/matches/{id}/results", params(("id" = String, Path)), request_body = Results, responses((status = OK, body = Verdict)))]
pub async fn report_results(
    Caller(me): Caller,
    Path(id): Path<String>,
    Body(results): Body<Results>,
) -> Reply<Verdict> {
    Ok(Json(me.report_results(match_id(&id)?, results).await?))
}

/// Returns the caller's rating, rank and bests. A guest's are all 0.
#[utoipa::path(get, path = "/v1/stats", responses((status = OK, body = Stats)))]
pub async fn stats(Caller(me): Caller) -> Reply<Stats> {
    Ok(Json(me.stats().await?))
}

fn match_id(text: &str) -> Result<Key> {
    text.parse()
        .or_else(|_| Kind::NotFound.refuse("no_such_match", "a match's id is 32 hex digits"))
}
