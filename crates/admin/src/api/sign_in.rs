//! Getting in: by password, by one-time link, or through an OpenID Connect provider.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::{Extension, Json};
use bv2_host::{Client, neighbourhood};
use control::now;
use cookie::SameSite;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde::{Deserialize, Serialize};
use store::{Account, CredentialKind, Role, secrets};
use tracing::{info, warn};
use utoipa::{IntoParams, ToSchema};

use super::accounts::{check_name, hash};
use super::extract::{Body, Query};
use crate::App;
use crate::caller::{LOGIN_COOKIE, Viewer, cookie, set_cookie};
use crate::error::{Problem, Result};
use crate::headers::authority;
use crate::links::issue;

const LOGIN_SECONDS: i64 = 14 * 24 * 3600;
const OIDC_COOKIE: &str = "rejoin_oidc";
const OIDC_SECONDS: i64 = 600;

/// Limits guessing. The tight limit is on a name from one address, so that a stranger cannot lock
/// an owner out; the loose ones stop a sweep over names or over addresses.
#[derive(Debug)]
pub(crate) struct Attempts([DefaultKeyedRateLimiter<(Option<IpAddr>, String)>; 3]);

impl Default for Attempts {
    fn default() -> Self {
        Self([(10, 30), (40, 5), (200, 1)].map(|(burst, seconds)| {
            let quota =
                Quota::with_period(Duration::from_secs(seconds)).zip(NonZeroU32::new(burst));
            RateLimiter::keyed(
                quota.map(|(quota, burst)| quota.allow_burst(burst)).expect("neither is zero"),
            )
        }))
    }
}

impl Attempts {
    fn count(&self, client: Client, name: &str) -> Result<()> {
        let (address, name) =
            (neighbourhood(client.address), secrets::digest(&name.trim().to_lowercase()));
        let keys = [(address, name.clone()), (address, String::new()), (None, name)];
        self.0.iter().zip(keys).try_for_each(|(limiter, key)| {
            limiter.retain_recent();
            limiter.check_key(&key).map_err(|until| {
                Problem::too_many_attempts(until.wait_time_from(limiter.clock().now()))
            })
        })
    }
}

type SetCookie = [(HeaderName, String); 1];

async fn log_in(app: &App, client: Client, account: &Account, action: &str) -> Result<SetCookie> {
    let (secret, _) = issue(
        app.store(),
        CredentialKind::Login,
        Some(account),
        "",
        account.role,
        Some(LOGIN_SECONDS),
    )
    .await?;
    app.control.audit(&account.name, action, &client.address.to_string()).await?;
    Ok([set_cookie(client, LOGIN_COOKIE, &secret, SameSite::Strict, LOGIN_SECONDS)])
}

#[derive(Serialize, ToSchema)]
pub(super) struct Ways {
    /// False until the link that start-up prints has been used.
    has_owner: bool,
    oidc: bool,
}

