//! The browser or program behind a request, before we know who it is: how it has reached us,
//! and the address under which it sees us.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use edge::Client;

use crate::problem::{Problem, Result};

/// A trusted proxy sends the first. The admin page sends the second, which affects only its browser.
const PREFIX_HEADERS: [&str; 2] = ["x-forwarded-prefix", "x-page-prefix"];

/// The sender of a request.
#[derive(Clone, Debug)]
pub struct Visitor {
    /// Its address and the kind of its connection.
    pub client: Client,
    /// The headers of its request.
    pub headers: HeaderMap,
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let client = *request.extensions.get().expect("the edge says who each request is from");
        Ok(Self { client, headers: request.headers.clone() })
    }
}

impl Visitor {
    /// Returns a header, if it is there and is text.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Returns the value of a cookie.
    pub fn cookie(&self, name: &str) -> Option<String> {
        let lines = self.headers.get_all(header::COOKIE).iter().filter_map(|it| it.to_str().ok());
        let mut cookies = lines.flat_map(cookie::Cookie::split_parse).flatten();
        cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().into())
    }

    /// Returns the token in its `Authorization` header.
    pub fn bearer(&self) -> Option<&str> {
        let (scheme, token) = self.header(header::AUTHORIZATION.as_str())?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// Returns the host and port that it asked for.
    pub fn authority(&self) -> Result<Authority> {
        let host = self.header(header::HOST.as_str()).and_then(|host| host.parse().ok());
        host.ok_or_else(|| Problem::invalid("the request names no host"))
    }

    /// Returns the path under which a proxy serves us, such as `/babo`. Usually it is empty.
    pub fn prefix(&self) -> &str {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte);
        let given = PREFIX_HEADERS.iter().find_map(|name| self.header(name)).unwrap_or_default();
        let is_path =
            given.starts_with('/') && !given.starts_with("//") && given.bytes().all(is_plain);
        if is_path { given.trim_end_matches('/') } else { "" }
    }

    /// Returns the URL at which it finds us, without a final slash. `scheme` is `http` or `ws`.
    pub fn base_url(&self, scheme: &str) -> Result<String> {
        let secure = if self.client.secure { "s" } else { "" };
        Ok(format!("{scheme}{secure}://{}{}", self.authority()?, self.prefix()))
    }

    /// Refuses to deal in passwords, cookies and tokens where others could have read them.
    pub fn check_confidential(&self) -> Result<()> {
        self.client.confidential.then_some(()).ok_or_else(Problem::plain_http)
    }
}
