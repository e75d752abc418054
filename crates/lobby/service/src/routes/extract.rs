//! Reading requests, with every refusal in the API's own form.

use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use lobby_core::Kind;
use lobby_core::api::{PlayerId, ProfileId};
use lobby_core::hub::Hub;
use lobby_core::nat::Key;
use serde::de::DeserializeOwned;

use super::MAX_BODY_BYTES;
use crate::error::{Error, Result};
use crate::orders::{Charge, Order};
use crate::{Realm, Service, fingerprint};

const TIME_FOR_BODY: Duration = Duration::from_secs(20);

/// The session whose token the request carries.
pub(super) struct Caller {
    pub service: Arc<Service>,
    realm: usize,
    pub id: PlayerId,
    /// The token's fingerprint.
    pub token: Key,
}

impl Caller {
    pub async fn authorized_by(authorization: &str, service: &Arc<Service>) -> Result<Self> {
        let bearer = authorization
            .split_once(' ')
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (_, token) = bearer.ok_or_else(|| {
            Kind::SignedOut.because("no_token", "send the header `Authorization: Bearer TOKEN`")
        })?;
        let mut known = None;
        if let Ok(token) = token.trim().parse().map(fingerprint) {
            known = service.find(|hub| Some((hub.authenticate(token)?, token))).await?;
        }
        let (realm, (id, token)) = known.ok_or_else(|| {
            Kind::SignedOut.because("signed_out", "no session has this token; sign in again")
        })?;
        Ok(Self { service: Arc::clone(service), realm, id: id?, token })
    }

    pub fn realm(&self) -> &Realm {
        &self.service.realms[self.realm]
    }

    pub fn hub(&self) -> MutexGuard<'_, Hub> {
        self.realm().hub()
    }

    /// The hub, once it shows all that any node has acknowledged.
    pub async fn fresh_hub(&self) -> Result<MutexGuard<'_, Hub>> {
        self.realm().freshen().await;
        self.check_session()?;
        Ok(self.hub())
    }

    pub async fn order<O: Order>(&self, order: O) -> Result<O::Answer> {
        self.service.spend_order(self.realm(), self.token)?;
        self.order_unpaid(order).await
    }

    pub async fn order_unpaid<O: Order>(&self, order: O) -> Result<O::Answer> {
        let answer = self.realm().order(order).await;
        answer.or_else(|refusal| self.check_session().and(Err(refusal)))
    }

    /// If the session has ended meanwhile, this says why.
    pub fn check_session(&self) -> Result<()> {
        self.hub().authenticate(self.token).transpose()?;
        Ok(())
    }

    pub async fn charge(&self) -> Result<()> {
        self.order(Charge { player: self.id }).await
    }

    pub fn profile(&self) -> Result<ProfileId> {
        let profile = self.hub().profile_of(self.id)?;
        Ok(profile.ok_or_else(|| {
            Kind::Forbidden.because("guest", "this needs a profile, and you are a guest")
        })?)
    }
}

impl FromRequestParts<Arc<Service>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, service: &Arc<Service>) -> Result<Self> {
        let authorization =
            request.headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
        Self::authorized_by(authorization.unwrap_or_default(), service).await
    }
}

/// JSON, whatever type the request claims. No body is `{}`.
pub(super) struct Body<T>(pub T);
pub(super) struct Path<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let bytes =
            match tokio::time::timeout(TIME_FOR_BODY, Bytes::from_request(request, state)).await {
                Ok(Ok(bytes)) => bytes,
                Ok(Err(why)) if why.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                    return Err(Error::new(
                        why.status(),
                        "too_large",
                        format!("a body has at most {MAX_BODY_BYTES} bytes"),
                    ));
                }
                Ok(Err(why)) => return Err(Error::new(why.status(), "bad_body", why.body_text())),
                Err(_) => {
                    return Err(Error::new(
                        StatusCode::REQUEST_TIMEOUT,
                        "slow_body",
                        "the body did not arrive in 20 s".into(),
                    ));
                }
            };
        let invalid = |message: String| Kind::Invalid.because("bad_body", message);
        let json = str::from_utf8(&bytes).map_err(|_| invalid("the body is not UTF-8".into()))?;
        let parsed = serde_json::from_str(if json.is_empty() { "{}" } else { json });
        Ok(Self(
            parsed.map_err(|why| invalid(format!("the body is not the expected JSON: {why}")))?,
        ))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(request, state).await;
        Ok(Self(path.map_err(|why| Kind::Invalid.because("bad_id", why.body_text()))?.0))
    }
}