/// How one can sign in here
#[utoipa::path(get, path = "/sign-in", tag = "anybody", security(()), responses((status = 200, description = "The ways", body = Ways)))]
pub(super) async fn ways(State(app): crate::State) -> Result<Json<Ways>> {
    Ok(Json(Ways {
        has_owner: !app.store().accounts().await?.is_empty(),
        oidc: app.config.oidc.is_some(),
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
    Extension(client): Extension<Client>,
    Body(given): Body<SignIn>,
) -> Result<(StatusCode, SetCookie)> {
    app.attempts.count(client, &given.name)?;
    let account = app.store().account_named(given.name.trim()).await?;
    let is_right = secrets::verify_password(
        given.password,
        account.as_ref().and_then(|known| known.password_hash.clone()),
    )
    .await;
    let Some(account) = account.filter(|_| is_right) else {
        // Not the name: people type their password there.
        info!(from = %client.address, "a sign-in to the admin page failed");
        return Err(Problem::unauthorized("wrong name or password"));
    };
    Ok((StatusCode::NO_CONTENT, log_in(&app, client, &account, "signed in").await?))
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
    Extension(client): Extension<Client>,
    Body(given): Body<Redemption>,
) -> Result<(StatusCode, SetCookie)> {
    let spent = || {
        Problem::unauthorized(
            "this link has been used, has expired, or was replaced by a newer one",
        )
    };
    let digest = secrets::digest(&given.secret);
    let (_, holder) =
        app.store().credential(CredentialKind::Link, &digest, now()).await?.ok_or_else(spent)?;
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
            Err(store::Error::NotFound) => return Err(spent()),
            redeemed => redeemed?,
        };
    Ok((StatusCode::NO_CONTENT, log_in(&app, client, &account, "chose a password by link").await?))
}

fn provider<'a>(
    app: &'a App,
    client: Client,
    headers: &HeaderMap,
) -> Result<(&'a oidc::Provider, String)> {
    let provider = app
        .config
        .oidc
        .as_ref()
        .ok_or_else(|| Problem::not_found("OpenID Connect is not set up here"))?;
    let host = authority(headers).ok_or_else(|| Problem::invalid("the request names no host"))?;
    Ok((
        provider,
        format!(
            "{}://{host}/admin/api/oidc/callback",
            if client.secure { "https" } else { "http" }
        ),
    ))
}

/// Go to the OpenID Connect provider
#[utoipa::path(get, path = "/oidc", tag = "anybody", security(()), responses((status = 303, description = "To the provider")))]
pub(super) async fn begin_oidc(
    State(app): crate::State,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Result<Response> {
    let (provider, callback) = provider(&app, client, &headers)?;
    app.attempts.count(client, "OpenID Connect")?;
    Ok(match provider.begin(&callback).await {
        // Lax, because the provider's site sends the browser back here.
        Ok((url, pending)) => (
            [set_cookie(client, OIDC_COOKIE, &pending, SameSite::Lax, OIDC_SECONDS)],
            Redirect::to(&url),
        )
            .into_response(),
        Err(why) => oidc_failed("provider", &why),
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Callback {
    state: Option<String>,
    code: Option<String>,
}

/// Where the provider sends the browser back to
#[utoipa::path(get, path = "/oidc/callback", tag = "anybody", security(()), params(Callback), responses((status = 303, description = "To the admin page")))]
pub(super) async fn finish_oidc(
    State(app): crate::State,
    Extension(client): Extension<Client>,
    Query(back): Query<Callback>,
    headers: HeaderMap,
) -> Result<Response> {
    let (provider, callback) = provider(&app, client, &headers)?;
    let (Some(pending), Some(state), Some(code)) =
        (cookie(&headers, OIDC_COOKIE), back.state, back.code)
    else {
        return Ok(oidc_failed("provider", &"it was cancelled, or took too long"));
    };
    app.attempts.count(client, "OpenID Connect callback")?;
    let email = match provider.finish(&callback, &pending, &state, &code).await {
        Ok(email) => email,
        Err(why) => return Ok(oidc_failed("provider", &why)),
    };
    let Some(account) = app.store().account_with_email(&email).await? else {
        return Ok(oidc_failed("account", &format_args!("no account has the address {email:?}")));
    };
    let [login] = log_in(&app, client, &account, "signed in with OpenID Connect").await?;
    let cookies = AppendHeaders([login, set_cookie(client, OIDC_COOKIE, "", SameSite::Lax, 0)]);
    Ok((cookies, Redirect::to("/admin")).into_response())
}

/// The page has its own words for each `culprit`; the details are for the operator.
fn oidc_failed(culprit: &str, why: &dyn std::fmt::Display) -> Response {
    warn!("an OpenID Connect sign-in failed: {why}");
    Redirect::to(&format!("/admin#/refused/{culprit}")).into_response()
}

/// Sign out
#[utoipa::path(post, path = "/sign-out", tag = "viewer", responses((status = 204, description = "The cookie no longer works")))]
pub(super) async fn sign_out(
    caller: Viewer,
    State(app): crate::State,
    Extension(client): Extension<Client>,
) -> Result<(StatusCode, SetCookie)> {
    if let Some(login) = &caller.login {
        app.store().delete_credential(&login.id).await?;
    }
    Ok((StatusCode::NO_CONTENT, [set_cookie(client, LOGIN_COOKIE, "", SameSite::Strict, 0)]))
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
    Extension(client): Extension<Client>,
    Body(given): Body<PasswordChange>,
) -> Result<(StatusCode, SetCookie)> {
    let account = caller.person()?;
    app.attempts.count(client, &account.name)?;
    if !secrets::verify_password(given.current, account.password_hash.clone()).await {
        return Err(Problem::invalid("the current password is wrong"));
    }
    app.store().set_password(&account.id, &hash(given.new).await?).await?;
    Ok((StatusCode::NO_CONTENT, log_in(&app, client, account, "changed their password").await?))
}
