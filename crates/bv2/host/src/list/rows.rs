//! Which rows a client gets, and which address each names. No I/O.

use std::net::{IpAddr, Ipv4Addr};

use bv2_game::Listing;
use bv2_wire::framing::Framing;
use bv2_wire::master::{Row, RowHost};
use edge::is_local;

/// The row of one of our sessions, if it is public.
pub(super) fn describe(listing: Listing, port: u16) -> Option<Row> {
    listing.public.then(|| listing.row(port))
}

/// How a client came to the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Via {
    MasterPort,
    /// It came to `/master`. Such a client joins a row without an address at `/bv2/port/N` beside it,
    /// which is the only way that is open to a page served over HTTPS.
    HttpPort,
}

/// A client that asks for the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Browser {
    pub framing: Framing,
    pub via: Via,
    pub address: IpAddr,
    /// The address of ours that it connected to.
    pub reached: IpAddr,
}

impl Browser {
    /// Our own games and then the outside ones, leaving out those that it could not join.
    pub fn rows<'a>(
        self,
        public_address: Option<Ipv4Addr>,
        ours: &[Row],
        outside: impl Iterator<Item = (Ipv4Addr, &'a Row)>,
    ) -> Vec<Row> {
        let our_host = self.our_host(public_address);
        // Scripts on two nodes may share a port, which then does not say which game is meant.
        let is_found_by = |port| ours.iter().filter(|row| row.port == port).count() == 1;
        let ours = ours.iter().cloned().filter_map(|row| match (self.via, row.host) {
            (Via::HttpPort, host) if host == RowHost::Unstated || is_found_by(row.port) => {
                Some(Row { host: RowHost::Unstated, ..row })
            }
            // It runs on another node.
            (_, RowHost::At(_)) => Some(row),
            (_, RowHost::Unstated) => Some(Row { host: our_host?, ..row }),
        });
        let outside = outside.filter_map(|(address, row)| {
            Some(Row { host: self.outside_host(address, our_host)?, ..row.clone() })
        });
        ours.chain(outside).take(self.max_rows()).collect()
    }

    fn max_rows(self) -> usize {
        match self.framing {
            // The original master sends as many. The client pings them one after another.
            Framing::BaboNet => 100,
            Framing::WebSocket => 1000,
        }
    }

    /// How this client finds the other ports of our machine.
    fn our_host(self, public_address: Option<Ipv4Addr>) -> Option<RowHost> {
        match (public_address, self.reached) {
            (Some(address), _) => Some(RowHost::At(address)),
            // openbv then reuses the name that it found us by, which also works behind a NAT.
            _ if (self.framing, self.via) == (Framing::WebSocket, Via::MasterPort) => {
                Some(RowHost::Unstated)
            }
            // Through a proxy on this machine, that says nothing of how the client reaches us.
            (None, reached) if reached.is_loopback() && !self.address.is_loopback() => None,
            (None, IpAddr::V4(address)) => Some(RowHost::At(address)),
            // A row has no room for an IPv6 address.
            (None, IpAddr::V6(address)) => {
                address.is_loopback().then_some(RowHost::At(Ipv4Addr::LOCALHOST))
            }
        }
    }

