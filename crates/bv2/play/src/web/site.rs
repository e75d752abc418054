//! Where a rejoin server's pages are, and what may be entrusted to that place.

use std::fmt;
use std::net::IpAddr;

use bv2_babonet::Address;

use crate::settings::GAME_PORT;

/// The folder of a server's public page. It displays as a URL that ends in a slash.
#[derive(Debug, Clone)]
pub struct Site {
    /// The same place as a WebSocket's address, which is how games are named.
    address: Address,
    folder: String,
}

impl Site {
    /// Reads a server's web address, or that of its `play` or `account` page. Without a scheme it
    /// is HTTPS, except on a private network.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let typed = typed.trim();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
        let at = |scheme: &str| {
            let address = Address::parse(&format!("{scheme}://{rest}"), 0)
                .map_err(|_| "give the server's web address, such as https://play.example.org")?;
            let path = address.path().split('?').next().unwrap_or_default();
            let pages = ["/play", "/account"];
            let folder = pages.iter().find_map(|page| path.strip_suffix(page)).unwrap_or(path);
            Ok(Self { folder: format!("{}/", folder.trim_end_matches('/')), address })
        };
        match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => at("ws"),
            "https" | "wss" => at("wss"),
            "" => at("ws").and_then(|site| if site.is_private() { Ok(site) } else { at("wss") }),
            _ => Err("a web address starts with https:// or http://".into()),
        }
    }

    /// Returns the server's name or IP address.
    pub fn host(&self) -> &str {
        self.address.host()
    }

    /// Returns whether a password can go there without crossing the internet in the clear.
    pub(crate) fn is_safe_for_passwords(&self) -> bool {
        self.address.is_secure() || self.is_private()
    }

    fn is_private(&self) -> bool {
        match self.host().parse().map(|ip: IpAddr| ip.to_canonical()) {
            Ok(IpAddr::V4(ip)) => ip.is_loopback() || ip.is_private() || ip.is_link_local(),
            Ok(IpAddr::V6(ip)) => {
                ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local()
            }
            Err(_) => self.host() == "localhost",
        }
    }

    /// Returns whether a game is this server's. A game's own port differs from the pages', so only
    /// the host tells. Behind a proxy, another folder on that host may be another server.
    pub(crate) fn hosts(&self, game: &str) -> bool {
        Address::parse(game, GAME_PORT).is_ok_and(|game| {
            let is_ours = game.port() == self.address.port()
                && game.path().starts_with(&format!("{}bv2/", self.folder));
            game.host() == self.host() && (game.path() == "/" || is_ours)
        })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, usual_port) =
            if self.address.is_secure() { ("https", ":443") } else { ("http", ":80") };
        let authority = self.address.authority();
        let authority = authority.strip_suffix(usual_port).unwrap_or(&authority);
        write!(f, "{scheme}://{authority}{}", self.folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_web_address_is_read_as_people_type_and_paste_it() {
        for (typed, url, is_safe) in [
            (" Play.Example.org ", "https://play.example.org/", true),
            ("HTTPS://example.org/babo/play?game=ctf", "https://example.org/babo/", true),
            ("192.168.1.5:8080", "http://192.168.1.5:8080/", true),
            ("http://[::1]:8080/account", "http://[::1]:8080/", true),
            ("http://example.org", "http://example.org/", false),
            ("http://127.0.0.1.example.org", "http://127.0.0.1.example.org/", false),
        ] {
            let site = Site::parse(typed).unwrap();
            assert_eq!((site.to_string().as_str(), site.is_safe_for_passwords()), (url, is_safe));
        }
        for typed in ["", "ftp://example.org", "http://127.0.0.1@example.org"] {
            assert!(Site::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_site_hosts_only_its_own_games() {
        let site = Site::parse("https://example.org/babo").unwrap();
        for (game, is_own) in [
            ("EXAMPLE.org:3334", true),
            ("wss://example.org/babo/bv2/ctf", true),
            ("wss://example.org/other/bv2/ctf", false),
            ("wss://example.org/babo/bv2/../../other/bv2/ctf", false),
            ("wss://example.org:8443/babo/bv2/ctf", false),
            ("wss://example.org.example.net/babo/bv2/ctf", false),
            ("example.net", false),
        ] {
            assert_eq!(site.hosts(game), is_own, "{game}");
        }
    }
}
