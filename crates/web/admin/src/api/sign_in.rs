//! Getting in by password or by one-time link, and getting out.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderName, StatusCode};
use axum::response::AppendHeaders;
use bv2_control::Deed;
use identity::Browser;
use serde::{Deserialize, Serialize};
use store::{Account, Role};
use tracing::info;
use utoipa::ToSchema;
use web_site::{Result, Visitor};

use crate::app::{App, AppState};
use crate::caller::Viewer;
use crate::cookies::{DEVICE, LOGIN};
use crate::extract::Body;

pub(super) type SetCookies = AppendHeaders<Vec<(HeaderName, String)>>;

pub(super) fn browser(visitor: &Visitor) -> Browser {
    let address = visitor.client.address;
    let address = edge::neighbourhood(address).unwrap_or(address);
    Browser { address, device_key: DEVICE.read(visitor) }
}

/// Signs a visitor in to `account`, and audits that as `action`.
pub(super) async fn let_in(
    app: &App,
    visitor: &Visitor,
    account: &Account,
    action: &str,
) -> Result<SetCookies> {
    let kept = app.operators.sign_in(account).await?;
    // An entry that has to wait for the database keeps nobody out.
    let deed = Deed::new(action, "").at_address(visitor.client.address);
    let _ = app.control.audit(&account.name, deed).await;
    Ok(AppendHeaders(vec![LOGIN.set(visitor, &kept.login), DEVICE.set(visitor, &kept.device_key)]))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Ways {
    /// This is false until the link that start-up prints has been used.
    has_owner: bool,
    oidc: bool,
    /// This is false over plain HTTP from the internet, where all else is refused.
    confidential: bool,
}

/// How one can sign in here
#[utoipa::path(get, path = "/sign-in", tag = "anybody", security(()), responses((status = 200, description = "The ways", body = Ways)))]
pub(super) async fn ways(State(app): AppState, visitor: Visitor) -> Result<Json<Ways>> {
    Ok(Json(Ways {
        has_owner: !app.store().accounts().await?.is_empty(),
        oidc: app.oidc.is_some(),
        confidential: visitor.client.confidential,
    }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct SignIn {
    name: String,
    password: String,
}

/// Sign in with a password
#[utoipa::path(post, path = "/sign-in", tag = "anybody", security(()), request_body = SignIn, responses((status = 204, description = "The cookie is set")))]
pub(super) async fn sign_in(
    State(app): AppState,
    visitor: Visitor,
    Body(given): Body<SignIn>,
) -> Result<(StatusCode, SetCookies)> {
    let checked =
        app.operators.check_password(&browser(&visitor), &given.name, given.password).await;
    if let Err(identity::Error::WrongPassword) = checked {
        // The name is not logged, because people type their password there.
        info!(from = %visitor.client.address, "a sign-in to the admin page failed");
    }
    Ok((StatusCode::NO_CONTENT, let_in(&app, &visitor, &checked?, "signed in").await?))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct OneTimeLink {
    /// The last part of the link.
    secret: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct LinkHolder {
    /// The account's name, or `null` for the link that creates the owner.
    name: Option<String>,
}

/// Ask whose a one-time link is, without using it up
#[utoipa::path(post, path = "/links/holder", tag = "anybody", security(()), request_body = OneTimeLink, responses((status = 200, description = "The link works", body = LinkHolder)))]
pub(super) async fn link_holder(
    State(app): AppState,
    Body(link): Body<OneTimeLink>,
) -> Result<Json<LinkHolder>> {
    let holder = app.operators.link_holder(&link.secret).await?;
    Ok(Json(LinkHolder { name: holder.map(|account| account.name) }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Redemption {
    /// The last part of the link.
    secret: String,
    /// The owner's name. Only the link that creates the owner needs it.
    name: Option<String>,
    password: String,
}

/// Use a one-time link: create the owner or choose a password, and sign in
#[utoipa::path(post, path = "/links", tag = "anybody", security(()), request_body = Redemption, responses((status = 204, description = "The cookie is set")))]
pub(super) async fn redeem_link(
    State(app): AppState,
    visitor: Visitor,
    Body(given): Body<Redemption>,
) -> Result<(StatusCode, SetCookies)> {
    let name = given.name.unwrap_or_default();
    let account = app.operators.choose_password(&given.secret, &name, given.password).await?;
    let cookies = let_in(&app, &visitor, &account, "chose a password by link").await?;
    Ok((StatusCode::NO_CONTENT, cookies))
}

/// Sign out
#[utoipa::path(post, path = "/sign-out", tag = "viewer", responses((status = 204, description = "The cookie no longer works")))]
pub(super) async fn sign_out(
    caller: Viewer,
    State(app): AppState,
    visitor: Visitor,
) -> Result<(StatusCode, SetCookies)> {
    app.operators.sign_out(&caller).await?;
    Ok((StatusCode::NO_CONTENT, AppendHeaders(vec![LOGIN.set(&visitor, "")])))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Me {
    name: String,
    /// `viewer`, `moderator` or `owner`.
    #[schema(value_type = String)]
    role: Role,
    csrf_token: Option<String>,
}

/// Who the caller is
#[utoipa::path(get, path = "/me", tag = "viewer", responses((status = 200, description = "The caller", body = Me)))]
pub(super) async fn me(caller: Viewer) -> Json<Me> {
    let csrf_token = caller.csrf_token.clone();
    Json(Me { name: caller.name.clone(), role: caller.role, csrf_token })
}

#[derive(Deserialize, ToSchema)]
pub(super) struct PasswordChange {
    current: String,
    new: String,
}

/// Change one's own password, which signs every other browser out
#[utoipa::path(put, path = "/me/password", tag = "viewer", request_body = PasswordChange, responses((status = 204, description = "A new cookie is set")))]
pub(super) async fn change_password(
    caller: Viewer,
    State(app): AppState,
    visitor: Visitor,
    Body(given): Body<PasswordChange>,
) -> Result<(StatusCode, SetCookies)> {
    let account = app.operators.change_password(&caller, given.current, given.new).await?;
    Ok((StatusCode::NO_CONTENT, let_in(&app, &visitor, account, "changed their password").await?))
}
