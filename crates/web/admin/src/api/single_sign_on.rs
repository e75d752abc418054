//! Getting in through an OpenID Connect provider. Either half of a sign-in may make us call the
//! provider, so each counts as an attempt.

use std::fmt::Display;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use identity::Error::{IdentityTaken, NoSuchAccount, SpentLink};
use serde::{Deserialize, Serialize};
use store::Identity;
use tracing::warn;
use utoipa::{IntoParams, ToSchema};
use web_site::{Problem, Result, Visitor};

use super::sign_in::{browser, let_in};
use crate::app::{App, AppState};
use crate::cookies::SIGN_ON;
use crate::extract::{Body, Query};

/// In the cookie, this comes before the secret of a link if one is being used.
const SEPARATOR: char = '~';

/// Returns the provider, and the address to which it sends this visitor back.
fn provider<'a>(app: &'a App, visitor: &Visitor) -> Result<(&'a oidc::Provider, String)> {
    visitor.check_confidential()?;
    let provider =
        app.oidc.as_ref().ok_or_else(|| Problem::not_found("OpenID Connect is not set up here"))?;
    Ok((provider, format!("{}/admin/api/oidc/callback", visitor.base_url("http")?)))
}

/// Go to the OpenID Connect provider
#[utoipa::path(get, path = "/oidc", tag = "anybody", security(()), responses((status = 303, description = "To the provider")))]
pub(super) async fn begin(State(app): AppState, visitor: Visitor) -> Result<Response> {
    let (provider, callback) = provider(&app, &visitor)?;
    app.operators.count_attempt(&browser(&visitor)).await?;
    Ok(match provider.begin(&callback).await {
        Ok((url, pending)) => {
            ([SIGN_ON.set(&visitor, &pending)], Redirect::to(&url)).into_response()
        }
        Err(why) => failed(&visitor, "provider", why),
    })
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
    State(app): AppState,
    visitor: Visitor,
    Body(Link { secret }): Body<Link>,
) -> Result<impl IntoResponse> {
    let (provider, callback) = provider(&app, &visitor)?;
    app.operators.link_holder(&secret).await?.ok_or(SpentLink)?;
    let (url, pending) = provider
        .begin(&callback)
        .await
        .map_err(|why| Problem::new(StatusCode::SERVICE_UNAVAILABLE, why))?;
    let cookie = SIGN_ON.set(&visitor, &format!("{pending}{SEPARATOR}{secret}"));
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
    State(app): AppState,
    Query(back): Query<Callback>,
    visitor: Visitor,
) -> Result<Response> {
    let (provider, callback) = provider(&app, &visitor)?;
    let (Some(cookie), Some(state), Some(code)) = (SIGN_ON.read(&visitor), back.state, back.code)
    else {
        return Ok(failed(&visitor, "provider", "it was cancelled, or took too long"));
    };
    app.operators.count_attempt(&browser(&visitor)).await?;
    let (pending, link) = cookie.split_once(SEPARATOR).unwrap_or((&cookie, ""));
    let link = Some(link).filter(|link| !link.is_empty());
    let person = match provider.finish(&callback, pending, &state, &code).await {
        Ok(person) => person,
        Err(why) => return Ok(failed(&visitor, "provider", why)),
    };
    let identity = Identity { issuer: &person.issuer, subject: &person.subject };
    let found = app.operators.single_sign_on(identity, person.verified_email.as_deref(), link);
    let account = match found.await {
        Err(NoSuchAccount | SpentLink) => {
            return Ok(failed(&visitor, "account", format!("no account is for {person:?}")));
        }
        Err(IdentityTaken) => {
            return Ok(failed(&visitor, "taken", format!("another account is for {person:?}")));
        }
        found => found?,
    };
    let action = link.map_or("signed in with OpenID Connect", |_| "chose single sign-on by link");
    let mut cookies = let_in(&app, &visitor, &account, action).await?;
    cookies.0.push(SIGN_ON.set(&visitor, ""));
    Ok((cookies, Redirect::to(&format!("{}/admin", visitor.prefix()))).into_response())
}

/// Logs the details, and sends the browser to the page, which has its own words for each `culprit`.
fn failed(visitor: &Visitor, culprit: &str, why: impl Display) -> Response {
    warn!("an OpenID Connect sign-in failed: {why}");
    Redirect::to(&format!("{}/admin#/refused/{culprit}", visitor.prefix())).into_response()
}
