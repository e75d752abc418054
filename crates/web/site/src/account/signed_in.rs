//! The player behind a request, known by a cookie or a bearer token.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode, header};
use bv2_control::now;
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use store::players::{Player, SecretKind};
use store::{Store, secrets};

use super::Accounts;
use crate::problem::{Problem, Result};
use crate::visitor::Visitor;

const COOKIE: &str = "rejoin_player";
const LIFETIME: Duration = Duration::days(90);

pub(super) struct SignedIn(pub Player);

impl SignedIn {
    pub async fn new_token(store: &Store, profile: u32) -> Result<String> {
        let (token, ends_at) = (secrets::new_secret(), now() + LIFETIME.whole_seconds());
        store
            .add_player_secret(SecretKind::Login, &secrets::digest(&token), profile, ends_at)
            .await?;
        Ok(token)
    }

    pub fn token(visitor: &Visitor) -> Option<String> {
        visitor.bearer().map(Into::into).or_else(|| visitor.cookie(COOKIE))
    }

    /// A banned profile counts as signed out, and its player is told why when they sign in again.
    pub async fn find(store: &Store, visitor: &Visitor) -> Result<Option<Player>> {
        let Some(token) = Self::token(visitor) else { return Ok(None) };
        visitor.check_confidential()?;
        let holder =
            store.secret_holder(SecretKind::Login, &secrets::digest(&token), now()).await?;
        let player = store.players(holder.as_slice()).await?.pop();
        Ok(player.filter(|player| player.banned_until <= now()))
    }
}

impl FromRequestParts<Arc<Accounts>> for SignedIn {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, accounts: &Arc<Accounts>) -> Result<Self> {
        let Ok(visitor) = Visitor::from_request_parts(request, accounts).await;
        let player = Self::find(accounts.control().store(), &visitor).await?;
        player.map(Self).ok_or_else(|| Problem::new(StatusCode::UNAUTHORIZED, "sign in first"))
    }
}

/// Returns the header that sets the cookie, or that removes it if `token` is empty.
pub(super) fn login_cookie(visitor: &Visitor, token: &str) -> (HeaderName, String) {
    let cookie = Cookie::build((COOKIE, token))
        .path(format!("{}/api", visitor.prefix()))
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(visitor.client.secure)
        .max_age(if token.is_empty() { Duration::ZERO } else { LIFETIME });
    (header::SET_COOKIE, cookie.to_string())
}
