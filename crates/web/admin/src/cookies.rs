//! The cookies that the admin page keeps in a browser.

use axum::http::{HeaderName, header};
use cookie::SameSite;
use cookie::time::Duration;
use web_site::Visitor;

pub(crate) struct Cookie {
    pub name: &'static str,
    same_site: SameSite,
    lifetime: Duration,
}

/// Holds the secret of a login.
pub(crate) const LOGIN: Cookie = Cookie {
    name: "rejoin_login",
    same_site: SameSite::Strict,
    lifetime: Duration::seconds(identity::LOGIN_SECONDS),
};
// These two are lax, so that they come along when a provider's site sends the browser back.
/// Holds the key that marks a browser which has signed in before.
pub(crate) const DEVICE: Cookie =
    Cookie { name: "rejoin_device", same_site: SameSite::Lax, lifetime: Duration::days(365) };
/// Holds a single sign-on that is under way.
pub(crate) const SIGN_ON: Cookie =
    Cookie { name: "rejoin_oidc", same_site: SameSite::Lax, lifetime: Duration::minutes(10) };

impl Cookie {
    pub fn read(&self, visitor: &Visitor) -> Option<String> {
        visitor.cookie(self.name)
    }

    /// Returns the header that sets the cookie, or that removes it if `value` is empty.
    pub fn set(&self, visitor: &Visitor, value: &str) -> (HeaderName, String) {
        let cookie = cookie::Cookie::build((self.name, value))
            .path(format!("{}/admin", visitor.prefix()))
            .http_only(true)
            .same_site(self.same_site)
            .secure(visitor.client.secure)
            .max_age(if value.is_empty() { Duration::ZERO } else { self.lifetime });
        (header::SET_COOKIE, cookie.to_string())
    }
}
