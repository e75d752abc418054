//! What holds for every response.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use crate::visitor::Visitor;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(crate) async fn protect(
    State(app): crate::State,
    visitor: Visitor,
    request: Request,
    next: Next,
) -> Response {
    let could_be_private = app.control.host().edge().config().tls.is_some()
        && !visitor.client.secure
        && !visitor.client.address.is_loopback();
    // Only the page is sent on. A program that was redirected would go on leaking its token.
    let is_admin_page = request.uri().path().trim_end_matches('/') == "/admin";
    let mut response = match visitor.authority() {
        // TLS shares the port, so only the scheme changes.
        Ok(host) if could_be_private && is_admin_page => {
            let (port, prefix) = (host.port_u16().unwrap_or(80), visitor.prefix());
            Redirect::temporary(&format!("https://{}:{port}{prefix}/admin", host.host()))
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
