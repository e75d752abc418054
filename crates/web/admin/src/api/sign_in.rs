//! Getting in by password or by one-time link, and getting out.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderName, StatusCode};
use axum::response::AppendHeaders;
use bv2_control::now;
use cookie::SameSite;
use serde::{Deserialize, Serialize};
use store::passwords::OPERATORS;
use store::{Account, CredentialKind, Role, secrets};
use tracing::info;
use utoipa::ToSchema;

use super::accounts::{check_name, hash};
use super::attempts::{DEVICE_COOKIE, known_to};
use super::extract::Body;
use crate::App;
use crate::caller::{LOGIN_COOKIE, Viewer};
use crate::error::{Problem, Result};
use crate::links::issue;
use crate::visitor::Visitor;

const LOGIN_SECONDS: i64 = 14 * 24 * 3600;
const DEVICE_SECONDS: i64 = 365 * 24 * 3600;

pub(super) type SetCookies = AppendHeaders<Vec<(HeaderName, String)>>;

pub(super) async fn log_in(
    app: &App,
    visitor: &Visitor,
    account: &Account,
    action: &str,
) -> Result<SetCookies> {
    let mut cookies = Vec::new();
    let is_known = known_to(app, visitor).await?.is_some_and(|known| known.id == account.id);
    let wanted = [
        (LOGIN_COOKIE, CredentialKind::Login, SameSite::Strict, LOGIN_SECONDS),
        // Lax, so that it also comes with the way back from a single sign-on provider.
        (DEVICE_COOKIE, CredentialKind::Device, SameSite::Lax, DEVICE_SECONDS),
    ];
    for (name, kind, same_site, seconds) in wanted.into_iter().take(if is_known { 1 } else { 2 }) {
        let (secret, _) =
            issue(app.store(), kind, Some(account), "", account.role, Some(seconds)).await?;
        cookies.push(visitor.set_cookie(name, &secret, same_site, seconds));
    }
    // An entry that has to wait for the database keeps nobody out.
    let _ = app.control.audit(&account.name, action, &visitor.client.address.to_string()).await;
    Ok(AppendHeaders(cookies))
}

pub(super) fn spent_link() -> Problem {
    Problem::unauthorized("this link has been used, has expired, or was replaced by a newer one")
}

#[derive(Serialize, ToSchema)]
pub(super) struct Ways {
    /// False until the link that start-up prints has been used.
    has_owner: bool,
    oidc: bool,
    /// False over plain HTTP from the internet, where all else is refused.
    confidential: bool,
}

/// How one can sign in here
#[utoipa::path(get, path = "/sign-in", tag = "anybody", security(()), responses((status = 200, description = "The ways", body = Ways)))]
pub(super) async fn ways(State(app): crate::State, visitor: Visitor) -> Result<Json<Ways>> {
    Ok(Json(Ways {
        has_owner: !app.store().accounts().await?.is_empty(),
        oidc: app.config.oidc.is_some(),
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
    State(app): crate::State,
    visitor: Visitor,
    Body(given): Body<SignIn>,
) -> Result<(StatusCode, SetCookies)> {
    let name = given.name.trim();
    let (account, known) =
        (app.store().account_named(name).await?, known_to(&app, &visitor).await?);
    let stranger = match known.filter(|known| Some(known) == account.as_ref()) {
        Some(known) => app.attempts.count_known(&known).map(|()| None)?,
        None => Some(app.attempts.count_stranger(&visitor, Some(name))?),
    };
    let hash = account.as_ref().and_then(|account| account.password_hash.clone());
    let is_right = OPERATORS.verify(stranger, given.password, hash).await?;
    let Some(account) = account.filter(|_| is_right) else {
        // Not the name: people type their password there.
        info!(from = %visitor.client.address, "a sign-in to the admin page failed");
        return Err(Problem::unauthorized("wrong name or password"));
    };
    Ok((StatusCode::NO_CONTENT, log_in(&app, &visitor, &account, "signed in").await?))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Redemption {
    /// The last part of the link.
    secret: String,
    /// Only for the link that creates the owner.
    name: Option<String>,
    password: String,
}

/// Use a one-time link: create the owner or choose a password, and sign in
#[utoipa::path(post, path = "/links", tag = "anybody", security(()), request_body = Redemption, responses((status = 204, description = "The cookie is set")))]
pub(super) async fn redeem_link(
    State(app): crate::State,
    visitor: Visitor,
    Body(given): Body<Redemption>,
) -> Result<(StatusCode, SetCookies)> {
    let digest = secrets::digest(&given.secret);
    let (_, holder) = app
        .store()
        .credential(CredentialKind::Link, &digest, now())
        .await?
        .ok_or_else(spent_link)?;
    let name = match holder {
        Some(account) => account.name,
        None => check_name(&given.name.unwrap_or_default())?,
    };
    let owner = Account {
        id: secrets::new_id(),
        name,
        role: Role::Owner,
        password_hash: None,
        email: None,
        created_at: now(),
    };
    let account =
        match app.store().redeem_link(&digest, now(), &hash(given.password).await?, &owner).await {
            Err(store::Error::NotFound) => return Err(spent_link()),
            redeemed => redeemed?,
        };
    Ok((
        StatusCode::NO_CONTENT,
        log_in(&app, &visitor, &account, "chose a password by link").await?,
    ))
}

/// Sign out
#[utoipa::path(post, path = "/sign-out", tag = "viewer", responses((status = 204, description = "The cookie no longer works")))]
pub(super) async fn sign_out(
    caller: Viewer,
    State(app): crate::State,
    visitor: Visitor,
) -> Result<(StatusCode, SetCookies)> {
    if let Some(login) = &caller.login {
        app.store().delete_credential(&login.id).await?;
    }
    let removal = visitor.set_cookie(LOGIN_COOKIE, "", SameSite::Strict, 0);
    Ok((StatusCode::NO_CONTENT, AppendHeaders(vec![removal])))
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
    let csrf_token = caller.login.as_ref().map(|login| login.csrf_token.clone());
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
    State(app): crate::State,
    visitor: Visitor,
    Body(given): Body<PasswordChange>,
) -> Result<(StatusCode, SetCookies)> {
    let account = caller.person()?;
    app.attempts.count_known(account)?;
    if !OPERATORS.verify(None, given.current, account.password_hash.clone()).await? {
        return Err(Problem::invalid("the current password is wrong"));
    }
    app.store().set_password(&account.id, &hash(given.new).await?).await?;
    Ok((StatusCode::NO_CONTENT, log_in(&app, &visitor, account, "changed their password").await?))
}
