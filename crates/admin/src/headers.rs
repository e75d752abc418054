//! What holds for every response.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use bv2_host::Client;

use crate::caller::text;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// The host and port that the browser asked for.
pub(crate) fn authority(headers: &HeaderMap) -> Option<Authority> {
    text(headers, header::HOST.as_str())?.parse().ok()
}

pub(crate) async fn protect(
    State(app): crate::State,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Response {
    let could_be_private = app.control.host().config().tls.is_some()
        && !client.secure
        && !client.address.is_loopback();
    let mut response = match authority(request.headers()) {
        // TLS shares the port, so only the scheme changes.
        Some(host) if could_be_private && request.uri().path().starts_with("/admin") => {
            let port = host.port_u16().unwrap_or(80);
            Redirect::temporary(&format!("https://{}:{port}{}", host.host(), request.uri()))
                .into_response()
        }
        _ => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
