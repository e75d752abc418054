//! Reading requests, with every refusal in the API's own form.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use edge::Client;
use lobby_core::Kind;
use lobby_service::{Peer, PlayerHandle, Service};
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub(crate) const MAX_BODY_BYTES: usize = 32 * 1024;
const TIME_FOR_BODY: Duration = Duration::from_secs(20);

/// The player whose token the request carries.
pub(crate) struct Caller(pub PlayerHandle);
/// A body of JSON, whatever type the request claims. No body counts as `{}`.
pub(crate) struct Body<T>(pub T);
pub(crate) struct Path<T>(pub T);

pub(crate) fn peer(Client { address, confidential, .. }: Client) -> Peer {
    Peer { address, neighbourhood: edge::neighbourhood(address), confidential }
}

/// Returns the token in an `Authorization` header.
pub(crate) fn bearer(authorization: &str) -> Option<&str> {
    let (scheme, token) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

impl FromRequestParts<Arc<Service>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, service: &Arc<Service>) -> Result<Self> {
        let header = request.headers.get(header::AUTHORIZATION);
        match header.and_then(|header| bearer(header.to_str().ok()?)) {
            Some(token) => Ok(Self(service.authenticate(token).await?)),
            None => {
                Kind::SignedOut.refuse("no_token", "send the header `Authorization: Bearer TOKEN`")
            }
        }
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let slow = |_| {
            Error::new(StatusCode::REQUEST_TIMEOUT, "slow_body", "the body did not arrive in 20 s")
        };
        let bytes = tokio::time::timeout(TIME_FOR_BODY, Bytes::from_request(request, state)).await;
        let bytes = bytes.map_err(slow)?.map_err(|why| match why.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Error::new(
                status,
                "too_large",
                &format!("a body has at most {MAX_BODY_BYTES} bytes"),
            ),
            status => Error::new(status, "bad_body", &why.body_text()),
        })?;
        let invalid = |message: String| Kind::Invalid.because("bad_body", message);
        let json = str::from_utf8(&bytes).map_err(|_| invalid("the body is not UTF-8".into()))?;
        let body = serde_json::from_str(if json.is_empty() { "{}" } else { json });
        Ok(Self(body.map_err(|why| invalid(format!("the body is not the expected JSON: {why}")))?))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(request, state).await;
        Ok(Self(path.map_err(|why| Kind::Invalid.because("bad_id", why.body_text()))?.0))
    }
}
