//! A player's own page, and the API behind it, which our client uses too.

mod signed_in;

use std::sync::Arc;

use askama::Template;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use axum::{Json, Router};
use bv2_control::{CODE_SECONDS, Control};
use identity::Limiter;
use lobby_core::api::{Credentials, Password, PasswordChange};
use lobby_service::{Export, Peer, Service};
use serde::{Deserialize, Serialize};
use store::secrets;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use self::signed_in::{SignedIn, login_cookie};
use crate::assets;
use crate::pages::Pages;
use crate::problem::{Problem, Result};
use crate::visitor::Visitor;

const MAX_JSON_BYTES: usize = 64 * 1024;

/// Every change takes JSON, which a page of another site cannot send without asking first.
type Body<T> = Result<Json<T>, JsonRejection>;

struct Accounts {
    pages: Arc<Pages>,
    codes: Limiter<u32>,
    changes: Limiter<u32>,
}

impl Accounts {
    fn control(&self) -> &Control {
        &self.pages.control
    }

    fn lobby(&self) -> Result<&Arc<Service>> {
        let lobby = self.pages.config.lobby.as_ref();
        lobby.ok_or_else(|| Problem::not_found("this server has no profiles"))
    }
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage {
    root: &'static str,
}

fn described_routes() -> OpenApiRouter<Arc<Accounts>> {
    OpenApiRouter::new()
        .routes(routes!(create_profile))
        .routes(routes!(sign_in))
        .routes(routes!(sign_out))
        .routes(routes!(new_code))
        .routes(routes!(me))
        .routes(routes!(delete_profile))
        .routes(routes!(change_name))
        .routes(routes!(change_password))
        .routes(routes!(export))
}

pub(crate) fn router(pages: Arc<Pages>) -> Router {
    let accounts = Accounts {
        pages,
        codes: Limiter::new("codes", 30, 30),
        changes: Limiter::new("changes and exports", 10, 1),
    };
    Router::from(described_routes())
        .layer(DefaultBodyLimit::max(MAX_JSON_BYTES))
        .with_state(Arc::new(accounts))
        .route("/account", get(Html(AccountPage { root: "./" }.to_string())))
        .route("/account/", get(assets::without_slash))
}

pub(crate) fn description() -> utoipa::openapi::OpenApi {
    described_routes().into_openapi()
}

fn peer(Visitor { client, .. }: &Visitor) -> Peer {
    let (address, confidential) = (client.address, client.confidential);
    Peer { address, neighbourhood: edge::neighbourhood(address), confidential }
}

fn ownable(typed: &str) -> Result<String> {
    bv2_game::ownable_name(typed).map_err(|why| Problem::invalid(why).named("bad_name"))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerCredentials {
    /// Up to 254 letters, digits and `. - _ @ +`. Other players never see it.
    login: String,
    /// 1 to 256 bytes.
    password: String,
    /// The name to own, of up to 31 characters. A profile that owns one already keeps that.
    name: Option<String>,
}

impl PlayerCredentials {
    fn name(&self) -> Result<String> {
        let why = "this profile has no name in the games yet; choose one";
        let missing = || Problem::new(StatusCode::CONFLICT, why).named("name_needed");
        ownable(self.name.as_deref().ok_or_else(missing)?)
    }

    fn proof(&self) -> Credentials {
        Credentials { login: self.login.trim().into(), password: self.password.clone() }
    }
}

#[derive(Serialize, ToSchema)]
struct PlayerLogin {
    profile_id: u32,
    name: String,
    /// It goes in `Authorization: Bearer`, and lasts 90 days. A browser has it as a cookie too.
    token: String,
}

async fn welcome(
    accounts: &Accounts,
    visitor: &Visitor,
    profile_id: u32,
    name: String,
) -> Result<impl IntoResponse + use<>> {
    let token = SignedIn::new_token(accounts.control().store(), profile_id).await?;
    Ok(([login_cookie(visitor, &token)], Json(PlayerLogin { profile_id, name, token })))
}

/// Make a profile that owns a name, and sign in with it
#[utoipa::path(post, path = "/api/profiles", tag = "players", request_body = PlayerCredentials, responses((status = 200, description = "Signed in", body = PlayerLogin)))]
async fn create_profile(
    State(accounts): State<Arc<Accounts>>,
    visitor: Visitor,
    body: Body<PlayerCredentials>,
) -> Result<impl IntoResponse> {
    visitor.check_confidential()?;
    let (Json(given), lobby) = (body?, accounts.lobby()?);
    let name = given.name()?;
    let profile = lobby.create_named_profile(peer(&visitor), given.proof(), &name).await?;
    accounts.control().review_players().await;
    welcome(&accounts, &visitor, profile, name).await
}

/// Sign in with a lobby profile
#[utoipa::path(post, path = "/api/sign-in", tag = "players", request_body = PlayerCredentials, responses((status = 200, description = "Signed in", body = PlayerLogin)))]
async fn sign_in(
    State(accounts): State<Arc<Accounts>>,
    visitor: Visitor,
    body: Body<PlayerCredentials>,
) -> Result<impl IntoResponse> {
    visitor.check_confidential()?;
    let (Json(given), lobby) = (body?, accounts.lobby()?);
    let profile = lobby.prove(peer(&visitor), given.proof()).await?;
    if let Some(name) = accounts.control().store().player_name(profile).await? {
        return welcome(&accounts, &visitor, profile, name).await;
    }
    let name = given.name()?;
    lobby.claim_name(profile, &name).await?;
    accounts.control().review_players().await;
    welcome(&accounts, &visitor, profile, name).await
}

#[derive(Deserialize, ToSchema)]
struct Nothing {}

/// End this sign-in
#[utoipa::path(post, path = "/api/sign-out", tag = "players", request_body = Nothing, responses((status = 204, description = "Signed out")))]
async fn sign_out(
    State(accounts): State<Arc<Accounts>>,
    visitor: Visitor,
    body: Body<Nothing>,
) -> Result<impl IntoResponse> {
    let Json(Nothing {}) = body?;
    if let Some(token) = SignedIn::token(&visitor) {
        accounts.control().store().delete_player_secret(&secrets::digest(&token)).await?;
    }
    Ok((StatusCode::NO_CONTENT, [login_cookie(&visitor, "")]))
}

#[derive(Serialize, ToSchema)]
struct GameCode {
    /// Say `!login CODE` in a game. It works once.
    code: String,
    /// How long it lasts.
    seconds: i64,
    name: String,
}

/// Get a code that signs this player in to a game
#[utoipa::path(post, path = "/api/code", tag = "players", request_body = Nothing, responses((status = 200, description = "The code", body = GameCode)))]
async fn new_code(
    State(accounts): State<Arc<Accounts>>,
    SignedIn(player): SignedIn,
    body: Body<Nothing>,
) -> Result<Json<GameCode>> {
    let Json(Nothing {}) = body?;
    accounts.codes.spend(&player.profile).map_err(identity::Error::from)?;
    let code = accounts.control().new_code(player.profile).await?;
    Ok(Json(GameCode { code, seconds: CODE_SECONDS, name: player.name }))
}

#[derive(Serialize, ToSchema)]
struct WhoAmI {
    /// A guest has neither a profile nor a name.
    profile_id: Option<u32>,
    name: Option<String>,
    /// Whether this connection may carry a password.
    confidential: bool,
}

/// Say who is signed in
#[utoipa::path(get, path = "/api/me", tag = "players", responses((status = 200, description = "The player, or a guest", body = WhoAmI)))]
async fn me(State(accounts): State<Arc<Accounts>>, visitor: Visitor) -> Result<Json<WhoAmI>> {
    let player = SignedIn::find(accounts.control().store(), &visitor).await?;
    let (profile_id, name) = player.map(|it| (it.profile, it.name)).unzip();
    Ok(Json(WhoAmI { profile_id, name, confidential: visitor.client.confidential }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewName {
    name: String,
}

/// Own another name, and give up the last
#[utoipa::path(put, path = "/api/me/name", tag = "players", request_body = NewName, responses((status = 204, description = "Changed")))]
async fn change_name(
    State(accounts): State<Arc<Accounts>>,
    SignedIn(player): SignedIn,
    body: Body<NewName>,
) -> Result<StatusCode> {
    let name = ownable(&body?.name)?;
    accounts.changes.spend(&player.profile).map_err(identity::Error::from)?;
    accounts.lobby()?.claim_name(player.profile, &name).await?;
    accounts.control().review_players().await;
    Ok(StatusCode::NO_CONTENT)
}

/// Change the password, which ends every other sign-in
#[utoipa::path(put, path = "/api/me/password", tag = "players", request_body = PasswordChange, responses((status = 200, description = "Signed in anew", body = PlayerLogin)))]
async fn change_password(
    State(accounts): State<Arc<Accounts>>,
    SignedIn(player): SignedIn,
    visitor: Visitor,
    body: Body<PasswordChange>,
) -> Result<impl IntoResponse> {
    accounts.lobby()?.change_password(peer(&visitor), player.profile, body?.0).await?;
    accounts.control().review_players().await;
    welcome(&accounts, &visitor, player.profile, player.name).await
}

/// Export all that is stored about the profile
#[utoipa::path(get, path = "/api/me/export", tag = "players", responses((status = 200, description = "The profile", body = Export)))]
async fn export(
    State(accounts): State<Arc<Accounts>>,
    SignedIn(player): SignedIn,
) -> Result<Json<Export>> {
    accounts.changes.spend(&player.profile).map_err(identity::Error::from)?;
    Ok(Json(accounts.lobby()?.export(player.profile).await?))
}

/// Delete the profile with all that is stored about it
#[utoipa::path(post, path = "/api/me/delete", tag = "players", request_body = Password, responses((status = 204, description = "Deleted")))]
async fn delete_profile(
    State(accounts): State<Arc<Accounts>>,
    SignedIn(player): SignedIn,
    visitor: Visitor,
    body: Body<Password>,
) -> Result<impl IntoResponse> {
    let lobby = accounts.lobby()?;
    lobby.reverify(peer(&visitor), player.profile, body?.0.password).await?;
    lobby.delete_profile(player.profile).await?;
    accounts.control().review_players().await;
    Ok((StatusCode::NO_CONTENT, [login_cookie(&visitor, "")]))
}
