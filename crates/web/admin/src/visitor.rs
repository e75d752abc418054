//! The browser or program behind a request, before we know who it is: its cookies, and the address
//! under which it sees us.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use edge::Client;

use crate::error::{Problem, Result};

/// A trusted proxy's word comes first. The admin page's own affects nobody but its browser.
const PREFIX_HEADERS: [&str; 2] = ["x-forwarded-prefix", "x-page-prefix"];

#[derive(Clone, Debug)]
pub(crate) struct Visitor {
    pub client: Client,
    pub headers: HeaderMap,
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(
        request: &mut Parts,
        _: &S,
    ) -> std::result::Result<Self, Infallible> {
        let client = *request.extensions.get().expect("the host says who each request is from");
        Ok(Self { client, headers: request.headers.clone() })
    }
}

impl Visitor {
    pub fn header(&self, name: &str) -> Option<&str> {
        text(&self.headers, name)
    }

    /// The host and port that it asked for.
    pub fn authority(&self) -> Result<Authority> {
        let host = self.header(header::HOST.as_str()).and_then(|host| host.parse().ok());
        host.ok_or_else(|| Problem::invalid("the request names no host"))
    }

    /// The path under which a proxy serves us, such as `/babo`. Usually it is empty.
    pub fn prefix(&self) -> &str {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~%".contains(&byte);
        let given = PREFIX_HEADERS.iter().find_map(|name| self.header(name)).unwrap_or_default();
        let is_path =
            given.starts_with('/') && !given.starts_with("//") && given.bytes().all(is_plain);
        if is_path { given.trim_end_matches('/') } else { "" }
    }

    /// Where it finds us, without a slash at the end. `scheme` is `http` or `ws`.
    pub fn base_url(&self, scheme: &str) -> Result<String> {
        let secure = if self.client.secure { "s" } else { "" };
        Ok(format!("{scheme}{secure}://{}{}", self.authority()?, self.prefix()))
    }

    /// Refuses to deal in passwords, cookies and tokens where others could have read them.
    pub fn check_confidential(&self) -> Result<()> {
        self.client.confidential.then_some(()).ok_or_else(Problem::plain_http)
    }

    pub fn cookie(&self, name: &str) -> Option<String> {
        let lines = self.headers.get_all(header::COOKIE).iter().filter_map(|it| it.to_str().ok());
        let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
        cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().into())
    }

    /// A `Set-Cookie` header. Zero seconds removes the cookie.
    pub fn set_cookie(
        &self,
        name: &str,
        value: &str,
        same_site: SameSite,
        seconds: i64,
    ) -> (HeaderName, String) {
        let cookie = Cookie::build((name, value))
            .path(format!("{}/admin", self.prefix()))
            .http_only(true)
            .same_site(same_site)
            .secure(self.client.secure)
            .max_age(Duration::seconds(seconds));
        (header::SET_COOKIE, cookie.to_string())
    }
}

pub(crate) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
