//! One blocking exchange with the service. Only the workers come here.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use lobby_core::hub::is_private;
use serde::de::DeserializeOwned;
use ureq::config::Config;
use ureq::http::{self, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Timeout};

use crate::Error;
use crate::api::Problem;
use crate::request::Route;

const MAX_URL_BYTES: usize = 2048;
const MAX_REPLY_BYTES: u64 = 1024 * 1024;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// What an exchange may take beyond the time that the service was asked to wait.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, Clone)]
pub struct Service {
    url: String,
    agent: Agent,
}

impl Service {
    pub fn new(url: &str) -> Result<Self, Error> {
        let is_usable = |uri: Uri| {
            let has_host = uri.host().is_some_and(|host| !host.is_empty());
            matches!(uri.scheme_str(), Some("http" | "https")) && has_host
        };
        if url.len() > MAX_URL_BYTES
            || url.contains(['?', '#'])
            || !url.parse().is_ok_and(is_usable)
        {
            return Err(Error::Invalid("the URL is http(s)://HOST[:PORT][/PATH], in 2,048 bytes"));
        }
        let config = Agent::config_builder()
            .tls_config(tls())
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .user_agent(concat!("rejoin-lobby/", env!("CARGO_PKG_VERSION")))
            // A password goes to the URL that was configured, and nowhere else.
            .max_redirects(0)
            // The service should see the same address here as on the game's socket.
            .proxy(None);
        Ok(Self { url: url.trim_end_matches('/').to_owned(), agent: config.build().into() })
    }

    /// Returns a copy with connections of its own. The service is cheapest to poll on one that
    /// carries nothing else.
    pub fn apart(&self) -> Self {
        Self { url: self.url.clone(), agent: self.agent.config().clone().into() }
    }

    /// Returns a copy for one request that has a password. Without TLS, it connects to no public
    /// address, and reuses no connection that another request made.
    pub fn for_password(&self) -> Self {
        if self.url.parse().is_ok_and(|uri: Uri| uri.scheme_str() == Some("https")) {
            return self.clone();
        }
        let (config, resolver) =
            (self.agent.config().clone(), PrivateAddressesOnly(DefaultResolver::default()));
        let agent = Agent::with_parts(config, DefaultConnector::default(), resolver);
        Self { url: self.url.clone(), agent }
    }

    pub fn exchange<T: DeserializeOwned>(
        &self,
        route: Route,
        token: Option<&str>,
        wait: Duration,
    ) -> Result<T, Error> {
        let mut head = http::Request::builder()
            .method(route.method)
            .uri(format!("{}/v1/{}", self.url, route.path));
        if let Some(token) = token {
            head = head.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let timeout = wait + TIMEOUT;
        let (status, body) = match route.body {
            Some(body) => {
                self.run(head.header(header::CONTENT_TYPE, "application/json").body(body), timeout)
            }
            None => self.run(head.body(()), timeout),
        }
        .map_err(describe)?;
        interpret(status, &body)
    }

    fn run(
        &self,
        request: http::Result<http::Request<impl ureq::AsSendBody>>,
        timeout: Duration,
    ) -> Result<(u16, Vec<u8>), ureq::Error> {
        let request = self.agent.configure_request(request?).timeout_global(Some(timeout)).build();
        let mut response = self.agent.run(request)?;
        let body = response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec()?;
        Ok((response.status().as_u16(), body))
    }
}

/// A resolver that leaves out a name's public addresses. The connection is made to what it returns,
/// so a name cannot change between the check and the use.
#[derive(Debug)]
struct PrivateAddressesOnly<R>(R);

impl<R: Resolver> Resolver for PrivateAddressesOnly<R> {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let mut nearby = self.empty();
        for &address in &self.0.resolve(uri, config, timeout)? {
            let ip = address.ip().to_canonical();
            if ip.is_loopback() || ip.is_unspecified() || is_private(ip) {
                nearby.push(address);
            }
        }
        if nearby.is_empty() { Err(ureq::Error::TlsRequired) } else { Ok(nearby) }
    }
}

#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone"
)]
fn tls() -> TlsConfig {
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}

fn interpret<T: DeserializeOwned>(status: u16, body: &[u8]) -> Result<T, Error> {
    if status == 200 {
        return serde_json::from_slice(body).map_err(|error| Error::BadReply(error.to_string()));
    }
    let cause = format!("HTTP status {status}");
    Err(match serde_json::from_slice(body) {
        Ok(Problem { error, message }) => Error::Refused { status, code: error, message },
        // This is a reverse proxy, speaking for a service that is down.
        Err(_) if status >= 500 => Error::Unreachable { cause, maybe_delivered: true },
        Err(_) => Error::BadReply(cause),
    })
}

fn describe(error: ureq::Error) -> Error {
    use ureq::Error as E;
    let never_left = match &error {
        E::BodyExceedsLimit(_) => return Error::BadReply("it is over 1 MiB".into()),
        E::TlsRequired => return Error::PlainPassword,
        E::HostNotFound | E::ConnectionFailed | E::Timeout(Timeout::Resolve | Timeout::Connect) => {
            true
        }
        E::Io(error) => error.kind() == ErrorKind::ConnectionRefused,
        _ => false,
    };
    Error::Unreachable { cause: error.to_string(), maybe_delivered: !never_left }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug)]
    struct Fixed(&'static str);

    impl Resolver for Fixed {
        fn resolve(
            &self,
            _: &Uri,
            _: &Config,
            _: NextTimeout,
        ) -> Result<ResolvedSocketAddrs, ureq::Error> {
            let mut all = self.empty();
            self.0
                .split(' ')
                .for_each(|ip| all.push((ip.parse::<std::net::IpAddr>().unwrap(), 80).into()));
            Ok(all)
        }
    }

    fn addresses_for_a_password(resolved: &'static str) -> Result<Vec<String>, Error> {
        let timeout = NextTimeout::default();
        let found = PrivateAddressesOnly(Fixed(resolved)).resolve(
            &Uri::default(),
            &Config::default(),
            timeout,
        );
        Ok(found.map_err(describe)?.iter().map(|it| it.ip().to_string()).collect())
    }

    #[test]
    fn a_password_in_clear_goes_only_to_the_nearby_addresses_of_a_name() {
        for public in ["203.0.113.7", "2001:db8::1", "::ffff:203.0.113.7", "172.32.0.1"] {
            assert_eq!(addresses_for_a_password(public), Err(Error::PlainPassword));
        }
        let mixed = addresses_for_a_password("203.0.113.7 192.168.1.2 ::1 fd00::1 127.0.0.1");
        assert_eq!(mixed.unwrap(), ["192.168.1.2", "::1", "fd00::1", "127.0.0.1"]);
    }
}
