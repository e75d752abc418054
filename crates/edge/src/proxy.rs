//! Who is really asking, when a reverse proxy stands in between.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use hyper::HeaderMap;
use hyper::header::HeaderValue;

use crate::address::is_local;
use crate::config::Config;

/// Who a request is from. Every request that reaches the program's router has it as an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Client {
    /// Its address. Behind a trusted proxy, this is the one that the proxy names.
    pub address: IpAddr,
    /// The address of ours that it, or its proxy, connected to.
    pub reached: IpAddr,
    /// Whether it used TLS, with us or with a trusted proxy.
    pub secure: bool,
    /// Whether it may send a password or a token: over TLS, from this machine or a private address, or
    /// because the operator allows it.
    pub confidential: bool,
}

impl Client {
    /// A client on this machine.
    pub const LOCAL: Self = Self {
        address: IpAddr::V4(Ipv4Addr::LOCALHOST),
        reached: IpAddr::V4(Ipv4Addr::LOCALHOST),
        secure: false,
        confidential: true,
    };
}

impl Config {
    /// The client of a request that came straight from `direct`.
    pub(crate) fn client(&self, direct: Client, headers: &HeaderMap) -> Client {
        if !self.trusts(direct.address) {
            return direct;
        }
        let lines = |name| headers.get_all(name).into_iter().map(HeaderValue::as_bytes);
        let address = self.address_behind(direct.address, lines("x-forwarded-for"));
        let secure = from_the_right(lines("x-forwarded-proto")).next().map(|scheme| {
            scheme.eq_ignore_ascii_case(b"https") || scheme.eq_ignore_ascii_case(b"wss")
        });
        Client { address, secure: secure.unwrap_or(direct.secure), ..direct }
    }

    /// Who the trusted `proxy` speaks for, by its `X-Forwarded-For` lines.
    pub(crate) fn address_behind<'a>(
        &self,
        proxy: IpAddr,
        lines: impl DoubleEndedIterator<Item = &'a [u8]>,
    ) -> IpAddr {
        // Each proxy appends the address that it saw. Left of the first stranger, anyone may write.
        let mut address = proxy;
        for hop in from_the_right(lines).map_while(parse_hop) {
            address = hop;
            if !self.trusts(hop) {
                break;
            }
        }
        address
    }
}

/// Whether a proxy says that it got the request in clear, and not that it came from nearby. Even
/// one that is not trusted is believed on this, since nobody gains by the lie.
pub(crate) fn tells_of_plain_internet(headers: &HeaderMap) -> bool {
    let entries =
        |name| from_the_right(headers.get_all(name).into_iter().map(HeaderValue::as_bytes));
    let is_plain =
        entries("x-forwarded-proto").next().is_some_and(|it| it.eq_ignore_ascii_case(b"http"));
    let hops_are_local = entries("x-forwarded-for").map(|hop| parse_hop(hop).is_some_and(is_local));
    is_plain && hops_are_local.min() != Some(true)
}

/// Splits a list into its entries, last first. It works on bytes, so that a client cannot spoil the
/// proxy's entry by putting something unreadable before it.
fn from_the_right<'a>(
    lines: impl DoubleEndedIterator<Item = &'a [u8]>,
) -> impl Iterator<Item = &'a [u8]> {
    lines.rev().flat_map(|line| line.rsplit(|&byte| byte == b',')).map(<[u8]>::trim_ascii)
}

/// Proxies differ in whether they add quotes, brackets, a zone or the port.
fn parse_hop(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim_matches('"');
    let bare = entry.trim_start_matches('[').split([']', '%']).next()?;
    let address = bare.parse().or_else(|_| entry.parse().map(|with: SocketAddr| with.ip()));
    address.ok().map(|address| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(from: &str, name: &'static str, lines: &[&str]) -> Client {
        let mut headers = HeaderMap::new();
        for line in lines {
            headers.append(name, HeaderValue::from_bytes(line.as_bytes()).unwrap());
        }
        let address = from.parse().unwrap();
        let direct = Client { address, ..Client::LOCAL };
        let trusted_proxies = vec!["10.0.0.0/8".parse().unwrap()];
        Config { trusted_proxies, ..Config::default() }.client(direct, &headers)
    }

    #[test]
    fn the_client_is_the_last_stranger_in_the_chain() {
        for (from, lines, expected) in [
            ("192.0.2.9", &["192.0.2.1"][..], "192.0.2.9"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.66, 192.0.2.1, 10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["192.0.2.66", "192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["déjà vu, 192.0.2.1"], "192.0.2.1"),
            ("10.0.0.1", &["192.0.2.66, unknown"], "10.0.0.1"),
            ("10.0.0.1", &["10.0.0.3, 10.0.0.2"], "10.0.0.3"),
            ("10.0.0.1", &["[2001:db8::1]:443"], "2001:db8::1"),
            ("10.0.0.1", &["[2001:db8:9::1]"], "2001:db8:9::1"),
            ("10.0.0.1", &["\"[2001:db8::1]:443\""], "2001:db8::1"),
            ("10.0.0.1", &["fe80::1%eth0"], "fe80::1"),
            ("10.0.0.1", &["192.0.2.1:50000"], "192.0.2.1"),
            ("10.0.0.1", &["::ffff:192.0.2.1"], "192.0.2.1"),
        ] {
            let found = client(from, "x-forwarded-for", lines).address;
            assert_eq!(found.to_string(), expected, "{lines:?}");
        }
    }

    #[test]
    fn only_a_trusted_proxy_can_vouch_for_tls() {
        assert!(client("10.0.0.1", "x-forwarded-proto", &["HTTPS"]).secure);
        assert!(!client("10.0.0.1", "x-forwarded-proto", &["https, http"]).secure);
        assert!(!client("192.0.2.9", "x-forwarded-proto", &["https"]).secure);
    }
}