    fn outside_host(self, address: Ipv4Addr, our_host: Option<RowHost>) -> Option<RowHost> {
        if address.is_loopback() && !self.address.is_loopback() {
            // It runs on our machine.
            our_host
        } else if is_local(address.into()) && !is_local(self.address) {
            None
        } else {
            Some(RowHost::At(address))
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use bv2_wire::GameType;

    use super::*;

    pub fn row(port: u16) -> Row {
        let listing = Listing {
            name: "Friday flags".into(),
            map: "CTF-Yard".into(),
            game_type: GameType::CaptureTheFlag,
            players: 3,
            max_players: 16,
            has_password: false,
            public: true,
        };
        describe(listing, port).unwrap()
    }

    fn browser(framing: Framing, address: &str, reached: &str) -> Browser {
        let (address, reached) = (address.parse().unwrap(), reached.parse().unwrap());
        Browser { framing, via: Via::MasterPort, address, reached }
    }

    /// The hosts in a list of one game of ours and one from each `outside` address.
    fn hosts(browser: Browser, public_address: Option<&str>, outside: &[&str]) -> Vec<String> {
        let (public_address, theirs) = (public_address.map(|a| a.parse().unwrap()), row(4444));
        let outside = outside.iter().map(|address| (address.parse().unwrap(), &theirs));
        let rows = browser.rows(public_address, &[row(3333)], outside);
        let host = |row: &Row| match row.host {
            RowHost::Unstated => String::new(),
            RowHost::At(address) => address.to_string(),
        };
        rows.iter().map(host).collect()
    }

    #[test]
    fn our_games_are_where_the_client_found_us() {
        assert_eq!(
            hosts(browser(Framing::BaboNet, "10.0.0.9", "10.0.0.1"), None, &[]),
            ["10.0.0.1"]
        );
        assert_eq!(hosts(browser(Framing::BaboNet, "::1", "::1"), None, &[]), ["127.0.0.1"]);
        assert_eq!(hosts(browser(Framing::WebSocket, "10.0.0.9", "10.0.0.1"), None, &[]), [""]);
    }

    #[test]
    fn a_public_address_is_named_to_everyone() {
        for framing in [Framing::BaboNet, Framing::WebSocket] {
            let browser = browser(framing, "2001:db8::9", "2001:db8::1");
            assert_eq!(hosts(browser, Some("203.0.113.7"), &[]), ["203.0.113.7"]);
        }
    }

    #[test]
    fn at_the_http_port_our_rows_and_no_others_have_no_address() {
        let page =
            Browser { via: Via::HttpPort, ..browser(Framing::WebSocket, "10.0.0.9", "10.0.0.1") };
        assert_eq!(hosts(page, Some("203.0.113.7"), &["127.0.0.1"]), ["", "203.0.113.7"]);
        assert_eq!(hosts(page, None, &["127.0.0.1", "192.0.2.4"]), ["", "10.0.0.1", "192.0.2.4"]);

        let other_node = RowHost::At([10, 0, 0, 2].into());
        let elsewhere = |port| Row { host: other_node, ..row(port) };
        let rows = page.rows(None, &[row(1), elsewhere(1), elsewhere(2)], [].into_iter());
        let hosts: Vec<_> = rows.iter().map(|row| row.host).collect();
        assert_eq!(hosts, [RowHost::Unstated, other_node, RowHost::Unstated]);
    }

    #[test]
    fn an_original_client_gets_no_row_without_an_ipv4_address() {
        assert!(
            hosts(browser(Framing::BaboNet, "2001:db8::9", "2001:db8::1"), None, &[]).is_empty()
        );
    }

    #[test]
    fn outside_games_are_named_as_each_client_can_reach_them() {
        let outside = ["127.0.0.1", "10.0.0.5", "192.0.2.4"];
        let seen_from = |address| {
            hosts(browser(Framing::BaboNet, address, "10.0.0.1"), Some("203.0.113.7"), &outside)
        };

        assert_eq!(seen_from("127.0.0.1")[1..], outside);
        assert_eq!(seen_from("10.0.0.9")[1..], ["203.0.113.7", "10.0.0.5", "192.0.2.4"]);
        assert_eq!(seen_from("198.51.100.9")[1..], ["203.0.113.7", "192.0.2.4"]);
    }

    #[test]
    fn outside_games_cannot_crowd_ours_out() {
        let browser = browser(Framing::BaboNet, "10.0.0.9", "10.0.0.1");
        let hosts = hosts(browser, None, &["192.0.2.4"; 300]);
        assert_eq!((hosts.len(), hosts[0].as_str()), (100, "10.0.0.1"));
    }
}
