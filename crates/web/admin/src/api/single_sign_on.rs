//! Getting in through an OpenID Connect provider. An account's one-time link binds it to whoever
//! signs in there, so no provider has to vouch for an e-mail address.

use std::fmt::Display;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderName, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use bv2_control::now;
use cookie::SameSite;
use serde::{Deserialize, Serialize};
use store::{CredentialKind, Identity, secrets};
use tracing::warn;
use utoipa::{IntoParams, ToSchema};

use super::attempts::known_to;
use super::extract::{Body, Query};
use super::sign_in::{log_in, spent_link};
use crate::App;
use crate::error::{Problem, Result};
use crate::visitor::Visitor;

/// Holds the sign-in under way, this separator, and the secret of a link if one is being used.
const COOKIE: &str = "rejoin_oidc";
const SEPARATOR: char = '~';
const COOKIE_SECONDS: i64 = 600;

/// The provider, and the address to which it sends this visitor back.
fn provider<'a>(app: &'a App, visitor: &Visitor) -> Result<(&'a oidc::Provider, String)> {
    visitor.check_confidential()?;
    let provider = app.config.oidc.as_ref();
    let provider =
        provider.ok_or_else(|| Problem::not_found("OpenID Connect is not set up here"))?;
    Ok((provider, format!("{}/admin/api/oidc/callback", visitor.base_url("http")?)))
}

fn set_cookie(visitor: &Visitor, value: &str, seconds: i64) -> (HeaderName, String) {
    // Lax, because the provider's site sends the browser back here.
    visitor.set_cookie(COOKIE, value, SameSite::Lax, seconds)
}

/// Go to the OpenID Connect provider
#[utoipa::path(get, path = "/oidc", tag = "anybody", security(()), responses((status = 303, description = "To the provider")))]
pub(super) async fn begin(State(app): crate::State, visitor: Visitor) -> Result<Response> {
    let (provider, callback) = provider(&app, &visitor)?;
    count(&app, &visitor).await?;
    Ok(match provider.begin(&callback).await {
        Ok((url, pending)) => {
            ([set_cookie(&visitor, &pending, COOKIE_SECONDS)], Redirect::to(&url)).into_response()
        }
        Err(why) => failed(&visitor, "provider", why),
    })
}

/// Each half of a sign-in may make us call the provider.
async fn count(app: &App, visitor: &Visitor) -> Result<()> {
    match known_to(app, visitor).await? {
        Some(account) => app.attempts.count_known(&account),
        None => app.attempts.count_stranger(visitor, None).map(drop),
    }
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Link {
    /// The last part of an account's link.
    secret: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Departure {
    /// Where to send the browser.
    url: String,
}

/// Use an account's one-time link to bind it to whoever signs in at the provider
#[utoipa::path(post, path = "/oidc", tag = "anybody", security(()), request_body = Link, responses((status = 200, description = "The cookie is set", body = Departure)))]
pub(super) async fn begin_by_link(
    State(app): crate::State,
    visitor: Visitor,
    Body(Link { secret }): Body<Link>,
) -> Result<impl IntoResponse> {
    let (provider, callback) = provider(&app, &visitor)?;
    let link =
        app.store().credential(CredentialKind::Link, &secrets::digest(&secret), now()).await?;
    link.and_then(|(_, account)| account).ok_or_else(spent_link)?;
    let (url, pending) = provider
        .begin(&callback)
        .await
        .map_err(|why| Problem::new(StatusCode::SERVICE_UNAVAILABLE, why))?;
    let cookie = set_cookie(&visitor, &format!("{pending}{SEPARATOR}{secret}"), COOKIE_SECONDS);
    Ok(([cookie], Json(Departure { url })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Callback {
    state: Option<String>,
    code: Option<String>,
}

/// Where the provider sends the browser back to
#[utoipa::path(get, path = "/oidc/callback", tag = "anybody", security(()), params(Callback), responses((status = 303, description = "To the admin page")))]
pub(super) async fn finish(
    State(app): crate::State,
    Query(back): Query<Callback>,
    visitor: Visitor,
) -> Result<Response> {
    let (provider, callback) = provider(&app, &visitor)?;
    let (Some(cookie), Some(state), Some(code)) = (visitor.cookie(COOKIE), back.state, back.code)
    else {
        return Ok(failed(&visitor, "provider", "it was cancelled, or took too long"));
    };
    count(&app, &visitor).await?;
    let (pending, link) = cookie.split_once(SEPARATOR).unwrap_or((&cookie, ""));
    let person = match provider.finish(&callback, pending, &state, &code).await {
        Ok(person) => person,
        Err(why) => return Ok(failed(&visitor, "provider", why)),
    };
    let identity = Identity { issuer: &person.issuer, subject: &person.subject };
    let (found, action) = if link.is_empty() {
        let account = app.store().account_of(identity, person.verified_email.as_deref()).await?;
        (account.ok_or(store::Error::NotFound), "signed in with OpenID Connect")
    } else {
        let bound = app.store().bind_by_link(&secrets::digest(link), now(), identity).await;
        (bound, "chose single sign-on by link")
    };
    let account = match found {
        Err(store::Error::NotFound) => {
            return Ok(failed(&visitor, "account", format!("no account is for {person:?}")));
        }
        Err(store::Error::Duplicate) => {
            return Ok(failed(&visitor, "taken", format!("another account is for {person:?}")));
        }
        found => found?,
    };
    let mut cookies = log_in(&app, &visitor, &account, action).await?;
    cookies.0.push(set_cookie(&visitor, "", 0));
    Ok((cookies, Redirect::to(&format!("{}/admin", visitor.prefix()))).into_response())
}

/// The page has its own words for each `culprit`; the details are for the operator.
fn failed(visitor: &Visitor, culprit: &str, why: impl Display) -> Response {
    warn!("an OpenID Connect sign-in failed: {why}");
    Redirect::to(&format!("{}/admin#/refused/{culprit}", visitor.prefix())).into_response()
}
